"""A Hypothesis strategy for points, in floats, that are collinear or cocircular, or nearly so."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain, cycle, islice, product
from typing import cast

from hypothesis import strategies as st

from exactgeom.errors import check_whole
from exactgeom.kernel.numbers.arrays import Floats
from exactgeom.kernel.numbers.rationals import Vertex
from exactgeom.testing.geometry.cases import Case, Position, spans_an_area
from exactgeom.testing.geometry.figures import (
    AXES,
    FEW_ULPS,
    PLACEMENTS,
    SHIFTS,
    VERTICES,
    along,
    distinct_vertices,
    turned,
)

__all__ = ["point_cases", "point_sets"]

_CIRCLE = [(x, y) for x, y in product(range(-5, 6), repeat=2) if x * x + y * y == 25]


def _special_vertices(draw: st.DrawFn) -> list[Vertex]:
    """Draw a line, a circle or a square grid, and list some points on it."""
    kind = draw(st.sampled_from(["line", "circle", "grid"]))
    if kind == "line":
        start, end = draw(distinct_vertices(2))
        return [along(start, end, Fraction(tenths, 10)) for tenths in range(-1, 12)]
    axis = draw(AXES)
    x, y = draw(SHIFTS)
    steps = _CIRCLE if kind == "circle" else product(range(3), repeat=2)
    return [turned(axis, x + dx, y + dy) for dx, dy in steps]


@st.composite
def _points(draw: st.DrawFn, min_size: int, max_size: int) -> Sequence[Position]:
    place = draw(PLACEMENTS)
    count = draw(st.integers(min_size, max_size))
    strays = [draw(VERTICES) for _ in range(draw(st.integers(0, 2)))]
    special = draw(st.permutations(_special_vertices(draw)))
    if draw(st.integers(0, 4)) == 4:
        special.insert(0, special[1])
    vertices = islice(chain(strays, cycle(special)), count)
    if draw(st.booleans()):
        return [place.point(vertex, draw(FEW_ULPS)) for vertex in vertices]
    return place.ring(vertices)


def point_cases(min_size: int = 3, max_size: int = 12) -> st.SearchStrategy[Case]:
    """Draw the inputs of a hull or a triangulation."""
    return _points(min_size, max_size).filter(spans_an_area).map(lambda points: Case(tuple(points)))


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
