"""What every result can do: become a data frame, and show itself in a notebook."""

import sys
from collections.abc import Mapping, Sequence
from fractions import Fraction
from html import escape
from numbers import Integral, Real
from typing import Any, Literal, SupportsFloat

__all__ = ["Columns", "Result"]

type Columns = Mapping[str, Sequence[object]]
"""A table, as its columns by name. A cell is text, a number, a bool or None. A column may be a numpy array."""

_ROWS_SHOWN = 30


def _is_inexact_as_float(cell: object) -> bool:
    """Whether the cell is a number that a data frame can hold only by rounding it. mpmath's numbers are `Real`."""
    if isinstance(cell, Integral):
        return not -(2**63) <= int(cell) < 2**63
    return isinstance(cell, Real) and not isinstance(cell, float)


def _nearest_float(number: SupportsFloat) -> float | None:
    """The nearest float, or None if the number is too large or too small for one."""
    try:
        nearest = float(number)
    except OverflowError:
        return None
    return nearest if not number or sys.float_info.min <= abs(nearest) <= sys.float_info.max else None


def _text(cell: object, digits: int) -> str:
    from exactgeom.io.numbers import decimal_text

    if cell is None:
        return ""
    if isinstance(cell, Fraction | int) and _is_inexact_as_float(cell):
        return decimal_text(cell, digits)
    if isinstance(cell, Real) and not isinstance(cell, Integral):
        return format(cell, f".{digits}g")
    return str(cell)


def _frame_column(cells: Sequence[Any]) -> Sequence[object]:
    if getattr(cells, "dtype", object) != object:  # noqa: E721  A numpy array of numbers is used as it is.
        return cells
    if not any(map(_is_inexact_as_float, cells)):
        return list(cells)
    floats = [None if cell is None else _nearest_float(cell) for cell in cells]
    if all(cell is None or rounded is not None for cell, rounded in zip(cells, floats, strict=True)):
        return floats
    return [None if cell is None else _text(cell, 17) for cell in cells]


def _html_table(columns: Columns) -> str:
    header = "".join(f"<th>{escape(name)}</th>" for name in columns)
    lines = [f"<table><thead><tr>{header}</tr></thead><tbody>"]
    for row in zip(*(cells[:_ROWS_SHOWN] for cells in columns.values()), strict=True):
        lines.append("<tr>" + "".join(f"<td>{escape(_text(cell, 6))}</td>" for cell in row) + "</tr>")
    lines.append("</tbody></table>")
    length = max(map(len, columns.values()), default=0)
    if length > _ROWS_SHOWN:
        lines.append(f"<p>These are the first {_ROWS_SHOWN} of {length:,} rows; to_frame() has them all.</p>")
    return "\n".join(lines)


class Result:
    """The base of every result. A subclass gives `_table`, and may give `_summary` or a picture, `_repr_svg_`."""

    __slots__ = ()

    def _table(self) -> Columns:
        """The result as a table of exact values."""
        raise NotImplementedError

    def _summary(self) -> Sequence[str]:
        """The sentences that a notebook shows above the table: the answer, its conditions and any cautions."""
        return ()

    def _repr_svg_(self) -> str | None:
        """A picture that a notebook shows in place of the table, if the result has one."""
        return None

    def to_frame(self, backend: Literal["pandas", "polars", "pyarrow"] = "pandas") -> Any:
        """Give the result as a data frame. This rounds: the result's own attributes hold the exact values.

        Each exact number becomes the nearest float. A column with a number that is too large or too small for a
        float becomes text, so that nothing turns into 0 or infinity.

        Parameters
        ----------
        backend : {"pandas", "polars", "pyarrow"}
            The library whose kind of frame to make.

        Returns
        -------
        pandas.DataFrame, polars.DataFrame or pyarrow.Table
        """
        import narwhals

        columns = {name: _frame_column(cells) for name, cells in self._table().items()}
        return narwhals.from_dict(columns, backend=backend).to_native()

    def _repr_html_(self) -> str | None:
        """The summary, and then the picture or else the first rows of the table."""
        parts = [f"<p>{escape(sentence)}</p>" for sentence in self._summary()]
        parts.append(self._repr_svg_() or _html_table(self._table()))
        # MathJax would otherwise read two dollar signs in a user's names as a formula.
        return '<div class="tex2jax_ignore mathjax_ignore">\n' + "\n".join(parts) + "\n</div>"
