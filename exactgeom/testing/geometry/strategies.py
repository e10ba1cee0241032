"""Hypothesis strategies for valid polygons and points, in floats, that are at a tie or within a few ulps of one.

Each figure is first drawn exactly, near the origin and with short coordinates. It is then scaled, moved and rounded to
floats, which turns most ties into near ties. Last, some coordinates are nudged by an ulp or two.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import chain, cycle, islice, product
from typing import TypeAlias, cast

from hypothesis import strategies as st

from exactgeom.errors import check_whole
from exactgeom.kernel.arrays import Floats
from exactgeom.kernel.rationals import Vertex
from exactgeom.shapes.geojson import GeoJSON
from exactgeom.testing.geometry.cases import (
    Case,
    FloatPolygon,
    Position,
    Ring,
    is_valid_polygon,
    nudged,
    oriented,
    spans_an_area,
)

__all__ = ["MAX_POINTS", "pair_cases", "point_cases", "point_sets", "polygon_pairs"]

MAX_POINTS = 12

_Nudge: TypeAlias = tuple[int, int]
_Pair: TypeAlias = tuple[FloatPolygon, FloatPolygon]


@dataclass(frozen=True)
class _Placement:
    """A scale and an offset, which take an exact figure to floats."""

    scale: Fraction = Fraction(1)
    offset: tuple[int, int] = (0, 0)

    def point(self, vertex: Vertex, nudge: _Nudge = (0, 0)) -> Position:
        x, y = (
            nudged(float(self.scale * value + shift), ulps)
            for value, shift, ulps in zip(vertex, self.offset, nudge, strict=True)
        )
        return x, y

    def ring(self, vertices: Iterable[Vertex]) -> Ring:
        return tuple(map(self.point, vertices))


_AT_THE_ORIGIN = [_Placement(), _Placement(), _Placement(Fraction(1, 10))]
"""Here coordinates differ in their exponents, and so even their differences are rounded."""
_ELSEWHERE = [
    _Placement(Fraction(1, 10**9)),
    _Placement(Fraction(1, 1000), (-73, 40)),  # A few streets, in degrees.
    _Placement(Fraction(1), (500_000, 5_000_000)),  # A field, in the metres of a map grid.
    _Placement(Fraction(1), (10**9, -(10**9))),
]
_PLACEMENTS = st.sampled_from([*_AT_THE_ORIGIN, *_ELSEWHERE])
_COORDINATES = st.integers(-9, 9).map(Fraction) | st.integers(-99, 99).map(
    lambda tenths: Fraction(tenths, 10)
)
_VERTICES = st.tuples(_COORDINATES, _COORDINATES)
_SHARES = st.integers(-3, 13).map(lambda tenths: Fraction(tenths, 10))
_STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
_ONE_ULP = st.sampled_from(_STEPS)
_FEW_ULPS = st.sampled_from([*[(0, 0)] * 4, *_STEPS, (1, 1), (-1, 1), (-2, -1), (3, -2)])
_AXES = st.sampled_from([("1", "0"), ("1", "0"), ("1", "1"), ("0.6", "0.8"), ("0.96", "-0.28")]).map(
    lambda axis: (Fraction(axis[0]), Fraction(axis[1]))
)
_SHIFTS = st.tuples(st.integers(-3, 3), st.integers(-3, 3))
_CIRCLE = [(x, y) for x, y in product(range(-5, 6), repeat=2) if x * x + y * y == 25]
_COMPASS = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]


@cache
def _vertices(count: int) -> st.SearchStrategy[list[Vertex]]:
    return st.lists(_VERTICES, min_size=count, max_size=count, unique=True)


def _along(start: Vertex, end: Vertex, share: Fraction) -> Vertex:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def _turned(axis: Vertex, x: int | Fraction, y: int | Fraction) -> Vertex:
    """Find the point (x, y) of a square grid whose first step is `axis`."""
    return x * axis[0] - y * axis[1], x * axis[1] + y * axis[0]


@st.composite
def _stars(draw: st.DrawFn, axis: Vertex, place: _Placement) -> FloatPolygon:
    """Draw a polygon on a small grid, seldom convex and sometimes with a hole. Two of them share much."""
    x, y = draw(_SHIFTS)
    corners: list[tuple[int, int]] = []
    for dx, dy in _COMPASS:
        # No two directions in a row are left out, so the polygon goes round its centre.
        is_diagonal = dx != 0 and dy != 0
        reach = draw(st.integers(0, 4) if is_diagonal else st.integers(2, 5))
        if reach > 0:
            corners.append((reach * dx, reach * dy))
    rings = [corners, _STEPS] if draw(st.booleans()) else [corners]
    return tuple(place.ring(_turned(axis, x + dx, y + dy) for dx, dy in ring) for ring in rings)


@st.composite
def _nearly_shared_edge(draw: st.DrawFn, place: _Placement) -> _Pair:
    """Draw two triangles with one vertex in common, and a second but for an ulp."""
    shared, near, first_apex, second_apex = draw(_vertices(4))
    second = place.point(shared), place.point(near, draw(_ONE_ULP)), place.point(second_apex)
    return (place.ring([shared, near, first_apex]),), (second,)


@st.composite
def _edge_along_an_edge(draw: st.DrawFn, place: _Placement) -> _Pair:
    """Draw a triangle with two vertices on the line of another's edge, as nearly as floats allow."""
    start, end, first_apex, second_apex = draw(_vertices(4))
    shares = draw(st.lists(_SHARES, min_size=2, max_size=2, unique=True))
    base = [place.point(_along(start, end, share), draw(_FEW_ULPS)) for share in shares]
    return (place.ring([start, end, first_apex]),), ((*base, place.point(second_apex)),)


