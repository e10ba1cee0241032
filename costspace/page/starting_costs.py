"""Round costs for the page to show: those that it opens on, and a set inside each region of the map."""

from fractions import Fraction

from costspace.model.pricing import MISC, Pricing
from costspace.model.ranges import are_ranges, range_ends
from exactgeom import Polygon, orientation
from exactgeom.io.numbers import decimal_text

__all__ = ["costs_inside", "opening_costs"]

_EXAMPLE = Fraction(10), Fraction(5), Fraction(1)
_MOST_DIGITS = 12


def _is_inside(costs: list[Fraction], polygon: Polygon, model: str) -> bool:
    """Tell whether these costs are in the polygon and on none of its sides, where others would tie."""
    total = sum(costs)
    x, y = (costs[1] / total, Fraction(1, 2)) if model == MISC else (costs[0] / total, costs[1] / total)
    corners = polygon.vertices
    sides = zip(corners, (*corners[1:], corners[0]), strict=True)
    return all(orientation(start, end, (x, y)) > 0 for start, end in sides)


def costs_inside(polygon: Polygon, model: str, unit: Fraction) -> list[Fraction]:
    """Find costs near the polygon's centre that have few digits. The last of them is `unit`.

    >>> [str(cost) for cost in costs_inside(Polygon([(0, 0), (1, 0), (0, 1)]), "misc+rej", Fraction(2))]
    ['2', '2', '2']
    """
    x, y = polygon.centroid
    *parts, last = (1 - x, x) if model == MISC else (x, y, 1 - x - y)
    centre = [part / last * unit for part in parts]
    for digits in range(2, _MOST_DIGITS + 1):
        costs = [*(Fraction(decimal_text(cost, digits)) for cost in centre), unit]
        if _is_inside(costs, polygon, model):
            return costs
    return [*centre, unit]


def opening_costs(pricing: Pricing) -> list[Fraction]:
    """Choose costs within the limits: the middle of any ranges, or a plain example, or else the limits' centre."""
    middles = [
        [(low + high) / 2 for low, high in range_ends(text)] for text in pricing.where if are_ranges(text)
    ]
    example = list(_EXAMPLE[:2] if pricing.model == MISC else _EXAMPLE)
    for costs in (*middles, example):
        if _is_inside(costs, pricing.space, pricing.model):
            return costs
    return costs_inside(pricing.space, pricing.model, middles[0][-1] if middles else Fraction(1))
