"""The outlines of faces, and of unions of faces, as rings in canonical form."""

import numpy as np

from exactgeom.containers.index_arrays import (
    Flags,
    Indices,
    component_labels,
    cycles_in_order,
    previous_in_run,
    run_starts,
    stable_sort,
)
from exactgeom.kernel.filters.array_filters import orientations
from exactgeom.subdivision.faces import OUTSIDE, Subdivision
from exactgeom.subdivision.half_edges import HalfEdges
from exactgeom.subdivision.nodes import Nodes
from exactgeom.subdivision.rings import Rings

__all__ = ["outline", "trace"]


def _link(graph: HalfEdges, border: Indices, owner: Indices) -> Indices:
    """Say which border half-edge follows each in its ring. They are sorted by region, `owner`, and then by number.

    On arriving at a node, a ring turns counter-clockwise from the way that it came, across what is outside the region,
    to the next border of the same region. It thus goes round one piece of the region's complement, and is simple.

    Round a node, a region's arrivals and departures take turns. So the k-th departure follows the k-th arrival if an
    arrival comes first, and else the arrival before that.
    """
    arrivals = (owner << 32 | graph.twin[border]).argsort()
    first_at_node = run_starts(owner << 32 | graph.origin[border]).nonzero()[0]
    arrival_is_first = graph.twin[border[arrivals]] < border
    preceding = np.where(arrival_is_first, arrivals, arrivals[previous_in_run(first_at_node, len(border))])
    following = np.empty_like(border)
    following[preceding] = np.arange(len(border))
    return following


def _turns(nodes: Nodes, vertex: Indices, starts_ring: Flags) -> Flags:
    """Flag the vertices at which their ring turns."""
    previous = previous_in_run(starts_ring.nonzero()[0], len(vertex))
    following = np.empty_like(vertex)
    following[previous] = vertex
    flags: Flags = orientations(nodes, vertex, following, vertex[previous]) != 0
    return flags


def _bounds(is_start: Flags) -> Indices:
    return np.flatnonzero(np.concatenate([is_start, [True]]))


@np.errstate(all="ignore")
def trace(subdivision: Subdivision, region: Indices) -> Rings:
    """Trace regions in their canonical form, one part for each.

    `region` has a number for each face and then for the unbounded one, and is -1 for those that are left out. The
    faces of a region must hang together through their edges.

    The region is on the left of each ring. A ring starts at its least vertex, and has none that is collinear with its
    neighbours. No ring touches itself: a hole that touches the shell is a ring of its own, as the OGC's model asks.
    Parts come in the order of their numbers, and holes in the order of their first half-edges.
    """
    graph = subdivision.graph
    on_left = region[subdivision.face]
    border = ((on_left != on_left[graph.twin]) & (on_left >= 0)).nonzero()[0]
    owner, order = stable_sort(on_left[border])
    border = border[order]
    walk, ring_starts = cycles_in_order(_link(graph, border, owner))
    border = border[walk]
    node = graph.origin[border]
    starts_ring = np.zeros(len(border), dtype=bool)
    starts_ring[ring_starts] = True

    # A ring cannot turn between two pieces of one segment, so those nodes need no test.
    may_turn = (starts_ring | run_starts(graph.segment[border])).nonzero()[0]
    corner = may_turn[_turns(graph.nodes, node[may_turn], starts_ring[may_turn])]
    # A vertex lies inside a side where one ring turns at a node and another goes straight through.
    visits = np.bincount(node)
    turning = np.bincount(node[corner], minlength=len(visits))
    meet_at_ends = not np.count_nonzero((turning > 0) & (turning < visits))

    nodes = graph.nodes.select(node[corner])
    # Nodes keep all the segments alive. For a result that is far smaller than those, laziness is not worth that.
    is_small = 4 * len(nodes) < len(nodes.segments.left)
    ring_bounds, part_bounds = _bounds(starts_ring[corner]), _bounds(run_starts(owner[ring_starts]))
    return Rings(nodes.detached() if is_small else nodes, ring_bounds, part_bounds, meet_at_ends)


def outline(subdivision: Subdivision, chosen: Flags) -> Rings:
    """Trace the union of the chosen faces. `chosen` ends with False, for the unbounded face."""
    one, other = subdivision.face, subdivision.face[subdivision.graph.twin]
    inner = (chosen[one] & chosen[other] & (one < other)).nonzero()[0]
    least_face = component_labels(len(chosen), one[inner], other[inner])
    return trace(subdivision, np.where(chosen, least_face, OUTSIDE))
