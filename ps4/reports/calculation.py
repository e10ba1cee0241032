"""One calculation in full, as the text and the JSON of `ps4 calc`."""

from collections.abc import Sequence
from dataclasses import asdict
from textwrap import fill

from exactgeom.io.numbers import decimal_text, fraction_text
from exactgeom.io.output import json_text
from exactgeom.io.terminal import printable, text_table
from ps4.likelihood.bigfloat import number_text, points_text
from ps4.likelihood.rational import rational_lr
from ps4.verdicts import wording
from ps4.verdicts.assessment import Assessment
from ps4.verdicts.combination import Combined, total_values
from ps4.verdicts.fields import as_text, verdict_values
from ps4.verdicts.study import Evidence, labelled_values, sensitivity, study_values

__all__ = [
    "calc_json",
    "calc_text",
    "opening_sentences",
    "studies_table",
    "study_sections",
    "targets_table",
    "total_sentence",
]

_FRACTION_CARRIERS = 50
"""With more carriers than this, the exact fraction is too long for a terminal."""


def study_sections(result: Evidence, assessment: Assessment) -> dict[str, list[tuple[str, str]]]:
    """Return one study's labelled values under their headings, with the options that bear on them."""
    sections = labelled_values(result, result.digits)
    if (enrichment := assessment.studies[0].enrichment) is not None:
        factor = decimal_text(enrichment, 15)
        sections["Inputs"].append(
            ("Enrichment", f"{factor}, by which the target of association was multiplied")
        )
    if phrases := assessment.rules.phrases():
        sections["Inputs"].append(("The panel's rules", "; ".join(phrases)))
    if result.method == "rational":
        fraction = "long; see --format json"
        if result.counts.cases + result.counts.controls <= _FRACTION_CARRIERS:
            fraction = fraction_text(rational_lr(result.counts, result.hypotheses))
        sections["The exact fraction"] = [("Likelihood ratio", fraction)]
    return sections


def _study_blocks(result: Evidence, assessment: Assessment) -> list[str]:
    sections = study_sections(result, assessment)
    width = max(len(label) for rows in sections.values() for label, _ in rows)
    blocks = [
        "\n".join([title, *(f"  {label:<{width}}  {value}" for label, value in rows)])
        for title, rows in sections.items()
    ]
    if changes := wording.sensitivity_rows(sensitivity(result), result.digits):
        blocks.append(text_table(wording.SENSITIVITY_HEADER, changes, right=(1, 2)).rstrip())
    return blocks


def studies_table(result: Combined) -> tuple[Sequence[str], Sequence[Sequence[str]]]:
    """Return a header, and a row for each study on its own."""
    digits = result.digits
    rows = [
        (
            str(number),
            str(study.counts),
            decimal_text(study.hypotheses.association, 15),
            points_text(study.points, digits),
            wording.applied_strength(study),
        )
        for number, study in enumerate(result.studies, 1)
    ]
    header = "Study", "Carriers", "Target", "Points", "Applied strength on its own"
    return header, rows


def total_sentence(result: Combined) -> str:
    """State the studies' common odds ratio, and whether they differ."""
    return wording.stratified_sentence(as_text(total_values(result), result.digits))


def targets_table(assessment: Assessment) -> tuple[Sequence[str], Sequence[Sequence[str]]]:
    """Return a header, and a row for each target of association."""
    digits, header = (
        assessment.digits,
        ["Target of association", "LR", "Points", "Applied points", "Applied strength"],
    )
    rows = [
        [
            decimal_text(high, 15),
            number_text(result.lr, digits),
            points_text(result.points, digits),
            points_text(result.applied_points, digits),
            wording.applied_strength(result),
        ]
        for high, result in zip(assessment.targets, assessment.results, strict=True)
    ]
    if assessment.classifications:
        header.append("Class")
        for row, total in zip(rows, assessment.classifications, strict=True):
            row.append(total.classification.replace("_", " "))
    return header, rows


def opening_sentences(assessment: Assessment) -> list[str]:
    """Return the headline, which names its target if there are several, and then what its reader must know."""
    headline, *others = assessment.sentences(assessment.digits)
    if len(assessment.targets) > 1:
        headline += f", at a target of {decimal_text(assessment.targets[0], 15)}"
    return [headline, *others]


def calc_text(assessment: Assessment) -> str:
    """Write the verdict, the reasons for it and the numbers behind it, and end with the record."""
    result = assessment.evidence
    headline, *others = opening_sentences(assessment)
    blocks = ["\n".join([headline, *(fill(sentence, 110) for sentence in others)])]
    if len(assessment.targets) > 1:
        blocks.append(text_table(*targets_table(assessment), right=range(4)).rstrip())
    if isinstance(result, Evidence):
        blocks += _study_blocks(result, assessment)
    else:
        blocks.append(text_table(*studies_table(result), right=(2, 3)) + total_sentence(result))
    return "\n\n".join([*blocks, printable(assessment.record)]) + "\n"


def _study_fields(result: Evidence) -> dict[str, object]:
    digits = result.digits
    fields: dict[str, object] = {**as_text(study_values(result), digits)}
    if result.is_adjusted:
        high, low = (number_text(target, digits) for target in result.adjusted_targets)
        fields |= {"adjusted_association": high, "adjusted_non_association": low}
    if result.method == "rational":
        fields["lr_exact"] = rational_lr(result.counts, result.hypotheses)
    return fields


def calc_json(assessment: Assessment) -> str:
    """Write the inputs, the settings, every field of the result and the record."""
    result, digits, first = assessment.evidence, assessment.digits, assessment.studies[0]
    settings = {
        **asdict(first.hypotheses),
        **vars(assessment.rules),
        "method": assessment.method,
        "digits": digits,
    }
    fields: dict[str, object] = {"variant": assessment.variant}
    if isinstance(result, Evidence):
        fields |= {
            **result.counts._asdict(),
            **settings,
            "enrichment": first.enrichment,
            **_study_fields(result),
        }
        fields["sensitivity"] = [
            {"change": change, **other.counts._asdict(), **as_text(verdict_values(other), digits)}
            for change, other in sensitivity(result).items()
        ]
    else:
        fields |= {**settings, **as_text(total_values(result), digits)}
        fields["studies"] = [
            {**study.counts._asdict(), "enrichment": study.enrichment, **_study_fields(alone)}
            for study, alone in zip(assessment.studies, result.studies, strict=True)
        ]
    classes = [as_text(vars(total), digits) for total in assessment.classifications] or [{}] * len(
        assessment.targets
    )
    fields |= classes[0]
    if len(assessment.targets) > 1:
        fields["targets"] = [
            {"association": high, **as_text(verdict_values(one), digits), **total}
            for high, one, total in zip(assessment.targets, assessment.results, classes, strict=True)
        ]
    lower = assessment.try_association
    fields |= {
        "try_association": decimal_text(lower) if lower else None,
        "notes": assessment.notes,
        "record": assessment.record,
    }
    return json_text("ps4.calc", fields)
