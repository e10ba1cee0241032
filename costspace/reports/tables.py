"""A result's one table, which `to_frame()` also gives, as the rows of a CSV file or a workbook."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain

from costspace.model.wording import exact_text
from costspace.reports.records import DIGITS
from exactgeom.io.numbers import decimal_text
from exactgeom.io.spreadsheets import Cell, Rows
from exactgeom.results import Result

__all__ = ["as_csv"]

_SETTINGS = ("rho",)
"""These columns repeat what the user gave, and so are not rounded."""


def _cells(title: str, values: Sequence[object]) -> Iterator[Cell]:
    """A long table repeats a setting or a share of 0 in row after row, and each is written out once."""
    previous: object = None
    cell: Cell = None
    for value in values:
        if value is not previous:
            previous = value
            if isinstance(value, Fraction):
                cell = exact_text(value) if title in _SETTINGS else decimal_text(value, DIGITS)
            else:
                cell = value if value is None or isinstance(value, str | int) else str(value)
        yield cell


def as_csv(result: Result) -> Rows:
    columns = result._table()
    rows = zip(*(_cells(title, values) for title, values in columns.items()), strict=True)
    return chain([tuple(columns)], rows)
