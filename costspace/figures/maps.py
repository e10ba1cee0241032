"""The space of cost scenarios, coloured by cheapest predictor."""

from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Polygon

from costspace.figures.drawing import (
    axes_or_new,
    fill_regions,
    fill_style,
    label_text,
    legend,
    line_style,
    settings_title,
    tied_label,
)
from costspace.model.pricing import MISC, Pricing
from costspace.model.studies import names_of
from costspace.model.wording import percent
from costspace.partitions import svg
from costspace.partitions.pairwise import boundary_lines
from costspace.partitions.palette import Palette, Style, palette_for
from costspace.partitions.partition import Partition
from costspace.partitions.planes import CostPlanes, past_arrangement_limit
from exactgeom import InputError
from exactgeom import Polygon as ExactPolygon
from exactgeom.kernel.rationals import to_line, to_plane, to_vertex

__all__ = ["ALARM", "MISS", "Tile", "draw_map", "plot_partition"]

_MOST_LOSERS = 500
MISS = f"{svg.MISS} (rc0)"
ALARM = f"{svg.ALARM} (rc1)"


class Tile(NamedTuple):
    """A region as it is drawn."""

    polygon: ExactPolygon
    style: Style
    label: str


def _floats(polygon: ExactPolygon) -> list[tuple[float, float]]:
    return [(float(x), float(y)) for x, y in polygon.vertices]


def draw_map(
    ax: Axes, pricing: Pricing, tiles: Sequence[Tile], entries: Sequence[tuple[Style, str]], height: float = 1
) -> None:
    """Draw the tiles and their legend. Under MISC they form a strip that reaches from 0 to `height`."""

    def placed(polygon: ExactPolygon) -> list[tuple[float, float]]:
        return [(x, y * height) for x, y in _floats(polygon)]

    handles: list[tuple[Artist, str]] = [(Patch(**fill_style(style)), text) for style, text in entries]
    whole = Pricing(pricing.rho, pricing.model).space
    ax.add_artist(Polygon(placed(whole), fill=False, edgecolor="0.3", linewidth=0.8, zorder=2, clip_on=False))
    fill_regions(ax, [(placed(tile.polygon), tile.style, tile.label) for tile in tiles])
    if pricing.where:
        ax.add_artist(
            Polygon(
                placed(pricing.space),
                fill=False,
                edgecolor="black",
                linewidth=1.4,
                linestyle="--",
                zorder=2.5,
                clip_on=False,
            )
        )
        handles.insert(0, (Line2D([], [], color="black", ls="--"), "\n".join(map(label_text, pricing.where))))
    ax.set_title(settings_title(pricing), loc="left", size=10)
    left = 1.02
    if pricing.model == MISC:
        ax.set(xlim=(0, 1), ylim=sorted((0, height)), xlabel=ALARM)
    else:
        ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal", anchor="NW", xlabel=MISS, ylabel=ALARM)
        # The legend moves into the empty corner as far as its rows allow.
        left = min(
            left, 0.15 + (len(handles) + len(pricing.where)) * 0.26 * ax.figure.dpi / min(ax.bbox.size)
        )
    if entries:
        legend(ax, handles, left)


def _draw_cost_lines(ax: Axes, result: Partition, palette: Palette) -> float:
    """Draw each predictor's cost against rc1, and return the highest cost on the envelope."""
    won = {region.winners[0]: region for region in result.regions}
    planes = CostPlanes(result.predictors, result.pricing)
    top = 0.0
    for index, name in enumerate(names_of(result.predictors)):
        if name in won or index < _MOST_LOSERS:
            slope, _, start = planes[index]
            costs = float(start), float(start + slope)
            if name in won:
                ax.plot((0, 1), costs, zorder=1.5, **line_style(palette[name]))
                top = max(top, *(float(start + slope * end) for (end,) in won[name].vertices))
            else:
                ax.plot((0, 1), costs, color="0.8", linewidth=0.7, zorder=1)
    return top or 1.0


def _draw_boundaries(ax: Axes, result: Partition, height: float) -> None:
    planes = CostPlanes(result.predictors, result.pricing)
    if cause := past_arrangement_limit(planes):
        raise InputError(f"the faces cannot be drawn: {cause}")
    chords = (result.pricing.space.chord(to_line(line)) for line in boundary_lines(map(to_plane, planes)))
    ends = ([to_vertex(point) for _, point in chord] for chord in chords if chord)
    segments = [[(float(x), float(y) * height) for x, y in pair] for pair in ends]
    width = min(0.6, 4 / len(planes))
    for colour, scale in (("white", 2.5), ("black", 1)):  # The white keeps a line visible on a dark region.
        ax.add_collection(LineCollection(segments, colors=colour, linewidths=scale * width, zorder=2))


def plot_partition(
    result: Partition, ax: Axes | None = None, *, faces: bool = False, key: bool = True
) -> Axes:
    """Draw the cost scenarios, coloured by cheapest predictor.

    Where no call counts as a cost, this is a triangle with its regions. Under the model "misc" it is the
    predictors' cost lines, with the winning intervals beneath.

    Parameters
    ----------
    result : Partition
        As from `partition`.
    ax : matplotlib.axes.Axes, optional
        Where to draw. The default is a new pyplot figure.
    faces : bool
        Whether to add the boundary of every pair of predictors.
    key : bool
        Whether to draw the legend.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from costspace import example, partition
    >>> [text.get_text() for text in plot_partition(partition(example("demo"))).get_legend().get_texts()]
    ['VEST  72.41%', 'CADD  20.81%', 'MutPred  6.780%']
    """
    ax = axes_or_new(ax)
    palette = palette_for(names_of(result.predictors))
    tiles = [Tile(r.polygon, palette[r.winners[0]], tied_label(r.winners)) for r in result.regions]
    entries = [
        (t.style, f"{t.label}  {percent(r.share)}") for t, r in zip(tiles, result.regions, strict=True)
    ]
    top = 2.5 * _draw_cost_lines(ax, result, palette) if result.model == MISC else None
    height = -top / 8 if top else 1
    draw_map(ax, result.pricing, tiles, entries if key else (), height)
    if top:
        ax.set(ylim=(height, top), ylabel="Normalized expected cost (rc)")
        ax.set_yticks([tick for tick in ax.get_yticks() if 0 <= tick <= top])
    if faces:
        _draw_boundaries(ax, result, height)
    return ax
