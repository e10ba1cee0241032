"""Columns of text as scores, exactly. A cell with a score for each transcript gives the most damaging one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import polars as pl

from costspace.scores.cells import LIST_MARKS, parse_score, score_text
from costspace.scores.decimals import Array, Decimals
from costspace.scores.reading.values import Values
from exactgeom.errors import InputError, quoted
from exactgeom.io.numbers import is_number
from exactgeom.io.reading.cells import MISSING

__all__ = ["CellError", "Commas", "PlainScores", "cast_scores", "plain_scores", "read_scores", "score_casts"]

_FLOAT, _LENGTH, _IS_MARK = " as float", " length", " is a mark"
_SHORT = 16
"""A decimal under 1e15 with so many characters has at most 15 significant digits."""
_DECIMAL = r"^[-+]?(?:[0-9]{1,40}\.?[0-9]{0,99}|\.[0-9]{1,99})(?:[eE][-+]?[0-9]{1,2})?$"
_ONE_COMMA = r"\s*[-+\u2212]?\d+,\d+(?:[eE][-+]?\d+)?\s*"
_DOUBTFUL = r"^\s*(?:[01],[01]|-?[1-9]\d{0,2},\d{3})\s*$"
"""Cells that are no sign of decimal commas, since they may as well be two transcripts, or have a thousands mark."""


class CellError(InputError):
    """A cell that cannot be read. Whoever knows its line and its column puts them before the message."""

    def __init__(self, row: int, cause: object) -> None:
        super().__init__(str(cause))
        self.row = row


class PlainScores(NamedTuple):
    """Each cell as its nearest float, or as NaN, and the rows for which that is not the whole answer.

    The other cells are missing, or are surely the shortest decimals of their floats.
    """

    floats: Array
    unsure_rows: Array


@dataclass
class Commas:
    """What the commas in a table's scores are: decimal marks, or marks between transcripts.

    `known` is the mark that they all stand for, if the kind of file settles it. Otherwise a column's own cells may,
    and failing that the other scores of the table, which are `cells`.
    """

    known: str | None
    cells: list[pl.Series] = field(default_factory=list)
    marks: dict[str, str] = field(default_factory=dict)

    def _mark(self, cells: pl.Series, earlier: str | None) -> str | None:
        """The mark that the commas of these cells stand for, or None if that cannot be told."""
        if not cells.str.contains(f"^(?:{_ONE_COMMA}|[^,;&]*)(?:[;&](?:{_ONE_COMMA}|[^,;&]*))*$").all():
            return ";"
        if self.known or (cells.str.contains(r",0\d|[;&]") & ~cells.str.contains(_DOUBTFUL)).any():
            return "."
        if earlier:
            return earlier
        if not any(column.str.contains(r"\.\d").any() for column in self.cells):
            signs = (column.str.contains(r"\d,\d") & ~column.str.contains(_DOUBTFUL) for column in self.cells)
            return "." if any(sign.any() for sign in signs) else None
        pairs = cells.str.strip_chars().str.split_exact(",", 1).struct.unnest()
        is_list = cells.str.contains(r"^\s*[01],[01]\s*$") | (pairs[:, 0] == pairs[:, 1])
        return ";" if is_list.all() else None

    def replaced(self, cells: pl.Series) -> pl.Series:
        """The cells with a point or a semicolon for each comma."""
        has_comma = cells.str.contains(",", literal=True)
        if not has_comma.any():
            return cells
        earlier = self.marks.get(cells.name)
        mark = ";" if self.known == ";" else self._mark(cells.filter(has_comma), earlier)
        if mark == ";" and (is_decimal := cells.str.contains(r"^\s*-?\d+,0\d+\s*$")).any():
            mark, has_comma = None, is_decimal
        if mark is None or earlier not in (None, mark):
            row = has_comma.arg_true()[0]
            raise CellError(
                row,
                f"the comma in {quoted(cells[row])} may be a decimal mark or may part two transcripts; "
                "write decimals with a point, and a semicolon between transcripts",
            )
        self.marks[cells.name] = mark
        return cells.str.replace_all(",", mark, literal=True)


def score_casts(titles: Sequence[str]) -> list[pl.Expr]:
    """For each of these columns, add each cell's nearest float, its length, and whether it is a usual missing mark."""
    texts = pl.col(titles)
    return [
        texts.cast(pl.Float64, strict=False).fill_null(np.nan).name.suffix(_FLOAT),
        texts.str.len_bytes().name.suffix(_LENGTH),
        ((texts == "NA") | (texts == ".")).name.suffix(_IS_MARK),
    ]


