"""What a result says of the table that it came from. This module does not load the table library."""

from dataclasses import dataclass
from typing import NamedTuple

from exactgeom.errors import quoted

__all__ = ["LeftOut", "Reading"]


class LeftOut(NamedTuple):
    """How many rows were left out for one reason, and the line of the first."""

    reason: str
    rows: int
    first_line: int


@dataclass(frozen=True)
class Reading:
    """How a table was read.

    Attributes
    ----------
    source : str
        The file's name, with the sheet if it is a workbook.
    sheet, encoding : str or None
    columns : tuple of (str, str)
        Each field, with the title of the column that gave it.
    unused_numeric_columns : tuple of str
        The titles of the other columns that hold numbers, as far as the first rows show.
    left_out : tuple of LeftOut
    """

    source: str
    sheet: str | None
    encoding: str | None
    columns: tuple[tuple[str, str], ...]
    unused_numeric_columns: tuple[str, ...]
    left_out: tuple[LeftOut, ...]

    def sentences(self) -> list[str]:
        """The same facts for a reader."""
        source = f"{self.source} as Windows-1252" if self.encoding == "cp1252" else self.source
        used = (field if field == title else f"{field} from {quoted(title)}" for field, title in self.columns)
        sentences = [f"Read {source}: {', '.join(used)}."]
        if unused := self.unused_numeric_columns:
            rest = f" and {len(unused) - 8:,} more" if len(unused) > 8 else ""
            sentences.append(
                f"Columns of numbers that were not used: {', '.join(map(quoted, unused[:8]))}{rest}."
            )
        for reason, rows, line in self.left_out:
            which = f"line {line}" if rows == 1 else f"{rows:,} rows, the first on line {line}"
            sentences.append(f"Left out {which}: {reason}.")
        return sentences

    def as_record(self) -> dict[str, object]:
        """The same facts for JSON."""
        return {
            **vars(self),
            "columns": dict(self.columns),
            "left_out": [one._asdict() for one in self.left_out],
        }
