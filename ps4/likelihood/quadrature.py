"""The direct route: the integrals of L(p) = p^k (1-p)^m by mpmath's quadrature, with no binomial identity."""

from typing import Any

import mpmath
from gmpy2 import mpfr

from ps4.likelihood.precision import GUARD, Real, Wide
from ps4.likelihood.targets import Ratio

__all__ = ["likelihoods"]


def _integral(context: Any, k: int, m: int, end: Real) -> Real:
    """The integral of L from 0 to `end`.

    `quad` stops on an absolute error and samples blindly. So L is scaled to height 1 and width about 1,
    and the range is cut at distances from the peak that grow fourfold until L is negligible.
    """
    if not k + m:
        return end
    peak = min(end, context.mpf(k) / (k + m))
    rising, falling = k / peak if k else 0, m / (1 - peak) if m else 0
    bend = (rising**2 / k if k else 0) + (falling**2 / m if m else 0)
    width = min(end, 1 / (abs(rising - falling) + context.sqrt(bend)))

    def scaled(x: Real) -> Real:
        p = peak + x * width
        return ((p / peak) ** k if k else 1) * (((1 - p) / (1 - peak)) ** m if m else context.one)

    cuts = {context.zero}
    for limit in (-peak / width, (end - peak) / width):
        x = context.sign(limit) * 4
        while abs(x) < abs(limit) and scaled(x) > context.eps:
            cuts.add(x)
            x *= 4
        cuts.add(min(x, limit, key=abs))
    return context.quad(scaled, sorted(cuts)) * width * peak**k * (1 - peak) ** m


def _wide(value: Real) -> Wide:
    return mpfr(value.man), int(value.exp)


def likelihoods(k: int, m: int, high: Ratio, low: Ratio, bits: int) -> tuple[Wide, Wide]:
    """As `series.likelihoods`, but the error is estimated and not bounded."""
    context = mpmath.MPContext()
    context.prec = bits + GUARD
    whole = _integral(context, k, m, context.one)
    # The integral from p1 to 1 is taken in 1-p, where a p1 close to 1 keeps its digits.
    above = _integral(context, m, k, context.mpf(high[1]) / sum(high))
    below = _integral(context, k, m, context.mpf(low[0]) / sum(low))
    return _wide(above / whole), _wide(below / whole)
