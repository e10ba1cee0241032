"""How much the choice at given costs owes to the sample."""

from collections.abc import Iterable, Sequence
from copy import replace
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from gmpy2 import mpq

from costspace.decisions.draws import Resampled, Weights, interval_text, percentile_interval, resampler_for
from costspace.decisions.scenarios import Costs, Scenario, scenario_for, scenario_text, verdict_on_baselines
from costspace.inputs import Source
from costspace.model.display import attribute_columns, few_names
from costspace.model.verdicts import COSTS, Verdict
from costspace.model.wording import caution_lines, listed, percent, tied
from costspace.scores.variants import Variants
from exactgeom.io.numbers import Number, decimal_text, exact
from exactgeom.results import Columns
from exactgeom.runtime.progress import Progress

__all__ = ["CostBootstrap", "CostInterval", "bootstrap_costs", "choice_lines"]


class CostInterval(NamedTuple):
    """One predictor's expected cost, and how it varies over the resamples.

    Attributes
    ----------
    name : str
        The predictor's name.
    cost, low, high : Fraction
        Its cost in the sample itself, and the ends of the percentile interval.
    gap, gap_low, gap_high : Fraction
        The same for its cost less the leader's, within each resample. The leader is the first in the sample itself.
    cheapest : int
        The number of resamples in which no cost is less.
    left_out : int
        The number of resamples in which it calls nothing in one class, and so has no pooled cost. The intervals
        are over the others.
    """

    name: str
    cost: Fraction
    low: Fraction
    high: Fraction
    gap: Fraction
    gap_low: Fraction
    gap_high: Fraction
    cheapest: int
    left_out: int


@dataclass(frozen=True, repr=False)
class CostBootstrap(Resampled):
    """An interval for each predictor's cost in one scenario, and for its gap to the leader.

    `to_frame()` has a row for each predictor, with the fields of its `CostInterval`.

    Attributes
    ----------
    scenario : Scenario
        The costs and the settings.
    predictors : tuple of CostInterval
        The intervals, cheapest first and then by name.
    evaluation, study, pricing, resamples, seed, level
        As for `Bootstrap`.

    Examples
    --------
    >>> from costspace import example_variants
    >>> bootstrap_costs(example_variants(), (10, 5, 1), 50)
    <CostBootstrap: Alpha leads, and is cheapest in ...% of 50 resamples>
    """

    scenario: Scenario
    predictors: tuple[CostInterval, ...]

    @property
    def winners(self) -> tuple[str, ...]:
        """The names of the predictors that are cheapest in the sample itself."""
        return tuple(one.name for one in self.predictors if not one.gap)

    @property
    def contenders(self) -> tuple[str, ...]:
        """The names of the others whose interval for the gap reaches 0, so that they may be as cheap."""
        return tuple(one.name for one in self.predictors if one.gap and one.gap_low <= 0)

    @property
    def cautions(self) -> tuple[str, ...]:
        """Sentences on the input, and on too few variants or resamples."""
        return self.cautions_on(self.winners)

    def how_often(self, one: CostInterval) -> str:
        """Write the part of the resamples in which a predictor is cheapest."""
        return percent(Fraction(one.cheapest, self.resamples))

    def __repr__(self) -> str:
        often = f"{self.how_often(self.predictors[0])} of {self.resamples:,} resamples"
        return f"<CostBootstrap: {few_names(self.winners)} leads, and is cheapest in {often}>"

    def _summary(self) -> list[str]:
        settings = [*self.source_lines(), *scenario_text(self.scenario).splitlines(), interval_text(self)]
        return [*settings, *choice_lines(self), *caution_lines(self.cautions)]

    def _table(self) -> Columns:
        columns = attribute_columns(self.predictors, *CostInterval._fields)
        return columns | {"resamples": [self.resamples] * len(self.predictors)}

    def _verdict(self) -> Verdict:
        first = self.predictors[0]
        detail = f"cost {decimal_text(first.cost, 4)}, cheapest in {self.how_often(first)} of resamples"
        if self.contenders:
            detail += f"; may be as cheap: {few_names(self.contenders)}"
        costs = {one.name: one.cost for one in self.predictors}
        return Verdict(
            self.winners,
            detail + self.scenario.aside(first.cost),
            COSTS,
            costs,
            self.pricing,
            scenario_text(self.scenario),
            self.flaws_of(self.winners),
        )


def choice_lines(result: CostBootstrap) -> list[str]:
    """Say which predictor is cheapest, and how sure that is."""
    first = result.predictors[0]
    lines = [
        f"Cheapest predictor: {tied(result.winners)}, which is cheapest in {result.how_often(first)} of resamples."
    ]
    if result.contenders:
        lines.append(f"The sample does not rule out that these are as cheap: {listed(result.contenders)}.")
    return [*lines, verdict_on_baselines(result.scenario, first.cost)]


def _priced(scenario: Scenario, weights: Weights) -> list[mpq | None]:
    return [scenario.price(one) if one else None for one in weights]


def _with_interval(value: mpq, resampled: Iterable[mpq], level: Fraction) -> list[Fraction]:
    return [exact(one) for one in (value, *percentile_interval(sorted(resampled) or [value], level))]


def bootstrap_costs(
    variants: Variants | Source,
    costs: Costs,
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
) -> CostBootstrap:
    """Find intervals for each predictor's cost and for its gap to the leader, and how often it is cheapest.

    Parameters
    ----------
    variants, resamples, seed, level, agree, rho, model, baselines, where, coverage, jobs, progress
        As for `bootstrap_shares`.
    costs : sequence of numbers, or str
        The costs of a missed pathogenic variant, a false alarm and no call, in any one unit, as in "10,5,1".

    Returns
    -------
    CostBootstrap
        The intervals.

    Examples
    --------
    >>> from costspace import example_variants
    >>> bootstrap_costs(example_variants(), (10, 5, 1), 100).contenders
    ('Beta', 'Gamma')
    """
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
    settings, names = resampler.settings, resampler.names
    scenario = scenario_for(settings.pricing, costs)
    observed = _priced(scenario, resampler.observed)
    rows = resampler.run(partial(_priced, scenario), jobs, progress)
    least = [min((cost for cost in row if cost is not None), default=None) for row in rows]
    ranking = sorted((cost, names[i], i) for i, cost in enumerate(observed) if cost is not None)
    leading_cost, _, leader = ranking[0]
    intervals = []
    for cost, name, i in ranking:
        own = [row[i] for row in rows if row[i] is not None]
        gaps = (row[i] - row[leader] for row in rows if row[i] is not None and row[leader] is not None)  # type: ignore[operator]
        cheapest = sum(
            row[i] is not None and row[i] == lowest for row, lowest in zip(rows, least, strict=True)
        )
        ends = (
            *_with_interval(cost, own, settings.level),
            *_with_interval(cost - leading_cost, gaps, settings.level),
        )
        intervals.append(CostInterval._make((name, *ends, cheapest, len(rows) - len(own))))
    if unpriced := [name for name, cost in zip(names, observed, strict=True) if cost is None]:
        caution = f"These call nothing in one class, so they have no pooled cost and are left out: {listed(unpriced)}."
        settings = replace(settings, input_cautions=(*settings.input_cautions, caution))
    return CostBootstrap(**vars(settings), scenario=scenario, predictors=tuple(intervals))
