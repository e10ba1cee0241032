"""Shapes to and from GeoJSON mappings, which Shapely, GeoPandas and others exchange as `__geo_interface__`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from exactgeom.errors import InputError
from exactgeom.io.positions import as_geojson
from exactgeom.kernel.numbers.rationals import Coordinates

__all__ = ["GeoJSON", "mapping_of", "paths_in", "polygons_in"]

type GeoJSON = Mapping[str, object]

_POINTS_AND_LINES = ("Point", "MultiPoint", "LineString", "MultiLineString")


def _listed(member: object, what: str) -> list[object]:
    if isinstance(member, str | bytes | Mapping) or not isinstance(member, Iterable):
        raise InputError(f"{what} must be a list, not {type(member).__name__}")
    return list(member)


def _positions(member: object) -> list[Coordinates]:
    """Read a list of positions. Any height or measure after x and y is left out."""
    positions = _listed(member, "each ring or line in GeoJSON")
    try:
        if max(map(len, positions), default=0) > 2:  # type: ignore[arg-type]
            return [position[:2] for position in positions]  # type: ignore[index]
    except KeyError, TypeError:
        raise InputError("each position in GeoJSON must be a list of numbers") from None
    return positions  # type: ignore[return-value]


def _geometries(shape: object, in_collection: bool = False) -> Iterator[tuple[object, list[object], bool]]:
    """Yield the type and the coordinates of each geometry that is not empty, and whether it is in a collection."""
    mapping = as_geojson(shape)
    if mapping is None or "type" not in mapping:
        raise InputError('a GeoJSON object must be a mapping with a "type"')
    kind = mapping["type"]
    if kind == "FeatureCollection":
        for feature in _listed(mapping.get("features"), 'the member "features"'):
            yield from _geometries(feature)
    elif kind == "GeometryCollection":
        for geometry in _listed(mapping.get("geometries"), 'the member "geometries"'):
            yield from _geometries(geometry, in_collection=True)
    elif kind == "Feature":
        if mapping.get("geometry") is not None:
            yield from _geometries(mapping["geometry"])
    elif coordinates := _listed(mapping.get("coordinates"), 'the member "coordinates"'):
        yield kind, coordinates, in_collection


def _polygons(kind: object, coordinates: list[object]) -> list[list[list[Coordinates]]]:
    if kind == "LinearRing":
        return [[_positions(coordinates)]]
    if kind == "Polygon":
        return [[_positions(ring) for ring in coordinates]]
    if kind == "MultiPolygon":
        return [
            [_positions(ring) for ring in _listed(rings, "each polygon in GeoJSON")] for rings in coordinates
        ]
    raise InputError(f"a GeoJSON object of type {kind!r} cannot be used here")


def polygons_in(mapping: GeoJSON) -> list[list[list[Coordinates]]]:
    """List the polygons of a geometry, a feature or a collection, each as its shell followed by its holes.

    The points and lines of a GeometryCollection, which is how float libraries report shapes that touch, have no area
    and are passed over. Anywhere else they are refused.

    >>> polygons_in({"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [0, 1], [0, 0]]]})
    [[[[0, 0], [1, 0], [0, 1], [0, 0]]]]
    """
    polygons = []
    for kind, coordinates, in_collection in _geometries(mapping):
        if kind not in _POINTS_AND_LINES:
            polygons += [rings for rings in _polygons(kind, coordinates) if any(rings)]
        elif not in_collection:
            raise InputError(f"a {kind} has no area: give a Polygon or a MultiPolygon")
    return polygons


def paths_in(mapping: GeoJSON) -> Iterator[list[Coordinates]]:
    """Yield the lines and the closed rings of a geometry, a feature or a collection. A point is given twice.

    >>> list(paths_in({"type": "MultiLineString", "coordinates": [[[0, 0], [1, 0], [1, 1]]]}))
    [[[0, 0], [1, 0], [1, 1]]]
    """
    for kind, coordinates, _ in _geometries(mapping):
        if kind in ("Point", "MultiPoint"):
            yield from (
                [point, point] for point in _positions([coordinates] if kind == "Point" else coordinates)
            )
        elif kind in ("LineString", "MultiLineString"):
            yield from map(_positions, [coordinates] if kind == "LineString" else coordinates)
        else:
            for rings in _polygons(kind, coordinates):
                yield from (
                    ring if tuple(ring[0]) == tuple(ring[-1]) else [*ring, ring[0]] for ring in rings if ring
                )


def mapping_of(parts: Sequence[Sequence[Sequence[Coordinates]]]) -> dict[str, object]:
    """Write parts, each a list of open rings, as a GeoJSON Polygon if there is one and else as a MultiPolygon.

    >>> mapping_of([[[(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)]]])
    {'type': 'Polygon', 'coordinates': [[(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (0.0, 0.0)]]}
    """
    closed = [[[*ring, ring[0]] for ring in rings] for rings in parts]
    if len(closed) == 1:
        return {"type": "Polygon", "coordinates": closed[0]}
    return {"type": "MultiPolygon", "coordinates": closed}
