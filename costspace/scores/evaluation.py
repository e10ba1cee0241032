"""How each predictor does on labelled variants under its rule."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial

import numpy as np

from costspace.model.cautions import flaw_of_counts, flaw_sentences
from costspace.model.counts import Counts
from costspace.model.display import attribute_columns, few_names
from costspace.model.formatting import formattable
from costspace.model.predictors import RATES, Predictor, rate
from costspace.model.studies import Study
from costspace.model.wording import caution_lines, listed
from costspace.scores.calls import (
    UNSCORED,
    PredictorCalls,
    with_agreements,
)
from costspace.scores.cells import score_text
from costspace.scores.decimals import Array
from costspace.scores.rules import Rule
from costspace.scores.samples import Sample, sample_text, tallied
from costspace.scores.variants import Variants
from exactgeom.io.terminal import printable
from exactgeom.results import Columns, Result
from exactgeom.runtime.background import in_threads

__all__ = ["Evaluation", "Performance", "evaluate", "notes"]

_WORTH_THREADS = 50_000


@dataclass(frozen=True)
class Performance:
    """How one predictor does on the labelled variants.

    Attributes
    ----------
    name : str
        The predictor's name.
    rule : Rule or None
        Its rule. It is None for the agreement of two predictors.
    counts : Counts
        Its calls in each class.
    sensitivity, specificity, coverage : Fraction or None
        Its rates. A rate is None where it would be 0/0.
    missing_pathogenic, missing_benign : int
        The variants with no score. They are among the rejected.
    auc : Fraction or None
        The AUC among the variants with a score, a tie counting a half. It is None if there are only calls.
    several_transcripts : int
        How many variants have an entry for each of several transcripts.
    other_calls : dict of str to int
        The predictor's own calls that its rule does not name, with the number of variants that have each.
    score_range : tuple of Fraction, or None
        The least and the greatest score, if there are scores.

    Examples
    --------
    >>> from costspace import example_variants
    >>> f"{evaluate(example_variants()).predictors[0].sensitivity:.3f}"
    '0.947'
    """

    name: str
    rule: Rule | None
    counts: Counts
    missing_pathogenic: int
    missing_benign: int
    auc: Fraction | None
    several_transcripts: int
    other_calls: dict[str, int] = field(hash=False)
    score_range: tuple[Fraction, Fraction] | None

    @property
    def sensitivity(self) -> Fraction | None:
        return rate(self.counts.tp, self.counts.fn)

    @property
    def specificity(self) -> Fraction | None:
        return rate(self.counts.tn, self.counts.fp)

    @property
    def coverage(self) -> Fraction:
        return formattable(Fraction(sum(self.counts[:4]), sum(count or 0 for count in self.counts)))

    def rule_cautions(self) -> Iterator[str]:
        """Write a sentence for each sign that the rule does not suit the predictor's column."""
        if self.rule is None or not self.rule.is_plain:
            return
        name, (tp, fn, tn, fp) = listed([self.name]), self.counts[:4]
        sides = ((self.rule.benign_if, tn + fn), (self.rule.pathogenic_if, tp + fp))
        unmet = listed([str(side) for side, calls in sides if side and not calls], " or ")
        if unmet and self.score_range:
            low, high = map(score_text, self.score_range)
            yield (
                f"No score of {name} reaches the threshold {unmet}: its scores run from {low} to {high}. "
                "Check that the rule is for this column's scale."
            )
        elif unmet:
            yield f"No variant meets the rule {unmet} of {name}. Check the rule and its column."
        if self.auc is not None and self.auc < Fraction(1, 2):
            yield f"{name} has an AUC under 0.5: check the direction of its rule, and the labels."


