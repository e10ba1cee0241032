from . import figures, testing
from .about import InputError, __version__
from .decisions.choices import best
from .decisions.resampling import bootstrap
from .decisions.sweeps import sweep
from .decisions.tuning import tune
from .inputs import example, read_study
from .model.predictors import Counts, Predictor, Study
from .partitions.partition import Partition, Region, partition
from .scores.evaluation import evaluate
from .scores.rules import Rule, read_rules
from .scores.variants import example_variants, read_variants
from .verification.verify import verify

__all__ = [
    "Counts",
    "InputError",
    "Partition",
    "Predictor",
    "Region",
    "Rule",
    "Study",
    "__version__",
    "best",
    "bootstrap",
    "evaluate",
    "example",
    "example_variants",
    "figures",
    "partition",
    "read_rules",
    "read_study",
    "read_variants",
    "sweep",
    "testing",
    "tune",
    "verify",
]
