"""Shares as bars, and the usual scores beside them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from costspace.figures.drawing import MOST_ENTRIES, axes_or_new, fill_style, label_text
from costspace.figures.fonts import fonts_for
from costspace.model.wording import percent
from costspace.partitions.palette import palette_for
from exactgeom.io.numbers import exact

__all__ = ["plot_costs", "plot_scores", "plot_shares", "ranked"]


def ranked(shares: Mapping[str, Fraction]) -> list[str]:
    """List the names that get a bar, from the top down."""
    winners = sorted((name for name in shares if shares[name]), key=shares.__getitem__, reverse=True)
    return [*winners, *(name for name in shares if not shares[name])][:MOST_ENTRIES]


def _rows(ax: Axes, names: Sequence[str]) -> None:
    labels = [label_text(name) for name in names]
    ax.set_yticks(range(len(names)), labels, size=9, family=fonts_for(*labels))
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)


def plot_shares(
    shares: Mapping[str, Fraction],
    ax: Axes | None = None,
    *,
    intervals: Mapping[str, tuple[Fraction, Fraction]] | None = None,
    in_order: bool = False,
) -> Axes:
    """Draw a bar for each of the 60 largest shares.

    Parameters
    ----------
    shares : mapping or pandas.Series
        The shares by name, such as a partition's `shares`.
    ax : matplotlib.axes.Axes, optional
        Where to draw. The default is a new pyplot figure.
    intervals : mapping, optional
        The two ends of an interval to draw on each bar, by name.
    in_order : bool
        Whether to keep the shares in the order given.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from costspace import example, partition
    >>> plot_shares(partition(example("demo")).shares).get_yticklabels()[0].get_text()
    'VEST'
    """
    ax = axes_or_new(ax)
    shares = {name: exact(share) for name, share in shares.items()}
    palette, names = palette_for(shares), list(shares)[:MOST_ENTRIES] if in_order else ranked(shares)
    for row, name in enumerate(names):
        end, text = float(shares[name]), percent(shares[name])
        ax.barh(row, end, height=0.75, **fill_style(palette[name]))
        if intervals and intervals[name][1]:
            low, high = map(float, intervals[name])
            ax.plot(
                (low, high), (row, row), color="black", linewidth=1, marker="|", markersize=6, clip_on=False
            )
            end = max(end, high)
            text += " ({} to {})".format(*map(percent, map(exact, intervals[name])))
        colour = "black" if end else "0.45"
        ax.annotate(
            text,
            (end, row),
            xytext=(4, 0),
            textcoords="offset points",
            annotation_clip=False,
            va="center",
            size=8,
            color=colour,
        )
    _rows(ax, names)
    ax.set(xlim=(0, 1.6 if intervals else 1.2), xticks=(0, 0.5, 1), xlabel="Share of cost scenarios")
    ax.spines["bottom"].set_bounds(0, 1)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    if len(names) < len(shares):
        ax.set_title(f"The first {len(names)} of {len(shares):,}", loc="left", size=10)
    return ax


def plot_costs(intervals: Mapping[str, tuple[Fraction, Fraction, Fraction]], ax: Axes) -> None:
    """Draw a dot on an interval for each predictor, given its value and the two ends."""
    palette = palette_for(intervals)
    for row, (name, (value, low, high)) in enumerate(intervals.items()):
        ax.plot((float(low), float(high)), (row, row), color="black", linewidth=1, marker="|", markersize=6)
        ax.plot(float(value), row, "o", color=palette[name].colour, markeredgecolor="black", markersize=7)
    _rows(axes_or_new(ax), list(intervals))
    ax.locator_params(axis="x", nbins=5)


def plot_scores(scores: Mapping[str, Fraction | None], title: str, ax: Axes | None = None) -> Axes:
    """Draw a dot for each predictor's score, such as its AUC or MCC.

    Parameters
    ----------
    scores : mapping or pandas.Series
        The scores by name, in the order in which to draw them. None is an undefined score.
    title : str
        The name of the score.
    ax : matplotlib.axes.Axes, optional
        Where to draw. The default is a new pyplot figure.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> plot_scores({"A": Fraction(9, 10), "B": None}, "AUC").get_xlabel()
    'AUC'
    """
    ax = axes_or_new(ax)
    scores = dict(scores.items())
    for row, score in enumerate(scores.values()):
        if score is not None:
            ax.plot(float(score), row, "o", color="0.25", markersize=5)
    _rows(ax, list(scores))
    ax.grid(axis="y", color="0.9")
    ax.locator_params(axis="x", nbins=4)
    ax.set_xlabel(title)
    return ax
