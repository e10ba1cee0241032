"""A result in plain words, for the terminal, the notebook, the figure and the web page alike."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from exactgeom.io.numbers import decimal_text
from ps4.likelihood.bigfloat import number_text, points_text
from ps4.likelihood.inputs import Counts, Hypotheses
from ps4.statistics.woolf import has_empty_cell
from ps4.verdicts.base import BaseEvidence
from ps4.verdicts.fields import Field, as_text, verdict_values

__all__ = [
    "SENSITIVITY_HEADER",
    "applied_strength",
    "cautions",
    "headline",
    "index_case_words",
    "lower_target_sentence",
    "sections",
    "sensitivity_rows",
    "stratified_sentence",
    "strength_words",
    "verdict_sentences",
    "withheld_words",
]

SENSITIVITY_HEADER = ("Sensitivity analysis", "LR", "Points", "Applied strength")

_WITHHELD_BRIEFLY = {
    "no_carriers": "seen in nobody",
    "against_data": "not borne out by the counts",
    "intermediate_effect": "odds ratio between the targets",
    "single_carrier": "seen in only one patient",
    "not_robust": "lost at the confidence limits",
    "too_few_carriers": "too few carriers for the panel's rule",
}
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
    "too_few_carriers": "the panel's own rule asks for more carriers",
}


def strength_words(strength: str) -> str:
    """Put the code of a strength into words.

    >>> strength_words("benign_very_strong")
    'very strong, towards benign'
    """
    direction, _, grade = strength.partition("_")
    return f"{grade.replace('_', ' ')}, towards {direction}" if grade else "none"


def index_case_words(index_case: bool) -> str:
    """Say how the variant is taken to have been chosen."""
    if index_case:
        return "one patient brought the variant to attention, and is not counted as evidence"
    return "none, as the variant was chosen without looking at these cases"


def applied_strength(result: BaseEvidence) -> str:
    """Name the strength that may be applied. If it is withheld, give the reason in words and then as its code."""
    if not result.withheld:
        return strength_words(result.strength)
    return f"none, {withheld_words(result)} (withheld: {result.withheld})"


def withheld_words(result: BaseEvidence) -> str:
    """Say in a few words why a result is withheld."""
    if result.withheld == "single_carrier" and not result._strata.case_carriers:
        return "seen in only one control"
    return _WITHHELD_BRIEFLY[str(result.withheld)]


def headline(result: BaseEvidence, digits: int) -> str:
    """Write the first line of a report, which says what may be applied."""
    if result.withheld:
        return f"PS4 evidence: {applied_strength(result)}"
    return f"PS4 evidence: {applied_strength(result)} ({points_text(result.applied_points, digits)} points)"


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
        is_benign = str(fields["joint_points"]).startswith("-")
        condition = ""
        if fields["index_case"] and not is_benign:
            condition = ", once the patient who brought it to attention is set aside"
        reasons.append(
            f"Less is applied, because an exact test shows that a {'pathogenic' if is_benign else 'harmless'} "
            f"variant would give counts like these too often for the full score{condition}."
        )
    if fields["capped"]:
        reasons.append("The panel's own rule caps the applied points.")
    elif not fields["limited"] and fields["applied_points"] != fields["joint_points"]:
        reasons.append("The confidence levels strengthen that score, so it is applied without them.")
    return reasons


def cautions(fields: Mapping[str, Field]) -> list[str]:
    """Give the paper's result and say why it is not what is applied. If it is, there is nothing to say."""
    reasons = _reasons_for_difference(fields)
    if not reasons:
        return []
    strength = strength_words(str(fields["formula_strength"]))
    return [
        f"The paper's formula gives an LR of {fields['lr']} and {fields['points']} points: {strength}.",
        *reasons,
    ]


def verdict_sentences(result: BaseEvidence, digits: int) -> list[str]:
    """Return the headline, followed by any cautions."""
    return [headline(result, digits), *cautions(as_text(verdict_values(result), digits))]


def lower_target_sentence(target: str) -> str:
    return f"To test for reduced penetrance, try a target of association of {target}."


def stratified_sentence(fields: Mapping[str, Field]) -> str:
    """State a total's odds ratio and its test of heterogeneity."""
    sentence = f"Mantel-Haenszel odds ratio {fields['odds_ratio'] or 'not defined'}"
    if fields["ci_lower"]:
        sentence += f" (95% interval {fields['ci_lower']} to {fields['ci_upper']})"
    return f"{sentence}; P for heterogeneity {fields['p_heterogeneity'] or 'not defined'}."


def _target(relation: str, target: Fraction, level: Fraction | None, adjusted: str) -> str:
    stated = f"odds ratio {relation} {decimal_text(target, 15)}"
    return stated if level is None else f"{stated}; {adjusted} at {decimal_text(100 * level, 15)}% confidence"


def sections(
    fields: Mapping[str, Field],
    counts: Counts,
    asked: Hypotheses,
    adjusted_targets: Sequence[str],
    method: str,
) -> dict[str, list[tuple[str, str]]]:
    """Return the numbers behind one study's verdict as labelled values, under their headings."""
    shown = {name: "not defined" if value is None else str(value) for name, value in fields.items()}
    high, low = adjusted_targets
    interval = f" (95% interval {shown['ci_lower']} to {shown['ci_upper']})" if fields["odds_ratio"] else ""
    if fields["odds_ratio"] and has_empty_cell(counts):
        interval += "; a half was added to each cell, as one is 0"
    return {
        "The paper's formula": [
            ("Likelihood ratio", shown["lr"]),
            ("Points", shown["points"]),
            ("Strength", strength_words(shown["formula_strength"])),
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
            ("Carriers", str(counts)),
            ("Association", _target("at least", asked.association, asked.association_ci, high)),
            ("Non-association", _target("at most", asked.non_association, asked.non_association_ci, low)),
            ("Index case", index_case_words(asked.index_case)),
            ("Model and method", f"{asked.model}, {method}"),
        ],
    }


def sensitivity_rows(changes: Mapping[str, BaseEvidence], digits: int) -> list[tuple[str, str, str, str]]:
    """Return a row under SENSITIVITY_HEADER for each change."""
    return [
        (
            change.capitalize(),
            number_text(other.lr, digits),
            points_text(other.points, digits),
            applied_strength(other),
        )
        for change, other in changes.items()
    ]
