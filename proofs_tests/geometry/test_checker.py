from fractions import Fraction

import pytest

from exactgeom import check_envelope, lower_envelope
from exactgeom.checker import Claim, check_cells
from proofs_tests.geometry.cases import TRIANGLE
from proofs_tests.inputs import bowl

PLANES = [(1, 0, 0), (0, 1, 0), (1, 0, 0), (0, 0, 1)]
DOMAIN = [(0, 0), (2, 0), (0, 2)]
HALF = Fraction(1, 2)
UPPER, LOWER = [(0, 0), (1, 1), (0, 2)], [(0, 0), (2, 0), (1, 1)]
FIRST, SECOND = Claim([0, 2], UPPER, HALF), Claim([1], LOWER, HALF)


@pytest.mark.parametrize("ring", [UPPER, UPPER[::-1], UPPER[1:] + UPPER[:1]])
def test_a_true_claim_holds_from_any_vertex_in_either_direction(ring):
    assert check_cells(PLANES, DOMAIN, [SECOND, Claim([2, 0], ring, HALF)]) is None


@pytest.mark.parametrize(
    ("claims", "words"),
    [
        ([], "do not add up to 1"),
        ([FIRST], "do not add up to 1"),
        ([FIRST, FIRST], "same winners as region 1"),
        ([FIRST, SECOND, Claim([3], [(1, 1)], 0)], "no area"),
        ([FIRST, Claim([], LOWER, HALF)], "no winner"),
        ([FIRST, Claim([9], LOWER, HALF)], "not among the inputs"),
        ([Claim([0], UPPER, HALF), SECOND], "must name exactly plane 0, plane 2"),
        ([Claim([0, 2, 2], UPPER, HALF), SECOND], "once each"),
        ([FIRST, Claim([1, 3], LOWER, HALF)], "must name exactly plane 1"),
        ([Claim([0, 2], UPPER * 2, 1)], "once round"),
        ([Claim([0, 2], [*UPPER, (0, 1)], HALF), SECOND], "strict convex hull"),
        ([FIRST, Claim([1], [(0, 0), (2, -1), (1, 1)], HALF)], "(2, -1) outside"),
        ([Claim([0, 2], DOMAIN, 1)], "beaten by plane 1 at its vertex (2, 0)"),
        ([FIRST._replace(share=Fraction(1, 3)), SECOND._replace(share=Fraction(2, 3))], "share that is not"),
    ],
)
def test_each_false_claim_is_named(claims, words):
    assert words in check_cells(PLANES, DOMAIN, claims)


def test_a_plane_that_is_lower_at_one_vertex_of_many_is_found():
    planes = bowl(200, 0)
    envelope = lower_envelope(planes, TRIANGLE)
    for cell in envelope.cells[::20]:
        around = [other for other in envelope.cells if cell.polygon.vertices[1] in other.polygon.vertices]
        a, b, c = (Fraction(sum(planes[one.winners[0]][i] for one in around), len(around)) for i in range(3))
        assert check_envelope([*planes, (a, b, c)], TRIANGLE, envelope) is None
        assert "beaten by plane 200" in check_envelope(
            [*planes, (a, b, c - Fraction(1, 10**40))], TRIANGLE, envelope
        )
