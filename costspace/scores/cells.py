"""What one cell of a variant table says: a score, a call, nothing, or one of these for each transcript."""

import re
from fractions import Fraction
from functools import lru_cache

from exactgeom.errors import InputError, quoted
from exactgeom.io.numbers import MAX_DIGITS, decimal_text, is_number, parse_number
from exactgeom.io.reading.cells import cell_text, is_missing

__all__ = ["LIST_MARKS", "canonical", "entries", "parse_score", "score_text"]

LIST_MARKS = " \t[]'\""
"""What may stand round an entry: spaces, and the brackets and quotes of a list that Python has printed."""
_BETWEEN_ENTRIES = re.compile("[;&,|]")
_CALL_WITH_SCORE = re.compile(r"(?<=\w)\([-\d.e]+\)$")


def entries(cell: str) -> tuple[list[str], bool]:
    """Return the words of a cell that are not missing, and whether the cell has an entry for each transcript.

    >>> entries("T,.;D"), entries("NA"), entries("deleterious(0.02)")
    ((['T', 'D'], True), ([], False), (['deleterious'], False))
    """
    parts = [part.strip(LIST_MARKS) for part in _BETWEEN_ENTRIES.split(cell_text(cell))]
    return [_CALL_WITH_SCORE.sub("", part) for part in parts if not is_missing(part)], len(parts) > 1


@lru_cache(maxsize=2**16)
def parse_score(text: str, decimal_comma: bool = False) -> Fraction:
    """Read a decimal exactly. A ratio is refused, because in a table of scores it is a date or a genotype."""
    if "/" in text:
        raise InputError(f"{quoted(text)} is not a number")
    return parse_number(text, decimal_comma)


def score_text(score: Fraction) -> str:
    """Write the decimal that `parse_score` read, in its shortest spelling."""
    text = decimal_text(score, 21)
    return text if Fraction(text) == score else decimal_text(score, MAX_DIGITS)


def canonical(text: str) -> str:
    """Put a label or a call into the form in which it is compared.

    >>> canonical("Likely_benign"), canonical("-1.0")
    ('likely benign', '-1')
    """
    plain = cell_text(text).replace("\u2212", "-")
    if is_number(number := re.sub(r",(?=0{1,2}$)", ".", plain)):
        return score_text(parse_number(number))
    return " ".join(plain.casefold().replace("_", " ").split())
