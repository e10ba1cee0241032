"""Draw the pictures in docs/exactgeom.md from the inputs of its examples: python docs/pictures/draw.py"""

import math
from pathlib import Path

from exactgeom import (
    Polygon,
    PolygonSet,
    arrangement,
    convex_hull,
    delaunay,
    lower_envelope,
    segment_arrangement,
    voronoi,
)
from exactgeom.shapes.drawing import svg
from exactgeom.shapes.polygons import cyclic_pairs


def rings_of(shape):
    return [ring for part in PolygonSet(shape).parts for ring in (part.shell, *part.holes)]


def among(title, result, *operands):
    """Fill a result, and outline the shapes that it came from."""
    sides = [side for operand in operands for ring in rings_of(operand) for side in cyclic_pairs(ring)]
    return svg(title, regions=[rings_of(result)] if result else [], segments=sides)


def polygons():
    square = Polygon([(0, 0), (1, 0), (1, 1), (0, 1)])
    yield "clip", among("A clipped square", square.clip((-1, -1, "4/3")), square)
    yield "lines", arrangement([(1, -1, 0), (3, 0, -1), (0, 3, -1)], square)._repr_svg_()
    yield "envelope", lower_envelope([(1, 0, 0), (0, 1, 0), (0, 0, "1/2"), (1, 0, 0)], square)._repr_svg_()

    plot = PolygonSet([(0, 0), (4, 0), (4, 4), (0, 4)])
    pond = PolygonSet([(1, 1), (3, 1), (1, "7/3")])
    lawn, shade = plot - pond, PolygonSet([(2, -1), (6, 2), (2, 5)])
    yield "intersection", among("An intersection", lawn & shade, lawn, shade)
    yield "union", among("A union", lawn | shade, lawn, shade)
    yield "difference", among("A difference", lawn - shade, lawn, shade)
    yield "symmetric-difference", among("A symmetric difference", lawn ^ shade, lawn, shade)
    yield "segments", segment_arrangement([plot, pond, ((0, 3), (5, 3))])._repr_svg_()


def sets_of_points():
    circle = [(5 * math.cos(math.tau * step / 90), 5 * math.sin(math.tau * step / 90)) for step in range(90)]
    triangle = [(5, 0), (-3, 4), (-3, -4)]
    tested = [(0, 0), (3, 4), (5, 5)]
    sides = [*cyclic_pairs(circle)]
    yield (
        "incircle",
        svg("A circle through three points", regions=[[triangle]], segments=sides, points=tested),
    )

    points = [(1, 1), (3, 1), (3, 3), (1, 3), (5, 1), (7, 2), (5, 4), (2, 5)]
    box = [(0, 0), (8, 0), (8, 6), (0, 6)]
    yield "hull", svg("A convex hull", regions=[[convex_hull(points).vertices]], points=points)
    yield "delaunay", delaunay(points)._repr_svg_()
    yield "voronoi", voronoi(points, box)._repr_svg_()
    yield "power", voronoi(points, box, weights=[0, 0, 3, 0, 0, 0, 0, 0])._repr_svg_()


def wrong_intersection():
    """The triangles that the audit reports do not overlap, but Shapely returns the second as their intersection."""
    first, second = [(-1, 2), (-1, 0), (0, -1)], [(-1, 2), (0, -0.9999999999999998), (0, 0)]
    yield "audit", among("A wrong intersection", second, first, second)


if __name__ == "__main__":
    for name, picture in (*polygons(), *sets_of_points(), *wrong_intersection()):
        Path(__file__).with_name(f"{name}.svg").write_text(picture + "\n", encoding="utf-8")
