"""The likelihood curve with its two areas, after Figures 1 and 2 of the paper. Floats here only draw."""

import math
from collections.abc import Mapping
from fractions import Fraction

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from exactgeom.errors import InputError
from exactgeom.io.numbers import decimal_text
from ps4.figures.style import ASSOCIATION, NON_ASSOCIATION, pyplot_axes, round_numbers
from ps4.likelihood.bigfloat import number_text, points_text
from ps4.likelihood.strata import StratifiedTable
from ps4.likelihood.targets import Ratio, odds, probability
from ps4.verdicts.study import Evidence
from ps4.verdicts.wording import headline

__all__ = ["likelihood_figure", "paper_figures", "plot_likelihood"]

_VISIBLE = math.log(1e-3)
_SIZE = (6.4, 5)


def _log(ratio: Ratio) -> float:
    return math.log(ratio[0]) - math.log(ratio[1])


def _log_height(k: int, m: int, x: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return the log of L(p) dp/dx over its maximum, at x = log(p/(1-p)). With dp/dx, an area is the integral of L."""
    peak = math.log((k + 1) / (m + 1))
    return np.asarray((k + 1) * (x - peak) - (k + m + 2) * (np.logaddexp(0, x) - np.logaddexp(0, peak)))


def _visible_range(k: int, m: int) -> NDArray[np.float64]:
    """Return points across the part of the curve that shows on a linear scale."""
    spread = math.sqrt(1 / (k + 1) + 1 / (m + 1))
    x = math.log((k + 1) / (m + 1)) + spread * np.linspace(-9, 9, 901)
    return x[_log_height(k, m, x) > _VISIBLE]


def _probability_text(chance: Ratio, digits: int) -> str:
    p = Fraction(*probability(chance))
    return f"1\u2212{decimal_text(1 - p, 1)}" if p > Fraction(994, 1000) else decimal_text(p, digits)


def _log10_odds_ratio(result: Evidence, x: float) -> float:
    """Invert p(t), near enough to choose ticks by."""
    k, cases, m, controls = result.counts
    if result.hypotheses.model == "margins":
        expected = (k + m) * (1 + math.tanh(x / 2)) / 2
        return x / math.log(10) + math.log10(
            max(controls - k - m + expected, 0.01) / max(cases - expected, 0.01)
        )
    return x / math.log(10) + math.log10((controls - m) / (cases - k))


def _label_scales(ax: Axes, result: Evidence, left: float, right: float) -> None:
    """Mark round odds ratios on the lower axis, and the p that each gives on the upper one."""
    counts, model = result.counts, result.hypotheses.model
    ticks: dict[float, tuple[Fraction, Ratio]] = {}
    last = -math.inf
    for ratio in round_numbers(_log10_odds_ratio(result, left), _log10_odds_ratio(result, right)):
        chance = odds(counts, ratio.as_integer_ratio(), model, 0)
        x = _log(chance)
        if max(left, last + (right - left) / 12) <= x <= right:
            ticks[x], last = (ratio, chance), x
    ax.set_xticks(list(ticks), [decimal_text(ratio) for ratio, _ in ticks.values()])
    ax.set_xlabel("Odds ratio (log scale)" if model == "noncarriers" else "Odds ratio")
    digits = 2 + max(0, math.ceil(-math.log10(right - left)))
    top = ax.secondary_xaxis("top")
    top.set_xticks(
        list(ticks), [_probability_text(chance, digits) for _, chance in ticks.values()], size="x-small"
    )
    top.set_xlabel("Probability that a carrier is a case", size="small")


def plot_likelihood(result: Evidence, ax: Axes | None = None) -> Axes:
    """Draw the likelihood over the odds ratio, and shade the area under each hypothesis.

    The shaded areas are in the proportion of the likelihood ratio. Where they would not show, or the peak is
    too narrow to see beside the targets, the height goes on a log scale, and the axis says so.

    Parameters
    ----------
    result : Evidence
    ax : matplotlib Axes, optional
        Where to draw. The default is a new pyplot figure, which a notebook shows.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> from ps4 import evidence
    >>> plot_likelihood(evidence(10, 10000, 2, 10000), Figure().add_subplot()).get_ylabel()
    'Relative likelihood density'
    """
    if not isinstance(result, Evidence):
        raise InputError("the likelihood curve is of one study; give the result of evidence(...)")
    if ax is None:
        ax = pyplot_axes(_SIZE)
    k, _, m, _ = result.counts
    high, low = map(_log, StratifiedTable([(result.counts, result.hypotheses)]).odds(0))
    visible = _visible_range(k, m)
    left, right = min(visible[0], low, high), max(visible[-1], low, high)
    left, right = left - 0.1 * (right - left), right + 0.1 * (right - left)
    x = np.unique(np.concatenate([np.linspace(left, right, 600), visible, [low, high]]))
    height = _log_height(k, m, x)
    shares = result.likelihood_association, result.likelihood_non_association
    if max(shares) < 0.01 or visible[-1] - visible[0] < (right - left) / 8:
        y = height / math.log(10)
        floor = 1.05 * float(y.min())
        ax.set_ylim(floor, -0.04 * floor)
        ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        ax.yaxis.set_major_formatter(lambda power, _: f"$10^{{{power:.0f}}}$" if power else "1")
        ax.set_ylabel("Relative likelihood density\n(log scale: areas not to scale)")
    else:
        y, floor = np.exp(height), 0
        ax.set_ylim(0, 1.05)
        ax.set_ylabel("Relative likelihood density")

    names = "Association (OR \u2265 {})", "Non-association (OR \u2264 {})"
    targets = map(decimal_text, (result.hypotheses.association, result.hypotheses.non_association))
    if result.is_adjusted:
        targets = map(number_text, result.adjusted_targets, (3, 3), strict=True)
    areas = zip(names, targets, shares, (ASSOCIATION, NON_ASSOCIATION), strict=True)
    for (name, target, share, colour), (start, end) in zip(areas, ((high, right), (left, low)), strict=True):
        label = f"{name.format(target)}: {number_text(share, 3)} of the likelihood"
        ax.axvspan(start, end, color=colour, alpha=0.08, linewidth=0)
        ax.fill_between(
            x, floor, y, where=(start <= x) & (x <= end), color=colour, alpha=0.8, linewidth=0, label=label
        )
        ax.axvline(start if colour == ASSOCIATION else end, color=colour, linestyle="--", linewidth=1)
    ax.plot(x, y, color="black", linewidth=1.2)
    if k and m:
        ax.axvline(math.log(k / m), color="black", linestyle=":", linewidth=1, label="Observed odds ratio")
    ax.set_xlim(left, right)
    _label_scales(ax, result, left, right)
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.18), frameon=False, fontsize="small", borderpad=0)
    score = f"LR {number_text(result.lr, 3)}, {points_text(result.points, 3)} points by the formula"
    size = "small" if result.withheld else "medium"  # The reason makes the first line longer.
    ax.set_title(f"{headline(result, 3)}\n{result.counts}\n{score}", size=size, pad=12)
    return ax


def likelihood_figure(result: Evidence) -> Figure:
    """Draw `plot_likelihood` on a figure of its own. It does not use pyplot, so a server may call it.

    Parameters
    ----------
    result : Evidence

    Returns
    -------
    matplotlib Figure

    Examples
    --------
    >>> from ps4 import evidence
    >>> likelihood_figure(evidence(10, 10000, 2, 10000)).axes[0].get_xlabel()
    'Odds ratio (log scale)'
    """
    figure = Figure(figsize=_SIZE, layout="constrained")
    plot_likelihood(result, figure.add_subplot())
    return figure


def paper_figures(scenarios: Mapping[str, Evidence]) -> dict[str, Figure]:
    """Draw the paper's two figures.

    Parameters
    ----------
    scenarios : mapping of str to Evidence
        The paper's scenarios, from `ps4.reports.published.scenarios`.

    Returns
    -------
    dict of str to matplotlib Figure

    Examples
    --------
    >>> from ps4.reports.published import scenarios
    >>> list(paper_figures(scenarios()))
    ['figure1', 'figure2']
    """
    panels = Figure(figsize=(15, 10.5), layout=ConstrainedLayoutEngine(hspace=0.06))
    for ax, letter, number in zip(panels.subplots(2, 3).flat, "abcdef", (1, 3, 6, 8, 9, 10), strict=True):
        plot_likelihood(scenarios[f"scenario {number}"], ax)
        ax.set_title(f"({letter}) Scenario {number}\n{ax.get_title()}", size="medium", pad=12)
    return {"figure1": likelihood_figure(scenarios["scenario 6"]), "figure2": panels}
