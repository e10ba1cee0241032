"""Figures over rho: the shares as curves, and partitions side by side."""

# The public signatures here name types that are loaded late, and inspect.signature must still read them.
from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from costspace.figures.drawing import (
    axes_or_new,
    exact_percent,
    fill_regions,
    fill_style,
    legend,
    line_style,
    settings_title,
    tied_label,
)
from costspace.figures.layouts import new_figure, room_for_legend
from costspace.figures.maps import plot_partition
from costspace.model.pricing import MISC
from costspace.model.wording import exact_text
from costspace.partitions.palette import palette_for
from costspace.partitions.partition import Partition
from costspace.partitions.views import view_of

if TYPE_CHECKING:
    from costspace.decisions.sweeps import Sweep

__all__ = ["curves_figure", "plot_strips", "plot_sweep", "row_figure"]

_RHO = "Frequency of pathogenic variants (rho)"
_ODDS = [Fraction(10 ** (step / 20)).limit_denominator(10**5) for step in range(-60, 61)]
_TICKS = (0.001, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999)
_COLUMNS = 4


def plot_sweep(result: Sweep, ax: Axes | None = None) -> Axes:
    """Draw each share from rho 0.001 to 0.999, on a logit scale, through its exact values at over 120 points.

    Where the shares have closed forms, a dotted line marks each change of the lead.

    Parameters
    ----------
    result : Sweep
        As from `sweep`.
    ax : matplotlib.axes.Axes, optional
        Where to draw. The default is a new pyplot figure.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from costspace import example, sweep
    >>> [text.get_text() for text in plot_sweep(sweep(example("demo"))).get_legend().get_texts()]
    ['VEST', 'CADD', 'MutPred']
    """
    ax = axes_or_new(ax)
    palette = palette_for(result.middle.shares)
    inside = (rho for rho in result.grid if _TICKS[0] <= rho <= _TICKS[-1])
    points = sorted({*(odds / (1 + odds) for odds in _ODDS), *inside})
    columns = [result.regions_at(rho) for rho in points]
    regions = [{name: names for names in column for name in names} for column in columns]
    won = set[str]().union(*regions)
    # Predictors share a line if they share a region at every point. Others may tie at one rho only.
    lines: dict[tuple[tuple[str, ...], ...], list[str]] = {}
    for name in (name for name in result.middle.shares if name in won):
        lines.setdefault(tuple(region.get(name, ()) for region in regions), []).append(name)
    entries = []
    for own, names in lines.items():
        heights = (column.get(winners, 0) for column, winners in zip(columns, own, strict=True))
        style = line_style(palette[names[0]])
        ax.plot(list(map(float, points)), list(map(float, heights)), clip_on=False, **style)
        entries.append((Line2D([], [], **style), tied_label(names)))
    for lead in (result.leaders or ())[1:]:
        ax.axvline(float(lead.start.text(6)), color="0.5", linewidth=0.8, linestyle=":", zorder=1)
    ax.set(
        xscale="logit",
        xlim=(_TICKS[0], _TICKS[-1]),
        xlabel=_RHO,
        ylabel="Share of cost scenarios",
    )
    ax.set_ylim(0, min(1, 1.05 * ax.dataLim.y1))
    ax.set_xticks(_TICKS, map(str, _TICKS))
    ax.minorticks_off()
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.set_title(settings_title(result.middle.pricing, with_rho=False), loc="left", size=10)
    legend(ax, entries)
    return ax


def curves_figure(result: Sweep) -> Figure:
    """Make a figure of the shares against rho, with room for its legend."""
    figure, [ax] = new_figure([6], 4.2)
    key = plot_sweep(result, ax).get_legend()
    room_for_legend(figure, [text.get_text() for text in key.get_texts()] if key else [""])
    return figure


def plot_strips(partitions: Sequence[Partition], ax: Axes | None = None) -> Axes:
    """Draw partitions of one study under the model "misc", as a bar for each rho.

    Parameters
    ----------
    partitions : sequence of Partition
        The partitions, from the top down.
    ax : matplotlib.axes.Axes, optional
        Where to draw. The default is a new pyplot figure.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from costspace import example, partition
    >>> ax = plot_strips([partition(example("demo"), rho, "misc") for rho in (0.1, 0.5)])
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['0.1', '0.5']
    """
    ax = axes_or_new(ax)
    palette = palette_for(partitions[0].shares)
    for row, result in enumerate(partitions):
        boxes = (
            [(float(x), row + 0.8 * (float(y) - 0.5)) for x, y in r.polygon.vertices] for r in result.regions
        )
        names = [region.winners for region in result.regions]
        fill_regions(ax, [(box, palette[n[0]], tied_label(n)) for box, n in zip(boxes, names, strict=True)])
    along = view_of(partitions[0].pricing).x
    ax.set(xlim=(along.low, along.high), ylim=(len(partitions) - 0.5, -0.5), xlabel=along.title, ylabel=_RHO)
    ax.set_yticks(range(len(partitions)), [exact_text(result.rho) for result in partitions])
    return ax


def row_figure(result: Sweep) -> Figure:
    """Draw a partition for each rho of the grid, under one legend."""
    partitions = [result.partition_at(rho) for rho in result.grid]
    if result.middle.model == MISC:
        figure, [last] = new_figure([6.5], max(3.4, 1 + 0.4 * len(partitions)))
        plot_strips(partitions, last)
    else:
        view = view_of(result.middle.pricing)
        columns = min(_COLUMNS, len(partitions))
        rows = ceil(len(partitions) / columns)
        figure = Figure(figsize=(1.2 + 2.6 * columns, 1.4 + 2.6 * rows), layout="constrained")
        for number, one in enumerate(partitions, 1):
            ax = plot_partition(one, figure.add_subplot(rows, columns, number), key=False, baselines=False)
            ax.set(xlabel="", ylabel="")
            if view.is_whole:
                ax.set(xticks=(0, 0.5, 1), yticks=(0, 0.5, 1))
            ax.set_title(f"{exact_percent(one.rho)} pathogenic", loc="left", size=10)
        figure.supxlabel(view.x.title, size=10)
        figure.supylabel(view.y.title, size=10)
    figure.suptitle(settings_title(result.middle.pricing, with_rho=False), size=10, x=0.01, ha="left")
    palette = palette_for(result.middle.shares)
    names = {tied_label(r.winners): r.winners[0] for one in partitions for r in one.regions}
    room_for_legend(figure, list(names))
    legend(figure, [(Patch(**fill_style(palette[name])), label) for label, name in names.items()])
    return figure
