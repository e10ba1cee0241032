from . import batch, figures, testing
from .about import InputError, __version__
from .likelihood.bigfloat import BigFloat
from .likelihood.inputs import Counts, Hypotheses
from .likelihood.rational import rational_lr
from .planning.plans import Plan, plan
from .statistics.contingency import TableStatistics, table_statistics
from .statistics.mantel_haenszel import StratifiedStatistics
from .verdicts.assessment import Assessment, assess
from .verdicts.classification import Classification, classify
from .verdicts.combination import Combined, combine
from .verdicts.panel import PanelRules
from .verdicts.study import Evidence, Sensitivity, evidence, sensitivity, weigh

__all__ = [
    "Assessment",
    "BigFloat",
    "Classification",
    "Combined",
    "Counts",
    "Evidence",
    "Hypotheses",
    "InputError",
    "PanelRules",
    "Plan",
    "Sensitivity",
    "StratifiedStatistics",
    "TableStatistics",
    "__version__",
    "assess",
    "batch",
    "classify",
    "combine",
    "evidence",
    "figures",
    "plan",
    "rational_lr",
    "sensitivity",
    "table_statistics",
    "testing",
    "weigh",
]
