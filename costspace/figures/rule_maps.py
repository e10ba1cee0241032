"""The space of cost scenarios, coloured by the cheapest tool under any thresholds."""

from collections import defaultdict

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from costspace.decisions.rule_maps import RuleMap
from costspace.figures.drawing import axes_or_new, plain_names
from costspace.figures.layouts import map_figure
from costspace.figures.maps import Tile, draw_map
from costspace.model.pricing import MISC_REJ
from costspace.model.wording import percent
from costspace.partitions.palette import palette_for
from costspace.partitions.partition import falling
from exactgeom.kernel.rationals import total

__all__ = ["plot_rule_map", "rule_map_figure"]


def _labels(result: RuleMap) -> dict[tuple[str, ...], str]:
    """For each tool, or set of tied tools, from the largest share down."""
    parts = defaultdict(list)
    for region in result.regions:
        parts[region.winners].append(region.share.as_integer_ratio())
    shares = sorted(((total(own), names) for names, own in parts.items()), key=lambda pair: falling(pair[0]))
    return {names: f"{plain_names(names)}  {percent(share)}" for share, names in shares}


def plot_rule_map(result: RuleMap, ax: Axes | None = None) -> Axes:
    """The triangle, coloured by the cheapest tool. Thin lines part the regions of one tool's different rules.

    >>> from costspace import example_variants, tune
    >>> plot_rule_map(tune(example_variants())).get_title("left")
    'Model misc+rej, rho 0.5, per-class coverage'
    """
    ax = axes_or_new(ax)
    palette = palette_for(result.shares)
    labels = _labels(result)
    unplaced = {names: plain_names(names) for names in labels}  # Each goes on the widest of its regions.
    tiles = [Tile(r.polygon, palette[r.winners[0]], unplaced.pop(r.winners, "")) for r in result.regions]
    draw_map(ax, result.pricing, tiles, [(palette[names[0]], label) for names, label in labels.items()])
    return ax


def rule_map_figure(result: RuleMap) -> Figure:
    figure, ax = map_figure(list(_labels(result).values()), MISC_REJ)
    plot_rule_map(result, ax)
    return figure
