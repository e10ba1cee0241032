"""The results that a report shows, and what follows from them."""

# The public signatures here name types that are loaded late, and inspect.signature must still read them.
from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from costspace.decisions.choices import Ranking
from costspace.decisions.compromises import Compromise, compromise_of
from costspace.decisions.groups import Groups
from costspace.model.sample_sizes import ClassSizes, sample_size_cautions
from costspace.model.studies import Study
from costspace.page.answers import answer_lines
from costspace.partitions.partition import Partition

if TYPE_CHECKING:  # These load numpy and the table reader, which a report on a few rates does not need.
    from costspace.scores.evaluation import Evaluation

__all__ = ["Findings"]


@dataclass(frozen=True, repr=False)
class Findings:
    """What the page is rendered from. `Report` describes each attribute."""

    partition: Partition | None
    ranking: Ranking | None = None
    evaluation: Evaluation | None = None
    groups: Groups | None = None
    group_rankings: Groups | None = None
    sources: tuple[str, ...] = field(default=(), compare=False)

    @cached_property
    def compromise(self) -> Compromise | None:
        """The one predictor to use on all the data, which is worked out only if the costs are not known."""
        return compromise_of(self.partition) if self.partition and not self.ranking else None

    @property
    def group_verdicts(self) -> Groups | None:
        """Who wins in each group: at the costs if they were given, and else by share."""
        return self.group_rankings or self.groups

    @cached_property
    def answer(self) -> tuple[str, ...]:
        """The sentences with which the page opens. The first is the answer itself."""
        return tuple(answer_lines(self.ranking or self.compromise, self.group_verdicts))

    @cached_property
    def cautions(self) -> tuple[str, ...]:
        """The cautions on all the data, each once. With a long table of groups, they are those on the groups."""
        if self.partition is None:
            return self.group_verdicts.cautions if self.group_verdicts else ()
        results = self.evaluation, self.partition, self.ranking, self.compromise
        cautions = [caution for result in results if result for caution in result.cautions]
        if sizes := ClassSizes.of_study(Study(self.partition.predictors)):
            cautions += sample_size_cautions(sizes)
        return tuple(dict.fromkeys(cautions))
