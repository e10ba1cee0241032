"""Partitions of the space of cost scenarios by cheapest predictor."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from costspace.inputs import Source, as_study
from costspace.model.cautions import cautions_on
from costspace.model.checks import one_of
from costspace.model.display import few_shares
from costspace.model.names import names_but
from costspace.model.predictors import Predictor
from costspace.model.pricing import MISC, MODELS, Pricing, pricing_for, pricing_text
from costspace.model.ranges import CostRanges, within
from costspace.model.studies import names_of, reading_lines, select_by_name
from costspace.model.verdicts import Verdict
from costspace.model.wording import caution_lines, listed, percent
from costspace.partitions.pairwise import pairwise_envelope
from costspace.partitions.palette import palette_for
from costspace.partitions.planes import CostPlanes, past_arrangement_limit
from costspace.partitions.svg import map_picture
from exactgeom import Envelope, InputError, Polygon, lower_envelope
from exactgeom.envelopes.envelope import filtered_envelope
from exactgeom.io.numbers import Number, fraction_text
from exactgeom.io.reading.records import Reading
from exactgeom.kernel.numbers.rationals import total
from exactgeom.results import Columns, Result
from exactgeom.runtime.collector import collector_paused
from exactgeom.runtime.progress import Progress

__all__ = ["METHODS", "Partition", "Region", "baseline_text", "largest_first", "losers_text", "partition"]

METHODS = AUTO, ARRANGEMENT, ENVELOPE = "auto", "arrangement", "envelope"
AUTO_ARRANGEMENT_UP_TO = 20


@dataclass(frozen=True)
class Region:
    """The cost scenarios in which one predictor is cheapest.

    Attributes
    ----------
    winners : tuple of str
        The predictor's name. There are several, in order, if they cost the same in every scenario.
    share : Fraction
        The region's size, as a part of the whole space.
    polygon : exactgeom.Polygon
        The region's shape. Under "misc" it is the interval of rc1, drawn out to a height of 1.
    model : {"misc", "misc+rej"}
        Whether no call counts as a cost ("misc+rej") or only wrong calls do.

    Examples
    --------
    >>> region = partition([Predictor("A", 0.8, 0.9), Predictor("B", 0.9, 0.6)]).regions[0]
    >>> region.winners, region.vertices
    (('A',), ((Fraction(1, 4),), (Fraction(1, 1),)))
    """

    winners: tuple[str, ...]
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
        """The corners as points (rc0, rc1), or under "misc" the interval's two ends as (rc1,)."""
        points = self.polygon.vertices
        return (points[0][:1], points[1][:1]) if self.model == MISC else points


@dataclass(frozen=True, repr=False)
class Partition(Result):
    """The space of cost scenarios, divided into the regions in which each predictor is cheapest.

    `to_frame()` has a row for each predictor, with its share and the number of its region.

    Attributes
    ----------
    regions : tuple of Region
        The regions, largest first and then by name. Their shares add up to 1.
    shares : dict of str to Fraction
        The share of each predictor.
    pricing : Pricing
        The settings that were used.
    predictors : sequence of Predictor
        The predictors that were compared, with any baselines.
    method : {"arrangement", "envelope"}
        The method that was used.
    reading : Reading or None
        How the table was read, if the predictors came from one.

    Examples
    --------
    >>> result = partition([Predictor("A", 0.5, 1, 0.6), Predictor("B", 1, 0.6, 0.5)])
    >>> result
    <Partition: A 64%, B 36%>
    >>> f"{result.shares['A']:.2f}"
    '0.64'
    """

    regions: tuple[Region, ...]
    pricing: Pricing
    predictors: Sequence[Predictor] = field(compare=False, repr=False)
    method: str = field(compare=False)
    reading: Reading | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        one_of(self.method, (ARRANGEMENT, ENVELOPE), "the method")
        if not isinstance(self.pricing, Pricing) or not self.regions:
            raise InputError("a Partition needs a Pricing and regions; call partition()")
        if not all(isinstance(region, Region) and region.model == self.model for region in self.regions):
            raise InputError(f"a Partition's regions must be Regions of its model, {self.model}")

    @property
    def rho(self) -> Fraction:
        """The frequency of pathogenic variants."""
        return self.pricing.rho

    @property
    def model(self) -> str:
        """The model that was used: "misc+rej" if no call counts as a cost, and else "misc"."""
        return self.pricing.model

    @property
    def coverage(self) -> str:
        """The mode that was used: "pooled" or "per-class"."""
        return self.pricing.coverage

    @property
    def winners(self) -> tuple[str, ...]:
        """The names of the predictors that have a region, largest share first."""
        return tuple(name for region in self.regions for name in region.winners)

    @property
    def losers(self) -> list[str]:
        """The names of the predictors that are never cheapest, in the order of the study."""
        return list(names_but(names_of(self.predictors), set(self.winners)))

    @cached_property
    def cautions(self) -> tuple[str, ...]:
        """Sentences on any winner that tells nothing apart, and on a pooled cost that the counts belie."""
        return cautions_on(self.predictors, self.winners, self.pricing)

    @cached_property
    def shares(self) -> dict[str, Fraction]:
        """Each predictor's share, winners first. A tied predictor has its region's whole share, and a loser 0."""
        won = {name: region.share for region in self.regions for name in region.winners}
        return won | dict.fromkeys(self.losers, Fraction(0))

    @cached_property
    def baseline_polygons(self) -> tuple[Polygon, ...]:
        """The scenarios in which using no predictor is strictly cheaper than every predictor."""
        baselines = self.pricing.baselines
        rivals = [one for one in select_by_name(self.predictors, self.winners) if one not in baselines]
        cells = lower_envelope(CostPlanes([*rivals, *baselines], self.pricing), self.pricing.space).cells
        return tuple(cell.polygon for cell in cells if cell.winners[0] >= len(rivals))

    @cached_property
    def baseline_share(self) -> Fraction:
        """The share of those scenarios."""
        areas = (polygon.area.as_integer_ratio() for polygon in self.baseline_polygons)
        return total(areas) / self.pricing.space.area

    def _verdict(self) -> Verdict:
        verdict = Verdict.of_shares(self.shares, self.pricing)
        if not self.baseline_share:
            return verdict
        return verdict._replace(
            detail=f"{verdict.detail}; using none is cheaper in {percent(self.baseline_share)}"
        )

    def __repr__(self) -> str:
        return f"<Partition: {few_shares(self.shares)}>"

    def _summary(self) -> list[str]:
        settings = pricing_text(self.pricing).splitlines()
        return [
            *reading_lines(self.reading),
            *settings,
            losers_text(self),
            baseline_text(self),
            *caution_lines(self.cautions),
        ]

    def _table(self) -> Columns:
        """A row for each predictor. Tied ones have the same `region`, and a loser has none."""
        won = [
            (name, number, one.share) for number, one in enumerate(self.regions, 1) for name in one.winners
        ]
        names, numbers, shares = zip(*won, strict=True)
        losers, rows = len(self.losers), len(names) + len(self.losers)
        return {
            "name": [*names, *self.losers],
            "share": [*shares, *[Fraction(0)] * losers],
            "exact_share": [*map(fraction_text, shares), *["0"] * losers],
            "region": [*numbers, *[None] * losers],
            "model": [self.model] * rows,
            "rho": [self.rho] * rows,
            "coverage": [self.coverage] * rows,
        }

    def _repr_svg_(self) -> str | None:
        regions = [(region.winners, region.share, region.polygon) for region in self.regions]
        return map_picture(self.pricing, regions, palette_for(names_of(self.predictors)))


