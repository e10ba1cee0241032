"""The space of cost scenarios, coloured by the cheapest predictor under any thresholds."""

from collections import defaultdict

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from costspace.decisions.rule_maps import RuleMap
from costspace.figures.drawing import axes_or_new, tied_label
from costspace.figures.layouts import map_figure
from costspace.figures.maps import Tile, draw_map
from costspace.model.pricing import MISC_REJ
from costspace.model.wording import percent
from costspace.partitions.palette import palette_for
from costspace.partitions.partition import largest_first
from exactgeom.kernel.rationals import total

__all__ = ["plot_rule_map", "rule_map_figure"]


def _labels(result: RuleMap) -> dict[tuple[str, ...], str]:
    """Write a label for each predictor, or set of tied predictors, from the largest share down."""
    parts = defaultdict(list)
    for region in result.regions:
        parts[region.winners].append(region.share.as_integer_ratio())
    shares = sorted(
        ((total(own), names) for names, own in parts.items()), key=lambda pair: largest_first(pair[0])
    )
    return {names: f"{tied_label(names)}  {percent(share)}" for share, names in shares}


def plot_rule_map(result: RuleMap, ax: Axes | None = None) -> Axes:
    """Draw the cost scenarios by cheapest predictor, with thin lines between one predictor's different rules.

    Parameters
    ----------
    result : RuleMap
        As from `map_rules`.
    ax : matplotlib.axes.Axes, optional
        Where to draw. The default is a new pyplot figure.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from costspace import example_variants, map_rules
    >>> print(plot_rule_map(map_rules(example_variants())).get_title("left"))
    No call counts as a cost (model misc+rej)
    rho 0.5, per-class coverage
    """
    ax = axes_or_new(ax)
    palette = palette_for(result.shares)
    labels = _labels(result)
    unplaced = {names: tied_label(names) for names in labels}  # Each goes on the widest of its regions.
    tiles = [Tile(r.polygon, palette[r.winners[0]], unplaced.pop(r.winners, "")) for r in result.regions]
    draw_map(ax, result.pricing, tiles, [(palette[names[0]], label) for names, label in labels.items()])
    return ax


def rule_map_figure(result: RuleMap) -> Figure:
    """Make a figure of the map, with room for its legend."""
    figure, ax = map_figure(list(_labels(result).values()), MISC_REJ)
    plot_rule_map(result, ax)
    return figure
