"""The checker's own numbers and plane geometry, on gmpy2's rationals."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from typing import cast

from gmpy2 import mpq

from exactgeom.errors import InputError

__all__ = [
    "Number",
    "Plane",
    "Point",
    "Row",
    "area",
    "exact_row",
    "exact_rows",
    "height",
    "lifted",
    "lowest_planes",
    "shown",
    "strict_hull",
    "total",
    "turn",
]

type Number = int | Fraction | float | Decimal | str
type Row = Iterable[Number]
type Point = tuple[mpq, ...]
"""(x, y)."""
type Plane = tuple[mpq, ...]
"""(a, b, c) is z = ax + by + c."""


def _exact(value: Number) -> mpq:
    """A float stands for its binary value, and text for the decimal or ratio that it spells."""
    if type(value) in (int, Fraction, mpq):
        return mpq(value)
    if isinstance(value, str):
        return mpq(Fraction(value))
    if isinstance(value, Integral):
        return mpq(int(value))
    return mpq(*value.as_integer_ratio())


def _geojson_positions(member: object) -> list[object]:
    if isinstance(member, Mapping):
        key = next(key for key in ("coordinates", "geometry", "geometries", "features") if key in member)
        return _geojson_positions(member[key])
    if isinstance(member, list | tuple) and all(isinstance(part, list | tuple | Mapping) for part in member):
        return [position for part in member for position in _geojson_positions(part)]
    return [member[:2] if isinstance(member, list | tuple) else member]


def exact_row(values: Row, size: int) -> tuple[mpq, ...]:
    """Read a point or a plane. Text, bytes and sets can be unpacked too, but not into coordinates."""
    if not isinstance(values, (str, bytes, bytearray, memoryview, set, frozenset, dict)):
        try:
            numbers = tuple(map(_exact, values))
        except ArithmeticError, AttributeError, TypeError, ValueError:
            numbers = ()
        if len(numbers) == size:
            return numbers
    raise InputError(f"{values!r:.80} is not a tuple or a list of {size} finite numbers")


def exact_rows(given: object, size: int) -> list[tuple[mpq, ...]]:
    """The rows of a sequence, an array or a data frame, or the vertices of a shape."""
    geometry = getattr(given, "_exact_geo_interface", None) or getattr(given, "__geo_interface__", given)
    if isinstance(geometry, Mapping):
        given = _geojson_positions(geometry)
    elif hasattr(given, "columns") and hasattr(given, "__getitem__"):
        # A data frame iterates over its columns, and one array of them all could round its integers.
        names = getattr(given, "column_names", given.columns)
        given = zip(*(given[name].to_numpy() for name in names), strict=True)
    rows = []
    for row in cast(Iterable[Row], given):
        if hasattr(row, "__geo_interface__") or (isinstance(row, Mapping) and "coordinates" in row):
            rows += exact_rows(row, size)
        else:
            rows.append(exact_row(row, size))
    return rows


def lifted(points: Sequence[Point], weights: Iterable[Number] | None) -> list[Plane]:
    """For each point, the squared distance from it less its weight, without the x**2 + y**2 that all share."""
    amounts = [0] * len(points) if weights is None else [exact_row([weight], 1)[0] for weight in weights]
    if len(amounts) != len(points):
        raise InputError(f"there are {len(points):,} points but {len(amounts):,} weights")
    return [(-2 * x, -2 * y, x * x + y * y - weight) for (x, y), weight in zip(points, amounts, strict=True)]


def shown(point: Point) -> str:
    return f"({point[0]}, {point[1]})"


def turn(p: Point, q: Point, r: Point) -> mpq:
    """Twice the area of a triangle, positive if it is counter-clockwise."""
    return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])


def strict_hull(points: Iterable[Point]) -> list[Point]:
    """The corners of the convex hull, counter-clockwise from the least point (Andrew's monotone chain)."""
    ordered = sorted(set(points))
    hull: list[Point] = []
    for run in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for point in run:
            while len(chain) > 1 and turn(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        hull += chain[:-1]
    return hull


def total(terms: Sequence[mpq]) -> mpq:
    """The sum, by halves, which keeps the denominators of a long sum short for as long as possible."""
    half = len(terms) // 2
    return total(terms[:half]) + total(terms[half:]) if half > 4 else sum(terms, mpq(0))


def area(ring: Sequence[Point]) -> mpq:
    return total([ring[i - 1][0] * y - ring[i - 1][1] * x for i, (x, y) in enumerate(ring)]) / 2


def height(plane: Plane, point: Point) -> mpq:
    return plane[0] * point[0] + plane[1] * point[1] + plane[2]


def lowest_planes(points: Iterable[Point], planes: Iterable[Plane]) -> dict[Point, Plane]:
    """A lowest plane at each point.

    The points are halved again and again. A group keeps the plane that is lowest at its middle point, and
    each plane that dips below that one somewhere on the group's bounding box: no other can be lower.
    """
    lowest = {}
    groups = [(list(points), list(planes), 0)]
    while groups:
        group, rivals, axis = groups.pop()
        if not group:
            continue
        group.sort(key=lambda point: (point[axis], point[1 - axis]))
        half = len(group) // 2
        x, y = middle = group.pop(half)
        heights = [a * x + b * y + c for a, b, c in rivals]
        a0, b0, c0 = lowest[middle] = best = rivals[heights.index(min(heights))]
        if len(group) > 2:
            xs, ys = zip(*group, strict=True)
            left, right, low, high = min(xs), max(xs), min(ys), max(ys)
            rivals = [best] + [
                (a, b, c)
                for a, b, c in rivals
                if (a - a0) * (left if a > a0 else right) + (b - b0) * (low if b > b0 else high) + c < c0
            ]
        groups += [(group[:half], rivals, 1 - axis), (group[half:], rivals, 1 - axis)]
    return lowest
