"""A result in plain words, for the terminal, the figure and the web page alike."""

from collections.abc import Mapping
from fractions import Fraction

from exactgeom.io.numbers import decimal_text
from ps4.verdicts.fields import Field, number_text, points_text, record
from ps4.verdicts.study import Evidence, sensitivity

__all__ = ["SENSITIVITY_HEADER", "cautions", "headline", "sections", "sensitivity_rows", "strength_words"]

SENSITIVITY_HEADER = ("Sensitivity analysis", "LR", "Points", "Applied strength")

_WITHHELD = {
    "no_carriers": "nobody in either group carries the variant, so the score reflects only the groups' sizes",
    "against_data": (
        "the score favours one hypothesis, but the counts fit the other at least as well, "
        "so it comes from the groups' sizes and the targets and not from the carriers"
    ),
    "intermediate_effect": (
        "the counts put the odds ratio between the two targets, with 95% confidence, so they fit neither hypothesis"
    ),
    "single_carrier": "the variant is seen in only one patient, or in only one person, which is too few to count",
    "not_robust": "with the confidence levels applied, the targets cross or the evidence changes direction",
}


def strength_words(strength: str) -> str:
    """
    >>> strength_words("benign_very_strong")
    'very strong, towards benign'
    """
    direction, _, grade = strength.partition("_")
    return f"{grade.replace('_', ' ')}, towards {direction}" if grade else "none"


def headline(result: Evidence) -> str:
    """The strength that may be applied."""
    if result.withheld:
        return f"PS4 evidence: none (withheld: {result.withheld})"
    points = points_text(result.applied_points, result.digits)
    return f"PS4 evidence: {strength_words(result.strength)} ({points} points)"


def _reasons_for_difference(fields: Mapping[str, Field]) -> list[str]:
    if fields["withheld"]:
        return [f"None of it is applied, because {_WITHHELD[str(fields['withheld'])]}."]
    reasons = []
    if fields["joint_points"] != fields["points"]:
        reasons.append(
            "That sum counts the formula's starting odds once for each study. "
            f"Weighed as one stratified table, the studies give {fields['joint_points']} points."
        )
    if fields["limited"]:
        variant = "a pathogenic" if str(fields["joint_points"]).startswith("-") else "a harmless"
        reasons.append(
            f"Less is applied, because an exact test shows that {variant} variant would give counts like these "
            "too often for the full score."
        )
    elif fields["applied_points"] != fields["joint_points"]:
        reasons.append("The confidence levels strengthen that score, so it is applied without them.")
    return reasons


def cautions(fields: Mapping[str, Field]) -> list[str]:
    """The paper's result and why it is not what is applied, or nothing if it is. `fields` are those of `verdict`."""
    reasons = _reasons_for_difference(fields)
    if not reasons:
        return []
    strength = strength_words(str(fields["formula_strength"]))
    return [
        f"The paper's formula gives an LR of {fields['lr']} and {fields['points']} points: {strength}.",
        *reasons,
    ]


def _target(relation: str, target: Fraction, level: Fraction | None, adjusted: str) -> str:
    stated = f"odds ratio {relation} {decimal_text(target, 15)}"
    return stated if level is None else f"{stated}; {adjusted} at {decimal_text(100 * level, 15)}% confidence"


def sections(result: Evidence) -> dict[str, list[tuple[str, str]]]:
    """Labelled values, under their headings."""
    fields, asked = record(result), result.hypotheses
    shown = {name: "not defined" if value is None else str(value) for name, value in fields.items()}
    high, low = (number_text(target, result.digits) for target in result.adjusted_targets)
    interval = f" (95% interval {shown['ci_lower']} to {shown['ci_upper']})" if fields["odds_ratio"] else ""
    return {
        "The paper's formula": [
            ("Likelihood ratio", shown["lr"]),
            ("Points", shown["points"]),
            ("Strength", strength_words(result.formula_strength)),
            ("Points before any carrier is counted", shown["baseline_points"]),
            ("Share of likelihood: association", shown["likelihood_association"]),
            ("Share of likelihood: non-association", shown["likelihood_non_association"]),
        ],
        "Table statistics": [
            ("Odds ratio", shown["odds_ratio"] + interval),
            ("P, chi-squared (Yates)", shown["p_chi2"]),
            ("P, Fisher (two-sided)", shown["p_fisher"]),
            ("PS4 under ACMG 2015", "met" if fields["acmg_2015"] else "not met"),
        ],
        "Inputs": [
            ("Carriers", str(result.counts)),
            ("Association", _target("at least", asked.association, asked.association_ci, high)),
            ("Non-association", _target("at most", asked.non_association, asked.non_association_ci, low)),
            ("Model and method", f"{asked.model}, {result.method}"),
        ],
    }


def sensitivity_rows(result: Evidence) -> list[tuple[str, str, str, str]]:
    return [
        (
            change.capitalize(),
            number_text(other.lr, other.digits),
            points_text(other.points, other.digits),
            f"none (withheld: {other.withheld})" if other.withheld else strength_words(other.strength),
        )
        for change, other in sensitivity(result).items()
    ]
