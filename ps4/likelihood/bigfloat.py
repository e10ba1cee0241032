"""The numbers in a result, which are mpmath's, and the ways in which they are written as text."""

import re
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_EVEN, Context, Decimal, localcontext
from math import log10

import gmpy2
from mpmath import mp
from mpmath.libmp import from_man_exp

from exactgeom.io.numbers import Numeral, lay_out_decimal
from ps4.likelihood.precision import Float, bits_for, working_precision

__all__ = ["BigFloat", "number_text", "points_text", "to_bigfloat"]

# A float is within 2^-52 of the number that it stands for, which is under 10^-5 of a unit in the tenth digit.
_FLOAT_DIGITS = 10
_LEAST_FLOAT, _GREATEST_FLOAT = 1e-300, 1e300
_FORMAT = re.compile(r"(?P<layout>.*?)(?:\.(?P<precision>\d+))?(?P<kind>[eEfFgG%]?)", re.DOTALL)


class BigFloat(mp.mpf):  # type: ignore[misc]
    """An mpmath number that can be formatted like a float, and that keeps all its digits when it is pickled.

    Arithmetic on it gives a plain `mpmath.mpf`, at mpmath's own precision.

    Examples
    --------
    >>> from ps4 import evidence
    >>> result = evidence(5000, 60000, 4000, 53000)
    >>> f"{result.points:.2f} points, LR {result.lr:.3g}"
    '-2980.75 points, LR 8.54e-949'
    """

    def __reduce__(self) -> tuple[object, tuple[int, int]]:
        mantissa, exponent = map(int, self.man_exp)
        return _from_binary, (-abs(mantissa) if self < 0 else mantissa, exponent)

    def __format__(self, specification: str) -> str:
        if not specification:
            return str(self)
        match = _FORMAT.fullmatch(specification)
        assert match is not None  # Every part of the pattern is optional.
        layout, kind = match["layout"], match["kind"]
        precision = int(match["precision"] or (6 if kind else 15))
        nearest = float(self)
        if not self or _is_enough(nearest, precision, kind):
            return format(nearest, specification)
        # A Decimal has any number of digits, and an exponent of up to 10^18.
        decimal = Decimal(mp.nstr(self, precision + self.bc // 3 + 5))
        with localcontext(Context(max(precision, 1), ROUND_HALF_EVEN, MIN_EMIN, MAX_EMAX)):
            if kind in ("g", "G", ""):  # These kinds drop the zeros at the end of the decimals.
                decimal = decimal.normalize()
                if 0 <= decimal.adjusted() < precision:
                    return format(decimal, f"{layout}f")
            return format(decimal, f"{layout}.{precision}{kind or 'g'}")


def _is_enough(nearest: float, precision: int, kind: str) -> bool:
    """Whether the nearest float has all the digits that a format shows."""
    if not _LEAST_FLOAT < abs(nearest) < _GREATEST_FLOAT:
        return False
    if kind in ("f", "F", "%"):
        return precision + log10(abs(nearest)) + 2 < _FLOAT_DIGITS
    return precision < _FLOAT_DIGITS


def _from_binary(mantissa: int, exponent: int) -> BigFloat:
    return BigFloat((mantissa, exponent), prec=mantissa.bit_length() + 1)


def to_bigfloat(bits: int, value: Float, shift: int = 0) -> BigFloat:
    """Round value * 2^shift to `bits` bits. mpmath's global precision plays no part."""
    mantissa, exponent = value.as_mantissa_exp()
    rounded: BigFloat = object.__new__(BigFloat)  # As mpmath's own `make_mpf` does. The constructor is slow.
    rounded._mpf_ = from_man_exp(mantissa, int(exponent) + shift, bits, "n")
    return rounded


def _significant_digits(value: BigFloat, digits: int) -> tuple[str, int]:
    """Return the leading decimal digits of a number that is not 0, rounded, and the power of ten of the first."""
    mantissa, exponent = value.man_exp
    tens = 0
    with working_precision(bits_for(digits) + int(exponent).bit_length()):
        if abs(exponent) < 2**20:
            size = gmpy2.exp2(exponent) * abs(mantissa)
        else:  # Past MPFR's range, take out a power of ten first.
            logarithm = exponent * gmpy2.log10(2)
            tens = int(logarithm)
            size = gmpy2.exp10(logarithm - tens) * abs(mantissa)
        figures, _, power = f"{size:.{digits - 1}e}".partition("e")
    return figures.replace(".", ""), int(power) + tens


def number_text(value: BigFloat, digits: int) -> str:
    """Write a number to `digits` significant digits. Only zero is written as 0.

    >>> [number_text(BigFloat(x), 4) for x in ("0.5", "-1234.4", "99999", "3e-5", "2e-1000000000")]
    ['0.5000', '-1234', '1.000e5', '3.000e-5', '2.000e-1000000000']
    """
    if digits <= _FLOAT_DIGITS and _LEAST_FLOAT < abs(nearest := float(value)) < _GREATEST_FLOAT:
        text = f"{nearest:#.{digits}g}"
        if "e" not in text:
            return Numeral(text.removesuffix("."))
        figures, _, power = text.partition("e")
        return Numeral(f"{figures.removesuffix('.')}e{int(power)}")
    if not value:
        return Numeral("0")
    return lay_out_decimal(*_significant_digits(value, digits), digits, is_negative=value < 0)


def points_text(value: BigFloat, digits: int) -> str:
    """Write points as `number_text` does, but to at most digits + 4 decimals: near 0 their error is absolute."""
    text = number_text(value, digits)
    _, _, power = text.partition("e")
    if power and int(power) < -5:
        digits += 5 + int(power)
        return number_text(value, digits) if digits > 0 else Numeral("0")
    return text
