import numpy as np
import pytest
from scipy.spatial import ConvexHull

from exactgeom import Polygon, check_hull, convex_hull
from exactgeom.shapes.hull_filter import possible_corners
from proofs_tests.geometry.point_sets import HARD_SETS, corners_by_brute_force, fractions, nudged, small_sets


def test_equals_brute_force(mode):
    for points, _ in small_sets(300, 2):
        corners = corners_by_brute_force(points)
        for given in (points, np.array(points).reshape(-1, 2)):
            hull = convex_hull(given)
            assert sorted(hull.indices) == sorted(map(points.index, corners))
            assert hull.polygon == (Polygon(hull.vertices) if len(corners) > 2 else None)
            assert check_hull(given, hull) is None


@pytest.mark.parametrize("name", HARD_SETS)
def test_hard_sets(name, mode):
    hull = convex_hull(HARD_SETS[name])
    assert check_hull(HARD_SETS[name], hull) is None
    assert hull == convex_hull(fractions(HARD_SETS[name]))


@pytest.mark.parametrize("scale", [1, 2.0**299, 2.0**1020, 2.0**-299, 2.0**-540, 2.0**-1060])
@pytest.mark.parametrize("offset", [0, 5])
def test_the_filter_keeps_points_within_ulps_of_an_edge(scale, offset):
    generator = np.random.default_rng(0)
    corners = np.array([[0.1, -0.7], [0.9, 0.3], [-0.3, 0.8], [-0.7, -0.1]])
    sides, along = generator.integers(4, size=1000), generator.random((1000, 1))
    on_edges = corners[sides] * along + corners[sides - 1] * (1 - along)
    points = nudged((np.vstack([corners, on_edges, on_edges / 2]) + offset) * scale, 1)
    hull = convex_hull(points)
    assert len(hull.indices) > 4
    assert check_hull(points, hull) is None
    assert possible_corners(points).max() < 1004


@pytest.mark.parametrize("spread", ["random", "standard_normal", "standard_cauchy"])
def test_equals_qhull_on_many_points_of_which_the_filter_leaves_few(spread):
    points = getattr(np.random.default_rng(0), spread)((100_000, 2))
    assert sorted(convex_hull(points).indices) == sorted(ConvexHull(points).vertices)
    assert len(possible_corners(points)) < 1000


PENTAGON = [(0, 0), (2, 0), (3, 2), (1, 3), (-1, 2), (1, 0), (1, 1), (0, 0)]


@pytest.mark.parametrize(
    ("indices", "words"),
    [
        ([], "outside"),
        ([0], "outside"),
        ([4, 2], "outside"),
        ([0, 1, 2, 4], "point 3 is outside"),
        ([0, 1, 2, 3], "point 4 is outside"),
        ([4, 3, 2, 1, 0], "does not turn left"),
        ([0, 5, 1, 2, 3, 4], "does not turn left at point 5"),
        ([0, 2, 4, 1, 3], "once round"),
        ([0, 1, 2, 3, 4, 0], "twice"),
        ([7, 1, 2, 3, 4], "repeats point 0"),
        ([0, 1, 2, 3, -4], "not among"),
    ],
)
def test_the_checker_names_each_fault(indices, words):
    assert check_hull(PENTAGON, [1, 2, 3, 4, 0]) is None
    assert words in check_hull(PENTAGON, indices)
