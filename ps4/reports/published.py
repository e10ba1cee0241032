"""The numbers that Rowlands et al. (2024) print, beside the same numbers computed afresh."""

from decimal import Decimal
from fractions import Fraction

from exactgeom.io.comparisons import Comparison, ComparisonReport
from exactgeom.io.numbers import decimal_text
from ps4.statistics.contingency import table_statistics
from ps4.verdicts.fields import Field, as_text
from ps4.verdicts.points import BASE
from ps4.verdicts.study import Evidence, evidence, study_values

__all__ = ["reproduce", "scenarios", "slips"]

_COHORT = 10_000
_COLUMNS = ("odds_ratio", "ci_lower", "ci_upper", "p_chi2", "p_fisher", "acmg_2015", "lr", "points")
# Tables 2 and 3: case carriers, control carriers, then _COLUMNS, as printed.
_TABLES = """
 10   2   5.0  1.10  22.84  0.04      0.04      STRONG  33.28    4.8
100  20   5.0  3.12   8.15  4.71e-13  4.69e-14  STRONG  3.97e13  42.8
 20   2  10.0  2.34  42.87  2.87e-4   1.20e-4   STRONG  2.35e4   13.7
  5   1   5.0  0.58  42.82  0.22      0.22      None    5.29     2.3
  4   1   4.0  0.45  35.80  0.37      0.37      None    2.41     1.2
  9   2   4.5  0.97  20.85  0.07      0.07      None    16.79    3.9
  1   1   1.0  0.06  15.99  1.00      1.00      None    0.15     -2.6
  2   2   1.0  0.14   7.10  1.00      1.00      None    7.10e-2  -3.6
 10  10   1.0  0.42   2.40  1.00      1.00      None    3.75e-4  -10.8
  2   4   0.5  0.09   2.73  0.68      0.69      None    2.59e-3  -8.1
  2  10   0.2  0.04   0.91  0.04      0.04      None    1.55e-7  -21.4
"""
_PRINTED = {
    **{
        f"scenario {number}": ((int(k), int(m), 5), dict(zip(_COLUMNS, values, strict=True)))
        for number, (k, m, *values) in enumerate(map(str.split, _TABLES.strip().splitlines()), 1)
    },
    "reduced penetrance": (
        (12, 6, 2),
        {"lr": "5.5", "points": "2.3", "formula_strength": "pathogenic_moderate"},
    ),
    "high penetrance": ((12, 6, 4), {"formula_strength": "none"}),
}


def scenarios() -> dict[str, Evidence]:
    """Weigh Tables 2 and 3, and the text's example of 12 carriers against 6 at targets of 2 and 4."""
    return {
        name: evidence(k, _COHORT, m, _COHORT, association, digits=20)
        for name, ((k, m, association), _) in _PRINTED.items()
    }


def _compare(scenario: str, quantity: str, published: str, computed: Field) -> Comparison:
    if quantity == "acmg_2015":
        return Comparison(scenario, quantity, published, "STRONG" if computed else "None")
    if quantity == "formula_strength":
        return Comparison(scenario, "strength", published, str(computed))
    return Comparison(scenario, quantity, published, Decimal(str(computed)))


def reproduce() -> ComparisonReport:
    """Set every number of the paper's Tables 2 and 3 and of its example beside ours.

    >>> reproduce().comparisons[6].published, reproduce().comparisons[6].computed_text(6)
    ('33.28', '33.2794')
    """
    records = {name: as_text(study_values(result), result.digits) for name, result in scenarios().items()}
    comparisons = [
        _compare(name, quantity, published, records[name][quantity])
        for name, (_, printed) in _PRINTED.items()
        for quantity, published in printed.items()
    ]
    found = slips()
    remarks = "Slips in the paper:\n" + "".join(f"  {slip}\n" for slip in found)
    return ComparisonReport("ps4", "scenario", 6, comparisons, remarks, {"slips": found})


def slips() -> list[str]:
    """List the places where the paper's prose or Table 1 differs from its own results."""
    results = scenarios()
    first, second = (f"{results[f'scenario {i}'].points:.1f}" for i in (1, 2))
    upper = table_statistics(*results["scenario 6"].counts).ci_upper
    return [
        f"Table 1 prints 0.53 for 2.08^-4, which is {decimal_text(Fraction(*BASE) ** -4, 2)}.",
        f"The text gives scenarios 1-3 as 6.1 to 43.0 points. They are {first} to {second}, as in Table 2.",
        f"The text gives scenario 6 an upper limit of 20.84. It is {upper:.2f}, as in Table 2.",
    ]
