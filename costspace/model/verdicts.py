"""A result in brief, so that the results of several groups can stand in one table or figure."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from costspace.model.display import few_shares
from costspace.model.pricing import Pricing, pricing_text

__all__ = ["COSTS", "SHARES", "Measure", "Verdict"]


class Measure(NamedTuple):
    """What a result ranks the predictors by, and what it calls the first of them."""

    title: str
    winner: str


SHARES = Measure("Share of cost scenarios", "Largest share")
COSTS = Measure("Expected cost for each variant", "Cheapest")


class Verdict(NamedTuple):
    """A result in brief, for comparing groups: who wins, by what, each predictor's value, and the settings."""

    winners: tuple[str, ...]
    detail: str
    measure: Measure
    values: Mapping[str, Fraction]
    pricing: Pricing
    settings: str
    cautions: tuple[str, ...] | None = None
    """Those on the winners, if the result has others too, which would flood a report on many groups."""

    @classmethod
    def of_shares(cls, shares: Mapping[str, Fraction], pricing: Pricing) -> Verdict:
        """Sum up shares, which come largest first."""
        largest = max(shares.values())
        winners = tuple(name for name, share in shares.items() if share == largest)
        return cls(winners, few_shares(shares), SHARES, shares, pricing, pricing_text(pricing))
