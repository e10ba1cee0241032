"""Exact answers about points (x, y) and lines (a, b, c), which stand for ax + by + c = 0."""

from exactgeom.errors import InputError
from exactgeom.kernel import predicates
from exactgeom.kernel.constructions import join, meet
from exactgeom.kernel.rationals import Coordinates, Vertex, to_line, to_point, to_vertex

__all__ = ["intersection", "line_through", "orientation", "side"]


def _sign(value: int) -> int:
    return (value > 0) - (value < 0)


def orientation(p: Coordinates, q: Coordinates, r: Coordinates) -> int:
    """1 if p, q, r turn left, -1 if they turn right, 0 if they are collinear.

    >>> orientation((0, 0), (1, 3), ("0.1", "0.3")), orientation((0, 0), (1, 3), (0.1, 0.3))
    (0, -1)
    """
    return _sign(predicates.orientation(to_point(p), to_point(q), to_point(r)))


def side(line: Coordinates, point: Coordinates) -> int:
    """The sign of ax + by + c at the point.

    >>> side((1, 1, -1), (0, 0))
    -1
    """
    return _sign(predicates.side(to_line(line), to_point(point)))


def line_through(p: Coordinates, q: Coordinates) -> predicates.Line:
    """The line through two points, in lowest terms, positive to the left of the way from p to q.

    >>> line_through((1, 0), (0, 1))
    (-1, -1, 1)
    """
    start, end = to_point(p), to_point(q)
    if start == end:
        raise InputError("a line needs two distinct points")
    return join(start, end)


def intersection(first: Coordinates, second: Coordinates) -> Vertex | None:
    """The one point on both lines, or None if they are parallel or the same.

    >>> intersection((1, -1, 0), (1, 2, -1))
    (Fraction(1, 3), Fraction(1, 3))
    """
    one, other = to_line(first), to_line(second)
    return to_vertex(meet(one, other)) if one[0] * other[1] != one[1] * other[0] else None
