"""Polygons with holes as arrays, and how they are traced from the faces of a subdivision."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

import numpy as np

from exactgeom.kernel.array_filters import orientations
from exactgeom.kernel.index_arrays import (
    Flags,
    Indices,
    component_labels,
    cycles_in_order,
    previous_in_run,
    run_starts,
    stable_sort,
)
from exactgeom.kernel.point_arrays import PointArray
from exactgeom.kernel.predicates import Point, compare, orientation
from exactgeom.subdivision.faces import OUTSIDE, Subdivision, subdivide
from exactgeom.subdivision.pairs import Layers

__all__ = ["Rings", "outline", "trace"]

T = TypeVar("T")


@dataclass(eq=False)
class Rings:
    """Polygons with holes. Each is a part, and has a shell as its first ring.

    Attributes
    ----------
    points : PointArray
        The vertices of all the rings, end to end. A ring does not repeat its first vertex.
    ring_bounds : array of int
        Where each ring starts among the points, and then the number of points.
    part_bounds : array of int
        Where each part starts among the rings, and then the number of rings.
    meet_at_ends : bool
        True if it is known that no vertex lies inside a side, and that no sides cross.
    """

    points: PointArray
    ring_bounds: Indices
    part_bounds: Indices
    meet_at_ends: bool = False

    @classmethod
    def from_lengths(cls, points: PointArray, lengths: list[list[int]]) -> "Rings":
        """Cut the points into rings, given the length of each ring of each part."""
        ring_lengths = [length for part in lengths for length in part]
        return cls(points, np.array([0, *ring_lengths]).cumsum(), np.array([0, *map(len, lengths)]).cumsum())

    @classmethod
    def from_ring(cls, ring: Sequence[Point]) -> "Rings":
        """Hold the corners of a convex polygon."""
        return cls(PointArray.from_exact(ring), np.array([0, len(ring)]), np.array([0, 1]), meet_at_ends=True)

    @classmethod
    def joined(cls, many: Sequence["Rings"]) -> "Rings":
        """Put the parts of one or more sets of rings end to end."""

        def bounds(separate: list[Indices]) -> Indices:
            return np.concatenate([[0], *(values[1:] - values[:-1] for values in separate)]).cumsum()

        return cls(
            PointArray.joined([rings.points for rings in many]),
            bounds([rings.ring_bounds for rings in many]),
            bounds([rings.part_bounds for rings in many]),
        )

    @property
    def part_count(self) -> int:
        """The number of parts."""
        return len(self.part_bounds) - 1

    def previous(self) -> Indices:
        """Return the vertex before each vertex in its ring."""
        return previous_in_run(self.ring_bounds[:-1], len(self.points))

    def ring_of_vertex(self) -> Indices:
        """Return the ring that each vertex belongs to."""
        return np.arange(len(self.ring_bounds) - 1).repeat(np.diff(self.ring_bounds))

    def subdivision(self, layers: Layers | None = None) -> Subdivision:
        """Divide the plane by the rings. Segment i is the side that leads to vertex i."""
        return subdivide(self.points, self.previous(), np.arange(len(self.points)), layers)

    def part(self, index: int) -> "Rings":
        """Return one part."""
        return self.as_part(self.part_bounds[index], self.part_bounds[index + 1])

    def as_part(self, start: int, stop: int) -> "Rings":
        """Return the rings from `start` up to `stop` as one part."""
        bounds = self.ring_bounds[start : stop + 1]
        points = self.points.take(slice(bounds[0], bounds[-1]))
        return Rings(points, bounds - bounds[0], np.array([0, len(bounds) - 1]), self.meet_at_ends)

    def identity(self) -> tuple[object, ...]:
        """Return a hashable value that is equal for equal rings."""
        return self.points.identity(), self.ring_bounds.tobytes(), self.part_bounds.tobytes()

    @np.errstate(all="ignore")
    def locate(self, point: Point) -> int:
        """Return 1 inside canonical rings, 0 on them and -1 outside, by counting the sides below the point."""
        rough, points, previous = PointArray.from_exact([point]), self.points, self.previous()
        # Floats set aside each side that is wholly to the left, to the right or above.
        is_left = points.x + points.error < rough.x - rough.error
        is_right = points.x - points.error > rough.x + rough.error
        is_above = points.y - points.error > rough.y + rough.error
        aside = (
            (is_left & is_left[previous]) | (is_right & is_right[previous]) | (is_above & is_above[previous])
        )
        near = (~aside).nonzero()[0]
        is_inside = False
        for p, q in zip(points.exact(previous[near]), points.exact(near), strict=True):
            left, right = (p, q) if compare(p, q) < 0 else (q, p)
            if compare(left, point) <= 0 <= compare(right, point):
                turn = orientation(left, right, point)
                if turn == 0:
                    return 0
                is_inside ^= turn > 0
        return 1 if is_inside else -1

    def nested(self, values: list[T]) -> list[list[list[T]]]:
        """Arrange a value for each vertex as a list of parts, each of which is a list of rings."""
        rings = [values[start:stop] for start, stop in pairwise(self.ring_bounds.tolist())]
        return [rings[start:stop] for start, stop in pairwise(self.part_bounds.tolist())]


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

    # On arriving at a node, a ring turns counter-clockwise from the way that it came, across what is outside the
    # region, to the first border of the same region. It thus goes round one piece of the region's complement.
    # Round a node, a region's arrivals and departures take turns. So the k-th arrival goes on by the k-th departure if
    # an arrival comes first, and else by the one after that.
    arrivals = (owner << 32 | graph.twin[border]).argsort()
    at_node = run_starts(owner << 32 | graph.origin[border]).nonzero()[0]
    arrives_first = graph.twin[border[arrivals]] < border
    following = np.empty_like(border)
    following[np.where(arrives_first, arrivals, arrivals[previous_in_run(at_node, len(border))])] = np.arange(
        len(border)
    )
    walk, ring_starts = cycles_in_order(following)

    starts_ring = np.zeros(len(walk), dtype=bool)
    starts_ring[ring_starts] = True
    border = border[walk]
    # A ring cannot turn between two pieces of one segment, so those nodes need not be worked out exactly.
    may_turn = (starts_ring | run_starts(graph.segment[border])).nonzero()[0]
    node = graph.origin[border]
    points, starts_ring = graph.nodes.detached(node[may_turn]), starts_ring[may_turn]
    turns = _turns(points, starts_ring)
    if np.count_nonzero(turns) < len(turns):
        points, starts_ring = points.take(turns.nonzero()[0]), starts_ring[turns]
    # A vertex lies inside a side where one ring turns at a node and another goes straight through.
    visits, turning = (
        np.bincount(nodes, minlength=len(graph.nodes)) for nodes in (node, node[may_turn[turns]])
    )
    meet_at_ends = not np.count_nonzero((turning > 0) & (turning < visits))
    return Rings(points, _bounds(starts_ring), _bounds(run_starts(owner[ring_starts])), meet_at_ends)


def _bounds(is_start: Flags) -> Indices:
    return np.concatenate([is_start, [True]]).nonzero()[0]


def _turns(points: PointArray, starts_ring: Flags) -> Flags:
    """Flag the vertices at which their ring turns."""
    every = np.arange(len(points))
    previous = previous_in_run(starts_ring.nonzero()[0], len(points))
    following = np.empty_like(previous)
    following[previous] = every
    flags: Flags = orientations(points, every, following, previous) != 0
    return flags


def outline(subdivision: Subdivision, chosen: Flags) -> Rings:
    """Trace the union of the chosen faces. `chosen` ends with False, for the unbounded face."""
    one, other = subdivision.face, subdivision.face[subdivision.graph.twin]
    inner = (chosen[one] & chosen[other] & (one < other)).nonzero()[0]
    least_face = component_labels(len(chosen), one[inner], other[inner])
    return trace(subdivision, np.where(chosen, least_face, OUTSIDE))
