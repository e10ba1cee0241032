"""Figures of PS4 evidence, drawn with matplotlib."""

from ps4.figures.likelihood import likelihood_figure, paper_figures, plot_likelihood

__all__ = ["likelihood_figure", "paper_figures", "plot_likelihood"]
