"""Checks on the values that callers give."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from costspace.model.wording import listed
from exactgeom.errors import InputError, option, quoted
from exactgeom.io.numbers import Number, decimal_text, exact_share, has_percent_sign

__all__ = ["MAX_GROUPS", "check_count", "check_excluded", "in_field_order", "one_of", "proportion"]


MAX_PREDICTORS = 2_000_000
MAX_GROUPS = 100_000


def one_of(value: str, choices: Sequence[str], what: str) -> None:
    """Raise InputError unless the value is one of the choices."""
    if value not in choices:
        raise InputError(f"{what} is {quoted(str(value))} but must be one of {', '.join(choices)}")


def check_count(count: int, what: str = "predictors") -> None:
    """Raise InputError if there are more predictors than the envelope method takes."""
    if count > MAX_PREDICTORS:
        raise InputError(f"past the limit of {MAX_PREDICTORS:,} {what}")


def check_excluded(excluded: Iterable[str], names: Sequence[str]) -> None:
    """Raise InputError if a name to exclude is not a predictor's: a misspelt one would stay in."""
    for name in excluded:
        if name not in names:
            known = listed(list(dict.fromkeys(names)))
            raise InputError(
                f"{option('exclude')}: no predictor is named {quoted(str(name))}; there are {known}"
            )


def proportion(value: Number, what: str) -> Fraction:
    """Read a number from 0 to 1, or a percentage such as "95%", exactly. `what` names it in a message."""
    try:
        number = value if isinstance(value, Fraction) else exact_share(value)
    except InputError as error:
        raise InputError(f"{what}: {error}") from None
    if 0 <= number.numerator <= number.denominator:
        return number
    if isinstance(value, str) and has_percent_sign(value):
        raise InputError(f"{what} is {value.strip()} but must be from 0% to 100%")
    message = f"{what} is {decimal_text(number, 20)} but must be from 0 to 1"
    if 1 < number <= 100:
        message += f"; if it is a percentage, write {decimal_text(number / 100, 20)}"
    raise InputError(message)


def in_field_order[T](values: Iterable[T], fields: Sequence[str]) -> list[T]:
    """List the values. If they are a pandas Series labelled by the first fields, the labels give the order."""
    listed = list(values)
    labels = list(values.keys()) if hasattr(values, "keys") else []
    if labels and set(labels) == set(fields[: len(listed)]):
        return [listed[labels.index(field)] for field in fields[: len(listed)]]
    return listed
