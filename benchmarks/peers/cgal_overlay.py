"""CGAL's arrangements of segments and its polygon sets as peers, on arrays of doubles."""

from pathlib import Path

from benchmarks.harness import Contender, SelfTimed, command
from benchmarks.peers.cgal import compiled_driver

SOURCE = Path(__file__).with_suffix(".cpp")
NAMES = {"segments": "CGAL Arrangement_2", "intersection": "CGAL Polygon_set_2"}


def contenders(job, arrays, scratch):
    """The contender for one job under its name, or nothing if there is no CGAL. Its answer is a list of numbers."""
    if not (driver := compiled_driver(SOURCE)):
        return {}
    paths = [scratch / f"{job}{number}.bin" for number in range(len(arrays))]
    for array, path in zip(arrays, paths, strict=True):
        array.astype(float).tofile(path)

    def run():
        seconds, *answer = map(float, command(driver, job, *paths).split())
        return SelfTimed(seconds, answer)

    return {NAMES[job]: Contender(run)}
