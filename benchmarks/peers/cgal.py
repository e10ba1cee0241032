"""CGAL as a peer, where its headers and a C++ compiler are installed (Debian: libcgal-dev and g++)."""

import hashlib
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from benchmarks.harness import Contender, SelfTimed, command
from exactgeom.kernel.numbers.rationals import to_plane

SOURCE = Path(__file__).with_name("cgal_driver.cpp")
NAMES = {"envelope": "CGAL Envelope_3", "hull": "CGAL convex_hull_3", "arrangement": "CGAL Arrangement_2"}


@cache
def compiled_driver(source):
    """The program that is built from a C++ file, or None if it cannot be built."""
    digest = hashlib.sha256(source.read_bytes()).hexdigest()[:12]
    program = source.parents[2] / "build" / f"{source.stem}_{digest}"
    if not program.exists() and shutil.which("g++"):
        program.parent.mkdir(exist_ok=True)
        flags = ["-std=c++17", "-O3", "-DNDEBUG", "-frounding-math"]
        built = subprocess.run(
            ["g++", *flags, source, "-o", program, "-lmpfr", "-lgmp"], capture_output=True, text=True
        )
        if built.returncode:
            print(f"CGAL is left out: {built.stderr[:300]}", file=sys.stderr)
    return program if program.exists() else None


def contenders(job, rows, scratch):
    """The contender for one job under its name, or nothing if there is no CGAL. Its answer is a list of integers."""
    if not (driver := compiled_driver(SOURCE)):
        return {}
    path = scratch / f"{job}.txt"
    with path.open("w") as stream:
        for row in rows:
            print(*to_plane(row), file=stream)

    def run():
        seconds, *answer = command(driver, job, path).split()
        return SelfTimed(float(seconds), list(map(int, answer)))

    return {NAMES[job]: Contender(run)}
