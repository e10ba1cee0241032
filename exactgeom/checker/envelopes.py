"""A check that some cells are the lower envelope of some planes. A Voronoi diagram is such an envelope.

Why the claims are proof: planes are affine, so a plane that is lowest at each vertex of a convex cell is lowest
on all of it. Two different planes cannot both be lowest on an open set, so the cells do not overlap. Cells
inside the domain that do not overlap, and whose areas add up to the domain's, cover it.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol

from exactgeom.checker.arithmetic import (
    Number,
    Plane,
    Row,
    area,
    exact_row,
    exact_rows,
    height,
    lifted,
    lowest_planes,
    shown,
    strict_hull,
    total,
    turn,
)
from exactgeom.errors import InputError

__all__ = ["Claim", "check_cells", "check_envelope", "check_voronoi"]


class Claim(NamedTuple):
    """The claim that some planes are lowest on a polygon.

    Attributes
    ----------
    winners : sequence of int
        The indices of those planes.
    vertices : sequence of pairs
        The corners of the polygon, in either direction.
    share : number, optional
        The polygon's area over that of the domain.

    Examples
    --------
    >>> Claim([0], [(0, 0), (1, 0), (0, 1)], share=1).winners
    [0]
    """

    winners: Sequence[int]
    vertices: Sequence[Row]
    share: Number | None = None


class _Polygon(Protocol):
    @property
    def vertices(self) -> Sequence[Row]: ...


class _Cell(Protocol):
    @property
    def winners(self) -> Sequence[int]: ...

    @property
    def polygon(self) -> _Polygon: ...


class _Envelope(Protocol):
    @property
    def cells(self) -> Sequence[_Cell]: ...


class _Diagram(Protocol):
    @property
    def cells(self) -> Sequence[_Polygon | None]: ...


def _equal_planes(planes: Iterable[Plane]) -> dict[Plane, list[int]]:
    equal: dict[Plane, list[int]] = {}
    for index, plane in enumerate(planes):
        equal.setdefault(plane, []).append(index)
    return equal


def check_cells(
    planes: Iterable[Row],
    domain: object,
    claims: Sequence[Claim],
    name: Callable[[int], str] = "plane {}".format,
) -> str | None:
    """Check that some cells, from any program, are the lower envelope of some planes.

    Parameters
    ----------
    planes : sequence of triples, or array of shape (n, 3)
        The row (a, b, c) is the plane z = ax + by + c.
    domain : Polygon, sequence of pairs, or anything with `__geo_interface__`
        A convex polygon.
    claims : sequence of Claim
        One for each cell.
    name : callable, optional
        Gives the name by which a message calls the plane with an index.

    Returns
    -------
    str or None
        The first claim that fails, in words, or None if the cells are the envelope.

    Examples
    --------
    >>> triangle = [(0, 0), (1, 0), (0, 1)]
    >>> check_cells([(1, 0, 0), (0, 1, 0)], triangle, [Claim([0], triangle)])
    'region 1 (plane 0) is beaten by plane 1 at its vertex (1, 0)'
    """
    exact_planes = exact_rows(planes, 3)
    equal = _equal_planes(exact_planes)
    border = strict_hull(exact_rows(getattr(domain, "vertices", domain), 2))
    if len(border) < 3:
        raise InputError("the domain has no area")
    whole = area(border)
    rings = [[exact_row(vertex, 2) for vertex in claim.vertices] for claim in claims]
    lowest = lowest_planes({point for ring in rings for point in ring}, equal) if equal else {}
    outside = {p for p in lowest if any(turn(border[i - 1], q, p) < 0 for i, q in enumerate(border))}
    seen: dict[Plane, int] = {}
    shares = []
    for number, (claim, ring) in enumerate(zip(claims, rings, strict=True), 1):
        if not claim.winners or not all(0 <= index < len(exact_planes) for index in claim.winners):
            return f"region {number} names no winner, or one that is not among the inputs"
        region, plane = f"region {number} ({name(claim.winners[0])})", exact_planes[claim.winners[0]]
        hull = strict_hull(ring)
        if len(hull) < 3:
            return f"{region} has no area"
        start = ring.index(hull[0])
        if ring[start:] + ring[:start] not in (hull, hull[:1] + hull[:0:-1]):
            return f"{region} does not list the vertices of its strict convex hull, once round"
        if stray := outside.intersection(ring):
            return f"{region} has the vertex {shown(min(stray))} outside the space"
        if sorted(claim.winners) != equal[plane]:
            return f"{region} must name exactly {', '.join(map(name, equal[plane]))}, once each"
        if seen.setdefault(plane, number) != number:
            return f"{region} has the same winners as region {seen[plane]}"
        for point in ring:
            if height(lowest[point], point) < height(plane, point):
                return f"{region} is beaten by {name(equal[lowest[point]][0])} at its vertex {shown(point)}"
        shares.append(area(hull) / whole)
        if claim.share is not None and exact_row([claim.share], 1) != (shares[-1],):
            return f"{region} has a share that is not its size over that of the space, {shares[-1]}"
    if equal and total(shares) != 1:
        return "the shares do not add up to 1: part of the space has no region"
    return None


def check_envelope(planes: Iterable[Row], domain: object, envelope: _Envelope) -> str | None:
    """Check a result of `lower_envelope`.

    Parameters
    ----------
    planes, domain
        The arguments of `lower_envelope`.
    envelope : Envelope
        Its result.

    Returns
    -------
    str or None
        The first claim that fails, in words, or None if the envelope is right.

    Examples
    --------
    >>> from exactgeom import lower_envelope
    >>> planes, triangle = [(1, 0, 0), (0, 1, 0)], [(0, 0), (1, 0), (0, 1)]
    >>> envelope = lower_envelope(planes, triangle)
    >>> print(check_envelope(planes, triangle, envelope))
    None
    >>> print(check_envelope([*planes, (0, 0, 0.25)], triangle, envelope))
    region 1 (plane 0) is beaten by plane 2 at its vertex (1/2, 1/2)
    """
    return check_cells(
        planes, domain, [Claim(cell.winners, cell.polygon.vertices) for cell in envelope.cells]
    )


def check_voronoi(
    points: object, domain: object, diagram: _Diagram, weights: Iterable[Number] | None = None
) -> str | None:
    """Check a result of `voronoi`.

    Parameters
    ----------
    points, domain, weights
        The arguments of `voronoi`.
    diagram : VoronoiDiagram
        Its result.

    Returns
    -------
    str or None
        The first claim that fails, in words, or None if the diagram is right.

    Examples
    --------
    >>> from exactgeom import voronoi
    >>> points, box = [(0, 0), (2, 0)], [(0, 0), (2, 0), (2, 1), (0, 1)]
    >>> print(check_voronoi(points, box, voronoi(points, box)))
    None
    >>> print(check_voronoi(points, box, voronoi(points, box), weights=[0, 1]))
    region 1 (point 0) is beaten by point 1 at its vertex (1, 0)
    """
    planes = lifted(exact_rows(points, 2), weights)
    if len(diagram.cells) != len(planes):
        return f"there are {len(planes)} points but {len(diagram.cells)} cells"
    equal = _equal_planes(planes)
    claims = []
    for index, (plane, cell) in enumerate(zip(planes, diagram.cells, strict=True)):
        if cell is not None:
            if index != equal[plane][0]:
                return f"point {index} has a cell, but it repeats point {equal[plane][0]}"
            claims.append(Claim(equal[plane], cell.vertices))
    return check_cells(planes, domain, claims, "point {}".format)
