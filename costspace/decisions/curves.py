"""Each share as a rational function of rho, and the values of rho at which the lead changes hands."""

from collections.abc import Iterator, Sequence
from copy import replace
from fractions import Fraction
from itertools import groupby, pairwise
from typing import NamedTuple

from sympy import ZZ, Poly, Symbol

from costspace.decisions.roots import Root, in_order, roots_of
from costspace.model.cautions import coverage_gap
from costspace.model.costs import moved_corner
from costspace.model.pricing import MISC
from costspace.partitions.partition import Partition, Region
from exactgeom.errors import InputError
from exactgeom.io.numbers import exact
from exactgeom.kernel.predicates import Point
from exactgeom.runtime.progress import Progress
from exactgeom.shapes.polygons import cyclic_pairs

__all__ = ["RHO", "Curve", "Lead", "leads", "share_curves", "why_no_closed_form"]

RHO = Symbol("rho")
MAX_REGIONS = 200
MAX_DIGITS = 10_000
"""In the denominators of one region's corners together, which is about the size of its function's coefficients."""


class Curve(NamedTuple):
    """A region's share for 0 < rho < 1, as a ratio of sympy polynomials in lowest terms."""

    winners: tuple[str, ...]
    numerator: Poly
    denominator: Poly

    def at(self, rho: Fraction) -> Fraction:
        """Return the exact share at this rho."""
        return exact(self.numerator.eval(rho) / self.denominator.eval(rho))


class Lead(NamedTuple):
    """A range of rho on which these predictors have the largest share."""

    start: Root
    end: Root
    winners: tuple[str, ...]


def why_no_closed_form(middle: Partition) -> str | None:
    """Say why rho does more than map the space onto itself, or return None if it does not.

    The per-class cost has the pooled one's form, but for a term rho * gap * c2. Where all the competitors have
    one gap, that term drops out of every comparison.
    """
    pricing = middle.pricing
    if pricing.space != replace(pricing, where=()).space:
        return "the constraints on the costs cut the regions differently at each rho"
    if pricing.per_class:
        first = coverage_gap(middle.predictors[0])
        if any(coverage_gap(one) != first for one in middle.predictors):
            return "the predictors' coverage differs between the classes"
    return None


def _corners(region: Region) -> Sequence[Point]:
    """Return the corners, which under MISC are those of the wedge from (0, 0) with the interval's share."""
    if region.model != MISC:
        return region.polygon.corners
    ends = (end.as_integer_ratio() for (end,) in region.vertices)
    return [(0, 0, 1), *((whole - part, part, whole) for part, whole in ends)]


def _curve(region: Region) -> Curve:
    """Apply the shoelace formula. It gives twice the area, which is the share of a triangle of area 1/2."""
    rho = Poly(RHO, domain=ZZ)
    numerator, denominator = rho.zero, rho.one
    for (x, y, w), (u, v, t) in cyclic_pairs([moved_corner(corner, rho) for corner in _corners(region)]):
        term, scale = (x * v - u * y).cancel(w * t, include=True)
        _, mine, theirs = denominator.cofactors(scale)
        numerator, denominator = numerator * theirs + term * mine, denominator * theirs
    return Curve(region.winners, *numerator.cancel(denominator, include=True))


def share_curves(middle: Partition) -> tuple[Curve, ...]:
    """Find the share of each region as a function of rho, from the partition at rho 1/2."""
    if len(middle.regions) > MAX_REGIONS:
        raise InputError(f"{len(middle.regions):,} regions are past the limit of {MAX_REGIONS} for a sweep")
    if any(sum(w.bit_length() for _, _, w in _corners(one)) * 3 > MAX_DIGITS * 10 for one in middle.regions):
        raise InputError(
            f"a region's corners are past the limit of {MAX_DIGITS:,} digits for a sweep; round the rates"
        )
    return tuple(map(_curve, middle.regions))


def _largest(curves: Sequence[Curve], rho: Fraction) -> tuple[int, ...]:
    shares = [curve.at(rho) for curve in curves]
    most = max(shares)
    return tuple(index for index, share in enumerate(shares) if share == most)


def leads(curves: Sequence[Curve], progress: Progress) -> Iterator[Lead]:
    """Find who has the largest share on each range of rho.

    This cuts [0, 1] wherever a known leader meets any other curve, and sees who leads inside each piece. Once that
    shows no new leader, each piece's leader meets no curve there, and so leads all through it.
    """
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
