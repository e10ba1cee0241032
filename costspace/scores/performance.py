"""How one predictor does on labelled variants under its rule."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

import numpy as np

from costspace.model.counts import Counts
from costspace.model.predictors import rate
from costspace.model.wording import listed
from costspace.scores.bands import BandCounts, count_bands
from costspace.scores.calls import UNSCORED, PredictorCalls
from costspace.scores.cells import score_text
from costspace.scores.decimals import Array
from costspace.scores.intervals import Interval, rate_intervals
from costspace.scores.rules import Rule

__all__ = ["Performance", "performance"]

_RUN = 4096
"""So many keys, and those between them, stay in the processor's cache."""


@dataclass(frozen=True)
class Performance:
    """How one predictor does on the labelled variants.

    Attributes
    ----------
    name : str
        The predictor's name.
    rule : Rule or None
        Its rule. It is None for the agreement of two predictors.
    counts : Counts
        Its calls in each class.
    sensitivity, specificity, coverage : Fraction or None
        Its rates. A rate is None where it would be 0/0.
    missing_pathogenic, missing_benign : int
        The variants with no score. They are among the rejected.
    auc : Fraction or None
        The AUC among the variants with a score, a tie counting a half. It is None if there are only calls.
    several_transcripts : int
        How many variants have an entry for each of several transcripts.
    other_calls : dict of str to int
        The predictor's own calls that its rule does not name, with the number of variants that have each.
    score_range : tuple of Fraction, or None
        The least and the greatest score, if there are scores.
    intervals : dict of str to Interval or None
        Wilson's 95% interval for the sensitivity, the specificity and the coverage, by those names.
    bands : tuple of BandCounts
        If the rule has bands, each one's counts and likelihood ratio, from the most benign up.

    Examples
    --------
    >>> from costspace import evaluate, example_variants
    >>> f"{evaluate(example_variants()).predictors[0].sensitivity:.3f}"
    '0.947'
    """

    name: str
    rule: Rule | None
    counts: Counts
    missing_pathogenic: int
    missing_benign: int
    auc: Fraction | None
    several_transcripts: int
    other_calls: dict[str, int] = field(hash=False)
    score_range: tuple[Fraction, Fraction] | None
    bands: tuple[BandCounts, ...] = field(default=(), repr=False)

    @property
    def sensitivity(self) -> Fraction | None:
        return rate(self.counts.tp, self.counts.fn)

    @property
    def specificity(self) -> Fraction | None:
        return rate(self.counts.tn, self.counts.fp)

    @property
    def coverage(self) -> Fraction:
        return Fraction(sum(self.counts[:4]), sum(count or 0 for count in self.counts))

    @property
    def intervals(self) -> dict[str, Interval | None]:
        return rate_intervals(self.counts)

    def rule_cautions(self) -> Iterator[str]:
        """Write a sentence for each sign that the rule does not suit the predictor's column."""
        if self.rule is None or not self.rule.is_plain:
            return
        name, (tp, fn, tn, fp) = listed([self.name]), self.counts[:4]
        sides = ((self.rule.benign_if, tn + fn), (self.rule.pathogenic_if, tp + fp))
        unmet = listed([str(side) for side, calls in sides if side and not calls], " or ")
        if unmet and self.score_range:
            low, high = map(score_text, self.score_range)
            yield (
                f"No score of {name} reaches the threshold {unmet}: its scores run from {low} to {high}. "
                "Check that the rule is for this column's scale."
            )
        elif unmet:
            yield f"No variant meets the rule {unmet} of {name}. Check the rule and its column."
        if self.auc is not None and self.auc < Fraction(1, 2):
            yield f"{name} has an AUC under 0.5: check the direction of its rule, and the labels."


def _count_below(keys: Array, bounds: Array) -> Array:
    """Count the keys below each bound. Both are sorted, so each run of bounds is sought in its own part of the keys."""
    runs = np.split(bounds, range(_RUN, len(bounds), _RUN))
    edges = [*keys.searchsorted(bounds[::_RUN]), len(keys)]
    parts = zip(runs, pairwise(edges), strict=True)
    return np.concatenate([start + keys[start:end].searchsorted(run) for run, (start, end) in parts])


def _auc(benign: Array, pathogenic: Array, direction: int) -> Fraction | None:
    """Find the AUC from each class's sorted keys. Fewer than 2**31 of them keep every sum within 64 bits."""
    pairs = len(benign) * len(pathogenic)
    if not pairs:
        return None
    starts = np.flatnonzero(np.concatenate([[True], pathogenic[1:] != pathogenic[:-1]]))
    distinct, times = pathogenic[starts], np.diff(starts, append=len(pathogenic))
    below = _count_below(benign, distinct)
    is_tied = benign.take(below, mode="clip") == distinct
    tied = benign.searchsorted(distinct[is_tied], "right") - below[is_tied]
    rising = Fraction(2 * int(times @ below) + int(times[is_tied] @ tied), 2 * pairs)
    return rising if direction > 0 else 1 - rising


def performance(predictor: PredictorCalls, is_pathogenic: Array, classes: Sequence[Array]) -> Performance:
    """Count one predictor's calls, and find its AUC. `classes` has the benign variants, and then the pathogenic."""
    missing = predictor.in_each_class(UNSCORED, is_pathogenic)
    counts = predictor.counts(is_pathogenic)
    auc = score_range = None
    bands: tuple[BandCounts, ...] = ()
    if (scores := predictor.scores) is not None:
        benign, pathogenic = map(scores.sorted_keys, classes)
        auc = _auc(benign, pathogenic, scores.direction)
        bands = count_bands(predictor.rule.bands if predictor.rule else (), scores, benign, pathogenic)
        if ends := [keys[end] for keys in (benign, pathogenic) if len(keys) for end in (0, -1)]:
            score_range = scores.score_of(min(ends)), scores.score_of(max(ends))
    return Performance(
        predictor.name,
        predictor.rule,
        counts,
        *missing,
        auc,
        predictor.several_transcripts,
        predictor.other_calls,
        score_range,
        bands,
    )
