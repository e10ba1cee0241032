"""The cheapest predictor and pair of thresholds in every cost scenario."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import comb
from typing import Any, NamedTuple

import numpy as np

from costspace.decisions.thresholds import RocHull, roc_hull
from costspace.decisions.tuning_inputs import tuning_cautions
from costspace.model.cautions import flaw_of_counts
from costspace.model.checks import check_count
from costspace.model.costs import Triple, per_class_weights
from costspace.model.counts import Counts
from costspace.model.display import few_shares
from costspace.model.pricing import MISC_REJ, Pricing, pricing_text
from costspace.model.ranges import CostRanges, within
from costspace.model.studies import PER_CLASS
from costspace.model.verdicts import Verdict
from costspace.model.wording import caution_lines, listed, percent
from costspace.partitions.palette import palette_for
from costspace.partitions.partition import largest_first
from costspace.partitions.svg import map_picture
from costspace.scores.calls import PredictorCalls
from costspace.scores.decimals import Array
from costspace.scores.rules import Rule, sides_text
from costspace.scores.samples import Sample, sample_text
from costspace.scores.variants import Variants
from exactgeom import Polygon, PolygonSet
from exactgeom.envelopes.envelope import filtered_envelope
from exactgeom.io.numbers import Number
from exactgeom.kernel.numbers.rationals import total
from exactgeom.results import Columns, Result
from exactgeom.runtime.collector import collector_paused
from exactgeom.runtime.progress import Progress

__all__ = ["RuleMap", "RuleRegion", "map_rules"]


class RuleRegion(NamedTuple):
    """The cost scenarios in which one predictor, under one rule, is cheapest.

    Attributes
    ----------
    winners : tuple of str
        The predictors, or one baseline.
    rules : tuple of Rule
        The winners' rules. There are several only if they cost the same in every scenario.
    share : Fraction
        The region's size, as a part of the whole space.
    polygon : exactgeom.Polygon
        The region's shape.
    flaw : str or None
        Why the rule does not tell the two classes apart, if it does not.
    """

    winners: tuple[str, ...]
    rules: tuple[Rule, ...]
    share: Fraction
    polygon: Polygon
    flaw: str | None = None


@dataclass(frozen=True, repr=False)
class RuleMap(Result):
    """The cheapest predictor and thresholds in every cost scenario.

    `to_frame()` has a row for each rule of each region, with the costs at the region's centroid.

    Attributes
    ----------
    sample : Sample
        The variants on which the rules were compared.
    pricing : Pricing
        The settings that were used.
    regions : tuple of RuleRegion
        The regions, largest first.
    candidates, possible : int
        How many rules were compared, and how many possible rules those stand for.
    input_cautions : tuple of str
        Sentences on the sample and on the rules that were given.

    Examples
    --------
    >>> from costspace import example_variants
    >>> map_rules(example_variants(), where="c0 >= c1 >= c2")
    <RuleMap of 51 regions: Beta 62.45%, Alpha 37.25%, Gamma 0.3001%>
    """

    sample: Sample
    pricing: Pricing
    regions: tuple[RuleRegion, ...] = field(repr=False)
    candidates: int
    possible: int
    input_cautions: tuple[str, ...] = field(repr=False)

    @property
    def cautions(self) -> tuple[str, ...]:
        """The cautions on the input, and one for each way in which a winning rule tells nothing apart."""
        return *self.input_cautions, *self._flaws()

    def _flaws(self) -> Iterator[str]:
        for flaw in dict.fromkeys(region.flaw for region in self.regions if region.flaw):
            regions = [region for region in self.regions if region.flaw == flaw]
            share = total(region.share.as_integer_ratio() for region in regions)
            names = sorted({name for region in regions for name in region.winners})
            yield f"In {percent(share)} of scenarios the cheapest rule {flaw}: {listed(names)}."

    @cached_property
    def by_name(self) -> dict[str, list[RuleRegion]]:
        """The regions of each predictor and baseline."""
        names = [
            *(rule.predictor for rule in self.sample.rules),
            *(one.name for one in self.pricing.baselines),
        ]
        found: dict[str, list[RuleRegion]] = {name: [] for name in names}
        for region in self.regions:
            for name in region.winners:
                found[name].append(region)
        return found

    @cached_property
    def shares(self) -> dict[str, Fraction]:
        """The share of each predictor under all its rules, and of each baseline, largest first."""
        sums = {
            name: total(region.share.as_integer_ratio() for region in own)
            for name, own in self.by_name.items()
        }
        return dict(sorted(sums.items(), key=lambda item: largest_first(item[1])))

    @cached_property
    def outlines(self) -> dict[tuple[str, ...], PolygonSet]:
        """The regions of each predictor, or set of tied predictors, joined into one shape, largest first."""
        cells: dict[tuple[str, ...], list[Polygon]] = {}
        for region in self.regions:
            cells.setdefault(region.winners, []).append(region.polygon)
        joined = {winners: PolygonSet.union_all(polygons) for winners, polygons in cells.items()}
        return dict(sorted(joined.items(), key=lambda item: (largest_first(item[1].area), item[0])))

    def _verdict(self) -> Verdict:
        return Verdict.of_shares(self.shares, self.pricing)._replace(cautions=tuple(self._flaws()))

    def __repr__(self) -> str:
        return f"<RuleMap of {len(self.regions):,} regions: {few_shares(self.shares)}>"

    def _summary(self) -> list[str]:
        settings = f"{sample_text(self.sample)}\n{pricing_text(self.pricing)}"
        scope = f"The best of {self.possible:,} rules, in this sample. Each region has a rule of its own."
        return [*settings.splitlines(), scope, *caution_lines(self.cautions)]

    def _table(self) -> Columns:
        rows = []
        for number, region in enumerate(self.regions, 1):
            c0, c1 = region.polygon.centroid
            rules: list[tuple[str | None, ...]] = [
                (rule.predictor, *sides_text(rule)) for rule in region.rules
            ]
            for rule in rules or [(region.winners[0], None, None)]:  # A baseline has no rule.
                rows.append((*rule, number, region.share, c0, c1, 1 - c0 - c1))
        header = "name", "benign_if", "pathogenic_if", "region", "share", "c0", "c1", "c2"
        return dict(zip(header, zip(*rows, strict=True), strict=True))

    def _repr_svg_(self) -> str | None:
        regions = [(region.winners, region.share, region.polygon) for region in self.regions]
        return map_picture(self.pricing, regions, palette_for(self.shares))


@dataclass(frozen=True, eq=False)
class _Planes(Sequence[Triple]):
    """A plane for each row of counts, worked out when it is asked for."""

    counts: Array
    pricing: Pricing

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, index: Any) -> Any:
        return self.pricing.plane(self.pricing.counted_weights(Counts(*self.counts[index].tolist())))


def _candidates(predictor: PredictorCalls, hull: RocHull | None, is_pathogenic: Array) -> tuple[Array, Array]:
    """Return a row of counts for each rule worth comparing, and a row of its two cuts."""
    if hull is None:
        return np.array([predictor.counts(is_pathogenic)]), np.zeros((1, 2), int)
    i, j = np.triu_indices(len(hull))
    cuts = np.take(hull.benign_cuts, i), np.take(hull.pathogenic_cuts, j)
    return np.column_stack(hull.columns(i, j)), np.column_stack(cuts)


@collector_paused()
def map_rules(
    variants: Variants,
    *,
    rho: Number | None = None,
    where: str | Iterable[str] = (),
    costs: CostRanges | None = None,
    progress: Progress = None,
) -> RuleMap:
    """Find the cheapest predictor and pair of thresholds, among all possible, in every cost scenario.

    The cost is the per-class one. The baselines always compete, and they take a tie, since a rule that calls
    everything benign needs no predictor.

    Parameters
    ----------
    variants : Variants
        As from `read_variants`. Its rules fix each predictor's direction. Each class needs at least 10 variants.
    rho, where, costs, progress
        As for `partition`.

    Returns
    -------
    RuleMap
        A region for each rule that is cheapest somewhere.

    Examples
    --------
    >>> from costspace import example_variants
    >>> print(map_rules(example_variants(), where="c0 >= c1 >= c2").by_name["Beta"][0].rules[0].pathogenic_if)
    >=0.5
    """
    pricing = Pricing.of(rho, MISC_REJ, PER_CLASS, within(where, costs), six_counts=True)
    input_cautions = tuning_cautions(variants)
    predictors, sample = variants.predictors, variants.sample
    benign, pathogenic = sample.benign, sample.pathogenic
    baselines = [
        (0, pathogenic, benign, 0, 0, 0),
        (pathogenic, 0, 0, benign, 0, 0),
        (0, 0, 0, 0, pathogenic, benign),
    ]
    hulls = [
        None if one.scores is None else roc_hull(one.scores.tally(variants.is_pathogenic))
        for one in predictors
    ]
    check_count(
        sum(comb(len(hull) + 1, 2) for hull in hulls if hull), "rules on the predictors' ROC hulls for a map"
    )
    candidates = (
        _candidates(predictor, hull, variants.is_pathogenic)
        for predictor, hull in zip(predictors, hulls, strict=True)
    )
    tables, cut_tables = zip(*candidates, strict=True)
    counts, cuts = np.concatenate([baselines, *tables]), np.concatenate(cut_tables)
    owners = np.repeat(np.arange(len(predictors)), [len(table) for table in tables])
    tp, fn, tn, fp, rejected_pathogenic, rejected_benign = counts.T
    floors = pricing.float_floors(
        per_class_weights(tp, fn, tn, fp, rejected_pathogenic, rejected_benign, float(pricing.rho))
    )
    envelope = filtered_envelope(_Planes(counts, pricing), pricing.space, floors, progress)
    regions = []
    for cell in envelope.cells:
        if cell.winners[0] < len(baselines):
            names, rules, flaw = [pricing.baselines[cell.winners[0]].name], [], None
        else:
            rows = (index - len(baselines) for index in cell.winners)
            found = (predictors[owners[row]].rule_at(*cuts[row].tolist()) for row in rows)
            rules = sorted(filter(None, found), key=lambda rule: rule.predictor)
            names = [rule.predictor for rule in rules]
            flaw = flaw_of_counts(Counts(*counts[cell.winners[0]].tolist()))
        share = pricing.share_of(cell.polygon)
        regions.append(RuleRegion(tuple(dict.fromkeys(names)), tuple(rules), share, cell.polygon, flaw))
    regions.sort(key=lambda region: (largest_first(region.share), region.winners))
    possible = sum(
        1 if predictor.scores is None else comb(len(predictor.scores) + 2, 2) for predictor in predictors
    )
    return RuleMap(sample, pricing, tuple(regions), len(cuts), possible, input_cautions)
