"""Predictors, and studies of them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from fractions import Fraction
from math import isqrt
from typing import TYPE_CHECKING, Any, NamedTuple, Self, cast, overload

from exactgeom.errors import InputError, at, quoted
from exactgeom.io.numbers import Number, decimal_text, exact

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = [
    "AUTO_COVERAGE",
    "COVERAGES",
    "PER_CLASS",
    "POOLED",
    "RATES",
    "Counts",
    "Predictor",
    "Roster",
    "Study",
    "as_study",
    "check_count",
    "have_six_counts",
    "named",
    "names_of",
    "one_of",
    "proportion",
]

RATES = ("sensitivity", "specificity", "coverage")
MAX_PREDICTORS = 2_000_000
COVERAGES = AUTO_COVERAGE, POOLED, PER_CLASS = "auto", "pooled", "per-class"


def one_of(value: str, choices: Sequence[str], what: str) -> None:
    if value not in choices:
        raise InputError(f"{what} is {quoted(str(value))} but must be one of {', '.join(choices)}")


def check_count(count: int, what: str = "predictors") -> None:
    """The envelope method's limit."""
    if count > MAX_PREDICTORS:
        raise InputError(f"past the limit of {MAX_PREDICTORS:,} {what}")


def proportion(value: Number, what: str) -> Fraction:
    """An exact number from 0 to 1."""
    try:
        number = exact(value)
    except InputError as error:
        raise InputError(f"{what}: {error}") from None
    if not 0 <= number.numerator <= number.denominator:
        shown = decimal_text(number, 20)
        hint = f"; if it is a percentage, write {decimal_text(number / 100, 20)}" * (1 < number <= 100)
        raise InputError(f"{what} is {shown} but must be from 0 to 1{hint}")
    return number


class _CountFields(NamedTuple):
    tp: int
    fn: int
    tn: int
    fp: int
    rejected_pathogenic: int | None = None
    rejected_benign: int | None = None


_BAD_COUNTS = "the counts must be four or six whole numbers, 0 or more"


def _count(value: Any) -> int:
    if type(value) is int and value >= 0:
        return value
    if value is None or (number := exact(value)).denominator != 1 or number < 0:
        raise InputError(_BAD_COUNTS)
    return number.numerator


