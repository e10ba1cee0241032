"""What goes into a calculation, checked against the limits: the counts and the two hypotheses."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, Self

from exactgeom.errors import InputError, at, quoted
from exactgeom.io.numbers import Number, decimal_text, exact, parse_count

__all__ = [
    "MODELS",
    "Counts",
    "Hypotheses",
    "check_group",
    "check_model_name",
    "count",
    "level",
    "parse_carriers",
    "target",
]

MODELS = ("noncarriers", "margins")

# The error bounds in `precision` rest on these limits.
MAX_CARRIERS = 10**8
MAX_TOTAL = 10**12
MAX_TARGET_DIGITS = 2000
MAX_LEVEL = 1 - Fraction(1, 10**12)

_TARGET_BOUND = 10**MAX_TARGET_DIGITS
# A remark in brackets, or words after k/N. A word such as "million" is part of the number, so it is kept.
_BRACKET = re.compile(r"[(\[]")
_WORDS = re.compile(r"[,;]?\s+(?!(?:[kmx]|mio|mil\w*|bn|billions?|thousands?|e\d+)\b)[^\W\d]{2}", re.I)


class _CountFields(NamedTuple):
    cases: int
    total_cases: int
    controls: int
    total_controls: int


class Counts(_CountFields):
    """The carriers among the cases and among the controls, with each group's size: k of N, and m of M.

    Each may be given as text or as any kind of number. An impossible table raises `InputError`.

    >>> Counts(10, "10,000", 2.0, 10000)
    Counts(cases=10, total_cases=10000, controls=2, total_controls=10000)
    """

    __slots__ = ()

    def __new__(cls, cases: Number, total_cases: Number, controls: Number, total_controls: Number) -> Self:
        k, big_n, m, big_m = given = cases, total_cases, controls, total_controls
        if not (type(k) is int and type(big_n) is int and type(m) is int and type(big_m) is int):
            k, big_n, m, big_m = map(_named_count, cls._fields, given)
        if not (0 <= k <= big_n <= MAX_TOTAL and 0 <= m <= big_m <= MAX_TOTAL and big_n and big_m):
            check_group("cases", k, big_n)
            check_group("controls", m, big_m)
        if k + m > MAX_CARRIERS:
            raise InputError(f"{k + m:,} carriers are past the limit of {MAX_CARRIERS:,}")
        return tuple.__new__(cls, (k, big_n, m, big_m))

    @classmethod
    def of(cls, cases: Number, total_cases: Number, controls: Number, total_controls: Number) -> Self:
        """The same as calling the class."""
        return cls(cases, total_cases, controls, total_controls)

    @classmethod
    def _make(cls, iterable: Iterable[Number]) -> Self:  # type: ignore[override]
        """A named tuple's `_replace` builds its result here, so that is checked too."""
        return cls(*iterable)

    def __str__(self) -> str:
        return "{:,}/{:,} cases, {:,}/{:,} controls".format(*self)


def count(value: Number) -> int:
    """A whole number, 0 or more, from text or any kind of number."""
    if isinstance(value, str) and "/" in value:
        raise InputError(f"{quoted(value)} is not a count: it must be one number")
    number = parse_count(value) if isinstance(value, str) else exact(value)
    if number.denominator != 1 or number < 0:
        raise InputError(f"{decimal_text(number)} is not a count: it must be a whole number, 0 or more")
    return number.numerator


def _named_count(name: str, value: Number) -> int:
    with at(name):
        return count(value)


def check_group(group: str, carriers: int, total: int) -> None:
    if min(carriers, total) < 0:
        raise InputError(f"a count of {group} is negative")
    if max(carriers, total) > MAX_TOTAL:
        raise InputError(f"a count of {group} is past the limit of {MAX_TOTAL:,} people")
    if not total:
        raise InputError(f"the total of {group} is 0")
    if carriers > total:
        raise InputError(f"there are more carriers ({carriers:,}) than {group} ({total:,})")


