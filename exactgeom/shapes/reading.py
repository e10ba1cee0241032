"""Shapes as callers give them, read into rings that are not yet checked."""

from collections.abc import Iterable, Sequence
from itertools import chain

from exactgeom.errors import InputError
from exactgeom.io.positions import as_geojson
from exactgeom.kernel.numbers.point_arrays import PointArray
from exactgeom.kernel.numbers.rationals import Coordinates
from exactgeom.kernel.numbers.rows import read_points
from exactgeom.shapes.geojson import polygons_in
from exactgeom.subdivision.nodes import check_segment_count
from exactgeom.subdivision.rings import Rings

__all__ = ["read_parts", "read_shape"]


def _check_lengths(lengths: list[list[int]]) -> None:
    check_segment_count(sum(map(sum, lengths)))
    for number, part in enumerate(lengths):
        if min(part) < 3:
            raise InputError(
                f"a ring needs at least three vertices, but one of polygon {number} has {min(part)}"
            )


def read_parts(parts: Sequence[Sequence[Sequence[Coordinates]]]) -> Rings:
    """Read polygons, each of which is a shell followed by its holes."""
    lengths = [[len(ring) for ring in rings] for rings in parts]
    _check_lengths(lengths)
    vertices = list(chain.from_iterable(chain.from_iterable(parts)))
    return Rings.from_lengths(PointArray.from_rows(read_points(vertices)), lengths)


def _has_area(item: object) -> bool:
    mapping = as_geojson(item)
    return mapping is not None and mapping.get("type") in ("Polygon", "MultiPolygon")


def read_shape(shape: object) -> Rings:
    """Read GeoJSON, anything with `__geo_interface__`, or the vertices of one ring."""
    if (mapping := as_geojson(shape)) is not None:
        return read_parts(polygons_in(mapping))
    if isinstance(shape, str | bytes | set | frozenset) or not isinstance(shape, Iterable):
        kinds = "a Polygon, a list of vertices, a GeoJSON mapping or an object with __geo_interface__"
        raise InputError(f"a shape must be {kinds}, not {type(shape).__name__}")
    try:
        rows = read_points(shape, copy=False)
    except InputError:
        if getattr(shape, "ndim", 1) == 1 and _has_area(next(iter(shape), None)):
            raise InputError(
                "this is a list of shapes, not one: unite them with PolygonSet.union_all"
            ) from None
        raise
    lengths = [[len(rows)]] if len(rows) else []
    _check_lengths(lengths)
    return Rings.from_lengths(PointArray.from_rows(rows), lengths)
