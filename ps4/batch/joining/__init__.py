"""Each row's controls, looked up in a table of them such as a gnomAD export.

`sources` reads one such table, and `index` holds them all. `lookup` asks the index about a row. A
variant that is not found is absent only if `absence` shows it to be, with `kinds` for what the table lists. `people`
gives the counts of the right ancestry and sex. `survey` checks all the cases' names before any row is weighed.
"""
