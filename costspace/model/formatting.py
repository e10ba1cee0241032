"""Fractions that accept a format such as `f"{share:.2f}"`, which Python's own do only from version 3.12."""

import fractions
import re
import sys
from collections.abc import Callable
from decimal import Decimal

from exactgeom.io.numbers import decimal_text

__all__ = ["formattable"]

_PRECISION_AND_TYPE = re.compile(r"(.*?)(?:\.(\d+))?([eEfFgG%])", re.DOTALL)


class Fraction(fractions.Fraction):
    """A Fraction with `__format__`. It keeps the name, which its repr shows and by which gmpy2 knows it."""

    __slots__ = ()

    def __format__(self, specification: str) -> str:
        match = _PRECISION_AND_TYPE.fullmatch(specification)
        if not match:
            return format(str(self), specification)
        layout, precision, kind = match[1], int(match[2] or 6), match[3]
        # The exact value is rounded first, half to even, so that no float decides a digit.
        if kind in "fF%":
            places = precision + 2 if kind == "%" else precision
            return format(Decimal(f"{round(self * 10**places)}e-{places}"), f"{layout}.{precision}{kind}")
        digits = precision + 1 if kind in "eE" else max(precision, 1)
        return format(float(decimal_text(self, digits)), specification)


def formattable(value: fractions.Fraction) -> fractions.Fraction:
    """Return the same number as a Fraction that accepts a format in every version of Python.

    >>> share = formattable(fractions.Fraction(2, 3))
    >>> share, f"{share:.2f}", f"{share:.1%}", f"{100 * (1 - share):.3g}"
    (Fraction(2, 3), '0.67', '66.7%', '33.3')
    """
    if sys.version_info >= (3, 12) or type(value) is Fraction:
        return value
    return Fraction(value)


def _keeping_the_format(name: str) -> Callable[..., object]:
    inherited = getattr(fractions.Fraction, name)

    def operator(*operands: object) -> object:
        result = inherited(*operands)
        return Fraction(result) if type(result) is fractions.Fraction else result

    return operator


for _name in ("add", "radd", "sub", "rsub", "mul", "rmul", "truediv", "rtruediv", "neg", "abs"):
    setattr(Fraction, f"__{_name}__", _keeping_the_format(f"__{_name}__"))
