"""A result's named fields: exact for a data frame, and as the text that JSON, CSV and the web page share."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from exactgeom.io.numbers import decimal_text
from ps4.likelihood.bigfloat import BigFloat, number_text, points_text
from ps4.statistics.contingency import statistics_of

if TYPE_CHECKING:
    from ps4.verdicts.base import BaseEvidence
    from ps4.verdicts.combination import Combined
    from ps4.verdicts.study import Evidence

__all__ = ["FIELDS", "Field", "Value", "as_text", "study_values", "total_values", "verdict_values"]

type Value = BigFloat | Fraction | str | bool | None
type Field = str | bool | None
"""A value as it is written out. A number has become text."""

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
    "capped",
    "index_case",
)
_EMPTY: dict[str, Value] = dict.fromkeys(FIELDS)


def verdict_values(result: BaseEvidence) -> dict[str, Value]:
    """Return the fields that one study and a total have in common."""
    return {
        "lr": result.lr,
        "points": result.points,
        "applied_points": result.applied_points,
        "strength": result.strength,
        "withheld": result.withheld,
        "formula_strength": result.formula_strength,
        "joint_points": result.joint_points,
        "limited": result.limited,
        "capped": result.capped,
        "index_case": result.index_case,
    }


def study_values(result: Evidence) -> dict[str, Value]:
    """Return each of FIELDS, in order. This is where the table statistics are computed."""
    return {
        **_EMPTY,
        **verdict_values(result),
        "baseline_points": result.baseline_points,
        "likelihood_association": result.likelihood_association,
        "likelihood_non_association": result.likelihood_non_association,
        **vars(statistics_of(result.counts, result.digits)),
    }


def total_values(result: Combined) -> dict[str, Value]:
    """Return each of FIELDS, in order, and then `p_heterogeneity`. Those that only one table has are None."""
    return {**_EMPTY, **verdict_values(result), **vars(result.statistics)}


def as_text(values: Mapping[str, Value], digits: int) -> dict[str, Field]:
    """Write each number among the values to `digits` significant digits.

    >>> from ps4 import evidence
    >>> fields = as_text(study_values(evidence(10, 10000, 2, 10000)), 4)
    >>> fields["lr"], fields["ci_upper"], fields["acmg_2015"]
    ('33.28', '22.84', True)
    """
    fields: dict[str, Field] = {}
    for name, value in values.items():
        if value is None or isinstance(value, (str, bool)):
            fields[name] = value
        elif not isinstance(value, BigFloat):
            fields[name] = decimal_text(value, digits)
        elif "points" in fields and value is values["points"]:  # The applied and joint points often are.
            fields[name] = fields["points"]
        elif name.endswith("points"):
            fields[name] = points_text(value, digits)
        else:
            fields[name] = number_text(value, digits)
    return fields
