"""Rows out, as CSV, TSV or a workbook. A user's text stays text in all three."""

import csv
import io
import sys
from collections.abc import Iterable, Sequence
from functools import lru_cache
from types import SimpleNamespace
from typing import IO, TYPE_CHECKING, TextIO

from exactgeom.errors import InputError
from exactgeom.io.destinations import OutputPath, open_binary_output, open_output, suffix_of
from exactgeom.io.numbers import Numeral, is_number

if TYPE_CHECKING:
    from xlsxwriter.worksheet import Worksheet

__all__ = ["Cell", "Rows", "csv_text", "spreadsheet_safe", "write_csv", "write_rows"]

type Cell = str | int | bool | None
"""An int or a `Numeral` is one of our numbers. Any other str is text, even if it looks like a number."""
type Rows = Iterable[Sequence[Cell]]

_FORMULA_STARTS = frozenset("=+-@\t\r")
_SPREADSHEET_DIGITS = 15


def spreadsheet_safe(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run. The reader of tables takes it off again.

    >>> [spreadsheet_safe(cell) for cell in ("=1+1", "-2.5", "-", "REVEL")]
    ["'=1+1", '-2.5', '-', 'REVEL']
    """
    runs = cell.lstrip("' ")[:1] in _FORMULA_STARTS
    return "'" + cell if runs and len(cell) > 1 and not is_number(cell) else cell


@lru_cache(maxsize=4096, typed=True)
def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, bool):
        return "true" if cell else "false"
    return spreadsheet_safe(cell) if isinstance(cell, str) else cell


def write_csv(stream: TextIO, rows: Rows, delimiter: str = ",") -> None:
    """Write rows as they come."""
    # The writer quotes a carriage return in a cell only if its own line ending has one.
    unix_lines = SimpleNamespace(write=lambda line: stream.write(line[:-2] + "\n"))
    cells = (
        [cell if cell is None or type(cell) is Numeral else _csv_cell(cell) for cell in row] for row in rows
    )
    csv.writer(unix_lines, delimiter=delimiter).writerows(cells)


def csv_text(rows: Rows) -> str:
    write_csv(page := io.StringIO(), rows)
    return page.getvalue()


def _fits_a_spreadsheet(number: Numeral | int) -> bool:
    """Whether a spreadsheet can hold every digit. One that it cannot, such as 8.5e-949, is written as text."""
    figures = str(number).partition("e")[0].replace(".", "").lstrip("-0")
    in_range = sys.float_info.min <= abs(float(str(number))) <= sys.float_info.max
    return not figures or (in_range and len(figures) <= _SPREADSHEET_DIGITS)


def _write_workbook(file: IO[bytes], rows: Rows, path: OutputPath) -> None:
    """The sheet is built in a folder of its own, which goes whatever happens, and is then packed in memory."""
    from tempfile import TemporaryDirectory

    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    packed = io.BytesIO()
    try:
        with (
            TemporaryDirectory(prefix="workbook-") as folder,
            Workbook(packed, {"constant_memory": True, "use_zip64": True, "tmpdir": folder}) as book,
        ):
            _write_sheet(book.add_worksheet("Results"), rows, path)
    except FileCreateError as error:
        raise error.args[0] from None  # It wraps the OSError.
    file.write(packed.getbuffer())


def _write_sheet(sheet: Worksheet, rows: Rows, path: OutputPath) -> None:
    sheet.freeze_panes(1, 0)
    for line, row in enumerate(rows):
        for column, cell in enumerate(row):
            if cell is None or cell == "":
                continue
            if isinstance(cell, bool):
                failed = sheet.write_boolean(line, column, cell)
            elif isinstance(cell, Numeral | int) and _fits_a_spreadsheet(cell):
                failed = sheet.write_number(line, column, float(cell))
            elif (text := str(cell)).startswith("<r>"):  # XlsxWriter would take this for its own markup.
                failed = sheet.write_rich_string(line, column, *text[:2], text[2:])
            else:
                failed = sheet.write_string(line, column, text)
            if failed:
                raise InputError(
                    f"{path}: row {line + 1:,} is past a workbook's limits of 1,048,576 rows, 16,384 columns "
                    "and 32,767 characters in a cell; write CSV instead"
                )


def write_rows(rows: Rows, path: OutputPath | None) -> None:
    """Write a header and its rows: as a workbook or as TSV if the name ends in .xlsx or .tsv, and else as CSV."""
    if path is not None and suffix_of(path) == ".xlsx":
        with open_binary_output(path) as file:
            _write_workbook(file, rows, path)
    else:
        with open_output(path) as stream:
            write_csv(stream, rows, "\t" if suffix_of(path) == ".tsv" else ",")
