"""When an area in floats is wrong, and not merely rounded.

An answer may differ from the exact result only within a margin of the sides that the result is built from. The margin
is measured along x and along y. Moving each vertex by no more than the margin keeps each side within it, so a rounded
result passes, even if it has gained or lost a sliver or now crosses itself. The comparison is by exact set operations.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from operator import xor

from exactgeom.errors import InputError
from exactgeom.io.numbers import decimal_text
from exactgeom.kernel.numbers.rationals import Vertex
from exactgeom.shapes.polygon_sets import PolygonSet
from exactgeom.shapes.polygons import cyclic_pairs
from exactgeom.testing.geometry.answers import Outline
from exactgeom.testing.geometry.cases import Position

__all__ = ["area_error"]


def _enclosed(ring: Sequence[Vertex]) -> PolygonSet:
    """Find what a ring winds round an odd number of times."""
    try:
        return PolygonSet(ring)
    except InputError:
        fan = (PolygonSet([ring[0], start, end]) for start, end in pairwise(ring[1:]))
        return reduce(xor, fan, PolygonSet())


def _covered_by(outline: Outline) -> tuple[PolygonSet, PolygonSet]:
    """Find the area that some polygons cover, and the area that they count twice or take away without having it."""
    covered = miscounted = PolygonSet()
    for shell, *holes in outline:
        polygon = _enclosed(shell)
        for hole in map(_enclosed, holes):
            miscounted |= hole - polygon
            polygon -= hole
        if covered:
            miscounted |= polygon & covered
            polygon |= covered
        covered = polygon
    return covered, miscounted


def _widened(start: Vertex | Position, end: Vertex | Position, margin: Fraction) -> list[Vertex]:
    """Give the ring round a side that is swept by a square of this half-width."""
    dx = margin if end[0] >= start[0] else -margin
    dy = margin if end[1] >= start[1] else -margin
    behind = [(Fraction(start[0]) + x, Fraction(start[1]) + y) for x, y in ((-dx, dy), (-dx, -dy), (dx, -dy))]
    ahead = [(Fraction(end[0]) + x, Fraction(end[1]) + y) for x, y in ((dx, -dy), (dx, dy), (-dx, dy))]
    return behind + ahead


def area_error(
    got: Outline,
    exact: PolygonSet,
    rings: Iterable[Sequence[Vertex | Position]],
    margin: Fraction,
    within: PolygonSet | None = None,
) -> str | None:
    """Describe how an answer differs from the exact area, unless it does so only within the margin of the rings.

    If `within` is given, what the answer covers outside it is ignored.

    >>> square = [(0, 0), (4, 0), (4, 4), (0, 4)]
    >>> print(area_error((([(0, 0), (4, 0), (4, 4.01), (0, 4)],),), PolygonSet(square), [square], Fraction(1, 50)))
    None
    >>> print(area_error(((square[:3],),), PolygonSet(square), [square], Fraction(1, 50)))
    an area of 8 is missing
    """
    covered, miscounted = _covered_by(got)
    if covered == exact and not miscounted:
        return None
    band = PolygonSet.union_all(_widened(*side, margin) for ring in rings for side in cyclic_pairs(ring))
    wrong = (covered ^ exact) - band
    if miscounted:
        wrong |= miscounted - band
    if wrong and within is not None:
        wrong &= within
    if not wrong:
        return None
    faults = {
        "is missing": exact - covered,
        "is extra": covered - exact if within is None else (covered - exact) & within,
        "is covered twice, or is a hole outside its shell": miscounted,
    }
    return ", and ".join(
        f"an area of {decimal_text(region.area, 6)} {fault}"
        for fault, region in faults.items()
        if region & wrong
    )
