"""A float filter that discards planes which cannot win, and only those.

A plane at or above the envelope of some of the planes at each of its vertices is so everywhere. Each round
takes the exact envelope of a sample and tests all the planes against its vertices by matrix products.

The bound. For a plane P = (a, b, c, 1) and a vertex V = (x, y, 1, -z), the filter computes in doubles

    sum(P[i] V[i]) - sum((SLACK |P[i]| + floor[i]) |V[i]|),    floor = (TINY, TINY, 0, 0),

and discards the plane if that is at least 0 at every vertex. With u = 2**-53, rounding the inputs costs a term
2u of its size, and a product of seven terms in any order, fused or not, costs 7u more; the term in z takes
one more rounding. So the error is under 11u sum(|P[i] V[i]|), and SLACK is 32u. Underflow adds at most
2**-1070. A round is run only if each |x|, |y| and |z| is 0 or between 2**-200 and 2**200, and a plane with a
coefficient above 2**200 is kept, so nothing overflows, and the floor covers underflow at every vertex but
(0, 0). There the sum is c - z with its slack, which keeps the sign of c if z is 0.

So a discarded plane is strictly above every vertex, except that it may tie at (0, 0), where all predictors
of full coverage do. It therefore equals no winner.
"""

from collections.abc import Sequence
from math import isfinite
from random import Random

import numpy as np
from numpy.typing import NDArray

from exactgeom.envelopes.cells import CellMaker
from exactgeom.errors import InputError
from exactgeom.kernel.constructions import boundary
from exactgeom.kernel.numbers.arrays import Floats, as_table
from exactgeom.kernel.numbers.rationals import Coordinates, to_plane
from exactgeom.kernel.numbers.rows import Rows, read_planes
from exactgeom.kernel.predicates import Plane, side
from exactgeom.shapes.polygons import Polygon

__all__ = ["check_floors", "contenders"]

_SLACK = 2.0**-48
_TINY = 2.0**-700
_RANGE = 200
_SAMPLE = 200
_BLOCK = 4096
_VERTICES_AT_ONCE = 8
"""A larger matrix product would be shared among threads, and would wait for them on a busy machine."""


def _lowest_cells(planes: list[Plane], domain: Polygon) -> dict[Plane, Polygon]:
    maker = CellMaker(Rows(planes, to_plane), domain)
    return {planes[index]: polygon for index, polygon in maker.polygons(maker.winners).items()}


def _vertex_rows(cells: dict[Plane, Polygon]) -> Floats | None:
    """A row for each vertex, to multiply with (a, b, c, their allowances, 1); None if one is out of range."""
    heights = {
        corner: (side(plane[:3], corner), plane[3] * corner[2])
        for plane, polygon in cells.items()
        for corner in polygon.corners
    }
    ratios = [((x, w), (y, w), height) for (x, y, w), height in heights.items()]
    if any(p and abs(p.bit_length() - q.bit_length()) >= _RANGE for row in ratios for p, q in row):
        return None
    x, y, z = np.array([[p / q for p, q in row] for row in ratios]).T  # int / int is correctly rounded.
    one = np.ones_like(x)
    return np.stack([x, y, one, -abs(x), -abs(y), -one, -z - _SLACK * abs(z)], axis=1)


def _survivors(floors: NDArray[np.generic], vertex_rows: Floats) -> NDArray[np.intp]:
    """The places of the planes that are not sure to be at or above every vertex."""
    kept = np.empty(len(floors), dtype=bool)
    columns = np.ones((7, _BLOCK))
    products = np.empty((len(vertex_rows), _BLOCK))
    groups = [
        slice(start, start + _VERTICES_AT_ONCE) for start in range(0, len(vertex_rows), _VERTICES_AT_ONCE)
    ]
    for start in range(0, len(floors), _BLOCK):
        block = floors[start : start + _BLOCK]
        size = len(block)
        values, allowances = columns[:3, :size], columns[3:6, :size]
        values[:] = block.T
        np.abs(values, out=allowances)
        in_range = allowances.max(axis=0) <= 2.0**_RANGE  # False for NaN too.
        with np.errstate(all="ignore"):
            allowances *= _SLACK
            allowances[:2] += _TINY
            for group in groups:
                np.matmul(vertex_rows[group], columns, out=products[group])
            least = products.min(axis=0)[:size]
        kept[start : start + size] = ~(in_range & (least >= 0))
    return np.flatnonzero(kept)


def check_floors(
    planes: Sequence[Coordinates] | NDArray[np.generic], floors: Floats, domain: Polygon
) -> None:
    """Raise InputError if a floor is above its plane at a corner of the domain, which could discard a winner."""
    rows = as_table(floors, 3, "floor")
    if len(rows) != len(planes):
        raise InputError(f"the floors need an array of shape ({len(planes)}, 3), not {rows.shape}")
    if rows.dtype.kind not in "iuf":
        raise InputError(f"the floors must be integers or floats, not {rows.dtype}")
    for index, (plane, floor) in enumerate(zip(read_planes(planes), rows.tolist(), strict=True)):
        if all(map(isfinite, floor)):  # The filter discards none of the others.
            gap = boundary(plane, to_plane(floor))
            if any(side(gap, corner) < 0 for corner in domain.corners):
                raise InputError(f"floor {index} is above its plane on part of the domain")


def contenders(
    planes: Sequence[Coordinates] | NDArray[np.generic], floors: Floats | None, domain: Polygon
) -> tuple[Sequence[int], Rows[Plane]]:
    """The indices, rising, of the planes that may win or tie with a winner, and those planes."""
    if hasattr(planes, "__array__"):
        planes = as_table(planes, 3, "plane")
    estimates = np.asarray(planes if floors is None else floors)

    def read(indices: NDArray[np.intp]) -> Rows[Plane]:
        if isinstance(planes, np.ndarray):
            return read_planes(planes.take(indices, axis=0), indices.data)
        return read_planes([planes[index] for index in indices.tolist()], indices.data)

    alive = np.arange(len(planes))
    cells: dict[Plane, Polygon] = {}
    draw = Random(0).sample
    is_worthwhile = estimates.dtype.kind in "iuf" and estimates.dtype.itemsize <= 8
    while is_worthwhile and len(alive) > 2 * _SAMPLE:
        sample = [*cells, *read(alive[draw(range(len(alive)), _SAMPLE)])]
        cells = _lowest_cells(sample, domain)
        vertex_rows = _vertex_rows(cells)
        # If nearly all of the sample wins, few of the other planes would be discarded.
        if vertex_rows is None or len(cells) > 0.9 * len(sample):
            break
        kept = _survivors(estimates, vertex_rows)
        is_worthwhile = 3 * len(kept) < 2 * len(alive)
        alive, estimates = alive[kept], estimates[kept]
    return alive.data, read(alive)
