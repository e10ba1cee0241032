"""How a map shows the space of scenarios: whole, zoomed to the constraints, or on axes of cost ratios."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import log
from typing import NamedTuple

from costspace.model.pricing import MISC, Pricing

__all__ = ["ALARM", "MISS", "Axis", "View", "view_of"]

MISS = "Relative cost of a missed pathogenic variant"
ALARM = "Relative cost of a false alarm"

_LOGARITHMIC_FROM = 20
_STEPS = 48
"""A straight side is curved on a logarithmic axis, and is drawn in so many steps."""


class Axis(NamedTuple):
    """The title, the ends and the scale of one axis."""

    title: str
    low: float = 0.0
    high: float = 1.0
    is_logarithmic: bool = False

    def position(self, value: float) -> float:
        """Return how far along the axis a value is, from 0 to 1."""
        if self.is_logarithmic:
            return log(value / self.low) / log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def value(self, position: float) -> float:
        """Return the value at a position from 0 to 1."""
        if self.is_logarithmic:
            return float(self.low * (self.high / self.low) ** position)
        return self.low + position * (self.high - self.low)


class View(NamedTuple):
    """The axes of a map. With `of_ratios` they are c0/c2 and c1/c2, on which areas are not in proportion to shares."""

    x: Axis
    y: Axis
    of_ratios: bool = False

    @property
    def is_whole(self) -> bool:
        """Whether every scenario is in view."""
        return not self.of_ratios and (self.x.low, self.x.high, self.y.low, self.y.high) == (0, 1, 0, 1)

    def point(self, x: Fraction, y: Fraction) -> tuple[float, float]:
        """Return a scenario in the units of the axes."""
        return (float(x / (1 - x - y)), float(y / (1 - x - y))) if self.of_ratios else (float(x), float(y))

    def ring(self, vertices: Sequence[tuple[Fraction, Fraction]]) -> list[tuple[float, float]]:
        """Return the points to join for a polygon's outline."""
        points = [self.point(*vertex) for vertex in vertices]
        if not (self.x.is_logarithmic or self.y.is_logarithmic):
            return points
        ring = []
        for (x0, y0), (x1, y1) in pairwise([*points, points[0]]):
            # The steps are even on the screen along the axis on which the side goes further.
            x_spread, y_spread = abs(log(x1 / x0)), abs(log(y1 / y0))
            growth = x1 / x0 if x_spread > y_spread else y1 / y0
            steps = min(_STEPS, 1 + int(_STEPS * max(x_spread, y_spread)))
            parts = [0.0, *((growth ** (step / steps) - 1) / (growth - 1) for step in range(1, steps))]
            ring += [(x0 + part * (x1 - x0), y0 + part * (y1 - y0)) for part in parts]
        return ring


def _axis(title: str, values: Sequence[Fraction], may_be_logarithmic: bool = False) -> Axis:
    low, high = min(values), max(values)
    return Axis(title, float(low), float(high), may_be_logarithmic and high >= _LOGARITHMIC_FROM * low)


def view_of(pricing: Pricing) -> View:
    """Choose the view: ratios if the constraints bound both on both sides, and else a zoom if they leave little."""
    whole = View(Axis(ALARM if pricing.model == MISC else MISS), Axis(ALARM))
    corners = pricing.space.vertices
    xs, ys = [x for x, _ in corners], [y for _, y in corners]
    if pricing.model == MISC:
        view = View(_axis(ALARM, xs), whole.y)
    elif all(min(x, y, 1 - x - y) > Fraction(1, 10**100) for x, y in corners):
        view = View(
            _axis(
                "Cost of a missed pathogenic variant \u00f7 cost of no call",
                [x / (1 - x - y) for x, y in corners],
                True,
            ),
            _axis(
                "Cost of a false alarm \u00f7 cost of no call", [y / (1 - x - y) for x, y in corners], True
            ),
            of_ratios=True,
        )
    elif min(max(xs) - min(xs), max(ys) - min(ys)) < Fraction(2, 5):
        view = View(_axis(MISS, xs), _axis(ALARM, ys))
    else:
        view = whole
    # Floats cannot tell the ends of a still narrower axis apart.
    return view if all(axis.high - axis.low > 1e-12 * axis.high for axis in (view.x, view.y)) else whole
