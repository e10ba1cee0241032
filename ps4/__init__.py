"""PS4 likelihood ratios from case-control counts (Rowlands et al. 2024), right at any cohort size."""

from exactgeom.errors import InputError
from ps4.combination import Combined, combine
from ps4.contingency import TableStatistics, table_statistics
from ps4.inputs import Counts, Hypotheses
from ps4.mantel_haenszel import StratifiedStatistics
from ps4.rational import rational_lr
from ps4.weighing import Evidence, evidence, sensitivity, weigh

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
