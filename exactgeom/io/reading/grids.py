"""What every kind of source is turned into: a grid of cells, whose header is still to be found."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import batched
from typing import NamedTuple

import polars as pl

from exactgeom.errors import InputError, option, quoted

__all__ = ["LINE", "OVERFLOWS", "Blocks", "Grid", "Row", "Selection", "grid_of_rows", "no_such_sheet"]

LINE = "line"
"""The column of a block that holds each row's line number."""
OVERFLOWS = "overflows"
"""The column of a block that says whether the row has a cell beyond the table's width."""

type Blocks = Iterator[pl.DataFrame]
"""Rows, some thousands at a time. Beside LINE and OVERFLOWS, a block has a column of text for each position that was
asked for, under that position as its name. A cell that is empty or absent is the empty text."""


class Selection(NamedTuple):
    """What is wanted of a grid: the rows after a line, and some columns of a table that is `width` columns wide.

    `derived` makes further columns from those. A grid adds them as it cuts each block, while the text is still in
    the processor's cache.
    """

    after: int
    positions: Sequence[int]
    width: int
    derived: Sequence[pl.Expr] = ()


class Row(NamedTuple):
    """A row's line number, from 1, and its cells. `fault` says why they cannot be trusted, if they cannot."""

    line: int
    cells: Sequence[str]
    fault: str | None = None


@dataclass(frozen=True)
class Grid:
    """One way to see a source as cells: a text under one delimiter, a sheet of a workbook, or a data frame.

    `first_rows()` gives the rows among which the header stands. `blocks(selection)` gives the rest, and may be
    called once. `lines` is about how many there are, for a progress bar.
    """

    name: str
    first_rows: Callable[[], Iterator[Row]]
    blocks: Callable[[Selection], Blocks]
    lines: int
    delimiter: str | None = None
    encoding: str | None = None
    sheet: str | None = None

    @property
    def file_name(self) -> str:
        """The name without its sheet."""
        return self.name.partition(", sheet '")[0] if self.sheet else self.name


def grid_of_rows(
    name: str,
    rows: Callable[[], Iterator[Row]],
    lines: int,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Grid:
    """A grid of cells that are already cut apart."""

    def blocks(selection: Selection) -> Blocks:
        after, positions, width, derived = selection
        for some in batched((row for row in rows() if row.line > after), 10_000, strict=False):
            columns = {
                str(i): [cells[i] if i < len(cells) else "" for _, cells, _ in some] for i in positions
            }
            overflows = [any(map(str.strip, row.cells[width:])) for row in some]
            block = pl.DataFrame({LINE: [row.line for row in some], OVERFLOWS: overflows, **columns})
            yield block.with_columns(derived)

    return Grid(
        f"{name}, sheet {quoted(sheet)}" if sheet else name, rows, blocks, lines, None, encoding, sheet
    )


def no_such_sheet(name: str, wanted: str | None, sheets: Sequence[str]) -> InputError:
    if not sheets:
        return InputError(f"{name}: this is not a workbook, so it has no sheets; leave out {option('sheet')}")
    cause = "every sheet is hidden" if wanted is None else f"no sheet is named {quoted(wanted)}"
    known = ", ".join(map(quoted, sheets))
    return InputError(f"{name}: {cause}; it has {known}; choose one with {option('sheet')}")
