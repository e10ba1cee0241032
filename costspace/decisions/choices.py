"""The one predictor to use, at given costs or when the costs are not known."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from gmpy2 import mpq

from costspace.decisions.scenarios import Costs, Priced, Scenario, scenario_for
from costspace.model.cautions import cautions_on
from costspace.model.costs import Triple
from costspace.model.predictors import Predictor, Study, as_study, names_of
from costspace.model.pricing import pricing_for
from costspace.partitions.partition import ENVELOPE, CostPlanes, Partition, partition
from exactgeom.io.numbers import Number, exact
from exactgeom.kernel.rationals import total
from exactgeom.runtime.collector import collector_paused

__all__ = ["Compromise", "Excess", "Ranking", "best"]


@dataclass(frozen=True)
class Ranking:
    scenario: Scenario
    ranking: tuple[Priced, ...]
    """Cheapest first, then by name."""
    predictors: Sequence[Predictor] = field(repr=False, compare=False)

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(one.name for one in self.ranking if one.cost == self.ranking[0].cost)

    @property
    def cautions(self) -> tuple[str, ...]:
        """Sentences on any winner that tells nothing apart, and on a pooled cost that the counts belie."""
        return cautions_on(self.predictors, self.winners, self.scenario.pricing)

    def margin(self, priced: Priced) -> Fraction:
        """How much more it costs than the cheapest."""
        return priced.cost - self.ranking[0].cost

    @property
    def baseline_wins(self) -> bool:
        """Whether using no predictor is strictly cheaper than every predictor."""
        return self.scenario.baselines[0].cost < self.ranking[0].cost


class Excess(NamedTuple):
    """In normalized costs, which add up to 1. An excess is over the cheapest predictor of each scenario."""

    name: str
    mean_cost: Fraction
    worst_excess: Fraction


@dataclass(frozen=True)
class Compromise:
    partition: Partition
    ranking: tuple[Excess, ...]
    """By rising mean, then by name."""
    envelope_cost: Fraction
    """The mean cost of using the cheapest predictor of each scenario."""

    def mean_excess(self, one: Excess) -> Fraction:
        return one.mean_cost - self.envelope_cost

    @property
    def least_mean(self) -> tuple[Excess, ...]:
        return tuple(one for one in self.ranking if one.mean_cost == self.ranking[0].mean_cost)

    @property
    def least_worst(self) -> tuple[Excess, ...]:
        least = min(one.worst_excess for one in self.ranking)
        return tuple(one for one in self.ranking if one.worst_excess == least)

    @property
    def cautions(self) -> tuple[str, ...]:
        """Sentences on either choice if it tells nothing apart, and on a pooled cost that the counts belie."""
        names = (one.name for one in (*self.least_mean, *self.least_worst))
        return cautions_on(self.partition.predictors, names, self.partition.pricing)


def _height(plane: Triple, point: Sequence[Any]) -> Any:
    return plane[0] * point[0] + plane[1] * point[1] + plane[2]


def _compromise(result: Partition) -> Compromise:
    """A plane's mean over a polygon is its height at the centroid. The envelope is concave, so a plane's excess
    over it is convex, and is greatest at a corner of the space."""
    planes = dict(
        zip(names_of(result.predictors), CostPlanes(result.predictors, result.pricing), strict=True)
    )
    lowest = [planes[region.winners[0]] for region in result.regions]
    space = result.pricing.space
    centre, *corners = ([*map(mpq, point)] for point in (space.centroid, *space.vertices))
    floors = [(corner, min(_height(plane, corner) for plane in lowest)) for corner in corners]
    rows = sorted(
        (_height(plane, centre), name, max(_height(plane, corner) - floor for corner, floor in floors))
        for name, plane in planes.items()
    )
    means = (
        _height(plane, r.polygon.centroid) * r.share for plane, r in zip(lowest, result.regions, strict=True)
    )
    ranking = tuple(Excess(name, exact(mean), exact(worst)) for mean, name, worst in rows)
    return Compromise(result, ranking, total(mean.as_integer_ratio() for mean in means))


@collector_paused()
def best(
    study_or_predictors: Study | Iterable[Predictor],
    costs: Costs | None = None,
    *,
    rho: Number | None = None,
    model: str | None = None,
    baselines: bool = False,
    where: str | Iterable[str] = (),
    coverage: str | None = None,
) -> Ranking | Compromise:
    """The predictors by expected cost at `costs`; or, with none, by their excess cost over the whole space.

    The settings are those of `partition`.

    >>> two = [Predictor("A", 0.5, 1, 0.6), Predictor("B", 1, 0.6, 0.5)]
    >>> best(two, (10, 5, 1)).ranking
    (Priced(name='B', cost=Fraction(1, 1)), Priced(name='A', cost=Fraction(19, 10)))
    >>> [one.name for one in best(two).least_mean], [one.name for one in best(two).least_worst]
    (['A'], ['B'])
    """
    study = as_study(study_or_predictors)
    if costs is None:
        return _compromise(
            partition(study, rho, model, ENVELOPE, baselines=baselines, where=where, coverage=coverage)
        )
    scenario = scenario_for(pricing_for(study, rho, model, coverage, where), costs)
    predictors = scenario.pricing.competitors(study, baselines)
    return Ranking(scenario, scenario.ranking(predictors), predictors)
