from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given

from exactgeom import InputError, Polygon, intersection, line_through, orientation, side
from exactgeom.kernel.predicates import encloses
from exactgeom.testing import lines
from proofs_tests.geometry.cases import CASES, HEXAGON, SQUARE, TRIANGLE


@pytest.mark.parametrize(
    "case", [case for case in CASES if "half_planes" in case], ids=lambda case: case["about"]
)
def test_half_planes_at_their_binary_values(case):
    polygon = Polygon(case["domain"])
    for half_plane in case["half_planes"]:
        polygon = polygon.clip(half_plane)
    assert len(polygon.vertices) == case["vertices"]


def test_every_listing_of_a_polygon_is_equal():
    for ring in (HEXAGON, HEXAGON[::-1], HEXAGON[3:] + HEXAGON[:3], [*HEXAGON, HEXAGON[0]]):
        polygon = Polygon(ring)
        assert polygon.vertices == ((-2, 0), (-1, -2), (1, -2), (2, 0), (1, 2), (-1, 2))
        assert polygon.area == 12
        assert polygon == Polygon(HEXAGON)
        assert {type(value) for vertex in polygon.vertices for value in vertex} == {Fraction}
        assert type(polygon.area.numerator) is int


@pytest.mark.parametrize(
    "ring",
    [
        [],
        [(0, 0), (1, 1), (2, 2)],
        [(0, 0), (2, 0), (1, 1), (2, 2), (0, 2)],
        [(0, 0), (1, 1), (1, 0), (0, 1)],
        [(0, 3), (2, -3), (-3, 1), (3, 1), (-2, -3)],
        SQUARE * 2,
        [(0, 0), (2, 0), (1, 0), (3, 0), (0, 1)],
        [(0, 0), (1, 0), (0, float("nan"))],
        [(0, 0), (1, 0), (0, 1, 2)],
        [(0, 0), (1, 0), (0, "1e-999999999")],
        [(0, 0), (1, 0), (0, None)],
    ],
)
def test_what_is_not_a_convex_polygon_is_refused(ring):
    with pytest.raises(InputError):
        Polygon(ring)


@given(lines(min_size=1, max_size=1, domain=HEXAGON))
def test_the_two_sides_of_a_line_make_the_whole(drawn):
    [line] = drawn
    parts = [part for sign in (1, -1) if (part := Polygon(HEXAGON).clip([sign * value for value in line]))]
    assert sum(part.area for part in parts) == 12
    assert all(part == Polygon(part.vertices) for part in parts)
    if kept := Polygon(HEXAGON).clip(line):
        assert all(side(line, vertex) >= 0 and Polygon(HEXAGON).contains(vertex) for vertex in kept.vertices)


def test_a_half_plane_that_only_touches_leaves_nothing():
    assert Polygon(TRIANGLE).clip((1, 1, -1)) is None
    assert Polygon(TRIANGLE).clip((1, 0, -1)) is None
    assert not Polygon(TRIANGLE).contains((0.5, 0.5 + 2**-53))


def test_each_kind_of_number_is_exact():
    big = np.int64(2**62)
    assert Polygon([(0, 0), (big, 0), (0, big)]).area == 2**123
    corner = Polygon([(0, 0), (Decimal("0.1"), 0), (0, np.float32(0.1))]).vertices
    assert corner[1:] == ((Fraction(1, 10), 0), (0, Fraction(13421773, 2**27)))


def test_orientation_where_floats_fail():
    # Kettner et al. 2008: near (1/2, 1/2), the true sign against the diagonal is that of j - i.
    for i in range(8):
        for j in range(8):
            assert orientation((0.5 + i * 2**-53, 0.5 + j * 2**-53), (12, 12), (24, 24)) == (j > i) - (j < i)


def test_lines():
    assert intersection(line_through((0, 0), (2, 2)), line_through((0, 1), (1, 0))) == (0.5, 0.5)
    assert intersection((1, 2, 3), (2, 4, 0)) is None
    with pytest.raises(InputError, match="distinct"):
        line_through((1, 1), (1, 1))
    with pytest.raises(InputError, match="not 0"):
        side((0, 0, 1), (0, 0))


def test_a_polygon_with_a_notch_encloses_only_its_inside():
    ring = [(x, y, 1) for x, y in [(0, 0), (6, 0), (6, 6), (4, 6), (4, 2), (2, 2), (2, 6), (0, 6)]]
    points = [(1, 5), (3, 1), (2, 1), (4, 1), (3, 4), (7, 2), (2, 7), (0, -1)]
    for listing in (ring, ring[::-1]):
        assert [encloses(listing, (x, y, 1)) for x, y in points] == [True] * 4 + [False] * 4