@st.composite
def _near_copy(draw: st.DrawFn, place: _Placement) -> _Pair:
    """Draw a polygon, and the same with some vertices nudged."""
    polygon = draw(_stars(draw(_AXES), place))
    copy = []
    for ring in polygon:
        nudges = [draw(_FEW_ULPS) for _ in ring]
        copy.append(
            tuple((nudged(x, dx), nudged(y, dy)) for (x, y), (dx, dy) in zip(ring, nudges, strict=True))
        )
    return polygon, tuple(copy)


@st.composite
def _sliver(draw: st.DrawFn, place: _Placement) -> _Pair:
    """Draw a triangle that is between an ulp and a thousandth wide, and another polygon."""
    start, end = draw(_vertices(2))
    x, y = _along(start, end, draw(_SHARES))
    width = draw(st.sampled_from([Fraction(0), Fraction(1, 10**3), Fraction(1, 10**6), Fraction(1, 10**9)]))
    apex = place.point((x - width * (end[1] - start[1]), y + width * (end[0] - start[0])), draw(_ONE_ULP))
    return ((*place.ring([start, end]), apex),), draw(_stars(draw(_AXES), place))


@st.composite
def _on_one_grid(draw: st.DrawFn, place: _Placement) -> _Pair:
    """Draw two polygons that often touch, nest, or share parts of edges."""
    axis = draw(_AXES)
    return draw(_stars(axis, place)), draw(_stars(axis, place))


@st.composite
def _pairs(draw: st.DrawFn) -> _Pair:
    # Nearly shared edges at the origin expose the most faults, so they get more than half of the draws.
    if draw(st.integers(0, 9)) < 6:
        first, second = draw(_nearly_shared_edge(draw(st.sampled_from(_AT_THE_ORIGIN))))
    else:
        ways = [_nearly_shared_edge, _edge_along_an_edge, _near_copy, _sliver, _on_one_grid]
        first, second = draw(draw(st.sampled_from(ways))(draw(_PLACEMENTS)))
    return (second, first) if draw(st.booleans()) else (first, second)


def pair_cases() -> st.SearchStrategy[Case]:
    """Draw the inputs of a set operation."""
    valid = _pairs().filter(lambda pair: all(map(is_valid_polygon, pair)))
    return valid.map(lambda pair: Case(shapes=tuple((oriented(polygon),) for polygon in pair)))


