"""The usual statistics of a two-by-two table, and the ACMG 2015 verdict."""

from dataclasses import dataclass
from fractions import Fraction

import gmpy2

from exactgeom.io.numbers import Number
from exactgeom.results import Columns, Result
from ps4.likelihood.bigfloat import BigFloat, to_bigfloat
from ps4.likelihood.inputs import Counts
from ps4.likelihood.normal import chi_squared_tail
from ps4.likelihood.precision import bits_for, check_digits, divide, working_precision
from ps4.likelihood.targets import Ratio
from ps4.statistics.display import as_columns, short_repr
from ps4.statistics.fisher import fisher
from ps4.statistics.woolf import half_width, interval_is_between, odds_ratio

__all__ = ["TableStatistics", "statistics_of", "table_statistics", "yates_chi2"]

_ACMG_ODDS_RATIO = 5
_ACMG_LOWER_LIMIT = Fraction(1)


@dataclass(frozen=True, repr=False)
class TableStatistics(Result):
    """The usual statistics of a two-by-two table.

    With no carriers, or nothing but carriers, the odds ratio, its interval and `p_chi2` are None.

    Attributes
    ----------
    odds_ratio : Fraction or None
        If a cell is 0, a half is first added to all four.
    ci_lower, ci_upper : mpmath number or None
        Woolf's 95% interval for the odds ratio.
    p_chi2 : mpmath number or None
        The p-value of the chi-squared test, with Yates's correction.
    p_fisher : mpmath number
        The p-value of Fisher's two-sided exact test.
    acmg_2015 : bool
        Whether a case is a carrier, the odds ratio is above 5 and its interval leaves out 1.

    Examples
    --------
    >>> table_statistics(0, 100, 0, 100)
    TableStatistics(odds_ratio=None, ci_lower=None, ci_upper=None, p_chi2=None, p_fisher=1, acmg_2015=False)
    """

    odds_ratio: Fraction | None
    ci_lower: BigFloat | None
    ci_upper: BigFloat | None
    p_chi2: BigFloat | None
    p_fisher: BigFloat
    acmg_2015: bool

    def __repr__(self) -> str:
        return short_repr(self, vars(self))

    def _table(self) -> Columns:
        return as_columns(vars(self), [vars(self)])

    def _summary(self) -> list[str]:
        return [f"PS4 under ACMG 2015 is {'met' if self.acmg_2015 else 'not met'}."]


def yates_chi2(counts: Counts) -> Ratio:
    """Return chi-squared with Yates's correction, clamped at zero."""
    k, cases, m, controls = counts
    people = cases + controls
    excess = max(0, 2 * abs(k * controls - m * cases) - people)
    return people * excess**2, 4 * cases * controls * (k + m) * (people - k - m)


def table_statistics(
    cases: Number, total_cases: Number, controls: Number, total_controls: Number, digits: int = 30
) -> TableStatistics:
    """Compute the odds ratio with its interval, two p-values, and whether PS4 is met under ACMG 2015.

    Parameters
    ----------
    cases, total_cases : int
        The carriers among the cases, and the number of cases. Text and numpy's integers are accepted too.
    controls, total_controls : int
        The same for the controls.
    digits : int, default 30
        The significant digits that are right in every number, up to 1,000.

    Returns
    -------
    TableStatistics

    Examples
    --------
    >>> table = table_statistics(10, 10000, 2, 10000)
    >>> table.odds_ratio, round(float(table.p_fisher), 4), table.acmg_2015
    (Fraction(4999, 999), 0.0385, True)
    """
    return statistics_of(Counts(cases, total_cases, controls, total_controls), check_digits(digits))


def statistics_of(counts: Counts, digits: int) -> TableStatistics:
    """Compute `table_statistics` from inputs that have been checked."""
    bits = bits_for(digits)
    with working_precision(bits):
        p_fisher = to_bigfloat(bits, *fisher(counts, bits))
        chi2, scale = yates_chi2(counts)
        if not scale:
            return TableStatistics(None, None, None, None, p_fisher, False)
        above, below = odds_ratio(counts)
        ratio, spread = divide(above, below), gmpy2.exp(half_width(counts, bits))
        # The guideline says above 5. Without a case carrier, the added halves alone could meet it.
        large = counts.cases > 0 and above > _ACMG_ODDS_RATIO * below
        return TableStatistics(
            Fraction(above, below),
            to_bigfloat(bits, ratio / spread),
            to_bigfloat(bits, ratio * spread),
            to_bigfloat(bits, *chi_squared_tail(divide(chi2, scale), 1, bits)),
            p_fisher,
            large and interval_is_between(counts, _ACMG_LOWER_LIMIT, None),
        )
