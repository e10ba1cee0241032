"""The settings under which predictors are priced, and the space of cost scenarios that they leave."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from gmpy2 import mpq

from costspace.model.checks import one_of, proportion
from costspace.model.constraints import parse_constraint
from costspace.model.costs import Triple, misc_plane, misc_rej_plane, per_class_weights, pooled_weights
from costspace.model.counts import Counts
from costspace.model.predictors import Predictor
from costspace.model.ranges import are_ranges, ranges_text, within
from costspace.model.studies import (
    AUTO_COVERAGE,
    COVERAGES,
    PER_CLASS,
    POOLED,
    LazyPredictors,
    Study,
    have_six_counts,
)
from costspace.model.wording import exact_text, listed
from exactgeom import InputError, Polygon
from exactgeom.errors import quoted
from exactgeom.io.numbers import Number

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = [
    "BASELINES",
    "MEANINGS",
    "MISC",
    "MISC_REJ",
    "MODELS",
    "Pricing",
    "pricing_for",
    "pricing_text",
]

MODELS = MISC, MISC_REJ = "misc", "misc+rej"
MEANINGS = {MISC: "Only wrong calls count as costs", MISC_REJ: "No call counts as a cost"}

_ROWS_IN_CACHE = 2**14
_SPACES = {MISC: Polygon([(0, 0), (1, 0), (1, 1), (0, 1)]), MISC_REJ: Polygon([(0, 0), (1, 0), (0, 1)])}
BASELINES = (
    Predictor("All benign", 0, 1, 1),
    Predictor("All pathogenic", 1, 0, 1),
    Predictor("No call", 0, 0, 0),
)


def _ranges_under(model: str, constraint: str) -> str:
    """Fit ranges of costs to the model, as one set of costs is: under MISC, c2 may be left out and has no effect."""
    if not (isinstance(constraint, str) and "," in constraint and are_ranges(constraint)):
        return constraint
    if model == MISC:
        return within(
            (), [(cost.split("..")[0], cost.split("..")[-1]) for cost in constraint.split(",")[:2]]
        )[0]
    if constraint.count(",") < 2:
        raise InputError(
            "the costs: no call counts as a cost here, so give its cost too, as in 20..100,5..10,1"
        )
    return constraint


@dataclass(frozen=True)
class Pricing:
    """The settings under which predictors are priced, with every default filled in.

    Attributes
    ----------
    rho : Fraction
        The frequency of pathogenic variants.
    model : {"misc", "misc+rej"}
        Whether no call counts as a cost.
    coverage : {"pooled", "per-class"}
        Whether the two classes are taken to have one coverage.
    where : tuple of str
        Constraints on the costs. Ranges of costs are one, such as "20..100,5..10,1".
    """

    rho: Fraction
    model: str = MISC_REJ
    coverage: str = POOLED
    where: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "rho", proportion(self.rho, "rho"))
        one_of(self.model, MODELS, "the model")
        one_of(self.coverage, (POOLED, PER_CLASS), "the coverage mode")
        if not isinstance(self.where, tuple) or not all(
            isinstance(constraint, str) for constraint in self.where
        ):
            raise InputError("each constraint on the costs must be text, such as 'c0 >= 5*c1'")

    @classmethod
    def of(
        cls,
        rho: Number | None,
        model: str,
        coverage: str | None,
        where: str | Iterable[str],
        *,
        six_counts: bool,
    ) -> Pricing:
        """Resolve settings as callers give them: rho defaults to 1/2, and "auto" is per-class given six counts."""
        if coverage is None or coverage == AUTO_COVERAGE:
            coverage = PER_CLASS if six_counts else POOLED
        one_of(coverage, COVERAGES, "the coverage mode")
        constraints = tuple(_ranges_under(model, text) for text in within(where, None))
        return cls(Fraction(1, 2) if rho is None else proportion(rho, "rho"), model, coverage, constraints)

    @property
    def baselines(self) -> tuple[Predictor, ...]:
        """The ways to use no predictor."""
        return BASELINES if self.model == MISC_REJ else BASELINES[:2]

    def competitors(self, study: Study, baselines: bool) -> Sequence[Predictor]:
        """Return the study's predictors, followed by the baselines if those are asked for."""
        if not baselines:
            return study.predictors
        if isinstance(study.predictors, LazyPredictors):
            return study.predictors.followed_by(self.baselines)
        return Study((*study.predictors, *self.baselines)).predictors

    @cached_property
    def space(self) -> Polygon:
        """The scenarios within the constraints: points (rc0, rc1), or under MISC (rc1, y) for y from 0 to 1."""
        space: Polygon | None = _SPACES[self.model]
        for text in self.where:
            for factors in parse_constraint(text):
                if self.model == MISC and factors[2]:
                    raise InputError(
                        f"the constraint {quoted(text)} names c2, "
                        "but only wrong calls count as costs (model misc)"
                    )
                a, b, c = self.plane(factors)
                if space and (a or b):
                    space = space.clip((a, b, c))
                elif c < 0:
                    space = None
        if space is None:
            raise InputError(
                f"no part of the space is within the constraints {', '.join(map(quoted, self.where))}"
            )
        return space

    def share_of(self, polygon: Polygon) -> Fraction:
        """Return the polygon's size as a part of the space."""
        return polygon.area / self.space.area

    def weights(self, predictor: Predictor) -> Triple:
        """Return the factors of c0, c1 and c2 in the predictor's expected cost, as gmpy2 rationals."""
        rho, counts = mpq(self.rho), predictor.counts
        if self.per_class and counts is not None and counts.complete:
            return per_class_weights(*counts, rho)
        coverage = 1 if self.model == MISC or predictor.coverage is None else mpq(predictor.coverage)
        if self.per_class and coverage not in (0, 1):  # At coverage 0 or 1 the two modes agree.
            raise InputError(
                f"{quoted(predictor.name)}: per-class coverage needs counts, "
                "with rejected_pathogenic and rejected_benign"
            )
        sensitivity, specificity = predictor.defined_rates()
        return pooled_weights(mpq(sensitivity), mpq(specificity), coverage, rho)

    @property
    def per_class(self) -> bool:
        """Whether each class's own coverage enters the cost. Under MISC no coverage does."""
        return (self.model, self.coverage) == (MISC_REJ, PER_CLASS)

    def can_price(self, counts: Counts) -> bool:
        """Tell whether these counts have a cost. The pooled cost needs a call in each class."""
        return self.per_class or bool(counts.tp + counts.fn and counts.tn + counts.fp)

    def counted_weights(self, counts: Counts) -> Triple:
        """Return the same factors as `weights`, from all six counts."""
        if self.per_class:
            return per_class_weights(*counts, mpq(self.rho))
        return self.weights(Predictor.from_counts("the predictor", counts))

    def plane(self, weights: Triple) -> Triple:
        """Return the plane that gives the normalized cost over the space."""
        return misc_plane(weights) if self.model == MISC else misc_rej_plane(weights)

    def floors(self, predictors: Sequence[Predictor]) -> NDArray[np.float64] | None:
        """Return float planes that are nowhere above the exact ones, or None if there are no floats to hand."""
        if not isinstance(predictors, LazyPredictors) or not predictors.estimates:
            return None
        if self.per_class and not have_six_counts(predictors):
            return None
        import numpy as np

        given = predictors.counts if self.per_class else predictors.estimates
        columns, floors = list(map(np.asarray, given)), np.empty((len(predictors), 3))
        rows = len(columns[0])
        for start in range(0, rows, _ROWS_IN_CACHE):
            some = slice(start, min(start + _ROWS_IN_CACHE, rows))
            floors[some] = self.float_floors(self._float_weights([column[some] for column in columns]))
        for row, extra in enumerate(predictors.extras, rows):
            miss, alarm, no_call = np.array([self.weights(extra)], dtype=float).T
            floors[row] = self.float_floors((miss, alarm, no_call))[0]
        return floors

    def _float_weights(self, columns: Sequence[NDArray[np.float64]]) -> Triple:
        """Return the weights of many predictors, from their six counts if per-class and else from their rates."""
        if self.per_class:
            tp, fn, tn, fp, rejected_pathogenic, rejected_benign = columns
            return per_class_weights(tp, fn, tn, fp, rejected_pathogenic, rejected_benign, float(self.rho))
        coverage = columns[2] if len(columns) > 2 and self.model == MISC_REJ else 1.0
        return pooled_weights(columns[0], columns[1], coverage, float(self.rho))

    def float_floors(self, weights: Triple) -> NDArray[np.float64]:
        """Turn either formula's weights, as float arrays, into planes that are nowhere above the exact ones."""
        import numpy as np

        plane = self.plane(weights)
        # Under ten operations on numbers of size at most 1, each within 2**-50: the error is under 2**-46.
        # Per-class weights are sums of rho or 1 - rho times a ratio, at most 1, of exact counts, and err less.
        # Lowering a, b and c lowers the plane, as x and y are not negative. The exact c is a cost, so at least 0.
        floors: NDArray[np.float64] = np.stack(np.broadcast_arrays(*plane), axis=1) - 2.0**-45
        np.maximum(floors[:, 2], 0, out=floors[:, 2])
        return floors


