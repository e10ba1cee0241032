"""Hard sets of points, and slow references in Fractions."""

import math
import random
from fractions import Fraction
from itertools import combinations

import numpy as np


def nudged(array, seed, ulps=2):
    """Each float moved by up to a few units in its last place."""
    array = np.asarray(array, dtype=float)
    return array + np.spacing(array) * np.random.default_rng(seed).integers(-ulps, ulps + 1, array.shape)


def _hard_sets(count=300):
    generator = np.random.default_rng(0)
    uniform = generator.random((count, 2))
    side = math.isqrt(count)
    grid = generator.permutation(np.indices((side, side)).reshape(2, -1).T)
    angles = 2 * np.pi * np.arange(count) / count
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    along = generator.random(count)
    radius = 5 * 13 * 17
    on_circle = [(x, math.isqrt(radius**2 - x * x)) for x in range(-radius, radius + 1)]
    on_circle = [(x, sign * y) for x, y in on_circle if x * x + y * y == radius**2 for sign in (1, -1)]
    return {
        "uniform": uniform,
        "on a map": uniform * 1e-6 + [500_000, 4_649_776],
        "grid": grid,
        "grid of tenths": grid * 0.1,
        "grid of tenths about the origin": (grid - side // 2) * 0.1,
        "grid of tenths on a map": grid * 0.1 + 4_649_776,
        "grid within ulps": nudged(grid + 1.0, 1),
        "grid of adjacent floats": 1 + grid * 2.0**-52,
        "grid near overflow": (grid - side // 2) * 2.0**1020,
        "grid of subnormals": grid * 5e-324,
        "grid of thirds": [(Fraction(int(x), 3), Fraction(int(y), 3)) for x, y in grid],
        "grid of huge integers": [(10**400 + int(x) * 10**30, int(y) * 10**30) for x, y in grid],
        "grid 1e-40 off": [(x + Fraction(y * y % 3, 10**40), y) for x, y in grid.tolist()],
        "long integers": grid + 2**62,
        "unlike fractions": [(Fraction(i, 3 * i + 1), Fraction(i * i % 17, i + 5)) for i in range(count)],
        "rounded circle": circle,
        "rounded circle near overflow": circle * 1.7e308,
        "rounded circle near underflow": circle * 1e-310,
        "exact circle": on_circle,
        "exact circle with its centre": [*on_circle, (0, 0)],
        "every size at once": generator.normal(size=(count, 2)) * np.logspace(-320, 300, count)[:, None],
        "one far point": np.vstack([uniform * 1e-200, [[1e200, -1e200]]]),
        "repeated": uniform[generator.integers(20, size=count)],
        "signed zeros": np.array([[0.0, 0.0], [-0.0, 0.0], [0.0, -0.0], [1, -0.0], [1, 0], [-0.0, 1]]),
        "all equal": np.full((count, 2), 0.1),
        "on a line": np.column_stack([along, 2 * along]),
        "on an upright line": np.column_stack([np.ones(count), along]),
        "on a rounded line": np.column_stack([along, 0.1 * along + 0.3]),
        "on a line but one": np.vstack([np.column_stack([along, -along]), [[0, 1]]]),
        "on a parabola": np.array([(i, i * i) for i in range(count)]),
        "float32": uniform.astype(np.float32),
    }


HARD_SETS = _hard_sets()


def small_sets(count, seed):
    """Sets of up to nine points of a small grid, each with small weights or with None: ties of every kind."""
    draw = random.Random(seed)
    for _ in range(count):
        width, height = draw.choice([(2, 2), (3, 3), (4, 4), (5, 2), (6, 1)])
        points = [(draw.randrange(width), draw.randrange(height)) for _ in range(draw.randint(0, 9))]
        yield points, draw.choice([None, [draw.randint(-2, 2) for _ in points]])


def fractions(points):
    rows = points.tolist() if isinstance(points, np.ndarray) else points
    return [tuple(map(Fraction, row)) for row in rows]


def determinant(rows):
    """By Laplace's expansion."""
    if len(rows) == 1:
        return rows[0][0]
    minors = ([row[:column] + row[column + 1 :] for row in rows[1:]] for column in range(len(rows)))
    return sum((-1) ** column * rows[0][column] * determinant(minor) for column, minor in enumerate(minors))


def sign(value):
    return (value > 0) - (value < 0)


def turn(p, q, r):
    return determinant([(*point, 1) for point in (p, q, r)])


def corners_by_brute_force(points):
    """The distinct points that are in no triangle or segment of the others."""

    def is_between(p, q, s):
        return turn(p, q, s) == 0 and min(p, q) < s < max(p, q)

    def is_within(p, q, r, s):
        return abs(sign(turn(p, q, s)) + sign(turn(q, r, s)) + sign(turn(r, p, s))) == 3

    distinct = set(points)
    return {
        point
        for point in distinct
        if not any(is_between(*pair, point) for pair in combinations(distinct, 2))
        and not any(is_within(*triple, point) for triple in combinations(distinct, 3))
    }
