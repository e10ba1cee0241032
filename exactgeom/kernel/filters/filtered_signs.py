"""`Signs` for compiled code: floats answer when they are sure, and exact integers answer otherwise.

Take the plane s from each of the others. What is left is a line (A, B, C), on which the two planes are equally high;
a wall is a line already. `turn` is the 2 by 2 determinant of A and B for two such lines. `clearance` is the 3 by 3
determinant of three. For lifted points, with the origin moved to s, that is the usual in-circle determinant.

A question is *ordinary* if the doubles are exact and no wall takes part. It is tried in doubles with a fixed error
bound, and then in 64-bit integers (`limbs`), which settle the ties of nearby points. Any other question is tried in
ball arithmetic (`balls`). What is still open goes to `ExactSigns`, in Python.

The fixed bound. Let u = 2**-53. Every term of a determinant reaches the result through at most k roundings, so
the error is under 1.01 k u times the *permanent*, which is the sum of the terms' sizes. In `turn`, k is 4: two
differences, a product and a subtraction. In `clearance`, k is 12: 4 for the minor, 5 for C (a difference used twice,
a product and two sums), one product and two sums. The computed permanent is low by at most k roundings as well. The
bounds used are 8u and 16u. No input is above 1 in size, so nothing overflows, and `TINY` covers underflow.
"""

from typing import TYPE_CHECKING, NamedTuple

from exactgeom.kernel.compilation.compiled import Callback, call_back, compilable
from exactgeom.kernel.filters.balls import (
    TINY,
    UNIT_ROUNDOFF,
    Ball,
    add,
    cross,
    multiply,
    rounded,
    subtract,
    sure_sign,
)
from exactgeom.kernel.filters.limbs import UNKNOWN, incircle_sign, turn_sign

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["FilteredSigns"]

_TURN_BOUND = 8 * UNIT_ROUNDOFF
_CLEARANCE_BOUND = 16 * UNIT_ROUNDOFF


@compilable
class FilteredSigns(NamedTuple):
    """`Signs` on doubles, as `scaling` prepares them. A plane's number is its row.

    Attributes
    ----------
    slopes, heights : numpy.ndarray
        The (a, b) and the c of each plane, none of them above 1 in size.
    indices : numpy.ndarray
        Each plane's place in the caller's input.
    walls : int
        This many rows at the start are walls. Their numbers have been rounded once.
    is_lifted : bool
        Whether a row stands for the plane (a, b, c + a**2 + b**2), which doubles could not hold.
    is_exact : bool
        Whether the rows of the planes are exact. If not, they have been rounded once.
    exact_turn, exact_clearance, exact_precedence : callable
        The same questions in exact integers, answered with 1, 0 or -1.
    """

    slopes: NDArray[np.float64]
    heights: NDArray[np.float64]
    indices: NDArray[np.intp]
    walls: int
    is_lifted: bool
    is_exact: bool
    exact_turn: Callback
    exact_clearance: Callback
    exact_precedence: Callback

    def turn(self, p: int, q: int, s: int) -> int:
        is_ordinary = self.is_exact and min(p, q) >= self.walls
        if is_ordinary:
            (pa, pb), (qa, qb) = _slope_from(self, p, s), _slope_from(self, q, s)
            left, right = pa * qb, pb * qa
            if abs(left - right) > _TURN_BOUND * (abs(left) + abs(right)) + TINY:
                return 1 if left > right else -1
        return _careful_turn(self, p, q, s, is_ordinary)

    def clearance(self, p: int, q: int, r: int, s: int) -> int:
        is_ordinary = self.is_exact and min(p, q, r) >= self.walls
        if is_ordinary:
            pa, pb, pc, p_size = _line_from(self, p, s)
            qa, qb, qc, q_size = _line_from(self, q, s)
            ra, rb, rc, r_size = _line_from(self, r, s)
            determinant = pc * (qa * rb - qb * ra) + qc * (ra * pb - rb * pa) + rc * (pa * qb - pb * qa)
            permanent = (
                p_size * (abs(qa * rb) + abs(qb * ra))
                + q_size * (abs(ra * pb) + abs(rb * pa))
                + r_size * (abs(pa * qb) + abs(pb * qa))
            )
            if abs(determinant) > _CLEARANCE_BOUND * permanent + TINY:
                return -1 if determinant > 0 else 1
        return _careful_clearance(self, p, q, r, s, is_ordinary)

    def precedence(self, p: int, s: int) -> int:
        # Rounding keeps the order of numbers that it does not make equal.
        for axis in range(2):
            if self.slopes[p, axis] != self.slopes[s, axis]:
                return 1 if self.slopes[p, axis] > self.slopes[s, axis] else -1
            if not self.is_exact:
                return call_back(self.exact_precedence, p, s)
        return 1 if self.indices[p] < self.indices[s] else -1


