"""A check that some cells are the lower envelope of some planes.

It shares no code with the algorithms whose results it checks.

Why the claims are proof: planes are affine, so a plane that is lowest at each vertex of a convex cell is lowest
on all of it. Two different planes cannot both be lowest on an open set, so the cells do not overlap. Cells
inside the domain that do not overlap, and whose areas add up to the domain's, cover it.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from numbers import Integral
from typing import Any, NamedTuple, TypeAlias

from gmpy2 import mpq

from exactgeom.errors import InputError

__all__ = ["Claim", "check_cells", "check_envelope"]

_Point: TypeAlias = tuple[Any, Any]
_Plane: TypeAlias = tuple[Any, Any, Any]


class Claim(NamedTuple):
    """That the planes with the indices `winners` are lowest on a polygon, which is `share` of the domain."""

    winners: Sequence[int]
    vertices: Sequence[Iterable[Any]]
    share: Any = None


def _number(value: Any) -> Any:
    if type(value) in (int, Fraction, mpq):
        return mpq(value)
    if isinstance(value, Integral):
        return mpq(int(value))
    return mpq(*(Fraction(value) if isinstance(value, str) else value).as_integer_ratio())


def _exact(values: Iterable[Any], size: int) -> Any:
    """Read a point or a plane. Text and bytes can be unpacked too, but not into coordinates."""
    if not isinstance(values, (str, bytes, bytearray, memoryview, set, frozenset, dict)):
        try:
            numbers = tuple(map(_number, values))
        except (ArithmeticError, AttributeError, TypeError, ValueError):
            numbers = ()
        if len(numbers) == size:
            return numbers
    raise InputError(f"{values!r:.80} is not a tuple or a list of {size} finite numbers")


def _rows(planes: Any) -> Any:
    """A data frame iterates over its columns, not its rows."""
    if not hasattr(planes, "columns"):
        return planes
    return zip(
        *(planes[name].to_numpy() for name in getattr(planes, "column_names", planes.columns)), strict=True
    )


def _turn(p: _Point, q: _Point, r: _Point) -> Any:
    return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])


def _hull(points: Iterable[_Point]) -> list[_Point]:
    """The strict convex hull, counter-clockwise from the least point (Andrew's monotone chain)."""
    ordered = sorted(set(points))
    hull: list[_Point] = []
    for run in (ordered, ordered[::-1]):
        chain: list[_Point] = []
        for point in run:
            while len(chain) > 1 and _turn(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        hull += chain[:-1]
    return hull


def _sum(terms: Sequence[Any]) -> Any:
    half = len(terms) // 2
    return _sum(terms[:half]) + _sum(terms[half:]) if half > 4 else sum(terms)


def _area(ring: Sequence[_Point]) -> Any:
    return _sum([ring[i - 1][0] * y - ring[i - 1][1] * x for i, (x, y) in enumerate(ring)]) / 2


def _height(plane: _Plane, point: _Point) -> Any:
    return plane[0] * point[0] + plane[1] * point[1] + plane[2]


def _lowest_planes(points: Iterable[_Point], planes: Iterable[_Plane]) -> dict[_Point, _Plane]:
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


def _shown(point: _Point) -> str:
    return f"({point[0]}, {point[1]})"


def check_cells(
    planes: Iterable[Iterable[Any]],
    domain: Iterable[Iterable[Any]],
    claims: Sequence[Claim],
    name: Callable[[int], str] = "plane {}".format,
) -> str | None:
    """The first claim that fails, in words, or None if the cells are the envelope. `name` names a plane."""
    exact = [_exact(plane, 3) for plane in _rows(planes)]
    equal: dict[_Plane, list[int]] = {}
    for index, plane in enumerate(exact):
        equal.setdefault(plane, []).append(index)
    border = _hull(_exact(point, 2) for point in domain)
    if len(border) < 3:
        raise InputError("the domain has no area")
    whole = _area(border)
    rings = [[_exact(vertex, 2) for vertex in claim.vertices] for claim in claims]
    lowest = _lowest_planes({point for ring in rings for point in ring}, equal) if exact else {}
    outside = {p for p in lowest if any(_turn(border[i - 1], q, p) < 0 for i, q in enumerate(border))}
    seen: dict[_Plane, int] = {}
    shares = []
    for number, (claim, ring) in enumerate(zip(claims, rings, strict=True), 1):
        if not claim.winners or not all(0 <= index < len(exact) for index in claim.winners):
            return f"region {number} names no winner, or one that is not among the inputs"
        region, plane = f"region {number} ({name(claim.winners[0])})", exact[claim.winners[0]]
        hull = _hull(ring)
        if len(hull) < 3:
            return f"{region} has no area"
        start = ring.index(hull[0])
        if ring[start:] + ring[:start] not in (hull, hull[:1] + hull[:0:-1]):
            return f"{region} does not list the vertices of its strict convex hull, once round"
        if stray := outside.intersection(ring):
            return f"{region} has the vertex {_shown(min(stray))} outside the space"
        if sorted(claim.winners) != equal[plane]:
            return f"{region} must name exactly {', '.join(map(name, equal[plane]))}, once each"
        if seen.setdefault(plane, number) != number:
            return f"{region} has the same winners as region {seen[plane]}"
        for point in ring:
            if _height(lowest[point], point) < _height(plane, point):
                return f"{region} is beaten by {name(equal[lowest[point]][0])} at its vertex {_shown(point)}"
        shares.append(_area(hull) / whole)
        if claim.share is not None and _exact([claim.share], 1) != (shares[-1],):
            return f"{region} has a share that is not its size over that of the space, {shares[-1]}"
    if exact and _sum(shares) != 1:
        return "the shares do not add up to 1: part of the space has no region"
    return None


def check_envelope(planes: Iterable[Iterable[Any]], domain: Any, envelope: Any) -> str | None:
    """As `check_cells`, on the arguments and the result of `lower_envelope`.

    >>> from exactgeom import lower_envelope
    >>> planes, triangle = [(1, 0, 0), (0, 1, 0)], [(0, 0), (1, 0), (0, 1)]
    >>> envelope = lower_envelope(planes, triangle)
    >>> print(check_envelope(planes, triangle, envelope))
    None
    >>> print(check_envelope([*planes, (0, 0, 0.25)], triangle, envelope))
    region 1 (plane 0) is beaten by plane 2 at its vertex (1/2, 1/2)
    """
    claims = [Claim(cell.winners, cell.polygon.vertices) for cell in envelope.cells]
    return check_cells(planes, getattr(domain, "vertices", domain), claims)
