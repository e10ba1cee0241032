"""Points and lines built from others, on integers in homogeneous coordinates."""

from math import gcd

from exactgeom.kernel.predicates import Line, Plane, Point, SpacePoint

__all__ = ["boundary", "join", "lift", "meet", "meet_planes", "reduced"]


def reduced(x: int, y: int, w: int) -> Point:
    """The one way to write this point: no common factor, and w > 0."""
    factor = gcd(x, y, w) if w > 0 else -gcd(x, y, w)
    return x // factor, y // factor, w // factor


def _cross(u: tuple[int, int, int], v: tuple[int, int, int]) -> tuple[int, int, int]:
    (a, b, c), (d, e, f) = u, v
    return b * f - c * e, c * d - a * f, a * e - b * d


def meet(first: Line, second: Line) -> Point:
    """Where two lines that are not parallel cross."""
    return reduced(*_cross(first, second))


def join(p: Point, q: Point) -> Line:
    """The line through two distinct points, positive to the left of the way from p to q."""
    a, b, c = _cross(p, q)
    factor = gcd(a, b, c)
    return a // factor, b // factor, c // factor


def boundary(first: Plane, second: Plane) -> Line:
    """Where two planes are equally high, positive where the first is higher. a = b = 0 if they are parallel."""
    (a, b, c, d), (e, f, g, h) = first, second
    if d == h:
        return a - e, b - f, c - g
    return a * h - e * d, b * h - f * d, c * h - g * d


def meet_planes(first: Plane, second: Plane, third: Plane) -> SpacePoint:
    """The point on three planes. Its w is positive if their cells lie counter-clockwise around it."""
    a1, b1, c1, d1 = first
    a2, b2, c2, d2 = second
    a, b, c, d = third
    ab, ac, ad = a1 * b2 - b1 * a2, a1 * c2 - c1 * a2, a1 * d2 - d1 * a2
    bc, bd, cd = b1 * c2 - c1 * b2, b1 * d2 - d1 * b2, c1 * d2 - d1 * c2
    return (
        b * cd - c * bd + d * bc,
        c * ad - a * cd - d * ac,
        a * bd - b * ad + d * ab,
        b * ac - a * bc - c * ab,
    )


def lift(point: Point, weight: tuple[int, int] = (0, 1)) -> Plane:
    """The plane (-2x, -2y, x**2 + y**2 - weight), for a weight given as a numerator and a denominator.

    Its height above any place is the squared distance from the point, less the weight, less a term that is the same
    for all points. So the nearest point has the lowest plane.
    """
    x, y, w = point
    numerator, denominator = weight
    scale = w * denominator
    return -2 * x * scale, -2 * y * scale, (x * x + y * y) * denominator - numerator * w * w, w * scale
