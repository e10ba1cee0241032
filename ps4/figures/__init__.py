"""Figures of PS4 evidence, drawn with matplotlib."""

from ps4.figures.forest import forest_figure, plot_forest
from ps4.figures.likelihood import likelihood_figure, paper_figures, plot_likelihood
from ps4.figures.plans import plan_figure, plot_plan

__all__ = [
    "forest_figure",
    "likelihood_figure",
    "paper_figures",
    "plan_figure",
    "plot_forest",
    "plot_likelihood",
    "plot_plan",
]
