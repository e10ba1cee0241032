"""A result's named fields: exact for a data frame, and as the text that JSON, CSV and the web page share."""

from collections.abc import Mapping
from fractions import Fraction

from exactgeom.io.numbers import decimal_text
from ps4.likelihood.bigfloat import BigFloat, number_text, points_text
from ps4.verdicts.base import BaseEvidence

__all__ = ["FIELDS", "NO_VALUES", "Field", "Value", "as_text", "verdict_values"]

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
NO_VALUES: dict[str, Value] = dict.fromkeys(FIELDS)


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


def as_text(values: Mapping[str, Value], digits: int) -> dict[str, Field]:
    """Write each number among the values to `digits` significant digits.

    >>> from ps4 import evidence
    >>> fields = as_text(verdict_values(evidence(10, 10000, 2, 10000)), 4)
    >>> fields["lr"], fields["withheld"]
    ('33.28', None)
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
