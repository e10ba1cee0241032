"""Whole figures of several panels, as the commands save them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from textwrap import wrap

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from costspace.figures.bars import plot_scores, plot_shares, ranked
from costspace.figures.drawing import MOST_ENTRIES, plain, plain_names
from costspace.figures.maps import plot_partition
from costspace.model.predictors import Counts, named
from costspace.model.pricing import MISC, Pricing
from costspace.model.wording import pricing_text
from costspace.partitions.partition import Partition

__all__ = [
    "bars_figure",
    "map_figure",
    "mccs",
    "models_figure",
    "new_figure",
    "paper_figures",
    "partition_figure",
    "room_for_legend",
    "shares_figure",
    "title_of",
    "with_cautions",
]

_MAP = 5.0
_LABEL = 0.25
_LETTER = 0.08
"""Inches."""


def new_figure(widths: Sequence[float], height: float) -> tuple[Figure, list[Axes]]:
    """A row of panels, each so many inches wide."""
    figure = Figure(figsize=(sum(widths), height), layout="constrained")
    return figure, list(figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)[0])


def room_for_legend(figure: Figure, labels: Sequence[str]) -> None:
    """Widen and heighten the figure, so that a legend of long or many labels does not squeeze the panels."""
    shown = labels[: MOST_ENTRIES + 1]
    width, height = figure.get_size_inches()
    figure.set_size_inches(width + 0.5 + _LETTER * max(map(len, shown)), max(height, 1 + 0.15 * len(shown)))


def title_of(pricing: Pricing, *, with_rho: bool = True) -> str:
    return "\n".join([pricing_text(pricing, with_rho=with_rho).splitlines()[0], *map(plain, pricing.where)])


def with_cautions(figure: Figure, cautions: Sequence[str]) -> Figure:
    """Write a result's cautions in a new strip under the panels, since a figure travels without its report."""
    width, height = figure.get_size_inches()
    lines = [line for caution in cautions for line in wrap(f"Caution: {caution}", int(width / _LETTER))]
    if lines:
        strip = 0.1 + 0.15 * len(lines)
        if label := figure.get_supxlabel():  # It would stay at the very bottom, among the cautions.
            figure.supxlabel(label, size=10, y=strip / (height + strip + _LABEL))
            strip += _LABEL
        part = strip / (height + strip)
        figure.set_figheight(height + strip)
        figure.set_layout_engine("constrained", rect=(0, part, 1, 1 - part))
        figure.text(0.01, 0.05 / (height + strip), "\n".join(lines), size=8, va="bottom", parse_math=False)
    return figure


def _room_for_map(figure: Figure, labels: Sequence[str], model: str) -> None:
    """A short legend fits in the empty corner of the triangle's square."""
    if model == MISC or len(labels) > 8 or max(map(len, labels)) > 24:
        room_for_legend(figure, labels)


def _labels(result: Partition) -> list[str]:
    return [plain_names(region.winners) + " 00.00%" for region in result.regions[:MOST_ENTRIES]]


def map_figure(labels: Sequence[str], model: str) -> tuple[Figure, Axes]:
    """One panel, with room for a legend of these labels."""
    figure, [ax] = new_figure([_MAP + 0.6], _MAP + 0.2)
    _room_for_map(figure, labels, model)
    return figure, ax


def partition_figure(result: Partition, *, faces: bool = False) -> Figure:
    figure, ax = map_figure(_labels(result), result.model)
    plot_partition(result, ax, faces=faces)
    return figure


def models_figure(misc: Partition, misc_rej: Partition) -> Figure:
    """The same predictors under each model."""
    figure, panels = new_figure([_MAP, _MAP + 0.6], _MAP + 0.2)
    for result in (misc, misc_rej):
        _room_for_map(figure, _labels(result), result.model)
    for result, ax in zip((misc, misc_rej), panels, strict=True):
        plot_partition(result, ax)
    return figure


def bars_figure(
    shares: Mapping[str, Fraction],
    title: str,
    scores: Mapping[str, Mapping[str, Fraction | None]],
    intervals: Mapping[str, tuple[Fraction, Fraction]] | None = None,
) -> Figure:
    """Bars, and beside them a panel for each kind of score that is known, by its title."""
    names = ranked(shares)
    known = {kind: values for kind, values in scores.items() if any(v is not None for v in values.values())}
    figure, [first, *others] = new_figure([4.5, *[2.2] * len(known)], 1.3 + 0.26 * len(names))
    figure.set_figwidth(figure.get_figwidth() + _LETTER * max(len(plain(name)) for name in names))
    figure.suptitle(title, size=10, x=0.01, ha="left")
    plot_shares(shares, first, intervals=intervals)
    for (kind, values), ax in zip(known.items(), others, strict=True):
        plot_scores({name: values.get(name) for name in names}, kind, ax).tick_params(labelleft=False)
    return figure


def mccs(counts: Mapping[str, Counts | None]) -> dict[str, Fraction | None]:
    return {name: Fraction(mcc) if one and (mcc := one.mcc()) else None for name, one in counts.items()}


def shares_figure(result: Partition) -> Figure:
    """With MCC where the predictors have counts."""
    counts = {one.name: one.counts for one in named(result.predictors, ranked(result.shares))}
    return bars_figure(result.shares, title_of(result.pricing), {"MCC": mccs(counts)})


def paper_figures(partitions: Mapping[str, Partition]) -> dict[str, Figure]:
    """Each reproduced partition as a map and as bars."""
    kinds = {"": partition_figure, "-shares": shares_figure}
    return {name + ending: draw(one) for name, one in partitions.items() for ending, draw in kinds.items()}