def losers_text(result: Partition) -> str:
    """Name the first of the predictors that are never cheapest."""
    return f"Never cheapest: {listed(names_but(names_of(result.predictors), set(result.winners))) or 'none'}"


def baseline_text(result: Partition) -> str:
    """Say in how many scenarios it is cheapest to use no predictor at all."""
    ways = ", ".join(baseline.name.lower() for baseline in result.pricing.baselines)
    share = percent(result.baseline_share)
    return f"Using no predictor ({ways}) is cheaper than all of them in {share} of scenarios."


def largest_first(share: Fraction) -> tuple[float, Fraction]:
    """Return a sort key. Rounding keeps order, so long fractions are compared only where their floats tie.

    >>> third = Fraction(1, 3)
    >>> largest_first(third + Fraction(1, 10**40)) < largest_first(third) < largest_first(Fraction(1, 4))
    True
    """
    return -float(share), -share


def _regions(envelope: Envelope, names: Sequence[str], pricing: Pricing) -> tuple[Region, ...]:
    """Name the cells of an envelope over `pricing.space`, and put them in their canonical order."""
    regions = [
        Region(
            tuple(sorted(names[index] for index in cell.winners)),
            pricing.share_of(cell.polygon),
            cell.polygon,
            pricing.model,
        )
        for cell in envelope.cells
    ]
    return tuple(sorted(regions, key=lambda region: (largest_first(region.share), region.winners)))


@collector_paused()
def partition(
    study_or_predictors: Source,
    rho: Number | None = None,
    model: str | None = None,
    method: str = AUTO,
    *,
    baselines: bool = False,
    where: str | Iterable[str] = (),
    costs: CostRanges | None = None,
    coverage: str | None = None,
    progress: Progress = None,
) -> Partition:
    """Find the region of cost scenarios in which each predictor is cheapest.

    Parameters
    ----------
    study_or_predictors : Study, iterable of Predictor, path, open file or data frame
        The predictors to compare. A file or a frame is read by `read_study`.
    rho : number, optional
        The frequency of pathogenic variants. The default is the study's, or else 1/2.
    model : {"misc", "misc+rej"}, optional
        Under "misc+rej" no call counts as a cost, and under "misc" only wrong calls do. The default is
        "misc+rej" if the predictors have a coverage.
    method : {"auto", "arrangement", "envelope"}
        They give equal results. "arrangement" is the paper's, O(n^5), and "envelope" takes close to linear time;
        "auto" is the first up to 20 predictors.
    baselines : bool
        Whether the ways to use no predictor compete too.
    where : str or iterable of str
        Constraints on the costs, such as "c0 >= 5*c1".
    costs : str or sequence, optional
        Ranges for the three costs, such as "20..100,5..10,1" or ((20, 100), (5, 10), 1). Only their ratios matter.
    coverage : {"auto", "pooled", "per-class"}, optional
        "auto" is per-class if every predictor has all six counts, and else pooled, the paper's. It is the
        default, unless the study has a mode of its own.
    progress : callable, optional
        Is called with the work done and the total.

    Returns
    -------
    Partition
        The regions and their shares.

    References
    ----------
    Aguirre et al. 2023, Int. J. Mol. Sci. 24(14):11872, doi:10.3390/ijms241411872.

    Examples
    --------
    >>> result = partition([Predictor("A", 0.5, 1, 0.6), Predictor("B", 1, 0.6, 0.5)])
    >>> result.shares
    {'A': Fraction(16, 25), 'B': Fraction(9, 25)}
    """
    one_of(method, METHODS, "the method")
    study = as_study(study_or_predictors)
    pricing = pricing_for(study, rho, model, coverage, within(where, costs))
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
    return Partition(
        _regions(envelope, names_of(predictors), pricing), pricing, predictors, method, study.reading
    )
