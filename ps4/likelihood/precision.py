"""The accuracy contract, and the arithmetic that keeps it.

A result asked for at `digits` has a relative error below 10^-(digits + 9). For points between -1 and 1 the
same bound is absolute. Text is that result rounded, so it is within 0.5001 of a unit in its last place.

The work is done in MPFR, whose every operation is correctly rounded, at 64 bits more than the result keeps.
Within the limits in `inputs` and `targets`, no power has an exponent past 2^27 and no logarithm is larger
than 2^46, so the rounding errors of a formula add up to less than 2^50 units in the last place.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import gmpy2
from mpmath import mp
from mpmath.libmp import from_man_exp

from exactgeom.errors import InputError

__all__ = [
    "Float",
    "Real",
    "Wide",
    "bits_for",
    "divided",
    "falling_sum",
    "real",
    "sign",
    "wide_exp",
    "working",
]

Float: TypeAlias = Any
"""An MPFR number. Arithmetic on one belongs inside `working`."""
Real: TypeAlias = Any
"""An mpmath number, as results are given."""
Wide: TypeAlias = tuple[Float, int]
"""(x, shift) is x 2^shift: MPFR's own exponents end at 2^30."""

MAX_DIGITS = 1000
GUARD = 64
PRECISIONS = (64, 512, 8192)
"""The bits at which a close comparison is tried, in turn."""

_ONE = gmpy2.mpfr(1)


def bits_for(digits: int) -> int:
    if not (isinstance(digits, int) and 1 <= digits <= MAX_DIGITS):
        raise InputError(f"digits must be a whole number from 1 to the limit of {MAX_DIGITS:,}")
    return digits * 3322 // 1000 + 33


def working(bits: int) -> Any:
    """A fresh MPFR context for this thread alone, whatever the caller's own is set to."""
    return gmpy2.context(precision=bits + GUARD)


def divided(numerator: int, denominator: int) -> Float:
    """In two roundings, and in half the time of mpfr(numerator) / denominator."""
    return _ONE * numerator / denominator


def real(bits: int, value: Float, shift: int = 0) -> Real:
    """value 2^shift as an mpmath number of `bits` bits. mpmath's global precision plays no part."""
    mantissa, exponent = value.as_mantissa_exp()
    return mp.make_mpf(from_man_exp(mantissa, int(exponent) + shift, bits, "n"))


def wide_exp(logarithm: Float) -> Wide:
    log2 = gmpy2.const_log2()
    shift = int(logarithm / log2)
    return gmpy2.exp(logarithm - shift * log2), shift


def sign(approximate: Callable[[int], Float]) -> int:
    """The sign of a number that `approximate(bits)` gives to within 2^-bits, or 0 if it stays undecided."""
    for bits in PRECISIONS:
        with working(bits):
            value = approximate(bits)
            if value and gmpy2.get_exp(value) > 1 - bits:
                return 1 if value > 0 else -1
    return 0


def falling_sum(first: int, ups: Iterable[int], downs: Iterable[int]) -> int:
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
