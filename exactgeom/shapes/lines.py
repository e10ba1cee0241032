"""Exact answers about points (x, y) and lines (a, b, c), which stand for ax + by + c = 0."""

from exactgeom.errors import InputError
from exactgeom.kernel import predicates
from exactgeom.kernel.constructions import join, lift, meet, meet_planes
from exactgeom.kernel.numbers.rationals import Coordinates, Vertex, to_line, to_point, to_vertex
from exactgeom.kernel.predicates import Line, sign

__all__ = ["incircle", "intersection", "line_through", "orientation", "side"]


def orientation(p: Coordinates, q: Coordinates, r: Coordinates) -> int:
    """Say which way three points turn.

    Parameters
    ----------
    p, q, r : pair of numbers
        The points. A float stands for its binary value, and text for the decimal that it spells.

    Returns
    -------
    int
        1 if they turn left (counter-clockwise), -1 if they turn right, and 0 if they are on one line.

    Examples
    --------
    >>> orientation((0, 0), (1, 3), ("0.1", "0.3")), orientation((0, 0), (1, 3), (0.1, 0.3))
    (0, -1)
    """
    return sign(predicates.orientation(to_point(p), to_point(q), to_point(r)))


def incircle(p: Coordinates, q: Coordinates, r: Coordinates, s: Coordinates) -> int:
    """Say whether a point is inside the circle through three others.

    Parameters
    ----------
    p, q, r : pair of numbers
        Three points, counter-clockwise. If they are clockwise, the answer has the opposite sign. If they are on one
        line, that line is the circle. If two of them are equal, the answer is 0.
    s : pair of numbers
        The point to test.

    Returns
    -------
    int
        1 if s is inside the circle, 0 if it is on it, and -1 if it is outside. This is the sign of the usual in-circle
        determinant.

    Examples
    --------
    >>> [incircle((1, 0), (0, 1), (-1, 0), s) for s in [(0, 0), ("0.6", "-0.8"), (0.6, -0.8)]]
    [1, 0, -1]
    """
    first, second, third, tested = (lift(to_point(point)) for point in (p, q, r, s))
    # The three planes meet above the centre, and the plane of a point that is nearer to the centre passes below them.
    return -sign(predicates.clearance(tested, meet_planes(first, second, third)))


def side(line: Coordinates, point: Coordinates) -> int:
    """Say on which side of a line a point is.

    Parameters
    ----------
    line : triple of numbers
        (a, b, c) is the line ax + by + c = 0.
    point : pair of numbers
        The point (x, y).

    Returns
    -------
    int
        The sign of ax + by + c at the point.

    Examples
    --------
    >>> side((1, 1, -1), (0, 0))
    -1
    """
    return sign(predicates.side(to_line(line), to_point(point)))


def line_through(p: Coordinates, q: Coordinates) -> Line:
    """Find the line through two points.

    Parameters
    ----------
    p, q : pair of numbers
        Two distinct points.

    Returns
    -------
    tuple of int
        The line (a, b, c) in lowest terms. ax + by + c is positive to the left of the way from p to q.

    Examples
    --------
    >>> line_through((1, 0), (0, 1))
    (-1, -1, 1)
    """
    start, end = to_point(p), to_point(q)
    if start == end:
        raise InputError("a line needs two distinct points")
    return join(start, end)


def intersection(first: Coordinates, second: Coordinates) -> Vertex | None:
    """Find where two lines cross.

    Parameters
    ----------
    first, second : triple of numbers
        (a, b, c) is the line ax + by + c = 0.

    Returns
    -------
    (Fraction, Fraction) or None
        The one point on both lines, or None if they are parallel or the same.

    Examples
    --------
    >>> intersection((1, -1, 0), (1, 2, -1))
    (Fraction(1, 3), Fraction(1, 3))
    """
    one, other = to_line(first), to_line(second)
    if one[0] * other[1] == one[1] * other[0]:
        return None
    return to_vertex(meet(one, other))
