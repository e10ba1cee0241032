"""The inputs of an audit, as tuples of floats that the runner can hash, and what makes them valid."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from exactgeom.arrangements.segments import segment_arrangement
from exactgeom.kernel.numbers.rationals import to_point
from exactgeom.shapes.geojson import mapping_of
from exactgeom.shapes.lines import orientation
from exactgeom.shapes.polygon_sets import PolygonSet
from exactgeom.shapes.polygons import cyclic_pairs, enclosed_area

__all__ = [
    "Case",
    "FloatPolygon",
    "Position",
    "Ring",
    "is_valid_polygon",
    "nudged",
    "oriented",
    "spans_an_area",
]

type Position = tuple[float, float]
type Ring = tuple[Position, ...]
"""The first vertex is not repeated at the end."""
type FloatPolygon = tuple[Ring, ...]
"""A shell, and then its holes."""


@dataclass(frozen=True, repr=False)
class Case:
    """One input of the function under test.

    Attributes
    ----------
    points : tuple of (float, float)
        The points of a hull, a triangulation or a diagram. A set operation has none.
    shapes : tuple
        The two operands of a set operation, or the domain of a diagram. Each is a tuple of polygons, and a polygon is
        its shell and then its holes.
    arguments : tuple
        The same as the function gets them: an (n, 2) array if there are points, and then a GeoJSON mapping for each
        shape. They are made afresh each time, so a function may change them.
    """

    points: tuple[Position, ...] = ()
    shapes: tuple[tuple[FloatPolygon, ...], ...] = ()

    @property
    def arguments(self) -> tuple[object, ...]:
        mappings = tuple(map(mapping_of, self.shapes))
        return (np.array(self.points, dtype=float), *mappings) if self.points else mappings

    def rings(self) -> list[Ring]:
        """List the rings of all the shapes."""
        return [ring for shape in self.shapes for polygon in shape for ring in polygon]

    def positions(self) -> list[Position]:
        """List the points, and then the vertices of all the shapes."""
        return [*self.points, *chain.from_iterable(self.rings())]

    def __repr__(self) -> str:
        listed = [list(self.points)] if self.points else []
        return f"Case({', '.join(map(repr, [*listed, *map(mapping_of, self.shapes)]))})"


def nudged(value: float, ulps: int) -> float:
    """Move a float by some units in its last place. Zero moves as 1 would, so that nothing becomes subnormal.

    >>> nudged(3.0, 1), nudged(0.0, -1)
    (3.0000000000000004, -2.220446049250313e-16)
    """
    return value + ulps * math.ulp(value or 1.0)


def spans_an_area(points: Iterable[Position]) -> bool:
    """Say whether some three of the points are not on one line."""
    distinct = list(dict.fromkeys(points))
    return any(orientation(distinct[0], distinct[1], point) != 0 for point in distinct[2:])


def is_valid_polygon(rings: Sequence[Ring]) -> bool:
    """Say whether the rings are simple and apart, with the holes inside the shell and outside each other."""
    vertices = list(chain.from_iterable(rings))
    if len(set(vertices)) < len(vertices) or not all(map(spans_an_area, rings)):
        return False
    if len(vertices) == 3:
        return True
    # Where no side crosses or touches another, the sides are the edges of their own arrangement.
    sides = [side for ring in rings for side in cyclic_pairs(ring)]
    cut = segment_arrangement(sides)
    nodes = list(cut.points)
    if {(nodes[left], nodes[right]) for left, right in cut.edges.tolist()} != {
        (min(side), max(side)) for side in sides
    }:
        return False
    if len(rings) == 1:
        return True
    # Rings that are apart are in their places if the shell less the holes has lost the area of every hole.
    shell, *holes = map(PolygonSet, rings)
    return (shell - PolygonSet.union_all(holes)).area == shell.area - sum(hole.area for hole in holes)


def oriented(rings: Sequence[Ring]) -> FloatPolygon:
    """Turn a polygon's shell counter-clockwise and its holes clockwise, as GeoJSON asks."""
    turned = []
    for index, ring in enumerate(rings):
        is_counter_clockwise = enclosed_area(cyclic_pairs(list(map(to_point, ring)))) > 0
        is_shell = index == 0
        turned.append(ring if is_counter_clockwise == is_shell else (ring[0], *reversed(ring[1:])))
    return tuple(turned)
