"""Shares as bars, and the usual scores beside them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from costspace.figures.drawing import MOST_ENTRIES, axes_or_new, fill_style, plain
from costspace.model.wording import percent
from costspace.partitions.palette import palette_for

__all__ = ["plot_scores", "plot_shares", "ranked"]


def ranked(shares: Mapping[str, Fraction]) -> list[str]:
    """The names that get a bar, from the top down."""
    winners = sorted((name for name in shares if shares[name]), key=shares.__getitem__, reverse=True)
    return [*winners, *(name for name in shares if not shares[name])][:MOST_ENTRIES]


def _rows(ax: Axes, names: Sequence[str]) -> None:
    ax.set_yticks(range(len(names)), [plain(name) for name in names], size=9)
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)


def plot_shares(
    shares: Mapping[str, Fraction],
    ax: Axes | None = None,
    *,
    intervals: Mapping[str, tuple[Fraction, Fraction]] | None = None,
) -> Axes:
    """A bar for each of the 60 largest shares, with its interval if there is one.

    >>> from costspace import example, partition
    >>> plot_shares(partition(example("demo")).shares).get_yticklabels()[0].get_text()
    'VEST'
    """
    ax = axes_or_new(ax)
    palette, names = palette_for(shares), ranked(shares)
    for row, name in enumerate(names):
        end = float(shares[name])
        ax.barh(row, end, height=0.75, **fill_style(palette[name]))
        if intervals and intervals[name][1]:
            low, high = map(float, intervals[name])
            ax.plot(
                (low, high), (row, row), color="black", linewidth=1, marker="|", markersize=6, clip_on=False
            )
            end = max(end, high)
        colour = "black" if shares[name] else "0.45"
        offset: dict[str, Any] = {"xytext": (4, 0), "textcoords": "offset points", "annotation_clip": False}
        ax.annotate(percent(shares[name]), (end, row), va="center", size=8, color=colour, **offset)
    _rows(ax, names)
    ax.set(xlim=(0, 1.2), xticks=(0, 0.5, 1), xlabel="Share of cost scenarios")
    ax.spines["bottom"].set_bounds(0, 1)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    if len(names) < len(shares):
        ax.set_title(f"The first {len(names)} of {len(shares):,}", loc="left", size=10)
    return ax


def plot_scores(scores: Mapping[str, Fraction | None], title: str, ax: Axes | None = None) -> Axes:
    """A dot for each score, such as AUC or MCC, in the order given. None is an undefined score."""
    ax = axes_or_new(ax)
    for row, score in enumerate(scores.values()):
        if score is not None:
            ax.plot(float(score), row, "o", color="0.25", markersize=5)
    _rows(ax, list(scores))
    ax.grid(axis="y", color="0.9")
    ax.locator_params(axis="x", nbins=4)
    ax.set_xlabel(title)
    return ax
