"""Reading points and weights in each form that callers have them."""

from decimal import Decimal
from fractions import Fraction
from itertools import repeat

import numpy as np
import pandas as pd
import pytest
import shapely

from exactgeom import InputError
from exactgeom.kernel.numbers import rows
from exactgeom.kernel.numbers.rows import read_points, read_weights

PAIRS = [(0.5, 1.0), (2.0, -0.25), (3.0, 4.0)]
IN_INTEGERS = [(1, 2, 2), (8, -1, 4), (3, 4, 1)]


@pytest.mark.parametrize(
    "points",
    [
        PAIRS,
        [("1/2", 1), (Decimal(2), "-0.25"), (np.int8(3), np.float32(4))],
        np.array(PAIRS),
        np.array(PAIRS, dtype=np.float16),
        np.array(PAIRS, dtype=np.longdouble),
        np.asfortranarray(PAIRS),
        np.array(PAIRS, dtype=[("x", float), ("y", float)]),
        np.ma.array(PAIRS),
        list(np.array(PAIRS)),
        pd.DataFrame(PAIRS, columns=["x", "y"], index=[7, 3, 5]),
        shapely.points(PAIRS),
        shapely.MultiPoint(PAIRS),
        shapely.MultiPoint([(*pair, 9) for pair in PAIRS]),
        shapely.LineString(PAIRS),
        [{"type": "Point", "coordinates": pair} for pair in PAIRS],
        {
            "type": "FeatureCollection",
            "features": [
                {"type": "Feature", "geometry": {"type": "Point", "coordinates": pair}} for pair in PAIRS
            ],
        },
    ],
    ids=lambda points: type(points).__name__,
)
def test_every_form_gives_the_same_points(points):
    assert list(read_points(points)) == IN_INTEGERS
    assert read_points(points) == read_points(iter(PAIRS))
    assert read_points(points).rounded(2).tolist() == list(map(list, PAIRS))


@pytest.mark.parametrize("count", [1, 3000])
@pytest.mark.parametrize("x", [2**53 + 1, -(2**53) - 1, 2**63 - 1])
def test_a_long_integer_is_never_rounded(count, x):
    as_list, as_frame = [(x, 0.5)] * count, pd.DataFrame({"x": [x] * count, "y": 0.5})
    assert read_points(as_list)[0] == read_points(as_frame)[0] == (2 * x, 1, 2)
    assert read_points(np.full((count, 2), x))[0] == (x, x, 1)
    assert read_points([(x**30, 0)] * count)[0] == (x**30, 0, 1)


@pytest.mark.parametrize(
    ("points", "words"),
    [
        ([(0, 0), (1, float("nan"))], "point 1: .* finite"),
        ([(0.0, 0.0)] * 2500 + [(np.inf, 0.0)], "point 2500: .* finite"),
        ([(0, 0)] * 2500 + [(1, 2, 3), (4,)], "point 2500"),
        (np.array([[0, 0], [0, 0], [-np.inf, 0]]), "point 2: .* finite"),
        ([(0, 0), "12"], "point 1"),
        ([(0, None)], "point 0"),
        (np.zeros((2, 3)), r"shape \(n, 2\), not \(2, 3\)"),
        (np.zeros(4), "shape"),
        (np.array(1.0), "shape"),
        (np.zeros((2, 2), dtype=complex), "point 0"),
        (np.ma.array(PAIRS, mask=[[0, 1], [0, 0], [0, 0]]), "masked"),
        (pd.DataFrame({"x": [1], "y": [2], "name": ["a"]}), "2 columns"),
        ([shapely.Point(0, 0), shapely.Point()], "point 1"),
        (shapely.GeometryCollection([shapely.Point(), shapely.Point(0, 0)]), "point 0"),
        ({"x": [1, 2], "y": [3, 4]}, "not a GeoJSON"),
        (None, "not NoneType"),
        ("points.csv", "not str"),
    ],
)
def test_bad_points_are_refused_with_the_place(points, words):
    with pytest.raises(InputError, match=words):
        read_points(points)


def test_too_many_points_are_refused_before_they_are_read(monkeypatch):
    with pytest.raises(InputError, match="limit of 10,000,000"):
        read_points(np.broadcast_to([0.0, 0.0], (10**12, 2)))
    monkeypatch.setattr(rows, "MAX_POINTS", 100)
    with pytest.raises(InputError, match="limit"):
        read_points(repeat((0, 0)))


def test_a_later_change_to_the_array_is_not_seen():
    array = np.array(PAIRS)
    points = read_points(array)
    array[:] = 0
    assert list(points) == IN_INTEGERS


@pytest.mark.parametrize(
    "weights", [[0.5, -2], (Fraction(1, 2), "-2"), np.array([0.5, -2]), pd.Series([0.5, -2])]
)
def test_weights(weights):
    assert list(read_weights(weights, 2)) == [(1, 2), (-2, 1)]


@pytest.mark.parametrize(
    ("weights", "words"),
    [
        ([1], "2 points but 1 weights"),
        ([1, np.nan], "weight 1"),
        (np.ones((2, 1)), "shape"),
        (1, "not int"),
        ("12", "not str"),
    ],
)
def test_bad_weights_are_refused(weights, words):
    with pytest.raises(InputError, match=words):
        read_weights(weights, 2)