@compilable
def _slope(signs: FilteredSigns, p: int) -> tuple[float, float]:
    return signs.slopes[p, 0], signs.slopes[p, 1]


@compilable
def _slope_from(signs: FilteredSigns, p: int, s: int) -> tuple[float, float]:
    return signs.slopes[p, 0] - signs.slopes[s, 0], signs.slopes[p, 1] - signs.slopes[s, 1]


@compilable
def _line_from(signs: FilteredSigns, p: int, s: int) -> tuple[float, float, float, float]:
    """The plane p less the plane s as (A, B, C), and then the sum of the sizes of the terms of C."""
    a, b = _slope_from(signs, p, s)
    c = signs.heights[p] - signs.heights[s]
    lift = a * a + b * b if signs.is_lifted else 0.0
    return a, b, c + lift, abs(c) + lift


@compilable
def _row_in_balls(signs: FilteredSigns, p: int) -> tuple[Ball, Ball, Ball]:
    a, b, c = signs.slopes[p, 0], signs.slopes[p, 1], signs.heights[p]
    if signs.is_exact and p >= signs.walls:
        return (a, 0.0), (b, 0.0), (c, 0.0)
    return rounded(a, 0.0), rounded(b, 0.0), rounded(c, 0.0)


@compilable
def _line_in_balls(signs: FilteredSigns, p: int, s: int) -> tuple[Ball, Ball, Ball]:
    """The plane p less the plane s, or the line of the wall p."""
    a, b, c = _row_in_balls(signs, p)
    sa, sb, sc = _row_in_balls(signs, s)
    if p >= signs.walls:
        a, b, c = subtract(a, sa), subtract(b, sb), subtract(c, sc)
        if signs.is_lifted:
            c = add(c, add(multiply(a, a), multiply(b, b)))
    elif signs.is_lifted:
        # The origin moves to the point that s was lifted from, which is at -2 (a, b).
        half_shift = add(multiply(a, sa), multiply(b, sb))
        c = subtract(c, add(half_shift, half_shift))
    return a, b, c


@compilable
def _have_one_slope(signs: FilteredSigns, p: int, s: int) -> bool:
    """Whether p is sure to have the slope of s."""
    return signs.is_exact and p >= signs.walls and _slope(signs, p) == _slope(signs, s)


@compilable
def _careful_turn(signs: FilteredSigns, p: int, q: int, s: int, is_ordinary: bool) -> int:
    if _have_one_slope(signs, p, s) or _have_one_slope(signs, q, s):
        return 0
    if is_ordinary:
        sign = turn_sign(_slope(signs, p), _slope(signs, q), _slope(signs, s))
        if sign != UNKNOWN:
            return sign
    else:
        pa, pb, _ = _line_in_balls(signs, p, s)
        qa, qb, _ = _line_in_balls(signs, q, s)
        sign = sure_sign(cross(pa, pb, qa, qb))
        if sign != 0:
            return sign
    return call_back(signs.exact_turn, p, q, s)


@compilable
def _careful_clearance(signs: FilteredSigns, p: int, q: int, r: int, s: int, is_ordinary: bool) -> int:
    heights = signs.heights
    for other in (p, q, r):
        if _have_one_slope(signs, other, s) and heights[other] == heights[s]:
            return 0
    if not is_ordinary:
        pa, pb, pc = _line_in_balls(signs, p, s)
        qa, qb, qc = _line_in_balls(signs, q, s)
        ra, rb, rc = _line_in_balls(signs, r, s)
        two_terms = add(multiply(pc, cross(qa, qb, ra, rb)), multiply(qc, cross(ra, rb, pa, pb)))
        sign = sure_sign(add(two_terms, multiply(rc, cross(pa, pb, qa, qb))))
        if sign != 0:
            return -sign
    elif signs.is_lifted and heights[p] == heights[q] == heights[r] == heights[s]:
        sign = incircle_sign(_slope(signs, p), _slope(signs, q), _slope(signs, r), _slope(signs, s))
        if sign != UNKNOWN:
            return -sign
    return call_back(signs.exact_clearance, p, q, r, s)
