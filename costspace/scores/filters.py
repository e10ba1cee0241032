"""Conditions on a variant's fields, which choose the rows that count and the variants that a rule is for."""

import operator
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from costspace.scores.cells import canonical, entries, parse_score
from exactgeom.errors import InputError, at, quoted
from exactgeom.io.reading.cells import is_missing, key

__all__ = ["Filter", "parse_filter", "parse_filters"]

_FILTER = re.compile(r"([^<>=]*[^<>=!\s])\s*(!=|==?|<=?|>=?)\s*([^<>=\s].*)", re.DOTALL)
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_POSITION = re.compile(r"(?:\?-)?(\d+|[-?])(?:-[\d?]+)?(?:/\d+)?")
"""VEP writes a position as 12, as 12-13 for a span, or as 12/3056 with the protein's length, and none as -/3056."""
_OF_A_POSITION = re.compile(r"(position|pos|length)$")
"""A variant with no value in such a column is outside the protein or the transcript, which is not unknown."""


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
    if_missing : bool or None
        Whether those hold for a missing value. None refuses one.
    seen : set of str
        Those of the values that some cell has had so far.
    """

    text: str
    column: str
    relation: str
    values: tuple[str, ...] = ()
    bound: Fraction | None = None
    if_missing: bool | None = False
    seen: set[str] = field(default_factory=set)

    def holds(self, cell: str) -> bool:
        parts = entries(cell)[0]
        if self.bound is not None:
            numbers = [match[1] if (match := _POSITION.fullmatch(part)) else part for part in parts]
            if not all(map(is_missing, numbers)):
                scores = (parse_score(number) for number in numbers if not is_missing(number))
                return any(_ORDERS[self.relation](score, self.bound) for score in scores)
            if self.if_missing is None:
                keep, drop = (f"the filter {quoted(one)}" for one in (f"{self.text}|.", f"{self.column}!=."))
                raise InputError(
                    f"the value is missing, so {quoted(self.text)} can neither keep the row nor drop it; "
                    f"keep such rows with {keep}, or drop them by adding {drop}"
                )
            return self.if_missing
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
        number, *others = operand.split("|")
        with at(quoted(text)):
            if not all(map(is_missing, others)):
                raise InputError("only a missing value may follow the number, as in COLUMN<0.01|.")
            return Filter(text, column, relation, bound=parse_score(number), if_missing=bool(others))
    return Filter(text, column, relation, tuple(value.strip() for value in operand.split("|")))


def parse_filters(texts: Iterable[str]) -> list[Filter]:
    """Read the conditions that choose rows.

    A missing frequency marks the rarest variants, so a comparison refuses a missing value unless it is told what to do.
    """
    filters = list(map(parse_filter, texts))
    for one in filters:
        if one.bound is not None and not one.if_missing and not _OF_A_POSITION.search(key(one.column)):
            one.if_missing = None
    return filters
