"""A forest plot: each study's odds ratio and their common one, beside the targets. Floats here only draw."""

import math
from fractions import Fraction

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from exactgeom.errors import InputError
from exactgeom.io.numbers import decimal_text
from ps4.figures.style import ASSOCIATION, NON_ASSOCIATION, pyplot_axes, round_numbers
from ps4.likelihood.bigfloat import BigFloat, number_text
from ps4.statistics.contingency import TableStatistics, statistics_of
from ps4.statistics.mantel_haenszel import StratifiedStatistics
from ps4.statistics.woolf import has_empty_cell
from ps4.verdicts.combination import Combined
from ps4.verdicts.wording import headline

__all__ = ["forest_figure", "plot_forest"]

MAX_STUDIES = 100


def _log10(number: Fraction | BigFloat) -> float:
    if isinstance(number, Fraction):
        return math.log10(number.numerator) - math.log10(number.denominator)
    return math.log10(number)


def _interval(statistics: TableStatistics | StratifiedStatistics) -> tuple[list[float], str]:
    """Return the logarithms of the lower limit, the odds ratio and the upper limit, and the three as text."""
    low, ratio, high = statistics.ci_lower, statistics.odds_ratio, statistics.ci_upper
    if not (low and ratio and high):
        return [], "no interval"
    text = f"{decimal_text(ratio, 3)} ({number_text(low, 3)} to {number_text(high, 3)})"
    return [_log10(low), _log10(ratio), _log10(high)], text


def _size(result: Combined) -> tuple[float, float]:
    if not isinstance(result, Combined):
        raise InputError("a forest plot is of several studies; give the result of combine(...)")
    if len(result.studies) > MAX_STUDIES:
        raise InputError(f"{len(result.studies):,} studies are past a forest plot's limit of {MAX_STUDIES}")
    return 9.5, 2.6 + 0.36 * len(result.studies)


def plot_forest(result: Combined, ax: Axes | None = None) -> Axes:
    """Draw each study's odds ratio with its 95% interval, and under them that of Mantel and Haenszel.

    The shading shows each study's own hypotheses, so an enriched cohort's target stands further out.

    Parameters
    ----------
    result : Combined
    ax : matplotlib Axes, optional
        Where to draw. The default is a new pyplot figure, which a notebook shows.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> from ps4 import combine, evidence
    >>> total = combine([evidence(10, 10000, 2, 10000), evidence(9, 12000, 2, 12000)])
    >>> plot_forest(total, Figure().add_subplot()).get_yticklabels()[-1].get_text()
    'All (Mantel-Haenszel)'
    """
    size = _size(result)
    if ax is None:
        ax = pyplot_axes(size)
    studies = result.studies
    intervals = [_interval(statistics_of(study.counts, 6)) for study in studies] + [
        _interval(result.statistics)
    ]
    targets = [
        (_log10(one.hypotheses.non_association), _log10(one.hypotheses.association)) for one in studies
    ]
    shown = [0, *(x for points, _ in intervals for x in points), *(x for pair in targets for x in pair)]
    margin = 0.06 * (max(shown) - min(shown)) + 0.02
    left, right = min(shown) - margin, max(shown) + margin
    texts = [text for _, text in intervals]
    for row, (study, (low, high), (points, _)) in enumerate(zip(studies, targets, intervals, strict=False)):
        areas = (left, low, NON_ASSOCIATION, "Non-association"), (high, right, ASSOCIATION, "Association")
        for start, end, colour, name in areas:
            label = None if row else name
            ax.fill_between(
                [start, end], row - 0.5, row + 0.5, color=colour, alpha=0.15, linewidth=0, label=label
            )
        if points:
            has_halves = has_empty_cell(study.counts)
            ax.plot(points[::2], [row, row], color="black", linewidth=1.2)
            ax.plot(points[1], row, "s", color="black", markerfacecolor="white" if has_halves else "black")
            if has_halves:
                texts[row] += ", halves added"
    last = len(studies)
    if points := intervals[-1][0]:
        ax.fill([*points, points[1]], [last, last - 0.25, last, last + 0.25], color="black")
    ax.axvline(0, color="black", linestyle=":", linewidth=1)
    ticks: dict[float, str] = {}
    for ratio in round_numbers(left, right):
        if max([left, *(x + (right - left) / 12 for x in ticks)]) <= _log10(ratio) <= right:
            ticks[_log10(ratio)] = decimal_text(ratio)
    ax.set_xticks(list(ticks), list(ticks.values()))
    labels = [f"{number}. {study.counts}" for number, study in enumerate(studies, 1)]
    ax.set_yticks(range(last + 1), [*labels, "All (Mantel-Haenszel)"], size="small")
    ax.secondary_yaxis("right").set_yticks(range(last + 1), texts, size="small")
    ax.set(xlim=(left, right), ylim=(last + 0.6, -0.5), xlabel="Odds ratio and 95% interval (log scale)")
    below = -0.55 / (size[1] - 1.7)
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, below), ncols=2, frameon=False, fontsize="small")
    ax.set_title(headline(result, min(3, result.digits)), size="medium")
    return ax


def forest_figure(result: Combined) -> Figure:
    """Draw `plot_forest` on a figure of its own. It does not use pyplot, so a server may call it.

    Parameters
    ----------
    result : Combined

    Returns
    -------
    matplotlib Figure

    Examples
    --------
    >>> from ps4 import combine, evidence
    >>> forest_figure(combine([evidence(10, 10000, 2, 10000), evidence(9, 12000, 2, 12000)])).axes[0].get_title()
    'PS4 evidence: very strong, towards pathogenic (8.38 points)'
    """
    figure = Figure(figsize=_size(result), layout="constrained")
    plot_forest(result, figure.add_subplot())
    return figure
