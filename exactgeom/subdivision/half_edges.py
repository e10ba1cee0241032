"""Segments cut at their nodes into edges, each of which is held as two opposite half-edges."""

from dataclasses import dataclass

import numpy as np
from gmpy2 import mpq

from exactgeom.containers.index_arrays import (
    Indices,
    first_occurrences,
    previous_in_run,
    ranges,
    resort_runs,
    run_starts,
    stable_sort,
)
from exactgeom.kernel.filters.array_filters import lexicographic_ranks, slope_estimates
from exactgeom.kernel.numbers.arrays import Floats
from exactgeom.kernel.numbers.point_arrays import PointArray
from exactgeom.subdivision.nodes import Nodes, Segments, check_segment_count, find_nodes
from exactgeom.subdivision.pairs import BOTH_LAYERS, Layers

__all__ = ["HalfEdges", "half_edges"]


@dataclass(eq=False)
class HalfEdges:
    """A graph drawn in the plane with straight edges that meet only at their ends.

    Half-edges are numbered by the node that they leave, and round each node counter-clockwise: first the rightward
    ones from the lowest, then the leftward ones from the highest. Nodes are in order, so a half-edge runs rightward
    if its number is less than its twin's.

    Attributes
    ----------
    nodes : Nodes
    origin : array of int
        The node that each half-edge leaves.
    twin : array of int
        The half-edge in the opposite direction.
    segment : array of int
        One of `nodes.segments` that the half-edge lies on.
    given_segment, given_direction : array of int
        For each segment as it was given, which of `nodes.segments` it is, and 1 if it ran rightward or else -1.
    piece_segment, piece_half_edge : array of int
        Each pair of one of `nodes.segments` and a rightward half-edge that it covers.
    first_crossing : int or None
        The least node at which two segments cross between their ends.
    """

    nodes: Nodes
    origin: Indices
    twin: Indices
    segment: Indices
    given_segment: Indices
    given_direction: Indices
    piece_segment: Indices
    piece_half_edge: Indices
    first_crossing: int | None

    def rightward(self) -> Indices:
        """Return the rightward half-edges, one for each edge."""
        return (np.arange(len(self.twin)) < self.twin).nonzero()[0]

    def following(self) -> Indices:
        """Return the next half-edge round the face on the left of each: the one just clockwise from its twin."""
        return previous_in_run(run_starts(self.origin).nonzero()[0], len(self.origin))[self.twin]

    def covered_edges(self) -> tuple[Indices, Indices]:
        """Return each pair of a segment as it was given and a rightward half-edge that it covers."""
        segment, piece = stable_sort(self.piece_segment)
        start, stop = (
            segment.searchsorted(self.given_segment),
            segment.searchsorted(self.given_segment, side="right"),
        )
        return np.arange(len(start)).repeat(stop - start), self.piece_half_edge[piece[ranges(start, stop)]]

    def total_weights(self, weights: Indices) -> Indices:
        """Add up the weights of the given segments along each rightward half-edge. One that ran leftward subtracts."""
        by_segment = np.bincount(self.given_segment, weights * self.given_direction)
        totals = np.bincount(self.piece_half_edge, by_segment[self.piece_segment], len(self.twin))
        return totals.astype(np.int64)


def _pieces(segment: Indices, node: Indices, by_slope: Indices) -> tuple[Indices, Indices, Indices]:
    """Return the segment, left node and right node of each stretch between two nodes, in the order `by_slope`.

    Along a segment, the nodes come in the order of their numbers.
    """
    place = np.empty_like(by_slope)
    place[by_slope] = np.arange(len(by_slope))
    keys = place[segment] << 32
    keys |= node
    keys.sort()
    place, node = keys >> 32, keys & (2**32 - 1)
    piece = ((place[1:] == place[:-1]) & (node[1:] != node[:-1])).nonzero()[0]
    return by_slope[place[piece]], node[piece], node[piece + 1]


def _distinct_segments(
    points: PointArray, start: Indices, stop: Indices
) -> tuple[Segments, Indices, Indices]:
    """Return the distinct segments, which of them each given one is, and its direction."""
    rank, distinct = lexicographic_ranks(points)
    start, stop = rank[start], rank[stop]
    left, right = np.minimum(start, stop), np.maximum(start, stop)
    kept, given_segment = first_occurrences(left << 32 | right)
    return Segments(points.take(distinct), left[kept], right[kept]), given_segment, np.sign(stop - start)


def _merged_layers(layers: Layers | None, given_segment: Indices, count: int) -> Layers:
    if layers is None:
        return np.full(count, BOTH_LAYERS, dtype=np.uint8)
    merged = np.zeros(count, dtype=np.uint8)
    np.bitwise_or.at(merged, given_segment, layers)
    return merged


def _sort_round_nodes(
    segments: Segments, slopes: tuple[Floats, Floats], segment_of: Indices, origins: Indices
) -> tuple[Indices, Indices]:
    """Sort half-edges as `HalfEdges` numbers them, and return their origins and the places that they came from.

    Of 2m half-edges, the first m run rightward and the rest run back. Each half is in order of the estimated slopes, so
    a stable sort by node proposes the order. Where the bounds do not prove it, a node's half-edges are sorted exactly.
    """
    origin, unsorted = stable_sort(origins)
    segment = np.concatenate([segment_of, segment_of])[unsorted]
    is_leftward = unsorted >= len(segment_of)
    slope, error = slopes
    rises = (slope + error)[segment[:-1]] < (slope - error)[segment[1:]]
    doubtful = (origin[:-1] == origin[1:]) & (is_leftward[:-1] == is_leftward[1:]) & ~rises

    def sort_exactly(positions: Indices) -> Indices:
        exact = (mpq(-a, abs(a) + b) for a, b, _ in segments.lines(segment[positions]))
        columns = origin[positions].tolist(), is_leftward[positions].tolist(), exact, positions.tolist()
        return np.array([position for *_, position in sorted(zip(*columns, strict=True))])

    resort_runs(unsorted, origin, doubtful.nonzero()[0], sort_exactly)
    return origin, unsorted


def half_edges(points: PointArray, start: Indices, stop: Indices, layers: Layers | None) -> HalfEdges:
    """Build the graph of the segments that run from the points `start` to the points `stop`.

    Points may repeat. Segments may repeat, overlap or have no length. Their `layers`, if known, save work.
    """
    check_segment_count(len(start))
    segments, given_segment, given_direction = _distinct_segments(points, start, stop)
    layers = _merged_layers(layers, given_segment, len(segments.left))
    nodes, on_segment, at_node, first_crossing = find_nodes(segments, layers)

    # Large arrays are dropped as soon as they have served, since they set the peak of memory.
    slopes = slope_estimates(segments.points, segments.left, segments.right)
    piece_segment, left, right = _pieces(on_segment, at_node, slopes[0].argsort())
    kept, piece_edge = first_occurrences(left << 32 | right)
    segment_of, origins = piece_segment[kept], np.concatenate([left[kept], right[kept]])
    del on_segment, at_node, left, right, kept
    origin, unsorted = _sort_round_nodes(segments, slopes, segment_of, origins)
    del origins
    number = np.empty_like(unsorted)
    number[unsorted] = np.arange(len(unsorted))
    unsorted -= len(segment_of)  # As an index that may count from the end, this is now the twin's place.
    return HalfEdges(
        nodes=nodes,
        origin=origin,
        twin=number[unsorted],
        segment=segment_of[unsorted],
        given_segment=given_segment,
        given_direction=given_direction,
        piece_segment=piece_segment,
        piece_half_edge=number[piece_edge],
        first_crossing=first_crossing,
    )
