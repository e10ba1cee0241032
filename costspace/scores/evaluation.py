"""How each tool does on labelled variants under its rule."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from costspace.model.cautions import flaw_of_counts, grouped
from costspace.model.predictors import Counts, Predictor, Study
from costspace.model.wording import listed
from costspace.scores.calls import (
    UNSCORED,
    Tool,
    with_agreements,
)
from costspace.scores.cells import score_text
from costspace.scores.rules import Rule
from costspace.scores.variants import Sample, Variants
from exactgeom.io.columns import Array

__all__ = ["Evaluation", "Performance", "evaluate", "performance"]


def _ratio(part: int, rest: int) -> Fraction | None:
    return Fraction(part, part + rest) if part + rest else None


@dataclass(frozen=True)
class Performance:
    """A rate is None where it would be 0/0."""

    name: str
    rule: Rule | None
    counts: Counts
    missing_pathogenic: int
    missing_benign: int
    """Variants with no score. They are among the rejected."""
    auc: Fraction | None
    """Among the variants with a score, a tie counting a half. None for a tool that has only calls."""
    several: int
    """How many cells have an entry for each transcript."""
    other_calls: dict[str, int]
    score_range: tuple[Fraction, Fraction] | None
    """The least and the greatest score. None for a tool with no scores."""

    @property
    def sensitivity(self) -> Fraction | None:
        return _ratio(self.counts.tp, self.counts.fn)

    @property
    def specificity(self) -> Fraction | None:
        return _ratio(self.counts.tn, self.counts.fp)

    @property
    def coverage(self) -> Fraction:
        return Fraction(sum(self.counts[:4]), sum(count or 0 for count in self.counts))

    def rule_cautions(self) -> Iterator[str]:
        """Write a sentence for each sign that the rule does not suit the tool's column."""
        if self.rule is None:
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


@dataclass(frozen=True)
class Evaluation:
    sample: Sample
    tools: tuple[Performance, ...]
    """In the order of the rules, then the joined pairs."""

    @property
    def study(self) -> Study:
        """For `partition`, `best` and `sweep`."""
        return Study(tuple(Predictor.from_counts(tool.name, tool.counts) for tool in self.tools))

    @property
    def cautions(self) -> tuple[str, ...]:
        """Sentences on the rules that do not suit their columns, and on the tools that tell nothing apart."""
        on_rules = (caution for tool in self.tools for caution in tool.rule_cautions())
        return *on_rules, *grouped((tool.name, flaw_of_counts(tool.counts)) for tool in self.tools)


def _auc(benign: Array, pathogenic: Array) -> Fraction | None:
    """From the variants at each level. Fewer than 2**31 of them keep every sum within 64 bits."""
    pairs = int(benign.sum()) * int(pathogenic.sum())
    return Fraction(int(pathogenic @ (2 * benign.cumsum() - benign)), 2 * pairs) if pairs else None


def performance(tool: Tool, variants: Variants) -> Performance:
    unscored = variants.is_pathogenic[tool.calls == UNSCORED]
    missing = int(unscored.sum()), int((~unscored).sum())
    counts = tool.counts(variants.is_pathogenic)
    auc = score_range = None
    if tool.levels:
        tally = tool.levels.tally(variants.is_pathogenic)[:, :-1]
        auc = _auc(*tally)
        used = np.flatnonzero(tally.any(axis=0))  # The other levels are those of rows that were left out.
        if len(used):
            ends = tool.levels[used[0]], tool.levels[used[-1]]
            score_range = min(ends), max(ends)
    return Performance(
        tool.name,
        tool.rule,
        counts,
        *missing,
        auc,
        tool.several,
        tool.other_calls,
        score_range,
    )


def evaluate(variants: Variants, agree: Iterable[Sequence[str]] = ()) -> Evaluation:
    """Count each tool's calls. Each pair in `agree` adds a tool that calls only when both of them agree.

    >>> from costspace.scores.variants import example_variants
    >>> joined = evaluate(example_variants(), agree=[("Alpha", "Beta")]).tools[-1]
    >>> joined.name, joined.counts[:4]
    ('Alpha+Beta', (77, 1, 121, 5))
    """
    tools = with_agreements(variants.tools, agree)
    return Evaluation(variants.sample, tuple(performance(tool, variants) for tool in tools))
