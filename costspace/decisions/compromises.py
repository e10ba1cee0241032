"""The one predictor to use when the costs are not known."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from gmpy2 import mpq

from costspace.inputs import Source
from costspace.model.cautions import cautions_on
from costspace.model.costs import Triple, Value
from costspace.model.display import attribute_columns, few_names
from costspace.model.pricing import pricing_text
from costspace.model.ranges import CostRanges
from costspace.model.studies import names_of, reading_lines
from costspace.model.verdicts import Measure, Verdict
from costspace.model.wording import caution_lines, tied
from costspace.partitions.partition import ENVELOPE, Partition, baseline_text, partition
from costspace.partitions.planes import CostPlanes
from exactgeom.io.numbers import Number, decimal_text, exact
from exactgeom.io.reading.records import Reading
from exactgeom.kernel.numbers.rationals import total
from exactgeom.results import Columns, Result
from exactgeom.runtime.collector import collector_paused

__all__ = ["EXCESS_MEANING", "Compromise", "Excess", "best_compromise", "compromise_of"]

EXCESS_MEANING = (
    "An excess is over the cheapest predictor of each scenario, with the costs scaled to add up to 1."
)


class Excess(NamedTuple):
    """What one predictor costs over the whole space, with the costs scaled to add up to 1.

    Attributes
    ----------
    name : str
        The predictor's name.
    mean_cost : Fraction
        Its mean cost over all scenarios.
    worst_excess : Fraction
        The most by which it exceeds the cheapest predictor of any one scenario.
    """

    name: str
    mean_cost: Fraction
    worst_excess: Fraction


@dataclass(frozen=True, repr=False)
class Compromise(Result):
    """The predictors in order of what they lose against the best choice of each scenario.

    `to_frame()` has a row for each predictor, with its mean cost and its mean and worst excess.

    Attributes
    ----------
    partition : Partition
        The best choice of each scenario.
    ranking : tuple of Excess
        The predictors, least mean cost first and then by name.
    envelope_cost : Fraction
        The mean cost of using the cheapest predictor of each scenario.

    Examples
    --------
    >>> from costspace import Predictor
    >>> two = [Predictor("A", 0.5, 1, 0.6), Predictor("B", 1, 0.6, 0.5)]
    >>> best_compromise(two)
    <Compromise: least mean excess A; least worst-case excess B>
    """

    partition: Partition
    ranking: tuple[Excess, ...]
    envelope_cost: Fraction

    def mean_excess(self, one: Excess) -> Fraction:
        """Return how much more this predictor costs, on average, than the best choice of each scenario."""
        return one.mean_cost - self.envelope_cost

    @property
    def least_mean(self) -> tuple[Excess, ...]:
        """The predictors that lose least on average."""
        return tuple(one for one in self.ranking if one.mean_cost == self.ranking[0].mean_cost)

    @property
    def least_worst(self) -> tuple[Excess, ...]:
        """The predictors that lose least in their worst scenario."""
        least = min(one.worst_excess for one in self.ranking)
        return tuple(one for one in self.ranking if one.worst_excess == least)

    @property
    def cautions(self) -> tuple[str, ...]:
        """Sentences on either choice if it tells nothing apart, and on a pooled cost that the counts belie."""
        names = (one.name for one in (*self.least_mean, *self.least_worst))
        return cautions_on(self.partition.predictors, names, self.partition.pricing)

    @property
    def reading(self) -> Reading | None:
        """How the table was read, if the predictors came from one."""
        return self.partition.reading

    def _verdict(self) -> Verdict:
        excesses = {one.name: self.mean_excess(one) for one in self.ranking}
        detail = (
            f"{decimal_text(min(excesses.values()), 4)}; least at worst: {tied(_names(self.least_worst))}"
        )
        measure = Measure("Mean excess over the cheapest of each scenario", "Least mean excess")
        pricing = self.partition.pricing
        return Verdict(
            tuple(_names(self.least_mean)), detail, measure, excesses, pricing, pricing_text(pricing)
        )

    def __repr__(self) -> str:
        mean, worst = few_names(_names(self.least_mean)), few_names(_names(self.least_worst))
        return f"<Compromise: least mean excess {mean}; least worst-case excess {worst}>"

    def _summary(self) -> list[str]:
        return [
            *reading_lines(self.reading),
            *pricing_text(self.partition.pricing).splitlines(),
            f"Least mean excess cost: {tied(_names(self.least_mean))}",
            f"Least worst-case excess cost: {tied(_names(self.least_worst))}",
            EXCESS_MEANING,
            baseline_text(self.partition),
            *caution_lines(self.cautions),
        ]

    def _table(self) -> Columns:
        return {
            **attribute_columns(self.ranking, "name"),
            "mean_excess": list(map(self.mean_excess, self.ranking)),
            **attribute_columns(self.ranking, "worst_excess", "mean_cost"),
        }


def _names(excesses: Iterable[Excess]) -> list[str]:
    return [excess.name for excess in excesses]


def _height(plane: Triple, point: Sequence[Value]) -> Value:
    return plane[0] * point[0] + plane[1] * point[1] + plane[2]


def compromise_of(result: Partition) -> Compromise:
    """Work out each predictor's mean cost and worst excess.

    A plane's mean over a polygon is its height at the centroid. The envelope is concave, so a plane's excess over it
    is convex, and is greatest at a corner of the space.
    """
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
        _height(plane, region.polygon.centroid) * region.share
        for plane, region in zip(lowest, result.regions, strict=True)
    )
    ranking = tuple(Excess(name, exact(mean), exact(worst)) for mean, name, worst in rows)
    return Compromise(result, ranking, total(mean.as_integer_ratio() for mean in means))


@collector_paused()
def best_compromise(
    study_or_predictors: Source,
    *,
    rho: Number | None = None,
    model: str | None = None,
    baselines: bool = False,
    where: str | Iterable[str] = (),
    costs: CostRanges | None = None,
    coverage: str | None = None,
) -> Compromise:
    """Find the one predictor to use when the costs are not known.

    Parameters
    ----------
    study_or_predictors, rho, model, baselines, where, costs, coverage
        As for `partition`.

    Returns
    -------
    Compromise
        What each predictor loses against the best choice of each scenario, on average and at worst.

    Examples
    --------
    >>> from costspace import Predictor
    >>> two = [Predictor("A", 0.5, 1, 0.6), Predictor("B", 1, 0.6, 0.5)]
    >>> best_compromise(two).least_mean[0].name
    'A'
    """
    return compromise_of(
        partition(
            study_or_predictors,
            rho,
            model,
            ENVELOPE,
            baselines=baselines,
            where=where,
            costs=costs,
            coverage=coverage,
        )
    )
