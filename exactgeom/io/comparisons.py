"""A paper's published values beside the same values computed afresh, as both `reproduce` commands write them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from exactgeom.io.numbers import decimal_text
from exactgeom.io.output import json_text
from exactgeom.io.spreadsheets import csv_text
from exactgeom.io.terminal import text_table

__all__ = ["Comparison", "ComparisonReport"]


@dataclass(frozen=True)
class Comparison:
    """One published value, and ours.

    Attributes
    ----------
    source : str
        Where in the paper the value stands.
    quantity : str
    published : str
        The value as the paper prints it.
    computed : Fraction, Decimal or str
        Our value: an exact number, a number of high precision, or a word such as a strength.
    """

    source: str
    quantity: str
    published: str
    computed: Fraction | Decimal | str

    @property
    def matches(self) -> bool:
        """Whether our value is the published word, or rounds to the published number.

        >>> [Comparison("Table 1", "share", "8.7", Fraction(ours)).matches for ours in ("8.662", "8.64")]
        [True, False]
        """
        if isinstance(self.computed, str):
            return self.computed == self.published
        last_place = Fraction(10) ** int(Decimal(self.published).as_tuple().exponent)
        return abs(Fraction(self.computed) - Fraction(self.published)) <= last_place / 2

    def computed_text(self, digits: int) -> str:
        return (
            self.computed if isinstance(self.computed, str) else decimal_text(Fraction(self.computed), digits)
        )


@dataclass(frozen=True)
class ComparisonReport:
    """All of a paper's comparisons, and what else its reader should know.

    Attributes
    ----------
    program : str
        The command's name, which begins the name of the JSON format.
    source_title : str
        What the paper calls a source, such as "scenario".
    digits : int
        The significant digits of our values in text and CSV.
    comparisons : sequence of Comparison
    remarks : str
        The text under the table.
    fields : mapping
        The same remarks, for JSON.
    """

    program: str
    source_title: str
    digits: int
    comparisons: Sequence[Comparison]
    remarks: str
    fields: Mapping[str, object]

    @property
    def matches(self) -> bool:
        return all(one.matches for one in self.comparisons)

    def _json_row(self, one: Comparison) -> tuple[object, ...]:
        computed = one.computed if isinstance(one.computed, Fraction) else one.computed_text(self.digits)
        return one.source, one.quantity, one.published, computed, one.matches

    def written_as(self, form: str) -> str:
        """The report as "text", "json" or "csv"."""
        header = (self.source_title, "quantity", "published", "computed", "matches")
        if form == "json":
            values = [dict(zip(header, self._json_row(one), strict=True)) for one in self.comparisons]
            return json_text(
                f"{self.program}.reproduce", {"matches": self.matches, "values": values, **self.fields}
            )
        rows = [
            (
                one.source,
                one.quantity,
                one.published,
                one.computed_text(self.digits),
                "yes" if one.matches else "NO",
            )
            for one in self.comparisons
        ]
        if form == "csv":
            return csv_text([header, *rows])
        matching = sum(one.matches for one in self.comparisons)
        total = f"{matching} of {len(self.comparisons)} published values match."
        return f"{text_table(header, rows, right=(2, 3))}\n{total}\n\n{self.remarks}"
