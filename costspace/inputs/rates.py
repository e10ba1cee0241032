"""A rate as people write it."""

from fractions import Fraction
from functools import lru_cache

from costspace.model.checks import proportion
from exactgeom.errors import InputError
from exactgeom.io.numbers import has_percent_sign, parse_number

__all__ = ["parse_rate"]


@lru_cache(maxsize=4096)
def parse_rate(text: str, what: str, decimal_comma: bool = False, percent: bool = False) -> Fraction:
    """Read a rate from 0 to 1, or a percentage if the text has the sign or `percent` says that its column has."""
    if has_percent_sign(text):
        text, percent = text.rstrip()[:-1], True
    try:
        value = parse_number(text, decimal_comma or percent)
    except InputError as error:
        raise InputError(f"{what}: {error}") from None
    if percent and not 0 <= value <= 100:
        raise InputError(f"{what} is {text.strip()}% but must be from 0% to 100%")
    return value / 100 if percent else proportion(value, what)
