"""A column of scores as ranks among its distinct values, exactly.

Rounding to the nearest float never reverses an order, so unequal floats rank their scores. Scores with the
same float and different texts are compared as decimals.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from costspace.scores.cells import MISSING, entries, parse_score, score_text
from costspace.scores.rules import Threshold
from exactgeom.errors import InputError
from exactgeom.io.columns import Array, Column
from exactgeom.io.numbers import is_number

__all__ = ["RankedScores", "Scores", "by_class", "rank_scores", "read_scores"]


def by_class(values: Array, pathogenic: Array, size: int) -> Array:
    """Count each value from 0 to `size` - 1, in a row for the benign variants and then one for the pathogenic."""
    return np.bincount(values + size * pathogenic, minlength=2 * size).reshape(2, size)


class Scores(NamedTuple):
    """The scores of one predictor in one file."""

    texts: Array
    """Plain decimals."""
    floats: Array
    """The nearest to each text, or NaN for a missing score."""
    codes: Array
    """Each variant's index into both."""
    several_transcripts: int
    """How many of the variants have a score for each transcript."""


@dataclass(frozen=True, eq=False)
class RankedScores:
    """One predictor's distinct scores, from the least damaging up, and the rank of each variant among them."""

    direction: int
    texts: Array
    order: Array
    """Where each rank is in `texts`."""
    ranks: Array
    """Each variant's rank. A missing score has len(self)."""

    def __len__(self) -> int:
        return len(self.order)

    def __getitem__(self, rank: int) -> Fraction:
        return Fraction(self.texts[self.order[rank]])

    def tally(self, is_pathogenic: Array, rows: Array | slice = slice(None)) -> Array:
        """Count the benign, then the pathogenic, variants at each rank. The last column has the unscored ones."""
        return by_class(self.ranks[rows], is_pathogenic[rows], len(self) + 1)

    def cut(self, threshold: Threshold, benign: bool) -> int:
        """Find the k such that a benign side holds the ranks below k, and a pathogenic side those from k up."""
        search = bisect_right if threshold.relation.endswith("=") == benign else bisect_left
        return search(self, self.direction * threshold.score, key=lambda score: self.direction * score)

    def threshold(self, rank: int, benign: bool) -> Threshold:
        """Return the side of a rule that holds this rank and all beyond it."""
        return Threshold("<=" if benign == (self.direction > 0) else ">=", self[rank])


def _most_damaging(scores: list[str], direction: int, decimal_comma: bool) -> str:
    values = {parse_score(score, decimal_comma): score for score in scores}
    value = max(values) if direction > 0 else min(values)
    return values[value] if is_number(values[value]) else score_text(value)


def read_scores(column: Column, kept: Array, direction: int) -> Scores:
    """Read the scores of the `kept` rows. A cell with a score for each transcript takes the most damaging."""
    texts, floats = column.texts.copy(), column.floats()
    several = np.zeros(len(texts), bool)
    errors = {}
    for code in np.flatnonzero(np.isnan(floats)).tolist():
        scores, several[code] = entries(texts[code])
        try:
            if scores:
                texts[code] = text = _most_damaging(scores, direction, column.table.decimal_comma)
                floats[code] = float(text)
        except InputError as error:
            missing = " ".join(sorted(MISSING - {""})).replace("na ", "NA ")
            if all(is_number(score.replace(",", ".")) for score in scores):
                errors[code] = error
            else:
                errors[code] = InputError(f"{error}; a missing score is empty or one of {missing}")
            if len(errors) > 1000:  # A column of words: any of them shows the fault.
                break
    if errors:
        raise column.error(errors)
    codes = column.codes[kept]
    return Scores(texts, floats, codes, int(several.take(codes).sum()) if several.any() else 0)


def rank_scores(files: Sequence[Scores], direction: int) -> RankedScores:
    """Rank the scores of all the files together. `direction` is 1 if high scores are damaging, and else -1."""
    texts = files[0].texts if len(files) == 1 else np.concatenate([one.texts for one in files])
    floats = direction * np.concatenate([one.floats for one in files])
    order = np.flatnonzero(~np.isnan(floats))
    order = order[floats[order].argsort()]
    ordered = floats[order]
    new = np.ones(len(order), bool)
    new[1:] = ordered[1:] != ordered[:-1]
    tied = np.flatnonzero(~new)
    doubtful = list(set(ordered[tied[texts[order[tied]] != texts[order[tied - 1]]]].tolist()))
    for start, end in zip(
        ordered.searchsorted(doubtful), ordered.searchsorted(doubtful, "right"), strict=True
    ):
        run = sorted(
            ((Decimal(texts[code]), code) for code in order[start:end].tolist()), reverse=direction < 0
        )
        order[start:end] = [code for _, code in run]
        new[start + 1 : end] = [run[i][0] != run[i - 1][0] for i in range(1, len(run))]
    rank_of = np.full(len(texts), np.count_nonzero(new), np.int32)
    rank_of[order] = np.cumsum(new) - 1
    starts = np.cumsum([0, *(len(one.texts) for one in files[:-1])])
    ranks = [rank_of[start:].take(one.codes) for start, one in zip(starts, files, strict=True)]
    return RankedScores(direction, texts, order[new], np.concatenate(ranks))
