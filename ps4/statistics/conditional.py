"""The exact conditional test on a stratified table.

Given a study's margins and an odds ratio t, its case carriers follow Fisher's noncentral hypergeometric law: j of
them have the weight C(N, j) C(M, n-j) t^j. The test's p-value is the tail P[K >= k] of their sum K over the studies.

For few carriers the weights are multiplied out as whole numbers. For many, the tail may lie far out, where a window
of terms round the peak would miss it. So every odds ratio is multiplied by one factor, the *tilt*, that makes k a
central value. With Z(t) the product of the studies' total weights, and E the mean under the tilted law,

    P[K >= k] = Z(t tilt) / (Z(t) tilt^k)  *  E[tilt^-(K-k) if K >= k, else 0]

and each part needs only the terms near a peak. A tail that is not far out needs no tilt, only a wider window.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, count, islice, repeat
from math import comb, log2
from operator import mul
from typing import NamedTuple

import gmpy2

from ps4.likelihood.precision import Float, divide, sum_of_decreasing_terms, working_precision
from ps4.likelihood.targets import Ratio, margin_odds

__all__ = ["Stratum", "exact_tail", "log_tail"]

MAX_EXACT_BITS = 2**28
"""The limit on the length of all the whole weights together, past which there is no exact tail."""

_EXACT_BITS = 100_000  # Where whole numbers stop being the faster way. It does not affect accuracy.
_UNTILTED_BITS = 64  # Likewise, for how small a tail is reached by widening the windows.
_SHORT_PRODUCT = 40  # Likewise, for multiplying two lists term by term.


class Stratum(NamedTuple):
    """One study's margins and an odds ratio, which together fix the law of its case carriers."""

    cases: int
    controls: int
    carriers: int
    odds_ratio: Ratio

    @property
    def support(self) -> range:
        """The numbers of case carriers that the margins allow."""
        return range(max(0, self.carriers - self.controls), min(self.carriers, self.cases) + 1)

    def steps(self, start: int) -> tuple[Iterator[int], Iterator[int]]:
        """For each j from `start` up, the weight of j + 1 case carriers over that of j. These ratios fall.

        The numerators come first, and then the denominators.
        The ratio is (N - j)(n - j) u over (j + 1)(M - n + j + 1) v, where the odds ratio is u/v.
        """
        cases, controls, carriers, (u, v) = self
        above = map(mul, range(cases - start, 0, -1), range((carriers - start) * u, 0, -u), strict=False)
        below = map(mul, count(start + 1), count((controls - carriers + start + 1) * v, v))
        return above, below

    def mirrored(self) -> Stratum:
        """The law of the control carriers."""
        return Stratum(self.controls, self.cases, self.carriers, (self.odds_ratio[1], self.odds_ratio[0]))

    def tilted(self, tilt: Ratio) -> Stratum:
        u, v = self.odds_ratio
        return Stratum(self.cases, self.controls, self.carriers, (u * tilt[0], v * tilt[1]))


class _Weights(NamedTuple):
    """Whole numbers in proportion to the probabilities of `start`, `start` + 1, and so on."""

    start: int
    terms: list[int]


def _convolve(first: _Weights, second: _Weights) -> _Weights:
    """The weights of a sum. Long lists are packed side by side into two integers, which GMP multiplies."""
    length = len(first.terms) + len(second.terms) - 1
    if len(first.terms) * len(second.terms) <= _SHORT_PRODUCT:
        terms = [0] * length
        for i, left in enumerate(first.terms):
            for j, right in enumerate(second.terms, i):
                terms[j] += left * right
    else:
        width = (sum(first.terms) * sum(second.terms)).bit_length()
        terms = gmpy2.unpack(gmpy2.pack(first.terms, width) * gmpy2.pack(second.terms, width), width)
    return _Weights(first.start + second.start, terms)


def _rounded_down(weights: _Weights, scale: int) -> _Weights:
    """The weights scaled to add up to about 2^scale, without the zeros that this leaves at both ends."""
    shift = max(0, sum(weights.terms).bit_length() - scale - 1)
    terms = [term >> shift for term in weights.terms]
    while not terms[-1]:
        terms.pop()
    first = next(index for index, term in enumerate(terms) if term)
    return _Weights(weights.start + first, terms[first:])


def _law_of_sum(laws: Sequence[_Weights], scale: int | None = None) -> _Weights:
    """The weights of the sum of all the studies: exact, or with each product rounded down to `scale` bits."""
    if len(laws) == 1:
        return laws[0]
    half = len(laws) // 2
    product = _convolve(_law_of_sum(laws[:half], scale), _law_of_sum(laws[half:], scale))
    return product if scale is None else _rounded_down(product, scale)


