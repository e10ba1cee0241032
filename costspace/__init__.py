"""Which pathogenicity predictor is cheapest in each cost scenario, in exact arithmetic."""

from importlib import import_module
from typing import TYPE_CHECKING

from costspace.inputs import example, read_study
from costspace.model.predictors import Counts, Predictor, Study
from costspace.partitions.partition import Partition, Region, partition
from costspace.verification.verify import verify
from exactgeom import InputError, __version__

_ON_DEMAND = {
    "Rule": "scores.rules",
    "best": "decisions.choices",
    "bootstrap": "decisions.resampling",
    "evaluate": "scores.evaluation",
    "example_variants": "scores.variants",
    "read_rules": "scores.rules",
    "read_variants": "scores.variants",
    "sweep": "decisions.sweeps",
    "tune": "decisions.tuning",
}
"""Most of these load numpy or sympy, which a partition has no need of."""

if TYPE_CHECKING:
    from costspace.decisions.choices import best
    from costspace.decisions.resampling import bootstrap
    from costspace.decisions.sweeps import sweep
    from costspace.decisions.tuning import tune
    from costspace.scores.evaluation import evaluate
    from costspace.scores.rules import Rule, read_rules
    from costspace.scores.variants import example_variants, read_variants
else:

    def __getattr__(name: str) -> object:
        if name not in _ON_DEMAND:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_ON_DEMAND[name]}"), name)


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
    "partition",
    "read_rules",
    "read_study",
    "read_variants",
    "sweep",
    "tune",
    "verify",
]
