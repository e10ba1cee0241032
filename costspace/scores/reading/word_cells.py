"""Columns of words, such as labels and a predictor's own calls. Each distinct cell is read once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
import polars as pl

from costspace.scores.calls import ABSTAINS, CALLS_BENIGN, CALLS_PATHOGENIC, UNSCORED
from costspace.scores.cells import canonical, entries
from costspace.scores.decimals import Array, Decimals
from costspace.scores.reading.score_cells import CellError
from costspace.scores.reading.values import Values
from costspace.scores.rules import Calls, Rule
from exactgeom.errors import InputError
from exactgeom.io.reading.grids import LINE
from exactgeom.io.reading.tables import Table

__all__ = ["OwnCalls", "each_cell", "placed"]

_MOST_WORDS = 2**32


@contextmanager
def placed(table: Table, block: pl.DataFrame, position: int) -> Iterator[None]:
    """Give the line and the column to an error in a cell of this block."""
    try:
        yield
    except CellError as error:
        raise table.error(block[LINE][int(error.row)], position, error) from None


def each_cell[T](cells: pl.Series, read: Callable[[str], T], kind: type) -> Array:
    """Return what `read` gives for each cell, as an array of this kind."""
    if cells.is_empty():
        return np.empty(0, kind)
    for some in (cells.head(1000), cells):  # The first cells mostly have every word.
        distinct = some.unique(maintain_order=True)
        if not (coded := cells.cast(pl.Enum(distinct), strict=False)).has_nulls():
            break
    codes = coded.to_physical().to_numpy()
    results: list[T] = []
    try:
        results.extend(map(read, distinct))
    except InputError as error:
        raise CellError(int(np.argmax(codes == len(results))), error) from None
    return np.array(results, kind).take(codes, axis=0)


class OwnCalls:
    """A predictor's own calls, such as D and T, as numbers of which the greater is the more damaging.

    A number has the call in its high part and the word in its low part, so that transcripts pool as scores do.
    """

    def __init__(self, rule: Rule) -> None:
        sides = ((rule.benign_if, CALLS_BENIGN), (rule.pathogenic_if, CALLS_PATHOGENIC))
        self.meanings = {word: call for side, call in sides if isinstance(side, Calls) for word in side.words}
        self.words = {"": 0}

    def _number(self, word: str) -> int:
        call = self.meanings.get(canonical(word), ABSTAINS)
        return call * _MOST_WORDS + self.words.setdefault(word, len(self.words))

    def _cell(self, cell: str) -> tuple[float, bool]:
        words, has_several = entries(cell)
        if "," in cell and canonical(cell) in self.meanings:  # A number with a decimal comma, such as 1,0.
            words, has_several = [cell], False
        return max(map(self._number, words), default=np.nan), has_several

    def read(self, cells: pl.Series) -> Values:
        numbers, has_several = each_cell(cells, self._cell, float).reshape(-1, 2).T
        return Values(Decimals(numbers), has_several.astype(bool))

    def decode(self, numbers: Array) -> tuple[Array, Array]:
        """Return the call and the word of each number."""
        calls, words = np.divmod(np.nan_to_num(numbers, nan=UNSCORED).astype(np.int64), _MOST_WORDS)
        return calls.astype(np.int8), np.array(list(self.words), object).take(words)
