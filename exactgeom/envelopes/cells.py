"""The cells of a lower envelope: which planes have one is settled at once, and each polygon is made on demand."""

from collections.abc import Sequence
from itertools import compress
from typing import TYPE_CHECKING, cast

from exactgeom.envelopes.mesh import find_first_edges, previous_edge
from exactgeom.envelopes.solids import build_solid
from exactgeom.kernel.constructions import boundary, meet
from exactgeom.kernel.plane_tables import PlanesOnDemand, PlaneTable
from exactgeom.kernel.predicates import Point
from exactgeom.kernel.signs import Integers
from exactgeom.runtime.progress import Progress
from exactgeom.shapes.polygons import Polygon, from_least, unchecked_polygon

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["CellMaker"]


def _readable(integers: Integers) -> Sequence[int]:
    """A list as it is. An array as a memoryview, whose items are Python's integers, and are quick to read."""
    return integers if isinstance(integers, list) else cast("NDArray[np.integer]", integers).data


class CellMaker:
    """The roof of the solid beneath some planes and above a domain.

    Attributes
    ----------
    winners : list of int
        The indices, rising, of the planes that have a cell. Of equal planes, only the first is listed.
    """

    def __init__(self, planes: PlaneTable, domain: Polygon, progress: Progress = None) -> None:
        self.winners: list[int] = []
        if len(planes) == 0:
            return
        solid = build_solid(planes, domain.sides, progress)
        # Edge 0 belongs to the bottom of the solid, so 0 can stand for a plane with no cell.
        first_edges = solid.zeros(len(planes))
        solid.loop(find_first_edges)(solid.mesh, solid.triangles, solid.indices, first_edges)
        self._first_edges = _readable(first_edges)
        self._corners, self._twins = _readable(solid.mesh.corners), _readable(solid.mesh.twins)
        self._planes = PlanesOnDemand(planes, domain.sides, _readable(solid.indices))
        self.winners = list(compress(range(len(planes)), self._first_edges))

    def polygons(self, indices: Sequence[int]) -> dict[int, Polygon]:
        """The cell of each of these planes that has one."""
        vertices: dict[int, Point] = {}
        # In the order of the mesh, one cell is near the next, and shares planes and vertices with it.
        starts = sorted((self._first_edges[index], index) for index in indices)
        return {index: self._polygon(edge, vertices) for edge, index in starts if edge != 0}

    def _polygon(self, first_edge: int, vertices: dict[int, Point]) -> Polygon:
        """Go counter-clockwise round the triangles at one plane. `vertices` keeps the vertex of each triangle."""
        corners, twins, planes = self._corners, self._twins, self._planes
        ring: dict[Point, None] = {}  # Where more than three planes meet, several triangles have one vertex.
        edge = first_edge
        while True:
            start = edge - edge % 3
            vertex = vertices.get(start)
            if vertex is None:
                # The first corner of a triangle is the plane that made it, so it is never a wall.
                top, second, third = (
                    planes[corners[start]],
                    planes[corners[start + 1]],
                    planes[corners[start + 2]],
                )
                vertex = vertices[start] = meet(boundary(second, top), boundary(third, top))
            ring[vertex] = None
            edge = twins[previous_edge(edge)]
            if edge == first_edge:
                # Each point is a true vertex of the solid, so no three on the ring are collinear.
                return unchecked_polygon(from_least(list(ring)))
