"""`lower_envelope` beside CGAL and Qhull."""

from importlib.util import find_spec

from benchmarks.harness import Contender, Race
from benchmarks.peers import cgal
from exactgeom import lower_envelope
from proofs_tests.inputs import TRIANGLE, bowl, cloud, cost_planes


def _winners(cells):
    return sorted(index for cell in cells for index in cell.winners)


def _qhull(planes):
    if not find_spec("scipy"):
        return {}
    import numpy as np
    from scipy.spatial import ConvexHull

    points = np.array(planes, dtype=float)
    return {"SciPy Qhull (float)": Contender(lambda: ConvexHull(points), lambda hull: hull.vertices.tolist())}


def races(settings):
    def race(name, planes, exact=True, hulls=False):
        peers = {}
        if exact:
            peers |= cgal.contenders("envelope", planes, settings.scratch)
        if hulls:  # A hull has every winner among its vertices, and builds no cells.
            peers |= cgal.contenders("hull", planes, settings.scratch) | _qhull(planes)
        peers["exactgeom, with every polygon made"] = Contender(
            lambda: tuple(lower_envelope(planes, TRIANGLE).cells), _winners
        )
        ours = Contender(lambda: lower_envelope(planes, TRIANGLE).cells, _winners)
        return Race(name, ours, peers, lambda a, b: set(a) <= set(b) if hulls else a == b)

    for n in (17, 100, 1000):
        yield race(f"{n:,} predictors", cost_planes(n, settings.seed))
    n = 10**5 if settings.quick else 10**6
    yield race(f"{n:,} planes in an int64 array", cloud(n, settings.seed), exact=False, hulls=True)
    # A process loads numba once, when its jobs have added up to enough. These rows are timed after that.
    if find_spec("numba"):
        lower_envelope(bowl(30_000, settings.seed), TRIANGLE)
    for n in (1000,) if settings.quick else (10**4, 10**5):
        yield race(f"{n:,} planes that all win", bowl(n, settings.seed), exact=n <= 10**4, hulls=True)