@dataclass(frozen=True, repr=False)
class Evaluation(Result):
    """How each predictor does on labelled variants.

    `to_frame()` has a row for each predictor, with its counts, rates, AUC and MCC.

    Attributes
    ----------
    sample : Sample
        The variants that were counted.
    predictors : tuple of Performance
        The predictors in the order of the rules, and then the pairs that must agree.

    Examples
    --------
    >>> from costspace import example_variants
    >>> evaluate(example_variants())
    <Evaluation of Alpha, Beta, Gamma, Delta on 377 variants>
    """

    sample: Sample
    predictors: tuple[Performance, ...]

    @property
    def study(self) -> Study:
        """The predictors with their counts, as the input of `partition`, `best` and `sweep`."""
        return Study(
            tuple(Predictor.from_counts(predictor.name, predictor.counts) for predictor in self.predictors)
        )

    @property
    def cautions(self) -> tuple[str, ...]:
        """Sentences on rules that do not suit their columns, and on predictors that tell nothing apart."""
        on_rules = (caution for predictor in self.predictors for caution in predictor.rule_cautions())
        return *on_rules, *flaw_sentences(
            (predictor.name, flaw_of_counts(predictor.counts))
            for predictor in self.predictors
            if predictor.rule is None or predictor.rule.has_sides
        )

    @property
    def tools(self) -> tuple[Performance, ...]:
        """Another name for `predictors`."""
        return self.predictors

    def __repr__(self) -> str:
        names = few_names([predictor.name for predictor in self.predictors])
        return f"<Evaluation of {names} on {self.sample.pathogenic + self.sample.benign:,} variants>"

    def _summary(self) -> list[str]:
        return [*sample_text(self.sample).splitlines(), *notes(self), *caution_lines(self.cautions)]

    def _table(self) -> Columns:
        counts = [predictor.counts for predictor in self.predictors]
        return {
            **attribute_columns(self.predictors, "name"),
            **attribute_columns(counts, *Counts._fields),
            **attribute_columns(self.predictors, "missing_pathogenic", "missing_benign", *RATES, "auc"),
            "mcc": [None if mcc is None else Fraction(mcc) for mcc in map(Counts.mcc, counts)],
        }


def notes(result: Evaluation) -> Iterator[str]:
    """Write a sentence on each thing about the input that the numbers do not show."""
    if several := [
        f"{predictor.name} {predictor.several_transcripts:,}"
        for predictor in result.predictors
        if predictor.several_transcripts
    ]:
        yield f"Variants with a score for each transcript, of which the most damaging is taken: {listed(several)}"
    for predictor in result.predictors:
        name = printable(predictor.name)
        if predictor.other_calls:
            yield f"Calls of {name} that its rule does not name, counted as no call: {tallied(predictor.other_calls)}"


def _auc(benign: Array, pathogenic: Array, direction: int) -> Fraction | None:
    """Find the AUC from each class's sorted keys. Fewer than 2**31 of them keep every sum within 64 bits."""
    pairs = len(benign) * len(pathogenic)
    if not pairs:
        return None
    starts = np.flatnonzero(np.concatenate([[True], pathogenic[1:] != pathogenic[:-1]]))
    distinct, times = pathogenic[starts], np.diff(starts, append=len(pathogenic))
    below = benign.searchsorted(distinct)
    is_tied = benign.take(below, mode="clip") == distinct
    tied = benign.searchsorted(distinct[is_tied], "right") - below[is_tied]
    rising = Fraction(2 * int(times @ below) + int(times[is_tied] @ tied), 2 * pairs)
    return formattable(rising if direction > 0 else 1 - rising)


def performance(predictor: PredictorCalls, is_pathogenic: Array, classes: Sequence[Array]) -> Performance:
    """Count one predictor's calls, and find its AUC. `classes` has the benign variants, and then the pathogenic."""
    missing = predictor.in_each_class(UNSCORED, is_pathogenic)
    counts = predictor.counts(is_pathogenic)
    auc = score_range = None
    if (scores := predictor.scores) is not None:
        benign, pathogenic = map(scores.sorted_keys, classes)
        auc = _auc(benign, pathogenic, scores.direction)
        if ends := [keys[end] for keys in (benign, pathogenic) if len(keys) for end in (0, -1)]:
            score_range = scores.score_of(min(ends)), scores.score_of(max(ends))
    return Performance(
        predictor.name,
        predictor.rule,
        counts,
        *missing,
        auc,
        predictor.several_transcripts,
        predictor.other_calls,
        score_range,
    )


def evaluate(variants: Variants, agree: Iterable[Sequence[str]] = ()) -> Evaluation:
    """Count each predictor's calls on labelled variants.

    Parameters
    ----------
    variants : Variants
        As from `read_variants`.
    agree : iterable of pairs of str
        Each pair of names adds a predictor, "A+B", that calls only when both of them agree.

    Returns
    -------
    Evaluation
        The counts, rates and AUC of each predictor.

    Examples
    --------
    >>> from costspace.scores.variants import example_variants
    >>> joined = evaluate(example_variants(), agree=[("Alpha", "Beta")]).predictors[-1]
    >>> joined.name, joined.counts[:4]
    ('Alpha+Beta', (77, 1, 121, 5))
    """
    predictors = with_agreements(variants.predictors, agree)
    is_pathogenic = variants.is_pathogenic
    classes = np.flatnonzero(~is_pathogenic), np.flatnonzero(is_pathogenic)
    measure = partial(performance, is_pathogenic=is_pathogenic, classes=classes)
    if len(is_pathogenic) < _WORTH_THREADS:
        return Evaluation(variants.sample, tuple(map(measure, predictors)))
    return Evaluation(variants.sample, tuple(in_threads(measure, predictors)))
