"""`segment_arrangement` and the intersection of two `PolygonSet`s, beside CGAL and rene.

Every program builds its two operands before the clock starts, except in the rows that say "from vertices". The rows
that say "everything made" also make each Fraction, polygon and graph that the result offers; CGAL's numbers stay lazy.
"""

from fractions import Fraction
from importlib.util import find_spec
from math import isclose

import numpy as np

from benchmarks.harness import Contender, Race
from benchmarks.peers import cgal_overlay
from exactgeom import PolygonSet, segment_arrangement


def _agree(ours, theirs):
    """The counts must be equal. The area comes last, and CGAL's driver adds it up in floats."""
    return ours[:-1] == theirs[:-1] and isclose(ours[-1], theirs[-1], rel_tol=1e-9)


def _short_segments(n, seed):
    """Each is crossed by about one and a half others, so there are faces, dangling edges and nested components."""
    random = np.random.default_rng(seed)
    starts = random.random((n, 2))
    return np.stack([starts, starts + random.uniform(-2, 2, (n, 2)) / np.sqrt(n)], axis=1)


def _island(n, seed, centre, roughness):
    """A wavy ring whose vertices are moved in or out by up to `roughness` times their spacing."""
    angles = np.linspace(0, 2 * np.pi, n, endpoint=False)
    noise = np.random.default_rng(seed).uniform(-1, 1, n) * roughness * 2 * np.pi / n
    radii = 1 + 0.2 * np.sin(5 * angles + seed) + 0.05 * np.sin(97 * angles + seed) + noise
    return centre + radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])


def _octagon(centre, turn):
    angles = turn + np.arange(8) * np.pi / 4
    return centre + np.column_stack([np.cos(angles), np.sin(angles)])


def _arrangement_answer(cut):
    return [len(cut.points), len(cut.edges), len(cut.faces), sum(float(face.area) for face in cut.faces)]


def _whole_arrangement(segments):
    cut = segment_arrangement(segments)
    assert len(list(cut.points)) == len(cut.graph) and all(face.parts for face in cut.faces)
    return cut


def _set_answer(shape):
    holes = [hole for part in shape.parts for hole in part.holes]
    vertices = sum(len(part.shell) for part in shape.parts) + sum(map(len, holes))
    return [len(shape.parts), len(holes), vertices, float(shape.area)]


def _vertices(parts):
    return sorted(sorted(part.shell) for part in parts)


def _rene(first, second, from_vertices):
    if not find_spec("rene"):
        return {}
    from rene.exact import Contour, Point, Polygon

    def polygon(ring):
        return Polygon(Contour([Point(x, y) for x, y in ring]), [])

    def exact(number):
        return Fraction(int(number.numerator), int(number.denominator))

    def answer(common):
        parts = getattr(common, "polygons", [common])
        return sorted(sorted((exact(p.x), exact(p.y)) for p in part.border.vertices) for part in parts)

    one, other = polygon(first), polygon(second)
    run = (lambda: polygon(first) & polygon(second)) if from_vertices else (lambda: one & other)
    return {"rene": Contender(run, answer)}


def _segment_races(n, settings):
    segments = _short_segments(n, settings.seed)
    peers = cgal_overlay.contenders("segments", [segments], settings.scratch)
    name = f"arrangement of {n:,} short segments"
    yield Race(name, Contender(lambda: segment_arrangement(segments), _arrangement_answer), peers, _agree)
    yield Race(
        f"{name}, everything made", Contender(lambda: _whole_arrangement(segments), _arrangement_answer)
    )


def _island_races(n, kind, roughness, settings):
    rings = _island(n, settings.seed, 0, roughness), _island(n, settings.seed + 1, 0.1, roughness)
    one, other = map(PolygonSet, rings)
    peers = cgal_overlay.contenders("intersection", rings, settings.scratch)
    name = f"intersection of two {kind} polygons of {n:,} vertices"
    yield Race(name, Contender(lambda: one & other, _set_answer), peers, _agree)
    yield Race(f"{name}, everything made", Contender(lambda: (one & other).parts, len))
    yield Race(f"{name}, from vertices", Contender(lambda: PolygonSet(rings[0]) & rings[1], bool))


def _octagon_races(kind, first, second):
    one, other = PolygonSet(first), PolygonSet(second)
    name = f"intersection of two octagons of {kind}"
    peers = _rene(first, second, from_vertices=False)
    yield Race(name, Contender(lambda: one & other, lambda shape: _vertices(shape.parts)), peers)
    ours = Contender(lambda: (PolygonSet(first) & second).parts, _vertices)
    yield Race(f"{name}, from vertices, everything made", ours, _rene(first, second, from_vertices=True))


def races(settings):
    n = 10**4 if settings.quick else 10**5
    octagons = _octagon((0, 0), 0.1), _octagon((0.5, 0.3), 0.3)
    yield from _octagon_races("floats", *(ring.tolist() for ring in octagons))
    yield from _octagon_races(
        "small integers", *((100 * ring).round().astype(int).tolist() for ring in octagons)
    )
    yield from _segment_races(n, settings)
    yield from _island_races(n, "smooth", 1, settings)
    yield from _island_races(n, "jagged", 100, settings)
