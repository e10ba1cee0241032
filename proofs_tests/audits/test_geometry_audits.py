import math
import pickle
import subprocess
import sys
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
import shapely
from scipy.spatial import Delaunay
from shapely.geometry import shape

from exactgeom import InputError, PolygonSet, convex_hull, delaunay, voronoi
from exactgeom.testing import assert_matches_exact, audit
from proofs_tests.audits import geometry_functions as functions
from proofs_tests.audits.geometry_functions import OPERATORS, cells, monotone_chain, set_operation


def box(left, bottom, right, top):
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def polygons(*parts):
    return {"type": "MultiPolygon", "coordinates": list(parts)}


def verdict(answer, operation, *arguments, **settings):
    """What is wrong with this answer, or None."""
    failures = audit(lambda *_: answer, operation, arguments=arguments, **settings)
    return failures[0].detail if failures else None


def a_few_ulps_off(value):
    return float(value) + (hash(value) % 7 - 3) * math.ulp(value)


RIGHT = [
    *[(name, set_operation(name, a_few_ulps_off)) for name in OPERATORS],
    ("intersection", lambda first, second: PolygonSet(first) & second),
    ("hull", convex_hull),
    ("hull", partial(monotone_chain, number=Fraction)),
    ("delaunay", delaunay),
    ("delaunay", functions.mirrored_delaunay),
    ("voronoi", voronoi),
    ("voronoi", partial(cells, round_one=a_few_ulps_off)),
]
PLANTED = [
    *[(name, set_operation(name, functions.single)) for name in OPERATORS],
    ("intersection", set_operation("intersection", read=functions.hull_only)),
    ("union", set_operation("union", read=functions.shell_only)),
    ("difference", set_operation("difference", lambda value: round(float(value), 9))),
    ("hull", monotone_chain),
    ("hull", partial(monotone_chain, number=Fraction, epsilon=1e-12)),
    ("delaunay", functions.empty_circles),
    ("delaunay", lambda points: delaunay(points.astype(np.float32))),
    ("voronoi", partial(cells, round_one=functions.single)),
    ("voronoi", lambda points, domain: cells(points[np.argsort(points[:, 0])], domain)),
]


@pytest.mark.parametrize("seed", range(len(RIGHT)))
def test_a_right_function_passes(seed):
    operation, function = RIGHT[seed]
    result = audit(function, operation, seed, examples=40)
    assert (result, result.tried) == ([], 40)


@pytest.mark.parametrize(("operation", "function"), PLANTED)
def test_a_planted_fault_is_found_and_shrunk(operation, function):
    [failure] = audit(function, operation, examples=60)
    assert failure.kind == "wrong"
    assert len(failure.case.points) <= 5 and all(len(ring) <= 5 for ring in failure.case.rings())
    [again] = audit(function, operation, arguments=failure.case.arguments)
    assert again.detail == failure.detail


@pytest.mark.skipif(shapely.geos_version[:2] != (3, 14), reason="the fault is known in GEOS 3.14")
def test_it_finds_a_wrong_intersection_in_shapely():
    [failure] = audit(lambda first, second: shape(first) & shape(second), "intersection")
    first, second = map(shape, failure.case.arguments)
    assert first.is_valid and second.is_valid
    assert len(first.exterior.coords) == len(second.exterior.coords) == 4
    # Shapely itself is right once the near tie is rounded away.
    untied = shapely.intersection(first, second, grid_size=1e-9)
    assert abs((first & second).area - untied.area) > 1e-3


def test_it_finds_the_points_that_qhull_leaves_out():
    result = audit(lambda points: Delaunay(points).simplices, "delaunay", examples=40)
    assert result[0].kind == "wrong" and len(result[0].case.points) <= 5


@pytest.mark.parametrize(
    ("answer", "detail"),
    [
        (box(1, 0, 2, 2), None),
        (shapely.box(1, 0, 2, 2 + 3e-12), None),
        (box(1, 0, 2, 2 + 5e-12), "an area of 5.00000e-12 is extra"),
        ([(1, 0), (2, 0), (2 - 1e-15, 2), (2 + 1e-15, 2 - 1e-15), (1, 2)], None),  # It crosses itself.
        (polygons([box(1, 0, 2, 2)], [box(4, 0, 4 + 1e-15, 2)]), None),  # A sliver along a side.
        (polygons([box(1, 0, 2, 2)], [box(3, 0, 3 + 2**-50, 2)]), "an area of 1.77636e-15 is extra"),
        (box(2, 0, 3, 2), "an area of 2 is missing, and an area of 2 is extra"),
        ([(1, 0), (2, 2), (2, 0), (1, 2)], "an area of 1 is missing"),
        (polygons([box(1, 0, 2, 1)], [box(1, 1, 2, 2)]), None),
        (polygons([box(1, 0, 2, 2)], [box(1, 1, 2, 2)]), "an area of 1 is covered twice"),
        (polygons([box(1, 0, 2, 2), box(5, 5, 6, 6)]), "an area of 1 is covered twice, or is a hole"),
        (None, "an area of 2 is missing"),
        (shapely.LineString([(1, 0), (2, 2)]), "an area of 2 is missing"),
    ],
)
def test_the_rule_for_rounding(answer, detail):
    found = verdict(answer, "intersection", box(0, 0, 2, 2), box(1, 0, 4, 2))
    assert found is None if detail is None else found.startswith(detail)


