import operator
from fractions import Fraction
from functools import reduce
from random import Random

import numpy as np
import pytest
import shapely

from exactgeom import InputError, Polygon, PolygonSet
from proofs_tests.geometry import slabs

OPERATIONS = {
    operator.and_: lambda a, b: a and b,
    operator.or_: lambda a, b: a or b,
    operator.sub: lambda a, b: a and not b,
    operator.xor: lambda a, b: a != b,
}


def box(left, bottom, right, top):
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def polygon(*rings):
    return {"type": "Polygon", "coordinates": rings}


def multipolygon(*parts):
    return {"type": "MultiPolygon", "coordinates": parts}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("placement", slabs.PLACEMENTS)
def test_chained_operations_match_the_slow_reference(placement, seed):
    random = Random(f"{placement} {seed}")
    triangles = [slabs.grid_points(3, placement, random) for _ in range(4)]
    pieces = list(slabs.trapezoids([side for triangle in triangles for side in slabs.sides(triangle)]))
    result, expected = PolygonSet(), [False] * len(pieces)
    for triangle, operation in zip(
        triangles, [operator.or_, *random.sample(list(OPERATIONS), 3)], strict=True
    ):
        inside = [slabs.winding(triangle, point) != 0 for point, _ in pieces]
        result, expected = (
            operation(result, triangle),
            list(map(OPERATIONS[operation], expected, inside, strict=True)),
        )
        assert [slabs.covers(result, point) for point, _ in pieces] == expected
        assert [result.locate(point) for point, _ in pieces] == [1 if flag else -1 for flag in expected]
        assert result.area == sum(area for (_, area), flag in zip(pieces, expected, strict=True) if flag)
        slabs.assert_canonical(result)
        for ring in slabs.rings_of(result):
            assert result.locate(ring[0]) == result.locate(np.add(ring[0], ring[1]) / 2) == 0


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("placement", slabs.PLACEMENTS)
def test_the_laws_of_sets_hold_exactly(placement, seed):
    random = Random(f"{placement} {seed}")
    triangles = [PolygonSet(slabs.grid_points(3, placement, random)) for _ in range(6)]
    a, b, c = (triangles[k] ^ triangles[k + 3] for k in range(3))
    assert (a - b) | (a & b) == a
    assert hash((a | b) - (a & b)) == hash(b ^ a)
    assert a & (b | c) == (a & b) | (a & c)
    assert (a | b).area + (a & b).area == a.area + b.area
    assert PolygonSet.union_all([a, b, c]) == a | b | c
    assert PolygonSet.union_all((a ^ c).parts) == PolygonSet.from_json((a ^ c).to_json()) == a ^ c


@pytest.mark.parametrize("seed", range(60))
def test_a_ring_is_accepted_only_if_it_winds_once_one_way(seed):
    ring = slabs.grid_points(Random(seed).randint(4, 6), "integers", Random(seed))
    sides = slabs.sides(ring)
    windings = {slabs.winding(ring, point) for point, _ in slabs.trapezoids(sides)}
    crosses = any(len(slabs.nodes_of([one, other])) == 5 for one in sides for other in sides)
    among_others = multipolygon([box(-1, -1, 3, 9)], [ring])
    if crosses or not (windings <= {0, 1} or windings <= {0, -1}):
        with pytest.raises(InputError, match="the ring crosses itself at"):
            PolygonSet(ring)
        with pytest.raises(InputError, match="polygon 1, shell: the ring crosses itself at"):
            PolygonSet(among_others)
    else:
        assert PolygonSet(ring).area == abs(slabs.signed_area(ring))
        assert PolygonSet(among_others) == PolygonSet(ring) | box(-1, -1, 3, 9)


def test_shapes_that_only_touch_have_no_intersection():
    square = PolygonSet(box(0, 0, 1, 1))
    for other in (box(1, 0, 2, 1), box(1, 1, 2, 2), [(1, 0.5), (2, 0), (2, 1)]):
        assert square & other == PolygonSet()
        assert square - other == square
    assert square | box(1, 0, 2, 1) == PolygonSet(box(0, 0, 2, 1))
    assert len((square | box(1, 1, 2, 2)).parts) == 2


def test_the_empty_set():
    empty = PolygonSet()
    assert (bool(empty), empty.area, empty.parts, empty.centroid, empty.locate((0, 0))) == (
        False,
        0,
        (),
        None,
        -1,
    )
    assert (
        empty | empty
        == PolygonSet.union_all([])
        == PolygonSet([(0, 0), (1, 1), (2, 2)])
        == PolygonSet(polygon())
    )


def test_a_ring_that_touches_itself_becomes_a_shell_and_a_hole():
    [part] = PolygonSet([(0, 0), (2, 0), (1, 2), (3, 2), (2, 0), (4, 0), (4, 4), (0, 4)]).parts
    assert (part.shell, part.holes) == (tuple(box(0, 0, 4, 4)), (((1, 2), (3, 2), (2, 0)),))


def test_holes_that_cut_a_polygon_in_two_make_two_parts():
    cut = PolygonSet(polygon(box(0, 0, 4, 4), [(2, 0), (3, 2), (2, 4), (1, 2)]))
    assert [(len(part.shell), part.holes) for part in cut.parts] == [(5, ()), (5, ())]


def test_islands_in_lakes():
    rings = [box(k, k, 12 - k, 12 - k) for k in range(6)]
    nested = PolygonSet(multipolygon(rings[4:], rings[:2], rings[2:4]))
    assert nested == reduce(operator.xor, rings, PolygonSet())
    assert [(part.shell[0], part.holes[0][0]) for part in nested.parts] == [
        ((k, k), (k + 1, k + 1)) for k in (0, 2, 4)
    ]