def plain_scores(block: pl.DataFrame, title: str) -> PlainScores:
    """Take a column's scores from its `score_casts`, as far as those settle them."""
    floats, lengths = block[title + _FLOAT].to_numpy(writable=True), block[title + _LENGTH].to_numpy()
    sizes = np.abs(floats)
    is_short = (sizes > 1e-300) & (sizes < 1e15) & (lengths <= _SHORT)
    is_sure = is_short | block[title + _IS_MARK].to_numpy() | (lengths == 0)
    rows = np.flatnonzero(~is_sure)
    is_sure[rows] = (sizes[rows] == 0) & (lengths[rows] < len("1e-400"))
    # A program that writes every digit of its floats writes their shortest decimals.
    if len(long := rows[~is_sure[rows] & np.isfinite(sizes[rows])]):
        is_sure[long] = (block[title].gather(long) == pl.Series(floats[long]).cast(pl.String)).to_numpy()
    return PlainScores(floats, rows[~is_sure[rows]])


def cast_scores(cells: pl.Series) -> PlainScores:
    return plain_scores(cells.to_frame("cell").with_columns(score_casts(["cell"])), "cell")


def _unusual_score(text: str) -> str:
    try:
        return text if is_number(text) and parse_score(text) else score_text(parse_score(text))
    except InputError as error:
        raise InputError(f"{error}; a missing score is empty, or a mark such as . or NA") from None


def _single_scores(entries: pl.Series) -> Decimals:
    """Read entries that each hold one score or none, as in `0.02`, `deleterious(0.02)` or `['0.02']`."""
    floats, rows = cast_scores(entries)
    if not len(rows):
        return Decimals(floats)
    texts = entries.gather(rows).str.strip_chars(LIST_MARKS)
    if texts.str.ends_with(")").any():
        opened = texts.str.replace(r"^[A-Za-z_ -]+\(", "")
        texts = opened.str.strip_suffix(")").zip_with(opened != texts, texts)
    texts = texts.set(texts.str.to_lowercase().is_in(list(MISSING)), "")
    floats[rows], unsure = cast_scores(texts)
    rows, texts = rows[unsure], texts.gather(unsure)
    spelled = {}
    for text in texts.filter(~texts.str.contains(_DECIMAL)).unique(maintain_order=True):
        try:
            spelled[text] = _unusual_score(text.strip())
        except InputError as error:
            raise CellError(rows[(texts == text).arg_true()[0]], error) from None
    texts = texts.replace(spelled) if spelled else texts
    floats[rows] = texts.cast(pl.Float64).to_numpy()
    is_kept = (texts.str.len_bytes() >= _SHORT) | texts.str.contains(r"[eE][-+]?0*[1-9]\d\d")
    if not is_kept.any():
        return Decimals(floats)
    return Decimals(
        floats, Decimals(floats).all_texts().scatter(rows[is_kept.to_numpy()], texts.filter(is_kept))
    )


def _listed_scores(cells: pl.Series, direction: int) -> Values:
    """Read cells that may have a score for each transcript."""
    for mark in "&|":
        if cells.str.contains(mark, literal=True).any():
            cells = cells.str.replace_all(mark, ";", literal=True)
    if not cells.str.contains(";", literal=True).any():
        return Values(_single_scores(cells))
    lists = cells.str.split(";")
    lengths = lists.list.len().to_numpy().astype(np.int64)
    starts = lengths.cumsum() - lengths
    try:
        return Values(_single_scores(lists.explode()).extremes(starts, direction), lengths > 1)
    except CellError as error:
        raise CellError(int(starts.searchsorted(error.row, "right")) - 1, error) from None


def read_scores(cells: pl.Series, plain: PlainScores, direction: int, commas: Commas) -> Values:
    """Read what `plain_scores` has left of a column. `direction` is 1 if high scores are damaging, and else -1."""
    floats, rows = plain.floats, plain.unsure_rows
    if not len(rows):
        return Values(Decimals(floats))
    floats = floats.copy()  # Two rules may share the column.
    try:
        others = _listed_scores(commas.replaced(cells.gather(rows)), direction)
    except CellError as error:
        raise CellError(rows[error.row], error) from None
    floats[rows], texts, has_several = others.decimals.floats, None, None
    if others.decimals.texts is not None:
        texts = Decimals(floats).all_texts().scatter(rows, others.decimals.texts)
    if others.has_several is not None:
        has_several = np.zeros(len(floats), bool)
        has_several[rows] = others.has_several
    return Values(Decimals(floats, texts), has_several)
