"""The wording that messages, reports, figures and notebooks share."""

from collections.abc import Sequence
from fractions import Fraction

from exactgeom.io.numbers import decimal_text, fraction_text
from exactgeom.io.terminal import printable

__all__ = ["caution_lines", "cautions_text", "exact_text", "listed", "percent", "tied"]


def percent(share: Fraction) -> str:
    """Write a share as a percentage of four significant digits."""
    return decimal_text(100 * share, 4) + "%"


def listed(names: Sequence[str], separator: str = ", ", most: int = 30) -> str:
    """Join the first names, and say how many more there are."""
    text = printable(separator.join(names[:most]))
    if len(names) > most:
        text += f" and {len(names) - most:,} more"
    return text


def exact_text(value: Fraction) -> str:
    """Write a number as a short decimal if one is exact, or else as a ratio."""
    text = decimal_text(value, 12)
    return text if Fraction(text) == value else fraction_text(value)


def caution_lines(cautions: Sequence[str]) -> list[str]:
    """Mark each caution as one."""
    return [f"Caution: {caution}" for caution in cautions]


def cautions_text(cautions: Sequence[str]) -> str:
    """Write each caution on a line of its own."""
    return "".join(f"{line}\n" for line in caution_lines(cautions))


def tied(winners: Sequence[str]) -> str:
    """Name the winners of one region, and say so if they are tied."""
    names = listed(winners, " = ")
    return f"{names} (tied)" if len(winners) > 1 else names
