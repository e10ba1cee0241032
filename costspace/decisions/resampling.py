"""How much the shares owe to the sample: a bootstrap over variants, paired across tools and stratified by class."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from math import ceil
from typing import NamedTuple

import numpy as np

from costspace.decisions.sample_sizes import check_sample_size, sample_size_cautions
from costspace.decisions.seeds import stream
from costspace.model.predictors import Counts, proportion
from costspace.model.pricing import MISC_REJ, Pricing
from costspace.partitions.partition import falling
from costspace.scores.calls import CALLS_BENIGN, CALLS_PATHOGENIC, counts_of, with_agreements
from costspace.scores.evaluation import Evaluation, evaluate
from costspace.scores.variants import Variants
from exactgeom import InputError, lower_envelope
from exactgeom.errors import check_whole
from exactgeom.io.columns import Array
from exactgeom.io.numbers import Number
from exactgeom.runtime.progress import Progress
from exactgeom.runtime.workers import chunks, shared_out

__all__ = ["Bootstrap", "Spread", "bootstrap", "shares_of"]

MAX_RESAMPLES = 100_000
_CHUNK = 25


class Spread(NamedTuple):
    name: str
    share: Fraction
    """In the sample itself."""
    low: Fraction
    high: Fraction
    leads: int
    """The resamples in which no share is larger."""
    left_out: int
    """The resamples in which it calls nothing in one class, and so has no pooled cost. Its share there counts as 0."""


@dataclass(frozen=True)
class Bootstrap:
    evaluation: Evaluation
    pricing: Pricing
    tools: tuple[Spread, ...]
    """By falling share, then by name."""
    resamples: int
    seed: int
    level: Fraction

    @property
    def cautions(self) -> tuple[str, ...]:
        """Those of the evaluation, and sentences on too few variants or resamples."""
        cautions = [*self.evaluation.cautions, *sample_size_cautions(self.evaluation.sample)]
        needed = ceil(2 / (1 - self.level)) - 1
        if self.resamples < needed:
            cautions.append(
                f"This level needs at least {needed:,} resamples. Each interval here is the whole range of "
                f"{self.resamples:,}, which is too narrow."
            )
        return tuple(cautions)


class _Stratum(NamedTuple):
    """One class. Variants on which all tools call alike have one pattern."""

    patterns: Array
    """Each variant's."""
    calls: Array
    """For each tool, and for a benign and a pathogenic call, whether each pattern has it."""

    def drawn(self, random: np.random.RandomState) -> list[list[int]]:
        """Each tool's benign and pathogenic calls on a resample."""
        size = len(self.patterns)
        times = np.bincount(
            self.patterns[random.randint(size, size=size, dtype=np.int32)], minlength=self.calls.shape[2]
        )
        counts: list[list[int]] = np.einsum("tcp,p->tc", self.calls, times.astype(np.int32)).tolist()
        return counts


def _stratum(calls: Array) -> _Stratum:
    """From a row of calls for each variant."""
    rows = np.ascontiguousarray(calls, np.int8).view(f"V{calls.shape[1]}").ravel()
    _, first, patterns = np.unique(rows, return_index=True, return_inverse=True)
    sides = [call == calls[first].T for call in (CALLS_BENIGN, CALLS_PATHOGENIC)]
    return _Stratum(patterns.astype(np.int32), np.ascontiguousarray(np.stack(sides, axis=1), np.int32))


def shares_of(counts: Iterable[Counts], pricing: Pricing, baselines: bool) -> list[Fraction | None]:
    """The share of each tool, None for one with no cost, and then of any baselines."""
    weights = [pricing.counted_weights(one) if pricing.can_price(one) else None for one in counts]
    weights += map(pricing.weights, pricing.baselines if baselines else ())
    planes = {index: pricing.plane(one) for index, one in enumerate(weights) if one}
    shares = [Fraction(0) if one else None for one in weights]
    indices = list(planes)
    for cell in lower_envelope(list(planes.values()), pricing.space).cells:
        for winner in cell.winners:
            shares[indices[winner]] = cell.polygon.area / pricing.space.area
    return shares


def _resampled(
    strata: Sequence[_Stratum], pricing: Pricing, baselines: bool, seed: int, numbers: Iterable[int]
) -> list[list[Fraction | None]]:
    """Each resample has a stream of its own, so the result does not depend on how the work is split."""
    benign, pathogenic = (len(stratum.patterns) for stratum in strata)
    found = []
    for number in numbers:
        random = stream(seed, number)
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
    """A percentile interval for each share, and how often each tool has the largest.

    Of N resamples, the interval runs from the k-th least share to the k-th greatest, where k is (N + 1)(1 - level)/2
    rounded down, and at least 1. `jobs` is joblib's, and its `parallel_config` picks the backend. `agree` is that of
    `evaluate`, and the other settings are those of `partition`. Each class needs at least 10 variants.

    >>> from costspace import example_variants
    >>> first = bootstrap(example_variants(), 100).tools[0]
    >>> first.low < first.share < first.high
    True
    """
    check_whole("the number of resamples", resamples, 1, MAX_RESAMPLES)
    confidence = proportion(level, "the level")
    if confidence in (0, 1):
        raise InputError(f"the level is {confidence} but must be between 0 and 1, such as 0.95")
    pricing = Pricing.of(rho, MISC_REJ if model is None else model, coverage, where, six_counts=True)
    check_sample_size(variants.sample, "bootstrap")
    tools = with_agreements(variants.tools, agree)
    evaluation = evaluate(replace(variants, tools=tools))
    observed = shares_of((tool.counts for tool in evaluation.tools), pricing, baselines)
    if not any(observed):
        raise InputError("no tool has a call in each class, so none has a pooled cost")
    calls = np.column_stack([tool.calls for tool in tools])
    strata = [_stratum(calls[variants.is_pathogenic == side]) for side in (False, True)]
    resampled = partial(_resampled, strata, pricing, baselines, seed)
    rows: list[list[Fraction | None]] = []
    for _, found in shared_out(resampled, chunks(range(resamples), _CHUNK), jobs):
        rows += found
        if progress:
            progress(len(rows), resamples)
    largest = [max(filter(None, row), default=-1) for row in rows]
    rank = max(1, (resamples + 1) * (1 - confidence) // 2)
    names = [tool.name for tool in tools] + [one.name for one in pricing.baselines if baselines]
    spreads = []
    for name, share, column in zip(names, observed, zip(*rows, strict=True), strict=True):
        ordered = sorted((one or Fraction(0) for one in column), key=falling)
        leads = sum(one == most for one, most in zip(column, largest, strict=True))
        spreads.append(
            Spread(name, share or Fraction(0), ordered[-rank], ordered[rank - 1], leads, column.count(None))
        )
    spreads.sort(key=lambda one: (-one.share, one.name))
    return Bootstrap(evaluation, pricing, tuple(spreads), resamples, seed, confidence)
