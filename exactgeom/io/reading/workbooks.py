"""The sheets of a workbook, read by calamine."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from functools import partial

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from exactgeom.io.reading.cells import UNSAVED_FORMULA
from exactgeom.io.reading.grids import Grid, Row, grid_of_rows, no_such_sheet
from exactgeom.io.reading.packing import check_unpacked_size, damage_reported
from exactgeom.io.reading.sources import Stream

__all__ = ["workbook_grids"]

_ALL_LINES = range(1, 2**31)
_ROW_NUMBER = re.compile(rb'<row [^>]*?\br="(\d+)')
_REFERENCE = re.compile(rb'(<(?:row|c) [^>]*?\br="[A-Z]*)(\d+)')
_FORMULA = (
    rb'<c [^>]*?\b(r="\w+")(?![^>]*t="str")[^>]*><f(?: [^>]*)?(?:/>|>[^<]*</f>)(?:<v ?/>|<v>%s</v>)?</c>'
)


def _prepared(data: bytes, name: str) -> tuple[bytes, Sequence[int]]:
    """An .xlsx file with two things put right for calamine, and the line number of each of its rows.

    calamine reads a formula that has never been calculated as an empty cell, or as the 0 that some programs write
    when they ask for a calculation on opening. It also holds every cell up to the last one, however far off that is.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_unpacked_size(sum(part.file_size for part in archive.infolist()), len(data), name)
        parts = {part: archive.read(part) for part in archive.namelist() if not part.startswith("xl/media/")}
    sheets = [part for part in parts if re.fullmatch(r"xl/worksheets/[^/]+\.xml", part)]
    placeholder = b"0?" if b'fullCalcOnLoad="1"' in parts.get("xl/workbook.xml", b"") else b""
    marked = rb'<c \1 t="inlineStr"><is><t>%s</t></is></c>' % UNSAVED_FORMULA.encode()
    edited = {
        part: re.sub(_FORMULA % placeholder, marked, parts[part]) for part in sheets if b"<f" in parts[part]
    }
    lines = sorted({int(number) for part in sheets for number in _ROW_NUMBER.findall(parts[part])})
    is_sparse = bool(lines) and lines[-1] > len(lines) + 10_000
    if is_sparse:
        place = {line: b"%d" % number for number, line in enumerate(lines, 1)}
        for part in sheets:
            edited[part] = _REFERENCE.sub(
                lambda found: found[1] + place[int(found[2])], edited.get(part, parts[part])
            )
    if not edited:
        return data, _ALL_LINES
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as archive:
        for part, content in (parts | edited).items():
            archive.writestr(part, content)
    return copy.getvalue(), lines if is_sparse else _ALL_LINES


def _cell_text(cell: object) -> str:
    """A number reads as its shortest decimal, and an error cell as its code, such as #DIV/0!."""
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return str(getattr(cell, "value", cell))


def _rows(sheet: CalamineSheet, lines: Sequence[int], has_merges: bool) -> Iterator[Row]:
    """The value of a merged cell holds for each of its rows."""
    if sheet.start is None:
        return
    continued: dict[int, list[int]] = {}
    for (top, column), (bottom, _) in sheet.merged_cell_ranges if has_merges else ():
        for line in range(top + 2, min(bottom + 1, lines[sheet.total_height]) + 1):
            continued.setdefault(line, []).append(column)
    margin, above = [""] * sheet.start[1], list[str]()
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for line, values in zip(lines, rows, strict=False):
        cells = margin + list(map(_cell_text, values))
        for column in continued.get(line, ()):
            if column < min(len(above), len(cells)):
                cells[column] = above[column]
        yield Row(line, above := cells)


def workbook_grids(stream: Stream, wanted: str | None) -> list[Grid]:
    """A grid for the sheet that is wanted, or else for each that is not hidden."""
    data = b"".join(stream.chunks)
    has_merges = b"opendocument" not in data[:100]  # calamine does not know the merged cells of an .ods file.
    with damage_reported(f"{stream.name}: not a workbook that can be read", CalamineError, KeyError):
        data, lines = _prepared(data, stream.name) if data.startswith(b"PK") else (data, _ALL_LINES)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tables = [one for one in book.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet]
        names = [
            one.name
            for one in tables
            if one.name == wanted or (wanted is None and one.visible == SheetVisibleEnum.Visible)
        ]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=has_merges) for name in names]
    if not sheets:
        raise no_such_sheet(stream.name, wanted, [one.name for one in tables])
    return [
        grid_of_rows(stream.name, partial(_rows, one, lines, has_merges), one.height, one.name)
        for one in sheets
    ]
