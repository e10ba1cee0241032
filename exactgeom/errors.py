"""The one error type for bad input."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from numbers import Integral
from types import MappingProxyType
from typing import SupportsIndex

__all__ = ["OPTION_NAMES", "InputError", "at", "check_whole", "option", "options_named", "quoted"]

OPTION_NAMES: ContextVar[Mapping[str, str]] = ContextVar("OPTION_NAMES", default=MappingProxyType({}))
"""What the user calls each of the library's keywords, where that differs: a command's flags, or a page's labels."""


class InputError(ValueError):
    """Input that cannot be used. The message names the place and the cause."""


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put `place` before the message of an InputError raised inside the block."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def check_whole(what: str, value: SupportsIndex, least: int, most: int | None = None) -> int:
    """Return the value as an `int`, if it is an integer of any kind from `least` to `most`."""
    if not isinstance(value, Integral) or value < least or (most is not None and int(value) > most):
        span = f"{least:,} or more" if most is None else f"from {least:,} to the limit of {most:,}"
        raise InputError(f"{what} is {value!r} but must be a whole number, {span}")
    return int(value)


def quoted(text: str) -> str:
    """A user's text as it stands in a message: quoted, on one line, and cut if it is long."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def option(keyword: str, value: str | None = None) -> str:
    """An option as it stands in a message: the library's keyword, or else what `options_named` calls it.

    >>> option("gene_column"), option("benign", "0")
    ('`gene_column`', "`benign='0'`")
    >>> with options_named({"benign": "--benign"}):
    ...     option("benign", "0")
    '--benign 0'
    """
    name = OPTION_NAMES.get().get(keyword)
    if name is None:
        return f"`{keyword}`" if value is None else f"`{keyword}={value!r}`"
    return name if value is None else f"{name} {value}"


@contextmanager
def options_named(names: Mapping[str, str]) -> Iterator[None]:
    """Inside the block, messages call each of these keywords by the name given for it."""
    token = OPTION_NAMES.set(names)
    try:
        yield
    finally:
        OPTION_NAMES.reset(token)
