"""The order of insertion for a long array of planes: random rounds, each along a Hilbert curve. See `ordering`."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from exactgeom.envelopes.ordering import GROWTH
from exactgeom.kernel.numbers.arrays import Floats
from exactgeom.kernel.numbers.rows import MAX_POINTS

__all__ = ["order_along_curve"]

# A sort key holds, from its highest bits down, the round, the distance along the curve and the index.
_INDEX_BITS = MAX_POINTS.bit_length()
_INDEX_MASK = (1 << _INDEX_BITS) - 1
_LEVELS_A_STEP = 6
_STEPS = 3
_LEVELS = _STEPS * _LEVELS_A_STEP
_ROUND_SHIFT = _INDEX_BITS + 2 * _LEVELS
_LAST_ROUND = 7
_FIRST_ROUND_SIZE = 16
_CROWDED = 200
"""A square of the grid with more points of one round than this gets a finer grid of its own."""
_BLOCK = 16384
"""Arrays of this length stay in the processor's cache."""


@cache
def _step_tables() -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """For each pose of the curve and square of a small grid: the square's place on the curve, and the pose in it.

    A pose says whether the curve is mirrored in the diagonal (bit 0), and whether it is turned half round (bit 1).
    """
    side = 1 << _LEVELS_A_STEP
    pose, x, y = np.indices((4, side, side), dtype=np.int32).reshape(3, -1)
    place = np.zeros_like(pose)
    for level in reversed(range(_LEVELS_A_STEP)):
        is_mirrored, is_turned = pose & 1, pose >> 1
        right = (np.where(is_mirrored, y, x) >> level & 1) ^ is_turned
        upper = (np.where(is_mirrored, x, y) >> level & 1) ^ is_turned
        # The curve visits the lower left, upper left, upper right and lower right quarters.
        quarter = np.where(right, 3 - upper, upper)
        place = 4 * place + quarter
        pose = pose ^ np.array([1, 0, 0, 3], dtype=np.int32)[quarter]
    return place, pose


def _curve_keys(points: Floats) -> NDArray[np.int64]:
    """Each point's sort key with no round in it, for a curve through the square that holds all the points."""
    places, poses = _step_tables()
    xs, ys = points.T
    left, bottom = xs.min(), ys.min()
    size = max(xs.max() - left, ys.max() - bottom, np.finfo(np.float64).tiny * 2**_LEVELS)
    scale = (2**_LEVELS - 1) / size
    mask = (1 << _LEVELS_A_STEP) - 1
    keys = np.arange(len(points), dtype=np.int64)
    for start in range(0, len(points), _BLOCK):
        block = slice(start, start + _BLOCK)
        x = ((xs[block] - left) * scale).astype(np.int32)
        y = ((ys[block] - bottom) * scale).astype(np.int32)
        pose = np.zeros_like(x)
        for shift in reversed(range(0, _LEVELS, _LEVELS_A_STEP)):
            square = (pose << _LEVELS_A_STEP | x >> shift & mask) << _LEVELS_A_STEP | y >> shift & mask
            keys[block] |= places.take(square).astype(np.int64) << (_INDEX_BITS + 2 * shift)
            pose = poses.take(square)
    return keys


def _sorted_indices(points: Floats, keys: NDArray[np.int64]) -> NDArray[np.intp]:
    """The indices in the order of their keys, with each crowded square sorted again on a grid of its own."""
    keys.sort()
    order = (keys & _INDEX_MASK).astype(np.intp, copy=False)
    probes = keys[:: _CROWDED // 2] >> _INDEX_BITS
    for square in np.unique(probes[1:][probes[1:] == probes[:-1]]):
        start = keys.searchsorted(square << _INDEX_BITS)
        stop = keys.searchsorted(square << _INDEX_BITS | _INDEX_MASK, side="right")
        crowd = points[order[start:stop]]
        finer_keys = _curve_keys(crowd)
        if finer_keys.max() >> _INDEX_BITS > finer_keys.min() >> _INDEX_BITS:
            order[start:stop] = order[start:stop][_sorted_indices(crowd, finer_keys)]
    return order


def order_along_curve(slopes: Floats) -> NDArray[np.intp]:
    """The indices of some slopes, none above 1 in size, in an order that is quick to insert."""
    count = len(slopes)
    rounds = np.full(count, _LAST_ROUND, dtype=np.int64)
    random = np.random.default_rng(0)
    size = count // GROWTH
    for number in reversed(range(_LAST_ROUND)):
        if size >= _FIRST_ROUND_SIZE:
            rounds[random.integers(count, size=size)] = number
        size //= GROWTH
    keys = _curve_keys(slopes)
    keys |= np.left_shift(rounds, _ROUND_SHIFT, out=rounds)
    return _sorted_indices(slopes, keys)
