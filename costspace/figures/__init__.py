"""Figures, with matplotlib. Each `plot_` function draws on its `ax`, or on a new pyplot figure, and returns it."""

from costspace.figures.bars import plot_scores, plot_shares
from costspace.figures.groups import plot_groups
from costspace.figures.maps import plot_partition
from costspace.figures.rule_maps import plot_rule_map
from costspace.figures.sweeps import plot_strips, plot_sweep

__all__ = [
    "plot_groups",
    "plot_partition",
    "plot_rule_map",
    "plot_scores",
    "plot_shares",
    "plot_strips",
    "plot_sweep",
]
