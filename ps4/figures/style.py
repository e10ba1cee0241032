"""What the figures share: their two colours, their default axes, and the ticks of a log scale."""

import math
from fractions import Fraction

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

__all__ = ["ASSOCIATION", "NON_ASSOCIATION", "pyplot_axes", "round_numbers"]

# The paper's red and blue, from the Okabe-Ito palette.
ASSOCIATION, NON_ASSOCIATION = "#D55E00", "#0072B2"
_TICKS = 7


def pyplot_axes(size: tuple[float, float]) -> Axes:
    """Make axes on a new pyplot figure, which a notebook shows. The commands never load pyplot."""
    from matplotlib import pyplot

    return pyplot.subplots(figsize=size, layout="constrained")[1]


def round_numbers(low: float, high: float) -> list[Fraction]:
    """Choose round numbers between 10^low and 10^high."""
    decade = math.floor(low)
    if high - low < 0.8:
        values = MaxNLocator(_TICKS).tick_values(10 ** (low - decade), 10 ** (high - decade))
        return [Fraction(f"{value:.12g}") * Fraction(10) ** decade for value in values if value > 0]
    powers = MaxNLocator(_TICKS, integer=True).tick_values(decade, math.ceil(high))
    leads = (1, 2, 5) if high - low < 3.5 else (1,)
    return [lead * Fraction(10) ** round(power) for power in powers for lead in leads]
