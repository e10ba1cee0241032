"""How much the shares owe to the sample: a bootstrap, stratified by class."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, cast

from costspace.decisions.cost_intervals import CostBootstrap, bootstrap_costs
from costspace.decisions.draws import Resampled, Weights, interval_text, percentile_interval, resampler_for
from costspace.decisions.scenarios import Costs
from costspace.inputs import Source
from costspace.model.counts import Counts
from costspace.model.display import attribute_columns, few_shares
from costspace.model.pricing import Pricing, pricing_text
from costspace.model.ranges import CostRanges, are_ranges, within
from costspace.model.verdicts import Verdict
from costspace.model.wording import caution_lines, percent
from costspace.partitions.partition import largest_first
from costspace.scores.variants import Variants
from exactgeom import lower_envelope
from exactgeom.io.numbers import Number
from exactgeom.results import Columns
from exactgeom.runtime.progress import Progress

__all__ = ["Bootstrap", "ShareInterval", "bootstrap", "bootstrap_shares", "shares_of"]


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
class Bootstrap(Resampled):
    """An interval for each predictor's share.

    `to_frame()` has a row for each predictor, with the fields of its `ShareInterval`.

    Attributes
    ----------
    evaluation : Evaluation or None
        How the predictors do on the variants themselves, if variants were resampled.
    study : Study or None
        The table of counts, if that was resampled.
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

    predictors: tuple[ShareInterval, ...]

    @property
    def cautions(self) -> tuple[str, ...]:
        """Sentences on the input, and on too few variants or resamples."""
        return self.cautions_on(one.name for one in self.predictors if one.share)

    def __repr__(self) -> str:
        shares = few_shares({interval.name: interval.share for interval in self.predictors})
        return f"<Bootstrap of {self.resamples:,} resamples: {shares}>"

    def _summary(self) -> list[str]:
        return [
            *self.source_lines(),
            *pricing_text(self.pricing).splitlines(),
            interval_text(self),
            *caution_lines(self.cautions),
        ]

    def _table(self) -> Columns:
        columns = attribute_columns(self.predictors, *ShareInterval._fields)
        return columns | {"resamples": [self.resamples] * len(self.predictors)}

    def _verdict(self) -> Verdict:
        first = self.predictors[0]
        often = percent(Fraction(first.leads, self.resamples))
        share, low, high = map(percent, (first.share, first.low, first.high))
        detail = f"{share} ({low} to {high}), leads in {often} of resamples"
        verdict = Verdict.of_shares({one.name: one.share for one in self.predictors}, self.pricing)
        return verdict._replace(detail=detail, cautions=self.flaws_of(verdict.winners))


def _shares(pricing: Pricing, weights: Weights) -> list[Fraction | None]:
    planes = {index: pricing.plane(one) for index, one in enumerate(weights) if one}
    shares = [Fraction(0) if one else None for one in weights]
    indices = list(planes)
    for cell in lower_envelope(list(planes.values()), pricing.space).cells:
        for winner in cell.winners:
            shares[indices[winner]] = pricing.share_of(cell.polygon)
    return shares


def shares_of(counts: Iterable[Counts], pricing: Pricing) -> list[Fraction | None]:
    """Return the share of each predictor, or None for one with no cost."""
    return _shares(
        pricing, [pricing.counted_weights(one) if pricing.can_price(one) else None for one in counts]
    )


def bootstrap_shares(
    variants: Variants | Source,
    resamples: int = 1000,
    seed: int = 0,
    *,
    costs: CostRanges | None = None,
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
    variants : Variants, or a table of counts
        Variants are resampled alike for every predictor. A table, in any form that `partition` takes, has each
        predictor resampled apart. Each class needs at least 10 variants.
    resamples : int
        How many resamples to draw.
    seed : int
        The same seed gives the same result.
    level : number
        The confidence level, such as 0.95 or "95%".
    agree
        As for `evaluate`.
    costs, rho, model, baselines, where, coverage, progress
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
    >>> first = bootstrap_shares(example_variants(), 100).predictors[0]
    >>> first.low < first.share < first.high
    True
    """
    where = within(where, costs)
    resampler = resampler_for(
        variants,
        resamples,
        seed,
        level,
        agree,
        rho=rho,
        model=model,
        baselines=baselines,
        where=where,
        coverage=coverage,
    )
    settings = resampler.settings
    observed = _shares(settings.pricing, resampler.observed)
    rows = resampler.run(partial(_shares, settings.pricing), jobs, progress)
    largest = [max(filter(None, row), default=-1) for row in rows]
    zero = Fraction(0)
    intervals = []
    for name, share, column in zip(resampler.names, observed, zip(*rows, strict=True), strict=True):
        high, low = percentile_interval(
            sorted((one or zero for one in column), key=largest_first), settings.level
        )
        leads = sum(one == most for one, most in zip(column, largest, strict=True))
        intervals.append(ShareInterval(name, share or zero, low, high, leads, column.count(None)))
    intervals.sort(key=lambda one: (-one.share, one.name))
    return Bootstrap(**vars(settings), predictors=tuple(intervals))


def bootstrap(
    variants: Variants | Source,
    resamples: int = 1000,
    seed: int = 0,
    *,
    costs: CostRanges | None = None,
    **settings: Any,
) -> Bootstrap | CostBootstrap:
    """Do as the command `costspace bootstrap`: call `bootstrap_costs` given one set of costs, else `bootstrap_shares`.

    Parameters
    ----------
    variants, resamples, seed
        As for `bootstrap_shares`.
    costs : sequence or str, optional
        Costs such as "10,5,1", or ranges such as "20..100,5..10,1".
    **settings
        `level`, `agree`, `rho`, `model`, `baselines`, `where`, `coverage`, `jobs` and `progress`, as there.

    Returns
    -------
    Bootstrap or CostBootstrap
        The second if there is one set of costs.

    Examples
    --------
    >>> from costspace import example_variants
    >>> bootstrap(example_variants(), 100, costs="10,5,1").winners
    ('Alpha',)
    """
    if costs is None or are_ranges(costs):
        return bootstrap_shares(variants, resamples, seed, costs=costs, **settings)
    return bootstrap_costs(variants, cast("Costs", costs), resamples, seed, **settings)
