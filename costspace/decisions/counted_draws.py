"""One resample, as each predictor's counts: from the same variants for all, or from each one's own counts."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from costspace.model.counts import Counts
from costspace.scores.calls import CALLS_BENIGN, CALLS_PATHOGENIC, counts_of
from costspace.scores.decimals import Array
from costspace.scores.variants import Variants

__all__ = ["draw_apart", "paired_draw"]


class _Stratum(NamedTuple):
    """The variants of one class. Those on which all the predictors call alike share a pattern.

    Attributes
    ----------
    patterns : array
        The number of each variant's pattern.
    calls : array
        For each predictor, and for a benign and a pathogenic call, whether each pattern has that call.
    """

    patterns: Array
    calls: Array

    def drawn(self, random: np.random.RandomState) -> list[list[int]]:
        """Draw a resample, and count each predictor's benign and pathogenic calls on it."""
        size = len(self.patterns)
        times = np.bincount(
            self.patterns[random.randint(size, size=size, dtype=np.int32)], minlength=self.calls.shape[2]
        )
        counts: list[list[int]] = np.einsum("tcp,p->tc", self.calls, times.astype(np.int32)).tolist()
        return counts


def _stratum(calls: Array) -> _Stratum:
    """Find the patterns in a table with a row of calls for each variant."""
    rows = np.ascontiguousarray(calls, np.int8).view(f"V{calls.shape[1]}").ravel()
    _, first, patterns = np.unique(rows, return_index=True, return_inverse=True)
    sides = [call == calls[first].T for call in (CALLS_BENIGN, CALLS_PATHOGENIC)]
    return _Stratum(patterns.astype(np.int32), np.ascontiguousarray(np.stack(sides, axis=1), np.int32))


def _paired(strata: Sequence[_Stratum], random: np.random.RandomState) -> list[Counts]:
    benign, pathogenic = (len(stratum.patterns) for stratum in strata)
    calls = zip(*(stratum.drawn(random) for stratum in strata), strict=True)
    return [counts_of(tn, fp, fn, tp, benign, pathogenic) for (tn, fp), (fn, tp) in calls]


def paired_draw(variants: Variants) -> Callable[[np.random.RandomState], list[Counts]]:
    """Make the function that draws each class anew, and counts every predictor's calls on the same draw."""
    calls = np.column_stack([predictor.calls for predictor in variants.predictors])
    return partial(_paired, [_stratum(calls[variants.is_pathogenic == side]) for side in (False, True)])


def draw_apart(table: Sequence[Counts], random: np.random.RandomState) -> list[Counts]:
    """Draw each class of each predictor anew from its own right calls, wrong calls and no calls."""

    def drawn(*outcomes: int | None) -> list[int]:
        known = np.array([count or 0 for count in outcomes])
        seen, again = (
            known > 0,
            np.zeros_like(known),
        )  # A rounding must not give an outcome that was never seen.
        again[seen] = random.multinomial(known.sum(), known[seen] / known.sum())
        return list(again.tolist())

    resample = []
    for counts in table:
        tp, fn, rejected_pathogenic = drawn(counts.tp, counts.fn, counts.rejected_pathogenic)
        tn, fp, rejected_benign = drawn(counts.tn, counts.fp, counts.rejected_benign)
        rejected = (rejected_pathogenic, rejected_benign) if counts.complete else ()
        resample.append(Counts(tp, fn, tn, fp, *rejected))
    return resample
