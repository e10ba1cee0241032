"""The points at which segments end, touch or cross."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from exactgeom.containers.index_arrays import Indices
from exactgeom.errors import InputError
from exactgeom.kernel.constructions import join, meet
from exactgeom.kernel.filters.array_filters import (
    crossing_estimates,
    lexicographic_ranks,
    orientations,
    signed_areas,
)
from exactgeom.kernel.numbers.arrays import Floats
from exactgeom.kernel.numbers.point_arrays import BoundedPoints, PointArray
from exactgeom.kernel.predicates import Line, Point
from exactgeom.subdivision.pairs import Layers, candidate_pairs

__all__ = [
    "MAX_CROSSINGS",
    "MAX_SEGMENTS",
    "Nodes",
    "Noding",
    "Segments",
    "check_segment_count",
    "find_nodes",
]

MAX_SEGMENTS = 2_000_000
MAX_CROSSINGS = 5_000_000
"""The most pairs of segments that may cross, or in which one ends inside the other."""
MAX_COMPARED = 200_000_000
"""The most pairs of segments that may come too close to be told apart in groups, as the spokes of a wheel do."""


def check_segment_count(count: int) -> None:
    """Refuse more segments, or sides of polygons, than the limit."""
    if count > MAX_SEGMENTS:
        raise InputError(f"{count:,} segments or vertices are past the limit of {MAX_SEGMENTS:,}")


@dataclass(eq=False)
class Segments:
    """Distinct segments, each from `left` to `right`, which are indices into distinct points in order."""

    points: PointArray
    left: Indices
    right: Indices
    _lines: dict[int, Line] = field(default_factory=dict)

    def lines(self, segments: Indices) -> list[Line]:
        """Return the exact line of each of these segments, which is positive above it."""
        wanted = segments.tolist()
        if missing := list(set(wanted).difference(self._lines)):
            ends = self.points.exact(self.left[missing]), self.points.exact(self.right[missing])
            self._lines.update(zip(missing, map(join, *ends, strict=True), strict=True))
        return list(map(self._lines.__getitem__, wanted))

    def crossings(self, first: Indices, second: Indices) -> list[Point]:
        """Return the exact point at which each of the first segments crosses the second."""
        lines = self.lines(np.concatenate([first, second]))
        return list(map(meet, lines[: len(first)], lines[len(first) :], strict=True))


@dataclass(eq=False)
class Nodes(BoundedPoints):
    """Ends and crossings of segments. A crossing is worked out exactly only when it is asked for.

    Attributes
    ----------
    segments : Segments
    first, second : array of int
        For a crossing, two segments that cross there. For an end, its index among the segments' points, and -1.
    """

    segments: Segments
    first: Indices
    second: Indices

    def select(self, indices: Indices) -> Nodes:
        """Return the nodes at these indices."""
        rough = self.x[indices], self.y[indices], self.error[indices]
        return Nodes(*rough, self.segments, self.first[indices], self.second[indices])

    def exact(self, indices: Indices) -> list[Point]:
        """Return these nodes as integers in lowest terms."""
        first, second = self.first[indices], self.second[indices]
        is_end = second < 0
        ends = iter(self.segments.points.exact(first[is_end]))
        crossings = iter(self.segments.crossings(first[~is_end], second[~is_end]))
        return [next(ends if flag else crossings) for flag in is_end.tolist()]

    def detached(self) -> PointArray:
        """Return the nodes as points that no longer depend on the segments."""
        first, second = self.first, self.second
        crossing = (second >= 0).nonzero()[0]
        points = self.segments.points.take(np.where(second < 0, first, 0))
        if len(crossing):
            points.put(
                crossing, PointArray.from_exact(self.segments.crossings(first[crossing], second[crossing]))
            )
        return points


class Noding(NamedTuple):
    """The nodes of some segments, and which nodes lie on which segment.

    Attributes
    ----------
    nodes : Nodes
        Distinct, and in order of x and then y.
    segment, node : array of int
        Each pair of a segment and a node on it, in any order and perhaps more than once.
    first_crossing : int or None
        The least node at which two segments cross between their ends.
    """

    nodes: Nodes
    segment: Indices
    node: Indices
    first_crossing: int | None


class _EndTest(NamedTuple):
    """How the two ends of each of some segments lie to another segment.

    Attributes
    ----------
    sides : array of float
        1 if they are on one side of its line, -1 if on opposite sides, and 0 if either is on the line.
    areas, bounds : array of float
        The `signed_areas` that decided this, in a row for each end.
    touches : array of int
        Two rows: a segment, and an end that lies inside it.
    """

    sides: Floats
    areas: Floats
    bounds: Floats
    touches: Indices


def _test_ends(segments: Segments, tested: Indices, against: Indices) -> _EndTest:
    against = np.concatenate([against, against])
    start, stop = segments.left[against], segments.right[against]
    end = np.concatenate([segments.left[tested], segments.right[tested]])
    areas, bounds = signed_areas(segments.points, start, stop, end)
    side = orientations(segments.points, start, stop, end, (areas, bounds))
    on_line = (side == 0).nonzero()[0]
    inside = on_line[(start[on_line] < end[on_line]) & (end[on_line] < stop[on_line])]
    sides = side[: len(tested)] * side[len(tested) :]
    return _EndTest(
        sides, areas.reshape(2, -1), bounds.reshape(2, -1), np.array([against[inside], end[inside]])
    )


def _meetings(segments: Segments, first: Indices, second: Indices) -> tuple[Nodes, Indices]:
    """Return the crossings in a batch of pairs, and their touches as `_EndTest` has them."""
    one = _test_ends(segments, second, first)
    may_meet = (one.sides <= 0).nonzero()[0]
    first, second = first[may_meet], second[may_meet]
    other = _test_ends(segments, first, second)
    crosses = ((one.sides[may_meet] < 0) & (other.sides < 0)).nonzero()[0]
    first, second = first[crosses], second[crosses]
    areas, bounds = other.areas.take(crosses, axis=1), other.bounds.take(crosses, axis=1)
    found, too_rough = crossing_estimates(
        segments.points, segments.left[first], segments.right[first], areas, bounds
    )
    if np.count_nonzero(too_rough):
        exact = PointArray.from_exact(segments.crossings(first[too_rough], second[too_rough]))
        found.x[too_rough], found.y[too_rough], found.error[too_rough] = exact.x, exact.y, exact.error
    return Nodes(found.x, found.y, found.error, segments, first, second), np.hstack(
        [one.touches, other.touches]
    )


def _joined(parts: list[Nodes]) -> Nodes:
    return Nodes(
        np.concatenate([part.x for part in parts]),
        np.concatenate([part.y for part in parts]),
        np.concatenate([part.error for part in parts]),
        parts[0].segments,
        np.concatenate([part.first for part in parts]),
        np.concatenate([part.second for part in parts]),
    )


def _check_compared(count: int) -> None:
    if count > MAX_COMPARED:
        raise InputError(
            f"the segments are past the limit of {MAX_COMPARED:,} pairs that share an end or nearly meet"
        )


def find_nodes(segments: Segments, layers: Layers) -> Noding:
    """Find every point at which the segments end or meet.

    Segments that overlap need no special care: the overlap stops at ends, and each of those lies on both segments.
    """
    points, count = segments.points, len(segments.points)
    parts = [Nodes(points.x, points.y, points.error, segments, np.arange(count), np.full(count, -1))]
    every = np.arange(len(segments.left))
    on_segment, at_point = [every, every], [segments.left, segments.right]
    meetings = compared = 0
    if len(every) ** 2 > MAX_COMPARED:
        spokes = np.concatenate([np.bincount(segments.left), np.bincount(segments.right)])
        _check_compared(int(spokes @ (spokes - 1)) // 2)
    for first, second in candidate_pairs(points, segments.left, segments.right, layers):
        crossings, (touched, touching) = _meetings(segments, first, second)
        parts.append(crossings)
        on_segment.append(touched)
        at_point.append(touching)
        compared += len(first)
        _check_compared(compared)
        meetings += len(crossings) + len(touching)
        if meetings > MAX_CROSSINGS:
            raise InputError(
                f"the segments are past the limit of {MAX_CROSSINGS:,} pairs that cross or touch"
            )
    found = _joined(parts)
    del parts
    if len(found) == count:
        return Noding(found, np.concatenate(on_segment), np.concatenate(at_point), None)
    rank, distinct = lexicographic_ranks(found)
    segment = np.concatenate([*on_segment, found.first[count:], found.second[count:]])
    node = np.concatenate([rank[np.concatenate(at_point)], rank[count:], rank[count:]])
    return Noding(found.select(distinct), segment, node, int(rank[count:].min()))
