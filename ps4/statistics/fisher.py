"""Fisher's two-sided exact test, with equal probabilities decided exactly."""

import math
from bisect import bisect_left
from itertools import count
from operator import mul

import gmpy2
from gmpy2 import comb, mpfr

from ps4.likelihood.inputs import Counts
from ps4.likelihood.precision import (
    Float,
    ScaledFloat,
    certified_sign,
    divide,
    scaled_exp,
    sum_of_decreasing_terms,
)

__all__ = ["fisher"]

type Cells = tuple[int, int, int, int]
"""A table, row by row. Given its margins, its probability is in proportion to 1/(a! b! c! d!)."""

# Both are where the faster way changes. Neither affects accuracy.
_EXACT_CARRIERS = 120
_EXACT_STEPS = 200


def _exact_p_value(counts: Counts) -> ScaledFloat:
    k, cases, m, controls = counts
    n = k + m
    least = max(0, n - controls)
    weights = [math.comb(cases, least) * math.comb(controls, n - least)]
    for j in range(least, min(n, cases)):
        weights.append(weights[-1] * ((cases - j) * (n - j)) // ((j + 1) * (controls - n + j + 1)))
    observed = weights[k - least]
    return divide(sum(weight for weight in weights if weight <= observed), sum(weights)), 0


def _shifted(cells: Cells, steps: int) -> Cells:
    a, b, c, d = cells
    return a + steps, b - steps, c - steps, d + steps


def _log_factorials(numbers: tuple[int, ...]) -> Float:
    return sum(gmpy2.lngamma(x + 1) for x in numbers)


def _is_likelier(cells: Cells, steps: int) -> bool:
    """Whether the table that is `steps` away has a greater probability."""
    a, b, c, d = cells
    other = _shifted(cells, steps)
    if min(other) < 0 or sorted(other) == sorted(cells):
        return False
    found = (
        certified_sign(lambda _: _log_factorials(cells) - _log_factorials(other))
        if steps > _EXACT_STEPS
        else 0
    )
    if found:
        return found > 0
    return bool(comb(b, steps) * comb(c, steps) > comb(a + steps, steps) * comb(d + steps, steps))


def _first_as_rare(cells: Cells) -> int:
    """The fewest steps, across the mode, to a table that is no likelier. It may lie one past the last table."""

    def rarity(steps: int) -> float:
        return sum(math.lgamma(x + 1) for x in _shifted(cells, steps))

    # Floats only propose. The law is unimodal, so the two exact checks prove the answer.
    observed = rarity(0)
    steps = bisect_left(range(min(cells[1:3]) + 1), True, lo=1, key=lambda s: rarity(s) >= observed)
    while _is_likelier(cells, steps):
        steps += 1
    while steps > 1 and not _is_likelier(cells, steps - 1):
        steps -= 1
    return steps


def _outward_sum(cells: Cells, bits: int) -> Float:
    """The probability of this table and of those with a smaller first cell, over that of this table."""
    a, b, c, d = cells
    scale = bits + 16 + 2 * min(a, d).bit_length()
    ups, downs = (
        map(mul, range(a, 0, -1), range(d, 0, -1), strict=False),
        map(mul, count(b + 1), count(c + 1)),
    )
    return divide(sum_of_decreasing_terms(1 << scale, ups, downs), 1 << scale)


def fisher(counts: Counts, bits: int) -> ScaledFloat:
    """The total probability of the tables with these margins that are no likelier than this one."""
    k, cases, m, controls = counts
    if k + m <= _EXACT_CARRIERS:
        return _exact_p_value(counts)
    cells = a, b, c, d = k, cases - k, m, controls - m
    if a * d > (b + 1) * (c + 1):  # Above the mode: mirror the table.
        cells = a, b, c, d = b, a, d, c
    if b * c <= (a + 1) * (d + 1):  # At the mode.
        return mpfr(1), 0
    own = _log_factorials(cells)
    total = _outward_sum(cells, bits)
    a, b, c, d = other = _shifted(cells, _first_as_rare(cells))
    if min(other) >= 0:
        total += gmpy2.exp(own - _log_factorials(other)) * _outward_sum((b, a, d, c), bits)
    margins = _log_factorials((cases, controls, k + m, cases + controls - k - m))
    value, shift = scaled_exp(margins - gmpy2.lngamma(cases + controls + 1) - own)
    return value * total, shift