def test_the_margin_follows_the_largest_coordinate_and_the_tolerance():
    far = box(1e9, 0, 1e9 + 1, 1)
    answer = box(1e9, 0, 1e9 + 1, 1.0001)
    assert verdict(answer, "union", far, far) is None
    assert verdict(answer, "union", far, far, tolerance=1e-15) == "an area of 0.000100000 is extra"


SQUARE = [(0, 0), (2, 0), (2, 2), (0, 2), (1, 0), (1, 1), (0, 0)]


@pytest.mark.parametrize("corners", [[0, 1, 2, 3], [2, 1, 6, 3], [0, 4, 1, 2, 3, 0], [4, 1, 2, 3, 6, 0]])
def test_a_hull_may_follow_any_convention(corners):
    assert verdict(corners, "hull", SQUARE) is None


@pytest.mark.parametrize(
    "corners",
    [[], [0, 1, 2], [0, 1, 3, 2], [0, 1, 5, 2, 3], [0, 1, 4, 2, 3], [0, 1, 2, 3] * 2, [0, 1, 2, -4]],
)
def test_a_wrong_hull_fails(corners):
    assert verdict(corners, "hull", SQUARE) is not None


def test_any_triangulation_of_a_tie_passes_but_not_of_a_near_tie():
    rising, falling = [(0, 1, 2), (0, 3, 2)], [(0, 1, 3), (1, 2, 3)]
    assert verdict(rising, "delaunay", SQUARE[:4]) is verdict(falling, "delaunay", SQUARE[:4]) is None
    stretched = [(0, 0), (2, 0), (2, math.nextafter(2, 3)), (0, 2)]
    assert verdict(falling, "delaunay", stretched) is None
    assert "inside the circle" in verdict(rising, "delaunay", stretched)
    assert verdict([(0, 4, 1)], "delaunay", SQUARE) == "the triangle (0, 4, 1) has no area"


def test_a_cell_is_compared_only_in_the_domain():
    arguments = [(1, 1), (3, 1)], box(0, 0, 4, 2)
    left, right = shapely.box(-9, -9, 2, 9), shapely.box(2, 0, 9, 2)
    assert verdict([left, right], "voronoi", *arguments) is None
    assert verdict(shapely.GeometryCollection([left, right]), "voronoi", *arguments) is None
    assert verdict([left, None], "voronoi", *arguments) == "in the cell of point 1, an area of 4 is missing"
    assert verdict([left], "voronoi", *arguments) == "there should be 2 cells but there are 1"


@pytest.mark.parametrize(
    ("operation", "right", "answer"),
    [
        ("union", set_operation("union"), 3.5),
        ("union", set_operation("union"), [(0, 0), (1, 0), (0, math.nan)]),
        ("union", set_operation("union"), [(0, 0), (1, 0), (0, 10**400)]),
        ("hull", convex_hull, [0.0, 1.0, 2.0]),
        ("hull", convex_hull, np.array(3)),
        ("delaunay", delaunay, [(0, 1, 2, 3)]),
        ("voronoi", voronoi, "POLYGON EMPTY"),
    ],
)
def test_an_answer_of_the_wrong_form_is_unreadable(operation, right, answer):
    answers = iter([right])

    def function(*arguments):
        return next(answers, lambda *_: answer)(*arguments)

    result = audit(function, operation, examples=3)
    assert [failure.kind for failure in result] == ["unreadable"]
    assert "expected:" in str(result)


def test_the_result_is_the_sequence_of_failures():
    def crashes_on_many(points):
        corners = convex_hull(points).indices
        points[:] = 0  # The audit keeps its own copy.
        return corners[: 2 // (len(points) < 7)]

    result = audit(crashes_on_many, "hull", examples=20)
    assert result and len(result) == 2 and result == result.failures == tuple(result) != []
    assert [(failure.kind, len(failure.case.points)) for failure in result] == [("wrong", 3), ("crash", 7)]
    assert result == audit(crashes_on_many, "hull", examples=20) == pickle.loads(pickle.dumps(result))
    with pytest.raises(AssertionError, match=r"(?s)FAILED on 20 of 20.*points: .*expected: .*ZeroDivision"):
        assert_matches_exact(crashes_on_many, "hull", examples=20)


@pytest.mark.parametrize(
    ("operation", "settings", "message"),
    [
        ("xor", {}, "must be one of intersection, union"),
        ("hull", {"tolerance": 0}, "the tolerance"),
        ("hull", {"seed": 1, "arguments": [SQUARE]}, "steer the search"),
        ("hull", {"arguments": SQUARE}, r"must be a list: \[points\]"),
        ("hull", {"arguments": [[(0, "1/3")]]}, "no floats are exactly"),
        (
            "union",
            {"arguments": [[(0, 0), (1, 1), (1, 0), (0, 1)], SQUARE[:4]]},
            "the first shape: .* crosses",
        ),
        ("voronoi", {"arguments": [SQUARE, SQUARE[:4]]}, "must be distinct"),
        ("union", {}, "no answer on the simplest input: TypeError"),
    ],
)
def test_bad_settings_are_refused(operation, settings, message):
    with pytest.raises(InputError, match=message):
        audit(convex_hull, operation, **settings)


def test_the_audits_of_ps4_load_no_geometry():
    script = "import sys; from ps4.testing import audit; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "exactgeom.testing.runner" in loaded
    assert "exactgeom.kernel" not in loaded and "exactgeom.testing.geometry" not in loaded