def _tail_of_sum(laws: Sequence[_Weights], k: int, tilt: Ratio = (1, 1), scale: int | None = None) -> Ratio:
    """Return the mean of tilt^-(K-k) where K >= k, and of 0 elsewhere. With no tilt, that is P[K >= k].

    The last and longest convolution is not needed. Each weight of one half of the studies is multiplied by the tail
    of the other half that brings the sum up to k.
    """
    if len(laws) == 1 and tilt == (1, 1):
        start, weights = laws[0]
        return sum(weights[max(0, k - start) :]), sum(weights)
    half = len(laws) // 2
    first = _law_of_sum(laws[:half], scale) if half else _Weights(0, [1])
    second = _law_of_sum(laws[half:], scale)

    def discount(tail: int, term: int) -> int:
        return tail * tilt[1] // tilt[0] + term

    # tails[i] starts i places below the second half's last value, and the first half's first value needs this one.
    needed = second.start + len(second.terms) - 1 - (k - first.start)
    if tilt == (1, 1):
        needed = min(needed, len(second.terms))  # Below its first value, the tail is the same everywhere.
    terms = islice(chain(reversed(second.terms), repeat(0)), max(0, needed + len(first.terms)))
    tails = list(accumulate(terms) if tilt == (1, 1) else accumulate(terms, discount))
    tail = sum(map(mul, first.terms[max(0, -needed) :], tails[max(0, needed) :], strict=False))
    return tail, sum(first.terms) * sum(second.terms)


def _exact_weights(stratum: Stratum) -> _Weights:
    cases, controls, carriers, (_, v) = stratum
    support = stratum.support
    weight = comb(cases, support.start) * comb(controls, carriers - support.start) * v ** (len(support) - 1)
    terms = [weight]
    for up, down in zip(*stratum.steps(support.start), strict=False):
        weight = weight * up // down
        terms.append(weight)
    return _Weights(support.start, terms)


def _exact_size(strata: Sequence[Stratum]) -> int:
    """A bound on the bits in all the whole weights of the sum."""
    terms, width = 1, 0
    for cases, controls, carriers, (u, v) in strata:
        terms += carriers
        width += carriers * ((cases + controls) * (u + v)).bit_length()
    return terms * width


def exact_tail(strata: Sequence[Stratum], k: int) -> Ratio | None:
    """P[K >= k] as a ratio that is not reduced, or None if its numbers would be past `MAX_EXACT_BITS`.

    >>> exact_tail([Stratum(cases=2, controls=2, carriers=2, odds_ratio=(1, 1))], 1)
    (5, 6)
    """
    if _exact_size(strata) > MAX_EXACT_BITS:
        return None
    return _tail_of_sum(list(map(_exact_weights, strata)), k)


def _decreasing_terms(first: int, ups: Iterator[int], downs: Iterator[int]) -> list[int]:
    """The terms after `first`, each the last times a step of at most 1, rounded down, until one rounds to 0."""
    terms = []
    term = gmpy2.mpz(first)
    for up, down in zip(ups, downs, strict=False):
        term = term * up // down
        if not term:
            break
        terms.append(term)
    return terms


def _estimated_mean(stratum: Stratum) -> float:
    """Cornfield's estimate: the case carriers of the table that has the stratum's margins and odds ratio."""
    a, b = margin_odds(*stratum, 0)
    return stratum.carriers * a / (a + b)


def _mode(stratum: Stratum) -> int:
    """The first number of case carriers whose weight is no less than the next one's."""

    def is_at_or_past_peak(j: int) -> bool:
        ups, downs = stratum.steps(j)
        return next(ups, 0) <= next(downs)

    # Cornfield's estimate of the mean is close to the mode, and the two walks make it exact.
    support = stratum.support
    mode = min(max(round(_estimated_mean(stratum)), support.start), support[-1])
    while not is_at_or_past_peak(mode):
        mode += 1
    while mode > support.start and is_at_or_past_peak(mode - 1):
        mode -= 1
    return mode


def _window(stratum: Stratum, scale: int) -> tuple[_Weights, int]:
    """The weights near the mode, where the weight is 2^scale, and the mode itself.

    The term i steps from the mode is short by at most i, and so is each that is left out beyond it. With n
    carriers, the terms together are therefore short by less than (n + 1)^2.
    """
    mode, peak = _mode(stratum), 1 << scale
    above = _decreasing_terms(peak, *stratum.steps(mode))
    below = _decreasing_terms(peak, *stratum.mirrored().steps(stratum.carriers - mode))
    return _Weights(mode - len(below), [*reversed(below), peak, *above]), mode


@lru_cache(maxsize=4096)
def _log_factorial(number: int, precision: int) -> Float:
    """The precision is that of the caller's context. Variants share their cohorts' sizes, so numbers recur."""
    return gmpy2.lngamma(number + 1)


def _log_weights(stratum: Stratum, j: int, total: int, scale: int) -> Float:
    """Return the logarithm of a sum of weights, which is `total` in units that give j case carriers 2^scale.

    It leaves out log(N! M!), which the odds ratio does not change.
    """
    cases, controls, carriers, odds_ratio = stratum
    cells = j, cases - j, carriers - j, controls - carriers + j
    precision = gmpy2.get_context().precision
    at_j = j * gmpy2.log(divide(*odds_ratio)) - sum(_log_factorial(cell, precision) for cell in cells)
    return at_j + gmpy2.log(divide(total, 1 << scale))


