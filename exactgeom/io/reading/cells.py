"""What a cell's text says, before it is read as a number."""

import re
import unicodedata
from functools import lru_cache

__all__ = ["MISSING", "NUMBER_LIKE", "UNSAVED_FORMULA", "cell_text", "is_missing", "key"]

MISSING = frozenset(
    (
        *("", ".", "-", "\u2013", "\u2014", "?"),
        *("na", "n.a.", "n/a", "#n/a", "<na>", "nan", "null", "none", "nr"),
    )
)
"""The marks of a missing value, in lower case. They are the same in every kind of table."""

NUMBER_LIKE = re.compile(r"\s*[-+\u2212<>]?\s*[.,]?\d[\d\s.,/%]*(?:[eE][-+]?\d+)?\s*(?:$|[(\[\u00b1])")
"""It matches a cell that is a number, perhaps with a remark in brackets. It tells data from titles."""

UNSAVED_FORMULA = "(a formula with no saved value)"
"""The text of a workbook's cell whose formula has never been calculated."""

_GUARDED = re.compile(r"'+[=+\-@\t\r]")


@lru_cache(maxsize=2**14)
def key(name: str) -> str:
    """A name without its case, spaces and punctuation.

    >>> key("GERP++_RS") == key("gerp.._rs")
    True
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))


def cell_text(cell: str) -> str:
    """A cell's text, trimmed, and without the apostrophe that keeps a spreadsheet from running it."""
    text = cell.strip()
    return text[1:] if text[:1] == "'" and _GUARDED.match(text) else text


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING
