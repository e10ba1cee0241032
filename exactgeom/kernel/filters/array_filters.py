"""Float filters over arrays of points: each answers where a proved bound allows, and leaves the rest to integers.

In the proofs, u = 2**-53. A float operation is off by at most u times its result, and a product or a quotient that
underflows by at most 2**-1075 more. Each bound is taken at about twice what its proof needs, which covers the
rounding in working out the bound itself. Overflow makes a bound infinite or NaN, and then no comparison with it
succeeds. Callers silence numpy's warnings about that.
"""

import numpy as np

from exactgeom.containers.index_arrays import Flags, Indices
from exactgeom.kernel.numbers.arrays import Floats
from exactgeom.kernel.numbers.point_arrays import BoundedPoints
from exactgeom.kernel.predicates import orientation

__all__ = ["crossing_estimates", "lexicographic_ranks", "orientations", "signed_areas", "slope_estimates"]

_U = 2.0**-53
_UNDERFLOW = 2.0**-1060


def signed_areas(points: BoundedPoints, p: Indices, q: Indices, r: Indices) -> tuple[Floats, Floats]:
    """Estimate twice the signed area of each triangle p, q, r, and bound the error.

    Proof. The estimate is ad - bc, where (a, b) = q - p and (c, d) = r - p. Each product has been through three
    roundings, and their difference through one more, which makes a little over 4u (|ad| + |bc|). If a and b are also
    off by e, and c and d by f, because the points are not floats, that adds e (|c| + |d|) + f (|a| + |b|) + 2ef.
    """
    x, y = points.x[p], points.y[p]
    a, b, c, d = points.x[q] - x, points.y[q] - y, points.x[r] - x, points.y[r] - y
    ad, bc = a * d, b * c
    bound = 8 * _U * (abs(ad) + abs(bc)) + _UNDERFLOW
    if not points.are_floats:
        own = points.error[p]
        e, f = own + points.error[q], own + points.error[r]
        bound += 2 * (e * (abs(c) + abs(d) + f) + f * (abs(a) + abs(b) + e))
    return ad - bc, bound


def _is_area_exact(points: BoundedPoints, p: Indices, q: Indices, r: Indices) -> Flags:
    """Flag the triples of floats whose estimated area has not been rounded, as for the corners of tiles and pixels.

    If they share their x or their y, a factor of each product is 0. If they are whole numbers
    less than 2**26 apart, every difference and product is a whole number below 2**53, and so is a float.
    """
    corners = np.array([p, q, r])
    both = np.array([points.x[corners], points.y[corners]])
    width, height = both.max(axis=1) - both.min(axis=1)
    is_whole = (both == np.trunc(both)).all(axis=(0, 1)) & (width + height < 2**26)
    is_aligned = ((width == 0) | (height == 0)) & np.isfinite(width + height)
    flags: Flags = (is_whole | is_aligned) & ~points.error[corners].any(axis=0)
    return flags


def orientations(
    points: BoundedPoints, p: Indices, q: Indices, r: Indices, areas: tuple[Floats, Floats] | None = None
) -> Floats:
    """Return exactly 1 where p, q, r turn left, -1 where they turn right, and 0 where they are collinear.

    `areas` is the result of `signed_areas` for the same triples, if the caller has it already.
    """
    area, bound = areas or signed_areas(points, p, q, r)
    sure = abs(area) > bound
    signs = np.where(sure, np.sign(area), 0.0)
    doubtful = (~sure & (r != p) & (r != q) & (p != q)).nonzero()[0]
    if len(doubtful):
        signs[doubtful] = np.sign(area[doubtful])
        doubtful = doubtful[~_is_area_exact(points, p[doubtful], q[doubtful], r[doubtful])]
        turns = map(orientation, *(points.exact(corner[doubtful]) for corner in (p, q, r)), strict=True)
        signs[doubtful] = [(turn > 0) - (turn < 0) for turn in turns]
    return signs


