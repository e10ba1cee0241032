"""Input that looks usable and is not, or that a careless conversion would change."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from exactgeom import (
    Arrangement,
    Cell,
    Envelope,
    InputError,
    Polygon,
    arrangement,
    check_envelope,
    intersection,
    line_through,
    lower_envelope,
    orientation,
    side,
)

SQUARE = Polygon([(0, 0), (1, 0), (1, 1), (0, 1)])


def test_merge_takes_exactly_the_convex_unions_of_a_grid():
    cut = arrangement([(1, 0, -1), (1, 0, -2), (0, 1, -1), (0, 1, -2)], [(0, 0), (3, 0), (3, 3), (0, 3)])
    merged = 0
    for size in range(1, 10):
        for faces in combinations(range(9), size):
            xs, ys = zip(*(vertex for face in faces for vertex in cut.faces[face].vertices), strict=True)
            if (max(xs) - min(xs)) * (max(ys) - min(ys)) == size:
                assert cut.merge(faces).area == size
                merged += 1
            else:
                with pytest.raises(InputError, match="not convex"):
                    cut.merge(faces)
    assert merged == 36  # The rectangles of a 3 by 3 grid.


@pytest.mark.parametrize("faces", [[0, 2], [], [3], [0.0], "01", [slice(0, 1)]])
def test_merge_refuses(faces):
    with pytest.raises(InputError):
        arrangement([(3, 0, -1), (3, 0, -2)], SQUARE).merge(faces)


@pytest.mark.parametrize("losers", [0, 1000])
def test_the_integers_of_a_data_frame_are_not_rounded(losers):
    heights = [2**53 + 1, 2**53, *(2**54 + 2**20 * k for k in range(losers))]
    frame = pd.DataFrame({"a": 0.0, "b": 0, "c": heights})
    envelope = lower_envelope(frame, SQUARE)
    assert [cell.winners for cell in envelope.cells] == [(1,)]
    assert check_envelope(frame, SQUARE, envelope) is None
    assert "beaten by plane 1" in check_envelope(frame, SQUARE, Envelope((Cell((0,), SQUARE),)))


def test_a_mask_is_not_dropped():
    planes = np.ma.array([[0, 0, 1], [0, 0, 2]], mask=[[0, 0, 1], [0, 0, 0]])
    with pytest.raises(InputError, match="masked"):
        lower_envelope(planes, SQUARE)
    with pytest.raises(InputError):
        check_envelope(planes, SQUARE, Envelope(()))
    assert lower_envelope(np.ma.array(planes.data), SQUARE).cells[0].winners == (0,)


def test_floors_are_checked():
    planes = [(0, 0, Fraction(k, 3)) for k in range(1000)]
    floors = np.array(planes, float) - 1e-9
    assert lower_envelope(planes, SQUARE, floors=floors).cells[0].winners == (0,)
    floors[0, 0] = 500
    with pytest.raises(InputError, match="floor 0 is above its plane"):
        lower_envelope(planes, SQUARE, floors=floors)


@pytest.mark.parametrize("kind", [str, str.encode, lambda text: set(map(int, text))])
@pytest.mark.parametrize(
    "call",
    [
        lambda kind: Polygon(map(kind, ["12", "52", "17"])),
        lambda kind: SQUARE.contains(kind("01")),
        lambda kind: SQUARE.clip(kind("123")),
        lambda kind: orientation(kind("12"), (1, 0), (0, 1)),
        lambda kind: line_through(kind("12"), (1, 0)),
        lambda kind: side(kind("123"), (0, 0)),
        lambda kind: intersection(kind("123"), (1, 0, 0)),
        lambda kind: arrangement([kind("123")], SQUARE),
        lambda kind: lower_envelope([kind("123")], SQUARE),
        lambda kind: check_envelope([kind("123")], SQUARE, Envelope(())),
    ],
)
def test_text_bytes_and_sets_are_not_coordinates(call, kind):
    with pytest.raises(InputError, match="a tuple or a list"):
        call(kind)


@pytest.mark.parametrize(
    "build",
    [
        lambda: Polygon(["00", "10", "01"]),
        lambda: Polygon(3),
        lambda: Cell((), SQUARE),
        lambda: Cell((1, 1), SQUARE),
        lambda: Cell((-1,), SQUARE),
        lambda: Cell((0,), "square"),
        lambda: Envelope((SQUARE,)),
        lambda: Arrangement((SQUARE,)),
    ],
)
def test_no_constructor_makes_an_invalid_value(build):
    with pytest.raises(InputError):
        build()
