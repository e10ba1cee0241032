from contextlib import suppress
from decimal import Context, Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactgeom import InputError
from exactgeom.io.numbers import decimal_text, exact, fraction_text, parse_count, parse_fraction, parse_number


@pytest.mark.parametrize(
    ("text", "value"),
    [(" .5 ", "1/2"), ("5.", "5"), ("\u22120.18", "-9/50"), ("+1E-3", "1/1000"), ("1,5", "3/2"), ("0,926", "463/500"),
     ("1,234.5", "2469/2"), ("1.234,5", "2469/2"), ("1,000,000", "1000000"), ("2 / 6", "1/3"), ("\uff11\uff12", "12")],
)  # fmt: skip
def test_numbers(text, value):
    assert parse_number(text) == Fraction(value)


@pytest.mark.parametrize(
    ("text", "words"),
    [("", "missing"), ("0.9 5", "not a number"), ("1,234", "ambiguous"), ("1/0", "zero"), ("inf", "not a number"),
     ("1_0", "not a number"), ("10²", "not a number"), ("1e-999999999", "exponent"), ("1" * 1001, "1,000 digits"),
     ("1,2,3", "not a number"), (".", "not a number")],
)  # fmt: skip
def test_what_is_not_a_number(text, words):
    with pytest.raises(InputError, match=words):
        parse_number(text)


def test_a_file_of_decimal_commas_settles_numbers_and_unsettles_counts():
    assert parse_number("1,234", decimal_comma=True) == Fraction(1234, 1000)
    assert parse_count("1,234") == parse_count("1\xa0234", True) == parse_count("1.234,0", True) == 1234
    assert parse_count("1.000.000") == 10**6
    for text, decimal_comma in [("10,000", True), ("10.000", True), ("10.000", False)]:
        with pytest.raises(InputError, match="ambiguous"):
            parse_count(text, decimal_comma)


@pytest.mark.parametrize("text", ["-1", "2.5", "1,5", "many"])
def test_what_is_not_a_count(text):
    with pytest.raises(InputError):
        parse_count(text)


@pytest.mark.parametrize(
    ("text", "value"), [("1,0", 1), ("3,0", 3), ("10,00", 10), ("1,0000", 1), ("1000,000", 1000), ("12,", 12)]
)
def test_a_misplaced_comma_is_a_count_only_in_a_file_of_decimal_commas(text, value):
    assert parse_count(text, decimal_comma=True) == value
    with pytest.raises(InputError, match="may only group thousands"):
        parse_count(text)


@given(st.text() | st.text("0123456789.,eE+-/ '\u2212"), st.booleans())
def test_any_text_gives_a_number_or_our_error(text, decimal_comma):
    with suppress(InputError):
        assert isinstance(parse_number(text, decimal_comma), Fraction)
    with suppress(InputError):
        assert parse_count(text, decimal_comma) >= 0


def test_a_float_is_its_shortest_decimal():
    assert {exact(value) for value in (0.1, np.float64(0.1), np.float32(0.1), Decimal("0.1"))} == {
        Fraction(1, 10)
    }
    assert type(exact(np.int64(3)).numerator) is int


def test_fractions_past_pythons_limit_on_digits():
    value = Fraction(-(3**20_000), 2**20_000)
    assert parse_fraction(fraction_text(value)) == value


@given(st.fractions() | st.decimals(-2, 2, places=4).map(Fraction), st.integers(-50, 50), st.integers(1, 12))
def test_decimal_text_rounds_as_the_decimal_module_does(value, exponent, digits):
    value *= Fraction(10) ** exponent
    assert Decimal(decimal_text(value, digits)) == Context(prec=digits).divide(
        value.numerator, value.denominator
    )
