import pickle
import weakref
from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise
from random import Random

import networkx as nx
import numpy as np
import pytest
import shapely

from exactgeom import InputError, Polygon, PolygonSet, arrangement, segment_arrangement
from exactgeom.runtime.collector import collector_paused
from exactgeom.subdivision import nodes, pairs
from proofs_tests.geometry import slabs


def square(x, y, size):
    return slabs.sides([(x, y), (x + size, y), (x + size, y + size), (x, y + size)])


def validate(given):
    cut = segment_arrangement(given)
    segments = [tuple(map(slabs.exact, segment)) for segment in given]
    points = slabs.nodes_of(segments)
    assert list(cut.points) == points
    covering = {}
    for index, segment in enumerate(segments):
        for edge in pairwise(node for node, point in enumerate(points) if slabs.lies_on(point, segment)):
            covering[edge] = (*covering.get(edge, ()), index)
    assert {(u, v): found for u, v, found in cut.graph.edges(data="segments")} == covering
    assert sorted(map(tuple, cut.edges.tolist())) == sorted(covering)
    assert len(cut.faces) == len(covering) - len(points) + nx.number_connected_components(cut.graph)

    areas = Counter()
    for point, area in slabs.trapezoids(segments):
        face = cut.locate(point)
        areas[face] += area
        assert face is None or slabs.covers(cut.faces[face], point) == 1
    assert [face.area for face in cut.faces] == [areas[index] for index in range(len(cut.faces))]
    for face in cut.faces:
        assert len(face.parts) == 1
        slabs.assert_canonical(face)
    for u, v in list(covering)[::5]:
        middle = [(a + b) / 2 for a, b in zip(points[u], points[v], strict=True)]
        assert (cut.nodes_at(points[u]), cut.nodes_at(middle), cut.locate(middle)) == ((u,), (u, v), None)
    return cut


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("placement", slabs.PLACEMENTS)
def test_degenerate_segments_match_the_slow_reference(placement, seed, monkeypatch):
    random = Random(f"{placement} {seed}")
    if seed % 2:  # Send these few segments through the tree, its batches and its strips.
        monkeypatch.setattr(pairs, "_TOP_LEVEL_SIZE", 2)
        monkeypatch.setattr(pairs, "_BATCH", 7)
        monkeypatch.setattr(pairs, "_CROWDED", 0)
    ends = slabs.grid_points(2 * random.randint(5, 11), placement, random)
    segments = list(zip(ends[::2], ends[1::2], strict=True))
    assert validate(segments) == segment_arrangement([(q, p) for p, q in reversed(segments)])


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("placement", slabs.PLACEMENTS)
def test_nested_components_are_holes_of_the_right_faces(placement, seed):
    random = Random(f"{placement} {seed}")
    segments = []
    for size in [24, 14, 9, 5, 2, 1, 1, 1, 1, 1]:
        x, y = random.randint(0, 24 - size), random.randint(0, 24 - size)
        corners = [(x, y), (x + size, y), (x + size, y + size), (x, y + size)]
        del corners[random.randrange(8) :: 4]
        ring = [slabs.PLACEMENTS[placement](Fraction(x, 4), Fraction(y, 4), random) for x, y in corners]
        segments += slabs.sides(ring)
    validate(segments)


@pytest.mark.parametrize(
    ("segments", "counts", "areas"),
    [
        ([], (0, 0), []),
        ([((1, 1), (1, 1))] * 2, (1, 0), []),
        ([((0, 0), (2, 2)), ((1, 1), (1, 1))], (3, 2), []),
        ([((0, 0), (0, 2)), ((0, 3), (0, 1)), ((0, 2), (0, 0))], (4, 3), []),
        ([*square(0, 0, 4), ((0, 0), (1, 1)), ((2, 2), (3, 2)), ((2, 3), (2, 3))], (8, 6), [16]),
        ([*square(0, 0, 5), *square(1, 1, 3), *square(2, 2, 1)], (12, 12), [16, 8, 1]),
        ([*square(0, 0, 5), *square(1, 1, 1), ((0, 0), (1, 1))], (8, 9), [24, 1]),
        ([*square(0, 0, 4), *slabs.sides([(0, 0), (2, 1), (1, 2)])], (6, 7), [14.5, 1.5]),
    ],
    ids=["none", "a point", "a point cuts", "overlaps", "dangling", "nested", "a bridge", "a hole touches"],
)
def test_special_positions(segments, counts, areas):
    cut = validate(segments)
    assert (len(cut.graph), cut.graph.number_of_edges()) == counts
    assert [face.area for face in cut.faces] == areas


def test_thousands_of_nested_and_stacked_components():
    rings = [side for k in range(2000) for side in square(-k - 1, -k - 1, 2 * k + 2)]
    assert [face.area for face in segment_arrangement(rings).faces] == list(range(15996, 0, -8))
    column = [side for k in range(2000) for side in square(1, 2 * k + 1, 1)]
    [around, *_] = segment_arrangement(column + square(0, 0, 5000)).faces
    assert (len(around.parts[0].holes), around.area) == (2000, 5000**2 - 2000)


