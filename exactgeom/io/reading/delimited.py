"""Delimited text, cut into columns by Polars a block at a time.

Polars reads text in which every quote wraps a whole cell. People also write `"classic" form`, ditto marks, cells of
several lines, and columns aligned by spaces. `_Dialect.tidied` rewrites those, so that each line is one row.
"""

import csv
import io
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import NamedTuple

import polars as pl

from exactgeom.io.reading.grids import LINE, OVERFLOWS, Blocks, Grid, Row, Selection
from exactgeom.io.reading.sources import Stream
from exactgeom.io.reading.text import HEAD_BYTES, Text, UnreadableLineError
from exactgeom.runtime.background import in_threads

__all__ = ["cut_plain", "delimited_grids", "marks_in"]

_LINE_BREAK = "\ufdd0"
"""It stands for a line break inside a cell. Unicode keeps this code point for such use within a program."""
_SPARE_COLUMNS = 3
"""So many columns are read beyond the header's, to find rows that are too long."""
_LONGEST_CELL = 2**20
"""A quote that stays open for longer than so many bytes is a stray one."""
_LARGE_BLOCK = 2**21
_ONE_LINE = '(?:[^"\n]|"")*'
_HOLDS_ROWS = (
    "a quote opens a cell here that holds whole rows, up to a later quote; remove the stray quotes, "
    "or write each as two inside a quoted cell"
)


class _Dialect(NamedTuple):
    """A delimiter; or, for columns that are aligned by spaces, the pattern of the gap that becomes a tab."""

    delimiter: str
    gap: str | None = None

    def is_tidy(self, block: bytes) -> bool:
        """Whether every quote wraps a whole cell within one line."""
        mark = re.escape(self.delimiter) if self.delimiter == "|" else self.delimiter
        cell = f'(?:"(?:[^"\t]|"")*"|[^"{mark}]*)'
        line = pl.col("0")  # No text has a NUL, so a table with that delimiter has each line as one cell.
        with_quotes = cut_plain(block, "\0", 1).filter(line.str.contains('"', literal=True))
        return bool(
            with_quotes.select(line.str.contains(f"^{cell}(?:[{mark}]{cell})*$").all()).collect().item()
        )

    @property
    def cell_end(self) -> str:
        """The pattern of a delimiter that is not part of prose, which has a space after its commas."""
        return f"{re.escape(self.delimiter)}(?! )"

    def are_rows(self, lines: str, width: int) -> bool:
        """Whether the lines that a quoted cell spans look like whole rows, caught between two stray quotes."""
        first, *between, last = (len(re.split(self.cell_end, line)) for line in lines.split("\n"))
        return first == last == width or (width > 2 and width in between)

    def tidied(self, text: str, width: int = 0) -> str:
        """The same cells with regular quotes. Blank lines follow a row that had several, so line numbers hold.

        Given the table's width, it refuses a cell that holds whole rows.
        """
        if self.gap:
            text = re.sub(r"(?m)^ +| +$", "", text)
            text = re.sub(f'("{_ONE_LINE}")|{self.gap}', lambda match: match[1] or "\t", text)
        mark, owed_lines = re.escape(self.delimiter), 0
        # Ditto marks look like a quoted cell that starts with a delimiter or a line break and spans other cells.
        quoted = f'(?!\t){_ONE_LINE}|(?:[^"{mark}]|"")*'
        if self.delimiter != "\t":
            quoted += f'|(?![\n{mark}])(?:[^"]|"")*'
        padding = "" if self.delimiter == " " else " *"
        cells = (
            f'(?<![^\n{mark}])(?:{padding}"({quoted})"{padding}(?![^\n{mark}])|[^"\n{mark}]*"[^\n{mark}]*)'
        )

        def tidy(match: re.Match[str]) -> str:
            nonlocal owed_lines
            if match[0] == "\n":
                breaks, owed_lines = owed_lines + 1, 0
                return "\n" * breaks
            content = match[0].replace('"', '""') if match[1] is None else match[1]
            if "\n" in content and re.search(self.cell_end, content):
                start, end = text.rfind("\n", 0, match.start()) + 1, text.find("\n", match.end())
                if self.are_rows(text[start : end if end > 0 else None], width):
                    raise UnreadableLineError(_HOLDS_ROWS, text.count("\n", 0, start))
            owed_lines += content.count("\n")
            return '"' + content.replace("\n", _LINE_BREAK) + '"'

        return re.sub(f"{cells}|\n", tidy, text)


_DIALECTS = (*map(_Dialect, ",\t;| "), _Dialect("\t", "  +"), _Dialect("\t", " +"))


def _may_end_in_a_cell(text: bytes, end: int) -> bool:
    """Whether the last quote before `end` that is not doubled stands where one would open a cell."""
    while (last := text.rfind(b'"', max(0, end - _LONGEST_CELL), end)) >= 0:
        end = last
        while text[end - 1 : end] == b'"':
            end -= 1
        if (last - end) % 2 == 0:
            return text[end - 1 : end] in b",\t;| \n"
    return False


