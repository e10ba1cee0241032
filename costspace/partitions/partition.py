"""Partitions of the space of cost scenarios by cheapest predictor."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from costspace.model.cautions import cautions_on
from costspace.model.costs import Triple
from costspace.model.predictors import Predictor, Study, as_study, named, names_of, one_of
from costspace.model.pricing import MISC, MISC_REJ, MODELS, Pricing, pricing_for
from costspace.partitions.pairwise import pairwise_envelope
from exactgeom import Envelope, InputError, Polygon, lower_envelope
from exactgeom.envelopes.envelope import filtered_envelope
from exactgeom.io.numbers import Number
from exactgeom.kernel.rationals import to_plane, total
from exactgeom.runtime.collector import collector_paused
from exactgeom.runtime.progress import Progress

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

    def __post_init__(self) -> None:
        one_of(self.model, MODELS, "the model")
        names = self.winners
        if not (isinstance(names, tuple) and names and all(isinstance(name, str) for name in names)):
            raise InputError("a region's winners must be a tuple of one or more names")
        if not isinstance(self.share, Fraction) or not 0 < self.share.numerator <= self.share.denominator:
            raise InputError("a region's share must be a Fraction above 0 and at most 1")
        if not isinstance(self.polygon, Polygon):
            raise InputError(f"a region needs a Polygon, not {type(self.polygon).__name__}")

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

    def __post_init__(self) -> None:
        one_of(self.method, (ARRANGEMENT, ENVELOPE), "the method")
        if not isinstance(self.pricing, Pricing) or not self.regions:
            raise InputError("a Partition needs a Pricing and regions; call partition()")
        if not all(isinstance(region, Region) and region.model == self.model for region in self.regions):
            raise InputError(f"a Partition's regions must be Regions of its model, {self.model}")

    @property
    def rho(self) -> Fraction:
        return self.pricing.rho

    @property
    def model(self) -> str:
        return self.pricing.model

    @property
    def coverage(self) -> str:
        """The mode that was used: "pooled" or "per-class"."""
        return self.pricing.coverage

    @property
    def winners(self) -> tuple[str, ...]:
        """The names of the predictors that have a region, by falling share."""
        return tuple(name for region in self.regions for name in region.winners)

    @cached_property
    def cautions(self) -> tuple[str, ...]:
        """Sentences on any winner that tells nothing apart, and on a pooled cost that the counts belie."""
        return cautions_on(self.predictors, self.winners, self.pricing)

    @cached_property
    def shares(self) -> dict[str, Fraction]:
        """By name, the winners first. Each tied predictor has its region's whole share, and a loser has 0."""
        won = {name: region.share for region in self.regions for name in region.winners}
        return {**won, **dict.fromkeys(names_of(self.predictors), Fraction(0)), **won}

    @cached_property
    def baseline_share(self) -> Fraction:
        """The share on which using no predictor is strictly cheaper than every predictor."""
        baselines = self.pricing.baselines
        rivals = [one for one in named(self.predictors, self.winners) if one not in baselines]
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
    coverage: str | None = None,
    progress: Progress = None,
) -> Partition:
    """The region of cost scenarios in which each predictor is cheapest (Aguirre et al. 2023).

    Parameters
    ----------
    study_or_predictors : Study or iterable of Predictor
        The predictors to compare.
    rho : number, optional
        The frequency of pathogenic variants. The default is the study's, or else 1/2.
    model : {"misc", "misc+rej"}, optional
        The default is "misc+rej" if the predictors have a coverage.
    method : {"auto", "arrangement", "envelope"}
        They give equal results. "arrangement" is the paper's, O(n^5), and "envelope" takes O(n log n);
        "auto" is the first up to 20 predictors.
    baselines : bool
        Whether the ways to use no predictor compete too.
    where : str or iterable of str
        Limits on the costs, such as "c0 >= 5*c1".
    coverage : {"auto", "pooled", "per-class"}, optional
        "auto" is per-class if every predictor has all six counts, and else pooled, the paper's. It is the
        default, unless the study has a mode of its own.
    progress : callable, optional
        Is called with the work done and the total.

    Returns
    -------
    Partition
        The regions and their shares.

    Examples
    --------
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
