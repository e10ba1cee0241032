"""A study, which is a set of predictors to compare."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import replace
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, overload

from costspace.model.checks import check_count, one_of, proportion
from costspace.model.counts import Counts
from costspace.model.display import attribute_columns, few_names
from costspace.model.names import NameColumn, positions_of
from costspace.model.predictors import RATES, Predictor
from costspace.model.wording import exact_text
from exactgeom.errors import InputError, quoted
from exactgeom.io.reading.records import Reading
from exactgeom.io.terminal import printable
from exactgeom.results import Columns, Result

if TYPE_CHECKING:
    import polars as pl

__all__ = [
    "AUTO_COVERAGE",
    "COVERAGES",
    "PER_CLASS",
    "POOLED",
    "LazyPredictors",
    "Study",
    "have_six_counts",
    "names_of",
    "reading_lines",
    "select_by_name",
]

COVERAGES = AUTO_COVERAGE, POOLED, PER_CLASS = "auto", "pooled", "per-class"
_PREDICTORS_IN_A_REPR = 30


@dataclass(frozen=True, eq=False, repr=False)
class LazyPredictors(Sequence[Predictor]):
    """The predictors of a table, each of which is made exact only when it is asked for. It acts as a tuple of them.

    They are known to have valid cells, and distinct names.

    Attributes
    ----------
    names : sequence of str
        The name of each predictor.
    build : callable
        Makes the exact predictor of a row. It must pickle, so that results do.
    estimates : list of polars.Series
        The sensitivities, the specificities and any coverages, each within 2**-50 of its value, or NaN for 0/0.
        There are none if a count is past 2**50.
    counts : list of polars.Series
        The four or six counts as floats, if the table has them. They are exact if there are estimates.
    extras : tuple of Predictor
        Those that follow the table's rows, such as the baselines.
    """

    names: NameColumn
    build: Callable[[int], Predictor]
    estimates: list[pl.Series]
    counts: list[pl.Series]
    extras: tuple[Predictor, ...] = ()
    _built: dict[int, Predictor] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.names)

    @overload
    def __getitem__(self, index: int) -> Predictor: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Predictor, ...]: ...
    def __getitem__(self, index: int | slice) -> Predictor | tuple[Predictor, ...]:
        chosen, rows = range(len(self))[index], len(self) - len(self.extras)
        if isinstance(chosen, range):
            return tuple(self[position] for position in chosen)
        if chosen not in self._built:
            self._built[chosen] = self.build(chosen) if chosen < rows else self.extras[chosen - rows]
        return self._built[chosen]

    def __add__(self, others: Iterable[Predictor]) -> tuple[Predictor, ...]:
        return (*self, *others)

    def __radd__(self, others: Iterable[Predictor]) -> tuple[Predictor, ...]:
        return (*others, *self)

    def followed_by(self, extras: Sequence[Predictor]) -> LazyPredictors:
        """Add some predictors, without making these exact."""
        if taken := positions_of(self.names, names_of(extras)):
            raise InputError(f"the name {quoted(self.names[taken[0]])} is repeated")
        return replace(self, names=self.names.followed_by(names_of(extras)), extras=(*self.extras, *extras))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self)) if len(self) <= _PREDICTORS_IN_A_REPR else f"<{len(self):,} predictors>"


def names_of(predictors: Sequence[Predictor]) -> Sequence[str]:
    """List the predictors' names, without making those of a long table exact."""
    return predictors.names if isinstance(predictors, LazyPredictors) else [one.name for one in predictors]


def select_by_name(predictors: Sequence[Predictor], names: Iterable[str]) -> Iterator[Predictor]:
    """Pick the predictors with these names, in their own order. No others are made exact."""
    return (predictors[index] for index in positions_of(names_of(predictors), set(names)))


def have_six_counts(predictors: Sequence[Predictor]) -> bool:
    """Tell whether every predictor has all six counts."""
    if isinstance(predictors, LazyPredictors):
        return len(predictors.counts) == 6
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
    reading : Reading or None
        How the table was read: its sheet, the columns used and not used, and the rows left out.
    credit : tuple of str
        Where the data of a shipped example came from.

    Examples
    --------
    >>> Study([Predictor("A", 0.9, 0.8)], rho=0.1).rho
    Fraction(1, 10)
    """

    predictors: Sequence[Predictor]
    rho: Fraction | None = None
    notes: tuple[str, ...] = field(default=(), compare=False)
    coverage: str = AUTO_COVERAGE
    reading: Reading | None = field(default=None, compare=False)
    credit: tuple[str, ...] = field(default=(), compare=False)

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
            raise InputError("give a Study, a path, a data frame or Predictors")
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
        return [*reading_lines(self.reading), *rho, *self.notes]

    def _table(self) -> Columns:
        predictors = tuple(self.predictors)
        columns = attribute_columns(predictors, "name", *RATES)
        for kind in Counts._fields:
            values = [getattr(predictor.counts, kind, None) for predictor in predictors]
            if any(value is not None for value in values):
                columns[kind] = values
        return columns


def reading_lines(reading: Reading | None) -> list[str]:
    """Say how the table behind a result was read, if there was one."""
    return list(map(printable, reading.sentences())) if reading else []