def _whole_cells(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """The blocks again, but one that may end inside quotes takes the next lines too, up to a closing quote."""
    held = b""
    for block in blocks:
        if held:
            block, end = held + block, len(held)
            while _may_end_in_a_cell(block, end) and end - len(held) < _LONGEST_CELL and end < len(block):
                quote = block.find(b'"', end)
                end = len(block) if quote < 0 else block.index(b"\n", quote) + 1
            if end < len(block):
                yield block[:end]
                block = block[end:]
        held = block if _may_end_in_a_cell(block, len(block)) else b""
        if not held:
            yield block
    if held:
        yield held


def _first_rows(head: bytes, dialect: _Dialect) -> Iterator[Row]:
    """The first rows after any `##` lines."""
    start = re.match(b"(?:##.*\n)*", head).end()  # type: ignore[union-attr]
    text = head[start : head.find(b"\n", start + HEAD_BYTES) + 1 or None].decode()
    lines = io.StringIO(dialect.tidied(text) if dialect.gap or '"' in text else text, newline="\n")
    for number, line in enumerate(lines, head.count(b"\n", 0, start) + 1):
        with suppress(csv.Error):  # A cell that is too long for the csv module is not in a header.
            cells = next(csv.reader([line], delimiter=dialect.delimiter))
            yield Row(number, [cell.replace(_LINE_BREAK, "\n") for cell in cells])


def cut_plain(text: bytes, delimiter: str, width: int, quote: str | None = None) -> pl.LazyFrame:
    """A row for each line, with so many columns of text, named by their positions. Further cells are dropped."""
    schema = dict.fromkeys(map(str, range(width)), pl.String())
    # Without a header, Polars would count the first line's cells, and take a text that starts with x^ for packed.
    header = (delimiter.join(schema) + "\n").encode()
    return pl.scan_csv(
        b"".join((header, text)),  # Unlike +, this lets other threads run.
        separator=delimiter,
        quote_char=quote,
        schema=schema,
        infer_schema=False,
        empty_string_is_null=False,
        truncate_ragged_lines=True,
    )


def marks_in(text: bytes, mark: str) -> int:
    """How often a character stands in a text. NumPy is ten times as fast, but worth loading only for a large file."""
    if len(text) < _LARGE_BLOCK:
        return text.count(mark.encode())
    import numpy as np

    return int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord(mark)))


def _overflowing_far(text: bytes, delimiter: str, width: int) -> pl.Series:
    """Whether each line has a cell after so many. It may stand behind more blank cells than the spare columns show."""
    cells = pl.col("0").str.replace_all('"[^"]+"', "quoted").str.strip_chars_end(f'{delimiter} "')
    lines = cut_plain(text, "\0", 1)
    return lines.select(cells.str.count_matches(delimiter, literal=True) >= width).collect().to_series()


def _cut(block: bytes, dialect: _Dialect, selection: Selection) -> pl.DataFrame:
    quote, delimiter, width = '"' if b'"' in block else None, dialect.delimiter, selection.width
    is_tidy = not dialect.gap and (not quote or dialect.is_tidy(block))
    text = block if is_tidy else dialect.tidied(block.decode(), width).encode()
    table = cut_plain(text, delimiter, width + _SPARE_COLUMNS, quote)
    spare = pl.col(str(width + number) for number in range(_SPARE_COLUMNS))
    overflows = pl.any_horizontal((spare != "") & (spare != " ")).alias(OVERFLOWS)
    cells = pl.col(map(str, selection.positions))
    table = table.select(overflows, cells if is_tidy else cells.str.replace_all(_LINE_BREAK, "\n"))
    rows = table.with_columns(selection.derived).collect()
    is_regular = marks_in(text, delimiter) == rows.height * (width - 1)
    blanks = f"(?:[{delimiter}] ?){{{_SPARE_COLUMNS}}}[{delimiter}]"
    if is_regular or not pl.Series([text]).cast(pl.String).str.contains(blanks).item():
        return rows
    return rows.with_columns(pl.col(OVERFLOWS) | _overflowing_far(text, delimiter, width))


def _blocks(name: str, texts: Iterator[bytes], dialect: _Dialect, selection: Selection) -> Blocks:
    lines_read = 0
    try:
        for block in in_threads(partial(_cut, dialect=dialect, selection=selection), _whole_cells(texts)):
            numbers = pl.int_range(lines_read + 1, lines_read + block.height + 1, eager=True).alias(LINE)
            yield block.insert_column(0, numbers).slice(max(0, selection.after - lines_read))
            lines_read += len(numbers)
    except UnreadableLineError as error:
        raise error.after(lines_read, name) from None


def delimited_grids(stream: Stream, text: Text) -> list[Grid]:
    """A grid for each delimiter that the text may have. The blocks of only one of them can be read."""
    _, head, rest, encoding = text
    size, sample = max(os.path.getsize(stream.path) if stream.path else 0, len(head)), head[-HEAD_BYTES:]
    lines = sample.count(b"\n") * size // max(len(sample), 1)
    return [
        Grid(
            stream.name,
            partial(_first_rows, head, dialect),
            partial(_blocks, stream.name, chain([head], rest), dialect),
            lines,
            " " if dialect.gap else dialect.delimiter,
            encoding,
        )
        for dialect in _DIALECTS
        if dialect is _DIALECTS[0] or (" " if dialect.gap else dialect.delimiter).encode() in head
    ]
