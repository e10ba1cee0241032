"""Exact orientation and in-circle signs for nearby doubles, in 64-bit integers that compiled code can use.

On a grid, nearly every insertion meets a tie, which no error bound can settle, and a call to Python for each would
take most of the time. But the differences between nearby doubles are usually exact, and are whole multiples of one
power of two with at most 55 bits. Each is then cut into four *limbs*, the digits of base 2**14, and the determinant
is worked out by long multiplication, with all carrying left to the end.

The bound. A limb is at most 2**13 in size. The in-circle determinant is a sum of 12 products of four numbers, and
at most 44 products of four limbs fall in one column of each. So a column is at most 12 * 44 * 2**52, which is under
2**62, and a carry adds less than 2**49.
"""

from math import frexp, ldexp

from exactgeom.kernel.compilation.compiled import compilable

__all__ = ["UNKNOWN", "incircle_sign", "turn_sign"]

UNKNOWN = 2
"""The answer, in place of a sign, when the differences do not fit."""

type _Pair = tuple[float, float]
type _Limbs = tuple[int, ...]
"""The least significant comes first."""

_LIMB_BITS = 14
_HALF_BASE = 1 << (_LIMB_BITS - 1)
_NUMBER_BITS = 4 * _LIMB_BITS - 1
_LEAST_SIZE = 2.0**-900
"""Differences that are smaller than this are scaled as if they had this size, so that the scale is a double."""


@compilable
def _size(p: _Pair, origin: _Pair) -> float:
    return max(abs(p[0] - origin[0]), abs(p[1] - origin[1]), _LEAST_SIZE)


@compilable
def _scale_for(size: float) -> float:
    """The power of two that brings a difference of this size just under 2**55."""
    return ldexp(1.0, _NUMBER_BITS - frexp(size)[1])


@compilable
def _scaled_difference(x: float, origin: float, scale: float) -> tuple[bool, _Limbs]:
    """Whether (x - origin) * scale is exact and whole, and if so its limbs."""
    difference = x - origin
    # Of these two subtractions, the one that takes the larger operand back out is exact (Dekker 1971). So both give
    # the other operand only if the difference was exact. Scaling up by a power of two loses nothing.
    is_exact = difference + origin == x and x - difference == origin
    whole = int(difference * scale)
    second = (whole + _HALF_BASE) >> _LIMB_BITS
    third = (second + _HALF_BASE) >> _LIMB_BITS
    top = (third + _HALF_BASE) >> _LIMB_BITS
    limbs = (whole - (second << _LIMB_BITS), second - (third << _LIMB_BITS), third - (top << _LIMB_BITS), top)
    return is_exact and whole == difference * scale, limbs


@compilable
def _offset(p: _Pair, origin: _Pair, scale: float) -> tuple[bool, _Limbs, _Limbs]:
    x_fits, x = _scaled_difference(p[0], origin[0], scale)
    y_fits, y = _scaled_difference(p[1], origin[1], scale)
    return x_fits and y_fits, x, y


@compilable
def _column(x: _Limbs, y: _Limbs, place: int) -> int:
    """One column of the long multiplication of x by y, before carrying."""
    total = 0
    for i in range(max(0, place - len(y) + 1), min(len(x), place + 1)):
        total += x[i] * y[place - i]
    return total


@compilable
def _two_products(a: _Limbs, b: _Limbs, sign: int, c: _Limbs, d: _Limbs) -> _Limbs:
    """The seven columns of ab + sign cd. They are written out because compiled code cannot build a tuple in a loop."""
    return (
        _column(a, b, 0) + sign * _column(c, d, 0),
        _column(a, b, 1) + sign * _column(c, d, 1),
        _column(a, b, 2) + sign * _column(c, d, 2),
        _column(a, b, 3) + sign * _column(c, d, 3),
        _column(a, b, 4) + sign * _column(c, d, 4),
        _column(a, b, 5) + sign * _column(c, d, 5),
        _column(a, b, 6) + sign * _column(c, d, 6),
    )


@compilable
def _carry(column: int, sign_below: int) -> tuple[int, int]:
    """The carry out of a column, and the sign of the number up to this column.

    The digit that stays is at most half the base in size, so if it is not zero it outweighs all the lower digits.
    """
    carry = (column + _HALF_BASE) >> _LIMB_BITS
    return carry, _sign_or(column - (carry << _LIMB_BITS), sign_below)


@compilable
def _sign_or(value: int, otherwise: int) -> int:
    if value == 0:
        return otherwise
    return 1 if value > 0 else -1


@compilable
def turn_sign(p: _Pair, q: _Pair, s: _Pair) -> int:
    """1 if p, q, s turn left, -1 if right, 0 if collinear, or `UNKNOWN`. No coordinate may be above 1 in size."""
    if p[0] == q[0] == s[0] or p[1] == q[1] == s[1]:
        return 0
    scale = _scale_for(max(_size(p, s), _size(q, s)))
    p_fits, px, py = _offset(p, s, scale)
    q_fits, qx, qy = _offset(q, s, scale)
    if not (p_fits and q_fits):
        return UNKNOWN
    carry = sign = 0
    for column in _two_products(px, qy, -1, py, qx):
        carry, sign = _carry(column + carry, sign)
    return _sign_or(carry, sign)


@compilable
def _has_two_values(a: float, b: float, c: float, d: float) -> bool:
    """Whether each of four numbers is the least or the greatest of them."""
    ends = min(a, b, c, d), max(a, b, c, d)
    return a in ends and b in ends and c in ends and d in ends


@compilable
def incircle_sign(p: _Pair, q: _Pair, r: _Pair, s: _Pair) -> int:
    """As `exactgeom.incircle`, or `UNKNOWN`. No coordinate may be above 1 in size."""
    if _has_two_values(p[0], q[0], r[0], s[0]) and _has_two_values(p[1], q[1], r[1], s[1]):
        return 0  # The commonest tie needs no arithmetic: the points are corners of one upright rectangle.
    scale = _scale_for(max(_size(p, s), _size(q, s), _size(r, s)))
    p_fits, px, py = _offset(p, s, scale)
    q_fits, qx, qy = _offset(q, s, scale)
    r_fits, rx, ry = _offset(r, s, scale)
    if not (p_fits and q_fits and r_fits):
        return UNKNOWN
    p_square, p_minor = _two_products(px, px, 1, py, py), _two_products(qx, ry, -1, qy, rx)
    q_square, q_minor = _two_products(qx, qx, 1, qy, qy), _two_products(rx, py, -1, ry, px)
    r_square, r_minor = _two_products(rx, rx, 1, ry, ry), _two_products(px, qy, -1, py, qx)
    carry = sign = 0
    for place in range(13):
        column = _column(p_square, p_minor, place) + _column(q_square, q_minor, place)
        carry, sign = _carry(column + _column(r_square, r_minor, place) + carry, sign)
    return _sign_or(carry, sign)
