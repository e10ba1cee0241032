"""Slow references for arrangements and set operations, in Fractions, and the awkward inputs to try them on."""

import math
from fractions import Fraction
from itertools import combinations, pairwise


def exact(point):
    return tuple(map(Fraction, point))


def sides(ring):
    return list(pairwise(map(exact, [*ring, ring[0]])))


def turn(p, q, r):
    return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])


def signed_area(ring):
    return sum(p[0] * q[1] - q[0] * p[1] for p, q in sides(ring)) / 2


def lies_on(point, segment):
    return min(segment) <= point <= max(segment) and turn(*segment, point) == 0


def nodes_of(segments):
    nodes = {end for segment in segments for end in segment}
    for (p, q), (r, s) in combinations(segments, 2):
        before, after = turn(r, s, p), turn(r, s, q)
        if before * after < 0 and turn(p, q, r) * turn(p, q, s) < 0:
            nodes.add(tuple(a + (b - a) * before / (before - after) for a, b in zip(p, q, strict=True)))
    return sorted(nodes)


def trapezoids(segments):
    """Cut the plane at the x of every node, and yield a point inside each bounded piece, with the piece's area."""
    for left, right in pairwise(sorted({x for x, _ in nodes_of(segments)})):
        x = (left + right) / 2
        passing = [(p, q) for p, q in segments if (p[0] < x) != (q[0] < x)]
        heights = {p[1] + (q[1] - p[1]) * (x - p[0]) / (q[0] - p[0]) for p, q in passing}
        for low, high in pairwise(sorted(heights)):
            yield (x, (low + high) / 2), (right - left) * (high - low)


def winding(ring, point):
    below = [
        (p, q) for p, q in sides(ring) if min(p, q) < point < max(p, q) and turn(*sorted((p, q)), point) > 0
    ]
    return sum(1 if p < q else -1 for p, q in below)


def rings_of(shape):
    return [ring for part in shape.parts for ring in (part.shell, *part.holes)]


def covers(shape, point):
    return sum(winding(ring, point) for ring in rings_of(shape))


def assert_canonical(shape):
    assert [part.shell[0] for part in shape.parts] == sorted(part.shell[0] for part in shape.parts)
    for part in shape.parts:
        assert signed_area(part.shell) > 0
        assert all(signed_area(hole) < 0 for hole in part.holes)
        for ring in (part.shell, *part.holes):
            assert ring[0] == min(ring)
            assert all(turn(ring[i - 2], ring[i - 1], vertex) for i, vertex in enumerate(ring))
            assert nodes_of(sides(ring)) == sorted(ring)
            assert all(sum(lies_on(vertex, side) for side in sides(ring)) == 2 for vertex in ring)


def _nudged(value, random):
    for _ in range(random.choice([0, 0, 1, 2])):
        value = math.nextafter(value, random.choice([-math.inf, math.inf]))
    return value


PLACEMENTS = {
    "integers": lambda x, y, random: (x, y),
    "tenths as floats": lambda x, y, random: (0.1 * x + 0.7 * y, 0.3 * y - 0.1 * x),
    "within ulps": lambda x, y, random: (_nudged(x + 1.0, random), _nudged(y + 1.0, random)),
    "thirds": lambda x, y, random: (Fraction(x + y, 3), Fraction(y, 7)),
    "map offset": lambda x, y, random: (500_000 + 0.1 * x, 4_600_000 + 0.1 * y),
    "products overflow": lambda x, y, random: (x * 1.1e154, y * 0.9e154),
    "differences overflow": lambda x, y, random: ((x - 3) * 5.9e307, (y - 3) * 5.9e307),
    "products underflow": lambda x, y, random: (x * 1.1e-162, y * 0.9e-162),
    "subnormal": lambda x, y, random: (x * 5e-324, y * 5e-324),
    "finer than floats": lambda x, y, random: (1 + Fraction(x, 10**16), 1 + Fraction(y, 10**17)),
    "past floats": lambda x, y, random: ((x - 1) * 10**400, Fraction(y, 10**400)),
}
"""Ways to place the points of a grid from 0 to 6, whose many ties they keep or only just break."""


def grid_points(count, placement, random):
    size = random.choice([2, 4, 6])
    return [
        PLACEMENTS[placement](random.randint(0, size), random.randint(0, size), random) for _ in range(count)
    ]
