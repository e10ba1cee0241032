"""Polygons with holes, held in arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from exactgeom.containers.index_arrays import (
    Indices,
    previous_in_run,
)
from exactgeom.kernel.numbers.point_arrays import PointArray
from exactgeom.kernel.predicates import Point, compare, orientation
from exactgeom.subdivision.faces import Subdivision, subdivide
from exactgeom.subdivision.nodes import Nodes
from exactgeom.subdivision.pairs import Layers

__all__ = ["Rings"]


@dataclass(eq=False)
class Rings:
    """Polygons with holes. Each is a part, and has a shell as its first ring.

    Attributes
    ----------
    vertices : PointArray or Nodes
        The vertices of all the rings, end to end. A ring does not repeat its first vertex.
    ring_bounds : array of int
        Where each ring starts among the points, and then the number of points.
    part_bounds : array of int
        Where each part starts among the rings, and then the number of rings.
    meet_at_ends : bool
        True if it is known that no vertex lies inside a side, and that no sides cross.
    """

    vertices: PointArray | Nodes
    ring_bounds: Indices
    part_bounds: Indices
    meet_at_ends: bool = False

    @classmethod
    def from_lengths(cls, points: PointArray, lengths: list[list[int]]) -> Rings:
        """Cut the points into rings, given the length of each ring of each part."""
        ring_lengths = [length for part in lengths for length in part]
        return cls(points, np.array([0, *ring_lengths]).cumsum(), np.array([0, *map(len, lengths)]).cumsum())

    @classmethod
    def from_ring(cls, ring: Sequence[Point]) -> Rings:
        """Hold the corners of a convex polygon."""
        return cls(PointArray.from_exact(ring), np.array([0, len(ring)]), np.array([0, 1]), meet_at_ends=True)

    @classmethod
    def joined(cls, many: Sequence[Rings]) -> Rings:
        """Put the parts of one or more sets of rings end to end."""

        def bounds(separate: list[Indices]) -> Indices:
            return np.concatenate([[0], *(values[1:] - values[:-1] for values in separate)]).cumsum()

        return cls(
            PointArray.joined([rings.points for rings in many]),
            bounds([rings.ring_bounds for rings in many]),
            bounds([rings.part_bounds for rings in many]),
        )

    @property
    def points(self) -> PointArray:
        """The vertices, with any crossings among them worked out exactly the first time."""
        vertices = self.vertices
        if isinstance(vertices, Nodes):
            self.vertices = vertices = vertices.detached()
        return vertices

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "vertices": self.points}

    @property
    def part_count(self) -> int:
        """The number of parts."""
        return len(self.part_bounds) - 1

    def previous(self) -> Indices:
        """Return the vertex before each vertex in its ring."""
        return previous_in_run(self.ring_bounds[:-1], len(self.vertices))

    def ring_of_vertex(self) -> Indices:
        """Return the ring that each vertex belongs to."""
        return np.arange(len(self.ring_bounds) - 1).repeat(np.diff(self.ring_bounds))

    def subdivision(self, layers: Layers | None = None) -> Subdivision:
        """Divide the plane by the rings. Segment i is the side that leads to vertex i."""
        return subdivide(self.points, self.previous(), np.arange(len(self.vertices)), layers)

    def part(self, index: int) -> Rings:
        """Return one part."""
        return self.as_part(self.part_bounds[index], self.part_bounds[index + 1])

    def as_part(self, start: int, stop: int) -> Rings:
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

    def nested[T](self, values: list[T]) -> list[list[list[T]]]:
        """Arrange a value for each vertex as a list of parts, each of which is a list of rings."""
        rings = [values[start:stop] for start, stop in pairwise(self.ring_bounds.tolist())]
        return [rings[start:stop] for start, stop in pairwise(self.part_bounds.tolist())]
