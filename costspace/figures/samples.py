"""Figures of what labelled variants show: shares beside AUC and MCC, and their intervals."""

from fractions import Fraction

from matplotlib.figure import Figure

from costspace.decisions.cost_intervals import CostBootstrap
from costspace.decisions.draws import interval_text
from costspace.decisions.resampling import Bootstrap, shares_of
from costspace.decisions.scenarios import scenario_text
from costspace.figures.bars import plot_costs, plot_shares
from costspace.figures.drawing import MOST_ENTRIES, label_text, settings_title
from costspace.figures.layouts import LETTER, bars_figure, mccs, new_figure
from costspace.model.pricing import MISC_REJ, Pricing
from costspace.scores.evaluation import Evaluation
from exactgeom.io.numbers import Number

__all__ = ["bootstrap_figure", "costs_figure", "evaluation_figure"]


def _scores(result: Evaluation | None) -> dict[str, dict[str, Fraction | None]]:
    if result is None:
        return {}
    counts = {predictor.name: predictor.counts for predictor in result.predictors}
    return {"AUC": {predictor.name: predictor.auc for predictor in result.predictors}, "MCC": mccs(counts)}


def evaluation_figure(result: Evaluation, rho: Number | None = None, coverage: str | None = None) -> Figure:
    """Draw the shares beside AUC and MCC. A predictor that has no pooled cost gets no bar."""
    pricing = Pricing.of(rho, MISC_REJ, coverage, (), six_counts=True)
    shares = shares_of((predictor.counts for predictor in result.predictors), pricing)
    named = {
        predictor.name: share or Fraction(0)
        for predictor, share in zip(result.predictors, shares, strict=True)
    }
    return bars_figure(named, settings_title(pricing), _scores(result))


def bootstrap_figure(result: Bootstrap) -> Figure:
    """Draw the shares with their intervals, beside AUC and MCC."""
    shares = {one.name: one.share for one in result.predictors}
    intervals = {one.name: (one.low, one.high) for one in result.predictors}
    title = f"{settings_title(result.pricing)}\n{interval_text(result)}"
    return bars_figure(shares, title, _scores(result.evaluation), intervals)


def costs_figure(result: CostBootstrap) -> Figure:
    """Draw the costs and the gaps to the leader with their intervals, and how often each predictor is cheapest."""
    shown = result.predictors[:MOST_ENTRIES]
    names = LETTER * max(len(label_text(one.name)) for one in shown)
    lines = [
        settings_title(result.pricing),
        scenario_text(result.scenario).splitlines()[-1],
        interval_text(result),
    ]
    figure, (costs, gaps, often) = new_figure([3, 3, 2.6], 1.9 + 0.26 * len(shown))
    figure.set_figwidth(figure.get_figwidth() + names)
    figure.suptitle("\n".join(lines), size=10, x=0.01, ha="left")
    baseline = result.scenario.baselines[0]
    plot_costs({one.name: (one.cost, one.low, one.high) for one in shown}, costs)
    costs.axvline(float(baseline.cost), color="0.4", linestyle=":", linewidth=1)
    costs.set_xlabel(f"Expected cost for each variant\n(dotted: no predictor, '{baseline.name}')")
    plot_costs({one.name: (one.gap, one.gap_low, one.gap_high) for one in shown}, gaps)
    gaps.axvline(0, color="0.4", linewidth=0.8)
    gaps.set_xlabel(f"Gap to the leader\n({'paired' if result.is_paired else 'not paired'})")
    plot_shares({one.name: Fraction(one.cheapest, result.resamples) for one in shown}, often, in_order=True)
    often.set_xlabel("Resamples in which\nit is cheapest")
    for ax in (gaps, often):
        ax.tick_params(labelleft=False)
    return figure
