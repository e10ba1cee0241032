"""The points in GeoJSON mappings, which Shapely, GeoPandas and others exchange as `__geo_interface__`."""

from collections.abc import Iterator, Mapping
from typing import Protocol

from exactgeom.errors import InputError

__all__ = ["HasGeoInterface", "as_geojson", "positions", "unwrapped_point"]


class HasGeoInterface(Protocol):
    """An object that describes itself as GeoJSON."""

    @property
    def __geo_interface__(self) -> Mapping[str, object]: ...


def as_geojson(shape: object) -> Mapping[str, object] | None:
    """The GeoJSON mapping that a shape is or has, or None if it is of another kind.

    The `__geo_interface__` of this package's own shapes rounds, so they offer the same with Fractions as well.
    """
    mapping = getattr(shape, "_exact_geo_interface", None) or getattr(shape, "__geo_interface__", shape)
    return mapping if isinstance(mapping, Mapping) else None


def positions(member: object) -> Iterator[object]:
    """Every position in a GeoJSON object, or in one of its members, in order. A height after x and y is left out."""
    if isinstance(member, Mapping):
        if member.get("type") == "Point":
            yield _position(member.get("coordinates"))  # Passing over an empty point would shift the indices.
            return
        for key in ("coordinates", "geometry", "geometries", "features"):
            if key in member:
                yield from positions(member[key])
                return
        raise InputError("the points are a mapping, but not a GeoJSON geometry, feature or collection")
    if isinstance(member, list | tuple) and (not member or isinstance(member[0], list | tuple | Mapping)):
        for part in member:
            yield from positions(part)
    else:
        yield _position(member)


def _position(coordinates: object) -> object:
    return coordinates[:2] if isinstance(coordinates, list | tuple) else coordinates


def unwrapped_point(row: object) -> object:
    """The coordinates of a GeoJSON point or a Shapely point. Anything else is left as it is."""
    geometry = as_geojson(row)
    if geometry is None or geometry.get("type") != "Point":
        return row
    return _position(geometry.get("coordinates"))
