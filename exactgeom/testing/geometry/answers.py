"""Reading what a function under test returns. Nothing is judged here, and nothing is rounded."""

import reprlib
import sys
from collections.abc import Iterable, Mapping
from operator import index as whole_number
from typing import SupportsIndex, cast

from exactgeom.errors import InputError, at
from exactgeom.io.positions import as_geojson
from exactgeom.kernel.numbers.rationals import Coordinates, Vertex, to_point, to_vertex
from exactgeom.shapes.geojson import polygons_in

__all__ = ["Outline", "read_cells", "read_corners", "read_outline", "read_triangles"]

type Outline = tuple[tuple[tuple[Vertex, ...], ...], ...]
"""Polygons, each a shell and then its holes, which need not be valid. No ring repeats its first vertex at its end."""

_LARGEST_FLOAT = int(sys.float_info.max)


def _items(answer: object, wanted: str) -> list[object]:
    if isinstance(answer, Iterable) and not isinstance(answer, str | bytes | Mapping):
        try:
            return list(answer)
        except TypeError:  # A numpy array of no dimensions only claims to be iterable.
            pass
    raise InputError(f"{reprlib.repr(answer)} is not {wanted}")


def _ring(positions: Iterable[object]) -> tuple[Vertex, ...]:
    ring = [to_vertex(to_point(cast(Coordinates, position))) for position in positions]
    if any(abs(value) > _LARGEST_FLOAT for vertex in ring for value in vertex):
        raise InputError("a coordinate is too large for a float")
    if len(ring) > 1 and ring[0] == ring[-1]:
        ring.pop()
    return tuple(ring)


def read_outline(answer: object) -> Outline:
    """Read a shape. None is the empty shape, and so are the points and lines in which two shapes only touch."""
    if answer is None:
        return ()
    if (mapping := as_geojson(answer)) is None:
        vertices = _items(answer, "a shape")
        return ((_ring(vertices),),) if vertices else ()
    polygons = polygons_in({"type": "GeometryCollection", "geometries": [mapping]})
    return tuple(tuple(map(_ring, rings)) for rings in polygons)


def read_cells(answer: object) -> tuple[Outline, ...]:
    """Read a sequence of shapes, or a GeoJSON collection of them."""
    if (mapping := as_geojson(answer)) is not None:
        if mapping.get("type") == "MultiPolygon":
            return tuple((polygon,) for polygon in read_outline(mapping))
        answer = mapping.get("geometries", mapping.get("features", answer))
    cells = []
    for index, cell in enumerate(_items(answer, "a sequence of cells")):
        with at(f"cell {index}"):
            cells.append(read_outline(cell))
    return tuple(cells)


def _indices(answer: object) -> tuple[int, ...]:
    items = _items(answer, "a sequence of indices")
    try:
        return tuple(whole_number(cast(SupportsIndex, item)) for item in items)
    except TypeError:
        raise InputError(f"{reprlib.repr(answer)} is not a sequence of indices") from None


def read_corners(answer: object) -> tuple[int, ...]:
    """Read a sequence of indices, or a `Hull`."""
    return _indices(getattr(answer, "indices", answer))


def read_triangles(answer: object) -> tuple[tuple[int, ...], ...]:
    """Read rows of three indices, or a `Triangulation`."""
    triangles = tuple(map(_indices, _items(getattr(answer, "triangles", answer), "a sequence of triangles")))
    for triangle in triangles:
        if len(triangle) != 3:
            raise InputError(f"the triangle {reprlib.repr(triangle)} does not have three corners")
    return triangles
