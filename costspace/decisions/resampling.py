"""How much the shares owe to the sample: a bootstrap over variants, paired and stratified by class."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from math import ceil
from typing import NamedTuple

import numpy as np

from costspace.decisions.sample_sizes import check_sample_size, sample_size_cautions
from costspace.decisions.seeds import random_stream
from costspace.model.checks import proportion
from costspace.model.counts import Counts
from costspace.model.display import attribute_columns, few_shares
from costspace.model.formatting import formattable
from costspace.model.pricing import MISC_REJ, Pricing, pricing_text
from costspace.model.wording import caution_lines, exact_text
from costspace.partitions.partition import largest_first
from costspace.scores.calls import CALLS_BENIGN, CALLS_PATHOGENIC, counts_of, with_agreements
from costspace.scores.evaluation import Evaluation, evaluate
from costspace.scores.samples import sample_text
from costspace.scores.variants import Variants
from exactgeom import InputError, lower_envelope
from exactgeom.errors import check_whole
from exactgeom.io.columns import Array
from exactgeom.io.numbers import Number
from exactgeom.results import Columns, Result
from exactgeom.runtime.progress import Progress
from exactgeom.runtime.workers import chunks, shared_out

__all__ = ["Bootstrap", "ShareInterval", "bootstrap", "interval_text", "shares_of"]

MAX_RESAMPLES = 100_000
_CHUNK = 25


class ShareInterval(NamedTuple):
    """One predictor's share, and how it varies over the resamples.

    Attributes
    ----------
    name : str
        The predictor's name.
    share : Fraction
        Its share in the sample itself.
    low, high : Fraction
        The ends of the percentile interval.
    leads : int
        The number of resamples in which no share is larger.
    left_out : int
        The number of resamples in which it calls nothing in one class, and so has no pooled cost. Its share in
        those counts as 0.
    """

    name: str
    share: Fraction
    low: Fraction
    high: Fraction
    leads: int
    left_out: int


@dataclass(frozen=True, repr=False)
class Bootstrap(Result):
    """An interval for each predictor's share.

    `to_frame()` has a row for each predictor, with the fields of its `ShareInterval`.

    Attributes
    ----------
    evaluation : Evaluation
        How the predictors do on the sample itself.
    pricing : Pricing
        The settings that were used.
    predictors : tuple of ShareInterval
        The intervals, largest share first and then by name.
    resamples, seed : int
        How many resamples were drawn, and from which seed.
    level : Fraction
        The confidence level of the intervals.

    Examples
    --------
    >>> from costspace import example_variants
    >>> bootstrap(example_variants(), 50)
    <Bootstrap of 50 resamples: Beta 87.70%, Alpha 7.956%, Gamma 4.342%>
    """

    evaluation: Evaluation
    pricing: Pricing
    predictors: tuple[ShareInterval, ...]
    resamples: int
    seed: int
    level: Fraction

    @property
    def cautions(self) -> tuple[str, ...]:
        """The evaluation's cautions, and sentences on too few variants or resamples."""
        cautions = [*self.evaluation.cautions, *sample_size_cautions(self.evaluation.sample)]
        needed = ceil(2 / (1 - self.level)) - 1
        if self.resamples < needed:
            cautions.append(
                f"This level needs at least {needed:,} resamples. Each interval here is the whole range of "
                f"{self.resamples:,}, which is too narrow."
            )
        return tuple(cautions)

    @property
    def tools(self) -> tuple[ShareInterval, ...]:
        """Another name for `predictors`."""
        return self.predictors

    def __repr__(self) -> str:
        shares = few_shares({interval.name: interval.share for interval in self.predictors})
        return f"<Bootstrap of {self.resamples:,} resamples: {shares}>"

    def _summary(self) -> list[str]:
        settings = f"{sample_text(self.evaluation.sample)}\n{pricing_text(self.pricing)}"
        return [*settings.splitlines(), interval_text(self), *caution_lines(self.cautions)]

    def _table(self) -> Columns:
        return attribute_columns(self.predictors, *ShareInterval._fields)


def interval_text(result: Bootstrap) -> str:
    """Say how the intervals were made."""
    return (
        f"{exact_text(100 * result.level)}% intervals from {result.resamples:,} resamples, seed {result.seed}"
    )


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


