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

from collections.abc import Iterable, Sequence
from functools import partial
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactgeom.envelopes.polytope import lowest_cells
from exactgeom.errors import InputError
from exactgeom.kernel.constructions import boundary
from exactgeom.kernel.predicates import Plane, side
from exactgeom.kernel.rationals import Coordinates, to_plane
from exactgeom.shapes.polygons import Polygon

__all__ = ["check_floors", "contenders"]

_SLACK = 2.0**-48
_TINY = 2.0**-700
_RANGE = 200
_SAMPLE = 200
_BLOCK = 4096


def _weights(cells: dict[Plane, Polygon]) -> NDArray[np.float64] | None:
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


def _survivors(floors: NDArray[Any], weights: NDArray[np.float64]) -> NDArray[np.intp]:
    kept = np.empty(len(floors), dtype=bool)
    columns = np.ones((7, _BLOCK))
    products = np.empty((len(weights), _BLOCK))
    for start in range(0, len(floors), _BLOCK):
        block = floors[start : start + _BLOCK]
        size = len(block)
        values, allowances = columns[:3, :size], columns[3:6, :size]
        values[:] = block.T
        np.abs(values, out=allowances)
        in_range = allowances.max(axis=0) <= 2.0**_RANGE  # False for NaN too.
        allowances *= _SLACK
        allowances[:2] += _TINY
        with np.errstate(all="ignore"):
            least = np.matmul(weights, columns, out=products).min(axis=0)[:size]
        kept[start : start + size] = ~(in_range & (least >= 0))
    return np.flatnonzero(kept)


def _array(values: Any, what: str) -> NDArray[Any]:
    """Convert to a plain array, which would drop a mask without a word."""
    if hasattr(values, "mask") and np.ma.is_masked(values):
        raise InputError(f"the {what} have masked entries; fill them in or leave their rows out")
    return np.asarray(values)


def _rows_of_three(values: Any, count: int, what: str) -> NDArray[Any]:
    rows = _array(values, what)
    if count and rows.shape != (count, 3):
        raise InputError(f"the {what} need an array of shape (n, 3), not {rows.shape}")
    return rows


def _columns(planes: Any) -> list[NDArray[Any]] | None:
    """Split an array or a data frame into a, b and c, or return None for a sequence.

    A frame is read column by column, because one array of all three would round its integers to floats.
    """
    if not hasattr(planes, "__array__") or not len(planes):
        return None
    if not hasattr(planes, "columns"):
        return list(_rows_of_three(planes, len(planes), "planes").T)
    columns = [np.asarray(planes[name]) for name in getattr(planes, "column_names", planes.columns)]
    if len(columns) != 3 or any(column.ndim != 1 for column in columns):
        raise InputError("a data frame of planes needs three columns with different names")
    return columns


def _exact_rows(
    planes: Any, columns: list[NDArray[Any]] | None, indices: NDArray[np.intp]
) -> list[Coordinates]:
    if columns is None:
        return [planes[index] for index in indices.tolist()]
    return list(zip(*(column[indices].tolist() for column in columns), strict=True))


def check_floors(planes: Sequence[Coordinates] | NDArray[Any], floors: NDArray[Any], domain: Polygon) -> None:
    """Raise InputError if a floor is above its plane at a corner of the domain, which could discard a winner."""
    rows = _rows_of_three(floors, len(planes), "floors")
    if rows.dtype.kind not in "iuf":
        raise InputError(f"the floors must be integers or floats, not {rows.dtype}")
    if not len(planes):
        return
    finite = np.flatnonzero(np.isfinite(rows).all(axis=1))  # The filter discards none of the others.
    exact = _exact_rows(planes, _columns(planes), finite)
    for index, plane, floor in zip(finite.tolist(), exact, rows[finite].tolist(), strict=True):
        gap = boundary(to_plane(plane), to_plane(floor))
        if any(side(gap, corner) < 0 for corner in domain.corners):
            raise InputError(f"floor {index} is above its plane on part of the domain")


def contenders(
    planes: Sequence[Coordinates] | NDArray[Any], floors: NDArray[Any] | None, domain: Polygon
) -> Iterable[tuple[int, Coordinates]]:
    """The planes that may win or tie with a winner, each after its index, in order."""
    columns = _columns(planes)
    exact = partial(_exact_rows, planes, columns)
    if floors is None and columns and hasattr(planes, "columns"):
        estimates = np.column_stack(columns)
    else:
        estimates = np.asarray(planes if floors is None else floors)
    alive = np.arange(len(planes))
    cells: dict[Plane, Polygon] = {}
    draw = Random(0).sample
    worthwhile = estimates.dtype.kind in "iuf" and estimates.dtype.itemsize <= 8
    while worthwhile and len(alive) > 2 * _SAMPLE:
        sample = alive[draw(range(len(alive)), _SAMPLE)]
        cells = lowest_cells({*cells, *map(to_plane, exact(sample))}, domain)
        weights = _weights(cells)
        if weights is None:
            break
        kept = _survivors(estimates, weights)
        worthwhile = 3 * len(kept) < 2 * len(alive)
        alive, estimates = alive[kept], estimates[kept]
    return zip(alive.tolist(), exact(alive), strict=True)
