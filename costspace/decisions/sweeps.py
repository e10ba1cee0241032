"""The shares as rho changes: a table and, where they exist, closed forms and the changes of the lead."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from sympy import ZZ, Poly, S, Symbol

from costspace.decisions.roots import Root, in_order, roots_of
from costspace.model.cautions import cautions_on, coverage_gap
from costspace.model.costs import moved_corner
from costspace.model.predictors import Predictor, Study, as_study, proportion
from costspace.model.pricing import MISC
from costspace.partitions.partition import ENVELOPE, Partition, Region, partition
from exactgeom.errors import InputError
from exactgeom.io.numbers import Number, exact
from exactgeom.kernel.predicates import Point
from exactgeom.runtime.progress import Progress
from exactgeom.shapes.polygons import cyclic_pairs

__all__ = ["GRID", "RHO", "Curve", "Lead", "Sweep", "sweep"]

RHO = Symbol("rho")
GRID = ("0.001", "0.01", "0.05", "0.1", "0.25", "0.5", "0.75", "0.9")
MAX_REGIONS = 200
MAX_DIGITS = 10_000
"""In the denominators of one region's corners together, which is about the size of its function's coefficients."""


class Curve(NamedTuple):
    """A region's share for 0 < rho < 1, as a ratio of sympy polynomials in lowest terms."""

    winners: tuple[str, ...]
    numerator: Any
    denominator: Any

    def at(self, rho: Fraction) -> Fraction:
        return exact(self.numerator.eval(rho) / self.denominator.eval(rho))


class Lead(NamedTuple):
    """A range of rho on which these predictors have the largest share."""

    start: Root
    end: Root
    winners: tuple[str, ...]


@dataclass(frozen=True)
class Sweep:
    """How the shares of a study change with rho.

    Attributes
    ----------
    middle : Partition
        The partition at rho 1/2.
    curves : tuple of Curve, or None
        The closed form of each of its regions' shares. None where `obstacle` is not.
    leaders : tuple of Lead, or None
        Who has the largest share on each range of rho. None where `obstacle` is not.
    grid : tuple of Fraction
        The values of rho in `table`, rising.
    obstacle : str or None
        Why no closed forms are given. The winners may then change with rho.
    """

    middle: Partition
    curves: tuple[Curve, ...] | None = field(repr=False)
    leaders: tuple[Lead, ...] | None
    grid: tuple[Fraction, ...]
    obstacle: str | None
    _partition_at: Callable[[Number], Partition] = field(repr=False, compare=False)

    @cached_property
    def shares(self) -> dict[str, Any] | None:
        """By name, as sympy expressions in RHO that hold for 0 < rho < 1. None if there are no closed forms."""
        if self.curves is None:
            return None
        functions = (
            (one.winners, one.numerator.as_expr() / one.denominator.as_expr()) for one in self.curves
        )
        won = {name: function for winners, function in functions for name in winners}
        return dict.fromkeys(self.middle.shares, S.Zero) | won

    def partition_at(self, rho: Number) -> Partition:
        """Partition the same study under the same settings at this rho."""
        return self._partition_at(rho)

    def regions_at(self, rho: Number) -> dict[tuple[str, ...], Fraction]:
        """Return the exact share of each region at this rho, by its winners."""
        rho = proportion(rho, "rho")
        if self.curves is None or rho in (0, 1):  # At 0 and 1, regions can vanish or tie.
            return {region.winners: region.share for region in self.partition_at(rho).regions}
        return {curve.winners: curve.at(rho) for curve in self.curves}

    def at(self, rho: Number) -> dict[str, Fraction]:
        """Return the exact share of each predictor at this rho, by name."""
        won = {name: share for winners, share in self.regions_at(rho).items() for name in winners}
        return dict.fromkeys(self.middle.shares, Fraction(0)) | won

    @cached_property
    def table(self) -> dict[Fraction, dict[str, Fraction]]:
        """The shares at each rho of the grid."""
        return {rho: self.at(rho) for rho in self.grid}

    @cached_property
    def winners(self) -> tuple[str, ...]:
        """The predictors with a share in the table or, given closed forms, at any rho between 0 and 1."""
        won = {name for shares in self.table.values() for name, share in shares.items() if share}
        if self.curves is not None:
            won.update(self.middle.winners)
        return tuple(name for name in self.middle.shares if name in won)

    @cached_property
    def cautions(self) -> tuple[str, ...]:
        """Sentences on any winner that tells nothing apart, and on a pooled cost that the counts belie."""
        return cautions_on(self.middle.predictors, self.winners, self.middle.pricing)


def _obstacle(middle: Partition) -> str | None:
    """Say why rho does more than map the space onto itself, or return None if it does not.

    The per-class cost has the pooled one's form, but for a term rho * gap * c2. Where all the competitors have
    one gap, that term drops out of every comparison.
    """
    pricing = middle.pricing
    if pricing.space != replace(pricing, where=()).space:
        return "the limits on the costs cut the regions differently at each rho"
    if pricing.per_class:
        first = coverage_gap(middle.predictors[0])
        if any(coverage_gap(one) != first for one in middle.predictors):
            return "the predictors' coverage differs between the classes"
    return None


