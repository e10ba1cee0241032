"""From gmpy2's rationals to Python's, without reducing them a second time."""

from fractions import Fraction
from numbers import Rational
from typing import NamedTuple, cast

__all__ = ["fraction_in_lowest_terms"]


@Rational.register
class _LowestTerms(NamedTuple):
    """Just enough of a `Rational` for `Fraction` to copy it as it is."""

    numerator: int
    denominator: int


def fraction_in_lowest_terms(numerator: int, denominator: int) -> Fraction:
    """Make a Fraction from integers that have no common factor, the second of them positive.

    `Fraction(numerator, denominator)` would look for a common factor, in a time that grows as the square of their
    length. On a million digits that takes far longer than the computation that made them.
    """
    return Fraction(cast(Rational, _LowestTerms(int(numerator), int(denominator))))