class Counts(_CountFields):
    """A predictor's calls on labelled variants, as a named tuple of whole numbers.

    Attributes
    ----------
    tp, fn : int
        The pathogenic variants that are called pathogenic, and benign.
    tn, fp : int
        The benign variants that are called benign, and pathogenic.
    rejected_pathogenic, rejected_benign : int or None
        The variants of each class that get no call. Either both are known or neither is.

    Examples
    --------
    >>> Counts(9, 1, 6, 4, 3, 2).complete, Counts(9, 1, 6, 4).complete
    (True, False)
    """

    __slots__ = ()

    def __new__(
        cls,
        tp: int,
        fn: int,
        tn: int,
        fp: int,
        rejected_pathogenic: int | None = None,
        rejected_benign: int | None = None,
    ) -> Self:
        if rejected_pathogenic is None and rejected_benign is None:
            return tuple.__new__(cls, (*map(_count, (tp, fn, tn, fp)), None, None))
        return tuple.__new__(cls, map(_count, (tp, fn, tn, fp, rejected_pathogenic, rejected_benign)))

    @classmethod
    def _make(cls, iterable: Iterable[Any]) -> Self:  # type: ignore[override]
        """Check the values of `_replace` too."""
        return cls(*iterable)

    @property
    def complete(self) -> bool:
        """Whether all six counts are known."""
        return self.rejected_benign is not None

    def mcc(self, digits: int = 15) -> str | None:
        """Matthews's coefficient among the called variants: a square root, so a decimal, right in each digit."""
        tp, fn, tn, fp = self[:4]
        covariance, product = tp * tn - fp * fn, (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
        if not product:
            return None
        scale = 10 ** (digits + len(str(product)))
        square = (covariance * scale) ** 2
        root = isqrt(square // product)
        # No boundary of the rounding lies strictly between root and root + 1.
        size = Fraction(2 * root + (root * root * product != square), 2 * scale)
        return decimal_text(size if covariance > 0 else -size, digits)


@dataclass(frozen=True, init=False, slots=True)
class Predictor:
    """A pathogenicity predictor, known by its rates and perhaps by the counts behind them.

    Parameters
    ----------
    name : str
        What results call it.
    sensitivity, specificity : number
        From 0 to 1, among the variants that get a call. A float stands for its shortest decimal.
    coverage : number, optional
        The part of the variants that get a call.

    Attributes
    ----------
    sensitivity, specificity : Fraction or None
        None only where six counts show that no variant of that class gets a call.
    counts : Counts or None
        Set by `from_counts`.

    Examples
    --------
    >>> Predictor("VEST", 0.971, "0.824").sensitivity
    Fraction(971, 1000)
    """

    name: str
    sensitivity: Fraction | None
    specificity: Fraction | None
    coverage: Fraction | None
    counts: Counts | None

    def __init__(
        self, name: str, sensitivity: Number, specificity: Number, coverage: Number | None = None
    ) -> None:
        if not isinstance(name, str) or not name.strip():
            raise InputError(f"a predictor needs a name, not {name!r}")
        put = object.__setattr__
        put(self, "name", name)
        put(self, "counts", None)
        try:
            put(self, "sensitivity", proportion(sensitivity, "sensitivity"))
            put(self, "specificity", proportion(specificity, "specificity"))
            put(self, "coverage", None if coverage is None else proportion(coverage, "coverage"))
        except InputError as error:
            raise InputError(f"{quoted(name)}: {error}") from None

    @classmethod
    def from_counts(
        cls, name: str, counts: Iterable[int | None], coverage: Number | None = None
    ) -> "Predictor":
        """Make a predictor from its calls on labelled variants.

        Parameters
        ----------
        name : str
            What results call it.
        counts : iterable of int
            (tp, fn, tn, fp), or those and the rejections of each class.
        coverage : number, optional
            For four counts. Six give the coverage themselves.

        Returns
        -------
        Predictor
            With six counts it may call nothing in a class, and then has only a per-class cost.

        Examples
        --------
        >>> Predictor.from_counts("A", (9, 1, 6, 4, 3, 2)).coverage
        Fraction(4, 5)
        """
        with at(quoted(str(name))):
            given: list[Any] = [] if isinstance(counts, str | bytes | Set | Mapping) else list(counts)
            if len(given) not in (4, 6):
                raise InputError(_BAD_COUNTS)
            checked = Counts(*given)
            tp, fn, tn, fp = checked[:4]
            pathogenic = tp + fn + (checked.rejected_pathogenic or 0)
            benign = tn + fp + (checked.rejected_benign or 0)
            if not pathogenic:
                raise InputError("tp + fn is 0, which leaves the sensitivity undefined")
            if not benign:
                raise InputError("tn + fp is 0, which leaves the specificity undefined")
            if checked.complete:
                counted = Fraction(tp + fn + tn + fp, pathogenic + benign)
                if coverage is not None and proportion(coverage, "coverage") != counted:
                    raise InputError(f"the six counts give a coverage of {counted}, not {coverage}")
                coverage = counted
        predictor = cls(name, 0, 0, coverage)
        object.__setattr__(predictor, "sensitivity", Fraction(tp, tp + fn) if tp + fn else None)
        object.__setattr__(predictor, "specificity", Fraction(tn, tn + fp) if tn + fp else None)
        object.__setattr__(predictor, "counts", checked)
        return predictor

    def defined_rates(self) -> tuple[Fraction, Fraction]:
        """Return the sensitivity and the specificity, or raise InputError if one of them is 0/0."""
        if self.sensitivity is None or self.specificity is None:
            kind, rate = (
                ("pathogenic", "sensitivity") if self.sensitivity is None else ("benign", "specificity")
            )
            raise InputError(
                f"{quoted(self.name)} gives no {kind} variant a call, which leaves the {rate} undefined; "
                "only the model misc+rej with per-class coverage can price it"
            )
        return self.sensitivity, self.specificity


@dataclass(frozen=True, eq=False, repr=False)
class Roster(Sequence[Predictor]):
    """Many predictors, known to be valid and named apart, each of which is made exact only when asked for."""

    names: list[str]
    build: Callable[[int], Predictor]
    estimates: "list[NDArray[np.float64]]"
    """Sensitivities, specificities and, if given, coverages, each within 2**-50 of its exact value, or NaN for 0/0."""
    counts: "list[NDArray[np.float64]] | None" = None
    """The six counts, if all are given. Each is at most 2**50, and so exact."""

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


def names_of(predictors: Sequence[Predictor]) -> list[str]:
    return predictors.names if isinstance(predictors, Roster) else [one.name for one in predictors]


def named(predictors: Sequence[Predictor], names: Iterable[str]) -> Iterator[Predictor]:
    """Pick the predictors with these names, in the order of `predictors`. A Roster builds no others."""
    wanted = set(names)
    return (predictors[index] for index, name in enumerate(names_of(predictors)) if name in wanted)


def have_six_counts(predictors: Sequence[Predictor]) -> bool:
    """Tell whether every predictor has all six counts."""
    if isinstance(predictors, Roster):
        return predictors.counts is not None
    return all(one.counts is not None and one.counts.complete for one in predictors)


@dataclass(frozen=True)
class Study:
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
        if isinstance(self.predictors, Roster):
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


def as_study(source: Study | Iterable[Predictor]) -> Study:
    return source if isinstance(source, Study) else Study(cast("Sequence[Predictor]", source))
