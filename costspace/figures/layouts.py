"""Whole figures of several panels, as the commands save them."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from textwrap import wrap

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from costspace.figures.bars import plot_scores, plot_shares, ranked
from costspace.figures.drawing import MOST_ENTRIES, label_text, settings_title, tied_label
from costspace.figures.fonts import drawable, fonts_for
from costspace.figures.maps import plot_partition
from costspace.model.counts import Counts
from costspace.model.pricing import MISC, Pricing
from costspace.model.studies import select_by_name
from costspace.model.wording import caution_lines
from costspace.partitions.partition import Partition
from costspace.partitions.views import view_of

__all__ = [
    "LETTER",
    "FiguresByName",
    "bars_figure",
    "map_figure",
    "mccs",
    "models_figure",
    "new_figure",
    "paper_figures",
    "partition_figure",
    "room_for_legend",
    "shares_figure",
    "with_cautions",
]

type FiguresByName = dict[str, Figure]

_MOST_CAUTIONS = 12

_MAP = 5.0
_LABEL = 0.25
LETTER = 0.08
"""These three sizes are in inches."""


def new_figure(widths: Sequence[float], height: float) -> tuple[Figure, list[Axes]]:
    """Make a figure with a row of panels, each so many inches wide."""
    figure = Figure(figsize=(sum(widths), height), layout="constrained")
    return figure, list(figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)[0])


def room_for_legend(figure: Figure, labels: Sequence[str]) -> None:
    """Widen and heighten the figure, so that a legend of long or many labels does not squeeze the panels."""
    shown = labels[: MOST_ENTRIES + 1]
    width, height = figure.get_size_inches()
    figure.set_size_inches(width + 0.5 + LETTER * max(map(len, shown)), max(height, 1 + 0.15 * len(shown)))


def with_cautions(figure: Figure, cautions: Sequence[str]) -> Figure:
    """Write a result's cautions in a new strip under the panels, since a figure travels without its report."""
    width, height = figure.get_size_inches()
    shown = caution_lines(cautions[:_MOST_CAUTIONS])
    if len(cautions) > len(shown):
        shown.append(f"The report has {len(cautions) - len(shown):,} more cautions.")
    lines = [line for caution in shown for line in wrap(drawable(caution), int(width / LETTER))]
    if lines:
        strip = 0.1 + 0.15 * len(lines)
        if label := figure.get_supxlabel():  # It would stay at the very bottom, among the cautions.
            figure.supxlabel(label, size=10, y=strip / (height + strip + _LABEL))
            strip += _LABEL
        part = strip / (height + strip)
        figure.set_figheight(height + strip)
        figure.set_layout_engine("constrained", rect=(0, part, 1, 1 - part))
        figure.text(
            0.01,
            0.05 / (height + strip),
            "\n".join(lines),
            size=8,
            va="bottom",
            parse_math=False,
            family=fonts_for(*lines),
        )
    return figure


def _room_for_map(figure: Figure, labels: Sequence[str], pricing: Pricing) -> None:
    """Make room for a map's legend, unless it is short enough for the empty corner beside the triangle."""
    has_corner = pricing.model != MISC and view_of(pricing).is_whole
    if not has_corner or len(labels) > 8 or max(map(len, labels)) > 24:
        room_for_legend(figure, [*labels, "No predictor is worth it  00.00%"])


def _labels(result: Partition) -> list[str]:
    return [tied_label(region.winners) + " 00.00%" for region in result.regions[:MOST_ENTRIES]]


def map_figure(labels: Sequence[str], pricing: Pricing) -> tuple[Figure, Axes]:
    """Make a figure of one panel, with room for a legend of these labels."""
    figure, [ax] = new_figure([_MAP + 0.6], _MAP + 0.35 + 0.17 * len(pricing.where))
    _room_for_map(figure, labels, pricing)
    return figure, ax


def partition_figure(result: Partition, *, faces: bool = False, baselines: bool = True) -> Figure:
    """Draw a partition as a map."""
    figure, ax = map_figure(_labels(result), result.pricing)
    plot_partition(result, ax, faces=faces, baselines=baselines)
    return figure


def models_figure(misc: Partition, misc_rej: Partition) -> Figure:
    """Draw the same predictors under each of the two models."""
    figure, panels = new_figure([_MAP, _MAP + 0.6], _MAP + 0.35)
    for result in (misc, misc_rej):
        _room_for_map(figure, _labels(result), result.pricing)
    for result, ax in zip((misc, misc_rej), panels, strict=True):
        plot_partition(result, ax)
    return figure


def bars_figure(
    shares: Mapping[str, Fraction],
    title: str,
    scores: Mapping[str, Mapping[str, Fraction | None]],
    intervals: Mapping[str, tuple[Fraction, Fraction]] | None = None,
) -> Figure:
    """Draw the shares as bars, and beside them a panel for each kind of score that is known."""
    names = ranked(shares)
    known = {kind: values for kind, values in scores.items() if any(v is not None for v in values.values())}
    figure, [first, *others] = new_figure(
        [5.5 if intervals else 4.5, *[2.2] * len(known)],
        1.1 + 0.17 * len(title.splitlines()) + 0.26 * len(names),
    )
    figure.set_figwidth(figure.get_figwidth() + LETTER * max(len(label_text(name)) for name in names))
    figure.suptitle(title, size=10, x=0.01, ha="left")
    plot_shares(shares, first, intervals=intervals)
    for (kind, values), ax in zip(known.items(), others, strict=True):
        plot_scores({name: values.get(name) for name in names}, kind, ax).tick_params(labelleft=False)
    return figure


def mccs(counts: Mapping[str, Counts | None]) -> dict[str, Fraction | None]:
    """Return each predictor's MCC, or None where it has no counts or the MCC is undefined."""
    return {name: Fraction(mcc) if one and (mcc := one.mcc()) else None for name, one in counts.items()}


def shares_figure(result: Partition) -> Figure:
    """Draw a partition as bars, beside the MCC where the predictors have counts."""
    counts = {one.name: one.counts for one in select_by_name(result.predictors, ranked(result.shares))}
    return bars_figure(result.shares, settings_title(result.pricing), {"MCC": mccs(counts)})


def paper_figures(partitions: Mapping[str, Partition]) -> FiguresByName:
    """Draw each reproduced partition as a map and as bars."""
    kinds: dict[str, Callable[[Partition], Figure]] = {
        "": partial(partition_figure, baselines=False),
        "-shares": shares_figure,
    }
    return {name + ending: draw(one) for name, one in partitions.items() for ending, draw in kinds.items()}
