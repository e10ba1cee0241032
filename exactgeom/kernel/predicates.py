"""Every sign that the geometry decides, on integers in homogeneous coordinates.

A function here returns an integer whose sign is the answer. None of them builds an object.
"""

from collections.abc import Sequence

__all__ = [
    "Line",
    "Plane",
    "Point",
    "SpacePoint",
    "clearance",
    "compare",
    "encloses",
    "orientation",
    "side",
    "sign",
]

type Point = tuple[int, int, int]
"""(x, y, w) with w > 0 is the point (x/w, y/w)."""
type Line = tuple[int, int, int]
"""(a, b, c) is the line ax + by + c = 0."""
type Plane = tuple[int, int, int, int]
"""(a, b, c, d) with d > 0 is the plane z = (ax + by + c)/d. With d = 0 it is the wall on a line."""
type SpacePoint = tuple[int, int, int, int]
"""(x, y, w, t) with w > 0 is the point (x/w, y/w) at the height -t/w."""


def side(line: Line, point: Point) -> int:
    """The sign of ax + by + c at the point."""
    return line[0] * point[0] + line[1] * point[1] + line[2] * point[2]


def orientation(p: Point, q: Point, r: Point) -> int:
    """Positive if p, q, r turn left, zero if they are collinear."""
    (px, py, pw), (qx, qy, qw), (rx, ry, rw) = p, q, r
    return px * (qy * rw - qw * ry) - py * (qx * rw - qw * rx) + pw * (qx * ry - qy * rx)


def compare(p: Point, q: Point) -> int:
    """Negative if p comes before q by x and then by y, zero if they are one point."""
    by_x = p[0] * q[2] - q[0] * p[2]
    return by_x if by_x != 0 else p[1] * q[2] - q[1] * p[2]


def clearance(plane: Plane, point: SpacePoint) -> int:
    """Positive if the plane passes above the point, negative if below."""
    a, b, c, d = plane
    x, y, w, t = point
    return a * x + b * y + c * w + d * t


def encloses(ring: Sequence[Point], point: Point) -> bool:
    """Whether a simple polygon, convex or not, has the point inside. The point is not on its boundary."""
    crossings = 0
    for p, q in zip(ring, [*ring[1:], ring[0]], strict=True):
        p_before, q_before = compare(p, point) < 0, compare(q, point) < 0
        # The edge passes from one side of the point to the other, and does so beneath it.
        if p_before != q_before and (orientation(p, q, point) > 0) == p_before:
            crossings += 1
    return crossings % 2 == 1


def sign(value: int) -> int:
    """1, 0 or -1."""
    if value == 0:
        return 0
    return 1 if value > 0 else -1
