"""Each predictor's cheapest rule at given costs, and what it costs on variants that it was not tuned on."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import cast

import numpy as np

from costspace.decisions.rule_maps import RuleMap, map_rules
from costspace.decisions.scenarios import Costs, Scenario, scenario_for, scenario_text, verdict_on_baselines
from costspace.decisions.seeds import random_stream
from costspace.decisions.thresholds import counts_at, roc_hull
from costspace.decisions.tuning_inputs import tuning_cautions
from costspace.model.cautions import flaw_of_counts, flaw_sentences
from costspace.model.counts import Counts
from costspace.model.display import attribute_columns
from costspace.model.pricing import MISC_REJ, Pricing
from costspace.model.ranges import CostRanges, are_ranges
from costspace.model.studies import PER_CLASS
from costspace.model.verdicts import Measure, Verdict
from costspace.model.wording import caution_lines, listed
from costspace.scores.calls import PredictorCalls
from costspace.scores.decimals import Array
from costspace.scores.rules import Rule, sides_text
from costspace.scores.samples import Sample, sample_text
from costspace.scores.variants import Variants
from exactgeom.errors import InputError, check_whole, option
from exactgeom.io.numbers import Number, decimal_text, exact
from exactgeom.results import Columns, Result
from exactgeom.runtime.progress import Progress

__all__ = ["Tuned", "Tuning", "advice_on_costs", "tune", "tune_thresholds"]

FOLDS, MAX_FOLDS = 10, 100


@dataclass(frozen=True)
class Tuned:
    """One predictor's cheapest rule.

    Attributes
    ----------
    name : str
        The predictor's name.
    rule : Rule or None
        The tuned rule, or None if it is cheapest to call nothing. A predictor with only its own calls keeps its rule.
    counts : Counts
        The rule's calls on the sample.
    cost : Fraction
        Its cost on the sample that it was tuned on, which is too low.
    cross_validated_cost : Fraction
        Its cost on variants that it was not tuned on.
    own_cost : Fraction or None
        The cost of the rule that was given, or None if that had only a direction.
    """

    name: str
    rule: Rule | None
    counts: Counts
    cost: Fraction
    cross_validated_cost: Fraction
    own_cost: Fraction | None


@dataclass(frozen=True, repr=False)
class Tuning(Result):
    """Each predictor's cheapest rule in one cost scenario.

    `to_frame()` has a row for each predictor, with its rule and its three costs.

    Attributes
    ----------
    sample : Sample
        The variants on which the rules were tuned.
    scenario : Scenario
        The costs and the settings.
    ranking : tuple of Tuned
        The predictors, cheapest in the sample first and then by name.
    folds, seed : int
        The settings of the cross-validation.
    input_cautions : tuple of str
        Sentences on the sample and on the rules that were given.

    Examples
    --------
    >>> from costspace import example_variants
    >>> tune_thresholds(example_variants(), (10, 5, 1))
    <Tuning: Beta is cheapest in the sample, benign if <=-0.7 and pathogenic if >=0.8>
    """

    sample: Sample
    scenario: Scenario
    ranking: tuple[Tuned, ...]
    folds: int
    seed: int
    input_cautions: tuple[str, ...] = field(repr=False)

    @property
    def cautions(self) -> tuple[str, ...]:
        """The cautions on the input, and on tuned rules that tell nothing apart or lead only in the sample."""
        flaws = flaw_sentences((one.name, flaw_of_counts(one.counts)) for one in self.ranking if one.rule)
        cautions = [*self.input_cautions, *(f"After tuning: {flaw}" for flaw in flaws)]
        first, baseline = self.ranking[0], self.scenario.baselines[0]
        validated = min(self.ranking, key=lambda one: one.cross_validated_cost)
        if first.cost < baseline.cost <= validated.cross_validated_cost:
            cautions.append(f"Cross-validated, no predictor is cheaper than '{baseline.name}'.")
        elif validated.cross_validated_cost < min(first.cross_validated_cost, baseline.cost):
            cautions.append(
                f"Cross-validated, {listed([validated.name])} is cheaper than {listed([first.name])}."
            )
        return tuple(cautions)

    def _verdict(self) -> Verdict:
        """The cross-validated cost decides, since a small group flatters every rule that is tuned on it."""
        costs = {one.name: one.cross_validated_cost for one in self.ranking}
        leaders = [one for one in self.ranking if one.cross_validated_cost == min(costs.values())]
        least, (benign, pathogenic) = costs[leaders[0].name], sides_text(leaders[0].rule)
        detail = f"cost {decimal_text(least, 4)}, benign if {benign}, pathogenic if {pathogenic}"
        measure = Measure("Cross-validated cost for each variant", "Cheapest, cross-validated")
        winners, settings = tuple(one.name for one in leaders), scenario_text(self.scenario)
        flaws = tuple(flaw_sentences((one.name, flaw_of_counts(one.counts)) for one in leaders))
        detail += self.scenario.aside(least)
        return Verdict(winners, detail, measure, costs, self.scenario.pricing, settings, flaws)

    def __repr__(self) -> str:
        first = self.ranking[0]
        benign, pathogenic = sides_text(first.rule)
        rule = f"benign if {benign} and pathogenic if {pathogenic}"
        return f"<Tuning: {listed([first.name])} is cheapest in the sample, {rule}>"

    def _summary(self) -> list[str]:
        settings = f"{sample_text(self.sample)}\n{scenario_text(self.scenario)}"
        verdict = verdict_on_baselines(self.scenario, self.ranking[0].cost)
        return [*settings.splitlines(), verdict, advice_on_costs(self), *caution_lines(self.cautions)]

    def _table(self) -> Columns:
        benign_if, pathogenic_if = zip(*(sides_text(tuned.rule) for tuned in self.ranking), strict=True)
        return {
            **attribute_columns(self.ranking, "name"),
            "benign_if": benign_if,
            "pathogenic_if": pathogenic_if,
            **attribute_columns(self.ranking, "cost", "cross_validated_cost", "own_cost"),
        }


def advice_on_costs(result: Tuning) -> str:
    """Say which of a tuned rule's costs to believe."""
    return f"In-sample costs are too low. Expect the cross-validated ones ({result.folds} folds, seed {result.seed})."


