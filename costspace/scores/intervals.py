"""Score intervals at 95% for a rate and for a ratio of two rates.

Both rest on the normal approximation, so their ends are given as decimals of six significant digits.

References
----------
Wilson 1927, J Am Stat Assoc 22:209. Koopman 1984, Biometrics 40:513.
"""

from fractions import Fraction
from math import exp, sqrt
from typing import NamedTuple

import gmpy2

from costspace.model.counts import Counts

__all__ = ["Interval", "interval_is_above", "rate_interval", "rate_intervals", "ratio_interval"]

_Z_TEXT = "1.95996398454005423552459443052055152795555007786954839847695"
"""The standard normal's 97.5th percentile."""
_Z = float(_Z_TEXT)
_WIDEST_LOG = 60.0
_HALVINGS = 42


class Interval(NamedTuple):
    """The ends of an interval. `high` is None if there is no upper end."""

    low: Fraction
    high: Fraction | None


def _rounded(end: float) -> Fraction:
    return Fraction(f"{end:.6g}")


def rate_interval(hits: int, total: int) -> Interval | None:
    """Return Wilson's interval for hits/total, or None if the total is 0.

    >>> [float(end) for end in rate_interval(81, 263)]
    [0.255289, 0.36621]
    """
    if not total:
        return None
    centre, half_width = hits + _Z**2 / 2, _Z * sqrt(hits * (total - hits) / total + _Z**2 / 4)
    low, high = ((centre + sign * half_width) / (total + _Z**2) for sign in (-1, 1))
    return Interval(_rounded(low if hits else 0), _rounded(high))


def rate_intervals(counts: Counts) -> dict[str, Interval | None]:
    """Return the intervals for the sensitivity, the specificity and the coverage, by those names."""
    tp, fn, tn, fp = counts[:4]
    return {
        "sensitivity": rate_interval(tp, tp + fn),
        "specificity": rate_interval(tn, tn + fp),
        "coverage": rate_interval(tp + fn + tn + fp, sum(count or 0 for count in counts)),
    }


def _is_rejected_as_too_low(ratio: float, x: int, m: int, y: int, n: int, z: float = _Z) -> bool:
    """Koopman's score test of a ratio of x/m to y/n. It works in the kind of number that `ratio` and `z` are."""
    linear = ratio * (m + y) + x + n
    # The likeliest second rate under this ratio is the lesser root of a quadratic.
    second = 2 * (x + y) / (linear + abs(linear**2 - 4 * ratio * (m + n) * (x + y)) ** 0.5)
    variance = ratio * second * ((1 - ratio * second) / m + ratio * (1 - second) / n)
    excess = (x * n - ratio * y * m) / (m * n)
    return excess > 0 and excess**2 > z**2 * variance


def interval_is_above(ratio: Fraction, x: int, m: int, y: int, n: int) -> bool:
    """Say whether all of Koopman's interval for (x/m) / (y/n) is above a ratio.

    The ratio is tested itself, at 60 digits, so the rounding of the interval's ends plays no part.
    """
    with gmpy2.context(precision=200):
        return _is_rejected_as_too_low(gmpy2.mpfr(gmpy2.mpq(ratio)), x, m, y, n, gmpy2.mpfr(_Z_TEXT))


def _lower_end(x: int, m: int, y: int, n: int) -> float:
    """The greatest ratio of x/m to y/n that the test rejects as too low, by bisection."""
    low, high = -_WIDEST_LOG, _WIDEST_LOG
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        if _is_rejected_as_too_low(exp(middle), x, m, y, n):
            low = middle
        else:
            high = middle
    return exp(low)


def ratio_interval(x: int, m: int, y: int, n: int) -> Interval | None:
    """Return Koopman's interval for (x/m) / (y/n), or None if the counts say nothing of it.

    >>> [round(float(end), 2) for end in ratio_interval(36, 40, 16, 80)]
    [2.94, 7.15]
    """
    if not (m and n and x + y):
        return None
    low = _lower_end(x, m, y, n) if x else 0
    return Interval(_rounded(low), _rounded(1 / _lower_end(y, n, x, m)) if y else None)