def shares_of(counts: Iterable[Counts], pricing: Pricing, baselines: bool) -> list[Fraction | None]:
    """Return the share of each predictor, or None for one with no cost, and then the shares of any baselines."""
    weights = [pricing.counted_weights(one) if pricing.can_price(one) else None for one in counts]
    weights += map(pricing.weights, pricing.baselines if baselines else ())
    planes = {index: pricing.plane(one) for index, one in enumerate(weights) if one}
    shares = [Fraction(0) if one else None for one in weights]
    indices = list(planes)
    for cell in lower_envelope(list(planes.values()), pricing.space).cells:
        for winner in cell.winners:
            shares[indices[winner]] = pricing.share_of(cell.polygon)
    return shares


def _resampled(
    strata: Sequence[_Stratum], pricing: Pricing, baselines: bool, seed: int, numbers: Iterable[int]
) -> list[list[Fraction | None]]:
    """Find the shares in these resamples. Each has its own stream, so splitting the work changes nothing."""
    benign, pathogenic = (len(stratum.patterns) for stratum in strata)
    found = []
    for number in numbers:
        random = random_stream(seed, number)
        calls = zip(*(stratum.drawn(random) for stratum in strata), strict=True)
        counts = (counts_of(tn, fp, fn, tp, benign, pathogenic) for (tn, fp), (fn, tp) in calls)
        found.append(shares_of(counts, pricing, baselines))
    return found


def bootstrap(
    variants: Variants,
    resamples: int = 1000,
    seed: int = 0,
    *,
    level: Number = "0.95",
    agree: Iterable[Sequence[str]] = (),
    rho: Number | None = None,
    model: str | None = None,
    baselines: bool = False,
    where: str | Iterable[str] = (),
    coverage: str | None = None,
    jobs: int | None = None,
    progress: Progress = None,
) -> Bootstrap:
    """Find a percentile interval for each share, and how often each predictor has the largest.

    Of N resamples, the interval runs from the k-th least share to the k-th greatest, where k is
    (N + 1)(1 - level)/2 rounded down, and at least 1.

    Parameters
    ----------
    variants : Variants
        As from `read_variants`. Each class needs at least 10 variants.
    resamples : int
        How many resamples to draw.
    seed : int
        The same seed gives the same result.
    level : number
        The confidence level, such as 0.95 or "95%".
    agree
        As for `evaluate`.
    rho, model, baselines, where, coverage, progress
        As for `partition`.
    jobs : int, optional
        The number of processes, or -1 for one on each core. `joblib.parallel_config` picks the backend.

    Returns
    -------
    Bootstrap
        The intervals.

    Examples
    --------
    >>> from costspace import example_variants
    >>> first = bootstrap(example_variants(), 100).predictors[0]
    >>> first.low < first.share < first.high
    True
    """
    resamples = check_whole("the number of resamples", resamples, 1, MAX_RESAMPLES)
    seed = check_whole("the seed", seed, 0)
    confidence = proportion(level, "the level")
    if confidence in (0, 1):
        raise InputError(f"the level is {confidence} but must be between 0 and 1, such as 0.95")
    pricing = Pricing.of(rho, MISC_REJ if model is None else model, coverage, where, six_counts=True)
    check_sample_size(variants.sample, "bootstrap")
    predictors = with_agreements(variants.predictors, agree)
    evaluation = evaluate(replace(variants, predictors=predictors))
    observed = shares_of((predictor.counts for predictor in evaluation.predictors), pricing, baselines)
    if not any(observed):
        raise InputError("no predictor has a call in each class, so none has a pooled cost")
    calls = np.column_stack([predictor.calls for predictor in predictors])
    strata = [_stratum(calls[variants.is_pathogenic == side]) for side in (False, True)]
    resampled = partial(_resampled, strata, pricing, baselines, seed)
    rows: list[list[Fraction | None]] = []
    for _, found in shared_out(resampled, chunks(range(resamples), _CHUNK), jobs):
        rows += found
        if progress:
            progress(len(rows), resamples)
    largest = [max(filter(None, row), default=-1) for row in rows]
    rank = max(1, (resamples + 1) * (1 - confidence) // 2)
    names = [predictor.name for predictor in predictors]
    if baselines:
        names += [baseline.name for baseline in pricing.baselines]
    zero = formattable(Fraction(0))
    intervals = []
    for name, share, column in zip(names, observed, zip(*rows, strict=True), strict=True):
        ordered = sorted((one or zero for one in column), key=largest_first)
        leads = sum(one == most for one, most in zip(column, largest, strict=True))
        intervals.append(
            ShareInterval(name, share or zero, ordered[-rank], ordered[rank - 1], leads, column.count(None))
        )
    intervals.sort(key=lambda one: (-one.share, one.name))
    return Bootstrap(evaluation, pricing, tuple(intervals), resamples, seed, confidence)
