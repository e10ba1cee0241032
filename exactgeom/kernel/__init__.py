"""The exact numbers, signs and constructions on which all the geometry rests.

Start at `predicates`, which decides every sign, and `constructions`, which builds points and lines. `signs` and
`plane_tables` put those to the numbered planes of a hull or an envelope. `numbers` brings callers' input to them,
`filters` answers for them in floats where that is sure, and `compilation` makes the hot loops fast.
"""
