"""One predictor's scores in their exact order. Each variant is ranked only when thresholds are searched."""

import operator
import sys
from bisect import bisect_left
from copy import replace
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
import polars as pl

from costspace.scores.decimals import Array, Decimals
from costspace.scores.rules import Threshold

__all__ = ["RankedScores", "rank_scores"]

_RELATIONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_GREATEST_FLOAT = Fraction(sys.float_info.max)


@dataclass(frozen=True, eq=False)
class RankedScores:
    """One predictor's score for each variant. As a sequence, it has the distinct scores from the least damaging up.

    Attributes
    ----------
    direction : int
        1 if high scores are damaging, and -1 if low ones are.
    keys : array of float
        A number for each variant that compares exactly as its score does, or NaN if it has no score.
    texts : column of str, or None
        If it is None, a score is the shortest decimal of its key. Otherwise a key is the score's index here.
    """

    direction: int
    keys: Array
    texts: pl.Series | None = None

    def score_of(self, key: float) -> Fraction:
        return Fraction(repr(float(key)) if self.texts is None else self.texts[int(key)])

    def _on_keys(self, threshold: Threshold) -> tuple[str, float]:
        """The relation and the bound that a key meets exactly when its score meets the threshold."""
        if self.texts is None:
            nearest = float(max(-_GREATEST_FLOAT, min(threshold.score, _GREATEST_FLOAT)))
        else:
            last = len(self.texts) - 1
            nearest = bisect_left(range(last), threshold.score, key=self.score_of)
        # Only the scores with the nearest key can be on another side of the threshold than of that key.
        is_met_there = _RELATIONS[threshold.relation](self.score_of(nearest), threshold.score)
        return threshold.relation[0] + ("=" if is_met_there else ""), nearest

    def meet(self, threshold: Threshold) -> Array:
        """Say of each variant whether its score meets the threshold."""
        relation, bound = self._on_keys(threshold)
        return np.asarray(_RELATIONS[relation](self.keys, bound))

    def count_meeting(self, threshold: Threshold, sorted_keys: Array) -> int:
        """Count those of some `sorted_keys` whose scores meet the threshold."""
        relation, bound = self._on_keys(threshold)
        below = int(sorted_keys.searchsorted(bound, "right" if relation in ("<=", ">") else "left"))
        return below if relation[0] == "<" else len(sorted_keys) - below

    def sorted_keys(self, rows: Array) -> Array:
        """Return the keys of those of these variants that have a score, from the least up."""
        keys = self.keys.take(rows)
        keys.sort()
        return keys[: keys.searchsorted(np.nan)]

    def take(self, rows: Array) -> RankedScores:
        return replace(self, keys=self.keys.take(rows))

    @cached_property
    def _ranking(self) -> tuple[Array, Array]:
        """The distinct keys from the least damaging up, and each variant's rank. NaN sorts last, and only once."""
        distinct, ranks = np.unique(self.direction * self.keys, return_inverse=True)
        return self.direction * distinct[~np.isnan(distinct)], ranks.astype(np.int32)

    def __len__(self) -> int:
        return len(self._ranking[0])

    def __getitem__(self, rank: int) -> Fraction:
        return self.score_of(self._ranking[0][rank])

    def tally(self, is_pathogenic: Array, rows: Array | slice = slice(None)) -> Array:
        """Count the benign, then the pathogenic, variants at each rank. The last column has the unscored ones."""
        size = len(self) + 1
        cells = self._ranking[1][rows] + size * is_pathogenic[rows]
        return np.bincount(cells, minlength=2 * size).reshape(2, size)

    def threshold(self, rank: int, benign: bool) -> Threshold:
        """Return the side of a rule that holds this rank and all beyond it."""
        return Threshold("<=" if benign == (self.direction > 0) else ">=", self[rank])


def rank_scores(scores: Decimals, direction: int) -> RankedScores:
    """Put a column of scores in order. `direction` is 1 if high scores are damaging, and else -1."""
    if scores.texts is None or scores.texts.null_count() == len(scores.texts):
        return RankedScores(direction, scores.floats)
    ranks, distinct = scores.ranked()
    return RankedScores(direction, ranks, distinct.texts)
