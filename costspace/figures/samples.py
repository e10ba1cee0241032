"""Figures of what labelled variants show: shares beside AUC and MCC, and their intervals."""

from fractions import Fraction

from matplotlib.figure import Figure

from costspace.decisions.resampling import Bootstrap, shares_of
from costspace.figures.layouts import bars_figure, mccs, title_of
from costspace.model.pricing import MISC_REJ, Pricing
from costspace.reports.bootstrap import interval_text
from costspace.scores.evaluation import Evaluation
from exactgeom.io.numbers import Number

__all__ = ["bootstrap_figure", "evaluation_figure"]


def _scores(result: Evaluation) -> dict[str, dict[str, Fraction | None]]:
    counts = {tool.name: tool.counts for tool in result.tools}
    return {"AUC": {tool.name: tool.auc for tool in result.tools}, "MCC": mccs(counts)}


def evaluation_figure(result: Evaluation, rho: Number | None = None, coverage: str | None = None) -> Figure:
    """Under pooled coverage, a tool that calls nothing in one class has no cost and gets no bar."""
    pricing = Pricing.of(rho, MISC_REJ, coverage, (), six_counts=True)
    shares = shares_of((tool.counts for tool in result.tools), pricing, baselines=False)
    named = {tool.name: share or Fraction(0) for tool, share in zip(result.tools, shares, strict=True)}
    return bars_figure(named, title_of(pricing), _scores(result))


def bootstrap_figure(result: Bootstrap) -> Figure:
    shares = {one.name: one.share for one in result.tools}
    intervals = {one.name: (one.low, one.high) for one in result.tools}
    title = f"{title_of(result.pricing)}\n{interval_text(result)}"
    return bars_figure(shares, title, _scores(result.evaluation), intervals)
