"""The quadrature method: the integrals of L(p) = p^k (1-p)^m by mpmath's quadrature, with no binomial identity."""

import mpmath
from gmpy2 import mpfr

from ps4.likelihood.precision import GUARD_BITS, ScaledFloat
from ps4.likelihood.targets import Ratio

__all__ = ["likelihoods"]


def _integral(context: mpmath.MPContext, k: int, m: int, end: mpmath.mpf) -> mpmath.mpf:
    """The integral of L from 0 to `end`.

    `quad` stops on an absolute error and samples blindly. So L is scaled to height 1 and width about 1,
    and the range is cut at distances from the peak that grow fourfold until L is negligible.
    """
    if not k + m:
        return end
    peak = min(end, context.mpf(k) / (k + m))
    # These are the slope of log L at the peak, and the size of its second derivative there.
    slope = curvature = context.zero
    if k:
        slope, curvature = k / peak, k / peak**2
    if m:
        slope, curvature = slope - m / (1 - peak), curvature + m / (1 - peak) ** 2
    width = min(end, 1 / (abs(slope) + context.sqrt(curvature)))

    def scaled(x: mpmath.mpf) -> mpmath.mpf:
        p = peak + x * width
        of_cases = (p / peak) ** k if k else context.one
        of_controls = ((1 - p) / (1 - peak)) ** m if m else context.one
        return of_cases * of_controls

    cuts = {context.zero}
    for limit in (-peak / width, (end - peak) / width):
        x = context.sign(limit) * 4
        while abs(x) < abs(limit) and scaled(x) > context.eps:
            cuts.add(x)
            x *= 4
        cuts.add(min(x, limit, key=abs))
    return context.quad(scaled, sorted(cuts)) * width * peak**k * (1 - peak) ** m


def _scaled(value: mpmath.mpf) -> ScaledFloat:
    return mpfr(value.man), int(value.exp)


def likelihoods(k: int, m: int, high: Ratio, low: Ratio, bits: int) -> tuple[ScaledFloat, ScaledFloat]:
    """Compute what `series.likelihoods` does, with an error that is estimated and not bounded."""
    context = mpmath.MPContext()
    context.prec = bits + GUARD_BITS
    whole = _integral(context, k, m, context.one)
    # The integral from p1 to 1 is taken in 1-p, where a p1 close to 1 keeps its digits.
    above = _integral(context, m, k, context.mpf(high[1]) / sum(high))
    below = _integral(context, k, m, context.mpf(low[0]) / sum(low))
    return _scaled(above / whole), _scaled(below / whole)
