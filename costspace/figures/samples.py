"""Figures of what labelled variants show: shares beside AUC and MCC, and their intervals."""

from fractions import Fraction

from matplotlib.figure import Figure

from costspace.decisions.resampling import Bootstrap, interval_text, shares_of
from costspace.figures.layouts import bars_figure, mccs, title_of
from costspace.model.pricing import MISC_REJ, Pricing
from costspace.scores.evaluation import Evaluation
from exactgeom.io.numbers import Number

__all__ = ["bootstrap_figure", "evaluation_figure"]


def _scores(result: Evaluation) -> dict[str, dict[str, Fraction | None]]:
    counts = {predictor.name: predictor.counts for predictor in result.predictors}
    return {"AUC": {predictor.name: predictor.auc for predictor in result.predictors}, "MCC": mccs(counts)}


def evaluation_figure(result: Evaluation, rho: Number | None = None, coverage: str | None = None) -> Figure:
    """Draw the shares beside AUC and MCC. A predictor that has no pooled cost gets no bar."""
    pricing = Pricing.of(rho, MISC_REJ, coverage, (), six_counts=True)
    shares = shares_of((predictor.counts for predictor in result.predictors), pricing, baselines=False)
    named = {
        predictor.name: share or Fraction(0)
        for predictor, share in zip(result.predictors, shares, strict=True)
    }
    return bars_figure(named, title_of(pricing), _scores(result))


def bootstrap_figure(result: Bootstrap) -> Figure:
    """Draw the shares with their intervals, beside AUC and MCC."""
    shares = {one.name: one.share for one in result.predictors}
    intervals = {one.name: (one.low, one.high) for one in result.predictors}
    title = f"{title_of(result.pricing)}\n{interval_text(result)}"
    return bars_figure(shares, title, _scores(result.evaluation), intervals)
