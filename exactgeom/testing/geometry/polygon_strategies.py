"""A Hypothesis strategy for pairs of valid polygons, in floats, on which set operations are hard."""

from fractions import Fraction
from typing import cast

from hypothesis import strategies as st

from exactgeom.kernel.numbers.rationals import Vertex
from exactgeom.shapes.geojson import GeoJSON
from exactgeom.testing.geometry.cases import Case, FloatPolygon, is_valid_polygon, nudged, oriented
from exactgeom.testing.geometry.figures import (
    AT_THE_ORIGIN,
    AXES,
    FEW_ULPS,
    ONE_ULP,
    PLACEMENTS,
    SHIFTS,
    STEPS,
    Placement,
    along,
    distinct_vertices,
    turned,
)

__all__ = ["pair_cases", "polygon_pairs"]

type _Pair = tuple[FloatPolygon, FloatPolygon]

_SHARES = st.integers(-3, 13).map(lambda tenths: Fraction(tenths, 10))
_COMPASS = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]


@st.composite
def _stars(draw: st.DrawFn, axis: Vertex, place: Placement) -> FloatPolygon:
    """Draw a polygon on a small grid, seldom convex and sometimes with a hole. Two of them share much."""
    x, y = draw(SHIFTS)
    corners: list[tuple[int, int]] = []
    for dx, dy in _COMPASS:
        # No two directions in a row are left out, so the polygon goes round its centre.
        is_diagonal = dx != 0 and dy != 0
        reach = draw(st.integers(0, 4) if is_diagonal else st.integers(2, 5))
        if reach > 0:
            corners.append((reach * dx, reach * dy))
    rings = [corners, STEPS] if draw(st.booleans()) else [corners]
    return tuple(place.ring(turned(axis, x + dx, y + dy) for dx, dy in ring) for ring in rings)


@st.composite
def _nearly_shared_edge(draw: st.DrawFn, place: Placement) -> _Pair:
    """Draw two triangles with one vertex in common, and a second but for an ulp."""
    shared, near, first_apex, second_apex = draw(distinct_vertices(4))
    second = place.point(shared), place.point(near, draw(ONE_ULP)), place.point(second_apex)
    return (place.ring([shared, near, first_apex]),), (second,)


@st.composite
def _edge_along_an_edge(draw: st.DrawFn, place: Placement) -> _Pair:
    """Draw a triangle with two vertices on the line of another's edge, as nearly as floats allow."""
    start, end, first_apex, second_apex = draw(distinct_vertices(4))
    shares = draw(st.lists(_SHARES, min_size=2, max_size=2, unique=True))
    base = [place.point(along(start, end, share), draw(FEW_ULPS)) for share in shares]
    return (place.ring([start, end, first_apex]),), ((*base, place.point(second_apex)),)


@st.composite
def _near_copy(draw: st.DrawFn, place: Placement) -> _Pair:
    """Draw a polygon, and the same with some vertices nudged."""
    polygon = draw(_stars(draw(AXES), place))
    copy = []
    for ring in polygon:
        nudges = [draw(FEW_ULPS) for _ in ring]
        copy.append(
            tuple((nudged(x, dx), nudged(y, dy)) for (x, y), (dx, dy) in zip(ring, nudges, strict=True))
        )
    return polygon, tuple(copy)


@st.composite
def _sliver(draw: st.DrawFn, place: Placement) -> _Pair:
    """Draw a triangle that is between an ulp and a thousandth wide, and another polygon."""
    start, end = draw(distinct_vertices(2))
    x, y = along(start, end, draw(_SHARES))
    width = draw(st.sampled_from([Fraction(0), Fraction(1, 10**3), Fraction(1, 10**6), Fraction(1, 10**9)]))
    apex = place.point((x - width * (end[1] - start[1]), y + width * (end[0] - start[0])), draw(ONE_ULP))
    return ((*place.ring([start, end]), apex),), draw(_stars(draw(AXES), place))


@st.composite
def _on_one_grid(draw: st.DrawFn, place: Placement) -> _Pair:
    """Draw two polygons that often touch, nest, or share parts of edges."""
    axis = draw(AXES)
    return draw(_stars(axis, place)), draw(_stars(axis, place))


@st.composite
def _pairs(draw: st.DrawFn) -> _Pair:
    # Nearly shared edges at the origin expose the most faults, so they get more than half of the draws.
    if draw(st.integers(0, 9)) < 6:
        first, second = draw(_nearly_shared_edge(draw(st.sampled_from(AT_THE_ORIGIN))))
    else:
        ways = [_nearly_shared_edge, _edge_along_an_edge, _near_copy, _sliver, _on_one_grid]
        first, second = draw(draw(st.sampled_from(ways))(draw(PLACEMENTS)))
    return (second, first) if draw(st.booleans()) else (first, second)


def pair_cases() -> st.SearchStrategy[Case]:
    """Draw the inputs of a set operation."""
    valid = _pairs().filter(lambda pair: all(map(is_valid_polygon, pair)))
    return valid.map(lambda pair: Case(shapes=tuple((oriented(polygon),) for polygon in pair)))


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
