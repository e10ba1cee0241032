"""PS4 likelihood ratios from case-control counts (Rowlands et al. 2024), right at any cohort size."""

from exactgeom.errors import InputError
from ps4.likelihood.inputs import Counts, Hypotheses
from ps4.likelihood.rational import rational_lr
from ps4.statistics.contingency import TableStatistics, table_statistics
from ps4.statistics.mantel_haenszel import StratifiedStatistics
from ps4.verdicts.combination import Combined, combine
from ps4.verdicts.weighing import Evidence, evidence, sensitivity, weigh

__all__ = [
    "Combined",
    "Counts",
    "Evidence",
    "Hypotheses",
    "InputError",
    "StratifiedStatistics",
    "TableStatistics",
    "combine",
    "evidence",
    "rational_lr",
    "sensitivity",
    "table_statistics",
    "weigh",
]
