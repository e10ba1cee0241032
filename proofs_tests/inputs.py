"""Seeded synthetic inputs for the geometry and partition suites."""

import math
import random
from fractions import Fraction

TRIANGLE = [(0, 0), (1, 0), (0, 1)]


def rates(n, seed, decimals=3, full_coverage=False):
    """(sensitivity, specificity, coverage) as text, spread like those of published predictors."""
    draw = random.Random(seed).betavariate
    rows = ((draw(12, 1.5), draw(6, 2), 1 if full_coverage else draw(5, 1.2)) for _ in range(n))
    return [tuple(f"{value:.{decimals}f}" for value in row) for row in rows]


def write_rates(path, rows):
    with path.open("w") as stream:
        print("name,sensitivity,specificity,coverage", file=stream)
        for number, row in enumerate(rows):
            print(f"tool{number}", *row, sep=",", file=stream)


def cost_planes(n, seed):
    """Eq. 8 at rho 1/2."""
    exact = (map(Fraction, row) for row in rates(n, seed))
    return [(a * (1 - se) / 2 + a - 1, a * (1 - sp) / 2 + a - 1, 1 - a) for se, sp, a in exact]


def cloud(n, seed):
    """An int64 array of planes with normally distributed heights at the triangle's corners: a few dozen win."""
    import numpy as np

    heights = np.random.default_rng(seed).normal(0, 1e8, (n, 3)).astype(np.int64)
    heights[:, :2] -= heights[:, 2:]
    return heights


def _tangent(u, v, scale):
    """The plane that touches a paraboloid above (u, v)/scale, so that cells are Voronoi cells."""
    return -2 * u * scale, -2 * v * scale, u * u + v * v


def bowl(n, seed):
    """Planes that all win."""
    scale, draw = 2**24, random.Random(seed).randrange
    sites = ((draw(scale), draw(scale)) for _ in range(n))
    return [_tangent(*((u, v) if u + v < scale else (scale - u, scale - v)), scale) for u, v in sites]


def _circle(n, radius):
    angles = (2 * math.pi * i / n for i in range(n))
    return [(round(radius * math.cos(angle)), round(radius * math.sin(angle))) for angle in angles]


def hard_cases(n, seed):
    """Inputs on which a float filter goes wrong or an incremental method slows down: name -> a function of none."""
    import numpy as np

    def through_point():
        a, b, _ = cloud(n, seed).T
        return np.stack([4 * a, 4 * b, -a - b], axis=1)

    def through_line():
        t = cloud(n, seed)[:, 0]
        return np.stack([3 * t + 1, -t, 5 - t], axis=1)

    def many_sides():
        centre = 2**38
        return [
            _tangent(centre + u, centre + v, 4 * centre) for u, v in [(0, 0), *_circle(n - 1, centre // 2)]
        ]

    tiny, huge = Fraction(1, 10**30), 10**400
    return {
        "sorted": lambda: np.array(sorted(cloud(n, seed).tolist())),
        "reversed": lambda: np.array(sorted(cloud(n, seed).tolist(), reverse=True)),
        "sorted, all win": lambda: sorted(bowl(n, seed)),
        "100 planes repeated": lambda: np.tile(cloud(100, seed), (n // 100, 1)),
        "all through one point": through_point,
        "all through one point, all win": lambda: [(4 * u, 4 * v, -u - v) for u, v in _circle(n, 2**40)],
        "all through one line": through_line,
        "all through a corner, as at coverage 1": lambda: cloud(n, seed) * [1, 1, 0],
        "1e-30 apart": lambda: [tuple(1 + tiny * value for value in row) for row in cloud(n, seed).tolist()],
        "past the range of floats": lambda: [
            tuple(huge * v + 1 for v in row) for row in cloud(n, seed).tolist()
        ],
        "one cell with n sides": many_sides,
        "strips as under MISC, all win": lambda: [_tangent(u, 0, n) for u in range(n)],
    }
