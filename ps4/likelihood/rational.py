"""The rational method: both likelihoods as fractions. It shares no sum with `series`."""

from fractions import Fraction
from math import gcd

from gmpy2 import mpq, mpz

from exactgeom.big_fractions import fraction_in_lowest_terms
from exactgeom.errors import InputError
from ps4.likelihood.inputs import Counts, Hypotheses
from ps4.likelihood.precision import ScaledFloat, divide
from ps4.likelihood.strata import StratifiedTable
from ps4.likelihood.targets import Ratio, check_model

__all__ = [
    "binomial_sum",
    "check_available",
    "exact_lr",
    "likelihoods",
    "lr_ratio",
    "rational_lr",
    "why_unavailable",
]

MAX_BITS = 2**25
"""The limit on the length of a likelihood's denominator, before it is reduced."""


def _split(start: int, end: int, trials: int, a: int, b: int) -> tuple[int, int, int]:
    """Return P, Q and S: the steps from `start` to `end` multiply a term by P/Q, and add S/Q times it to the sum."""
    if end - start == 1:
        up = (trials - start) * a
        return up, end * b, up
    middle = (start + end) // 2
    p1, q1, s1 = _split(start, middle, trials, a, b)
    p2, q2, s2 = _split(middle, end, trials, a, b)
    return p1 * p2, q1 * q2, s1 * q2 + p1 * s2


def binomial_sum(k: int, trials: int, a: int, b: int) -> Ratio:
    """P[Bin(trials, a/(a+b)) <= k], by binary splitting. The ratio is not reduced.

    >>> Fraction(*binomial_sum(1, 3, 1, 2))
    Fraction(20, 27)
    """
    _, q, s = _split(0, k, trials, a, b) if k else (1, 1, 0)
    return b**trials * (q + s), (a + b) ** trials * q


def lr_ratio(k: int, m: int, high: Ratio, low: Ratio) -> Ratio:
    """P[Bin(n+1, p1) <= k] / P[Bin(n+1, p0) >= k+1], from the odds of p1 and p0. It is not reduced."""
    (above, whole_above), (below, whole_below) = _shares(k, m, high, low)
    return above * whole_below, below * whole_above


def _shares(k: int, m: int, high: Ratio, low: Ratio) -> tuple[Ratio, Ratio]:
    return binomial_sum(k, k + m + 1, *high), binomial_sum(m, k + m + 1, *low[::-1])


def _reduced(odds: Ratio) -> Ratio:
    divisor = gcd(*odds)
    return mpz(odds[0] // divisor), mpz(odds[1] // divisor)


def likelihoods(k: int, m: int, high: Ratio, low: Ratio, bits: int) -> tuple[ScaledFloat, ScaledFloat]:
    """Compute what `series.likelihoods` does, by rounding the exact fractions."""
    above, below = _shares(k, m, _reduced(high), _reduced(low))
    return (divide(*above), 0), (divide(*below), 0)


def why_unavailable(table: StratifiedTable) -> str | None:
    """Say why the table has no exact fraction to give, or return None if it has one."""
    if not table.is_rational():
        return "the LR is not rational with a confidence level, nor as a rule under the margins model"
    trials = table.case_carriers + table.control_carriers + 1
    length = max(sum(_reduced(odds)).bit_length() for odds in table.odds(0))
    if trials * (length + trials.bit_length()) > MAX_BITS:
        return f"the exact fractions are past the limit of {MAX_BITS:,} bits"
    return None


def check_available(table: StratifiedTable) -> None:
    if cause := why_unavailable(table):
        raise InputError(f"{cause}; use the series method")


def exact_lr(table: StratifiedTable) -> Ratio:
    high, low = table.odds(0)
    return lr_ratio(table.case_carriers, table.control_carriers, _reduced(high), _reduced(low))


def rational_lr(counts: Counts, hypotheses: Hypotheses) -> Fraction:
    """Compute the likelihood ratio as an exact fraction.

    Parameters
    ----------
    counts : Counts
    hypotheses : Hypotheses

    Returns
    -------
    Fraction

    Raises
    ------
    InputError
        If the ratio is irrational, as it is with a confidence level, or its fraction is too long.

    Examples
    --------
    >>> rational_lr(Counts.of(1, 10000, 1, 10000), Hypotheses.of(5, 1))
    Fraction(4, 27)
    """
    check_model(counts, hypotheses)
    table = StratifiedTable([(counts, hypotheses)])
    check_available(table)
    lr = mpq(*exact_lr(table))
    return fraction_in_lowest_terms(lr.numerator, lr.denominator)
