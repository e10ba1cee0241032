"""The cheapest tool and pair of thresholds in every cost scenario."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import comb
from typing import Any, NamedTuple

import numpy as np

from costspace.decisions.thresholds import Hull, hull_of
from costspace.model.cautions import flaw_of_counts
from costspace.model.costs import Triple, per_class_weights
from costspace.model.predictors import Counts, check_count
from costspace.model.pricing import Pricing
from costspace.model.wording import listed, percent
from costspace.partitions.partition import falling
from costspace.scores.calls import Tool
from costspace.scores.rules import Rule
from costspace.scores.variants import Sample, Variants
from exactgeom import Polygon
from exactgeom.envelopes.envelope import filtered_envelope
from exactgeom.io.columns import Array
from exactgeom.kernel.rationals import total
from exactgeom.runtime.collector import collector_paused
from exactgeom.runtime.progress import Progress

__all__ = ["RuleMap", "RuleRegion", "rule_map"]


class RuleRegion(NamedTuple):
    winners: tuple[str, ...]
    """Tools, or one baseline."""
    rules: tuple[Rule, ...]
    """Of the tools. There are several only if they cost the same in every scenario."""
    share: Fraction
    polygon: Polygon
    flaw: str | None = None
    """Why such a rule does not tell the two classes apart, if it does not."""


@dataclass(frozen=True)
class RuleMap:
    sample: Sample
    pricing: Pricing
    regions: tuple[RuleRegion, ...] = field(repr=False)
    """By falling share."""
    candidates: int
    """The rules that were compared."""
    possible: int
    """The rules that they stand for."""
    input_cautions: tuple[str, ...] = field(repr=False)
    """Sentences on the sample and on the rules that were given."""

    @property
    def cautions(self) -> tuple[str, ...]:
        """Those sentences, and one for each way in which a winning rule tells nothing apart."""
        return *self.input_cautions, *self._flaws()

    def _flaws(self) -> Iterator[str]:
        for flaw in dict.fromkeys(region.flaw for region in self.regions if region.flaw):
            regions = [region for region in self.regions if region.flaw == flaw]
            share = total(region.share.as_integer_ratio() for region in regions)
            names = sorted({name for region in regions for name in region.winners})
            yield f"In {percent(share)} of scenarios the cheapest rule {flaw}: {listed(names)}."

    @cached_property
    def by_name(self) -> dict[str, list[RuleRegion]]:
        """The regions of each tool and baseline."""
        names = [*(rule.tool for rule in self.sample.rules), *(one.name for one in self.pricing.baselines)]
        found: dict[str, list[RuleRegion]] = {name: [] for name in names}
        for region in self.regions:
            for name in region.winners:
                found[name].append(region)
        return found

    @cached_property
    def shares(self) -> dict[str, Fraction]:
        """Of each tool under all its rules, and each baseline, largest first."""
        sums = {name: total(r.share.as_integer_ratio() for r in own) for name, own in self.by_name.items()}
        return dict(sorted(sums.items(), key=lambda item: falling(item[1])))


@dataclass(frozen=True, eq=False)
class _Planes(Sequence[Triple]):
    """A plane for each row of counts, worked out when it is asked for."""

    counts: Array
    pricing: Pricing

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, index: Any) -> Any:
        return self.pricing.plane(self.pricing.counted_weights(Counts(*self.counts[index].tolist())))


def _candidates(tool: Tool, hull: Hull | None, is_pathogenic: Array) -> tuple[Array, Array]:
    """A row of counts for each rule, and its two cuts."""
    if hull is None:
        return np.array([tool.counts(is_pathogenic)]), np.zeros((1, 2), int)
    i, j = np.triu_indices(len(hull))
    cuts = np.take(hull.benign_cuts, i), np.take(hull.pathogenic_cuts, j)
    return np.column_stack(hull.columns(i, j)), np.column_stack(cuts)


@collector_paused()
def rule_map(
    variants: Variants, pricing: Pricing, input_cautions: tuple[str, ...], progress: Progress = None
) -> RuleMap:
    """The baselines always compete, and take a tie: a rule that calls everything benign needs no tool."""
    tools, sample = variants.tools, variants.sample
    benign, pathogenic = sample.benign, sample.pathogenic
    baselines = [
        (0, pathogenic, benign, 0, 0, 0),
        (pathogenic, 0, 0, benign, 0, 0),
        (0, 0, 0, 0, pathogenic, benign),
    ]
    hulls = [None if t.levels is None else hull_of(t.levels.tally(variants.is_pathogenic)) for t in tools]
    check_count(
        sum(comb(len(hull) + 1, 2) for hull in hulls if hull), "rules on the tools' ROC hulls for a map"
    )
    candidates = (
        _candidates(tool, hull, variants.is_pathogenic) for tool, hull in zip(tools, hulls, strict=True)
    )
    tables, cut_tables = zip(*candidates, strict=True)
    counts, cuts = np.concatenate([baselines, *tables]), np.concatenate(cut_tables)
    owners = np.repeat(np.arange(len(tools)), [len(table) for table in tables])
    tp, fn, tn, fp, lost_pathogenic, lost_benign = counts.T
    floors = pricing.lowered(
        per_class_weights(tp, fn, tn, fp, lost_pathogenic, lost_benign, float(pricing.rho))
    )
    envelope = filtered_envelope(_Planes(counts, pricing), pricing.space, floors, progress)
    regions = []
    for cell in envelope.cells:
        if cell.winners[0] < len(baselines):
            names, rules, flaw = [pricing.baselines[cell.winners[0]].name], [], None
        else:
            rows = (index - len(baselines) for index in cell.winners)
            found = (tools[owners[row]].rule_at(*cuts[row].tolist()) for row in rows)
            rules = sorted(filter(None, found), key=lambda rule: rule.tool)
            names = [rule.tool for rule in rules]
            flaw = flaw_of_counts(Counts(*counts[cell.winners[0]].tolist()))
        share = cell.polygon.area / pricing.space.area
        regions.append(RuleRegion(tuple(dict.fromkeys(names)), tuple(rules), share, cell.polygon, flaw))
    regions.sort(key=lambda region: (falling(region.share), region.winners))
    possible = sum(1 if tool.levels is None else comb(len(tool.levels) + 2, 2) for tool in tools)
    return RuleMap(sample, pricing, tuple(regions), len(cuts), possible, input_cautions)
