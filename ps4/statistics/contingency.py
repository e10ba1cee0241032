"""The usual statistics of a two-by-two table, and the ACMG 2015 verdict."""

from dataclasses import dataclass
from fractions import Fraction

import gmpy2

from exactgeom.io.numbers import Number
from ps4.likelihood.inputs import Counts
from ps4.likelihood.normal import chi_squared_tail
from ps4.likelihood.precision import Real, bits_for, divided, real, working
from ps4.likelihood.targets import Ratio
from ps4.statistics.fisher import fisher
from ps4.statistics.woolf import half_width, interval_is_between, odds_ratio

__all__ = ["TableStatistics", "table_statistics", "yates_chi2"]

_ACMG_ODDS_RATIO = 5
_ACMG_LOWER_LIMIT = Fraction(1)


@dataclass(frozen=True)
class TableStatistics:
    """With no carriers, or nothing but carriers, the odds ratio, its interval and chi-squared are None."""

    odds_ratio: Fraction | None
    ci_lower: Real | None
    ci_upper: Real | None
    p_chi2: Real | None
    p_fisher: Real
    acmg_2015: bool


def yates_chi2(counts: Counts) -> Ratio:
    """Chi-squared with Yates's correction, clamped at zero."""
    k, cases, m, controls = counts
    people = cases + controls
    excess = max(0, 2 * abs(k * controls - m * cases) - people)
    return people * excess**2, 4 * cases * controls * (k + m) * (people - k - m)


def table_statistics(
    cases: Number, total_cases: Number, controls: Number, total_controls: Number, digits: int = 30
) -> TableStatistics:
    """The odds ratio with Woolf's 95% interval, the two tests' p-values, and whether PS4 is met under ACMG 2015.

    >>> table = table_statistics(10, 10000, 2, 10000)
    >>> table.odds_ratio, round(float(table.p_fisher), 4), table.acmg_2015
    (Fraction(4999, 999), 0.0385, True)
    """
    counts = Counts(cases, total_cases, controls, total_controls)
    bits = bits_for(digits)
    with working(bits):
        p_fisher = real(bits, *fisher(counts, bits))
        chi2, scale = yates_chi2(counts)
        if not scale:
            return TableStatistics(None, None, None, None, p_fisher, False)
        above, below = odds_ratio(counts)
        ratio, spread = divided(above, below), gmpy2.exp(half_width(counts, bits))
        # The guideline says above 5. Without a case carrier, the added halves alone could meet it.
        large = counts.cases > 0 and above > _ACMG_ODDS_RATIO * below
        return TableStatistics(
            Fraction(above, below),
            real(bits, ratio / spread),
            real(bits, ratio * spread),
            real(bits, *chi_squared_tail(divided(chi2, scale), 1, bits)),
            p_fisher,
            large and interval_is_between(counts, _ACMG_LOWER_LIMIT, None),
        )