def _corners(region: Region) -> Sequence[Point]:
    """Under MISC, those of the wedge from (0, 0) that has the interval's share of the triangle."""
    if region.model != MISC:
        return region.polygon.corners
    ends = (end.as_integer_ratio() for (end,) in region.vertices)
    return [(0, 0, 1), *((whole - part, part, whole) for part, whole in ends)]


def _curve(region: Region) -> Curve:
    """The shoelace formula, which gives twice the area: the share of a triangle of area 1/2."""
    rho = Poly(RHO, domain=ZZ)
    numerator, denominator = rho.zero, rho.one
    for (x, y, w), (u, v, t) in cyclic_pairs([moved_corner(corner, rho) for corner in _corners(region)]):
        term, scale = (x * v - u * y).cancel(w * t, include=True)
        _, mine, theirs = denominator.cofactors(scale)
        numerator, denominator = numerator * theirs + term * mine, denominator * theirs
    return Curve(region.winners, *numerator.cancel(denominator, include=True))


def _largest(curves: Sequence[Curve], rho: Fraction) -> tuple[int, ...]:
    shares = [curve.at(rho) for curve in curves]
    most = max(shares)
    return tuple(index for index, share in enumerate(shares) if share == most)


def _leads(curves: Sequence[Curve], progress: Progress) -> Iterator[Lead]:
    """Cut [0, 1] wherever a known leader meets any other curve, and see who leads inside each piece. Once that
    shows no new leader, each piece's leader meets no curve there, and so leads all through it."""
    roots = {Root.at(Fraction(0)), Root.at(Fraction(1))}
    known: set[int] = set()
    while True:
        pieces = list(pairwise(in_order(roots)))
        leading = [_largest(curves, (start.high + end.low) / 2) for start, end in pieces]
        if not (new := {indices[0] for indices in leading} - known):
            break
        for index in new:
            known.add(index)
            _, numerator, denominator = curves[index]
            for other, rival in enumerate(curves):
                if progress:
                    progress(other, len(curves))
                if other not in known and (
                    gap := numerator * rival.denominator - rival.numerator * denominator
                ):
                    roots |= roots_of(gap)
    for indices, group in groupby(zip(leading, pieces, strict=True), lambda pair: pair[0]):
        run = [piece for _, piece in group]
        yield Lead(run[0][0], run[-1][1], tuple(sorted(name for i in indices for name in curves[i].winners)))


def sweep(
    study_or_predictors: Study | Iterable[Predictor],
    model: str | None = None,
    *,
    baselines: bool = False,
    where: str | Iterable[str] = (),
    coverage: str | None = None,
    grid: Iterable[Number] = GRID,
    progress: Progress = None,
) -> Sweep:
    """Find each predictor's exact share at several values of rho, and as a function of rho where there is one.

    One rational function gives each share over the whole space, under the model "misc", under pooled coverage,
    and under per-class coverage if the classes' coverages differ by the same amount for every predictor.

    Parameters
    ----------
    study_or_predictors, model, baselines, where, coverage, progress
        As for `partition`. The study's own rho is not used.
    grid : iterable of numbers
        The values of rho for the table.

    Returns
    -------
    Sweep
        The table, and any closed forms with the values of rho at which the lead changes hands.

    Examples
    --------
    >>> result = sweep([Predictor("A", 0.8, 0.9), Predictor("B", 0.9, 0.6)])
    >>> result.shares["B"]
    -rho/(2*rho - 3)
    >>> [(lead.start.text(), lead.end.text(), lead.winners) for lead in result.leaders]
    [('0', '0.75', ('A',)), ('0.75', '1', ('B',))]
    """
    if isinstance(grid, str | bytes) or not isinstance(grid, Iterable):
        raise InputError("give the grid as a list of values of rho, such as [0.1, 0.5]")
    points = tuple(sorted({proportion(rho, "rho") for rho in grid}))
    if not points:
        raise InputError("the grid needs at least one value of rho")
    partition_at = partial(
        partition,
        as_study(study_or_predictors),
        model=model,
        method=ENVELOPE,
        baselines=baselines,
        where=(where,) if isinstance(where, str) else tuple(where),
        coverage=coverage,
    )
    middle = partition_at(Fraction(1, 2))
    if obstacle := _obstacle(middle):
        return Sweep(middle, None, None, points, obstacle, partition_at)
    if len(middle.regions) > MAX_REGIONS:
        raise InputError(f"{len(middle.regions):,} regions are past the limit of {MAX_REGIONS} for a sweep")
    if any(sum(w.bit_length() for _, _, w in _corners(one)) * 3 > MAX_DIGITS * 10 for one in middle.regions):
        raise InputError(
            f"a region's corners are past the limit of {MAX_DIGITS:,} digits for a sweep; round the rates"
        )
    curves = tuple(map(_curve, middle.regions))
    return Sweep(middle, curves, tuple(_leads(curves, progress)), points, None, partition_at)
