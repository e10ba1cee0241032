"""Convex polygons."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias, TypeVar

from exactgeom.errors import InputError
from exactgeom.kernel.constructions import join, meet
from exactgeom.kernel.predicates import Line, Point, compare, orientation, side
from exactgeom.kernel.rationals import Coordinates, Vertex, to_line, to_point, to_vertex, total

__all__ = ["Domain", "Polygon", "as_polygon", "cyclic_pairs", "from_least", "unchecked_polygon"]

T = TypeVar("T")


def cyclic_pairs(ring: Sequence[T]) -> Iterator[tuple[T, T]]:
    """Each item with the next, and the last with the first."""
    return zip(ring, [*ring[1:], *ring[:1]], strict=True)


def from_least(ring: Sequence[Point]) -> tuple[Point, ...]:
    """The ring turned to start at its lexicographically least point."""
    least = 0
    for index in range(1, len(ring)):
        if compare(ring[index], ring[least]) < 0:
            least = index
    return (*ring[least:], *ring[:least])


def _convex_corners(points: Sequence[Point]) -> tuple[Point, ...]:
    ring = [p for p, q in cyclic_pairs(points) if p != q]
    turns = [orientation(ring[i - 1], p, q) for i, (p, q) in enumerate(cyclic_pairs(ring))]
    if not any(turns):
        raise InputError("a polygon needs three vertices that are not on one line")
    # A ring goes once round, and never doubles back, if it changes lexicographic direction only at two turns.
    rising = [compare(p, q) < 0 for p, q in cyclic_pairs(ring)]
    reversals = [turns[i] for i in range(len(ring)) if rising[i] != rising[i - 1]]
    if min(turns) < 0 < max(turns) or len(reversals) != 2 or not all(reversals):
        raise InputError("the vertices do not go once round a convex polygon")
    corners = [point for point, turn in zip(ring, turns, strict=True) if turn]
    return from_least(corners if max(turns) > 0 else corners[::-1])


@dataclass(frozen=True, init=False, repr=False)
class Polygon:
    """A convex polygon with positive area, given by its vertices in either direction.

    It is kept counter-clockwise from the lexicographically least vertex, with none repeated or collinear,
    so polygons that cover the same points are equal.

    >>> square = Polygon([(0, 2), (2, 2), (2, 0), (1, 0), (0, 0)])
    >>> square, square.area
    (Polygon([(0, 0), (2, 0), (2, 2), (0, 2)]), Fraction(4, 1))
    """

    corners: tuple[Point, ...]
    """The vertices as integers (x, y, w) in lowest terms."""

    def __init__(self, vertices: Iterable[Coordinates]) -> None:
        if not isinstance(vertices, Iterable):
            raise InputError(f"a polygon needs a list of vertices, not {type(vertices).__name__}")
        vars(self)["corners"] = _convex_corners([to_point(vertex) for vertex in vertices])

    def __repr__(self) -> str:
        shown = [tuple(int(v) if v.denominator == 1 else v for v in vertex) for vertex in self.vertices]
        return f"Polygon({shown})"

    @cached_property
    def vertices(self) -> tuple[Vertex, ...]:
        return tuple(map(to_vertex, self.corners))

    @cached_property
    def area(self) -> Fraction:
        return total((p[0] * q[1] - q[0] * p[1], 2 * p[2] * q[2]) for p, q in cyclic_pairs(self.corners))

    @cached_property
    def centroid(self) -> Vertex:
        """The centre of its area.

        >>> Polygon([(0, 0), (2, 0), (1, 1), (0, 1)]).centroid
        (Fraction(7, 9), Fraction(4, 9))
        """
        edges = [(p, q, p[0] * q[1] - q[0] * p[1]) for p, q in cyclic_pairs(self.corners)]
        x, y = (
            total(((p[k] * q[2] + q[k] * p[2]) * cross, 6 * (p[2] * q[2]) ** 2) for p, q, cross in edges)
            for k in (0, 1)
        )
        return x / self.area, y / self.area

    @cached_property
    def sides(self) -> tuple[Line, ...]:
        """The line from each vertex to the next, positive inside."""
        return tuple(join(p, q) for p, q in cyclic_pairs(self.corners))

    def contains(self, point: Coordinates) -> bool:
        """Whether the point is inside or on the boundary."""
        exact = to_point(point)
        return all(side(line, exact) >= 0 for line in self.sides)

    def chord(self, line: Line) -> list[tuple[int, Point]]:
        """The two points where a line passes through the boundary, or none if it misses the inside.

        Each comes with the index of its side; a vertex belongs to the side that starts there.
        """
        signs = [side(line, corner) for corner in self.corners]
        if not min(signs) < 0 < max(signs):
            return []
        return [
            (index, meet(line, self.sides[index]))
            for index, (here, after) in enumerate(cyclic_pairs(signs))
            if here == 0 or here < 0 < after or after < 0 < here
        ]

    def clip(self, half_plane: Coordinates) -> "Polygon | None":
        """The part where ax + by + c >= 0, or None if that part has no area.

        >>> Polygon([(0, 0), (2, 0), (0, 2)]).clip((1, -1, 0))
        Polygon([(0, 0), (2, 0), (1, 1)])
        """
        line = to_line(half_plane)
        cuts = dict(self.chord(line))
        if not cuts:
            return self if any(side(line, corner) > 0 for corner in self.corners) else None
        kept = []
        for index, corner in enumerate(self.corners):
            if side(line, corner) > 0:
                kept.append(corner)
            if index in cuts:
                kept.append(cuts[index])
        return unchecked_polygon(from_least(kept))


def unchecked_polygon(corners: tuple[Point, ...]) -> Polygon:
    """Build a polygon for this package's algorithms, whose corners are already in the form that it keeps."""
    polygon = object.__new__(Polygon)
    object.__setattr__(polygon, "corners", corners)
    return polygon


Domain: TypeAlias = Polygon | Iterable[Coordinates]


def as_polygon(domain: Domain) -> Polygon:
    return domain if isinstance(domain, Polygon) else Polygon(domain)
