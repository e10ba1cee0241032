"""Shapes going in from other libraries and out to them, to files and to notebooks."""

import json
import pickle
import re
from fractions import Fraction
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import shapely
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path as PlotPath
from shapely.geometry import shape as to_shapely

from exactgeom import InputError, Polygon, PolygonSet, arrangement, convex_hull, incircle, segment_arrangement
from exactgeom.shapes import overlay
from proofs_tests.geometry import slabs

SQUARE = [(0, 0), (4, 0), (4, 4), (0, 4)]
SHAPE = (PolygonSet(SQUARE) - [(1, 1), (2, 1), (1, "7/3")]) | [(5, 0), (6, 0), (5, "-0.1")]
SAVED = (Path(__file__).parents[1] / "fixtures" / "shape_v1.json").read_text()


def test_each_form_of_input_gives_the_same_set():
    geometry = {"type": "Polygon", "coordinates": [[[*vertex, 7.5] for vertex in [*SQUARE, SQUARE[0]]]]}
    features = [{"type": "Feature", "geometry": geometry}, {"type": "Feature", "geometry": None}]
    for given in (
        SQUARE[::-1],
        iter(SQUARE),
        np.array(SQUARE, dtype=np.float32),
        np.array([(-0.0, -0.0), *SQUARE[1:]]),
        Polygon(SQUARE),
        Polygon(geometry),
        Polygon(shapely.box(0, 0, 4, 4)),
        {"type": "FeatureCollection", "features": features},
        shapely.LinearRing(SQUARE),
        shapely.MultiPolygon([shapely.box(0, 0, 3, 4), shapely.box(1, 0, 4, 4)]),
        shapely.GeometryCollection([shapely.box(0, 0, 4, 4), shapely.Point(9, 9), shapely.Polygon()]),
    ):
        assert PolygonSet(given) == PolygonSet(SQUARE)
    assert np.array(SQUARE) - SHAPE == Polygon(SQUARE) - SHAPE == PolygonSet(SQUARE) - SHAPE


def test_data_frames_are_read_by_rows_with_nothing_rounded():
    far = 2**53 + 1
    vertices = pd.DataFrame({"x": [0, far, 0], "y": [0.0, 0.0, 2.0]})
    assert Polygon(vertices).area == PolygonSet(vertices).area == far
    lines = pd.DataFrame({"a": [1.0], "b": [0], "c": [1 - far]})
    assert len(arrangement(lines, vertices).faces) == 2


def test_our_own_shapes_are_never_read_through_their_floats():
    thirds = Polygon([(0, 0), (1, 0), (0, "1/3")])
    assert Polygon(PolygonSet(thirds)) == Polygon(PolygonSet(thirds).parts[0]) == Polygon(thirds) == thirds
    assert arrangement([], PolygonSet(thirds)).faces == (thirds,)
    assert PolygonSet.union_all(SHAPE) == SHAPE


def test_a_set_keeps_no_reference_to_the_callers_array():
    vertices = np.array(SQUARE, dtype=float)
    square = PolygonSet(vertices)
    vertices[:] = 0
    assert square.area == 16


def test_shapely_reads_every_shape():
    assert to_shapely(SHAPE).area == pytest.approx(16 - 2 / 3 + 1 / 20)
    assert to_shapely(SHAPE.parts[0]).interiors[0].coords[1] == (1, 7 / 3)
    assert to_shapely(Polygon(SQUARE)).equals(shapely.box(0, 0, 4, 4))
    assert to_shapely(PolygonSet()).is_empty
    assert json.loads(json.dumps(SHAPE.__geo_interface__))["type"] == "MultiPolygon"


@pytest.mark.parametrize("plain_rounds", [0, 16])
@pytest.mark.parametrize("placement", ["within ulps", "tenths as floats", "map offset", "finer than floats"])
def test_rounded_shapes_are_valid(placement, plain_rounds, monkeypatch):
    monkeypatch.setattr(overlay, "_PLAIN_ROUNDS", plain_rounds)
    random = Random(placement)
    for _ in range(15):
        exact = PolygonSet()
        for _ in range(5):
            exact ^= slabs.grid_points(3, placement, random)
        assert to_shapely(exact).is_valid
        assert (PolygonSet(exact.__geo_interface__) ^ exact).area < 1e-7


def test_a_convex_sliver_that_rounding_flattens_is_empty():
    assert to_shapely(Polygon([(1, 1), (2, 1), (1, 1 + Fraction(1, 10**30))])).is_empty


@pytest.mark.parametrize("kind", [Polygon, PolygonSet])
def test_a_shape_past_the_range_of_floats_is_saved_but_not_rounded(kind):
    huge = kind([(0, 0), (10**5000, 0), (0, Fraction(1, 3))])
    assert kind.from_json(huge.to_json()) == huge
    assert len(repr(huge)) < 60
    with pytest.raises(InputError, match="range of floats"):
        to_shapely(huge.__geo_interface__)


