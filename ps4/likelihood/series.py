"""The default method: each likelihood is a binomial tail, summed in integers from its largest term."""

from itertools import count
from math import comb

import gmpy2

from ps4.likelihood.precision import Float, ScaledFloat, divide, sum_of_decreasing_terms
from ps4.likelihood.targets import Ratio

__all__ = ["likelihoods", "term_ratio"]

# Where whole numbers stop being the faster way. Neither affects accuracy.
_EXACT_BITS = 1500
_EXACT_BINOMIAL = 5000


def term_ratio(j: int, trials: int, a: int, b: int) -> Ratio:
    """P[X = j-1] / P[X = j], where X is binomial and a success has the odds a/b."""
    return j * b, (trials - j + 1) * a


def _terms_down_from(first: int, k: int, m: int, a: int, b: int) -> int:
    if not k:
        return first
    up, down = term_ratio(k, k + m + 1, a, b)
    # From one j to the next, the ratio's numerator falls by b and its denominator rises by a.
    return sum_of_decreasing_terms(first, range(up, 0, -b), count(down, a))


def _exact_tail(k: int, m: int, a: int, b: int) -> ScaledFloat:
    """P[Bin(k+m+1, a/(a+b)) <= k] for few carriers. Each term is whole, so the sum is exact."""
    trials = k + m + 1
    whole = (a + b) ** trials
    if k <= m:
        part = _terms_down_from(comb(trials, k) * a**k * b ** (m + 1), k, m, a, b)
    else:
        part = whole - _terms_down_from(comb(trials, m) * b**m * a ** (k + 1), m, k, b, a)
    return divide(part, whole), 0


def _inverse_beta(k: int, m: int) -> Float:
    """(k+m+1)! / (k! m!), one over the integral of L from 0 to 1."""
    if min(k, m) < 200 or k + m < _EXACT_BINOMIAL:
        return divide(gmpy2.comb(k + m, min(k, m)) * (k + m + 1), 1)
    return gmpy2.exp(gmpy2.lngamma(k + m + 2) - gmpy2.lngamma(k + 1) - gmpy2.lngamma(m + 1))


def _tail(k: int, m: int, a: int, b: int, inverse_beta: Float, bits: int) -> ScaledFloat:
    """P[Bin(k+m+1, a/(a+b)) <= k]."""
    # Where the terms would rise, sum the other side. That is a log-concave law's mass on the far side of a
    # point from its mean: at most 1 - 1/e (Grunbaum), so 1 minus it needs only an absolute error.
    other_side = (k + 1) * b > (m + 1) * a
    if other_side:
        k, m, a, b = m, k, b, a
    p_shift, p = gmpy2.frexp(divide(a, a + b))
    q_shift, q = gmpy2.frexp(divide(b, a + b))
    shift, first = gmpy2.frexp(inverse_beta / (m + 1) * p**k * q ** (m + 1))
    shift += k * p_shift + (m + 1) * q_shift
    scale = max(0, bits + 16 + 2 * k.bit_length() + (shift if other_side else 0))
    total = first * _terms_down_from(1 << scale, k, m, a, b)
    return (1 - total * gmpy2.exp2(shift - scale), 0) if other_side else (total, shift - scale)


def likelihoods(k: int, m: int, high: Ratio, low: Ratio, bits: int) -> tuple[ScaledFloat, ScaledFloat]:
    """The shares of the integral of L that lie above p1 and below p0, from their odds `high` and `low`.

    Call it inside `working_precision(bits)`. Each share has a relative error below 2^-(bits + 14), and takes about
    sqrt(bits (k+m)) steps at worst.
    """
    (a1, b1), (a0, b0) = high, low
    if (k + m + 1) * (a1 + b1 + a0 + b0).bit_length() <= _EXACT_BITS:
        return _exact_tail(k, m, a1, b1), _exact_tail(m, k, b0, a0)
    inverse_beta = _inverse_beta(k, m)
    return _tail(k, m, a1, b1, inverse_beta, bits), _tail(m, k, b0, a0, inverse_beta, bits)
