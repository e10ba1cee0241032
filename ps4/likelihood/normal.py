"""The normal distribution's quantile, and the tail of chi-squared."""

from fractions import Fraction
from functools import lru_cache
from statistics import NormalDist

import gmpy2
from gmpy2 import mpfr, mpq

from ps4.likelihood.precision import GUARD_BITS, Float, ScaledFloat, scaled_exp, working_precision

__all__ = ["chi_squared_tail", "quantile"]


@lru_cache(maxsize=64)
def quantile(numerator: int, denominator: int, bits: int) -> Float:
    """z with P[|Z| <= z] = numerator/denominator, to within a unit in the last place of `working_precision(bits)`."""
    level = Fraction(numerator, denominator)
    # The slope of erf at the highest level allowed is above 2^-40, so 64 more bits keep the bracket sharp.
    with working_precision(bits + 64):
        goal = mpfr(mpq(level))
        x = -NormalDist().inv_cdf(float((1 - level) / 2)) / gmpy2.sqrt(2)
        width = mpfr(2) ** -(bits + GUARD_BITS + 2)
        # Newton's method only proposes x: the bracket is the proof.
        while not gmpy2.erf(x - x * width) < goal < gmpy2.erf(x + x * width):
            x -= (gmpy2.erf(x) - goal) * gmpy2.exp(x * x) * gmpy2.sqrt(gmpy2.const_pi()) / 2
        return x * gmpy2.sqrt(2)


def _erfc_of_root(square: Float, bits: int) -> ScaledFloat:
    """erfc(sqrt(square)), however small."""
    if square < bits + GUARD_BITS:
        return gmpy2.erfc(gmpy2.sqrt(square)), 0
    # The asymptotic series errs by less than its first omitted term, and falls to about exp(-square).
    total = term = mpfr(1)
    odd = 1
    while gmpy2.get_exp(term) > -bits - 16:
        term *= -odd / (2 * square)
        total += term
        odd += 2
    value, shift = scaled_exp(-square)
    return value * total / gmpy2.sqrt(gmpy2.const_pi() * square), shift


def chi_squared_tail(statistic: Float, degrees: int, bits: int) -> ScaledFloat:
    """The probability that chi-squared with so many degrees of freedom is at least `statistic`.

    With x half the statistic, each two more degrees add the term exp(-x) x^a / a!, where a is half the degrees so
    far. The sum starts from 0 at no degrees, or from erfc(sqrt(x)) at one.
    """
    x = statistic / 2
    total, shift = _erfc_of_root(x, bits) if degrees % 2 else (mpfr(0), 0)
    if degrees == 1:
        return total, shift
    term, term_shift = scaled_exp(-x)
    if degrees % 2:
        total *= gmpy2.exp2(shift - term_shift)
        term *= 2 * gmpy2.sqrt(x / gmpy2.const_pi())
    for reached in range(degrees % 2 + 2, degrees + 1, 2):
        total += term
        term *= statistic / reached
    return total, term_shift
