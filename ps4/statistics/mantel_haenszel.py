"""The common odds ratio of several studies, and a test of whether they have one."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import gmpy2
from gmpy2 import mpq

from exactgeom.results import Columns, Result
from ps4.likelihood.bigfloat import BigFloat, to_bigfloat
from ps4.likelihood.inputs import Counts
from ps4.likelihood.normal import chi_squared_tail, quantile
from ps4.likelihood.precision import Float, bits_for, divide, working_precision
from ps4.likelihood.targets import Ratio, margin_odds
from ps4.statistics.display import as_columns, short_repr

__all__ = ["StratifiedStatistics", "stratified_statistics"]

_SPARE_BITS = 340
"""Within the limits on counts, an expected cell can be 2^-170 of its margin, and the statistic as large as 2^170."""


@dataclass(frozen=True, repr=False)
class StratifiedStatistics(Result):
    """The usual statistics of a stratified table. No halves are added to empty cells.

    Attributes
    ----------
    odds_ratio : Fraction or None
        Mantel and Haenszel's estimate. It is None where it is infinite or 0/0, as when no control is a carrier.
    ci_lower, ci_upper : mpmath number or None
        Its 95% interval, by the variance of Robins, Breslow and Greenland. They are None unless the odds ratio is
        positive.
    p_heterogeneity : mpmath number or None
        The p-value of Breslow and Day's test, with Tarone's correction, that the studies share one odds ratio. It
        also needs two studies with carriers.

    Examples
    --------
    >>> from ps4 import combine, evidence
    >>> combine([evidence(10, 10000, 2, 10000), evidence(9, 12000, 2, 12000)]).statistics.ci_lower > 1
    True
    """

    odds_ratio: Fraction | None
    ci_lower: BigFloat | None = None
    ci_upper: BigFloat | None = None
    p_heterogeneity: BigFloat | None = None

    def __repr__(self) -> str:
        return short_repr(self, vars(self))

    def _table(self) -> Columns:
        return as_columns(vars(self), [vars(self)])

    def _summary(self) -> list[str]:
        return [
            "The Mantel-Haenszel odds ratio with its 95% interval, and Breslow and Day's test of heterogeneity."
        ]


def _breslow_day(studies: Sequence[Counts], odds_ratio: Ratio, bits: int) -> Float:
    """The test's statistic. Tarone's correction is written as a sum of squares, so that nothing cancels in it."""
    residuals: list[Float] = []
    variances: list[Float] = []
    for k, cases, m, controls in studies:
        a, b = margin_odds(cases, controls, k + m, odds_ratio, bits)
        # The cells that the common odds ratio expects, each times a + b.
        cells = (k + m) * a, (k + m) * b, cases * (a + b) - (k + m) * a, controls * (a + b) - (k + m) * b
        residuals.append(divide(k * (a + b) - cells[0], a + b))
        variances.append(1 / sum(divide(a + b, cell) for cell in cells))
    drift = sum(residuals) / sum(variances)
    pairs = zip(residuals, variances, strict=True)
    return sum((residual - drift * variance) ** 2 / variance for residual, variance in pairs)


def stratified_statistics(studies: Sequence[Counts], digits: int) -> StratifiedStatistics:
    """The Mantel-Haenszel odds ratio of the studies, with its interval and a test of heterogeneity.

    >>> stratified_statistics([Counts(90, 9000, 10, 1000), Counts(1, 1000, 9, 9000)], 10).odds_ratio
    Fraction(1, 1)
    """
    informative = [counts for counts in studies if counts.cases + counts.controls]
    # With the cells a, b, c, d and T people, the usual letters are R = ad/T, S = bc/T, P = (a+d)/T and Q = 1 - P.
    sum_r = sum_s = sum_pr = sum_qs = mpq(0)
    for k, cases, m, controls in informative:
        people, concordant = cases + controls, k + controls - m
        r, s = mpq(k * (controls - m), people), mpq(m * (cases - k), people)
        sum_r, sum_s = sum_r + r, sum_s + s
        sum_pr, sum_qs = sum_pr + r * concordant / people, sum_qs + s * (people - concordant) / people
    if not (sum_r and sum_s):
        return StratifiedStatistics(Fraction(0) if sum_s else None)
    sum_ps_qr = sum_r + sum_s - sum_pr - sum_qs
    variance = (sum_pr / sum_r**2 + sum_ps_qr / (sum_r * sum_s) + sum_qs / sum_s**2) / 2
    above, below = map(int, (sum_r / sum_s).as_integer_ratio())
    bits = bits_for(digits)
    with working_precision(bits):
        ratio, spread = divide(above, below), gmpy2.exp(quantile(19, 20, bits) * gmpy2.sqrt(variance))
        lower, upper = to_bigfloat(bits, ratio / spread), to_bigfloat(bits, ratio * spread)
    p_value = None
    if len(informative) > 1:
        with working_precision(bits + _SPARE_BITS):
            statistic = _breslow_day(informative, (above, below), bits + _SPARE_BITS)
        tail_bits = bits + max(0, gmpy2.get_exp(statistic))  # The tail has a factor of exp(-statistic/2).
        with working_precision(tail_bits):
            p_value = to_bigfloat(bits, *chi_squared_tail(statistic, len(informative) - 1, tail_bits))
    return StratifiedStatistics(Fraction(above, below), lower, upper, p_value)
