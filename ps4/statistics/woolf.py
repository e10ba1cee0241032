"""The observed odds ratio and Woolf's 95% interval."""

from fractions import Fraction

import gmpy2

from ps4.likelihood.inputs import Counts
from ps4.likelihood.normal import quantile
from ps4.likelihood.precision import Float, certified_sign, divide
from ps4.likelihood.targets import Ratio

__all__ = ["half_width", "has_empty_cell", "interval_is_between", "odds_ratio"]


def has_empty_cell(counts: Counts) -> bool:
    """Whether a cell of the table is 0, so that the odds ratio adds a half to all four."""
    k, cases, m, controls = counts
    return 0 in (k, cases - k, m, controls - m)


def _doubled_cells(counts: Counts) -> tuple[int, int, int, int]:
    """Return twice each cell, after a half is added to all four if one is 0."""
    k, cases, m, controls = counts
    added = 1 if has_empty_cell(counts) else 0
    return 2 * k + added, 2 * (cases - k) + added, 2 * m + added, 2 * (controls - m) + added


def odds_ratio(counts: Counts) -> Ratio:
    a, b, c, d = _doubled_cells(counts)
    return a * d, b * c


def half_width(counts: Counts, bits: int) -> Float:
    """Return z SE. The interval is the odds ratio times exp(-z SE) to exp(z SE)."""
    a, b, c, d = _doubled_cells(counts)
    variance = divide(2 * ((a + b) * c * d + (c + d) * a * b), a * b * c * d)
    return quantile(19, 20, bits) * gmpy2.sqrt(variance)


def interval_is_between(counts: Counts, low: Fraction, high: Fraction | None) -> bool:
    """Whether the interval lies above `low`, and below `high` if there is one."""
    above, below = odds_ratio(counts)
    u, v = low.as_integer_ratio()
    greater, lesser = above * v, below * u
    if high is not None:
        u, v = high.as_integer_ratio()
        if below * u * lesser < above * v * greater:
            greater, lesser = below * u, above * v
    # greater/lesser = r is the factor from the odds ratio to the nearer bound. As z^2 > 3, SE^2 > 1/(x + 1/2) for
    # any cell x, and log(r)^2 <= (r-1)^2/r, most rare variants are settled in integers.
    least = min(counts.cases, counts.controls)
    if greater <= lesser or (greater - lesser) ** 2 * (2 * least + 1) <= 6 * greater * lesser:
        return False
    return certified_sign(lambda bits: gmpy2.log(divide(greater, lesser)) - half_width(counts, bits)) >= 0