def test_matplotlib_leaves_the_holes_empty():
    figure = Figure(figsize=(1, 1), dpi=40)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, 4), ylim=(0, 4))
    axes.add_patch(PathPatch(PlotPath(*SHAPE.to_path()), color="black"))
    pixels = np.frombuffer(FigureCanvasAgg(figure).print_to_buffer()[0], np.uint8).reshape(40, 40, 4)
    assert (pixels[26, 13, 0], pixels[10, 30, 0]) == (255, 0)


def test_version_1_of_the_saved_format():
    assert PolygonSet.from_json(SAVED) == PolygonSet.from_json(SAVED.encode("utf-8-sig")) == SHAPE
    assert json.loads(SHAPE.to_json()) == json.loads(SAVED)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SAVED[:-9], "must be JSON"),
        ("[" * 100_000, "must be JSON"),
        (None, "must be JSON"),
        (json.dumps(SHAPE.__geo_interface__), "not a saved shape"),
        (SAVED.replace("shape/1", "shape/2"), "reads only"),
        (SAVED.replace('"7/3"', "2.5"), "not a ratio"),
        (SAVED.replace("7/3", "7/0"), "not a ratio"),
        (SAVED.replace(', "7/3"', ""), "two numbers"),
        (SAVED.replace("holes", "rings"), "must be a list"),
        (SAVED.replace("7/3", "9"), "outside its shell"),
    ],
    ids=lambda value: str(value)[:18],
)
def test_a_damaged_file_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        PolygonSet.from_json(text)


@pytest.mark.parametrize("shape", [SHAPE, SHAPE.parts[0], Polygon(SQUARE), arrangement([(1, -1, 0)], SQUARE)])
def test_shapes_pickle_hash_and_draw(shape):
    copy = pickle.loads(pickle.dumps(shape))
    assert (copy, hash(copy)) == (shape, hash(shape))
    assert len(repr(shape)) < 120
    assert ElementTree.fromstring(shape._repr_svg_()).tag.endswith("svg")


def test_a_picture_is_the_same_at_any_offset():
    def outline(offset):
        picture = Polygon(
            [(offset + Fraction(x, 1000), offset + Fraction(y, 1000)) for x, y in SQUARE]
        )._repr_svg_()
        return re.search(' d="(.*?)"', picture)[1]

    assert outline(4_600_000) == outline(10**400) == "M6.0,306.0 306.0,306.0 306.0,6.0 6.0,6.0Z"


def test_frames_have_a_row_for_each_vertex():
    frame = SHAPE.to_frame()
    assert frame.groupby(["part", "ring"]).size().to_dict() == {(0, 0): 4, (0, 1): 3, (1, 0): 3}
    assert Polygon(SQUARE).to_frame()["x"].tolist() == [0, 4, 4, 0]


@pytest.mark.parametrize("wrap", [shapely.Point, lambda x, y: {"type": "Point", "coordinates": [x, y, 7]}])
def test_one_point_may_come_from_shapely_or_geojson(wrap):
    triangle = [(0, 0), (4, 0), (0, 4)]
    assert [PolygonSet(triangle).locate(wrap(x, 1)) for x in (1, 3, 5)] == [1, 0, -1]
    assert Polygon(triangle).contains(wrap(1, 1))
    assert segment_arrangement([Polygon(triangle)]).locate(wrap(1, 1)) == 0
    assert incircle(*(wrap(x, y) for x, y in triangle), wrap(4, 4)) == 0
    with pytest.raises(InputError, match="is not a point"):
        Polygon(triangle).contains(shapely.Point())


def test_an_arrangement_gives_its_faces_as_geojson():
    square = Polygon([(0, 0), (1, 0), (1, 1), (0, 1)])
    for cut in (arrangement([(3, 0, -1)], square), segment_arrangement([square, (("1/3", 0), ("1/3", 2))])):
        assert [face.area for face in to_shapely(cut).geoms] == pytest.approx([1 / 3, 2 / 3])
        assert Fraction(1, 3) in {x for x, _ in segment_arrangement(cut).points}


def test_a_list_of_shapes_is_sent_to_union_all():
    boxes = [shapely.box(0, 0, 1, 1), shapely.box(1, 0, 2, 1)]
    for several in (boxes, np.array(boxes), list(map(PolygonSet, boxes))):
        with pytest.raises(InputError, match=r"unite them with PolygonSet\.union_all"):
            PolygonSet(several)


def test_an_empty_result_says_so_in_a_notebook():
    assert ">An empty polygon set</text>" in PolygonSet()._repr_html_()
    assert ">An arrangement of no segments</text>" in segment_arrangement([])._repr_html_()
    assert ">Hull: 0 corners</text>" in convex_hull([])._repr_html_()


def test_a_hull_that_rounding_flattens_is_still_valid():
    hull = convex_hull([(1, 1), (2, 2), (1.5, Fraction(3, 2) + Fraction(1, 10**30))])
    assert hull.polygon.area > 0
    assert to_shapely(hull).is_valid and to_shapely(hull).is_empty