def _log_total_weight(stratum: Stratum, scale: int) -> Float:
    """Return `_log_weights` of all the weights. Their sum is that of `_window`, without the list of terms."""
    mode, peak = _mode(stratum), 1 << scale
    above = sum_of_decreasing_terms(peak, *stratum.steps(mode))
    below = sum_of_decreasing_terms(peak, *stratum.mirrored().steps(stratum.carriers - mode))
    return _log_weights(stratum, mode, above + below - peak, scale)


def _log_tail_of_one(stratum: Stratum, k: int, bits: int) -> Float:
    """Return log P[K >= k] for one study and a k past its mode. The tail's terms fall from the first on."""
    scale = bits + 2 * (stratum.carriers + 1).bit_length() + 18
    tail = sum_of_decreasing_terms(1 << scale, *stratum.steps(k))
    return _log_weights(stratum, k, tail, scale) - _log_total_weight(stratum, scale)


def _estimated_tail_bits(strata: Sequence[Stratum], k: int) -> float:
    """Estimate -log2 P[K >= k] by Chernoff's bound for a binomial law of the same mean. It is only a proposal."""
    carriers = sum(stratum.carriers for stratum in strata)
    mean = sum(map(_estimated_mean, strata))
    if k <= mean:
        return 0
    # A mean can be too close to its bound for a float, so each side gets a little more.
    sides = (k, mean + 1e-300), (carriers - k, carriers - mean + 1e-300)
    return sum(observed * (log2(observed) - log2(expected)) for observed, expected in sides if observed)


def _central_tilt(strata: Sequence[Stratum], k: int) -> Ratio:
    """A tilt of at least 1 that brings the mean of K near k. It is only a proposal: any tilt gives the same tail."""

    def tilt_of(exponent: float) -> Ratio:
        whole, part = divmod(exponent, 1)
        return round(2 ** (part + 30)) << int(whole), 1 << 30

    def shortfall(exponent: float) -> float:
        """How far the mean, as Cornfield estimates it, is below k - 1/2. The mean never reaches the largest k."""
        tilt = tilt_of(exponent)
        return k - 0.5 - sum(_estimated_mean(stratum.tilted(tilt)) for stratum in strata)

    if shortfall(0) <= 0.25:
        return 1, 1
    low, high = 0.0, 1.0
    while (gap := shortfall(high)) > 0.25:
        low, high = high, 2 * high
    exponent = high
    while abs(gap) > 0.25 and high - low > 2**-20:
        exponent = (low + high) / 2
        gap = shortfall(exponent)
        low, high = (exponent, high) if gap > 0 else (low, exponent)
    return tilt_of(exponent)


def _log_tail_by_windows(strata: Sequence[Stratum], k: int, bits: int) -> Float:
    tilt, depth = (1, 1), _estimated_tail_bits(strata, k)
    if depth > _UNTILTED_BITS:
        tilt, depth = _central_tilt(strata, k), 0
    tilted = [stratum.tilted(tilt) for stratum in strata]
    # Errors that are small beside a law's total add up when laws are convolved. Each window is short by less than
    # (its carriers + 1)^2 units in a total of 2^scale or more, and each product and the discounted sum lose under
    # one unit a term. So the mean E is within 2^(lost - scale), and `scale` rises until that is small beside it.
    lost = 2 * (sum(stratum.carriers for stratum in strata) + len(strata)).bit_length() + 3
    # E is seldom under 2^-depth / sqrt(n), and sqrt(n) is about 2^(lost/4).
    scale = bits + lost + 20 + lost // 4 + int(depth)
    while True:
        windows = [_window(stratum, scale) for stratum in tilted]
        discounted, total = _tail_of_sum([weights for weights, _ in windows], k, tilt, scale)
        if discounted << (scale - lost - bits - 16) >= total:
            break
        if depth:  # The estimate was too low, as it is where most people are carriers.
            tilt, depth = _central_tilt(strata, k), 0
            tilted = [stratum.tilted(tilt) for stratum in strata]
        else:
            scale *= 2
    logarithm = gmpy2.log(divide(discounted, total))
    if tilt != (1, 1):
        logarithm -= k * gmpy2.log(divide(*tilt))
        for stratum, moved, (window, mode) in zip(strata, tilted, windows, strict=True):
            logarithm += _log_weights(moved, mode, sum(window.terms), scale)
            logarithm -= _log_total_weight(stratum, scale)
    return min(logarithm, gmpy2.mpfr(0))


def log_tail(strata: Sequence[Stratum], k: int, bits: int) -> Float:
    """log P[K >= k], to within 2^-(bits + 14). Call it inside `working_precision(bits)`.

    Each stratum must have both carriers and non-carriers. The time grows as the square root of the carriers.
    """
    if _exact_size(strata) <= _EXACT_BITS:
        return gmpy2.log(divide(*_tail_of_sum(list(map(_exact_weights, strata)), k)))
    # Each stratum adds a few logarithms of up to 2^46, and with them their rounding errors.
    with working_precision(bits + 8 + len(strata).bit_length()):
        if len(strata) == 1 and k > _mode(strata[0]):
            return _log_tail_of_one(strata[0], k, bits)
        return _log_tail_by_windows(strata, k, bits)
