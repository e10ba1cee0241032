"""The accuracy contract, and the arithmetic that keeps it.

A result asked for at `digits` has a relative error below 10^-(digits + 9). For points between -1 and 1 the
same bound is absolute. Text is that result rounded, so it is within 0.5001 of a unit in its last place.

The work is done in MPFR, whose every operation is correctly rounded, at 64 bits more than the result keeps.
Within the limits in `inputs` and `targets`, no power has an exponent past 2^27 and no logarithm is larger
than 2^46, so the rounding errors of a formula add up to less than 2^50 units in the last place.
"""

from collections.abc import Callable, Iterable
from typing import SupportsIndex

import gmpy2

from exactgeom.errors import check_whole, option

__all__ = [
    "Float",
    "ScaledFloat",
    "bits_for",
    "certified_sign",
    "check_digits",
    "divide",
    "scaled_exp",
    "sum_of_decreasing_terms",
    "working_precision",
]

type Float = gmpy2.mpfr
"""An MPFR number. Arithmetic on one belongs inside `working_precision`."""
type ScaledFloat = tuple[Float, int]
"""The pair (x, shift) stands for x * 2^shift. It is needed because MPFR's own exponents end at 2^30."""

MAX_DIGITS = 1000
GUARD_BITS = 64
PRECISIONS = (64, 512, 8192)
"""The bits at which a close comparison is tried, in turn."""

_ONE = gmpy2.mpfr(1)


def check_digits(digits: SupportsIndex) -> int:
    """Return a number of significant digits as an `int`, if it is within the limit."""
    if type(digits) is int and 1 <= digits <= MAX_DIGITS:
        return digits
    return check_whole(option("digits"), digits, 1, MAX_DIGITS)


def bits_for(digits: int) -> int:
    """Return the bits that a result keeps, so that it has nine decimal digits to spare."""
    return digits * 3322 // 1000 + 33


def working_precision(bits: int) -> gmpy2.context:
    """Make a fresh MPFR context for this thread alone, whatever the caller's own is set to."""
    return gmpy2.context(precision=bits + GUARD_BITS)


def divide(numerator: int, denominator: int) -> Float:
    """Divide two integers. This rounds twice, and takes half the time of mpfr(numerator) / denominator."""
    return _ONE * numerator / denominator


def scaled_exp(logarithm: Float) -> ScaledFloat:
    """Return exp(logarithm), however large or small it is."""
    log2 = gmpy2.const_log2()
    shift = int(logarithm / log2)
    return gmpy2.exp(logarithm - shift * log2), shift


def certified_sign(approximate: Callable[[int], Float]) -> int:
    """The sign of a number that `approximate(bits)` gives to within 2^-bits, or 0 if it stays undecided."""
    for bits in PRECISIONS:
        with working_precision(bits):
            value = approximate(bits)
            if value and gmpy2.get_exp(value) > 1 - bits:
                return 1 if value > 0 else -1
    return 0


def sum_of_decreasing_terms(first: int, ups: Iterable[int], downs: Iterable[int]) -> int:
    """The sum of the terms that start at `first` and go on by the ratios up/down, each rounded down.

    If no ratio is above 1, term i is short by at most i, and so is each term after the first that rounds
    to 0. A sum of n terms is therefore short by less than n^2.
    """
    total, term = gmpy2.xmpz(first), gmpy2.xmpz(first)  # Changed in place, which saves a third of the time.
    for up, down in zip(ups, downs):  # noqa: B905  `downs` may be endless.
        term *= up
        term //= down
        if not term:
            break
        total += term
    return int(total)
