"""The wording and the records that several reports share."""

from collections.abc import Sequence
from fractions import Fraction

from costspace.model.pricing import MISC, Pricing
from exactgeom.io.numbers import decimal_text, fraction_text
from exactgeom.io.terminal import printable

__all__ = ["cautions_text", "exact_text", "listed", "percent", "pricing_text", "tied"]

_NAMES = 30


def percent(share: Fraction) -> str:
    return decimal_text(100 * share, 4) + "%"


def listed(names: Sequence[str], separator: str = ", ") -> str:
    """The names, or the first of many."""
    more = f" and {len(names) - _NAMES:,} more" if len(names) > _NAMES else ""
    return printable(separator.join(names[:_NAMES])) + more


def exact_text(value: Fraction) -> str:
    """A short decimal if one is exact, or else a ratio."""
    text = decimal_text(value, 12)
    return text if Fraction(text) == value else fraction_text(value)


def pricing_text(pricing: Pricing, *, with_rho: bool = True) -> str:
    """The settings, in a line or two."""
    coverage = "" if pricing.model == MISC else f", {pricing.coverage} coverage"
    where = f"\nWithin the limits: {listed(pricing.where, '; ')}" if pricing.where else ""
    rho = f", rho {exact_text(pricing.rho)}" if with_rho else ""
    return f"Model {pricing.model}{rho}{coverage}{where}"


def cautions_text(cautions: Sequence[str]) -> str:
    """Write a line for each caution."""
    return "".join(f"Caution: {caution}\n" for caution in cautions)


def tied(winners: Sequence[str]) -> str:
    return listed(winners, " = ") + " (tied)" * (len(winners) > 1)
