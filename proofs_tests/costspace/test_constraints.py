from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from costspace import InputError
from costspace.model.constraints import parse_constraint


@pytest.mark.parametrize(
    ("text", "factors"),
    [
        ("c0 >= 5*c1", (1, -5, 0)),
        ("C0 ≥ 5 c1", (1, -5, 0)),
        ("c1*5<c0", (1, -5, 0)),
        ("c2 <= c0/10", (Fraction(1, 10), 0, -1)),
        ("0.1c0 - c2 > 0", (Fraction(1, 10), 0, -1)),
        ("-(c0 - c1) >= -1e-2*c2", (-1, 1, Fraction(1, 100))),
        ("1/3*(c0 + c1) >= c2", (Fraction(1, 3), Fraction(1, 3), -1)),
    ],
)
def test_constraints_as_people_write_them(text, factors):
    assert parse_constraint(text) == [factors]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("c0 >= 5", "constant term"),
        ("c0 = c1", "expected <, <=, > or >="),
        ("c0", "found the end"),
        ("c0 > c3", "found 'c3'"),
        ("c0*c1 > c2", "not linear"),
        ("c0/c1 > 5", "not linear"),
        ("c0/0 > c1", "divides by zero"),
        ("c0 >= c0", "the same"),
        ("c0 > 1,5*c1", "found ','"),
        ("c0 > 1e-999999999*c1", "exponent"),
        ("(" * 5000, "limit of 200"),
        ("(" * 200, "found the end"),
        ("print(1) > c0", "found 'print'"),
    ],
)
def test_bad_constraints_name_their_cause(text, words):
    with pytest.raises(InputError, match=words):
        parse_constraint(text)


PIECES = ["c0", "c1", "c2", "2", "0", ".", "e", "²", " ", *"+-*/()<>="]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_constraints_or_our_error(text):
    with suppress(InputError):
        assert all(any(factors) for factors in parse_constraint(text))
