"""`arrangement` beside CGAL and Shapely.

The plain rows settle every node, edge and face. The others also make the polygons, Fractions and networkx graph.
"""

from functools import partial
from importlib.util import find_spec

from benchmarks.harness import Contender, Race
from benchmarks.peers import cgal
from costspace.partitions.pairwise import boundary_lines
from exactgeom import arrangement
from exactgeom.kernel.numbers.rationals import to_plane
from proofs_tests.inputs import TRIANGLE, cost_planes


def _shapely(lines):
    if not find_spec("shapely"):
        return {}
    import numpy as np
    import shapely

    a, b, c = np.array(lines, dtype=float).T

    def faces():
        length = np.hypot(a, b)
        foot, along = (
            np.stack([a, b], axis=1) * (-c / length**2)[:, None],
            np.stack([b, -a], axis=1) / length[:, None],
        )
        triangle = shapely.Polygon(TRIANGLE)
        # Lines reach a little past the border, or rounding would leave gaps there.
        chords = shapely.intersection(
            shapely.linestrings(np.stack([foot - 2 * along, foot + 2 * along], axis=1)),
            triangle.buffer(1e-9, join_style="mitre"),
        )
        return shapely.polygonize([shapely.union_all([*chords, triangle.boundary])]).geoms

    # Where three boundaries meet in a point, floats see a sliver, which is not counted against them.
    return {"Shapely (float)": Contender(faces, lambda found: [sum(face.area > 1e-19 for face in found)])}


def _everything(lines):
    cut = arrangement(lines, TRIANGLE)
    assert len(list(cut.points)) == len(cut.graph) and all(face.corners for face in cut.faces)
    return cut


def _face_count(cut):
    return [len(cut.faces)]


def races(settings):
    for n in (17,) if settings.quick else (17, 50):
        lines = boundary_lines(map(to_plane, cost_planes(n, settings.seed)))
        name = f"{n} predictors, {len(lines):,} lines"
        peers = cgal.contenders("arrangement", lines, settings.scratch)
        yield Race(name, Contender(partial(arrangement, lines, TRIANGLE), _face_count), peers)
        peers = _shapely(lines) if n == 17 else {}
        yield Race(f"{name}, everything made", Contender(partial(_everything, lines), _face_count), peers)
