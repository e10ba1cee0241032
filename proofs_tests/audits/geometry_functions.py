"""Functions for the audits of geometry to judge: right ones that round, and ones with a planted fault."""

import operator
from fractions import Fraction
from itertools import combinations

import numpy as np

from exactgeom import PolygonSet, convex_hull, delaunay, voronoi

OPERATORS = {"intersection": operator.and_, "union": operator.or_, "difference": operator.sub}


def rounded(shape, round_one=float):
    """Round each vertex by itself, which may flatten a sliver or make a ring cross itself."""
    polygons = [
        [[(round_one(x), round_one(y)) for x, y in ring] for ring in (part.shell, *part.holes)]
        for part in PolygonSet(shape).parts
    ]
    return {"type": "MultiPolygon", "coordinates": polygons}


def set_operation(operation, round_one=float, read=PolygonSet):
    return lambda first, second: rounded(OPERATORS[operation](read(first), read(second)), round_one)


def cells(points, domain, round_one=float, weights=None):
    return [cell and rounded(cell, round_one) for cell in voronoi(points, domain, weights).cells]


def single(value):
    return float(np.float32(value))


def shell_only(shape):
    return PolygonSet(shape["coordinates"][0])


def hull_only(shape):
    return PolygonSet(convex_hull(shape).polygon)


def turn(p, q, r):
    return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])


def monotone_chain(points, number=float, epsilon=0):
    """Andrew's algorithm, in floats or in Fractions. Points that turn by no more than epsilon are dropped."""
    points = [tuple(map(number, point)) for point in points.tolist()]
    order = sorted({point: index for index, point in enumerate(points)}.values(), key=points.__getitem__)
    corners = []
    for half in (order, order[::-1]):
        chain = []
        for index in half:
            while len(chain) > 1 and turn(points[chain[-2]], points[chain[-1]], points[index]) <= epsilon:
                chain.pop()
            chain.append(index)
        corners += chain[:-1]
    return corners


def empty_circles(points):
    """Every triangle whose circle has no point inside. The triangles of cocircular points then overlap."""
    exact = {tuple(map(Fraction, point)): index for index, point in enumerate(points.tolist())}

    def is_inside(s, p, q, r):
        lift = [(x - s[0]) ** 2 + (y - s[1]) ** 2 for x, y in (p, q, r)]
        return (lift[0] * turn(s, q, r) + lift[1] * turn(s, r, p) + lift[2] * turn(s, p, q)) * turn(
            p, q, r
        ) > 0

    return [
        [exact[corner] for corner in corners]
        for corners in combinations(exact, 3)
        if turn(*corners) != 0 and not any(is_inside(point, *corners) for point in exact)
    ]


def mirrored_delaunay(points):
    """A right triangulation that is clockwise, settles ties another way, and uses the last of equal points."""
    return len(points) - 1 - delaunay(points[::-1] * (-1, 1)).triangles
