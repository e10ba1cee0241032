"""What goes into a calculation, checked against the limits: the counts and the two hypotheses."""

import re
from collections.abc import Iterable
from copy import replace
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, Self

from exactgeom.errors import InputError, at, option, quoted
from exactgeom.io.numbers import Number, decimal_text, exact, exact_share, parse_count

__all__ = [
    "MODELS",
    "Counts",
    "Hypotheses",
    "check_flag",
    "check_group",
    "check_model_name",
    "count",
    "level",
    "optional_level",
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

    Parameters
    ----------
    cases, total_cases : int
        The carriers among the cases, and the number of cases. Text and numpy's integers are accepted too.
    controls, total_controls : int
        The same for the controls.

    Raises
    ------
    InputError
        If the table is impossible or past the limits.

    Examples
    --------
    >>> Counts(10, "10,000", 2.0, 10000)
    Counts(cases=10, total_cases=10000, controls=2, total_controls=10000)
    """

    __slots__ = ()

    def __new__(cls, cases: Number, total_cases: Number, controls: Number, total_controls: Number) -> Self:
        k, n_cases, m, n_controls = given = cases, total_cases, controls, total_controls
        if not (type(k) is int and type(n_cases) is int and type(m) is int and type(n_controls) is int):
            k, n_cases, m, n_controls = map(_named_count, cls._fields, given, strict=True)
        if not (
            0 <= k <= n_cases <= MAX_TOTAL and 0 <= m <= n_controls <= MAX_TOTAL and n_cases and n_controls
        ):
            check_group("cases", k, n_cases)
            check_group("controls", m, n_controls)
        if k + m > MAX_CARRIERS:
            raise InputError(f"{k + m:,} carriers are past the limit of {MAX_CARRIERS:,}")
        return tuple.__new__(cls, (k, n_cases, m, n_controls))

    @classmethod
    def of(cls, cases: Number, total_cases: Number, controls: Number, total_controls: Number) -> Self:
        """Do the same as calling the class."""
        return cls(cases, total_cases, controls, total_controls)

    @classmethod
    def _make(cls, iterable: Iterable[Number]) -> Self:  # type: ignore[override]
        """`_replace` and `copy.replace` build their result here, so it is checked too."""
        return cls(*iterable)

    def __str__(self) -> str:
        return "{:,}/{:,} cases, {:,}/{:,} controls".format(*self)


def count(value: Number) -> int:
    """Read a whole number, 0 or more, from text or any kind of number."""
    if isinstance(value, str) and "/" in value:
        raise InputError(f"{quoted(value)} is not a count: it must be one number")
    if isinstance(value, Iterable) and not isinstance(value, str):
        raise InputError("expected one count but got several; weigh each variant on its own")
    number = parse_count(value) if isinstance(value, str) else exact(value)
    if number.denominator != 1 or number < 0:
        raise InputError(f"{decimal_text(number)} is not a count: it must be a whole number, 0 or more")
    return number.numerator


def _named_count(name: str, value: Number) -> int:
    with at(name):
        return count(value)


def check_group(group: str, carriers: int, total: int) -> None:
    """Refuse the counts of the cases, or of the controls, if they are impossible or past the limit."""
    if min(carriers, total) < 0:
        raise InputError(f"a count of {group} is negative")
    if max(carriers, total) > MAX_TOTAL:
        raise InputError(f"a count of {group} is past the limit of {MAX_TOTAL:,} people")
    if not total:
        raise InputError(f"the total of {group} is 0")
    if carriers > total:
        raise InputError(f"there are more carriers ({carriers:,}) than {group} ({total:,})")


def parse_carriers(text: str, decimal_comma: bool = False) -> tuple[int, int | None]:
    """Read the carriers, and their total if the text has one.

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
    """Read a target odds ratio."""
    ratio = exact(value)
    if ratio <= 0:
        raise InputError("a target odds ratio must be above 0")
    if max(ratio.as_integer_ratio()) > _TARGET_BOUND:
        raise InputError(f"a target odds ratio is past the limit of {MAX_TARGET_DIGITS:,} digits")
    return ratio


def level(value: Number) -> Fraction:
    """Read a confidence level, which may be a percentage.

    >>> level(0.95) == level("95%")
    True
    """
    share = exact_share(value)
    if not 0 < share < 1:
        raise InputError("a confidence level must lie between 0 and 1; write 0.95 or 95%")
    if share > MAX_LEVEL:
        raise InputError(f"a confidence level is past the limit of {decimal_text(MAX_LEVEL, 20)}")
    return share


def optional_level(keyword: str, value: Number | None) -> Fraction | None:
    """Read the confidence level that was given under this keyword, if one was."""
    if value is None:
        return None
    with at(option(keyword)):
        return level(value)


@dataclass(frozen=True, init=False)
class Hypotheses:
    """The two hypotheses: the odds ratio is at least `association`, or it is at most `non_association`.

    Each parameter becomes an attribute, in which a number is a `Fraction`.

    Parameters
    ----------
    association : number, default 5
        The least odds ratio of a pathogenic variant.
    non_association : number, default 1
        The greatest odds ratio of a benign variant.
    association_ci, non_association_ci : number or str, optional
        A confidence level, such as 0.95 or "95%", that moves the target to its confidence limit.
    model : {"noncarriers", "margins"}
        How a target gives the probability that a carrier is a case. The default is the paper's.
    index_case : bool, default True
        Whether the variant came to attention because one of these cases carries it. That patient is then not
        evidence. Give False if the variant was chosen without looking at these cases.

    Examples
    --------
    >>> Hypotheses(2.5, association_ci="90%").association_ci
    Fraction(9, 10)
    """

    association: Fraction = Fraction(5)
    non_association: Fraction = Fraction(1)
    association_ci: Fraction | None = None
    non_association_ci: Fraction | None = None
    model: str = MODELS[0]
    index_case: bool = True

    def __init__(
        self,
        association: Number = 5,
        non_association: Number = 1,
        association_ci: Number | None = None,
        non_association_ci: Number | None = None,
        model: str = MODELS[0],
        index_case: bool = True,
    ) -> None:
        with at(option("association")):
            high = target(association)
        with at(option("non_association")):
            low = target(non_association)
        if high < low:
            raise InputError(
                f"the target of association ({decimal_text(high)}) is below that of non-association "
                f"({decimal_text(low)})"
            )
        check_model_name(model)
        vars(self).update(
            association=high,
            non_association=low,
            association_ci=optional_level("association_ci", association_ci),
            non_association_ci=optional_level("non_association_ci", non_association_ci),
            model=model,
            index_case=check_flag("index_case", index_case),
        )

    @cached_property
    def _hash(self) -> int:
        return hash((self.association, self.non_association))

    def __hash__(self) -> int:
        return self._hash  # Batches look results up by their hypotheses, and a Fraction's own hash is slow.

    @classmethod
    def of(cls, *arguments: Number | None, **keywords: Number | None) -> Self:
        """Do the same as calling the class."""
        return cls(*arguments, **keywords)  # type: ignore[arg-type]

    @property
    def has_confidence_level(self) -> bool:
        return self.association_ci is not None or self.non_association_ci is not None

    def unadjusted(self) -> Hypotheses:
        """Return the same targets and model, without confidence levels."""
        return replace(self, association_ci=None, non_association_ci=None)


def check_flag(keyword: str, value: object) -> bool:
    """Refuse text such as "no", which Python would take for true."""
    if value not in (True, False):
        raise InputError(f"{option(keyword)} is {value!r} but must be True or False")
    return bool(value)


def check_model_name(model: str) -> None:
    if model not in MODELS:
        raise InputError(f"there is no model {quoted(str(model))}; choose {' or '.join(MODELS)}")
