"""One cost scenario, in the user's units."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from gmpy2 import mpq

from costspace.model.checks import in_field_order
from costspace.model.constraints import parse_constraint
from costspace.model.costs import Triple, expected_cost
from costspace.model.predictors import Predictor
from costspace.model.pricing import MISC, Pricing, pricing_text
from costspace.model.ranges import are_ranges
from costspace.model.wording import exact_text
from exactgeom.errors import InputError, at, quoted
from exactgeom.io.numbers import Number, decimal_text, exact

__all__ = ["Costs", "Priced", "Scenario", "scenario_for", "scenario_text", "verdict_on_baselines"]

type Costs = str | Iterable[Number]
"""The costs as (c0, c1, c2), or as text such as "10,5,1"."""


class Priced(NamedTuple):
    """A predictor's `name`, and its expected `cost` for each variant, in the units of the costs."""

    name: str
    cost: Fraction


@dataclass(frozen=True)
class Scenario:
    """The costs of the three ways to go wrong, with the settings under which they are applied.

    Attributes
    ----------
    pricing : Pricing
        The settings.
    costs : tuple of Fraction
        The costs c0, c1 and c2. Under "misc", c2 is 0.
    """

    pricing: Pricing
    costs: tuple[Fraction, ...]

    @cached_property
    def _costs(self) -> tuple[mpq, ...]:
        return tuple(map(mpq, self.costs))

    def price(self, weights: Triple) -> mpq:
        """Return the expected cost of a predictor with these weights."""
        return expected_cost(weights, self._costs)

    def ranking(self, predictors: Iterable[Predictor]) -> tuple[Priced, ...]:
        """Price the predictors, and order them cheapest first and then by name."""
        priced = sorted((self.price(self.pricing.weights(one)), one.name) for one in predictors)
        return tuple(Priced(name, exact(cost)) for cost, name in priced)

    @cached_property
    def baselines(self) -> tuple[Priced, ...]:
        """The ways to use no predictor, cheapest first."""
        return self.ranking(self.pricing.baselines)

    def aside(self, least: Fraction) -> str:
        """Write a clause if using no predictor costs less than `least`, and else nothing."""
        name, cost = self.baselines[0]
        return f"; '{name}' is cheaper, at {decimal_text(cost, 4)}" if cost < least else ""


def scenario_for(pricing: Pricing, costs: Costs) -> Scenario:
    """Check the costs against the settings. Under MISC, c2 may be left out and has no effect."""
    with at("the costs"):
        if isinstance(costs, bytes | Set | Mapping) or not isinstance(costs, Iterable):
            raise InputError(
                f"give a tuple (c0, c1, c2) or text such as '10,5,1', not {type(costs).__name__}"
            )
        if are_ranges(costs):
            raise InputError("this needs one set of costs, such as 10,5,1, and not ranges")
        written = costs.split(",") if isinstance(costs, str) else in_field_order(costs, ("c0", "c1", "c2"))
        given = [exact(cost) for cost in written]
        if len(given) != 3 and (len(given), pricing.model) != (2, MISC):
            raise InputError(
                "give c0 (a missed pathogenic variant), c1 (a false alarm) and c2 (no call), "
                "with commas between and points for decimals, as in 10,5,0.5"
            )
        if min(given) < 0:
            raise InputError("none may be negative")
        if pricing.model == MISC:
            given[2:] = [Fraction(0)]
        if not any(given):
            raise InputError(f"those that the model {pricing.model} uses are all 0")
        if pricing.space:  # Building the space refuses constraints that are empty or do not suit the model.
            for text in pricing.where:
                if any(expected_cost(factors, given) < 0 for factors in parse_constraint(text)):
                    raise InputError(f"they are outside the constraint {quoted(text)}")
    return Scenario(pricing, tuple(given))


def scenario_text(scenario: Scenario) -> str:
    """Describe the settings and the costs."""
    miss, alarm, no_call = map(exact_text, scenario.costs)
    last = "; this model does not price no call" if scenario.pricing.model == MISC else f", no call {no_call}"
    return f"{pricing_text(scenario.pricing)}\nCosts: a missed pathogenic variant {miss}, a false alarm {alarm}{last}"


def verdict_on_baselines(scenario: Scenario, least: Fraction) -> str:
    """Say how using no predictor compares with the cheapest predictor, which costs `least`."""
    name, cost = scenario.baselines[0]
    priced = f"'{name}' costs {decimal_text(cost)}"
    if cost < least:
        return f"Use no predictor: {priced}, which is cheaper than all of them."
    if cost == least:
        return f"With no predictor, {priced}, which is as cheap."
    return f"With no predictor, {priced}."
