"""A float filter that discards points which are strictly inside the convex hull, and only those.

Take any ring of input points. A point that is strictly left of all its edges is circled by the ring, so it is strictly
inside the hull. Each round makes a ring from the outermost points of a sample, and tests all the points against it by
one matrix product (after Akl and Toussaint 1978, A fast convex hull algorithm). The ring needs no proof of its own.

The bound. Let u = 2**-53, and let no coordinate be above M in size. For the edge from p to q, let a = py - qy and
b = qx - px. The point (x, y) is on its left if (ax + by) - (a px + b py) > 0. Rounding a and b changes that by at
most 2uM(|a| + |b|). Each bracket, summed in any order and fused or not, errs by at most 2uM(|a| + |b|), and adding
the margin by half of that. The total is 7uM(|a| + |b|) to first order, and the margin is 16uM(|a| + |b|). `_TINY`
covers underflow. The points are first scaled by a power of two if M is far from 1, so nothing overflows; a coordinate
that underflows then moves by under 2**-1074 while M is at most 1, which `_TINY` covers too.
"""

from math import frexp

import numpy as np
from numpy.typing import NDArray

from exactgeom.kernel.numbers.arrays import Floats

__all__ = ["possible_corners"]

_MARGIN = 2.0**-49
_TINY = 2.0**-1000
_SAFE_EXPONENT = 300
_DIRECTIONS = (4, 12, 40, 128)
"""How many corners the ring may have in each round. Each round costs more for a point, but sees fewer points."""
_SAMPLE = 8192
_FEW = 100
_PRODUCTS_A_BLOCK = 1 << 16
"""A larger matrix product would leave the processor's cache, and would wait for threads on a busy machine."""


def _outermost_ring(points: Floats, directions: int) -> Floats:
    """The points of a sample that are farthest in each direction, counter-clockwise, with none twice in a row."""
    sample = np.asfortranarray(points[:: len(points) // _SAMPLE + 1])
    # The directions are spread evenly for the sample as it would be if its bounding box were a square.
    xs, ys = sample.T
    # They start on a diagonal, where a box has a corner.
    angles = np.pi / 4 + np.arange(directions) * (2 * np.pi / directions)
    normals = np.stack([np.cos(angles) * np.ptp(ys), np.sin(angles) * np.ptp(xs)], axis=1)
    step = _PRODUCTS_A_BLOCK // len(sample)
    blocks = (normals[start : start + step] @ sample.T for start in range(0, directions, step))
    ring = sample[np.concatenate([block.argmax(axis=1) for block in blocks])]
    distinct: Floats = ring[(ring != np.roll(ring, 1, axis=0)).any(axis=1)]
    return distinct


def _not_inside(points: Floats, ring: Floats, largest: float) -> NDArray[np.intp]:
    """The places of the points that are not sure to be strictly left of every edge of the ring."""
    edges = np.roll(ring, -1, axis=0) - ring
    normals = np.stack([-edges[:, 1], edges[:, 0]], axis=1)
    margins = _MARGIN * largest * np.abs(normals).sum(axis=1) + _TINY
    thresholds = ((normals * ring).sum(axis=1) + margins)[:, None]
    is_inside = np.empty(len(points), dtype=bool)
    step = _PRODUCTS_A_BLOCK // len(ring)
    for start in range(0, len(points), step):
        block = slice(start, start + step)
        np.all(normals @ points[block].T > thresholds, axis=0, out=is_inside[block])
    return np.flatnonzero(~is_inside)


@np.errstate(under="ignore")
def possible_corners(points: Floats) -> NDArray[np.intp]:
    """The indices, rising, of all the points that are on the hull's boundary, and of few others."""
    if len(points) <= _FEW:
        return np.arange(len(points))
    largest = float(max(points.max(), -points.min()))
    mantissa, exponent = frexp(largest)
    if abs(exponent) > _SAFE_EXPONENT:
        points, largest = np.ldexp(points, -exponent), mantissa
    alive = None
    for directions in _DIRECTIONS:
        ring = _outermost_ring(points, directions)
        if len(ring) < 3:
            continue
        kept = _not_inside(points, ring, largest)
        alive = kept if alive is None else alive[kept]
        # The first ring can miss most of the hull. If a later one does, the points are crowded on its boundary.
        is_futile = directions > _DIRECTIONS[0] and len(kept) > 0.9 * len(points)
        if len(kept) <= _FEW or is_futile:
            break
        points = points.take(kept, axis=0)
    return np.arange(len(points)) if alive is None else alive
