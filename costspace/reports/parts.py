"""The wording and the records that several reports share."""

from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from typing import TypeVar

from costspace.model.predictors import Predictor
from costspace.model.pricing import MISC, Pricing
from exactgeom.io.numbers import decimal_text, fraction_text
from exactgeom.io.terminal import printable, text_table

__all__ = [
    "DIGITS",
    "cautions_text",
    "exact_text",
    "first_rows",
    "listed",
    "percent",
    "predictor_record",
    "pricing_record",
    "pricing_text",
    "tied",
]

T = TypeVar("T")

DIGITS = 15
"""Of a decimal in CSV or JSON."""
_ROWS = 60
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


def pricing_record(pricing: Pricing) -> dict[str, object]:
    return {"model": pricing.model, "rho": pricing.rho, "coverage": pricing.coverage, "where": pricing.where}


def _rate_text(rate: Fraction | None) -> str | None:
    return None if rate is None else fraction_text(rate)


def predictor_record(predictor: Predictor) -> dict[str, object]:
    record: dict[str, object] = {
        "name": predictor.name,
        "sensitivity": _rate_text(predictor.sensitivity),
        "specificity": _rate_text(predictor.specificity),
        "coverage": fraction_text(1 if predictor.coverage is None else predictor.coverage),
    }
    if predictor.counts:
        record |= {what: count for what, count in predictor.counts._asdict().items() if count is not None}
    return record


def tied(winners: Sequence[str]) -> str:
    return listed(winners, " = ") + " (tied)" * (len(winners) > 1)


def first_rows(
    header: Sequence[str],
    items: Sequence[T],
    row: Callable[[T], Sequence[str]],
    right: Collection[int],
    rest: str = "more",
) -> str:
    """A table of the first items, and how many others there are."""
    table = text_table(header, map(row, items[:_ROWS]), right)
    return table + f"and {len(items) - _ROWS:,} {rest}; --format csv lists them all\n" * (len(items) > _ROWS)
