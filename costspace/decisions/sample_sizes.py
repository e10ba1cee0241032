"""How few variants are too few. A resample or a fold can only repeat the errors that the sample shows."""

from collections.abc import Iterator

from costspace.scores.evaluation import evaluate
from costspace.scores.samples import Sample
from costspace.scores.variants import Variants
from exactgeom import InputError

__all__ = ["check_sample_size", "sample_size_cautions", "tuning_cautions"]

MIN_PER_CLASS = 10
FEW_PER_CLASS = 30


def _sizes(sample: Sample) -> dict[str, int]:
    return {"pathogenic": sample.pathogenic, "benign": sample.benign}


def check_sample_size(sample: Sample, command: str) -> None:
    """Raise InputError if a class is too small for `command` to say anything of variants outside the sample."""
    if min(_sizes(sample).values()) < MIN_PER_CLASS:
        raise InputError(
            f"{sample.pathogenic:,} variants are pathogenic and {sample.benign:,} benign, too few for {command}, "
            f"which needs at least {MIN_PER_CLASS} in each class; add variants, or see the counts with evaluate"
        )


def sample_size_cautions(sample: Sample) -> Iterator[str]:
    """Write a sentence for each small class, with the error rate that it can hide.

    An error that strikes 1 variant in k is absent from n of them with probability (1 - 1/k)**n. The sentence
    has the least k for which that is at least 1/20.
    """
    for kind, size in _sizes(sample).items():
        if size < FEW_PER_CLASS:
            k = 2
            while 20 * (k - 1) ** size < k**size:
                k += 1
            yield (
                f"Only {size} variants are {kind}. A predictor that errs on 1 in {k} such variants "
                "gets all of them right by chance at least 5% of the time, and this result cannot allow for that."
            )


def tuning_cautions(variants: Variants) -> tuple[str, ...]:
    """Refuse a sample that is too small to tune on, or else write the cautions on it and on its rules."""
    check_sample_size(variants.sample, "tune")
    on_rules = [
        caution for predictor in evaluate(variants).predictors for caution in predictor.rule_cautions()
    ]
    return *on_rules, *sample_size_cautions(variants.sample)
