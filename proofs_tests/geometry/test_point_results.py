"""Hulls, triangulations, diagrams and envelopes as objects: in notebooks, in pickles and in other libraries."""

import copy
import pickle
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from matplotlib.tri import Triangulation as MatplotlibTriangulation
from shapely.geometry import shape

from exactgeom import InputError, Polygon, check_hull, convex_hull, delaunay, lower_envelope, voronoi
from proofs_tests.geometry.cases import SQUARE
from proofs_tests.geometry.test_compiled import python

OPERATIONS = {
    "hull": convex_hull,
    "delaunay": delaunay,
    "voronoi": lambda points: voronoi(points, SQUARE),
    "envelope": lambda points: lower_envelope([(-2 * x, -2 * y, x * x + y * y) for x, y in points], SQUARE),
}
every_operation = pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)
CENTRED = [*SQUARE, (0.5, 0.5), (0, 0)]


@every_operation
@pytest.mark.parametrize("count", [0, 1, 2, 2500])
def test_results_pickle_hash_and_show_themselves(operation, count, mode):
    points = np.random.default_rng(0).integers(256, size=(count, 2)) / 256
    result = operation(points)
    for again in (pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
        assert again == result and hash(again) == hash(result) and repr(again) == repr(result)
    assert result != operation([*points.tolist(), (1, 1)])
    assert len(repr(result)) < 80
    assert ElementTree.fromstring(result._repr_html_()).tag.endswith("svg")
    assert shape(result).is_valid


def test_a_result_too_large_to_draw_is_shown_by_its_repr():
    result = delaunay(np.column_stack([np.arange(7000), np.zeros(7000)]))
    assert result._repr_html_() is None
    assert repr(result) == "<Triangulation: 7,000 points, 0 triangles, 0 ties>"


def test_frames():
    frames = {name: operation(CENTRED).to_frame().to_dict("list") for name, operation in OPERATIONS.items()}
    assert frames["hull"] == {"point": [0, 1, 2, 3], "x": [0, 1, 1, 0], "y": [0, 0, 1, 1]}
    assert frames["delaunay"] == {"first": [0, 0, 1, 2], "second": [1, 4, 2, 3], "third": [4, 3, 4, 4]}
    assert frames["voronoi"]["area"] == [0.125] * 4 + [0.5, 0]
    assert frames["envelope"]["winners"] == ["0, 5", "1", "2", "3", "4"]


def test_shapely_and_matplotlib_take_the_results():
    points = shapely.MultiPoint(CENTRED)
    assert shape(convex_hull(points)).equals(points.convex_hull)
    assert [part.area for part in shape(delaunay(points)).geoms] == [0.25] * 4
    assert [part.area for part in shape(voronoi(points, shapely.box(0, 0, 1, 1))).geoms] == [0.125] * 4 + [
        0.5,
        0,
    ]
    flat = [shape(convex_hull(given)).wkt for given in ([(1, 2)], [(3, 4), (1, 2)])]
    assert flat == ["POINT (1 2)", "LINESTRING (1 2, 3 4)"]
    result = delaunay(points)
    assert len(MatplotlibTriangulation(*result.points.T, result.triangles).edges) == 8


def test_one_result_feeds_another_with_nothing_rounded():
    triangle = Polygon([(0, 0), (Fraction(1, 3), 0), (0, Fraction(1, 7))])
    hull = convex_hull(triangle)
    assert check_hull(triangle, hull) is None
    diagram = voronoi([(0, 0), ("1/9", "1/11")], hull)
    for result in (
        hull,
        diagram,
        diagram.domain,
        delaunay(hull),
        lower_envelope([(1, 0, 0), (0, 1, 0)], hull),
    ):
        assert convex_hull(result).polygon == triangle


def test_a_hull_that_rounding_flattens_is_still_valid():
    middle = Fraction(3, 2)
    assert shape(convex_hull([(1, 1), (2, 2), (middle, middle + Fraction(1, 10**30))])).is_valid


def test_indices_cannot_be_changed():
    for array in (convex_hull(SQUARE).indices, pickle.loads(pickle.dumps(delaunay(SQUARE))).triangles):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1


def test_numbers_past_floats_are_drawn_but_not_rounded():
    result = delaunay([(0, 0), (10**400, 0), (0, 10**400)])
    assert "<svg" in result._repr_svg_()
    with pytest.raises(InputError, match="range of floats"):
        shape(result)


def test_small_inputs_do_not_load_numba_and_a_small_envelope_needs_no_numpy():
    code = f"""
import sys
from exactgeom import lower_envelope
list(lower_envelope([(i, -i * i % 7, i % 5) for i in range(1000)], {SQUARE}).cells)
print("numpy" in sys.modules)
from exactgeom import convex_hull, delaunay, voronoi
points = [(i, i * i % 11) for i in range(30)]
for _ in range(700):
    delaunay(points)
convex_hull(points), voronoi(points, {SQUARE})
print("numba" in sys.modules)
"""
    assert python(code).split() == ["False", "False"]


def test_a_large_input_needs_no_numba():
    code = """
import sys
sys.modules["numba"] = None
from exactgeom import delaunay
print(delaunay([(x, y) for x in range(130) for y in range(130)]))
"""
    assert python(code) == f"<Triangulation: 16,900 points, {2 * 129**2:,} triangles, {129**2:,} ties>\n"
