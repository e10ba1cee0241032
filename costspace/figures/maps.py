"""The space of cost scenarios, coloured by cheapest predictor."""

from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Patch, PathPatch, Polygon
from matplotlib.path import Path
from matplotlib.ticker import LogLocator, NullFormatter

from costspace.figures.drawing import (
    MOST_ENTRIES,
    axes_or_new,
    fill_regions,
    fill_style,
    legend,
    line_style,
    settings_title,
    tied_label,
)
from costspace.model.pricing import MISC, Pricing
from costspace.model.studies import names_of
from costspace.model.wording import percent
from costspace.partitions.pairwise import boundary_lines
from costspace.partitions.palette import Palette, palette_for
from costspace.partitions.partition import Partition
from costspace.partitions.planes import CostPlanes, past_arrangement_limit
from costspace.partitions.views import View, view_of
from exactgeom import InputError, PolygonSet
from exactgeom import Polygon as ExactPolygon
from exactgeom.kernel.numbers.rationals import to_line, to_plane, to_vertex

__all__ = ["draw_frame", "path_of", "plot_partition"]

_MOST_LOSERS = 500
_VEIL: dict[str, Any] = {
    "facecolor": (1, 1, 1, 0.65),
    "edgecolor": "0.25",
    "hatch": "++",
    "linewidth": 0.9,
    "hatch_linewidth": 0.3,
}


def path_of(shape: PolygonSet, view: View, height: float = 1) -> Path:
    """Turn a shape with any holes into a path in the units of the axes."""
    rings = (
        [(x, y * height) for x, y in view.ring(ring)]
        for part in shape.parts
        for ring in (part.shell, *part.holes)
    )
    return Path.make_compound_path(*(Path([*ring, ring[0]], closed=True) for ring in rings))


def _scale(ax: Axes, view: View) -> None:
    ax.set(
        xscale="log" if view.x.is_logarithmic else "linear",
        xlim=(view.x.low, view.x.high),
        xlabel=view.x.title,
    )
    ax.set(
        yscale="log" if view.y.is_logarithmic else "linear",
        ylim=(view.y.low, view.y.high),
        ylabel=view.y.title,
    )
    for drawn, axis in ((ax.xaxis, view.x), (ax.yaxis, view.y)):
        if axis.is_logarithmic:
            drawn.set_major_locator(LogLocator(subs=(1, 2, 5) if axis.high <= 1000 * axis.low else (1,)))
            drawn.set_major_formatter("{x:g}")
            drawn.set_minor_formatter(NullFormatter())


def draw_frame(ax: Axes, pricing: Pricing, handles: Sequence[tuple[Artist, str]], height: float = 1) -> None:
    """Draw a map's axes, border, title and legend. Under MISC the map is a strip that reaches from 0 to `height`."""
    view = view_of(pricing)

    def border(space: ExactPolygon, **style: Any) -> None:
        points = [(x, y * height) for x, y in view.ring(space.vertices)]
        ax.add_artist(Polygon(points, fill=False, zorder=2.5, clip_on=False, **style))

    if view.is_whole:
        border(Pricing(pricing.rho, pricing.model).space, edgecolor="0.3", linewidth=0.8)
    if pricing.where:
        border(pricing.space, edgecolor="black", linewidth=1.2, linestyle="--" if view.is_whole else "-")
    ax.set_title(settings_title(pricing), loc="left", size=10)
    _scale(ax, view)
    left = 1.02
    if pricing.model == MISC:
        ax.set(ylim=sorted((0, height)), ylabel="")
    elif view.is_whole:
        ax.set(aspect="equal", anchor="NW")
        # The legend moves into the empty corner as far as its rows allow.
        rows = sum(len(text.splitlines()) for _, text in handles)
        left = min(left, 0.15 + rows * 0.26 * ax.figure.dpi / min(ax.bbox.size))
    if handles:
        legend(ax, handles, left, "Share of scenarios\n(not of the area here)" if view.of_ratios else None)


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
    view = view_of(result.pricing)
    segments = [[(x, y * height) for x, y in view.ring(pair)] for pair in ends]
    width = min(0.6, 4 / len(planes))
    for colour, scale in (("white", 2.5), ("black", 1)):  # The white keeps a line visible on a dark region.
        ax.add_collection(LineCollection(segments, colors=colour, linewidths=scale * width, zorder=2))


def plot_partition(
    result: Partition,
    ax: Axes | None = None,
    *,
    faces: bool = False,
    key: bool = True,
    baselines: bool = True,
) -> Axes:
    """Draw the cost scenarios, coloured by cheapest predictor.

    Where no call counts as a cost, this is a triangle with its regions. Under the model "misc" it is the
    predictors' cost lines, with the winning intervals beneath. The map zooms to narrow constraints, and has axes
    of cost ratios if the constraints bound those, as ranges of costs do.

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
    baselines : bool
        Whether to hatch the scenarios in which using no predictor is cheaper still.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from costspace import example, partition
    >>> [text.get_text() for text in plot_partition(partition(example("demo"))).get_legend().get_texts()][:3]
    ['VEST  72.41%', 'CADD  20.81%', 'MutPred  6.780%']
    """
    ax, view = axes_or_new(ax), view_of(result.pricing)
    palette = palette_for(names_of(result.predictors))
    top = (
        (2.5 if view.is_whole else 1.5) * _draw_cost_lines(ax, result, palette)
        if result.model == MISC
        else None
    )
    height = -top / 8 if top else 1
    tiles, handles = [], list[tuple[Artist, str]]()
    for region in result.regions:
        style, label = palette[region.winners[0]], tied_label(region.winners)
        tiles.append(([(x, y * height) for x, y in view.ring(region.polygon.vertices)], style, label))
        handles.append((Patch(**fill_style(style)), f"{label}  {percent(region.share)}"))
    fill_regions(ax, tiles)
    competes = any(one.name in result.winners for one in result.pricing.baselines)
    if baselines and result.baseline_share and not competes:
        veiled = path_of(PolygonSet.union_all(result.baseline_polygons), view, height)
        ax.add_artist(PathPatch(veiled, zorder=2, **_VEIL))
        entry = Patch(**_VEIL), f"Cheaper still to use\nno predictor  {percent(result.baseline_share)}"
        handles.insert(min(len(handles), MOST_ENTRIES - 1), entry)
    draw_frame(ax, result.pricing, handles if key else (), height)
    if top:
        ax.set(ylim=(height, top), ylabel="Expected cost, where the two costs add up to 1")
        ax.set_yticks([tick for tick in ax.get_yticks() if 0 <= tick <= top])
    if faces:
        _draw_boundaries(ax, result, height)
    return ax
