"""How each predictor does on labelled variants under its rule."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial

import numpy as np

from costspace.model.cautions import flaw_of_counts, flaw_sentences
from costspace.model.counts import Counts
from costspace.model.display import attribute_columns, few_names
from costspace.model.predictors import RATES, Predictor
from costspace.model.studies import Study
from costspace.model.wording import caution_lines, listed
from costspace.scores.calls import (
    with_agreements,
)
from costspace.scores.performance import Performance, performance
from costspace.scores.samples import Sample, sample_text, tallied
from costspace.scores.variants import Variants
from exactgeom.io.terminal import printable
from exactgeom.results import Columns, Result
from exactgeom.runtime.background import in_threads

__all__ = ["Evaluation", "evaluate", "notes"]

_WORTH_THREADS = 50_000


@dataclass(frozen=True, repr=False)
class Evaluation(Result):
    """How each predictor does on labelled variants.

    `to_frame()` has a row for each predictor, with its counts, rates, AUC, MCC and the rates' intervals.

    Attributes
    ----------
    sample : Sample
        The variants that were counted.
    predictors : tuple of Performance
        The predictors in the order of the rules, and then those that must agree.
    groups : dict of str to Evaluation
        If the variants were read with `by`, the same for each group. `to_frame()` then has the groups' rows.

    Examples
    --------
    >>> from costspace import example_variants
    >>> evaluate(example_variants())
    <Evaluation of Alpha, Beta, Gamma, Delta on 377 variants>
    """

    sample: Sample
    predictors: tuple[Performance, ...]
    groups: dict[str, Evaluation] = field(default_factory=dict, hash=False)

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

    def rows(self) -> list[tuple[str, Performance]]:
        """List each group's name with each of its predictors. With no groups, the name is empty."""
        return [
            (name, one) for name, group in (self.groups or {"": self}).items() for one in group.predictors
        ]

    def __repr__(self) -> str:
        names = few_names([predictor.name for predictor in self.predictors])
        return f"<Evaluation of {names} on {self.sample.pathogenic + self.sample.benign:,} variants>"

    def _summary(self) -> list[str]:
        return [*sample_text(self.sample).splitlines(), *notes(self), *caution_lines(self.cautions)]

    def _table(self) -> Columns:
        groups, predictors = zip(*self.rows(), strict=True)
        counts = [predictor.counts for predictor in predictors]
        intervals = [predictor.intervals for predictor in predictors]
        ends = {
            f"{name}_{end}": [getattr(one[name], end, None) for one in intervals]
            for name in RATES
            for end in ("low", "high")
        }
        columns: Columns = {
            **attribute_columns(predictors, "name"),
            **attribute_columns(counts, *Counts._fields),
            **attribute_columns(predictors, "missing_pathogenic", "missing_benign", *RATES, "auc"),
            "mcc": [None if mcc is None else Fraction(mcc) for mcc in map(Counts.mcc, counts)],
            **ends,
        }
        title = "group" if self.sample.by in columns else str(self.sample.by)
        return {title: groups, **columns} if self.groups else columns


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


def evaluate(variants: Variants, agree: Iterable[Sequence[str]] = ()) -> Evaluation:
    """Count each predictor's calls on labelled variants.

    Parameters
    ----------
    variants : Variants
        As from `read_variants`.
    agree : iterable of sequences of str
        Each set of two or more names adds a predictor, "A+B", that calls only when all of them agree.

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
    agree = list(agree)
    predictors, is_pathogenic = with_agreements(variants.predictors, agree), variants.is_pathogenic
    classes = np.flatnonzero(~is_pathogenic), np.flatnonzero(is_pathogenic)
    measure = partial(performance, is_pathogenic=is_pathogenic, classes=classes)
    is_large = len(is_pathogenic) >= _WORTH_THREADS
    measured = tuple(in_threads(measure, predictors) if is_large else map(measure, predictors))
    groups = {} if variants.sample.by is None else variants.groups()
    return Evaluation(
        variants.sample, measured, {name: evaluate(group, agree) for name, group in groups.items()}
    )
