"""The rows of all the files as variants, each of which counts once."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from costspace.scores.decimals import Array
from costspace.scores.labels import LEFT_OUT, PATHOGENIC
from costspace.scores.reading.choosing import BARRED
from costspace.scores.reading.files import VariantFile
from costspace.scores.reading.grouping import Members, members_of
from costspace.scores.reading.runs import merged_runs
from costspace.scores.reading.units import UNIT
from costspace.scores.reading.values import GrowingValues, Values
from costspace.scores.rules import Rule
from exactgeom.errors import InputError, option, quoted
from exactgeom.io.reading.cells import is_missing
from exactgeom.io.reading.grids import LINE

__all__ = ["Pool", "pool"]

_MOST_EXPECTED = 2**21
"""Filters and repeated variants may leave few of a file's lines, so no room is taken for more than these."""
_IN_CONFLICT = "given labels of different classes"


class Pool(NamedTuple):
    """The variants that are in a class, in the order of their first rows, and what became of the other rows.

    `labels` counts the variants of each label that is in no class, and `reasons` those that are left out otherwise.
    `repeats` are the rows that were merged into another, and `unnamed` those that could not be compared with any.
    """

    is_pathogenic: Array
    values: dict[Rule | str, Values]
    members: Members | None
    labels: dict[str, int]
    reasons: dict[str, int]
    repeats: int
    unnamed: int


def _with_first_rows(rows: pl.DataFrame) -> pl.DataFrame | None:
    """Add `first`, the index of the variant's first row; or return None if no two rows are about one variant.

    Rows that name no variant are about the same one only if they were read as one.
    """
    names = rows["variant"].drop_nulls()
    if names.n_unique() == len(names) and not (rows["units"] == 0).any():
        return None
    has_refs = not rows.filter(pl.col("variant").is_not_null())["ref"].has_nulls()
    index = pl.col("index")
    first = index.first().over(["variant", "ref"] if has_refs else ["variant"])
    if len(names) < rows.height:
        own = pl.when(pl.col(UNIT).is_null()).then(index).otherwise(index.first().over("file", UNIT))
        first = pl.when(pl.col("variant").is_null()).then(own).otherwise(first)
    return rows.with_row_index().with_columns(first=first)


def _merged(rows: pl.DataFrame, values: dict[Rule | str, Values]) -> tuple[Array, dict[Rule | str, Values]]:
    """Merge the values of the rows that have the same `first`. Also give the variant that each of those rows is."""
    firsts = rows["first"].to_numpy()
    order = firsts.argsort(kind="stable")
    distinct, starts = np.unique(firsts[order], return_index=True)
    ordered = {field: one.take(order) for field, one in values.items()}
    return distinct.searchsorted(firsts), merged_runs(ordered, starts)


def _conflicts(
    rows: pl.DataFrame, files: Sequence[VariantFile], labels: list[str], refuses: bool
) -> pl.Series:
    """The `first` of each variant whose rows put it in different classes. A row with no label says nothing."""

    def described(row: dict[str, int]) -> str:
        given = "pathogenic" if row["side"] == PATHOGENIC else "benign"
        label = given if row["label"] < 0 else quoted(labels[row["label"]])
        return f"{label} in {files[row['file']].table.name}, line {row[LINE]}"

    stated = rows.filter(
        ~pl.col("label").is_in([code for code, text in enumerate(labels) if is_missing(text)])
    )
    differing = stated.filter(pl.col("side") != pl.col("side").first().over("first"))
    conflicts = differing["first"].unique()
    if refuses and differing.height:
        second = differing.row(0, named=True)
        first = stated.filter(pl.col("first") == second["first"]).row(0, named=True)
        others = f", and so with {len(conflicts) - 1:,} more" if len(conflicts) > 1 else ""
        raise InputError(
            f"the variant {quoted(str(second['variant']))} is {described(first)}, but {described(second)}{others}; "
            f"give each one label, or leave them out with {option('conflicts', 'leave-out')}"
        )
    return conflicts


def _read(
    files: Sequence[VariantFile], rules: Sequence[Rule]
) -> tuple[list[pl.DataFrame], dict[Rule | str, Values]]:
    tables: list[pl.DataFrame] = []
    expected = min(sum(file.table.grid.lines for file in files) * 9 // 8, _MOST_EXPECTED)
    growing: defaultdict[Rule | str, GrowingValues] = defaultdict(lambda: GrowingValues(expected))
    for number, file in enumerate(files):
        for batch in file.batches(rules):
            tables.append(batch.rows.with_columns(file=pl.lit(number, pl.UInt16)))
            for field, part in batch.values.items():
                growing[field].extend(part)
    return tables, {field: one.whole() for field, one in growing.items()}


def _without(
    firsts: pl.Series, rows: pl.DataFrame, values: dict[Rule | str, Values]
) -> tuple[pl.DataFrame, dict[Rule | str, Values]]:
    """Take some variants out of the rows, and out of the values of those rows that are in a class."""
    if firsts.is_empty():
        return rows, values
    is_kept = ~rows["first"].is_in(firsts.implode())
    kept = is_kept.filter(rows["side"] != LEFT_OUT).arg_true().to_numpy()
    return rows.filter(is_kept), {field: one.take(kept) for field, one in values.items()}


def pool(files: Sequence[VariantFile], rules: Sequence[Rule], refuses_conflicts: bool) -> Pool:
    """Read the files. A variant with several rows takes each predictor's most damaging value."""
    tables, values = _read(files, rules)
    if not tables:
        return Pool(np.empty(0, bool), {}, None, {}, {}, 0, 0)
    rows, request = pl.concat(tables, how="diagonal"), files[0].request
    labels, reasons = list(request.label_codes), Counter[str]()
    units = unnamed = rows.height
    with_repeats = None
    if "variant" in rows.columns:
        units = int(rows["units"].fill_null(1).sum())
        unnamed = int(rows["units"].fill_null(1).filter(rows["variant"].is_null()).sum())
        with_repeats = _with_first_rows(rows)
    rows = rows.with_row_index("first") if with_repeats is None else with_repeats
    repeats = units - (rows.height if with_repeats is None else rows["first"].n_unique())
    if BARRED in rows.columns:
        barred = rows.filter(pl.col(BARRED))["first"].unique()
        reasons[next(scope.reason for scope in request.scopes if scope.excludes)] = len(barred)
        rows, values = _without(barred, rows, values)
    if with_repeats is not None:
        conflicts = _conflicts(rows, files, labels, refuses_conflicts)
        reasons[_IN_CONFLICT] = len(conflicts)
        rows, values = _without(conflicts, rows, values)
    is_classed = pl.col("side") != LEFT_OUT
    counted, left_out = rows.filter(is_classed), rows.filter(~is_classed)
    sides, variants, row_values = counted["side"], np.arange(counted.height), values
    if with_repeats is not None:
        left_out = rows.filter(~is_classed.any().over("first")).unique("first", keep="first")
        variants, values = _merged(counted, values)
        sides = counted.unique("first").sort("first")["side"]
    members = members_of(counted, variants, row_values) if "group" in rows.columns and len(sides) else None
    tally = {labels[code]: count for code, count in left_out["label"].value_counts().iter_rows()}
    is_pathogenic = (sides == PATHOGENIC).to_numpy()
    return Pool(is_pathogenic, values, members, dict(sorted(tally.items())), +reasons, repeats, unnamed)
