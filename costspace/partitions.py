"""Partitions of the space of cost scenarios by cheapest predictor."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from costspace.costs import Triple
from costspace.pairwise import pairwise_envelope
from costspace.predictors import Predictor, Study, as_study, names_of
from costspace.pricing import MISC, MISC_REJ, POOLED, Pricing, one_of, pricing_for
from exactgeom import Envelope, InputError, Polygon, lower_envelope
from exactgeom.collector import collector_paused
from exactgeom.envelopes import filtered_envelope
from exactgeom.io.numbers import Number
from exactgeom.progress import Progress
from exactgeom.rationals import to_plane, total

__all__ = [
    "METHODS",
    "CostPlanes",
    "Partition",
    "Region",
    "falling",
    "partition",
    "past_arrangement_limit",
]

METHODS = AUTO, ARRANGEMENT, ENVELOPE = "auto", "arrangement", "envelope"
AUTO_ARRANGEMENT_UP_TO = 20
MAX_ARRANGEMENT = {MISC: 300, MISC_REJ: 60}
ARRANGEMENT_DIGITS = 50


@dataclass(frozen=True)
class Region:
    winners: tuple[str, ...]
    """By name. There are several if they cost the same in every scenario."""
    share: Fraction
    polygon: Polygon = field(repr=False)
    model: str = field(repr=False)

    @property
    def vertices(self) -> tuple[tuple[Fraction, ...], ...]:
        """Points (rc0, rc1); under MISC, the two ends (rc1,)."""
        points = self.polygon.vertices
        return (points[0][:1], points[1][:1]) if self.model == MISC else points


@dataclass(frozen=True)
class Partition:
    regions: tuple[Region, ...]
    """By falling share, then by name. Their shares add up to 1."""
    pricing: Pricing
    predictors: Sequence[Predictor] = field(compare=False, repr=False)
    method: str = field(compare=False)

    @property
    def rho(self) -> Fraction:
        return self.pricing.rho

    @property
    def model(self) -> str:
        return self.pricing.model

    @cached_property
    def shares(self) -> dict[str, Fraction]:
        """By name, the winners first. Each tied predictor has its region's whole share, and a loser has 0."""
        won = {name: region.share for region in self.regions for name in region.winners}
        return {**won, **dict.fromkeys(names_of(self.predictors), Fraction(0)), **won}

    @cached_property
    def baseline_share(self) -> Fraction:
        """The share on which using no predictor is strictly cheaper than every predictor."""
        baselines = self.pricing.baselines
        won = {name for region in self.regions for name in region.winners}
        winners = (self.predictors[i] for i, name in enumerate(names_of(self.predictors)) if name in won)
        rivals = [one for one in winners if one not in baselines]
        cells = lower_envelope(CostPlanes([*rivals, *baselines], self.pricing), self.pricing.space).cells
        areas = (cell.polygon.area for cell in cells if cell.winners[0] >= len(rivals))
        return total(area.as_integer_ratio() for area in areas) / self.pricing.space.area


@dataclass(frozen=True)
class CostPlanes(Sequence[Triple]):
    """Each predictor's cost plane, worked out when it is asked for."""

    predictors: Sequence[Predictor]
    pricing: Pricing

    def __len__(self) -> int:
        return len(self.predictors)

    def __getitem__(self, index: Any) -> Any:
        return self.pricing.plane(self.pricing.weights(self.predictors[index]))


def falling(share: Fraction) -> tuple[float, Fraction]:
    """A sort key, largest first. Rounding keeps order, so long fractions are compared only where floats tie.

    >>> falling(Fraction(1, 3) + Fraction(1, 10**40)) < falling(Fraction(1, 3)) < falling(Fraction(1, 4))
    True
    """
    return -float(share), -share


def _regions(envelope: Envelope, names: Sequence[str], pricing: Pricing) -> tuple[Region, ...]:
    """The cells of an envelope over `pricing.space`, named and in their canonical order."""
    regions = [
        Region(
            tuple(sorted(names[index] for index in cell.winners)),
            cell.polygon.area / pricing.space.area,
            cell.polygon,
            pricing.model,
        )
        for cell in envelope.cells
    ]
    return tuple(sorted(regions, key=lambda region: (falling(region.share), region.winners)))


def past_arrangement_limit(planes: CostPlanes) -> str | None:
    count, model = len(planes), planes.pricing.model
    if count > MAX_ARRANGEMENT[model]:
        return f"{count:,} predictors are past the arrangement method's limit of {MAX_ARRANGEMENT[model]} under {model}"
    # The faces grow as count**4 (count**2 under MISC), and the work on each as the square of the digits.
    power = 1 if model == MISC else 2
    allowed = ARRANGEMENT_DIGITS * MAX_ARRANGEMENT[model] ** power // count**power
    if any(to_plane(plane)[3].bit_length() * 3 > allowed * 10 for plane in planes):
        return (
            f"the costs are past the arrangement method's limit of {allowed:,} digits for {count} predictors"
        )
    return None


@collector_paused()
def partition(
    study_or_predictors: Study | Iterable[Predictor],
    rho: Number | None = None,
    model: str | None = None,
    method: str = AUTO,
    *,
    baselines: bool = False,
    where: str | Iterable[str] = (),
    coverage: str = POOLED,
    progress: Progress = None,
) -> Partition:
    """The region of cost scenarios in which each predictor is cheapest (Aguirre et al. 2023).

    `rho` defaults to the study's, or else 1/2, and `model` to "misc+rej" if the predictors have a coverage, or
    else "misc". The methods give equal results: "arrangement" is the paper's, O(n^5), and "envelope" takes
    O(n log n); "auto" is the first up to 20 predictors. `baselines` adds the ways to use no predictor, `where`
    keeps to the scenarios within some limits, and `coverage` is "pooled" or "per-class".

    >>> result = partition([Predictor("A", 0.5, 1, 0.6), Predictor("B", 1, 0.6, 0.5)])
    >>> result.shares
    {'A': Fraction(16, 25), 'B': Fraction(9, 25)}
    """
    one_of(method, METHODS, "the method")
    study = as_study(study_or_predictors)
    pricing = pricing_for(study, rho, model, coverage, where)
    predictors = pricing.competitors(study, baselines)
    planes = CostPlanes(predictors, pricing)
    if method == AUTO:
        few = len(study.predictors) <= AUTO_ARRANGEMENT_UP_TO
        method = ARRANGEMENT if few and not past_arrangement_limit(planes) else ENVELOPE
    elif method == ARRANGEMENT and (cause := past_arrangement_limit(planes)):
        raise InputError(f"{cause}; the envelope method gives the same result")
    if method == ARRANGEMENT:
        envelope = pairwise_envelope(planes, pricing.space, progress)
    else:
        envelope = filtered_envelope(planes, pricing.space, pricing.floors(predictors), progress)
    return Partition(_regions(envelope, names_of(predictors), pricing), pricing, predictors, method)
