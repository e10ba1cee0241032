"""Resamples of labelled variants, which are paired, and of a table of counts, which cannot be."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import batched
from math import ceil
from typing import NamedTuple

import numpy as np

from costspace.decisions.counted_draws import draw_apart, paired_draw
from costspace.decisions.seeds import random_stream
from costspace.inputs import Source, as_study
from costspace.model.cautions import cautions_on, flaw_of_counts, flaw_sentences
from costspace.model.checks import proportion
from costspace.model.costs import Triple
from costspace.model.counts import Counts
from costspace.model.predictors import Predictor
from costspace.model.pricing import MISC_REJ, Pricing, pricing_for
from costspace.model.sample_sizes import ClassSizes, check_sample_size, sample_size_cautions
from costspace.model.studies import Study, names_of, reading_lines
from costspace.model.wording import exact_text
from costspace.scores.evaluation import Evaluation, evaluate
from costspace.scores.samples import sample_text
from costspace.scores.variants import Variants
from exactgeom.errors import InputError, check_whole, option, quoted
from exactgeom.io.numbers import Number
from exactgeom.results import Result
from exactgeom.runtime.progress import Progress
from exactgeom.runtime.workers import map_in_order

__all__ = ["Resampled", "Resampler", "Weights", "interval_text", "percentile_interval", "resampler_for"]

type Weights = list[Triple | None]
"""The factors of c0, c1 and c2 for each predictor, or None for one that has no cost."""

MAX_RESAMPLES = 100_000
MAX_RESAMPLED_PREDICTORS = 1000
MAX_COUNT = 10**9
_CHUNK = 25


@dataclass(frozen=True, repr=False)
class Resampled(Result):
    """What the results of a bootstrap share.

    Attributes
    ----------
    evaluation : Evaluation or None
        How the predictors do on the variants themselves, if variants were resampled.
    study : Study or None
        The table of counts, if that was resampled.
    pricing : Pricing
        The settings that were used.
    resamples, seed : int
        How many resamples were drawn, and from which seed.
    level : Fraction
        The confidence level of the intervals.
    """

    evaluation: Evaluation | None
    study: Study | None
    pricing: Pricing
    resamples: int
    seed: int
    level: Fraction
    input_cautions: tuple[str, ...] = field(repr=False)

    @property
    def is_paired(self) -> bool:
        """Whether every predictor got the same resamples."""
        return self.evaluation is not None

    def cautions_on(self, favoured: Iterable[str]) -> tuple[str, ...]:
        """Write the cautions on the input and, for a table, on the predictors that the result favours."""
        return *self.input_cautions, *(self.flaws_of(favoured) if self.study else ())

    def flaws_of(self, names: Iterable[str]) -> tuple[str, ...]:
        """Write the cautions on these predictors alone."""
        if self.evaluation is None:
            return cautions_on(self.study.predictors, names, self.pricing) if self.study else ()
        wanted = set(names)
        return tuple(
            flaw_sentences(
                (one.name, flaw_of_counts(one.counts))
                for one in self.evaluation.predictors
                if one.name in wanted
            )
        )

    def source_lines(self) -> list[str]:
        """Say what was resampled, and how it was read."""
        if self.evaluation is not None:
            return sample_text(self.evaluation.sample).splitlines()
        return reading_lines(self.study.reading if self.study else None)


def interval_text(result: Resampled) -> str:
    """Say how the intervals were made."""
    return (
        f"{exact_text(100 * result.level)}% intervals from {result.resamples:,} resamples, seed {result.seed}"
    )


def percentile_interval[T](ordered: Sequence[T], level: Fraction) -> tuple[T, T]:
    """Take the k-th value from each end, where k is (N + 1)(1 - level)/2 rounded down, and at least 1."""
    rank = max(1, (len(ordered) + 1) * (1 - level) // 2)
    return ordered[rank - 1], ordered[-rank]


class _Draws(NamedTuple):
    """The part of a resampler that goes to other processes. `coverages` are those that stand beside four counts."""

    draw: Callable[[np.random.RandomState], list[Counts]]
    coverages: list[Fraction | None]
    pricing: Pricing
    baselines: tuple[Predictor, ...]
    seed: int

    def weights(self, resample: Sequence[Counts]) -> Weights:
        weights: Weights = []
        for counts, coverage in zip(resample, self.coverages, strict=True):
            if not counts.complete:
                weights.append(self.pricing.weights(Predictor.from_counts("the predictor", counts, coverage)))
            else:
                weights.append(
                    self.pricing.counted_weights(counts) if self.pricing.can_price(counts) else None
                )
        return [*weights, *map(self.pricing.weights, self.baselines)]

    def measured[T](self, measure: Callable[[Weights], T], numbers: Iterable[int]) -> list[T]:
        """Measure these resamples. Each has its own stream, so splitting the work changes nothing."""
        return [measure(self.weights(self.draw(random_stream(self.seed, number)))) for number in numbers]


class Resampler(NamedTuple):
    """A bootstrap that is ready to run. `names` and `observed` end with any baselines."""

    settings: Resampled
    names: list[str]
    observed: Weights
    draws: _Draws

    def run[T](self, measure: Callable[[Weights], T], jobs: int | None, progress: Progress) -> list[T]:
        """Apply `measure`, which must pickle, to each resample."""
        rows: list[T] = []
        resamples = self.settings.resamples
        for _, found in map_in_order(
            partial(self.draws.measured, measure), batched(range(resamples), _CHUNK, strict=False), jobs
        ):
            rows += found
            if progress:
                progress(len(rows), resamples)
        return rows


def _table_of(study: Study) -> tuple[list[Counts], list[str]]:
    """Check that a study can be resampled, and return its counts and the cautions on doing so."""
    check_whole("the number of predictors to resample", len(study.predictors), 1, MAX_RESAMPLED_PREDICTORS)
    table = []
    for one in study.predictors:
        if one.counts is None:
            raise InputError(
                f"{quoted(one.name)} has only rates, which do not say how many variants; give its counts"
            )
        check_whole(f"{quoted(one.name)}: the largest count", max(filter(None, one.counts)), 1, MAX_COUNT)
        table.append(one.counts)
    least = ClassSizes(*map(min, zip(*map(ClassSizes.of_counts, table), strict=True)))
    check_sample_size(least, "bootstrap")
    cautions = [
        "A table of counts does not show on which variants two predictors agree, so each is resampled apart. "
        "Predictors tend to err on the same variants, and the intervals that compare them are then too wide."
    ]
    if any(
        one.coverage is not None and not counts.complete
        for one, counts in zip(study.predictors, table, strict=True)
    ):
        cautions.append(
            "Without the no calls of each class, the coverage is held at its value in every resample."
        )
    return table, [*cautions, *sample_size_cautions(least)]


def resampler_for(
    source: Variants | Source,
    resamples: int,
    seed: int,
    level: Number,
    agree: Iterable[Sequence[str]],
    *,
    rho: Number | None,
    model: str | None,
    baselines: bool,
    where: str | Iterable[str],
    coverage: str | None,
) -> Resampler:
    """Check the arguments of `bootstrap`, and prepare its resamples."""
    resamples = check_whole("the number of resamples", resamples, 1, MAX_RESAMPLES)
    seed = check_whole("the seed", seed, 0)
    confidence = proportion(level, "the level")
    if confidence in (0, 1):
        raise InputError(f"the level is {confidence} but must be between 0 and 1, such as 0.95")
    evaluation, study = None, None
    if isinstance(source, Variants):
        pricing = Pricing.of(rho, MISC_REJ if model is None else model, coverage, where, six_counts=True)
        check_sample_size(source.sample, "bootstrap")
        variants = source.with_agreements(agree)
        evaluation, draw = evaluate(variants), paired_draw(variants)
        names, table = (
            [one.name for one in evaluation.predictors],
            [one.counts for one in evaluation.predictors],
        )
        coverages: list[Fraction | None] = [None] * len(table)
        cautions = [*evaluation.cautions, *sample_size_cautions(source.sample)]
    else:
        if tuple(agree):
            raise InputError(
                f"{option('agree')} needs the variants, since counts do not show where two predictors agree"
            )
        study = as_study(source)
        pricing = pricing_for(study, rho, model, coverage, where)
        names, (table, cautions) = list(names_of(study.predictors)), _table_of(study)
        draw, coverages = partial(draw_apart, table), [one.coverage for one in study.predictors]
    if resamples < (needed := ceil(2 / (1 - confidence)) - 1):
        cautions.append(
            f"This level needs at least {needed:,} resamples. Each interval here is the whole range of "
            f"{resamples:,}, which is too narrow."
        )
    draws = _Draws(draw, coverages, pricing, pricing.baselines if baselines else (), seed)
    if not any(observed := draws.weights(table)):
        raise InputError("no predictor has a call in each class, so none has a pooled cost")
    settings = Resampled(evaluation, study, pricing, resamples, seed, confidence, tuple(cautions))
    return Resampler(settings, [*names, *names_of(draws.baselines)], observed, draws)