def _special_vertices(draw: st.DrawFn) -> list[Vertex]:
    """Draw a line, a circle or a square grid, and list some points on it."""
    kind = draw(st.sampled_from(["line", "circle", "grid"]))
    if kind == "line":
        start, end = draw(_vertices(2))
        return [_along(start, end, Fraction(tenths, 10)) for tenths in range(-1, 12)]
    axis = draw(_AXES)
    x, y = draw(_SHIFTS)
    steps = _CIRCLE if kind == "circle" else product(range(3), repeat=2)
    return [_turned(axis, x + dx, y + dy) for dx, dy in steps]


@st.composite
def _points(draw: st.DrawFn, min_size: int, max_size: int) -> Sequence[Position]:
    place = draw(_PLACEMENTS)
    count = draw(st.integers(min_size, max_size))
    strays = [draw(_VERTICES) for _ in range(draw(st.integers(0, 2)))]
    special = draw(st.permutations(_special_vertices(draw)))
    if draw(st.integers(0, 4)) == 4:
        special.insert(0, special[1])
    vertices = islice(chain(strays, cycle(special)), count)
    if draw(st.booleans()):
        return [place.point(vertex, draw(_FEW_ULPS)) for vertex in vertices]
    return place.ring(vertices)


def point_cases(min_size: int = 3, max_size: int = MAX_POINTS) -> st.SearchStrategy[Case]:
    """Draw the inputs of a hull or a triangulation."""
    return _points(min_size, max_size).filter(spans_an_area).map(lambda points: Case(tuple(points)))


def polygon_pairs() -> st.SearchStrategy[tuple[GeoJSON, GeoJSON]]:
    """Draw pairs of valid polygons, in floats, on which set operations are hard.

    Many pairs share an edge but for an ulp. In others, one polygon has vertices on the other's edge, is a near copy of
    it, or is a sliver. Some are concave or have a hole, and some are tiny or as far as 1e9 from the origin.

    Returns
    -------
    SearchStrategy of (mapping, mapping)
        Two GeoJSON Polygons. Each is valid in the OGC's sense, by exact arithmetic. Its rings are closed, its shell is
        counter-clockwise, and any hole is clockwise.

    Examples
    --------
    >>> from hypothesis import given, settings
    >>> from exactgeom import PolygonSet
    >>> @settings(max_examples=10, deadline=None)
    ... @given(polygon_pairs())
    ... def test_the_pieces_add_up(pair):
    ...     first, second = map(PolygonSet, pair)
    ...     assert (first & second).area + (first - second).area == first.area
    >>> test_the_pieces_add_up()
    """
    return pair_cases().map(lambda case: cast(tuple[GeoJSON, GeoJSON], case.arguments))


def point_sets(*, min_size: int = 3, max_size: int | None = None) -> st.SearchStrategy[Floats]:
    """Draw sets of points, in floats, on which hulls, triangulations and Voronoi diagrams are hard.

    Most of a set lies on one line, circle or square grid, exactly or but for an ulp. Points may repeat, or nearly so.
    Some sets are tiny or as far as 1e9 from the origin. The points are never all exactly on one line.

    Parameters
    ----------
    min_size : int
        The fewest points in a set, which is at least 3.
    max_size : int, optional
        The most points in a set. The default is `min_size` + 9.

    Returns
    -------
    SearchStrategy of numpy.ndarray
        Arrays of shape (n, 2).

    Examples
    --------
    >>> from hypothesis import given, settings
    >>> from exactgeom import convex_hull
    >>> @settings(max_examples=10, deadline=None)
    ... @given(point_sets(max_size=5))
    ... def test_the_hull_holds_every_point(points):
    ...     assert all(map(convex_hull(points).polygon.contains, points))
    >>> test_the_hull_holds_every_point()
    """
    least = check_whole("min_size", min_size, 3)
    most = check_whole("max_size", least + 9 if max_size is None else max_size, least)
    return point_cases(least, most).map(lambda case: cast(Floats, case.arguments[0]))
