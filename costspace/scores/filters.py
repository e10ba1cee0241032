"""Conditions on a variant's fields, which choose the rows that count and the variants that a rule is for."""

import operator
import re
from dataclasses import dataclass, field
from fractions import Fraction

from costspace.scores.cells import canonical, entries, parse_score
from exactgeom.errors import InputError, at, quoted
from exactgeom.io.reading.cells import is_missing

__all__ = ["Filter", "parse_filter"]

_FILTER = re.compile(r"([^<>=]+?)\s*(!=|==?|<=?|>=?)\s*([^<>=\s].*)", re.DOTALL)
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_POSITION = re.compile(r"(?:\?-)?(\d+)(?:-[\d?]+)?(?:/\d+)?")
"""VEP writes a position as 12, as 12-13 for a span, or as 12/3056 with the protein's length."""


def _plain(text: str) -> str:
    """The text as it is compared. ClinVar's review statuses have commas, which VEP turns into ampersands."""
    return "" if is_missing(text) else " ".join(re.sub("[,&]", " ", canonical(text)).split())


@dataclass
class Filter:
    """A condition on one column. It holds for a cell if it holds for the whole of it, or for any of its entries.

    Attributes
    ----------
    text, column, relation : str
    values : tuple of str
        What `=` and `!=` compare with.
    bound : Fraction or None
        What the other relations compare with.
    seen : set of str
        Those of the values that some cell has had so far.
    """

    text: str
    column: str
    relation: str
    values: tuple[str, ...] = ()
    bound: Fraction | None = None
    seen: set[str] = field(default_factory=set)

    def holds(self, cell: str) -> bool:
        parts = entries(cell)[0]
        if self.bound is not None:
            numbers = [match[1] if (match := _POSITION.fullmatch(part)) else part for part in parts]
            return any(_ORDERS[self.relation](parse_score(number), self.bound) for number in numbers)
        present = set(map(_plain, [cell, *cell.split(";"), *parts]))
        if parts:
            present.discard("")
        found = [value for value in self.values if _plain(value) in present]
        self.seen.update(found)
        return bool(found) != (self.relation == "!=")

    def unseen(self) -> list[str]:
        return [value for value in self.values if value not in self.seen]


def parse_filter(text: str) -> Filter:
    """Read a condition.

    >>> parse_filter("Consequence=missense_variant|stop_lost").holds("missense_variant&splice_region_variant")
    True
    >>> parse_filter("Protein_position <= 1959").holds("2000/3056")
    False
    """
    if not (match := _FILTER.fullmatch(text.strip())):
        raise InputError(f"{quoted(text)} is not a condition, such as COLUMN=A|B, COLUMN!=A or COLUMN<=0.01")
    column, relation, operand = match.groups()
    if relation in _ORDERS:
        with at(quoted(text)):
            return Filter(text, column, relation, bound=parse_score(operand))
    return Filter(text, column, relation, tuple(value.strip() for value in operand.split("|")))
