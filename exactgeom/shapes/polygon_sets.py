"""Any polygons with holes, and exact set operations on them."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from exactgeom.errors import InputError, at
from exactgeom.io.positions import HasGeoInterface, as_geojson
from exactgeom.kernel.numbers.arrays import Floats
from exactgeom.kernel.numbers.rationals import Coordinates, Vertex, to_point, to_vertex
from exactgeom.kernel.predicates import Point
from exactgeom.results import Columns, Result
from exactgeom.runtime.collector import collector_paused
from exactgeom.shapes.drawing import svg
from exactgeom.shapes.geojson import GeoJSON, mapping_of
from exactgeom.shapes.overlay import BOTH, FIRST_ONLY, SECOND_ONLY, overlay, rounded, rounded_geojson
from exactgeom.shapes.parts import PolygonPart, vertex_table
from exactgeom.shapes.polygons import Polygon, centre_of_area, enclosed_area, vertices_text
from exactgeom.shapes.reading import read_parts, read_shape
from exactgeom.shapes.saving import parts_from_json, parts_to_json
from exactgeom.shapes.validity import canonical
from exactgeom.subdivision.rings import Rings

__all__ = ["PolygonSet", "Shape", "unchecked_polygon_set"]

type Shape = PolygonSet | PolygonPart | Polygon | Iterable[Coordinates] | GeoJSON | HasGeoInterface

_MOVE_TO, _LINE_TO, _CLOSE = 1, 2, 79
"""The codes of `matplotlib.path.Path`."""
_MAX_DRAWN_VERTICES = 200_000


def _rings_of(shape: Shape) -> Rings:
    """Read a shape without checking it."""
    if isinstance(shape, PolygonSet):
        return shape._rings
    if isinstance(shape, Polygon):
        return Rings.from_ring(shape.corners)
    return read_shape(shape)


class PolygonSet(Result):
    """An area of the plane that is bounded by straight sides: any number of polygons, with any holes.

    `a & b`, `a | b`, `a - b` and `a ^ b` are the intersection, union, difference and symmetric difference. The second
    operand may be any shape. Nothing is rounded, so results can be chained. They are regularised: a result is the
    closure of its inside, so shapes that only touch have an empty intersection. Sets that cover the same points are
    equal, hash alike and have the same `parts`. An empty set is false.

    Parameters
    ----------
    shape : Polygon, list of vertices, GeoJSON mapping, or object with `__geo_interface__`, optional
        A ring may run either way, and may repeat its first vertex. It may touch itself or double back; what has no
        area is dropped. The polygons of a MultiPolygon or a collection are united. The default is the empty set.

    Raises
    ------
    InputError
        If a ring crosses itself, or a hole reaches outside its shell or into another. The message gives the point.

    Examples
    --------
    >>> frame = PolygonSet([(0, 0), (3, 0), (3, 3), (0, 3)]) - [(1, 1), (2, 1), (2, 2), (1, 2)]
    >>> frame.area, len(frame.parts[0].holes), frame.locate((1.5, 1.5))
    (Fraction(8, 1), 1, -1)
    >>> frame & [(0, 0), (1, 0), (0, "1/3")]
    PolygonSet([(0, 0), (1, 0), (0, Fraction(1, 3))])
    >>> PolygonSet([(0, 0), (1, 1), (1, 0), (0, 1)])
    Traceback (most recent call last):
    exactgeom.errors.InputError: the ring crosses itself at (1/2, 1/2)
    """

    _rings: Rings
    __array_ufunc__ = None
    """This makes numpy leave `array & polygon_set` to this class."""

    def __init__(self, shape: Shape = ()) -> None:
        rings = _rings_of(shape)
        self._rings = rings if isinstance(shape, PolygonSet | Polygon) else canonical(rings)

    @classmethod
    def union_all(cls, shapes: Iterable[Shape] | GeoJSON | HasGeoInterface) -> PolygonSet:
        """Unite many shapes in one pass, which is far quicker than one `|` after another.

        Parameters
        ----------
        shapes : iterable
            Each is anything that `PolygonSet` takes. A collection with `__geo_interface__` serves too.

        Returns
        -------
        PolygonSet

        Examples
        --------
        >>> PolygonSet.union_all([(x, 0), (x + 2, 0), (x + 2, 1), (x, 1)] for x in range(5))
        PolygonSet([(0, 0), (6, 0), (6, 1), (0, 1)])
        """
        if (collection := as_geojson(shapes)) is not None:
            return cls(collection)
        if not isinstance(shapes, Iterable):
            raise InputError(f"the shapes must be a list, not {type(shapes).__name__}")
        every = []
        for number, shape in enumerate(shapes):
            with at(f"shape {number}"):
                every.append(_rings_of(shape))
        return unchecked_polygon_set(canonical(Rings.joined(every))) if every else cls()

    def _combined(self, other: Shape, *kept: int) -> PolygonSet:
        return unchecked_polygon_set(overlay(self._rings, PolygonSet(other)._rings, kept))

    def __and__(self, other: Shape) -> PolygonSet:
        return self._combined(other, BOTH)

    def __or__(self, other: Shape) -> PolygonSet:
        return self._combined(other, FIRST_ONLY, SECOND_ONLY, BOTH)

    def __xor__(self, other: Shape) -> PolygonSet:
        return self._combined(other, FIRST_ONLY, SECOND_ONLY)

    def __sub__(self, other: Shape) -> PolygonSet:
        return self._combined(other, FIRST_ONLY)

    def __rsub__(self, other: Shape) -> PolygonSet:
        return self._combined(other, SECOND_ONLY)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PolygonSet):
            return NotImplemented
        return self._rings.identity() == other._rings.identity()

    def __hash__(self) -> int:
        return hash(self._rings.identity())

    def __bool__(self) -> bool:
        return self._rings.part_count > 0

    def __getstate__(self) -> dict[str, Rings]:
        return {"_rings": self._rings}

    def __repr__(self) -> str:
        parts, rings, vertices = (
            self._rings.part_count,
            len(self._rings.ring_bounds) - 1,
            len(self._rings.vertices),
        )
        if rings == 0:
            return "PolygonSet()"
        if rings == 1 and vertices <= 12 and not (text := vertices_text(self.parts[0].shell)).startswith("<"):
            return f"PolygonSet({text})"
        return f"<PolygonSet: parts={parts:,}, holes={rings - parts:,}, vertices={vertices:,}>"

    @cached_property
    def parts(self) -> tuple[PolygonPart, ...]:
        """The connected pieces, in the order of their least vertices. Pieces that touch at points are separate."""
        with collector_paused():
            nested = self._rings.nested(list(map(to_vertex, self._rings.points.exact())))
            return tuple(PolygonPart(tuple(shell), tuple(map(tuple, holes))) for shell, *holes in nested)

    def _sides(self) -> list[tuple[Point, Point]]:
        points = self._rings.points.exact()
        return [
            (points[before], point)
            for before, point in zip(self._rings.previous().tolist(), points, strict=True)
        ]

    @cached_property
    def area(self) -> Fraction:
        """The exact area."""
        with collector_paused():
            return enclosed_area(self._sides())

    @cached_property
    def centroid(self) -> Vertex | None:
        """The exact centre of the area, or None if the set is empty."""
        with collector_paused():
            return centre_of_area(self._sides(), self.area) if self else None

    def locate(self, point: Coordinates) -> int:
        """Say where a point lies.

        Parameters
        ----------
        point : (x, y)

        Returns
        -------
        int
            1 inside, 0 on the boundary, and -1 outside.

        Examples
        --------
        >>> triangle = PolygonSet([(0, 0), (1, 0), (0, 1)])
        >>> triangle.locate((0.25, 0.25)), triangle.locate(("1/3", "2/3")), triangle.locate((1, 1))
        (1, 0, -1)
        """
        return self._rings.locate(to_point(point))

    @cached_property
    def _rounded(self) -> Rings:
        return rounded(self._rings)

    @property
    def __geo_interface__(self) -> dict[str, object]:
        """The set as a GeoJSON Polygon or MultiPolygon. This rounds its vertices to floats.

        The result is valid in the OGC's sense all the same: a sliver that rounding flattens or turns over is dropped.
        """
        return rounded_geojson(self._rounded)

    @property
    def _exact_geo_interface(self) -> dict[str, object]:
        return mapping_of([[part.shell, *part.holes] for part in self.parts])

    def to_path(self) -> tuple[Floats, NDArray[np.uint8]]:
        """Give the arrays for matplotlib, as in `ax.add_patch(PathPatch(Path(*shape.to_path())))`. This rounds.

        Returns
        -------
        vertices : (n, 2) array of float
            Every ring, with its first vertex again at its end.
        codes : array of int
            The codes with which `matplotlib.path.Path` starts, continues and closes each ring.

        Examples
        --------
        >>> PolygonSet([(0, 0), (1, 0), (0, 1)]).to_path()[1].tolist()
        [1, 2, 2, 79]
        """
        points, bounds = self._rounded.points, self._rounded.ring_bounds
        vertices = np.column_stack([points.x, points.y])
        codes = np.full(len(points), _LINE_TO, dtype=np.uint8)
        codes[bounds[:-1]] = _MOVE_TO
        return np.insert(vertices, bounds[1:], vertices[bounds[:-1]], axis=0), np.insert(
            codes, bounds[1:], _CLOSE
        )

    def to_json(self) -> str:
        """Write the set as JSON text, with nothing rounded.

        Returns
        -------
        str
            Text that `from_json` reads back.

        Examples
        --------
        >>> triangle = PolygonSet([(0, 0), (1, 0), (0, "1/3")])
        >>> PolygonSet.from_json(triangle.to_json()) == triangle
        True
        """
        return parts_to_json(self._rings.nested(self._rings.points.exact()))

    @classmethod
    def from_json(cls, text: str | bytes) -> PolygonSet:
        """Read a saved shape, and check it as any other input is checked.

        Parameters
        ----------
        text : str or bytes
            What `to_json` wrote, for a PolygonSet or a Polygon.

        Returns
        -------
        PolygonSet

        Examples
        --------
        >>> PolygonSet.from_json('{"format": "exactgeom.shape/1", "parts": []}')
        PolygonSet()
        """
        return unchecked_polygon_set(canonical(read_parts(parts_from_json(text))))

    def _table(self) -> Columns:
        return vertex_table(self.parts)

    def _repr_svg_(self) -> str | None:
        if not self:
            return svg("An empty polygon set")
        if len(self._rings.vertices) > _MAX_DRAWN_VERTICES:
            return None
        return svg(
            "A polygon set", regions=[[ring for part in self.parts for ring in (part.shell, *part.holes)]]
        )


def unchecked_polygon_set(rings: Rings) -> PolygonSet:
    """Build a polygon set for this package's algorithms, whose rings are already canonical."""
    result = object.__new__(PolygonSet)
    result._rings = rings
    return result
