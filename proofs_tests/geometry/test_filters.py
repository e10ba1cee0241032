"""Each stage of the float filter, run as plain Python against Fractions, where rounding is most likely to mislead."""

import random
from fractions import Fraction
from itertools import combinations, permutations

import numpy as np
import pytest

from exactgeom.kernel.filters import balls
from exactgeom.kernel.filters.limbs import UNKNOWN, incircle_sign, turn_sign
from exactgeom.kernel.filters.scaling import filtered_signs, scale_planes
from exactgeom.kernel.numbers.rows import read_planes
from exactgeom.kernel.plane_tables import LiftedPoints
from proofs_tests.geometry.point_sets import determinant, fractions, nudged, sign, turn

SCALES = [1, 2.0**1015, 2.0**-520, 2.0**-1040]
CIRCLE = np.array([(5, 0), (3, 4), (-4, 3), (0, -5), (-3, -4)])
LINE = np.array([(1, 3), (2, 6), (7, 21), (-4, -12), (11, 33)])


def test_a_ball_holds_the_true_value():
    draw = random.Random(0)
    operations = {
        balls.add: Fraction.__add__,
        balls.subtract: Fraction.__sub__,
        balls.multiply: Fraction.__mul__,
    }
    for _ in range(3000):
        exponent = draw.choice([0, 0, 500, -530, -1060])
        centres = [draw.uniform(-1, 1) * 2.0**exponent for _ in range(2)]
        operands = [(centre, abs(centre) * draw.choice([0, 2.0**-53, 0.3])) for centre in centres]
        extremes = [Fraction(centre) + draw.choice([1, -1]) * Fraction(radius) for centre, radius in operands]
        for in_balls, in_fractions in operations.items():
            centre, radius = in_balls(*operands)
            assert abs(in_fractions(*extremes) - Fraction(centre)) <= radius


def test_a_ball_that_overflows_has_no_sign():
    huge = (1e200, 0.0)
    assert (
        balls.sure_sign(balls.multiply(huge, huge))
        == balls.sure_sign(balls.cross(huge, huge, huge, huge))
        == 0
    )


@pytest.mark.parametrize("scale", [2.0**-7, 2.0**-520, 2.0**-890, 2.0**-1040])
def test_limbs_give_the_exact_sign_or_none(scale):
    answers = []
    for seed in range(400):
        offset, step = [(0, 1), (0, 0.1), (40, 0.7), (40, 1)][seed % 4]
        circle, line = (nudged((shape * step + offset) * scale, seed, seed % 3) for shape in (CIRCLE, LINE))
        answers.append(turn_sign(*line[:3].tolist()))
        assert answers[-1] in (UNKNOWN, sign(turn(*fractions(line[:3]))))
        answers.append(incircle_sign(*circle[:4].tolist()))
        expected = sign(determinant([(x, y, x * x + y * y, 1) for x, y in fractions(circle[:4])]))
        assert answers[-1] in (UNKNOWN, expected)
    assert UNKNOWN in answers
    assert scale < 2.0**-900 or {-1, 0, 1} < set(answers)


def test_the_largest_limbs_do_not_overflow_64_bits():
    pytest.importorskip("numba")
    from exactgeom.kernel.compilation.compiled import compiled

    digits = (2**13 - 1) * (2**42 + 2**28 + 2**14) + 2**13 - 4
    values = [sign * value * 2.0**-56 for value in (digits, 2**55 - 4, 2**54 + 2**41) for sign in (1, -1)]
    draw = random.Random(0)
    for _ in range(500):
        points = [*((draw.choice(values), draw.choice(values)) for _ in range(3)), (0.0, 0.0)]
        expected = sign(determinant([(x, y, x * x + y * y, 1) for x, y in fractions(points)]))
        assert compiled(incircle_sign)(*points) == expected


