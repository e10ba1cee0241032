"""One calculation in full, as the text and the JSON of `ps4 calc`."""

from dataclasses import asdict
from textwrap import fill

from exactgeom.io.numbers import fraction_text
from exactgeom.io.output import json_text
from exactgeom.io.terminal import text_table
from ps4.likelihood.bigfloat import number_text
from ps4.likelihood.rational import rational_lr
from ps4.verdicts import wording
from ps4.verdicts.fields import as_text, study_values, verdict_values
from ps4.verdicts.study import Evidence, sensitivity

__all__ = ["calc_json", "calc_text"]

_FRACTION_CARRIERS = 50
"""With more carriers than this, the exact fraction is too long for a terminal."""


def calc_text(result: Evidence) -> str:
    """Write the verdict, the reasons for it, the numbers behind it and the sensitivity analysis."""
    digits = result.digits
    sections = wording.sections(result, digits)
    if result.method == "rational":
        fraction = "long; see --format json"
        if result.counts.cases + result.counts.controls <= _FRACTION_CARRIERS:
            fraction = fraction_text(rational_lr(result.counts, result.hypotheses))
        sections["The exact fraction"] = [("Likelihood ratio", fraction)]
    width = max(len(label) for rows in sections.values() for label, _ in rows)
    headline, *cautions = wording.verdict_sentences(result, digits)
    blocks = ["\n".join([headline, *(fill(caution, 110) for caution in cautions)])]
    for title, rows in sections.items():
        blocks.append("\n".join([title, *(f"  {label:<{width}}  {value}" for label, value in rows)]))
    if changes := wording.sensitivity_rows(sensitivity(result), digits):
        blocks.append(text_table(wording.SENSITIVITY_HEADER, changes, right=(1, 2)).rstrip())
    return "\n\n".join(blocks) + "\n"


def calc_json(result: Evidence) -> str:
    """Write the inputs, the settings, every field of the result and the sensitivity analysis."""
    digits = result.digits
    fields: dict[str, object] = {
        **result.counts._asdict(),
        **asdict(result.hypotheses),
        "method": result.method,
        "digits": digits,
        **as_text(study_values(result), digits),
    }
    if result.is_adjusted:
        high, low = (number_text(target, digits) for target in result.adjusted_targets)
        fields |= {"adjusted_association": high, "adjusted_non_association": low}
    if result.method == "rational":
        fields["lr_exact"] = rational_lr(result.counts, result.hypotheses)
    fields["sensitivity"] = [
        {"change": change, **other.counts._asdict(), **as_text(verdict_values(other), digits)}
        for change, other in sensitivity(result).items()
    ]
    return json_text("ps4.calc", fields)
