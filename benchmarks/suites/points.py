"""`delaunay`, `voronoi` and `convex_hull` beside CGAL, Qhull and GEOS."""

from importlib.util import find_spec
from typing import NamedTuple

import numpy as np

from benchmarks.harness import Contender, Race
from benchmarks.peers import cgal_points
from exactgeom import convex_hull, delaunay, voronoi

SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1)]


def _points(spread, n, seed):
    generator = np.random.default_rng(seed)
    if spread == "uniform":
        return generator.random((n, 2))
    if spread == "far from the origin":
        return generator.random((n, 2)) * 1000 + [500_000, 4_649_776]
    normal = generator.normal(size=(n, 2))
    if spread == "normal":
        return normal
    if spread == "clustered":
        cluster = generator.integers(100, size=n)
        return generator.random((100, 2))[cluster] + normal * np.logspace(-3, -1.5, 100)[cluster, None]
    on_circle = normal / np.hypot(*normal.T)[:, None]
    return on_circle if spread == "on a circle" else on_circle * np.sqrt(generator.random((n, 1)))


class Triangles(NamedTuple):
    """A number for each triangle, sorted, and the share of them that the program may get wrong by rounding."""

    keys: np.ndarray
    allowance: float


def _same_triangles(ours, theirs):
    if theirs.allowance == 0:
        return np.array_equal(ours.keys, theirs.keys)
    wrong = max(np.mean(~np.isin(ours.keys, theirs.keys)), np.mean(~np.isin(theirs.keys, ours.keys)))
    return wrong <= theirs.allowance


def _delaunay_race(name, points, scratch, is_grid=False):
    def answer(corners, allowance=0):
        corners = corners.reshape(-1, 3, 2)
        if is_grid:  # Either diagonal of a square is right, so a triangle is known by its bounding box.
            corners = np.stack([corners.min(axis=1), corners.max(axis=1)], axis=1)
        x, y = np.moveaxis(corners.view(np.uint64), 2, 0)
        mixed = (x ^ x >> 32) * 0x9E3779B97F4A7C15 + (y ^ y >> 32)
        return Triangles(np.sort(((mixed ^ mixed >> 29) * mixed).sum(axis=1)), allowance)

    def with_everything():
        result = delaunay(points)
        return result.triangles, result.ties, result.points

    peers = cgal_points.contenders("delaunay", points, scratch, answer)
    if find_spec("scipy"):
        from scipy.spatial import Delaunay

        centred = points - points.mean(axis=0)  # Far from the origin, Qhull would lose most of the points.
        peers["SciPy Qhull (float)"] = Contender(
            lambda: Delaunay(centred), lambda result: answer(points[result.simplices], 0.001)
        )
    peers["exactgeom, with everything made"] = Contender(
        with_everything, lambda made: answer(points[made[0]])
    )
    ours = Contender(lambda: delaunay(points), lambda result: answer(points[result.triangles]))
    return Race(f"Delaunay, {name}", ours, peers, _same_triangles)


def _voronoi_race(points):
    def areas(cells):
        return np.array([float(cell.area) for cell in cells])

    peers = {}
    if find_spec("shapely"):
        import shapely

        sites, box = shapely.multipoints(points), shapely.Polygon(SQUARE)
        # GEOS is timed without putting its cells in order or clipping them to the square, which would take longer.
        peers["GEOS (float)"] = Contender(
            lambda: shapely.voronoi_polygons(sites, extend_to=box),
            lambda cells: shapely.area(shapely.intersection(shapely.get_parts(cells), box)),
        )
    peers["exactgeom, with every polygon made"] = Contender(
        lambda: tuple(voronoi(points, SQUARE).cells), areas
    )
    ours = Contender(lambda: voronoi(points, SQUARE).cells, areas)

    def agree(first, second):
        return len(first) == len(second) and np.allclose(np.sort(first), np.sort(second), rtol=1e-6, atol=0)

    return Race(f"Voronoi, {len(points):,} uniform points", ours, peers, agree)


def _hull_race(name, points, scratch):
    def answer(corners):
        return np.unique(corners, axis=0)

    def with_everything():
        hull = convex_hull(points)
        return hull.indices, hull.polygon, hull.vertices

    peers = cgal_points.contenders("hull", points, scratch, answer)
    peers["exactgeom, with everything made"] = Contender(
        with_everything, lambda made: answer(points[made[0]])
    )
    ours = Contender(lambda: convex_hull(points), lambda hull: answer(points[hull.indices]))
    return Race(f"hull, {name}", ours, peers, np.array_equal)


def races(settings):
    n, side = (10**5, 150) if settings.quick else (10**6, 300)
    for name in ("uniform", "clustered", "far from the origin"):
        yield _delaunay_race(f"{n:,} points, {name}", _points(name, n, settings.seed), settings.scratch)
    grid = np.indices((side, side), dtype=float).reshape(2, -1).T.copy()
    for name, step in {"integers": 1, "tenths": 0.1}.items():
        yield _delaunay_race(
            f"a {side} by {side} grid of {name}", grid * step, settings.scratch, is_grid=True
        )
    yield _voronoi_race(_points("uniform", n // 10, settings.seed))
    for name in ("uniform", "normal", "in a disc", "on a circle"):
        yield _hull_race(f"{n:,} points, {name}", _points(name, n, settings.seed), settings.scratch)
