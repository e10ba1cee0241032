"""One predictor's values for some rows, and how those of several rows become one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from costspace.scores.decimals import Array, Decimals

__all__ = ["GrowingValues", "Values", "most_damaging"]


class Values(NamedTuple):
    """A value for each row, and whether it is one of several. `has_several` is None if none is."""

    decimals: Decimals
    has_several: Array | None = None

    def take(self, rows: Array) -> Values:
        return Values(
            self.decimals.take(rows), None if self.has_several is None else self.has_several.take(rows)
        )

    def merged(self, starts: Array, direction: int) -> Values:
        """Keep the most damaging value of each run of rows, given the runs' starts."""
        if len(starts) == len(self.decimals.floats):
            return self
        has_several = np.add.reduceat(~np.isnan(self.decimals.floats), starts, dtype=np.int32) > 1
        if self.has_several is not None:
            has_several |= np.logical_or.reduceat(self.has_several, starts)
        return Values(self.decimals.extremes(starts, direction), has_several)


def most_damaging(columns: Sequence[Values], direction: int) -> Values:
    """For each row, the most damaging of its values in several columns."""
    if len(columns) == 1:
        return columns[0]
    rows, all_values = len(columns[0].decimals.floats), GrowingValues(0)
    for column in columns:
        all_values.extend(column)
    by_row = all_values.whole().take(np.arange(rows * len(columns)).reshape(len(columns), rows).T.ravel())
    has_several = (
        None if by_row.has_several is None else by_row.has_several.reshape(rows, len(columns)).any(axis=1)
    )
    return Values(by_row.decimals.extremes(np.arange(rows) * len(columns), direction), has_several)


class GrowingValues:
    """Values that come a batch at a time. They grow in place, so that they are never held twice.

    Room for the `expected` number is taken at once, which is faster than a piece at a time.
    """

    def __init__(self, expected: int) -> None:
        self.floats, self.length, self.has_several = np.empty(expected), 0, bytearray()
        self.texts: list[pl.Series] = []

    def _fill_texts(self) -> None:
        self.texts.append(
            pl.repeat(None, self.length - sum(map(len, self.texts)), dtype=pl.String, eager=True)
        )

    def _fill_flags(self) -> None:
        self.has_several += bytes(self.length - len(self.has_several))

    def extend(self, values: Values) -> None:
        if values.decimals.texts is not None:
            self._fill_texts()
            self.texts.append(values.decimals.texts)
        if values.has_several is not None:
            self._fill_flags()
            self.has_several += values.has_several.tobytes()
        start, self.length = self.length, self.length + len(values.decimals.floats)
        if self.length > len(self.floats):
            self.floats.resize(self.length, refcheck=False)
        self.floats[start : self.length] = values.decimals.floats

    def whole(self) -> Values:
        texts = has_several = None
        if self.texts:
            self._fill_texts()
            texts = pl.concat(self.texts)
        if self.has_several:
            self._fill_flags()
            has_several = np.frombuffer(self.has_several, bool)
        self.floats.resize(self.length, refcheck=False)
        return Values(Decimals(self.floats, texts), has_several)
