"""The faces of a graph in the plane: which half-edges bound each, their winding numbers, and which holds a point."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from exactgeom.containers.index_arrays import Indices, cycle_labels, run_ends, sums_to_roots
from exactgeom.kernel.numbers.point_arrays import PointArray
from exactgeom.kernel.predicates import Point, compare, side
from exactgeom.subdivision.half_edges import HalfEdges, half_edges
from exactgeom.subdivision.nesting import edges_below, stack_upward
from exactgeom.subdivision.pairs import Layers

__all__ = ["OUTSIDE", "Location", "Subdivision", "subdivide"]

OUTSIDE = -1
"""The number of the unbounded face. An array of values for the faces keeps the value for this one last."""


class Location(NamedTuple):
    """Where a point is: in a face, or else at one node or on the edge between two."""

    face: int | None
    nodes: tuple[int, ...]


@dataclass(eq=False)
class Subdivision:
    """The nodes, edges and faces into which segments divide the plane.

    Attributes
    ----------
    graph : HalfEdges
    face : array of int
        The face on the left of each half-edge. The bounded faces count from 0, in the order of their `floor`.
    floor : array of int
        The least half-edge of each bounded face. It leaves the face's least node, and has the face above it.
    """

    graph: HalfEdges
    face: Indices
    floor: Indices

    def winding_numbers(self, weights: Indices) -> Indices:
        """Say how often the segments, which form closed rings, wind round each face. Each counts by its weight.

        The number rises by an edge's weight from below it to above it. The face below a floor has a lesser floor, or
        is the unbounded one, so going down through floors always leads outside.
        """
        below = np.full(len(self.floor) + 1, OUTSIDE)
        below[:-1] = self.face[self.graph.twin[self.floor]]
        rise = np.zeros_like(below)
        rise[:-1] = self.graph.total_weights(weights)[self.floor]
        return sums_to_roots(below, rise)

    @np.errstate(all="ignore")
    def locate(self, point: Point) -> Location:
        """Find the face, edge or node that holds a point, in one pass over the edges."""
        graph, nodes = self.graph, self.graph.nodes

        def compare_with_point(node: int) -> int:
            return compare(nodes.exact(np.array([node]))[0], point)

        # Floats narrow the search to the nodes of about the same x. The rest are known to come before or after.
        rough = PointArray.from_exact([point])
        before = nodes.x + nodes.error < rough.x - rough.error
        after = nodes.x - nodes.error > rough.x + rough.error
        low, high = int(np.count_nonzero(before)), len(nodes) - int(np.count_nonzero(after))
        place = bisect_left(range(len(nodes)), 0, low, high, key=compare_with_point)
        if place < len(nodes) and compare_with_point(place) == 0:
            return Location(None, (place,))
        earlier = graph.origin.searchsorted(place)
        passing = (graph.twin[:earlier] >= earlier).nonzero()[0]
        below = []
        for edge, line in zip(passing.tolist(), nodes.segments.lines(graph.segment[passing]), strict=True):
            height = side(line, point)
            if height == 0:
                return Location(None, (int(graph.origin[edge]), int(graph.origin[graph.twin[edge]])))
            if height > 0:
                below.append(edge)
        if not below:
            return Location(OUTSIDE, ())
        _, stacked = stack_upward(
            graph, np.zeros(len(below), dtype=np.int64), np.array(below), np.full(len(below), place)
        )
        return Location(int(self.face[stacked[-1]]), ())


@np.errstate(all="ignore")
def subdivide(points: PointArray, start: Indices, stop: Indices, layers: Layers | None = None) -> Subdivision:
    """Divide the plane by the segments that run from the points `start` to the points `stop`."""
    graph = half_edges(points, start, stop, layers)
    origin, twin = graph.origin, graph.twin
    cycle = cycle_labels(graph.following())

    # If the last half-edge round a node runs rightward, the side above it reaches round to the left of the node. If no
    # node of its cycle comes earlier, the cycle goes round the outside of a component. Any other is a face's shell.
    last_at_node = run_ends(origin).nonzero()[0]
    open_to_left = last_at_node[last_at_node < twin[last_at_node]]
    outer = cycle[open_to_left[origin[cycle[open_to_left]] == origin[open_to_left]]]
    is_floor = cycle == np.arange(len(cycle))
    is_floor[outer] = False
    floor = is_floor.nonzero()[0]
    face_of_cycle = np.full(len(cycle), OUTSIDE)
    face_of_cycle[floor] = np.arange(len(floor))
    if len(outer) > 1 and len(floor):
        face_of_cycle[outer] = _enclosing_faces(graph, cycle, outer, face_of_cycle)
    return Subdivision(graph, face_of_cycle[cycle], floor)


def _enclosing_faces(graph: HalfEdges, cycle: Indices, outer: Indices, face_of_cycle: Indices) -> Indices:
    """Find the face round each component, by looking down from its least node.

    The edge seen there belongs to that face, or to the outside of an earlier component that lies in the same face.
    An edge with one cycle on both sides separates nothing, and is looked through.
    """
    rightward = graph.rightward()
    walls = rightward[cycle[rightward] != cycle[graph.twin[rightward]]]
    below = edges_below(graph, walls, graph.origin[outer])
    seen = np.where(below >= 0, cycle[below], -1)
    face = np.where(below >= 0, face_of_cycle[seen], OUTSIDE)
    sees_component = (below >= 0) & (face == OUTSIDE)
    neighbour = np.where(sees_component, outer.searchsorted(seen), -1)
    # On each way through the neighbours, only the last component can see a face, so the sum is that face's number.
    return sums_to_roots(np.append(neighbour, -1), np.append(face - OUTSIDE, 0))[:-1] + OUTSIDE
