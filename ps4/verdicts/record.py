"""Two sentences that can be pasted into a variant's file: what was seen, and what it is worth."""

from collections.abc import Sequence
from fractions import Fraction

from exactgeom.io.numbers import decimal_text
from ps4.about import __version__
from ps4.cohorts.studies import Study
from ps4.likelihood.bigfloat import number_text, points_text
from ps4.likelihood.inputs import Hypotheses
from ps4.verdicts.base import BaseEvidence
from ps4.verdicts.classification import Classification
from ps4.verdicts.wording import applied_strength, withheld_words

__all__ = ["conclusion", "observation"]

_DIGITS = 3


def _stated(number: Fraction) -> str:
    return decimal_text(number, 15)


def _counts(study: Study) -> str:
    text = "{:,}/{:,} cases and {:,}/{:,} controls".format(*study.counts)
    return (
        text
        if study.enrichment is None or study.enrichment == 1
        else f"{text} (enrichment factor {_stated(study.enrichment)})"
    )


def observation(variant: str | None, studies: Sequence[Study], notes: Sequence[str]) -> str:
    """State the counts."""
    sentence = f"{variant or 'The variant'} was seen in "
    if len(studies) > 1:
        sentence += f"{len(studies)} independent studies, weighed as one stratified table: in "
    sentence += "; ".join(map(_counts, studies))
    if notes := [note.rstrip(".").replace(". C", ", c") for note in notes]:
        sentence += f" ({'; '.join(note[0].lower() + note[1:] for note in notes)})"
    return f"{sentence}."


def _verdict(result: BaseEvidence, digits: int) -> str:
    formula = f"LR {number_text(result.lr, digits)}"
    if result.withheld or result.applied_points != result.points:
        formula += f" and {points_text(result.points, digits)} points by the published formula"
    if result.withheld:
        return f"withheld ({withheld_words(result)}; {formula})"
    points = f"{points_text(result.applied_points, digits)} points"
    if result.capped:
        points += ", capped by the panel's rule"
    elif result.limited:
        points += ", limited by the exact conditional test"
    return f"{applied_strength(result)} ({points}; {formula})"


def conclusion(
    hypotheses: Hypotheses,
    targets: Sequence[Fraction],
    results: Sequence[BaseEvidence],
    classifications: Sequence[Classification],
) -> str:
    """State the points at each target, any limit, the method and the version."""
    digits = min(results[0].digits, _DIGITS)
    verdicts = []
    for index, (high, result) in enumerate(zip(targets, results, strict=True)):
        low = _stated(hypotheses.non_association)
        verdict = (
            f"{_verdict(result, digits)} for an odds ratio of at least {_stated(high)} against at most {low}"
        )
        if classifications:
            total = classifications[index]
            verdict += (
                f", which with {_stated(total.other_points)} other points makes "
                f"{points_text(total.total_points, digits)} ({total.classification.replace('_', ' ')})"
            )
        verdicts.append(verdict)
    index_case = "index case not counted" if hypotheses.index_case else "no index case"
    settings = [f"{hypotheses.model} model", index_case]
    levels = {"association": hypotheses.association_ci, "non-association": hypotheses.non_association_ci}
    settings += [f"{_stated(100 * level)}% confidence on {name}" for name, level in levels.items() if level]
    settings += [f"panel's rule of {phrase}" for phrase in results[0].rules.phrases()]
    return (
        f"The PS4 evidence is {', and '.join(verdicts)}, by the likelihood ratio of Rowlands et al. (2024) "
        f"within an exact test's limit ({'; '.join(settings)}; ps4 {__version__})."
    )