def crossing_estimates(
    points: BoundedPoints, p: Indices, q: Indices, areas: Floats, bounds: Floats
) -> tuple[BoundedPoints, Flags]:
    """Estimate where each segment from p to q crosses a line, and flag the estimates that are too rough to use.

    The two rows of `areas` and `bounds` are the `signed_areas` of p and of q with two points of that line.

    Proof. If the true areas have the sizes A and B, the crossing is p + t (q - p) with t = A / (A + B). With the
    estimates A' and B', t' - t = ((A' - A) B - (B' - B) A) / ((A + B) (A' + B')). That is at most the larger bound
    over A' + B', and rounding adds 2u. The crossing is a weighted mean of p and q, so their errors add at most the
    larger of them. In each coordinate, rounding adds 2u |q - p|, and u times the result.
    """
    from_p, from_q = abs(areas)
    both = from_p + from_q
    t = from_p / both
    t_error = (bounds[0] + bounds[1]) / both
    x, y = points.x[p], points.y[p]
    dx, dy = points.x[q] - x, points.y[q] - y
    x += t * dx
    y += t * dy
    error = (2 * t_error + 8 * _U) * (abs(dx) + abs(dy)) + 2 * _U * (abs(x) + abs(y)) + _UNDERFLOW
    error += 2 * (points.error[p] + points.error[q])
    usable = (t_error < 2.0**-30) & np.isfinite(error + both)
    return BoundedPoints(x, y, error), ~usable


def slope_estimates(points: BoundedPoints, p: Indices, q: Indices) -> tuple[Floats, Floats]:
    """Estimate dy / (|dx| + |dy|) from each p to a later q, which rises with the slope, and bound the error.

    Proof. If dx and dy are each off by e, the numerator is off by e and the denominator by 2e. The true quotient is
    at most 1 in size, so the estimate is off by at most 3e over its own denominator. Rounding adds 4u.
    """
    dy = points.y[q] - points.y[p]
    length = abs(points.x[q] - points.x[p]) + abs(dy)
    bound = 6 * (points.error[p] + points.error[q]) / length + 8 * _U
    return dy / length, np.where(np.isfinite(length), bound, np.inf)


def _sort_floats(points: BoundedPoints, indices: Indices) -> tuple[Indices, Flags]:
    """Sort points that are floats, and flag each that differs from the one before it, from the second on."""
    indices = indices[np.lexsort((points.y[indices], points.x[indices]))]
    x, y = points.x[indices], points.y[indices]
    return indices, (x[1:] != x[:-1]) | (y[1:] != y[:-1])


def _sort_exactly(points: BoundedPoints, indices: Indices) -> tuple[Indices, Flags]:
    """Do what `_sort_floats` does, for any points."""
    exact = points.exact(indices)
    # Unequal coordinates are at least 1 / w**2 apart, for the largest w. Scaled by more than that and rounded
    # down, they are integers that compare as the coordinates do.
    distinct = dict.fromkeys(exact)
    shift = 2 * max(w for _, _, w in distinct).bit_length()
    ordered = sorted(
        distinct, key=lambda point: ((point[0] << shift) // point[2], (point[1] << shift) // point[2])
    )
    rank_of = {point: rank for rank, point in enumerate(ordered)}
    ranks = np.array([rank_of[point] for point in exact])
    order = ranks.argsort(kind="stable")
    ranks = ranks[order]
    return indices[order], ranks[1:] != ranks[:-1]


def lexicographic_ranks(points: BoundedPoints) -> tuple[Indices, Indices]:
    """Number the distinct points from 0, exactly, by x and then by y.

    Return the rank of each point, and the first point of each rank.

    Proof. Each true x lies in an interval round its float. Where all the intervals up to some place in the order of
    the floats end before all the later ones begin, the true order has a gap too. Rounding the ends of the intervals
    is monotone, so it cannot open a gap. The clusters between the gaps are sorted exactly.
    """
    order = points.x.argsort()
    x, error = points.x[order], points.error[order]
    is_new = np.ones(len(order) + 1, dtype=bool)
    is_new[1:-1] = np.maximum.accumulate(x + error)[:-1] < np.minimum.accumulate((x - error)[::-1])[-2::-1]
    tied = (~(is_new[:-1] & is_new[1:])).nonzero()[0]
    if len(tied):
        cluster = is_new[tied].cumsum()
        has_rationals = np.bincount(cluster, weights=error[tied] > 0)[cluster] > 0
        for places, sort in ((tied[has_rationals], _sort_exactly), (tied[~has_rationals], _sort_floats)):
            if len(places):
                order[places], is_new[places[1:]] = sort(points, np.sort(order[places]))
    ranks = np.empty_like(order)
    ranks[order] = is_new[:-1].cumsum() - 1
    return ranks, order[is_new[:-1]]
