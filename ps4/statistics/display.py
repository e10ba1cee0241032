"""What results are shown with in a notebook: a short repr, and tables of text."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from exactgeom.io.numbers import decimal_text
from exactgeom.results import Columns, Result
from ps4.likelihood.bigfloat import BigFloat

__all__ = ["SHOWN_DIGITS", "Section", "as_columns", "short_repr"]

SHOWN_DIGITS = 6
"""The significant digits of a number that is written for people to read."""


@dataclass(frozen=True)
class Section(Result):
    """One table of a result's display, with the sentences that stand above it."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    sentences: Sequence[str] = ()

    def _table(self) -> Columns:
        return {title: [row[index] for row in self.rows] for index, title in enumerate(self.header)}

    def _summary(self) -> Sequence[str]:
        return self.sentences

    def html(self) -> str:
        return self._repr_html_() or ""


def as_columns(names: Iterable[str], rows: Sequence[Mapping[str, object]]) -> Columns:
    """Turn rows into columns. A row that lacks a name has None in that column."""
    return {name: [row.get(name) for row in rows] for name in names}


def short_repr(result: Result, names: Iterable[str]) -> str:
    """Write the result's class and these attributes of it, with the numbers rounded."""
    shown = []
    for name in names:
        value = getattr(result, name)
        if isinstance(value, BigFloat):
            shown.append(f"{name}={value:.{SHOWN_DIGITS}g}")
        elif isinstance(value, Fraction):
            shown.append(f"{name}={decimal_text(value, SHOWN_DIGITS)}")
        else:
            shown.append(f"{name}={value!r}")
    return f"{type(result).__name__}({', '.join(shown)})"