def test_a_board_of_squares_that_touch_at_corners():
    black = PolygonSet.union_all(box(x, y, x + 1, y + 1) for x in range(30) for y in range(30) if (x + y) % 2)
    assert (len(black.parts), black.area) == (450, 450)
    framed = box(-1, -1, 31, 31) - black
    assert len(framed.parts) == 1 + 28 * 28 // 2
    assert framed | black == PolygonSet(box(-1, -1, 31, 31))


@pytest.mark.parametrize("seed", range(3))
def test_sets_of_half_pixels_that_touch_everywhere(seed):
    random = Random(seed)
    squares = [box(x, y, x + 1, y + 1) for x in range(16) for y in range(16)]
    halves = [tuple(half) for square in squares for half in (square[:3], [*square[2:], square[0]])]
    a, b = ({half for half in halves if random.random() < share} for share in (0.8, random.random()))
    for operation in OPERATIONS:
        expected = operation(a, b)
        result = operation(PolygonSet.union_all(a), PolygonSet.union_all(b))
        assert (result, result.area) == (PolygonSet.union_all(expected), Fraction(len(expected), 2))
        # On a grid nothing is rounded, so GEOS is a fair judge of how the area falls into parts and holes.
        theirs = shapely.get_parts(shapely.union_all(list(map(shapely.Polygon, expected))))
        assert sorted(len(part.holes) for part in result.parts) == sorted(
            len(part.interiors) for part in theirs
        )


def test_the_centroid_counts_holes_and_parts():
    shape = (PolygonSet(box(0, 0, 4, 4)) - box(1, 1, 2, 2)) | box(10, 0, 11, 1)
    assert shape.centroid == (Fraction(32 - 1.5 + 10.5) / 16, Fraction(32 - 1.5 + 0.5) / 16)


def test_large_polygons_keep_the_identity_of_areas():
    angles = np.linspace(0, 2 * np.pi, 3000, endpoint=False)
    radii = np.random.default_rng(0).uniform(0.5, 1, 3000)
    star = PolygonSet(np.column_stack([np.cos(angles), np.sin(angles)]) * radii[:, None])
    disc = PolygonSet(np.column_stack([np.cos(angles), np.sin(angles)]) * 0.9 + 0.01)
    assert (star & disc).area + (star - disc).area == star.area
    assert (star & disc) | (star - disc) == star


@pytest.mark.parametrize(
    ("shape", "message"),
    [
        ([(0, 0), (3, 1), (3, 0), (0, 2)], r"the ring crosses itself at \(2, 2/3\)"),
        ([(0, 0), (1, 1), (2, 2), (2, 0), (1, 1), (0, 2)], r"crosses itself at \(1, 1\)"),
        ([(0, 0), (0.2, 0.2), (0.2, 0), (0, 0.2)], r"at about \(0.1, 0.1\)"),
        (box(0, 0, 1, 1) * 2, "crosses itself"),
        (polygon(box(0, 0, 9, 9), [(1, 1), (3, 3), (3, 1), (1, 3)]), r"polygon 0, hole 0: .* at \(2, 2\)"),
        (polygon(box(0, 0, 4, 4), box(3, 1, 5, 2)), r"outside its shell.* at \(4, 1\)"),
        (polygon(box(0, 0, 1, 1), box(3, 3, 4, 4)), r"outside its shell.* at \(3, 3\)"),
        (polygon(box(0, 0, 9, 9), box(1, 1, 3, 3), box(2, 2, 4, 4)), r"another hole, at \(2, 3\)"),
        (
            multipolygon([box(0, 0, 5, 5)], [box(6, 0, 7, 1), box(1, 1, 2, 2)]),
            "polygon 1: a hole reaches outside",
        ),
        (multipolygon([box(0, 0, 9, 9)], [box(1, 1, 8, 8), *[box(2, 2, 3, 3)] * 2]), "polygon 1: a hole"),
        ([(0, 0), (1, 1)], "three vertices"),
        ([(0, 0), (1, 0), (0, float("nan"))], "point 2"),
        (["00", "10", "01"], "a tuple or a list"),
        ("POLYGON ((0 0, 1 0, 0 1, 0 0))", "not str"),
        ({(0, 0), (1, 0), (0, 1)}, "not set"),
        (None, "not NoneType"),
        ({"coordinates": []}, '"type"'),
        ({"type": "Polygon"}, '"coordinates"'),
        ({"type": "Polygon", "coordinates": box(0, 0, 1, 1)}, "each position"),
        ({"type": "LineString", "coordinates": box(0, 0, 1, 1)}, "no area"),
        (np.broadcast_to(0.0, (2_000_001, 2)), "limit of 2,000,000"),
    ],
)
def test_what_is_not_a_shape_is_refused(shape, message):
    with pytest.raises(InputError, match=message):
        PolygonSet(shape)


@pytest.mark.parametrize(
    ("ring", "message"),
    [
        ([(0, 0), (2, 0), (1, 1), (2, 2), (0, 2)], r"turns the wrong way at vertex 2, \(1, 1\)"),
        ([(0, 2), (2, 2), (2, 2), (1, 1), (2, 0), (0, 0)], r"turns the wrong way at vertex 3, \(1, 1\)"),
        ([(0, 0), (2, 0), (1, 0), (3, 0), (0, 1)], r"doubles back at vertex 1, \(2, 0\)"),
        (box(0, 0, 1, 1) * 2, r"second time round at vertex 4, \(0, 0\)"),
        ([(0, 0), (1, 0), (0, None)], "vertex 2"),
        (polygon(box(0, 0, 3, 3), box(1, 1, 2, 2)), "PolygonSet takes any shape"),
    ],
)
def test_a_convex_polygon_names_the_vertex_at_fault(ring, message):
    with pytest.raises(InputError, match=message):
        Polygon(ring)
