"""The ways to cut a file into cells: one for each delimiter of a text, or each sheet of a workbook."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeAlias

from exactgeom.errors import InputError, quoted
from exactgeom.io.files import check_size, decode

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

__all__ = ["Grid", "Row", "grids", "is_workbook", "line_blocks", "unused_sheet"]

Row: TypeAlias = tuple[int, list[str]]
"""A line number, from 1, and the cells there."""

_LINE_END = re.compile(r"\r\n?|\n")


@dataclass(frozen=True)
class Grid:
    source: str
    rows: Callable[[], Iterator[Row]]
    lines: int
    delimiter: str | None = None
    sheet: str | None = None
    text: str = field(default="", repr=False)
    """All of a delimited file."""


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def unused_sheet(source: str) -> InputError:
    """Return the error for a sheet that is named where no input is a workbook."""
    return InputError(f"{source}: not a workbook, so it has no sheets; leave out --sheet")


def grids(data: bytes, source: str, sheet: str | None) -> list[Grid]:
    if is_workbook(data):
        return _sheets(data, source, sheet)
    text = decode(data, source)
    lines = (text.count("\n") or text.count("\r")) + 1
    return [Grid(source, partial(_text_rows, text, source, m), lines, m, text=text) for m in ",\t;|"]


def line_blocks(text: str, size: int, first_line: int = 1) -> Iterator[str]:
    """Whole lines, about `size` characters at a time."""
    start = max((end.end() for end in islice(_LINE_END.finditer(text), first_line - 1)), default=0)
    while start < len(text):
        line_end = _LINE_END.search(text, start + size)
        end = line_end.end() if line_end else len(text)
        yield text[start:end]
        start = end


def _text_rows(text: str, source: str, delimiter: str) -> Iterator[Row]:
    # In blocks, for one StringIO of everything takes four bytes a character.
    lines = chain.from_iterable(io.StringIO(block, newline="") for block in line_blocks(text, 2**16))
    # Strict, so that a quote left open is an error and cannot swallow the rows after it.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{source}, line {line}: a quote is left open or out of place ({error})") from None


def _sheets(data: bytes, source: str, wanted: str | None) -> list[Grid]:
    import zipfile

    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(b"PK"):
            check_size(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()), source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [name for name in book.sheet_names if wanted in (None, name)]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"{source}: not a workbook that can be read ({error})") from None
    if not sheets:
        known = ", ".join(map(quoted, book.sheet_names))
        raise InputError(f"{source}: no sheet is named {quoted(wanted or '')}; it has {known}")
    return [
        Grid(f"{source}, sheet {quoted(one.name)}", partial(_sheet_rows, one), one.height, sheet=one.name)
        for one in sheets
    ]


def _sheet_rows(sheet: "CalamineSheet") -> Iterator[Row]:
    rows: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for line, cells in enumerate(rows, 1):
        yield line, [_cell_text(cell) for cell in cells]


def _cell_text(cell: object) -> str:
    """A number reads as its shortest decimal, and an error cell as its code, such as #DIV/0!."""
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return str(getattr(cell, "value", cell))
