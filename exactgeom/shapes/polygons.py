"""Convex polygons."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from exactgeom.errors import InputError
from exactgeom.io.positions import HasGeoInterface, as_geojson
from exactgeom.kernel.constructions import join, meet
from exactgeom.kernel.numbers.rationals import Coordinates, Vertex, to_line, to_point, to_vertex, total
from exactgeom.kernel.numbers.rows import read_points
from exactgeom.kernel.predicates import Line, Point, compare, orientation, side
from exactgeom.results import Columns, Result
from exactgeom.shapes.drawing import svg
from exactgeom.shapes.geojson import GeoJSON, mapping_of, polygons_in
from exactgeom.shapes.saving import parts_from_json, parts_to_json, point_text

__all__ = [
    "Domain",
    "Polygon",
    "as_polygon",
    "centre_of_area",
    "convex_corners",
    "cyclic_pairs",
    "enclosed_area",
    "from_least",
    "unchecked_polygon",
    "vertices_text",
]


_MAX_SHOWN_VERTICES = 12
_MAX_SHOWN_BITS = 1000


def cyclic_pairs[T](ring: Sequence[T]) -> Iterator[tuple[T, T]]:
    """Each item with the next, and the last with the first."""
    return zip(ring, [*ring[1:], *ring[:1]], strict=True)


def from_least(ring: Sequence[Point]) -> tuple[Point, ...]:
    """The ring turned to start at its lexicographically least point."""
    least = 0
    for index in range(1, len(ring)):
        if compare(ring[index], ring[least]) < 0:
            least = index
    return (*ring[least:], *ring[:least])


def enclosed_area(sides: Iterable[tuple[Point, Point]]) -> Fraction:
    """Return the area to the left of directed sides that form closed rings, by the shoelace formula."""
    return total((p[0] * q[1] - q[0] * p[1], 2 * p[2] * q[2]) for p, q in sides)


def centre_of_area(sides: Iterable[tuple[Point, Point]], area: Fraction) -> Vertex:
    """Return the centroid of the `enclosed_area` of the same sides."""
    terms = [(p, q, p[0] * q[1] - q[0] * p[1]) for p, q in sides]
    x, y = (
        total(((p[k] * q[2] + q[k] * p[2]) * cross, 6 * (p[2] * q[2]) ** 2) for p, q, cross in terms)
        for k in (0, 1)
    )
    return x / area, y / area


def vertices_text(vertices: Sequence[Vertex]) -> str:
    """Write vertices as a Python list for a repr, or only their number if that would be long.

    >>> vertices_text([(Fraction(1), Fraction(1, 3))]), vertices_text([(Fraction(0), Fraction(0))] * 1000)
    ('[(1, Fraction(1, 3))]', '<1,000 vertices>')
    """
    if len(vertices) <= _MAX_SHOWN_VERTICES:
        numbers = [part for vertex in vertices for value in vertex for part in value.as_integer_ratio()]
        if sum(number.bit_length() for number in numbers) <= _MAX_SHOWN_BITS:
            return str([tuple(int(v) if v.denominator == 1 else v for v in vertex) for vertex in vertices])
    return f"<{len(vertices):,} vertices>"


def convex_corners(points: Sequence[Point]) -> tuple[Point, ...]:
    """Return the strict corners in canonical order, or refuse the ring with the vertex at fault."""
    numbers = [index for index, (p, q) in enumerate(cyclic_pairs(points)) if p != q]
    ring = [points[index] for index in numbers]
    turns = [orientation(ring[i - 1], p, q) for i, (p, q) in enumerate(cyclic_pairs(ring))]
    if not any(turns):
        raise InputError("a polygon needs three vertices that are not on one line")

    def refusal(place: int, fault: str) -> InputError:
        vertex = f"vertex {numbers[place]}, {point_text(ring[place])}"
        return InputError(f"the vertices do not go once round a convex polygon: the ring {fault} at {vertex}")

    # A ring goes once round, and never doubles back, if it changes lexicographic direction only at two turns.
    rising = [compare(p, q) < 0 for p, q in cyclic_pairs(ring)]
    reversals = [i for i in range(len(ring)) if rising[i] != rising[i - 1]]
    for place in reversals:
        if not turns[place]:
            raise refusal(place, "doubles back")
    if min(turns) < 0 < max(turns):
        direction = turns[ring.index(from_least(ring)[0])]
        raise refusal(next(i for i, turn in enumerate(turns) if turn * direction < 0), "turns the wrong way")
    if len(reversals) > 2:
        raise refusal(reversals[2], "starts a second time round")
    corners = [point for point, turn in zip(ring, turns, strict=True) if turn]
    return from_least(corners if max(turns) > 0 else corners[::-1])


def _only_ring(parts: Sequence[Sequence[Sequence[Coordinates]]]) -> Sequence[Coordinates]:
    if len(parts) != 1 or len(parts[0]) != 1:
        raise InputError("a Polygon is one convex piece with no holes; PolygonSet takes any shape")
    return parts[0][0]


def _ring_of(shape: Domain) -> Iterable[Coordinates]:
    if (mapping := as_geojson(shape)) is not None:
        return _only_ring(polygons_in(mapping))
    if hasattr(shape, "__array__"):
        return map(to_vertex, read_points(shape, copy=False))
    if not isinstance(shape, Iterable):
        raise InputError(f"a polygon needs a list of vertices, not {type(shape).__name__}")
    return shape


@dataclass(frozen=True, init=False, repr=False)
class Polygon(Result):
    """A convex polygon with positive area. `PolygonSet` takes polygons of any shape.

    It is kept counter-clockwise from the lexicographically least vertex, with none repeated or collinear,
    so polygons that cover the same points are equal.

    Parameters
    ----------
    vertices : list of (x, y), GeoJSON mapping, or object with `__geo_interface__`
        One ring, in either direction.

    Attributes
    ----------
    corners : tuple of (int, int, int)
        The vertices as integers (x, y, w) in lowest terms, which stand for (x/w, y/w).

    Raises
    ------
    InputError
        If the vertices do not go once round a convex polygon. The message names the vertex at fault.

    Examples
    --------
    >>> square = Polygon([(0, 2), (2, 2), (2, 0), (1, 0), (0, 0)])
    >>> square, square.area
    (Polygon([(0, 0), (2, 0), (2, 2), (0, 2)]), Fraction(4, 1))
    """

    corners: tuple[Point, ...]

    def __init__(self, vertices: Domain) -> None:
        points: list[Point] = []
        for vertex in _ring_of(vertices):
            try:
                points.append(to_point(vertex))
            except InputError as error:
                raise InputError(f"vertex {len(points)}: {error}") from None
        vars(self)["corners"] = convex_corners(points)

    def __repr__(self) -> str:
        return f"Polygon({vertices_text(self.vertices)})"

    @cached_property
    def vertices(self) -> tuple[Vertex, ...]:
        """The vertices as pairs of Fractions."""
        return tuple(map(to_vertex, self.corners))

    @cached_property
    def area(self) -> Fraction:
        """The exact area."""
        return enclosed_area(cyclic_pairs(self.corners))

    @cached_property
    def centroid(self) -> Vertex:
        """The centre of its area.

        >>> Polygon([(0, 0), (2, 0), (1, 1), (0, 1)]).centroid
        (Fraction(7, 9), Fraction(4, 9))
        """
        return centre_of_area(cyclic_pairs(self.corners), self.area)

    @cached_property
    def sides(self) -> tuple[Line, ...]:
        """The line from each vertex to the next, positive inside."""
        return tuple(join(p, q) for p, q in cyclic_pairs(self.corners))

    def contains(self, point: Coordinates) -> bool:
        """Say whether a point is inside or on the boundary.

        Parameters
        ----------
        point : (x, y)

        Returns
        -------
        bool

        Examples
        --------
        >>> Polygon([(0, 0), (1, 0), (0, 1)]).contains(("1/3", "2/3"))
        True
        """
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

    def clip(self, half_plane: Coordinates) -> Polygon | None:
        """Keep the part on one side of a line.

        Parameters
        ----------
        half_plane : (a, b, c)
            The points at which ax + by + c >= 0.

        Returns
        -------
        Polygon or None
            None if that part has no area.

        Examples
        --------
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

    @property
    def __geo_interface__(self) -> dict[str, object]:
        """The polygon as GeoJSON. This rounds its vertices to floats, as `PolygonSet.__geo_interface__` does."""
        with suppress(InputError, OverflowError):
            floats = [(x / w, y / w) for x, y, w in self.corners]
            ring = list(map(to_point, floats))
            if convex_corners(ring) == tuple(ring):
                return mapping_of([[floats]])
        # Rounding has bent or flattened the ring. Only then is numpy loaded, to make it valid again.
        from exactgeom.shapes.overlay import rounded_geojson
        from exactgeom.subdivision.rings import Rings

        return rounded_geojson(Rings.from_ring(self.corners))

    @property
    def _exact_geo_interface(self) -> dict[str, object]:
        return mapping_of([[self.vertices]])

    def to_json(self) -> str:
        """Write the polygon as JSON text, with nothing rounded.

        Returns
        -------
        str
            Text that `Polygon.from_json` and `PolygonSet.from_json` read back.

        Examples
        --------
        >>> print(Polygon([(0, 0), (1, 0), (0, "1/3")]).to_json())
        {"format": "exactgeom.shape/1", "parts": [{"shell": [["0", "0"], ["1", "0"], ["0", "1/3"]], "holes": []}]}
        """
        return parts_to_json([[self.corners]])

    @classmethod
    def from_json(cls, text: str | bytes) -> Polygon:
        """Read a saved shape that is one convex polygon.

        Parameters
        ----------
        text : str or bytes
            What `to_json` wrote.

        Returns
        -------
        Polygon

        Examples
        --------
        >>> Polygon.from_json(Polygon([(0, 0), (1, 0), (0, 1)]).to_json())
        Polygon([(0, 0), (1, 0), (0, 1)])
        """
        return cls(_only_ring(parts_from_json(text)))

    def _table(self) -> Columns:
        return {"x": [x for x, _ in self.vertices], "y": [y for _, y in self.vertices]}

    def _repr_svg_(self) -> str:
        return svg("A polygon", regions=[[self.vertices]])


def unchecked_polygon(corners: tuple[Point, ...]) -> Polygon:
    """Build a polygon for this package's algorithms, whose corners are already in the form that it keeps."""
    polygon = object.__new__(Polygon)
    object.__setattr__(polygon, "corners", corners)
    return polygon


type Domain = Polygon | Iterable[Coordinates] | GeoJSON | HasGeoInterface


def as_polygon(domain: Domain) -> Polygon:
    """Return the domain as a Polygon, which it may be already."""
    return domain if isinstance(domain, Polygon) else Polygon(domain)
