"""One cost scenario, in the user's units."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from gmpy2 import mpq

from costspace.model.constraints import parse_limit
from costspace.model.costs import Triple, expected_cost
from costspace.model.predictors import Predictor
from costspace.model.pricing import MISC, Pricing
from exactgeom.errors import InputError, at, quoted
from exactgeom.io.numbers import Number, exact

__all__ = ["Costs", "Priced", "Scenario", "scenario_for"]

Costs: TypeAlias = str | Iterable[Number]
"""(c0, c1, c2), or "10,5,1"."""


class Priced(NamedTuple):
    name: str
    cost: Fraction
    """Expected, for each variant."""


@dataclass(frozen=True)
class Scenario:
    pricing: Pricing
    costs: tuple[Fraction, ...]
    """c0, c1 and c2. Under MISC, c2 is 0."""

    @cached_property
    def _costs(self) -> tuple[Any, ...]:
        return tuple(map(mpq, self.costs))

    def price(self, weights: Triple) -> Any:
        """As a gmpy2 rational."""
        return expected_cost(weights, self._costs)

    def ranking(self, predictors: Iterable[Predictor]) -> tuple[Priced, ...]:
        """Cheapest first, then by name."""
        priced = sorted((self.price(self.pricing.weights(one)), one.name) for one in predictors)
        return tuple(Priced(name, exact(cost)) for cost, name in priced)

    @cached_property
    def baselines(self) -> tuple[Priced, ...]:
        """The ways to use no predictor, cheapest first."""
        return self.ranking(self.pricing.baselines)


def scenario_for(pricing: Pricing, costs: Costs) -> Scenario:
    """Under MISC, c2 may be left out and has no effect."""
    with at("the costs"):
        if isinstance(costs, bytes | Set | Mapping) or not isinstance(costs, Iterable):
            raise InputError(
                f"give a tuple (c0, c1, c2) or text such as '10,5,1', not {type(costs).__name__}"
            )
        given = [exact(cost) for cost in (costs.split(",") if isinstance(costs, str) else costs)]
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
        if pricing.space:  # Which refuses limits that are empty or do not suit the model.
            for text in pricing.where:
                if any(expected_cost(factors, given) < 0 for factors in parse_limit(text)):
                    raise InputError(f"they are outside the limit {quoted(text)}")
    return Scenario(pricing, tuple(given))