def parse_carriers(text: str, decimal_comma: bool = False) -> tuple[int, int | None]:
    """Carriers, and their total if the text has one.

    >>> [parse_carriers(text) for text in ("1/46165 (1.08e-05)", "3 / 10,000 women", "12 (0.4%)")]
    [(1, 46165), (3, 10000), (12, None)]
    """
    carriers, slash, total = _BRACKET.split(text, maxsplit=1)[0].strip().partition("/")
    if not carriers or (slash and not total) or "/" in total:
        raise InputError(f"{quoted(text)} is not a count, or carriers/total")
    if not slash:
        return parse_count(carriers, decimal_comma), None
    if not total.isdigit():
        total = _WORDS.split(total, maxsplit=1)[0]
    return parse_count(carriers, decimal_comma), parse_count(total, decimal_comma)


def target(value: Number) -> Fraction:
    """A target odds ratio."""
    ratio = exact(value)
    if ratio <= 0:
        raise InputError("a target odds ratio must be above 0")
    if max(ratio.as_integer_ratio()) > _TARGET_BOUND:
        raise InputError(f"a target odds ratio is past the limit of {MAX_TARGET_DIGITS:,} digits")
    return ratio


def level(value: Number) -> Fraction:
    """A confidence level.

    >>> level(0.95) == level("95%")
    True
    """
    percent = isinstance(value, str) and value.rstrip().endswith("%")
    share = exact(str(value).rstrip()[:-1]) / 100 if percent else exact(value)
    if not 0 < share < 1:
        raise InputError("a confidence level must lie between 0 and 1; write 0.95 or 95%")
    if share > MAX_LEVEL:
        raise InputError(f"a confidence level is past the limit of {decimal_text(MAX_LEVEL, 20)}")
    return share


@dataclass(frozen=True, init=False)
class Hypotheses:
    """The two hypotheses: the odds ratio is at least `association`, or it is at most `non_association`.

    The arguments are those of `evidence`. One that cannot be used raises `InputError`.

    >>> Hypotheses(2.5, association_ci="90%").association_ci
    Fraction(9, 10)
    """

    association: Fraction = Fraction(5)
    non_association: Fraction = Fraction(1)
    association_ci: Fraction | None = None
    non_association_ci: Fraction | None = None
    model: str = MODELS[0]

    def __init__(
        self,
        association: Number = 5,
        non_association: Number = 1,
        association_ci: Number | None = None,
        non_association_ci: Number | None = None,
        model: str = MODELS[0],
    ) -> None:
        with at("association"):
            high = target(association)
            high_level = None if association_ci is None else level(association_ci)
        with at("non-association"):
            low = target(non_association)
            low_level = None if non_association_ci is None else level(non_association_ci)
        if high < low:
            raise InputError(
                f"the target of association ({decimal_text(high)}) is below that of non-association "
                f"({decimal_text(low)})"
            )
        check_model_name(model)
        vars(self).update(
            association=high,
            non_association=low,
            association_ci=high_level,
            non_association_ci=low_level,
            model=model,
        )

    @cached_property
    def _hash(self) -> int:
        return hash((self.association, self.non_association))

    def __hash__(self) -> int:
        return self._hash  # Batches look results up by their hypotheses, and a Fraction's own hash is slow.

    @classmethod
    def of(cls, *arguments: Any, **keywords: Any) -> Self:
        """The same as calling the class."""
        return cls(*arguments, **keywords)

    @property
    def has_confidence_level(self) -> bool:
        return self.association_ci is not None or self.non_association_ci is not None

    def unadjusted(self) -> "Hypotheses":
        """The same targets and model, without confidence levels."""
        return Hypotheses(self.association, self.non_association, model=self.model)


def check_model_name(model: str) -> None:
    if model not in MODELS:
        raise InputError(f"there is no model {quoted(str(model))}; choose {' or '.join(MODELS)}")
