"""A table whose header has been found: which column is which, and the rows under it."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import filterfalse, islice

import polars as pl

from exactgeom.errors import InputError, option, quoted
from exactgeom.io.reading.cells import NUMBER_LIKE, UNSAVED_FORMULA, is_missing, key
from exactgeom.io.reading.delimited import delimited_grids
from exactgeom.io.reading.grids import LINE, OVERFLOWS, Blocks, Grid, Row, Selection, no_such_sheet
from exactgeom.io.reading.headers import HEADER_WITHIN, Header, find_header
from exactgeom.io.reading.markdown import has_markdown_table, markdown_grids
from exactgeom.io.reading.records import LeftOut, Reading
from exactgeom.io.reading.sources import Stream, is_file, open_stream
from exactgeom.io.reading.text import open_text

__all__ = ["Names", "Table", "open_grids", "read_table"]

type Names = Collection[str] | Callable[[str], bool]
"""Titles, which match in spite of case and punctuation; or a function that says whether a title matches."""

_COMMENT = r"^\s*#(?:$|[^\dA-Z]|[A-Z][^/]*$)"
_SPREADSHEET_ERROR = r"^#[A-Z]+[!?]$"
_FOOTNOTE = re.compile(
    r"\s*([*\u2020\u2021\u00a7]+\s*[^\W\d]|\(\d+ rows?\)|```|\w+: |\S+ +\S+ +\S|(?i:notes?|end)\b)"
)


def _matcher(names: Names) -> Callable[[str], bool]:
    if callable(names):
        return names
    keys = set(map(key, names)) - {""}
    return lambda title: key(title) in keys


def _is_footnote(cells: Sequence[str]) -> bool:
    """Whether a row at the foot of a table is prose. Its commas spread it over cells that start with a space."""
    rest = [cell for cell in cells[1:] if cell.strip()]
    spills = all(cell[0] == " " and not is_missing(cell) and not NUMBER_LIKE.match(cell) for cell in rest)
    return len(cells) > 1 and spills and _FOOTNOTE.match(cells[0]) is not None


def _filled_cells(rows: Sequence[Row], position: int) -> Iterator[str]:
    return filterfalse(is_missing, (row.cells[position] for row in rows if position < len(row.cells)))


class Table:
    """A table that is being read. Locate its columns, read `blocks` or `rows` once, and then take its `reading`.

    Attributes
    ----------
    name : str
        The source, as messages call it.
    titles : list of str
    sample : list of Row
        The first rows, as they stand.
    decimal_comma : bool
        Whether the delimiter is a semicolon, so that `1,234` has a decimal mark.
    """

    def __init__(self, header: Header, chosen: Mapping[str, str]) -> None:
        self.grid, self.titles, self.header_line, _, self.sample, stray_line = header
        self.name, self.decimal_comma = self.grid.name, self.grid.delimiter == ";"
        if stray_line:
            raise self.error(stray_line, None, "a row of data has no header above it")
        self._by_key: dict[str, list[int]] = {}
        for position, title in enumerate(self.titles):
            if key(title):
                self._by_key.setdefault(key(title), []).append(position)
        self._chosen = {field: self.position_of(title) for field, title in chosen.items()}
        self._used: dict[str, int] = {}
        self._left_out: dict[str, LeftOut] = {}

    def error(self, line: int, position: int | None, cause: object) -> InputError:
        """An error that names its place. A data frame has rows, from 1, where a file has lines."""
        place = self.name
        if line:
            place += f", line {line}" if self.header_line else f", row {line}"
        if position is not None:
            place += f", column {quoted(self.titles[position]) if self.titles[position] else position + 1}"
        return InputError(f"{place}: {cause}")

    def _no_such_column(self, name: str, remedy: str = "") -> InputError:
        titles = [*map(quoted, self.titles[:40]), *(["..."] if len(self.titles) > 40 else [])]
        cause = f"no column is named {quoted(name)}; the header has {', '.join(titles)}{remedy}"
        return self.error(self.header_line, None, cause)

    def several_columns(self, name: str, positions: Sequence[int], remedy: str) -> InputError:
        columns = " and ".join(f"{i + 1} ({quoted(self.titles[i])})" for i in positions[:4])
        return self.error(self.header_line, None, f"{quoted(name)} fits columns {columns}; {remedy}")

    def matching(self, names: Names) -> list[int]:
        """The positions of the columns that have one of these names, but for those that the user has assigned."""
        if callable(names):
            found = [i for i, title in enumerate(self.titles) if names(title)]
        else:
            found = sorted(i for name in set(map(key, names)) for i in self._by_key.get(name, ()))
        return [i for i in found if i not in self._chosen.values()]

    def position_of(self, title: str) -> int:
        """The column that a user names: by its exact title, by one that is alike, or by its number from 1."""
        found = [i for i, other in enumerate(self.titles) if other == title]
        found = found or self._by_key.get(key(title), [])
        if not found and title.isascii() and title.isdigit() and 0 < float(title) <= len(self.titles):
            return int(title) - 1
        if not found:
            raise self._no_such_column(title)
        if len(found) > 1:
            raise self.several_columns(title, found, "give the column's number, or rename one")
        return found[0]

    def use(self, field: str, position: int) -> int:
        """Record that a column gives a field."""
        self._used[field] = position
        return position

    def used_positions(self) -> list[int]:
        return sorted(set(self._used.values()))

    def find(self, field: str, names: Names) -> int | None:
        """The column that the user chose for a field, or else the one with such a name. Two of them are refused."""
        found = [self._chosen[field]] if field in self._chosen else self.matching(names)
        if len(found) > 1:
            raise self.several_columns(field, found, f"say which with {option('columns', f'{field}=HEADER')}")
        return self.use(field, found[0]) if found else None

    def require(self, field: str, names: Names) -> int:
        """As `find`, but the column must be there."""
        if (position := self.find(field, names)) is None:
            raise self._no_such_column(
                field, f"; say which it is with {option('columns', f'{field}=HEADER')}"
            )
        return position

    def value[T](self, row: Row, position: int, parse: Callable[[str, bool], T]) -> T:
        """One cell through `parse_number`, `parse_count` or the like, with its place in any error."""
        try:
            return parse(row.cells[position], self.decimal_comma)
        except InputError as error:
            raise self.error(row.line, position, error) from None

    def leave_out(self, reason: str, first_line: int, rows: int = 1) -> None:
        """Record that some rows do not count."""
        before = self._left_out.get(reason, LeftOut(reason, 0, first_line))
        self._left_out[reason] = before._replace(rows=before.rows + rows)

    def first_cells(self, position: int) -> list[str]:
        """A column's cells in the sample, trimmed, without the missing ones."""
        return [cell.strip() for cell in _filled_cells(self.sample, position)]

    @cached_property
    def _further_rows(self) -> list[Row]:
        return [row for row in islice(self.grid.first_rows(), HEADER_WITHIN) if row.line > self.header_line]

    def _holds_numbers(self, position: int) -> bool:
        """Whether a column's first cells are numbers. A column may be empty in all of the sample."""
        rows = self.sample if any(_filled_cells(self.sample, position)) else self._further_rows
        return any(_filled_cells(rows, position)) and all(
            map(NUMBER_LIKE.match, _filled_cells(rows, position))
        )

    def reading(self) -> Reading:
        """What has been used and left out so far."""
        unused = (i for i in range(len(self.titles)) if i not in self._used.values())
        numeric = [self.titles[i] or f"column {i + 1}" for i in unused if self._holds_numbers(i)]
        columns = tuple((field, self.titles[i] or f"column {i + 1}") for field, i in self._used.items())
        grid = self.grid
        return Reading(
            self.name, grid.sheet, grid.encoding, columns, tuple(numeric), tuple(self._left_out.values())
        )

    def _without_comments(self, block: pl.DataFrame) -> pl.DataFrame:
        first = pl.col("0")
        if (least := block["0"].min()) is None or "$" <= str(least) <= "~":  # "#" and spaces sort before "$".
            return block
        is_comment = first.str.contains(_COMMENT) & ~first.str.contains(_SPREADSHEET_ERROR)
        if comments := block.filter(is_comment)[LINE].to_list():
            self.leave_out("a comment, which starts with #", comments[0], len(comments))
        is_blank = pl.all_horizontal(pl.col(pl.String).str.strip_chars() == "")
        return block.filter(~is_comment & ~is_blank)

    def _data_blocks(self, positions: Sequence[int], derived: Sequence[pl.Expr]) -> Blocks:
        """The rows without blank ones, comments and footnotes. Prose is held back until a row of data follows it."""
        held, wanted = pl.DataFrame(), sorted({0, *positions})
        for block in self.grid.blocks(Selection(self.header_line, wanted, len(self.titles), derived)):
            block = self._without_comments(block)
            if held.height:
                block = pl.concat([held, block])
            cells, end = block[list(map(str, wanted))], block.height
            while end and _is_footnote(cells.row(end - 1)):
                end -= 1
            held = block.slice(end)
            if end:
                yield block.head(end)
        if held.height:
            self.leave_out("a note under the table", held[LINE][0], held.height)

    def _with_faults(
        self, positions: Sequence[int], derived: Sequence[pl.Expr] = ()
    ) -> Iterator[tuple[pl.DataFrame, dict[int, str]]]:
        """Each block, with the reason why each of its rows that cannot be trusted cannot be, by line."""
        width, last = len(self.titles), str(len(self.titles) - 1)
        too_long = f"this row has more cells than the header's {width}"
        if self.grid.delimiter == ",":
            too_long += "; quote a cell that holds a comma"
        by_spaces = self.grid.delimiter == " "
        for block in self._data_blocks([*positions, width - 1] if by_spaces else positions, derived):
            faults = dict.fromkeys(block[LINE].filter(block[OVERFLOWS]), too_long)
            if by_spaces:  # Spaces cannot show which cell is the empty one.
                too_short = f"this row has fewer cells than the header's {width}; write NA for a missing one"
                faults |= dict.fromkeys(block[LINE].filter(block[last] == ""), too_short)
            for position in set(positions) & set(self._used.values()) if self.grid.sheet else ():
                if lines := block[LINE].filter(block[str(position)] == UNSAVED_FORMULA).to_list():
                    cause = "the formula has no saved value; open the workbook in a spreadsheet and save it"
                    raise self.error(lines[0], position, cause)
            yield block, faults

    def blocks(self, positions: Sequence[int], derived: Sequence[pl.Expr] = ()) -> Blocks:
        """The rows as Polars frames: LINE, each column's untrimmed text under `str(position)`, and those derived."""
        for block, faults in self._with_faults(positions, derived):
            if faults:
                raise self.error(min(faults), None, faults[min(faults)])
            yield block

    def rows(self, keep_faulty: bool = False) -> Iterator[Row]:
        """Each row with all its cells. One with too many is an error, unless it is to be kept with its `fault`."""
        for block, faults in self._with_faults(range(len(self.titles))):
            for line, cells in zip(block[LINE], block.drop(LINE, OVERFLOWS).iter_rows(), strict=True):
                if line in faults and not keep_faulty:
                    raise self.error(line, None, faults[line])
                yield Row(line, cells, faults.get(line))