def assert_signs_are_exact(table, exact_planes, walls):
    signs = filtered_signs(table, walls, scale_planes(table, walls), np.arange(len(table)))
    rows = [(*wall, 0) for wall in walls] + [(*plane, 1) for plane in exact_planes]
    for s in range(len(walls), len(rows)):
        others = [number for number in range(len(rows)) if number != s]
        for p, q in permutations(others, 2):
            assert signs.turn(p, q, s) == sign(determinant([(*rows[i][:2], rows[i][3]) for i in (p, q, s)]))
        for triple in combinations(others, 3):
            assert signs.clearance(*triple, s) == -sign(determinant([rows[i] for i in (*triple, s)]))
        for p in others[len(walls) :]:
            assert signs.precedence(p, s) == (1 if (*rows[p][:2], s) > (*rows[s][:2], p) else -1)


def variants(array, seed):
    """The floats themselves, and Fractions too close to them for any float to tell apart."""
    yield array
    draw = random.Random(seed)
    yield [
        tuple(value * (1 + Fraction(draw.randint(-1, 1), 10**30)) for value in row)
        for row in fractions(array)
    ]


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("shape", [CIRCLE, LINE], ids=["circle", "line"])
def test_signs_of_points_within_ulps_of_a_tie(shape, scale):
    for seed in range(6):
        centre = [0, 30][seed % 2]
        for points in variants(nudged((shape * 0.7 + centre) * scale, seed, seed % 3), seed):
            # The walls pass through the centre of the circle, and one is parallel to the slopes of the line.
            top, bottom = (Fraction(scale) * centre).as_integer_ratio()
            walls = [(a * bottom, b * bottom, -(a + b) * top) for a, b in [(1, 3), (-2, 1)]]
            weights = [None, nudged(np.full(5, 0.3), seed), [Fraction(scale) ** 2 / 3] * 5][seed // 2]
            amounts = [0] * 5 if weights is None else map(Fraction, weights)
            planes = [
                (-2 * x, -2 * y, x * x + y * y - w)
                for (x, y), w in zip(fractions(points), amounts, strict=True)
            ]
            assert_signs_are_exact(LiftedPoints.read(points, weights), planes, walls)


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("outlier", [False, True])
def test_signs_of_planes_within_ulps_of_one_point(scale, outlier):
    for seed in range(6):
        slopes = np.random.default_rng(seed).random((5, 2))
        array = nudged(np.column_stack([slopes, -slopes @ [0.25, 0.5]]) * scale, seed)
        if outlier:  # Scaling then takes the other planes to the edge of underflow, or past it.
            array[0] = 2.0 ** [170, 340, 1020][seed % 3]
        for planes in variants(array, seed):
            assert_signs_are_exact(read_planes(planes), fractions(planes), [(4, 0, -1), (0, 2, -1)])


def test_the_rounding_of_a_wall_is_allowed_for_far_from_the_origin():
    """The walls pass through the centre of the circle, and rounding them moves them by far more than an ulp of it."""
    for centre in range(10**9, 10**9 + 5):
        points = CIRCLE + centre
        walls = [(a, b, -(a + b) * centre) for a, b in [(7, 3), (-2, 11)]]
        planes = [(-2 * x, -2 * y, x * x + y * y) for x, y in points.tolist()]
        assert_signs_are_exact(LiftedPoints.read(points, None), planes, walls)


def test_the_rounding_of_fractions_is_allowed_for_in_a_tight_cluster():
    """The other points keep the origin away, so rounding moves the cluster by far more than an ulp of its size."""
    centre = Fraction(3**40 // 2, 3**40)  # A short denominator would be cleared, with nothing rounded.
    cluster = [(centre + x / 7**15, Fraction(2, 7) + y / 7**15) for x, y in fractions(CIRCLE[:4])]
    points = cluster + [(-i, -i * i) for i in range(5)]
    planes = [(-2 * x, -2 * y, x * x + y * y) for x, y in points]
    assert_signs_are_exact(LiftedPoints.read(points, None), planes, [])
