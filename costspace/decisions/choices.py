"""The one predictor to use at given costs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import cast

from costspace.decisions.compromises import Compromise, best_compromise
from costspace.decisions.scenarios import (
    Costs,
    Priced,
    Scenario,
    scenario_for,
    scenario_text,
    verdict_on_baselines,
)
from costspace.inputs import Source, as_study
from costspace.model.cautions import cautions_on
from costspace.model.display import attribute_columns, few_names
from costspace.model.predictors import Predictor
from costspace.model.pricing import pricing_for
from costspace.model.ranges import CostRanges, are_ranges
from costspace.model.studies import reading_lines
from costspace.model.verdicts import COSTS, Verdict
from costspace.model.wording import caution_lines, tied
from exactgeom.io.numbers import Number, decimal_text
from exactgeom.io.reading.records import Reading
from exactgeom.results import Columns, Result
from exactgeom.runtime.collector import collector_paused

__all__ = ["Ranking", "best", "rank_predictors"]


@dataclass(frozen=True, repr=False)
class Ranking(Result):
    """The predictors in order of their expected cost in one scenario.

    `to_frame()` has a row for each predictor, with its cost and its margin over the cheapest.

    Attributes
    ----------
    scenario : Scenario
        The costs and the settings.
    ranking : tuple of Priced
        Each predictor's name and cost, cheapest first and then by name.
    predictors : sequence of Predictor
        The predictors that were compared.
    reading : Reading or None
        How the table was read, if the predictors came from one.

    Examples
    --------
    >>> two = [Predictor("A", 0.5, 1, 0.6), Predictor("B", 1, 0.6, 0.5)]
    >>> rank_predictors(two, (10, 5, 1))
    <Ranking: B is cheapest of 2, at 1 for each variant>
    """

    scenario: Scenario
    ranking: tuple[Priced, ...]
    predictors: Sequence[Predictor] = field(repr=False, compare=False)
    reading: Reading | None = field(default=None, compare=False)

    @property
    def winners(self) -> tuple[str, ...]:
        """The names of the cheapest predictors. There are several if they cost the same."""
        return tuple(one.name for one in self.ranking if one.cost == self.ranking[0].cost)

    @property
    def cautions(self) -> tuple[str, ...]:
        """Sentences on any winner that tells nothing apart, and on a pooled cost that the counts belie."""
        return cautions_on(self.predictors, self.winners, self.scenario.pricing)

    def margin(self, priced: Priced) -> Fraction:
        """Return how much more this predictor costs than the cheapest."""
        return priced.cost - self.ranking[0].cost

    @property
    def baseline_wins(self) -> bool:
        """Whether using no predictor is strictly cheaper than every predictor."""
        return self.scenario.baselines[0].cost < self.ranking[0].cost

    def _verdict(self) -> Verdict:
        least = self.ranking[0].cost
        detail = f"cost {decimal_text(least, 4)}"
        for name, cost in self.ranking[len(self.winners) :][:1]:
            detail += f", then {few_names([name])} at {decimal_text(cost, 4)}"
        detail += self.scenario.aside(least)
        return Verdict(
            self.winners,
            detail,
            COSTS,
            dict(self.ranking),
            self.scenario.pricing,
            scenario_text(self.scenario),
        )

    def __repr__(self) -> str:
        count, cost = len(self.ranking), decimal_text(self.ranking[0].cost)
        return f"<Ranking: {few_names(self.winners)} is cheapest of {count:,}, at {cost} for each variant>"

    def _summary(self) -> list[str]:
        return [
            *reading_lines(self.reading),
            *scenario_text(self.scenario).splitlines(),
            f"Cheapest predictor: {tied(self.winners)}",
            verdict_on_baselines(self.scenario, self.ranking[0].cost),
            *caution_lines(self.cautions),
        ]

    def _table(self) -> Columns:
        return {
            **attribute_columns(self.ranking, "name", "cost"),
            "margin": list(map(self.margin, self.ranking)),
        }


@collector_paused()
def rank_predictors(
    study_or_predictors: Source,
    costs: Costs,
    *,
    rho: Number | None = None,
    model: str | None = None,
    baselines: bool = False,
    where: str | Iterable[str] = (),
    coverage: str | None = None,
) -> Ranking:
    """Rank the predictors by their expected cost at the costs that you give.

    Parameters
    ----------
    study_or_predictors, rho, model, baselines, where, coverage
        As for `partition`.
    costs : sequence of numbers, or str
        The costs of a missed pathogenic variant, a false alarm and no call, in any one unit, as in "10,5,1".

    Returns
    -------
    Ranking
        The predictors, cheapest first.

    Examples
    --------
    >>> two = [Predictor("A", 0.5, 1, 0.6), Predictor("B", 1, 0.6, 0.5)]
    >>> rank_predictors(two, (10, 5, 1)).ranking
    (Priced(name='B', cost=Fraction(1, 1)), Priced(name='A', cost=Fraction(19, 10)))
    """
    study = as_study(study_or_predictors)
    scenario = scenario_for(pricing_for(study, rho, model, coverage, where), costs)
    predictors = scenario.pricing.competitors(study, baselines)
    return Ranking(scenario, scenario.ranking(predictors), predictors, study.reading)


def best(
    study_or_predictors: Source,
    costs: CostRanges | None = None,
    *,
    rho: Number | None = None,
    model: str | None = None,
    baselines: bool = False,
    where: str | Iterable[str] = (),
    coverage: str | None = None,
) -> Ranking | Compromise:
    """Do as the command `costspace best`: call `rank_predictors` given one set of costs, and else `best_compromise`.

    Parameters
    ----------
    study_or_predictors, rho, model, baselines, where, coverage
        As for `partition`.
    costs : sequence of numbers, or str, optional
        As for `rank_predictors`; or ranges, as for `partition`.

    Returns
    -------
    Ranking or Compromise
        The first if there is one set of costs.

    Examples
    --------
    >>> two = [Predictor("A", 0.5, 1, 0.6), Predictor("B", 1, 0.6, 0.5)]
    >>> best(two, (10, 5, 1)).winners, best(two).least_mean[0].name
    (('B',), 'A')
    """
    if costs is None or are_ranges(costs):
        return best_compromise(
            study_or_predictors,
            costs=costs,
            rho=rho,
            model=model,
            baselines=baselines,
            where=where,
            coverage=coverage,
        )
    return rank_predictors(
        study_or_predictors,
        cast("Costs", costs),
        rho=rho,
        model=model,
        baselines=baselines,
        where=where,
        coverage=coverage,
    )
