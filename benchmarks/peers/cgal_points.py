"""CGAL's Delaunay triangulation and convex hull as peers, on an array of doubles."""

from pathlib import Path

import numpy as np

from benchmarks.harness import Contender, SelfTimed, command
from benchmarks.peers.cgal import compiled_driver

SOURCE = Path(__file__).with_suffix(".cpp")
NAMES = {"delaunay": "CGAL Delaunay_triangulation_2", "hull": "CGAL convex_hull_2"}


def contenders(job, points, scratch, answer):
    """The contender for one job under its name, or nothing if there is no CGAL.

    `answer` is given the coordinates of the corners: those of the hull, or three for each triangle.
    """
    if not (driver := compiled_driver(SOURCE)):
        return {}
    given, found = scratch / "points.bin", scratch / "corners.bin"
    points.astype(float).tofile(given)

    def run():
        return SelfTimed(float(command(driver, job, given, found)), None)

    return {NAMES[job]: Contender(run, lambda _: answer(np.fromfile(found).reshape(-1, 2)))}
