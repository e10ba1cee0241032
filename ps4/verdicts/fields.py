"""Results as the named decimal fields that JSON, CSV and the web page share."""

from math import ldexp
from typing import TypeAlias

import gmpy2

from exactgeom.io.numbers import decimal_text, lay_out_decimal
from exactgeom.io.output import json_text
from ps4.likelihood.precision import Real, bits_for, working
from ps4.likelihood.rational import rational_lr
from ps4.statistics.contingency import TableStatistics, table_statistics
from ps4.statistics.mantel_haenszel import StratifiedStatistics
from ps4.verdicts.combination import Combined
from ps4.verdicts.study import Evidence, sensitivity

__all__ = ["FIELDS", "Field", "calc_json", "number_text", "points_text", "record", "total_record", "verdict"]

Field: TypeAlias = str | bool | None

FIELDS = (
    "lr",
    "points",
    "applied_points",
    "strength",
    "withheld",
    "baseline_points",
    "likelihood_association",
    "likelihood_non_association",
    "odds_ratio",
    "ci_lower",
    "ci_upper",
    "p_chi2",
    "p_fisher",
    "acmg_2015",
    "formula_strength",
    "joint_points",
    "limited",
)


def _figures(value: Real, digits: int) -> tuple[str, int]:
    """The leading `digits` decimal digits of |value|, rounded, and the power of ten of the first."""
    _, mantissa, exponent, length = value._mpf_
    tens = 0
    if digits <= 10 and length < 500 and -500 < exponent < 500:
        # A double is within 2^-52 of the value, which is under 10^-5 of a unit in the tenth digit.
        text = f"{ldexp(mantissa, exponent):.{digits - 1}e}"
    else:
        with working(bits_for(digits) + int(exponent).bit_length()):
            if abs(exponent) < 2**20:
                size = gmpy2.exp2(exponent) * mantissa
            else:  # Past MPFR's range, take out a power of ten first.
                logarithm = exponent * gmpy2.log10(2)
                tens = int(logarithm)
                size = gmpy2.exp10(logarithm - tens) * mantissa
            text = f"{size:.{digits - 1}e}"
    figures, _, power = text.partition("e")
    return figures.replace(".", ""), int(power) + tens


def number_text(value: Real, digits: int) -> str:
    """An mpmath number to `digits` significant digits. Only zero prints as 0.

    >>> from mpmath import mpf
    >>> [number_text(mpf(x), 4) for x in ("0.5", "-1234.4", "99999", "3e-5", "2e-1000000000")]
    ['0.5000', '-1234', '1.000e5', '3.000e-5', '2.000e-1000000000']
    """
    negative, mantissa, _, _ = value._mpf_
    if not mantissa:
        return "0"
    return lay_out_decimal(*_figures(value, digits), digits, is_negative=bool(negative))


def points_text(value: Real, digits: int) -> str:
    """As `number_text`, but to no more than digits + 4 decimals: near zero, the bound on points is absolute."""
    _, mantissa, exponent, length = value._mpf_
    if mantissa and exponent + length < -12:
        digits = min(digits, digits + 5 + _figures(value, digits)[1])
    return number_text(value, digits) if digits > 0 else "0"


def verdict(result: Evidence | Combined) -> dict[str, Field]:
    """The fields that one study and a total have alike."""
    digits = result.digits
    points = points_text(result.points, digits)

    def text(value: Real) -> str:
        return points if value == result.points else points_text(value, digits)

    return {
        "lr": number_text(result.lr, digits),
        "points": points,
        "applied_points": text(result.applied_points),
        "strength": result.strength,
        "withheld": result.withheld,
        "formula_strength": result.formula_strength,
        "joint_points": text(result.joint_points),
        "limited": result.limited,
    }


def _optional_text(value: Real | None, digits: int) -> str | None:
    return None if value is None else number_text(value, digits)


def _odds_ratio_fields(statistics: TableStatistics | StratifiedStatistics, digits: int) -> dict[str, Field]:
    ratio = statistics.odds_ratio
    return {
        "odds_ratio": None if ratio is None else decimal_text(ratio, digits),
        "ci_lower": _optional_text(statistics.ci_lower, digits),
        "ci_upper": _optional_text(statistics.ci_upper, digits),
    }


def total_record(result: Combined) -> dict[str, Field]:
    """Each of FIELDS, in order, and then `p_heterogeneity`. Those that only a single table has are None."""
    return {
        **dict.fromkeys(FIELDS),
        **verdict(result),
        **_odds_ratio_fields(result.statistics, result.digits),
        "p_heterogeneity": _optional_text(result.statistics.p_heterogeneity, result.digits),
    }


def record(result: Evidence) -> dict[str, Field]:
    """Each of FIELDS, in order. This is where the table statistics are computed.

    >>> from ps4 import evidence
    >>> fields = record(evidence(10, 10000, 2, 10000, digits=4))
    >>> fields["lr"], fields["ci_upper"], fields["acmg_2015"]
    ('33.28', '22.84', True)
    """
    digits = result.digits
    table = table_statistics(*result.counts, digits)
    return {
        **dict.fromkeys(FIELDS),
        **verdict(result),
        "baseline_points": points_text(result.baseline_points, digits),
        "likelihood_association": number_text(result.likelihood_association, digits),
        "likelihood_non_association": number_text(result.likelihood_non_association, digits),
        **_odds_ratio_fields(table, digits),
        "p_chi2": _optional_text(table.p_chi2, digits),
        "p_fisher": number_text(table.p_fisher, digits),
        "acmg_2015": table.acmg_2015,
    }


def calc_json(result: Evidence) -> str:
    """One calculation in full: inputs, settings, FIELDS and the sensitivity analysis."""
    fields: dict[str, object] = {
        **result.counts._asdict(),
        **vars(result.hypotheses),
        "method": result.method,
        "digits": result.digits,
        **record(result),
    }
    if result.is_adjusted:
        high, low = (number_text(target, result.digits) for target in result.adjusted_targets)
        fields |= {"adjusted_association": high, "adjusted_non_association": low}
    if result.method == "rational":
        fields["lr_exact"] = rational_lr(result.counts, result.hypotheses)
    fields["sensitivity"] = [
        {"change": change, **other.counts._asdict(), **verdict(other)}
        for change, other in sensitivity(result).items()
    ]
    return json_text("ps4.calc", fields)
