import math
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from shapely.geometry import shape

from exactgeom import InputError, incircle, orientation
from exactgeom.testing import point_sets, polygon_pairs
from exactgeom.testing.geometry.cases import is_valid_polygon
from proofs_tests.audits.geometry_functions import turn


def drawn(strategy, count):
    found = []
    settings(max_examples=count)(given(strategy)(lambda value: found.append(value)))()
    return found


def test_polygons_are_valid_and_hard():
    seen = set()
    for pair in drawn(polygon_pairs(), 300):
        for polygon in map(shape, pair):
            assert polygon.is_valid and polygon.exterior.is_ccw
            assert not any(hole.is_ccw for hole in polygon.interiors)
            kinds = {
                "hole": len(polygon.interiors) > 0,
                "concave": polygon.area < 0.8 * polygon.convex_hull.area,
                "sliver": polygon.area < 1e-12 * polygon.length**2,
                "far": polygon.bounds[0] > 1e8,
                "tiny": polygon.length < 1e-6,
            }
            seen.update(kind for kind, holds in kinds.items() if holds)
        gaps = [math.dist(p, q) for p, q in product(*(polygon["coordinates"][0] for polygon in pair))]
        if 0 in gaps and any(0 < gap < 1e-14 for gap in gaps):
            seen.add("nearly shared edge")
    assert seen == {"hole", "concave", "sliver", "far", "tiny", "nearly shared edge"}


def test_points_are_valid_and_hard():
    seen = set()
    for array in drawn(point_sets(min_size=4, max_size=6), 300):
        assert array.dtype == float and 4 <= len(array) <= 6 and np.isfinite(array).all()
        points = list({tuple(map(Fraction, point)) for point in array.tolist()})
        turns = [abs(turn(*three)) for three in combinations(points, 3)]
        assert any(turns)
        signs = [
            [
                incircle(p, q, r, (x + shift, y + shift / 7))
                for shift in (Fraction(-1, 10**13), 0, Fraction(1, 10**13))
            ]
            for p, q, r, (x, y) in combinations(points, 4)
            if abs(turn(p, q, r)) > 0.1 and orientation(p, q, r) > 0
        ]
        kinds = {
            "repeated": len(points) < len(array),
            "collinear": 0 in turns,
            "nearly collinear": max(turns) > 1 and any(0 < size < 1e-13 for size in turns),
            "cocircular": any(at == 0 for _, at, _ in signs),
            "nearly cocircular": any(at != 0 and before != after for before, at, after in signs),
            "far": array.max() > 1e8,
        }
        seen.update(kind for kind, holds in kinds.items() if holds)
    assert seen == set(kinds)


def test_sizes_are_checked():
    with pytest.raises(InputError, match="min_size"):
        point_sets(min_size=2)
    with pytest.raises(InputError, match="max_size"):
        point_sets(min_size=5, max_size=4)


SHELL = ((0, 0), (9, 0), (9, 9), (0, 9))


@pytest.mark.parametrize(
    "rings",
    [
        [SHELL],
        [SHELL, ((1, 1), (2, 1), (1, 2))],
        [SHELL, ((11, 1), (12, 1), (11, 2))],
        [SHELL, ((1, 1), (7, 1), (1, 7)), ((2, 2), (3, 2), (2, 3))],
        [((0, 0), (1, 1), (1, 0), (0, 1))],
        [((0, 0), (4, 0), (2, 0), (2, 2))],
        [((0, 0), (2, 0), (1, 0), (3, 0), (0, 3))],
        [((0, 0), (1, 0), (2, 0), (0, 3))],
        [((0, 0), (1, 1), (2, 2))],
    ],
)
def test_validity_agrees_with_shapely(rings):
    assert is_valid_polygon(rings) == shape({"type": "Polygon", "coordinates": rings}).is_valid
