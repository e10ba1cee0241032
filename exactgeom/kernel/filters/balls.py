"""Ball arithmetic: a double, with a radius within which the true number is sure to lie.

The bound. Let u = 2**-53. A sum or product of doubles errs by at most u times its computed size, plus 2**-1075 if it
underflows. If x and y are within r and s of the truth, then x + y is within r + s of the true sum, and x * y is
within |x| s + r (|y| + s) of the true product. The new radius is that, plus u times the result. It is itself worked
out by at most seven roundings of numbers that are not negative, so it is multiplied by 1 + 16u, which more than
undoes them, and `TINY` is added, which covers every underflow. Overflow leaves a radius that is infinite or not a
number, and `sure_sign` is then 0.
"""

from exactgeom.kernel.compilation.compiled import compilable

__all__ = ["TINY", "UNIT_ROUNDOFF", "Ball", "add", "cross", "multiply", "rounded", "subtract", "sure_sign"]

type Ball = tuple[float, float]
"""The centre and the radius."""

UNIT_ROUNDOFF = 2.0**-53
TINY = 2.0**-500
"""Far more than any underflow loses. Its square is still a normal double, so it does not slow the processor."""
_WIDENING = 1 + 16 * UNIT_ROUNDOFF


@compilable
def rounded(value: float, earlier_error: float) -> Ball:
    """The ball about a value that was rounded once, from a number that was within `earlier_error` of the truth."""
    return value, (earlier_error + UNIT_ROUNDOFF * abs(value)) * _WIDENING + TINY


@compilable
def add(x: Ball, y: Ball) -> Ball:
    return rounded(x[0] + y[0], x[1] + y[1])


@compilable
def subtract(x: Ball, y: Ball) -> Ball:
    return rounded(x[0] - y[0], x[1] + y[1])


@compilable
def multiply(x: Ball, y: Ball) -> Ball:
    return rounded(x[0] * y[0], abs(x[0]) * y[1] + x[1] * (abs(y[0]) + y[1]))


@compilable
def cross(ux: Ball, uy: Ball, vx: Ball, vy: Ball) -> Ball:
    """The cross product of the vectors (ux, uy) and (vx, vy)."""
    return subtract(multiply(ux, vy), multiply(uy, vx))


@compilable
def sure_sign(ball: Ball) -> int:
    """The sign that every number in the ball has, or 0 if the ball reaches zero."""
    centre, radius = ball
    if centre > radius:
        return 1
    if centre < -radius:
        return -1
    return 0
