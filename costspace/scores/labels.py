"""Which class a variant's label puts it in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral

from costspace.scores.cells import canonical
from exactgeom.errors import InputError, option, quoted
from exactgeom.io.numbers import is_number
from exactgeom.io.reading.cells import MISSING, cell_text, key

__all__ = ["BENIGN", "LEFT_OUT", "PATHOGENIC", "Labels", "texts"]

BENIGN, PATHOGENIC, LEFT_OUT = 0, 1, 2

_NUMBERS = {"1": PATHOGENIC, "0": BENIGN, "-1": BENIGN}
_UNCERTAIN = (
    "uncertain significance, uncertain, variant of uncertain significance, vus, vus-high, vus-mid, vus-low, "
    "conflicting, conflicting interpretations of pathogenicity, conflicting classifications of pathogenicity, "
    "conflicting data from submitters"
)
_ASIDE = (
    "low penetrance, risk factor, established risk allele, likely risk allele, uncertain risk allele, "
    "drug response, association, association not found, protective, affects, confers sensitivity, other, "
    "not provided, no classification for the single variant, no interpretation for the single variant, "
    "no classifications from unflagged records"
)
_TERMS = {
    key(term): meaning
    for terms, meaning in (
        ("pathogenic, likely pathogenic, p, lp, plp", PATHOGENIC),
        ("pathogenic low penetrance, likely pathogenic low penetrance", PATHOGENIC),
        ("benign, likely benign, b, lb, blb", BENIGN),
        (_UNCERTAIN, LEFT_OUT),
        (_ASIDE, None),
    )
    for term in terms.split(",")
}
"""ClinVar's terms. Those that say nothing of pathogenicity leave the class to the others in the label."""


def texts(values: str | int | Iterable[object]) -> tuple[str, ...]:
    """Turn one value, or any collection of values, into a tuple of texts."""
    if isinstance(values, str | int | Integral):
        return (str(values),)
    return tuple(map(str, values))


@dataclass(frozen=True)
class Labels:
    """The labels that the user names. They come before ClinVar's spellings, 1/0 and 1/-1.

    >>> [Labels().classify(label) for label in ("Benign/Likely_benign", "1", "Uncertain_significance")]
    [0, 1, 2]
    """

    benign: tuple[str, ...] = ()
    pathogenic: tuple[str, ...] = ()
    leave_out: tuple[str, ...] = ()

    @cached_property
    def _named(self) -> dict[str, int]:
        named: dict[str, int] = {}
        for meaning, labels in enumerate((self.benign, self.pathogenic, self.leave_out)):
            for label in labels:
                if named.setdefault(canonical(label), meaning) != meaning:
                    raise InputError(f"the label {quoted(label)} is given two meanings")
        return named

    @cached_property
    def _numbers(self) -> dict[str, int]:
        """The usual meanings of 1, 0 and -1, unless the user's labels show another scale, such as classes 1 to 5."""
        named = (item for item in self._named.items() if is_number(item[0]) and item[1] != LEFT_OUT)
        return _NUMBERS if all(item in _NUMBERS.items() for item in named) else {}

    def classify(self, label: str) -> int:
        """Return BENIGN, PATHOGENIC or LEFT_OUT, or raise InputError if the label is not known."""
        plain = canonical(label)
        for known in (self._named, self._numbers):
            if plain in known:
                return known[plain]
        if plain in MISSING:
            return LEFT_OUT
        terms = [key(term) for term in re.split("[/|,;&]", plain) if term.strip() not in MISSING]
        if not all(term in _TERMS for term in terms):
            raise InputError(
                f"the label {quoted(cell_text(label))} is not known; "
                f"name it with {option('pathogenic')}, {option('benign')} or {option('leave_out')}"
            )
        meanings = [meaning for term in terms if (meaning := _TERMS[term]) is not None]
        return meanings[0] if len(set(meanings)) == 1 else LEFT_OUT

    def check_together(self, labels: Iterable[str]) -> None:
        """Refuse a column with both 0 and -1, since 0 may then well mean uncertain."""
        if {"0", "-1"} <= set(map(canonical, labels)) - self._named.keys():
            raise InputError(
                "the labels have both 0 and -1; "
                f"say what 0 means with {option('benign', '0')} or {option('leave_out', '0')}"
            )
