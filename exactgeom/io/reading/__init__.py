"""The one reader of tables. `tables.read_table` is the way in.

A source (`sources`, `packing`) is opened as delimited text (`text`, `delimited`), Markdown (`markdown`), a workbook
(`workbooks`) or a data frame (`frames`). Each gives grids of cells (`grids`), among which the header is found
(`headers`). The rows under it then stream through Polars a block at a time, with only the columns in use
(`tables`).
"""
