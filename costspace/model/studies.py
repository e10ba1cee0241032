"""A study, which is a set of predictors to compare."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, cast, overload

from costspace.model.checks import check_count, one_of, proportion
from costspace.model.counts import Counts
from costspace.model.display import attribute_columns, few_names
from costspace.model.predictors import RATES, Predictor
from costspace.model.wording import exact_text
from exactgeom.errors import InputError, quoted
from exactgeom.results import Columns, Result

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = [
    "AUTO_COVERAGE",
    "COVERAGES",
    "PER_CLASS",
    "POOLED",
    "LazyPredictors",
    "Study",
    "as_study",
    "have_six_counts",
    "names_of",
    "select_by_name",
]

COVERAGES = AUTO_COVERAGE, POOLED, PER_CLASS = "auto", "pooled", "per-class"


@dataclass(frozen=True, eq=False, repr=False)
class LazyPredictors(Sequence[Predictor]):
    """The predictors of a long table, each of which is made exact only when it is asked for.

    They are known to be valid, and to have distinct names.

    Attributes
    ----------
    names : list of str
        The name of each predictor.
    build : callable
        Makes the exact predictor at an index. It must pickle, so that results do.
    estimates : list of arrays
        The sensitivities, the specificities and any coverages, each within 2**-50 of its value, or NaN for 0/0.
    counts : list of arrays, or None
        The six counts, if all are given. Each is at most 2**50, and so is exact as a float.
    """

    names: list[str]
    build: Callable[[int], Predictor]
    estimates: "list[NDArray[np.float64]]"
    counts: "list[NDArray[np.float64]] | None" = None

    def __len__(self) -> int:
        return len(self.names)

    @overload
    def __getitem__(self, index: int) -> Predictor: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Predictor]: ...
    def __getitem__(self, index: int | slice) -> Predictor | Sequence[Predictor]:
        chosen = range(len(self))[index]
        return self.build(chosen) if isinstance(chosen, int) else tuple(map(self.build, chosen))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and tuple(self) == tuple(other)

    def __repr__(self) -> str:
        return f"<{len(self):,} predictors>"


def names_of(predictors: Sequence[Predictor]) -> list[str]:
    """List the predictors' names, without making those of a long table exact."""
    return predictors.names if isinstance(predictors, LazyPredictors) else [one.name for one in predictors]


def select_by_name(predictors: Sequence[Predictor], names: Iterable[str]) -> Iterator[Predictor]:
    """Pick the predictors with these names, in their own order. No others are made exact."""
    wanted = set(names)
    return (predictors[index] for index, name in enumerate(names_of(predictors)) if name in wanted)


def have_six_counts(predictors: Sequence[Predictor]) -> bool:
    """Tell whether every predictor has all six counts."""
    if isinstance(predictors, LazyPredictors):
        return predictors.counts is not None
    return all(one.counts is not None and one.counts.complete for one in predictors)


@dataclass(frozen=True, repr=False)
class Study(Result):
    """Some predictors, with the settings that their source gives. A setting in a call overrides the study's.

    Attributes
    ----------
    predictors : sequence of Predictor
        At least one, with distinct names.
    rho : Fraction or None
        The frequency of pathogenic variants.
    notes : tuple of str
        What the reader of the file should be told.
    coverage : {"auto", "pooled", "per-class"}
        How the variants with no call are priced.

    Examples
    --------
    >>> Study([Predictor("A", 0.9, 0.8)], rho=0.1).rho
    Fraction(1, 10)
    """

    predictors: Sequence[Predictor]
    rho: Fraction | None = None
    notes: tuple[str, ...] = field(default=(), compare=False)
    coverage: str = AUTO_COVERAGE

    def __post_init__(self) -> None:
        if self.rho is not None:
            object.__setattr__(self, "rho", proportion(self.rho, "rho"))
        one_of(self.coverage, COVERAGES, "the coverage mode")
        if isinstance(self.predictors, LazyPredictors):
            check_count(len(self.predictors))
            return
        # A tuple, because a list could be changed after these checks.
        predictors = tuple(self.predictors) if isinstance(self.predictors, Iterable) else (None,)
        object.__setattr__(self, "predictors", predictors)
        check_count(len(predictors))
        if not predictors:
            raise InputError("there are no predictors")
        if not all(isinstance(one, Predictor) for one in predictors):
            raise InputError("give a Study, as from read_study(path), or Predictors")
        name, times = Counter(names_of(self.predictors)).most_common(1)[0]
        if times > 1:
            raise InputError(f"the name {quoted(name)} is repeated")

    def __hash__(self) -> int:
        # The names stand for the predictors, so that those of a long table need not be made exact.
        return hash((tuple(names_of(self.predictors)), self.rho, self.coverage))

    def __repr__(self) -> str:
        return f"<Study: {few_names(names_of(self.predictors))}>"

    def _summary(self) -> list[str]:
        rho = (
            []
            if self.rho is None
            else [f"The frequency of pathogenic variants (rho) is {exact_text(self.rho)}."]
        )
        return [*rho, *self.notes]

    def _table(self) -> Columns:
        predictors = tuple(self.predictors)
        columns = attribute_columns(predictors, "name", *RATES)
        for count in Counts._fields:
            values = [getattr(predictor.counts, count, None) for predictor in predictors]
            if any(value is not None for value in values):
                columns[count] = values
        return columns


def as_study(source: Study | Iterable[Predictor]) -> Study:
    """Return the study itself, or a study of these predictors."""
    return source if isinstance(source, Study) else Study(cast("Sequence[Predictor]", source))
