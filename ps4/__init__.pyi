from . import batch, figures, testing
from .about import InputError, __version__
from .likelihood.bigfloat import BigFloat
from .likelihood.inputs import Counts, Hypotheses
from .likelihood.rational import rational_lr
from .statistics.contingency import TableStatistics, table_statistics
from .statistics.mantel_haenszel import StratifiedStatistics
from .verdicts.combination import Combined, combine
from .verdicts.study import Evidence, Sensitivity, evidence, sensitivity, weigh

__all__ = [
    "BigFloat",
    "Combined",
    "Counts",
    "Evidence",
    "Hypotheses",
    "InputError",
    "Sensitivity",
    "StratifiedStatistics",
    "TableStatistics",
    "__version__",
    "batch",
    "combine",
    "evidence",
    "figures",
    "rational_lr",
    "sensitivity",
    "table_statistics",
    "testing",
    "weigh",
]