@pytest.mark.parametrize("scale", [1, 2.0**-1060, 2.0**1000])
def test_the_tree_misses_no_pair_of_long_slanted_segments(scale, monkeypatch):
    random = np.random.default_rng(1)
    starts = np.outer(np.arange(1500), [1, -1]) + random.integers(-2, 3, (1500, 2))
    segments = np.stack([starts, starts + 5000 + random.integers(-2, 3, (1500, 2))], axis=1) * scale
    if scale != 1:
        segments = segments[:300]
    cut = segment_arrangement(segments)
    monkeypatch.setattr(pairs, "_TOP_LEVEL_SIZE", 1500)
    assert len(cut.faces) > 5
    assert cut == segment_arrangement(segments)


def test_lines_in_a_domain_are_a_special_case():
    domain = Polygon([(0, 0), (6, 0), (6, 6), (0, 6)])
    chords = list(combinations([(0, 0), (2, 0), (6, 1), (6, 6), (3, 6), (0, 4)], 2))
    lines = [(p[1] - q[1], q[0] - p[0], p[0] * q[1] - q[0] * p[1]) for p, q in chords]
    by_lines, by_segments = arrangement(lines, domain), validate([*slabs.sides(domain.vertices), *chords])
    assert by_lines.points == by_segments.points
    assert set(map(PolygonSet, by_lines.faces)) == set(by_segments.faces)
    assert [by_lines.locate(face.centroid) for face in by_lines.faces] == list(range(len(by_lines.faces)))


def test_each_form_of_input_gives_the_same_arrangement():
    ring = [(0, 0), (3, 0), (0, 2)]
    expected = segment_arrangement(slabs.sides(ring))
    for given in (
        np.array(slabs.sides(ring), dtype=float),
        np.array(slabs.sides(ring), dtype=np.int8),
        list(np.array(slabs.sides(ring), dtype=float)),
        iter(slabs.sides(ring)),
        Polygon(ring),
        [PolygonSet(ring)],
        shapely.Polygon(ring),
        shapely.LineString([*ring, ring[0]]),
        shapely.linestrings(np.array(slabs.sides(ring), dtype=float)),
        {"type": "Polygon", "coordinates": [ring]},
    ):
        assert segment_arrangement(given) == expected
    thirds = PolygonSet([(0, 0), (1, 0), (0, "1/3")])
    assert segment_arrangement(thirds).faces == (thirds,)


@pytest.mark.parametrize(
    ("segments", "message"),
    [
        (7, "not int"),
        ("0011", "not str"),
        ([(0, 0, 1, 1)], "segment 0: it must be two points"),
        ([(0, 0), (1, 1)], "segment 0"),
        ([((0, 0), (1, 1)), ((0, 0), (1, float("nan")))], "segment 1"),
        (np.array([[[0, 0], [1, 1]], [[0, 0], [1, np.inf]]]), "segment 1"),
        (np.zeros((3, 2, 3)), "segment 0"),
        ({"type": "Circle", "coordinates": [0, 0]}, "Circle"),
        (np.broadcast_to(0.0, (2_000_001, 2, 2)), "limit of 2,000,000"),
    ],
)
def test_bad_input_is_refused(segments, message):
    with pytest.raises(InputError, match=message):
        segment_arrangement(segments)


def test_too_many_crossings_are_refused_before_they_are_all_found(monkeypatch):
    monkeypatch.setattr(nodes, "MAX_CROSSINGS", 50_000)
    rows = np.array([[(0, k), (30_001, k)] for k in range(1, 30_001)], dtype=float)
    with pytest.raises(InputError, match="limit of 50,000 pairs"):
        segment_arrangement(np.concatenate([rows, rows[:, :, ::-1]]))


def test_an_arrangement_pickles_hashes_and_shows_itself():
    cut = segment_arrangement([*square(0, 0, 5), *square(1, 1, 1), ((0, 3), (5, 4))])
    assert len(cut.graph) == len(list(cut.faces)) + 7
    copy = pickle.loads(pickle.dumps(cut))
    assert (copy, hash(copy), copy.faces) == (cut, hash(cut), cut.faces)
    assert cut != segment_arrangement(square(0, 0, 5))
    assert repr(cut) == "<SegmentArrangement: nodes=10, edges=11, faces=3>"
    assert cut._repr_svg_().count("fill-rule") == 3
    assert cut.to_frame()["holes"].tolist() == [1, 0, 0]


@pytest.mark.parametrize(
    "build", [lambda: segment_arrangement(square(0, 0, 1)), lambda: arrangement([], [(0, 0), (1, 0), (0, 1)])]
)
def test_an_arrangement_is_freed_without_the_garbage_collector(build):
    with collector_paused():
        cut = build()
        assert len(list(cut.points)) == len(cut.graph) > len(list(cut.faces))
        reference = weakref.ref(cut)
        del cut
        assert reference() is None


def test_too_many_spokes_are_refused_at_once():
    spokes = np.zeros((30_000, 2, 2))
    spokes[:, 1] = [(1, k) for k in range(30_000)]
    with pytest.raises(InputError, match="pairs that share an end"):
        segment_arrangement(spokes)
