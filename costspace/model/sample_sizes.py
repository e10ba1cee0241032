"""How few variants are too few. A resample or a fold can only repeat the errors that the sample shows."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from costspace.model.counts import Counts
from costspace.model.studies import LazyPredictors, Study
from exactgeom.errors import InputError

__all__ = ["FEW_PER_CLASS", "MIN_PER_CLASS", "ClassSizes", "check_sample_size", "sample_size_cautions"]

MIN_PER_CLASS = 10
FEW_PER_CLASS = 30


class Sample(Protocol):
    """Anything that knows how many variants are in each class."""

    @property
    def pathogenic(self) -> int: ...
    @property
    def benign(self) -> int: ...


class ClassSizes(NamedTuple):
    """The number of variants in each class."""

    pathogenic: int
    benign: int

    @classmethod
    def of_counts(cls, counts: Counts) -> ClassSizes:
        """Count the variants that one predictor's counts show."""
        tp, fn, tn, fp, rejected_pathogenic, rejected_benign = (count or 0 for count in counts)
        return cls(tp + fn + rejected_pathogenic, tn + fp + rejected_benign)

    @classmethod
    def of_study(cls, study: Study) -> ClassSizes | None:
        """Take the most that any predictor shows, or return None if there are no counts."""
        if isinstance(study.predictors, LazyPredictors):  # A row with an empty class makes no Predictor.
            table = [Counts(*map(int, row)) for row in zip(*study.predictors.counts, strict=True)]
        else:
            table = [one.counts for one in study.predictors if one.counts is not None]
        return cls(*map(max, zip(*map(cls.of_counts, table), strict=True))) if table else None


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