def _model_of(predictors: Sequence[Predictor]) -> str:
    """Choose the model that suits the predictors: no call counts as a cost if they have a coverage."""
    sample = predictors[:1] if isinstance(predictors, LazyPredictors) else predictors
    with_coverage = [predictor.name for predictor in sample if predictor.coverage is not None]
    without = [predictor.name for predictor in sample if predictor.coverage is None]
    if with_coverage and without:
        raise InputError(
            f"{quoted(with_coverage[-1])} has a coverage and {quoted(without[-1])} has none; "
            "give it for all or for none"
        )
    return MISC_REJ if with_coverage else MISC


def pricing_for(
    study: Study,
    rho: Number | None = None,
    model: str | None = None,
    coverage: str | None = None,
    where: str | Iterable[str] = (),
) -> Pricing:
    """Fill in the defaults: the study's rho and coverage mode, and MISC+REJ if its predictors have a coverage."""
    if model != MISC:
        natural = _model_of(study.predictors)
        model = natural if model is None else model
    rho = study.rho if rho is None else rho
    coverage = study.coverage if coverage is None else coverage
    return Pricing.of(rho, model, coverage, where, six_counts=have_six_counts(study.predictors))


def pricing_text(pricing: Pricing, *, with_rho: bool = True) -> str:
    """Describe the settings in one line, and any constraints or ranges in further ones."""
    text = f"{MEANINGS[pricing.model]} (model {pricing.model})"
    if with_rho:
        text += f", rho {exact_text(pricing.rho)}"
    if pricing.model != MISC:
        text += f", {pricing.coverage} coverage"
    if constraints := [one for one in pricing.where if not are_ranges(one)]:
        text += f"\nWithin the constraints: {listed(constraints, '; ')}"
    return "\n".join([text, *map(ranges_text, filter(are_ranges, pricing.where))])