def open_grids(source: object, sheet: str | None = None, name: str | None = None) -> list[Grid]:
    """The grids of a path, an open file, a `Stream` or a data frame. The content tells its kind, not the name."""
    stream = open_stream(source, name) if is_file(source) else source  # type: ignore[arg-type]
    if isinstance(stream, Stream) and stream.is_workbook:
        from exactgeom.io.reading.workbooks import workbook_grids

        return workbook_grids(stream, sheet)
    if isinstance(stream, Stream) and not stream.is_parquet:
        text = open_text(stream)
        grids = markdown_grids(text) if has_markdown_table(text) else delimited_grids(stream, text)
    else:
        from exactgeom.io.reading.frames import frame_grid, parquet_grid

        grids = [
            parquet_grid(stream)
            if isinstance(stream, Stream)
            else frame_grid(source, name or "the data frame")
        ]
    if chosen := [grid for grid in grids if sheet in (None, grid.sheet)]:
        return chosen
    raise no_such_sheet(grids[0].file_name, sheet, [grid.sheet for grid in grids if grid.sheet])


def read_table(
    source: object,
    known: Names,
    sheet: str | None = None,
    columns: Mapping[str, str] | None = None,
    name: str | None = None,
) -> Table:
    """Open a table and find its header.

    Parameters
    ----------
    source : path, "-", open file, Stream or data frame
        Delimited text, Markdown or a workbook, packed or not; Parquet; or a pandas, Polars or Arrow frame.
    known : collection of str, or callable
        The titles by which the header is found. Rows of titles above it are passed over.
    sheet : str, optional
        The sheet of a workbook, or the table of a Markdown document. Without it, the one that fits is read, but
        never a hidden one.
    columns : mapping, optional
        For each field whose column the user has chosen, that column's title or number.
    name : str, optional
        What messages call the source.

    Examples
    --------
    >>> import io
    >>> table = read_table(io.StringIO("Table 2\\nName;Score\\nA;0,5\\n* As published."), ["name", "score"])
    >>> table.require("score", ["score"]), [row.cells for row in table.rows()]
    (1, [('A', '0,5')])
    >>> table.reading().sentences()
    ["Read the file: score from 'Score'.", 'Left out line 4: a note under the table.']
    """
    is_usual, is_chosen = _matcher(known), _matcher(list((columns or {}).values()))
    header = find_header(open_grids(source, sheet, name), lambda title: is_usual(title) or is_chosen(title))
    return Table(header, columns or {})
