"""Hypothesis strategies for lines and planes, in the special positions that chance never gives."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from hypothesis import strategies as st

from exactgeom.errors import check_whole
from exactgeom.kernel.numbers.rationals import Vertex
from exactgeom.shapes.lines import line_through
from exactgeom.shapes.polygons import Domain, Polygon, as_polygon, cyclic_pairs
from exactgeom.testing.draws import MAX_DECIMALS

__all__ = ["lines", "planes"]

type Triple = tuple[Fraction, Fraction, Fraction]

TRIANGLE = Polygon([(0, 0), (1, 0), (0, 1)])

_PAIRS = st.tuples(*[st.integers(-9, 9).map(Fraction)] * 2)
_FACTORS = st.sampled_from([1, -1, 2, -3])

type Step = tuple[int, Triple]
"""(k, t) makes a new row from an earlier one: k times that row, plus t."""


def _combined(
    factor: int | Fraction, row: Sequence[Fraction | int], plus: Sequence[Fraction | int] = (0, 0, 0)
) -> Triple:
    a, b, c = (Fraction(factor * value + more) for value, more in zip(row, plus, strict=True))
    return a, b, c


def _mean(corners: list[Vertex]) -> Vertex:
    xs, ys = zip(*corners, strict=True)
    return Fraction(sum(xs), len(xs)), Fraction(sum(ys), len(ys))


def _through(p: Vertex, q: Vertex, factor: int) -> Triple:
    return _combined(factor, line_through(p, q if q != p else (p[0], p[1] + 1)))


def _along(p: Vertex, direction: Vertex, factor: int) -> Triple:
    return _through(p, (p[0] + direction[0], p[1] + direction[1]), factor)


def _special_lines(domain: Polygon, points: st.SearchStrategy[Vertex]) -> st.SearchStrategy[Triple]:
    """With whole coefficients. A shared point is the same for a whole example, so its lines are concurrent."""
    hub, other_hub = st.shared(points), st.shared(points)
    anchors = st.one_of(hub, other_hub, points, _PAIRS)
    sides = [(q[0] - p[0], q[1] - p[1]) for p, q in cyclic_pairs(domain.vertices)]
    directions = st.sampled_from([(Fraction(0), Fraction(1)), (Fraction(1), Fraction(0)), *sides])
    return st.one_of(
        st.builds(_along, anchors, directions, _FACTORS),
        st.builds(_through, anchors, points, _FACTORS),
        st.builds(_along, anchors, _PAIRS, _FACTORS),
    )


def _rounded(row: Triple, decimals: int) -> Triple:
    return round(row[0], decimals), round(row[1], decimals), round(row[2], decimals)


def _tangent(point: Vertex) -> Triple:
    """The plane that touches z = -x^2 - y^2 there. Such planes all win: their envelope is a Voronoi diagram."""
    x, y = point
    return -2 * x, -2 * y, x * x + y * y


def _built(first: Triple, steps: list[tuple[int, Step]], flat: bool) -> list[Triple]:
    found: list[Triple] = []
    for index, (factor, plus) in steps:
        earlier = found[index % len(found)] if found else first
        new = _combined(factor, earlier, plus)
        found.append(earlier if flat and not (new[0] or new[1]) else new)
    return found


def _families(
    flat: bool, least: int, most: int | None, domain: Domain, decimals: int
) -> st.SearchStrategy[list[Triple]]:
    """Lines if `flat`, else planes."""
    check_whole("min_size", least, 0)
    most = least + 8 if most is None else most
    check_whole("max_size", most, least)
    check_whole("decimals", decimals, 0, MAX_DECIMALS)
    polygon = as_polygon(domain)
    # Corners, points on the border and points inside.
    points = st.lists(st.sampled_from(polygon.vertices), min_size=1, max_size=7).map(_mean)
    special = _special_lines(polygon, points)
    units = (st.integers(0, decimals) | st.just(decimals)).map(lambda place: Fraction(1, 10**place))
    nudges = st.builds(_combined, units, st.tuples(*[st.integers(-1, 1)] * 3))
    general = special.map(partial(_combined, Fraction(1, 7))) if flat else points.map(_tangent)
    # A line added to a plane gives a plane that meets the first above that line.
    placed = st.tuples(st.just(0 if flat else 1), special)
    ways = [
        st.tuples(_FACTORS if flat else st.just(1), st.just(_combined(0, (0, 0, 0)))),
        *[placed] * 4,
        st.tuples(st.just(1), nudges),
        st.tuples(st.just(0), general.map(partial(_rounded, decimals=decimals))),
    ]
    steps = st.tuples(st.integers(0, 99), st.sampled_from(ways).flatmap(lambda way: way))
    return st.builds(_built, special, st.lists(steps, min_size=least, max_size=most), st.just(flat))


def lines(
    *, min_size: int = 0, max_size: int | None = None, domain: Domain = TRIANGLE, decimals: int = 20
) -> st.SearchStrategy[list[Triple]]:
    """Draw lists of lines (a, b, c), ax + by + c = 0, in special positions.

    They are often vertical, horizontal, parallel to a side of the domain or along one, through a corner, through
    one point, repeated, or all but one of these. Some miss the domain.

    Parameters
    ----------
    min_size, max_size : int
        The fewest and the most lines in a list. `max_size` defaults to `min_size` + 8.
    domain : Polygon, or anything that `Polygon` takes
        The polygon to whose sides and corners the special positions refer.
    decimals : int
        The most decimals that a coefficient may have.

    Returns
    -------
    SearchStrategy of list of (Fraction, Fraction, Fraction)

    Examples
    --------
    >>> from hypothesis import find
    >>> [(a, b, c)] = find(lines(), lambda found: any(b == 0 for a, b, c in found))
    >>> a != 0
    True
    """
    return _families(True, min_size, max_size, domain, decimals)


def planes(
    *, min_size: int = 1, max_size: int | None = None, domain: Domain = TRIANGLE, decimals: int = 20
) -> st.SearchStrategy[list[Triple]]:
    """Draw lists of planes (a, b, c), z = ax + by + c, in special positions.

    They meet above such lines as `lines` gives, and some are equal, parallel, or nearly so.

    Parameters
    ----------
    min_size, max_size : int
        The fewest and the most planes in a list. `max_size` defaults to `min_size` + 8.
    domain : Polygon, or anything that `Polygon` takes
        The polygon to whose sides and corners the special positions refer.
    decimals : int
        The most decimals that a coefficient may have.

    Returns
    -------
    SearchStrategy of list of (Fraction, Fraction, Fraction)

    Examples
    --------
    >>> from hypothesis import find
    >>> first, second = find(planes(max_size=2), lambda found: len(set(found)) < len(found))
    >>> first == second
    True
    """
    return _families(False, min_size, max_size, domain, decimals)
