"""What both kinds of tuning ask of the variants."""

from costspace.model.sample_sizes import check_sample_size, sample_size_cautions
from costspace.scores.evaluation import evaluate
from costspace.scores.variants import Variants

__all__ = ["tuning_cautions"]


def tuning_cautions(variants: Variants) -> tuple[str, ...]:
    """Refuse a sample that is too small to tune on, or else write the cautions on it and on its rules."""
    check_sample_size(variants.sample, "tune")
    on_rules = [
        caution for predictor in evaluate(variants).predictors for caution in predictor.rule_cautions()
    ]
    return *on_rules, *sample_size_cautions(variants.sample)
