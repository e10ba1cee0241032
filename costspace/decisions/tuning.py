"""Each tool's cheapest rule at given costs, and what it costs on variants that it was not tuned on."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from costspace.decisions.rule_maps import RuleMap, rule_map
from costspace.decisions.sample_sizes import check_sample_size, sample_size_cautions
from costspace.decisions.scenarios import Costs, Scenario, scenario_for
from costspace.decisions.seeds import stream
from costspace.decisions.thresholds import counts_at, hull_of
from costspace.model.cautions import flaw_of_counts, grouped
from costspace.model.predictors import PER_CLASS, Counts
from costspace.model.pricing import MISC_REJ, Pricing
from costspace.model.wording import listed
from costspace.scores.calls import Tool
from costspace.scores.evaluation import evaluate
from costspace.scores.rules import Rule
from costspace.scores.variants import Sample, Variants
from exactgeom.errors import InputError, check_whole
from exactgeom.io.columns import Array
from exactgeom.io.numbers import Number, exact
from exactgeom.runtime.progress import Progress

__all__ = ["Tuned", "Tuning", "tune"]

FOLDS, MAX_FOLDS = 10, 100


@dataclass(frozen=True)
class Tuned:
    name: str
    rule: Rule | None
    """None if it is cheapest to call nothing. A tool that has only its own calls keeps its rule."""
    counts: Counts
    cost: Fraction
    """In the sample that the rule was tuned on, so too low."""
    cross_validated_cost: Fraction
    """On variants that the rule was not tuned on."""
    own_cost: Fraction
    """Under the rule that was given."""


@dataclass(frozen=True)
class Tuning:
    sample: Sample
    scenario: Scenario
    ranking: tuple[Tuned, ...]
    """Cheapest in the sample first, then by name."""
    folds: int
    seed: int
    input_cautions: tuple[str, ...] = field(repr=False)
    """Sentences on the sample and on the rules that were given."""

    @property
    def cautions(self) -> tuple[str, ...]:
        """Those sentences, and others on tuned rules that tell nothing apart or lead only in the sample."""
        flaws = grouped((one.name, flaw_of_counts(one.counts)) for one in self.ranking if one.rule)
        cautions = [*self.input_cautions, *(f"After tuning: {flaw}" for flaw in flaws)]
        first, baseline = self.ranking[0], self.scenario.baselines[0]
        validated = min(self.ranking, key=lambda one: one.cross_validated_cost)
        if first.cost < baseline.cost <= validated.cross_validated_cost:
            cautions.append(f"Cross-validated, no tool is cheaper than '{baseline.name}'.")
        elif validated.cross_validated_cost < min(first.cross_validated_cost, baseline.cost):
            cautions.append(
                f"Cross-validated, {listed([validated.name])} is cheaper than {listed([first.name])}."
            )
        return tuple(cautions)


def _deal(is_pathogenic: Array, folds: int, seed: int) -> list[Array]:
    """The variants of each fold: each class is shuffled and dealt out in turn."""
    shuffled = stream(seed).permutation(len(is_pathogenic))
    by_class = shuffled[is_pathogenic[shuffled].argsort(kind="stable")]
    return [np.sort(by_class[fold::folds]) for fold in range(folds)]


def _tuned(tool: Tool, is_pathogenic: Array, scenario: Scenario, folds: list[Array]) -> Tuned:
    def cost(counts: Counts) -> Fraction:
        return exact(scenario.price(scenario.pricing.counted_weights(counts)))

    own = tool.counts(is_pathogenic)
    if tool.levels is None:
        return Tuned(tool.name, tool.rule, own, cost(own), cost(own), cost(own))
    tally = tool.levels.tally(is_pathogenic)
    hull = hull_of(tally)
    pair = hull.cheapest(scenario)
    held_out = []
    for fold in folds:
        tested = tool.levels.tally(is_pathogenic, fold)
        trained = hull_of(tally - tested)
        held_out.append(counts_at(tested, *trained.cuts(*trained.cheapest(scenario))))
    validated = cost(Counts(*np.array(held_out).sum(axis=0).tolist()))
    counts = hull.counts(*pair)
    return Tuned(tool.name, tool.rule_at(*hull.cuts(*pair)), counts, cost(counts), validated, cost(own))


def tune(
    variants: Variants,
    costs: Costs | None = None,
    *,
    rho: Number | None = None,
    where: str | Iterable[str] = (),
    folds: int | None = None,
    seed: int | None = None,
    progress: Progress = None,
) -> Tuning | RuleMap:
    """The cheapest tool and pair of thresholds among all possible, at `costs` or else over the whole space.

    The cost is the per-class one, since a threshold moves the two classes' coverage differently. The given rules
    fix each tool's direction. `folds` and `seed` are those of the stratified cross-validation, 10 and 0 by default,
    and need `costs`. Each class needs at least 10 variants.

    >>> from costspace import example_variants
    >>> first = tune(example_variants(), (10, 5, 1)).ranking[0]
    >>> first.cost <= first.own_cost
    True
    """
    pricing = Pricing.of(rho, MISC_REJ, PER_CLASS, where, six_counts=True)
    if folds is not None:
        check_whole("the number of folds", folds, 2, MAX_FOLDS)
    if costs is None and (folds is not None or seed is not None):
        raise InputError("--folds and --seed are for the cross-validation at given costs; add --costs")
    sample = variants.sample
    check_sample_size(sample, "tune")
    on_rules = (caution for tool in evaluate(variants).tools for caution in tool.rule_cautions())
    cautions = (*on_rules, *sample_size_cautions(sample))
    if costs is None:
        return rule_map(variants, pricing, cautions, progress)
    scenario = scenario_for(pricing, costs)
    folds, seed = FOLDS if folds is None else folds, 0 if seed is None else seed
    if folds > (size := sample.pathogenic + sample.benign):
        raise InputError(f"{size} variants cannot fill {folds} folds; ask for at most {size}")
    dealt = _deal(variants.is_pathogenic, folds, seed)
    tuned = []
    for done, tool in enumerate(variants.tools):
        if progress:
            progress(done, len(variants.tools))
        tuned.append(_tuned(tool, variants.is_pathogenic, scenario, dealt))
    tuned.sort(key=lambda one: (one.cost, one.name))
    return Tuning(sample, scenario, tuple(tuned), folds, seed, cautions)
