import random
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial import Delaunay

from exactgeom import check_delaunay, delaunay, incircle
from exactgeom.envelopes import triangulations
from exactgeom.kernel.compilation.compiled import forced_mode
from proofs_tests.geometry.point_sets import (
    HARD_SETS,
    corners_by_brute_force,
    determinant,
    fractions,
    nudged,
    sign,
    small_sets,
    turn,
)


def by_brute_force(points, weights):
    """The triangles and the ties, from every circle through three points that has no point inside."""
    raised = [
        (x, y, x * x + y * y - w, 1) for (x, y), w in zip(points, weights or [0] * len(points), strict=True)
    ]
    faces = set()
    for triple in combinations(raised, 3):
        if direction := turn(*(row[:2] for row in triple)):
            insides = [direction * determinant([*triple, row]) for row in raised]
            if max(insides) <= 0:
                faces.add(frozenset(row for row, inside in zip(raised, insides, strict=True) if inside == 0))
    triangles, ties = [], []
    for face in faces:
        index = {row[:2]: raised.index(row) for row in face}
        corners = corners_by_brute_force(index)
        for p, q in ((p, q) for p in corners for q in corners):
            if turn(min(corners), p, q) > 0 and all(turn(p, q, r) >= 0 for r in corners):
                row = [index[min(corners)], index[p], index[q]]
                triangles.append(min(row[i:] + row[:i] for i in range(3)))
        if len(corners) > 3:
            ties.append(tuple(sorted(index[corner] for corner in corners)))
    return sorted(triangles), tuple(sorted(ties))


def test_equals_brute_force(mode):
    for points, weights in small_sets(250, 0):
        result = delaunay(points, weights)
        assert (result.triangles.tolist(), result.ties) == by_brute_force(points, weights), (points, weights)
        assert check_delaunay(points, result, weights) is None


@pytest.mark.parametrize("name", HARD_SETS)
def test_hard_sets(name, mode):
    points = HARD_SETS[name]
    result = delaunay(points)
    assert check_delaunay(points, result) is None
    with forced_mode("plain"):
        assert result == delaunay(fractions(points))


@pytest.mark.parametrize("name", HARD_SETS)
def test_hard_sets_with_weights(name, mode):
    points = HARD_SETS[name]
    exact = fractions(points)
    nearest = min(
        (sum((a - b) ** 2 for a, b in zip(p, exact[0], strict=True)) for p in set(exact) - {exact[0]}),
        default=1,
    )
    levels = np.random.default_rng(0).integers(-2, 3, len(points))
    for weights in ([nearest * level for level in levels.tolist()], levels * 0.001, levels * 1e300):
        assert check_delaunay(points, delaunay(points, weights), weights) is None


def test_the_triangles_do_not_depend_on_the_order_of_the_points(mode):
    points = HARD_SETS["grid"].tolist()
    shuffled = random.Random(0).sample(points, len(points))
    first, second = (
        {frozenset(tuple(given[index]) for index in row) for row in delaunay(given).triangles.tolist()}
        for given in (points, shuffled)
    )
    assert first == second


def test_equals_qhull_on_many_points_in_clusters(mode):
    generator = np.random.default_rng(1)
    points = np.vstack([generator.random((5000, 2)), generator.random((1000, 2)) / 100])
    assert sorted(np.sort(delaunay(points).triangles).tolist()) == sorted(
        np.sort(Delaunay(points).simplices).tolist()
    )


def test_clusters_within_clusters(mode):
    generator = np.random.default_rng(2)
    points = np.vstack([generator.random((1300, 2)) * scale for scale in (1, 1e-8, 1e-16, 1e-24)])
    assert check_delaunay(points, delaunay(points)) is None


def test_a_grid_has_a_tie_for_each_square(mode):
    result = delaunay(np.indices((30, 40)).reshape(2, -1).T * 0.1)
    assert result.ties == tuple((i, i + 1, i + 40, i + 41) for i in range(29 * 40) if i % 40 < 39)


def test_indices_too_long_to_pack_are_sorted_alike(monkeypatch):
    packed = delaunay(HARD_SETS["uniform"])
    monkeypatch.setattr(triangulations, "_PACKED_BITS", 4)
    assert delaunay(HARD_SETS["uniform"]) == packed


@pytest.mark.parametrize(
    "points", [[], np.empty((0, 2)), [(0, 0)], [(0, 0), (1, 1)], [(0, 0), (1, 1), (2, 2)]]
)
def test_flat_input_has_no_triangles(points, mode):
    result = delaunay(points)
    assert (result.triangles.shape, result.ties) == ((0, 3), ())


def test_incircle_is_the_sign_of_the_determinant():
    seen = set()
    for seed in range(300):
        scale = [1, 2.0**1000, 2.0**-1070][seed % 3]
        points = nudged(np.array([(5, 0), (3, 4), (-4, 3), (0, -5)]) * scale, seed, seed % 2).tolist()
        random.Random(seed).shuffle(points)
        expected = sign(determinant([(x, y, x * x + y * y, 1) for x, y in fractions(points)]))
        assert incircle(*points) == expected
        seen.add(expected)
    assert seen == {-1, 0, 1}
    assert incircle((1, 0), (0, 1), (-1, 0), (Fraction(1, 3), "0.5")) == 1


KITE = [(0, 0), (2, -1), (4, 0), (2, 1)]


@pytest.mark.parametrize(
    ("points", "triangles", "words"),
    [
        (KITE, [], "do not add up"),
        (KITE, [(0, 1, 3)], "one side only"),
        (KITE, [(0, 1, 3), (1, 3, 2)], "flat or clockwise"),
        (KITE, [(0, 1, 3), (1, 2, 4)], "does not name three"),
        (KITE, [(0, 1, 3), (0, 1, 2)], "overlap"),
        (KITE, [(0, 1, 2), (0, 2, 3)], "inside the circle"),
        ([*KITE, (1, 0)], [(0, 1, 3), (1, 2, 3)], "point 4 is left out"),
        ([*KITE, (2, 0)], [(0, 1, 3), (1, 2, 4), (4, 2, 3)], "one side only"),
        (KITE * 2, [(0, 1, 3), (1, 2, 3), (4, 5, 7), (5, 6, 7)], "do not add up"),
    ],
)
def test_the_checker_names_each_fault(points, triangles, words):
    assert words in check_delaunay(points, triangles)


def test_the_checker_holds_a_result_to_its_promises():
    square = [(0, 0), (1, 0), (1, 1), (0, 1)]
    assert check_delaunay(square, [(0, 1, 3), (1, 2, 3)]) is None
    assert "as a fan" in check_delaunay([*square[1:], square[0]], delaunay(square))
    assert "list of ties" in check_delaunay(square, delaunay([(0, 0), (2, 0), (1, 1), (0, 2)]))
    assert "repeats point 0" in check_delaunay(
        [(0, 0), *square], delaunay([(0, 0), *square], [-1, 0, 0, 0, 0])
    )
    centred = [(0, 0), (2, 0), (2, 2), (0, 2), (1, 1)]
    assert "no area" in check_delaunay(centred, delaunay(centred), [0, 0, 0, 0, -2])
