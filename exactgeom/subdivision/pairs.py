"""The pairs of segments that may meet, found by walking down a tree of bounding boxes one level at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from exactgeom.containers.index_arrays import Flags, Indices, stable_sort
from exactgeom.kernel.numbers.arrays import Floats
from exactgeom.kernel.numbers.point_arrays import PointArray
from exactgeom.subdivision.strips import Strips

__all__ = ["BOTH_LAYERS", "FIRST_LAYER", "SECOND_LAYER", "Layers", "candidate_pairs"]

type Pairs = tuple[Indices, Indices]
type Layers = NDArray[np.uint8]

FIRST_LAYER, SECOND_LAYER, BOTH_LAYERS = 1, 2, 3
"""Segments that are only in one layer are known to meet each other at their ends alone, and are not compared."""

_TOP_LEVEL_SIZE = 160
"""So few boxes are quicker to compare each with each."""
_BATCH = 2**13
"""So many pairs are worked on at once. Their arrays stay in the processor's cache."""
_CROWDED = 12
"""A level that yields this many pairs for each box is worth the cost of its strips."""


class _Boxes(NamedTuple):
    """Left and right are ranks of points, so they are exact. Boxes that only share such a rank do not overlap."""

    left: Indices
    right: Indices
    bottom: Floats
    top: Floats
    layers: Layers

    def overlap(self, first: Indices, second: Indices) -> Flags:
        across = (self.left[first] < self.right[second]) & (self.left[second] < self.right[first])
        upward = (self.bottom[first] <= self.top[second]) & (self.bottom[second] <= self.top[first])
        flags: Flags = across & upward & ((self.layers[first] | self.layers[second]) == BOTH_LAYERS)
        return flags

    def padded(self) -> _Boxes:
        """Make the count even, with a box that overlaps nothing."""
        if len(self.left) % 2 == 0:
            return self
        return _Boxes(
            np.append(self.left, 2**62),
            np.append(self.right, -1),
            np.append(self.bottom, np.inf),
            np.append(self.top, -np.inf),
            np.append(self.layers, np.uint8(0)),
        )

    def parents(self) -> _Boxes:
        """Return the box round each two boxes in a row."""
        return _Boxes(
            np.minimum(self.left[::2], self.left[1::2]),
            np.maximum(self.right[::2], self.right[1::2]),
            np.minimum(self.bottom[::2], self.bottom[1::2]),
            np.maximum(self.top[::2], self.top[1::2]),
            self.layers[::2] | self.layers[1::2],
        )


def _hilbert_keys(x: Floats, y: Floats) -> Indices:
    """Return places along a Hilbert curve. It runs over the ranks of x and y, so it copes with clustered points."""
    bits = len(x).bit_length()
    column, row = np.empty((2, len(x)), dtype=np.int32)
    column[x.argsort()] = row[y.argsort()] = np.arange(len(x))
    keys = np.zeros(len(x), dtype=np.int64)
    for bit in reversed(range(max(bits // 2 - 3, 0), bits)):
        east, north = (column >> bit) & 1, (row >> bit) & 1
        keys = (keys << 2) | ((3 * east) ^ north)
        # The curve is transposed in the two southern quarters, and in the south-eastern one reversed as well.
        south = north - 1
        change = ((column ^ row) ^ -east) & south
        column ^= change
        row ^= change
    return keys


def _neighbourly_order(points: PointArray, left: Indices, right: Indices) -> Indices:
    """Order the segments so that neighbours are close. Chains, such as the sides of a ring, are kept whole."""
    starts_chain = np.ones(len(left), dtype=bool)
    starts_chain[1:] = (left[1:] != left[:-1]) & (left[1:] != right[:-1])
    starts_chain[1:] &= (right[1:] != left[:-1]) & (right[1:] != right[:-1])
    first, last = left[starts_chain], right[starts_chain]
    keys = _hilbert_keys(points.x[first] + points.x[last], points.y[first] + points.y[last])
    return stable_sort(keys[starts_chain.cumsum() - 1])[1]


def _in_batches(pieces: Iterable[Pairs]) -> Iterator[Pairs]:
    """Join short arrays of pairs and cut long ones, to about the size of a batch."""
    held: list[Pairs] = []
    count = 0
    for first, second in pieces:
        for start in range(0, len(first), _BATCH):
            held.append((first[start : start + _BATCH], second[start : start + _BATCH]))
            count += len(held[-1][0])
            if count >= _BATCH:
                yield _joined(held)
                held, count = [], 0
    if held:
        yield _joined(held)


def _joined(pieces: list[Pairs]) -> Pairs:
    firsts, seconds = zip(*pieces, strict=True)
    return np.concatenate(firsts), np.concatenate(seconds)


def _children(pairs: Pairs) -> Pairs:
    first, second = 2 * pairs[0], 2 * pairs[1]
    return _joined([(first, second), (first, second + 1), (first + 1, second), (first + 1, second + 1)])


def _overlapping(
    boxes: _Boxes, level: int, points: PointArray, left: Indices, right: Indices
) -> Iterator[Pairs]:
    """Yield the pairs of boxes that overlap on one level of the tree, where each box holds 2**level segments."""
    if len(boxes.left) <= _TOP_LEVEL_SIZE:
        every = np.arange(len(boxes.left))
        column = every[:, None]
        first, second = (boxes.overlap(column, every) & (column < every)).nonzero()
        yield first, second
        return
    boxes = boxes.padded()
    elder = np.arange(0, len(boxes.left), 2)
    cousins = map(_children, _overlapping(boxes.parents(), level + 1, points, left, right))
    strips, count = None, 0
    for first, second in _in_batches(chain([(elder, elder + 1)], cousins)):
        kept = boxes.overlap(first, second).nonzero()[0]
        first, second = first[kept], second[kept]
        count += len(kept)
        if strips is None and level > 0 and count << level > _CROWDED * len(left):
            strips = Strips.around(points, left, right, 2**level)
        if strips is not None:
            kept = (~strips.apart(first, second)).nonzero()[0]
            first, second = first[kept], second[kept]
        yield first, second


def candidate_pairs(points: PointArray, left: Indices, right: Indices, layers: Layers) -> Iterator[Pairs]:
    """Yield, in batches and once each, the pairs of segments that may meet.

    The points are distinct and in order, and each segment runs from `left` to `right`, which is no less. Every pair is
    there in which one segment meets the other between its ends.
    """
    order = None
    if len(left) > _TOP_LEVEL_SIZE:
        order = _neighbourly_order(points, left, right)
        left, right, layers = left[order], right[order], layers[order]
    boxes = _Boxes(left, right, *points.y_range(left, right), layers)
    for first, second in _in_batches(_overlapping(boxes, 0, points, left, right)):
        yield (first, second) if order is None else (order[first], order[second])
