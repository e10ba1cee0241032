"""What a reader must be told before acting on a result that favours a predictor.

A predictor that tells nothing apart can still be the cheapest of a study: one that calls every variant benign
is, wherever false alarms are dear. Its cost is right, but it is more often the sign of a wrong rule or label.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from costspace.model.counts import Counts
from costspace.model.predictors import Predictor
from costspace.model.pricing import BASELINES, MISC_REJ, Pricing
from costspace.model.studies import LazyPredictors, have_six_counts, select_by_name
from costspace.model.wording import listed
from exactgeom.errors import option

__all__ = ["cautions_on", "coverage_gap", "flaw_of", "flaw_of_counts", "flaw_sentences"]

_NO_CALLS = "calls nothing"
_ONLY_BENIGN = "never calls a variant pathogenic"
_ONLY_PATHOGENIC = "never calls a variant benign"
_ONE_CLASS = "gives a call only to variants of one class"
_CHANCE = "does no better than chance (sensitivity + specificity is at most 1)"


def _flaw(tp: Fraction | int, fn: Fraction | int, tn: Fraction | int, fp: Fraction | int) -> str | None:
    if not (tp or fp):
        return _ONLY_BENIGN if tn or fn else _NO_CALLS
    if not (tn or fn):
        return _ONLY_PATHOGENIC
    if not (tp or fn) or not (tn or fp):
        return _ONE_CLASS
    return _CHANCE if tp * tn <= fp * fn else None


def flaw_of_counts(counts: Counts) -> str | None:
    """Say why these calls do not tell the two classes apart, or return None if they do.

    Examples
    --------
    >>> flaw_of_counts(Counts(0, 2, 1, 0)), flaw_of_counts(Counts(2, 1, 2, 1))
    ('never calls a variant pathogenic', None)
    """
    return _flaw(*counts[:4])


def flaw_of(predictor: Predictor) -> str | None:
    """Do as `flaw_of_counts` for a predictor. A baseline has no flaw, since its name says what it does."""
    if predictor.counts is not None:
        return flaw_of_counts(predictor.counts)
    if predictor in BASELINES:
        return None
    if predictor.coverage == 0:
        return _NO_CALLS
    sensitivity, specificity = predictor.defined_rates()
    return _flaw(sensitivity, 1 - sensitivity, specificity, 1 - specificity)


def flaw_sentences(flaws: Iterable[tuple[str, str | None]]) -> Iterator[str]:
    """Write a sentence for each flaw, from pairs of a name and its flaw."""
    names = defaultdict(list)
    for name, flaw in flaws:
        if flaw:
            names[flaw].append(name)
    for flaw, alike in names.items():
        yield f"{listed(alike)} {flaw}." if len(alike) == 1 else f"Each of these {flaw}: {listed(alike)}."


def coverage_gap(predictor: Predictor) -> Fraction:
    """Return the reject rate of pathogenic variants less that of benign ones, or 0 without six counts."""
    if predictor.counts is None:
        return Fraction(0)
    tp, fn, tn, fp, rejected_pathogenic, rejected_benign = (count or 0 for count in predictor.counts)
    pathogenic = Fraction(rejected_pathogenic, tp + fn + rejected_pathogenic)
    return pathogenic - Fraction(rejected_benign, tn + fp + rejected_benign)


def _any_gap(predictors: Sequence[Predictor]) -> bool:
    """Look at the losers too, since the pooled cost may be what made them lose."""
    if isinstance(predictors, LazyPredictors) and not have_six_counts(predictors):
        return False
    return any(coverage_gap(one) for one in predictors if one.counts is not None)


def _totals_caution(predictors: Sequence[Predictor]) -> Iterator[str]:
    """Say if the counts are not of the same variants. Four counts beside a coverage may well differ."""
    if isinstance(predictors, LazyPredictors):
        if not predictors.counts:
            return
        sums = sum(predictors.counts[1:], predictors.counts[0])
        predictors = [predictors[sums.arg_min() or 0], predictors[sums.arg_max() or 0]]
    totals = [
        (sum(filter(None, one.counts)), one.name, one.counts.complete)
        for one in predictors
        if one.counts is not None and (one.counts.complete or one.coverage is None)
    ]
    if totals and min(totals)[0] != max(totals)[0]:
        (least, fewest, complete), (most, fullest, _) = min(totals), max(totals)
        text = (
            f"The predictors' totals differ, from {least:,} variants ({listed([fewest])}) "
            f"to {most:,} ({listed([fullest])}), so they were not counted on the same variants."
        )
        if not complete:
            text += " If the rest got no call, give those counts too: as it stands, no call costs nothing."
        yield text


def cautions_on(
    predictors: Sequence[Predictor], favoured: Iterable[str], pricing: Pricing
) -> tuple[str, ...]:
    """Write the cautions on the predictors that a result favours, given their names, and on the counts."""
    cautions = list(flaw_sentences((one.name, flaw_of(one)) for one in select_by_name(predictors, favoured)))
    if pricing.model == MISC_REJ and not pricing.per_class and _any_gap(predictors):
        cautions.append(
            "Pooled coverage takes both classes to have one coverage, but the counts show that they differ. "
            f"With six counts for every predictor, {option('coverage', 'per-class')} gives the expected cost."
        )
    return (*cautions, *_totals_caution(predictors))
