"""A check that some triangles are a Delaunay triangulation, with or without weights.

Raise each point (x, y) to the height x**2 + y**2 - weight. The triangles are Delaunay if, raised with their corners,
they are the underside of the convex hull of the raised points.

Why the claims are proof. The triangles are counter-clockwise, and each edge is either matched by one that runs the
other way or lies on the boundary of the convex hull. So the number of triangles over a place does not change across an
edge inside the hull; and as their areas add up to the hull's, that number is 1. The raised triangles therefore form one
surface. It bends upward or is flat at every edge, so it is convex, and is the highest of its planes everywhere. No
point is below it, so it is the underside of the hull.
"""

from collections.abc import Iterable, Sequence
from operator import index as whole_number
from typing import SupportsIndex, cast

from gmpy2 import mpq

from exactgeom.checker.arithmetic import (
    Number,
    Plane,
    Point,
    area,
    exact_rows,
    height,
    lifted,
    lowest_planes,
    strict_hull,
    total,
    turn,
)

__all__ = ["check_delaunay"]

type _Triangle = tuple[int, ...]
type _Edges = dict[tuple[int, int], _Triangle]
"""The triangle on the left of each edge."""


def _plane_through(triangle: _Triangle, points: Sequence[Point], heights: Sequence[mpq]) -> Plane:
    p, q, r = (points[index] for index in triangle)
    base, second, third = (heights[index] for index in triangle)
    twice_area = turn(p, q, r)
    a = ((second - base) * (r[1] - p[1]) - (third - base) * (q[1] - p[1])) / twice_area
    b = ((third - base) * (q[0] - p[0]) - (second - base) * (r[0] - p[0])) / twice_area
    return a, b, base - a * p[0] - b * p[1]


def _check_tiling(points: Sequence[Point], triangles: Sequence[_Triangle], edges: _Edges) -> str | None:
    """Check that the triangles cover the convex hull once, and fill in `edges`."""
    twice_areas = []
    for triangle in triangles:
        if len(triangle) != 3 or not all(0 <= index < len(points) for index in triangle):
            return f"the triangle {triangle} does not name three of the points"
        p, q, r = triangle
        twice_areas.append(turn(points[p], points[q], points[r]))
        if twice_areas[-1] <= 0:
            return f"the triangle {triangle} is flat or clockwise"
        for edge in ((p, q), (q, r), (r, p)):
            if edge in edges:
                return f"the triangles {edges[edge]} and {triangle} overlap"
            edges[edge] = triangle
    hull = strict_hull(points)
    sides = {_left_side(hull[place - 1], corner) for place, corner in enumerate(hull)}
    for p, q in edges:
        if (q, p) not in edges and _left_side(points[p], points[q]) not in sides:
            return f"the edge from point {p} to point {q} has a triangle on one side only, and is not on the hull"
    if total(twice_areas) != 2 * area(hull):
        return "the areas of the triangles do not add up to that of the convex hull"
    return None


def _left_side(p: Point, q: Point) -> tuple[mpq, mpq, mpq]:
    """The half-plane to the left of the way from p to q, written in one way only."""
    length = abs(q[0] - p[0]) + abs(q[1] - p[1])
    a, b = (p[1] - q[1]) / length, (q[0] - p[0]) / length
    return a, b, a * p[0] + b * p[1]


def _check_convexity(
    points: Sequence[Point], heights: Sequence[mpq], planes: dict[_Triangle, Plane], edges: _Edges
) -> str | None:
    """Check that no raised point is below the plane of a raised triangle."""
    for (p, q), triangle in edges.items():
        if p < q and (q, p) in edges:
            [opposite] = set(edges[q, p]) - {p, q}
            if heights[opposite] < height(planes[triangle], points[opposite]):
                return f"point {opposite} is inside the circle of the triangle {triangle}"
    corners = {(points[p], heights[p]) for p, _ in edges}
    unused = [
        index for index, raised in enumerate(zip(points, heights, strict=True)) if raised not in corners
    ]
    if unused and planes:
        # The highest of some planes is the lowest of their mirror images.
        mirrored = {(-a, -b, -c): triangle for triangle, (a, b, c) in planes.items()}
        lowest = lowest_planes({points[index] for index in unused}, mirrored)
        for index in unused:
            plane = lowest[points[index]]
            if heights[index] < -height(plane, points[index]):
                return (
                    f"point {index} is left out, and is inside the circle of the triangle {mirrored[plane]}"
                )
    return None


def _check_ties(
    points: Sequence[Point], planes: dict[_Triangle, Plane], ties: Iterable[Iterable[int]]
) -> str | None:
    """Check the list of ties, and that each is triangulated as `delaunay` promises."""
    faces: dict[Plane, list[_Triangle]] = {}
    for triangle, plane in planes.items():
        faces.setdefault(plane, []).append(triangle)
    groups = []
    for face in faces.values():
        if len(face) > 1:
            group = tuple(sorted({index for triangle in face for index in triangle}))
            if len(strict_hull(points[index] for index in group)) < len(group):
                return f"one of the points {group} is a corner although its cell has no area"
            least = min(group, key=lambda index: points[index])
            if not all(least in triangle for triangle in face):
                return f"the points {group} tie, but are not joined as a fan from point {least}"
            groups.append(group)
    listed = [tuple(group) for group in ties]
    if differing := set(groups).symmetric_difference(listed):
        return f"the list of ties is wrong about the points {min(differing)}"
    return None if listed == sorted(groups) else "the ties are not listed in order, once each"


def check_delaunay(
    points: object, triangulation: object, weights: Iterable[Number] | None = None
) -> str | None:
    """Check a result of `delaunay`, or the triangles from another program.

    Parameters
    ----------
    points, weights
        The arguments of `delaunay`.
    triangulation : Triangulation, or rows of three indices
        The result. Bare triangles must be counter-clockwise, but may settle a tie in any way. A `Triangulation` must
        also list its ties, join each as a fan, and use the first of equal points.

    Returns
    -------
    str or None
        The first claim that fails, in words, or None if the triangulation is right.

    Examples
    --------
    >>> kite = [(0, 0), (2, -1), (4, 0), (2, 1)]
    >>> print(check_delaunay(kite, [(0, 1, 3), (1, 2, 3)]))
    None
    >>> print(check_delaunay(kite, [(0, 1, 2), (0, 2, 3)]))
    point 1 is inside the circle of the triangle (0, 2, 3)
    """
    exact = exact_rows(points, 2)
    heights = [c for _, _, c in lifted(exact, weights)]
    rows = cast(Iterable[Iterable[SupportsIndex]], getattr(triangulation, "triangles", triangulation))
    triangles = [tuple(map(whole_number, row)) for row in rows]
    edges: _Edges = {}
    if failure := _check_tiling(exact, triangles, edges):
        return failure
    planes = {triangle: _plane_through(triangle, exact, heights) for triangle in triangles}
    failure = _check_convexity(exact, heights, planes, edges)
    if failure or not hasattr(triangulation, "ties"):
        return failure
    first_index: dict[tuple[Point, mpq], int] = {}
    corners = {p for p, _ in edges}
    for index, raised in enumerate(zip(exact, heights, strict=True)):
        if first_index.setdefault(raised, index) != index and index in corners:
            return f"the corner {index} repeats point {first_index[raised]}"
    return _check_ties(exact, planes, triangulation.ties)
