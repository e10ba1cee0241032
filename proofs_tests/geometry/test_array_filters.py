"""Each bound of the float filters holds within a few ulps of a tie, near overflow and near underflow."""

from fractions import Fraction
from itertools import combinations
from math import isfinite
from random import Random

import numpy as np
import pytest

from exactgeom.kernel.filters import array_filters
from exactgeom.kernel.numbers.point_arrays import PointArray
from exactgeom.kernel.numbers.rationals import to_point
from exactgeom.subdivision.strips import Strips
from proofs_tests.geometry import slabs


@pytest.fixture(params=slabs.PLACEMENTS)
def placement(request):
    return request.param


@pytest.fixture(autouse=True)
def _overflow_is_expected():
    with np.errstate(all="ignore"):
        yield


def draw(placement, width, count=600):
    """Return points both ways, and `width` rows of indices into them."""
    random = Random(placement)
    exact = [slabs.exact(point) for _ in range(3) for point in slabs.grid_points(15, placement, random)]
    rows = np.random.default_rng(0).integers(len(exact), size=(width, count))
    return exact, PointArray.from_exact(list(map(to_point, exact))), rows


def assert_within(estimate, bound, truth):
    assert not isfinite(bound) or abs(Fraction(estimate) - truth) <= Fraction(bound)


def test_points_are_within_their_errors(placement):
    exact, points, _ = draw(placement, 1)
    assert points.exact() == list(map(to_point, exact))
    for (x, y), rough_x, rough_y, error in zip(exact, points.x, points.y, points.error, strict=True):
        assert_within(rough_x, error, x)
        assert_within(rough_y, error, y)


def test_areas_and_orientations(placement):
    exact, points, rows = draw(placement, 3)
    truths = [slabs.turn(*(exact[index] for index in triple)) for triple in rows.T]
    for row in zip(*array_filters.signed_areas(points, *rows), truths, strict=True):
        assert_within(*row)
    assert array_filters.orientations(points, *rows).tolist() == [(t > 0) - (t < 0) for t in truths]


@pytest.mark.parametrize("bits", range(22, 32))
def test_whole_numbers_whose_products_only_just_fit(bits):
    k = 2**bits - 1
    points = PointArray.from_exact([(0, 0, 1), (k, k - 1, 1), (k - 1, k - 2, 1), (2 * k, 2 * k - 2, 1)])
    assert array_filters.orientations(points, *np.array([(0, 1, 2), (0, 2, 1), (0, 1, 3)]).T).tolist() == [
        -1,
        1,
        0,
    ]


def test_crossings(placement):
    exact, points, (p, q, r, s) = draw(placement, 4)
    areas, bounds = np.stack([array_filters.signed_areas(points, r, s, end) for end in (p, q)], axis=1)
    found, too_rough = array_filters.crossing_estimates(points, p, q, areas, bounds)
    for k in (~too_rough).nonzero()[0]:
        before, after = (slabs.turn(exact[r[k]], exact[s[k]], exact[end[k]]) for end in (p, q))
        if before * after < 0:
            for estimates, start, stop in zip((found.x, found.y), exact[p[k]], exact[q[k]], strict=True):
                assert_within(
                    estimates[k], found.error[k], start + (stop - start) * before / (before - after)
                )


def test_slopes(placement):
    exact, points, (p, q) = draw(placement, 2)
    for start, stop, slope, bound in zip(p, q, *array_filters.slope_estimates(points, p, q), strict=True):
        if exact[start] < exact[stop]:
            dx, dy = (b - a for a, b in zip(exact[start], exact[stop], strict=True))
            assert_within(slope, bound, dy / (dx + abs(dy)))


def test_ranks(placement):
    exact, points, _ = draw(placement, 1)
    ranks, firsts = array_filters.lexicographic_ranks(points)
    ordered = sorted(set(exact))
    assert ranks.tolist() == list(map(ordered.index, exact))
    assert firsts.tolist() == list(map(exact.index, ordered))


@pytest.mark.parametrize("size", [1, 2])
def test_strips_part_only_segments_that_do_not_meet(placement, size):
    exact, points, (p, q) = draw(placement, 2, count=40)
    segments = [(exact[start], exact[stop]) for start, stop in zip(p, q, strict=True)]
    pairs = np.array(list(combinations(range(40), 2)))
    for one, other in pairs[Strips.around(points, p, q, size).apart(*(pairs // size).T)]:
        both = segments[one], segments[other]
        assert not any(all(slabs.lies_on(node, segment) for segment in both) for node in slabs.nodes_of(both))
