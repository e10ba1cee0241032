from . import figures, testing
from .about import InputError, __version__
from .decisions.choices import Ranking, best, rank_predictors
from .decisions.compromises import Compromise, Excess, best_compromise
from .decisions.cost_intervals import CostBootstrap, CostInterval, bootstrap_costs
from .decisions.groups import Group, Groups, by_group
from .decisions.resampling import Bootstrap, ShareInterval, bootstrap, bootstrap_shares
from .decisions.rule_maps import RuleMap, RuleRegion, map_rules
from .decisions.scenarios import Priced
from .decisions.sweeps import Sweep, sweep
from .decisions.tuning import Tuned, Tuning, tune, tune_thresholds
from .inputs import example, read_groups, read_study
from .model.counts import Counts
from .model.predictors import Predictor
from .model.studies import Study
from .page.reporting import Report, report
from .partitions.partition import Partition, Region, partition
from .scores.evaluation import Evaluation, evaluate
from .scores.performance import Performance
from .scores.rule_files import read_rules
from .scores.rules import Rule
from .scores.variants import Variants, example_variants, read_variants
from .verification.verify import verify

__all__ = [
    "Bootstrap",
    "Compromise",
    "CostBootstrap",
    "CostInterval",
    "Counts",
    "Evaluation",
    "Excess",
    "Group",
    "Groups",
    "InputError",
    "Partition",
    "Performance",
    "Predictor",
    "Priced",
    "Ranking",
    "Region",
    "Report",
    "Rule",
    "RuleMap",
    "RuleRegion",
    "ShareInterval",
    "Study",
    "Sweep",
    "Tuned",
    "Tuning",
    "Variants",
    "__version__",
    "best",
    "best_compromise",
    "bootstrap",
    "bootstrap_costs",
    "bootstrap_shares",
    "by_group",
    "evaluate",
    "example",
    "example_variants",
    "figures",
    "map_rules",
    "partition",
    "rank_predictors",
    "read_groups",
    "read_rules",
    "read_study",
    "read_variants",
    "report",
    "sweep",
    "testing",
    "tune",
    "tune_thresholds",
    "verify",
]
