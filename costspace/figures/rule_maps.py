"""The space of cost scenarios, coloured by the cheapest predictor under any thresholds."""

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.patches import Patch, PathPatch

from costspace.decisions.rule_maps import RuleMap
from costspace.figures.drawing import FittedLabel, axes_or_new, fill_style, tied_label
from costspace.figures.layouts import map_figure
from costspace.figures.maps import draw_frame, path_of
from costspace.model.wording import percent
from costspace.partitions.palette import palette_for
from costspace.partitions.views import view_of
from exactgeom import PolygonSet

__all__ = ["plot_rule_map", "rule_map_figure"]


def _labels(result: RuleMap) -> dict[tuple[str, ...], str]:
    """Write a label for each predictor, or set of tied predictors, from the largest share down."""
    whole = result.pricing.space.area
    return {
        names: f"{tied_label(names)}  {percent(shape.area / whole)}"
        for names, shape in result.outlines.items()
    }


def plot_rule_map(result: RuleMap, ax: Axes | None = None, *, rules: bool = False) -> Axes:
    """Draw the cost scenarios by cheapest predictor, each as one outlined region.

    Parameters
    ----------
    result : RuleMap
        As from `map_rules`.
    ax : matplotlib.axes.Axes, optional
        Where to draw. The default is a new pyplot figure.
    rules : bool
        Whether to add thin lines between one predictor's different rules.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from costspace import example_variants, map_rules
    >>> print(plot_rule_map(map_rules(example_variants())).get_title("left"))
    No call counts as a cost
    50% of variants are pathogenic; coverage counted in each class
    """
    ax = axes_or_new(ax)
    palette, view = palette_for(result.shares), view_of(result.pricing)
    for names, shape in result.outlines.items():
        style = palette[names[0]]
        ax.add_artist(PathPatch(path_of(shape, view), **fill_style(style)))
        ax.add_artist(PathPatch(path_of(shape, view), fill=False, edgecolor="0.15", linewidth=0.8, zorder=2))
        widest = max(shape.parts, key=lambda part: PolygonSet(part.shell).area)
        ax.add_artist(FittedLabel(tied_label(names), style, view.ring(widest.shell)))
    if rules:
        cells = [view.ring(region.polygon.vertices) for region in result.regions]
        ax.add_collection(
            PolyCollection(cells, facecolor="none", edgecolor="white", linewidth=0.3), autolim=False
        )
    handles = [(Patch(**fill_style(palette[names[0]])), label) for names, label in _labels(result).items()]
    draw_frame(ax, result.pricing, handles)
    return ax


def rule_map_figure(result: RuleMap) -> Figure:
    """Make a figure of the map, with room for its legend."""
    figure, ax = map_figure(list(_labels(result).values()), result.pricing)
    plot_rule_map(result, ax)
    return figure
