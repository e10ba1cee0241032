"""From callers' numbers to homogeneous integers, and back to Fractions."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from itertools import batched
from math import gcd, lcm
from numbers import Rational
from typing import cast

from gmpy2 import mpq

from exactgeom.big_fractions import fraction_in_lowest_terms
from exactgeom.errors import InputError, quoted
from exactgeom.io.positions import unwrapped_point
from exactgeom.kernel.predicates import Line, Plane, Point

__all__ = [
    "Coordinates",
    "Scalar",
    "Vertex",
    "to_line",
    "to_plane",
    "to_point",
    "to_ratio",
    "to_vertex",
    "total",
]

type Scalar = int | Fraction | float | Decimal | str
"""A float stands for its binary value, and text for the decimal or ratio that it spells."""
type Coordinates = Iterable[Scalar]
type Vertex = tuple[Fraction, Fraction]

_HUGE_EXPONENT = re.compile(r"[eE][+-]?[0_]*[1-9][\d_]{5}")
_NOT_COORDINATES = (str, bytes, bytearray, memoryview, set, frozenset, dict)
"""These can be unpacked, but into characters, bytes or keys, or in no fixed order."""
_NOT_A_NUMBER = (ArithmeticError, AttributeError, TypeError, ValueError)
"""What reading a value that is not a finite number can raise."""


def _ratio(value: Scalar) -> tuple[int, int]:
    if type(value) is float or type(value) is Fraction or type(value) is int:
        return value.as_integer_ratio()
    if isinstance(value, str | Decimal):
        if _HUGE_EXPONENT.search(str(value)):
            raise ValueError("an exponent is past the limit of five digits")
        return Fraction(value).as_integer_ratio()
    # int() frees numpy's integers of their fixed width, and turns gmpy2's into Python's.
    if isinstance(value, Rational):
        return int(value.numerator), int(value.denominator)
    numerator, denominator = value.as_integer_ratio()
    return int(numerator), int(denominator)


def _unusable(values: object, what: str, cause: object) -> InputError:
    return InputError(f"{quoted(f'{values!s:.80}')} is not {what} ({cause})")


def _check_ordered(values: object) -> None:
    if isinstance(values, _NOT_COORDINATES):
        raise TypeError(f"give a tuple or a list, not {type(values).__name__}")


def to_ratio(value: Scalar) -> tuple[int, int]:
    """A number as a numerator and a positive denominator, in lowest terms."""
    try:
        return _ratio(value)
    except _NOT_A_NUMBER as error:
        raise _unusable(value, "a finite number", error) from None


def to_plane(coefficients: Coordinates) -> Plane:
    """Three numbers over their least common denominator, so that equal planes are equal tuples."""
    try:
        if type(coefficients) is not tuple:
            _check_ordered(coefficients)
        first, second, third = coefficients
        if type(first) is int and type(second) is int and type(third) is int:
            return first, second, third, 1
        (a, p), (b, q), (c, r) = _ratio(first), _ratio(second), _ratio(third)
    except _NOT_A_NUMBER as error:
        raise _unusable(coefficients, "three finite numbers", error) from None
    d = lcm(p, q, r)
    return a * (d // p), b * (d // q), c * (d // r), d


def to_line(coefficients: Coordinates) -> Line:
    """The line in lowest terms, with its sides kept."""
    a, b, c, _ = to_plane(coefficients)
    if a == 0 and b == 0:
        raise InputError("a line (a, b, c) needs an a or a b that is not 0")
    factor = gcd(a, b, c)
    return a // factor, b // factor, c // factor


def to_point(coordinates: Coordinates) -> Point:
    """Two numbers over their least common denominator, so that equal points are equal tuples."""
    try:
        if type(coordinates) is not tuple:
            _check_ordered(coordinates)
        first, second = coordinates
        (x, p), (y, q) = _ratio(first), _ratio(second)
    except _NOT_A_NUMBER:
        # A GeoJSON or Shapely point is looked for only now, so that a plain pair pays nothing for it.
        if (position := unwrapped_point(coordinates)) is not coordinates:
            return to_point(cast(Coordinates, position))
        raise _unusable(coordinates, "a point", "a tuple or a list of two finite numbers") from None
    w = lcm(p, q)
    return x * (w // p), y * (w // q), w


def to_vertex(point: Point) -> Vertex:
    """The coordinates of a point."""
    x, y, w = point
    return Fraction(x, w), Fraction(y, w)


def total(ratios: Iterable[tuple[int, int]]) -> Fraction:
    """The sum of (numerator, denominator) pairs, added as a balanced tree so that long sums stay quick."""
    terms = [mpq(*ratio) for ratio in ratios]
    while len(terms) > 16:
        terms = [sum(group) for group in batched(terms, 4, strict=False)]
    result = sum(terms)
    return fraction_in_lowest_terms(result.numerator, result.denominator)