def _deal(is_pathogenic: Array, folds: int, seed: int) -> list[Array]:
    """Return the variants of each fold. Each class is shuffled and dealt out in turn."""
    shuffled = random_stream(seed).permutation(len(is_pathogenic))
    by_class = shuffled[is_pathogenic[shuffled].argsort(kind="stable")]
    return [np.sort(by_class[fold::folds]) for fold in range(folds)]


def _tuned(predictor: PredictorCalls, is_pathogenic: Array, scenario: Scenario, folds: list[Array]) -> Tuned:
    """Find one predictor's cheapest rule, and cross-validate that search."""

    def cost(counts: Counts) -> Fraction:
        return exact(scenario.price(scenario.pricing.counted_weights(counts)))

    own = predictor.counts(is_pathogenic)
    if predictor.scores is None:
        return Tuned(predictor.name, predictor.rule, own, cost(own), cost(own), cost(own))
    tally = predictor.scores.tally(is_pathogenic)
    hull = roc_hull(tally)
    pair = hull.cheapest(scenario)
    held_out = []
    for fold in folds:
        tested = predictor.scores.tally(is_pathogenic, fold)
        trained = roc_hull(tally - tested)
        held_out.append(counts_at(tested, *trained.cuts(*trained.cheapest(scenario))))
    validated = cost(Counts(*np.array(held_out).sum(axis=0).tolist()))
    counts = hull.counts(*pair)
    own_cost = None if predictor.rule and not predictor.rule.has_sides else cost(own)
    return Tuned(
        predictor.name, predictor.rule_at(*hull.cuts(*pair)), counts, cost(counts), validated, own_cost
    )


def tune_thresholds(
    variants: Variants,
    costs: Costs,
    *,
    rho: Number | None = None,
    where: str | Iterable[str] = (),
    folds: int = FOLDS,
    seed: int = 0,
    progress: Progress = None,
) -> Tuning:
    """Find each predictor's cheapest pair of thresholds, among all possible, at the costs that you give.

    The cost is the per-class one, since a threshold moves the two classes' coverage differently.

    Parameters
    ----------
    variants : Variants
        As from `read_variants`. Its rules fix each predictor's direction. Each class needs at least 10 variants.
    costs : sequence of numbers, or str
        The costs of a missed pathogenic variant, a false alarm and no call, in any one unit, as in "10,5,1".
    rho, where, progress
        As for `partition`.
    folds, seed : int
        The number of folds of the stratified cross-validation, and the seed that deals them.

    Returns
    -------
    Tuning
        Each predictor's rule, with its cost in the sample and cross-validated.

    Examples
    --------
    >>> from costspace import example_variants
    >>> first = tune_thresholds(example_variants(), (10, 5, 1)).ranking[0]
    >>> first.name, f"{first.cost:.2f}", f"{first.cross_validated_cost:.2f}"
    ('Beta', '0.52', '0.59')
    """
    pricing = Pricing.of(rho, MISC_REJ, PER_CLASS, where, six_counts=True)
    folds = check_whole("the number of folds", folds, 2, MAX_FOLDS)
    seed = check_whole("the seed", seed, 0)
    cautions = tuning_cautions(variants)
    scenario = scenario_for(pricing, costs)
    if folds > (size := len(variants.is_pathogenic)):
        raise InputError(f"{size} variants cannot fill {folds} folds; ask for at most {size}")
    dealt = _deal(variants.is_pathogenic, folds, seed)
    tuned = []
    for done, predictor in enumerate(variants.predictors):
        if progress:
            progress(done, len(variants.predictors))
        tuned.append(_tuned(predictor, variants.is_pathogenic, scenario, dealt))
    tuned.sort(key=lambda one: (one.cost, one.name))
    return Tuning(variants.sample, scenario, tuple(tuned), folds, seed, cautions)


def tune(
    variants: Variants,
    costs: CostRanges | None = None,
    *,
    rho: Number | None = None,
    where: str | Iterable[str] = (),
    folds: int | None = None,
    seed: int | None = None,
    progress: Progress = None,
) -> Tuning | RuleMap:
    """Do as the command `costspace tune`: call `tune_thresholds` given one set of costs, and else `map_rules`.

    Parameters
    ----------
    variants, costs, rho, where, folds, seed, progress
        As for `tune_thresholds`. `folds` and `seed` need one set of costs. Ranges, as for `partition`,
        bound the map.

    Returns
    -------
    Tuning or RuleMap
        The first if there is one set of costs.

    Examples
    --------
    >>> from costspace import example_variants
    >>> tune(example_variants(), (10, 5, 1)).ranking[0].name
    'Beta'
    """
    if costs is not None and not are_ranges(costs):
        folds = FOLDS if folds is None else folds
        seed = 0 if seed is None else seed
        return tune_thresholds(
            variants, cast("Costs", costs), rho=rho, where=where, folds=folds, seed=seed, progress=progress
        )
    if folds is not None:
        check_whole("the number of folds", folds, 2, MAX_FOLDS)
    if folds is not None or seed is not None:
        raise InputError(
            f"{option('folds')} and {option('seed')} are for the cross-validation at given costs; "
            f"add {option('costs')}"
        )
    return map_rules(variants, rho=rho, where=where, costs=costs, progress=progress)
