"""A check that some indices are the corners of the convex hull.

Why the claims are proof: corners that rise in the order of x and then y to the greatest, and then fall, go round
once. If they also turn left at every corner, they form a convex polygon with no spare corner. The polygon is made of
input points, so it is inside the hull. It holds every point, so it is the hull.
"""

from bisect import bisect_left
from collections.abc import Iterable
from operator import index as whole_number
from typing import SupportsIndex, cast

from exactgeom.checker.arithmetic import Point, exact_rows, turn

__all__ = ["check_hull"]


def _edge_across(chain: list[Point], point: Point) -> tuple[Point, Point]:
    """The edge of a rising chain whose ends come before and after the point."""
    end = max(bisect_left(chain, point), 1)
    return chain[end - 1], chain[end]


def check_hull(points: object, hull: object) -> str | None:
    """Check a result of `convex_hull`.

    Parameters
    ----------
    points
        The argument of `convex_hull`.
    hull : Hull, or sequence of int
        Its result, or the indices of the corners, counter-clockwise from any of them.

    Returns
    -------
    str or None
        The first claim that fails, in words, or None if the hull is right.

    Examples
    --------
    >>> square = [(0, 0), (1, 0), (1, 1), (0, 1)]
    >>> print(check_hull(square, [0, 1, 2, 3]))
    None
    >>> print(check_hull(square, [0, 1, 2]))
    point 3 is outside the hull
    """
    exact = exact_rows(points, 2)
    indices = [whole_number(index) for index in cast(Iterable[SupportsIndex], getattr(hull, "indices", hull))]
    first_index: dict[Point, int] = {}
    for index, point in enumerate(exact):
        first_index.setdefault(point, index)
    for index in indices:
        if not 0 <= index < len(exact):
            return f"the corner {index} is not among the points"
        if first_index[exact[index]] != index:
            return f"the corner {index} repeats point {first_index[exact[index]]}"
    if len(set(indices)) < len(indices):
        return "a corner is listed twice"
    if not indices:
        return "point 0 is outside the hull" if exact else None

    ring = [exact[index] for index in indices]
    start = ring.index(min(ring))
    ring = ring[start:] + ring[:start]
    farthest = ring.index(max(ring))
    lower, upper = ring[: farthest + 1], [ring[0], *reversed(ring[farthest:])]
    if lower != sorted(lower) or upper != sorted(upper):
        return "the corners do not go once round"
    if len(ring) > 2:
        for place, corner in enumerate(ring):
            if turn(ring[place - 1], corner, ring[(place + 1) % len(ring)]) <= 0:
                return f"the hull does not turn left at point {first_index[corner]}"
    for point, index in first_index.items():
        if not lower[0] <= point <= lower[-1]:
            return f"point {index} is outside the hull"
        if len(ring) > 1 and (
            turn(*_edge_across(lower, point), point) < 0 or turn(*_edge_across(upper, point), point) > 0
        ):
            return f"point {index} is outside the hull"
    return None
