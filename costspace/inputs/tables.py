"""Predictors from the rows of a table. Every cell is checked in bulk, and made exact only when it is needed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import polars as pl

from costspace.inputs.headers import COMPLEMENTS, COUNTS, says_percent
from costspace.inputs.layouts import locate_fields, open_table
from costspace.inputs.rates import parse_rate
from costspace.model.checks import check_count, check_excluded
from costspace.model.costs import Value
from costspace.model.names import NameColumn
from costspace.model.predictors import Predictor
from costspace.model.studies import LazyPredictors, Study
from costspace.model.wording import listed
from exactgeom.errors import InputError, at, option, quoted
from exactgeom.io.numbers import MAX_DIGITS, parse_count
from exactgeom.io.reading.cells import MISSING, NUMBER_LIKE, cell_text
from exactgeom.io.reading.grids import LINE
from exactgeom.io.reading.tables import Table

__all__ = ["read_studies"]

_COUNTED = (*COUNTS, "rejected")
_EXACT_FLOATS = 2**50
_SUMMARY = (
    r"(?i)^((grand |sub)?totals?|sum|mean|average|median|overall|sd|all( tools| predictors)?)( *\(.*\))?:?$"
)
_REMARK = r"([\d%])\s*(?:[(\[].*[)\]]|(?:\u00b1|\+/-).*)?[\s*\u2020\u2021]*$"
"""An interval, a standard error or a footnote's mark after a number."""
_COUNT_AND_RATE = r"^\d+ *\(([\d.]+ *%)\)$"


def _rates(values: Mapping[str, Value]) -> dict[str, Value]:
    """Find the sensitivity, the specificity and the coverage, as far as they or their complements are given."""
    return {
        rate: values[rate] if rate in values else 1 - values[complement]
        for rate, complement in COMPLEMENTS.items()
        if rate in values or complement in values
    }


@dataclass(frozen=True)
class _Units:
    """How to read the cells of each field."""

    in_percent: frozenset[str]
    decimal_comma: bool

    def parse(self, field: str, text: str) -> Fraction | int:
        if field in _COUNTED:
            return parse_count(text, self.decimal_comma)
        return parse_rate(text, field, self.decimal_comma, field in self.in_percent and "/" not in text)

    def predictor(self, cells: pl.DataFrame, index: int) -> Predictor:
        row = cells.row(index, named=True)
        name = row.pop("name")
        values = {field: self.parse(field, text) for field, text in row.items()}
        rates = _rates(values)
        coverage = rates.get("coverage")
        if "tp" not in values:
            return Predictor(name, rates["sensitivity"], rates["specificity"], coverage)
        counts = [int(values[field]) for field in COUNTS if field in values]
        if "rejected" in values and any(counts):
            coverage = Fraction(sum(counts), sum(counts) + values["rejected"])
        return Predictor.from_counts(name, counts, coverage)


def _value(field: str) -> str:
    """Name the column that has a field's cells as floats."""
    return f"{field} as float"


def _bare(field: str) -> pl.Expr:
    """Take the remarks off a field's cells. In `45 (90%)`, the count is 45 and the rate is 90%."""
    text = pl.col(field).str.strip_chars().str.strip_chars("*").str.replace_all("\u00b7", ".")
    if field not in _COUNTED:
        text = text.str.replace(_COUNT_AND_RATE, "$1")
    return text.str.replace(_REMARK, "$1")


def _with_floats(block: pl.DataFrame, fields: list[str]) -> pl.DataFrame:
    """Add each cell as a float, or null. Only a block that needs it has its remarks taken off."""
    floats = block.select(pl.col(fields).cast(pl.Float64, strict=False))
    if any(floats.null_count().row(0)):
        block = block.with_columns(map(_bare, fields))
        texts = pl.col(fields).str.strip_chars_end("% ").str.replace(",", ".", literal=True)
        floats = block.select(texts.cast(pl.Float64, strict=False))
    return block.hstack(floats.fill_nan(None).rename(_value))


def _without(table: Table, rows: pl.DataFrame, unwanted: pl.Expr, reason: str) -> pl.DataFrame:
    found = rows.filter(unwanted)
    if found.is_empty():
        return rows
    names = listed([name for name in found["name"].unique(maintain_order=True) if name], most=8)
    table.leave_out(f"{reason} ({names})" if names else reason, found[LINE][0], found.height)
    return rows.filter(~unwanted)


def _rows(
    table: Table, positions: Mapping[str, int], fields: list[str], exclude: Collection[str]
) -> pl.DataFrame:
    """Read the rows that are predictors."""
    blocks, count = [], 0
    labels = [field for field in positions if field not in fields]
    for block in table.blocks(list(positions.values())):
        block = block.select(LINE, **{field: str(position) for field, position in positions.items()})
        with at(table.name):
            check_count(count := count + block.height)
        block = block.with_columns(pl.col(labels).str.strip_chars())
        for label in (label for label in labels if block[label].str.starts_with("'").any()):
            block = block.with_columns(pl.col(label).map_elements(cell_text, pl.String))
        blocks.append(_with_floats(block, fields))
    if not blocks:
        raise InputError(f"{table.name}: there are no predictors under the header")
    name = pl.col("name")
    is_summary = name.str.contains(_SUMMARY)
    if "group" in positions:  # A group may well be called "All", but then its rows have names.
        is_summary |= (name == "") & pl.col("group").str.contains(_SUMMARY)
    rows = pl.concat(blocks).with_columns(is_summary=is_summary)
    if len(parts := [label for label in labels if label != "group"]) > 1:
        joined = pl.concat_str(parts, separator=" ").str.strip_chars()
        rows = rows.with_columns(pl.when(name == "").then(name).otherwise(joined))
    if exclude:
        check_excluded(exclude, rows["name"].to_list())
        rows = _without(table, rows, name.is_in(list(exclude)), "excluded")
    rows = _without(table, rows, pl.col("is_summary"), "a summary, and not a predictor")
    for field in (field for field in fields if rows[_value(field)].has_nulls()):
        text = pl.col(field).str.strip_chars()
        rows = _without(table, rows, text == table.titles[positions[field]], "the header again")
        # Of a predictor, ND is "not determined". Elsewhere it may be "not detected", which is 0, or "not damaging".
        is_missing = text.str.to_lowercase().is_in([*MISSING, "nd", "n.d."]) | text.str.contains("^:?-+:?$")
        rows = _without(table, rows, is_missing, f"no value for {field}")
    if rows.is_empty():
        raise InputError(
            f"{table.name}: there are no predictors. {' '.join(table.reading().sentences()[1:])}"
        )
    return rows


def _check_names(table: Table, rows: pl.DataFrame, positions: Mapping[str, int]) -> None:
    labels = [field for field in ("group", "name") if field in positions]
    for field in labels:
        if lines := rows[LINE].filter(rows[field] == "").to_list():
            remedy = f"; if another column has the names, say so with {option('columns', 'name=HEADER')}"
            raise table.error(
                lines[0], positions[field], f"the {field} is missing{remedy if field == 'name' else ''}"
            )
    hashes = rows.select(labels).hash_rows().sort()
    if hashes.n_unique() == rows.height:
        return
    firsts = rows.select(LINE, "name", first=pl.col(LINE).min().over(labels))
    for line, name, first in firsts.filter(pl.col(LINE) != pl.col("first")).head(1).iter_rows():
        remedy = f"join two columns with {option('columns', 'name=HEADER+HEADER')}"
        if "group" not in positions:
            remedy += f", or give `partition` or `best` the groups with {option('by', 'COLUMN')}"
        cause = f"the name {quoted(name)} is repeated from line {first}; {remedy}"
        raise table.error(line, positions["name"], cause)


def _check_not_shifted(table: Table, rows: pl.DataFrame, position: int) -> None:
    """Refuse a row that has slid left, as one under a merged name does when a printed table is copied as text."""
    lines, last = set(rows[LINE].head(len(table.sample))), len(table.titles) - 1
    sample = [row for row in table.sample if row.line in lines]
    numbered = [row for row in sample if NUMBER_LIKE.match(row.cells[position])]
    for row in numbered if len(numbered) < len(sample) else ():
        if not "".join(row.cells[last:]).strip():
            cause = (
                "a number stands for the name and the last cell is empty, so the row seems to lack its name"
            )
            raise table.error(row.line, position, cause)


def _in_percent(table: Table, rows: pl.DataFrame, rates: Mapping[str, int]) -> frozenset[str]:
    """Find the fields whose cells are percentages though they have no sign: by the title, or as all are above 1."""
    titled = {field for field, position in rates.items() if says_percent(table.titles[position])}
    if not titled and not any((rows[_value(field)] > 1).any() for field in rates):
        return frozenset()
    bare = {field: rows[_value(field)].filter(~rows[field].str.ends_with("%")) for field in rates}
    large = {field for field, floats in bare.items() if (floats > 1).any()}
    small = {field for field, floats in bare.items() if floats.is_between(0, 1, closed="right").any()}
    complements = set(COMPLEMENTS.values())
    for field in sorted(small - large):
        # A spreadsheet keeps 92.6% as 0.926, whatever the title says. A rate of errors may well be under 1%.
        if field in titled and not (field in complements and large):
            cause = "the header says percent but no value is above 1; remove the sign, or put it in each cell"
            raise table.error(table.header_line, rates[field], cause)
        if field in complements and field not in titled and large - titled:
            cause = "the other rates are percentages; put % in this header if these are too, or else in their cells"
            raise table.error(table.header_line, rates[field], cause)
    if (small - titled) & {"sensitivity", "specificity"}:
        large &= {"coverage", "reject_rate"}
    return frozenset(titled | (large - small) | (large & complements))


def _checked_floats(table: Table, rows: pl.DataFrame, field: str, position: int, units: _Units) -> pl.Series:
    """Give each rate within two roundings, or each count. A cell that its float cannot vouch for is read exactly."""
    texts, floats = rows[field], rows[_value(field)]
    if field in _COUNTED:
        is_sure = texts.str.contains("^[0-9]{1,15}$")
    else:
        is_percent = texts.str.ends_with("%") | (field in units.in_percent)
        if is_percent.any():
            floats = (floats / 100).zip_with(is_percent, floats)
        # Rounding keeps order, so only a float that is not strictly inside the range can hide a rate outside it.
        is_sure = (floats.is_between(0, 1, closed="none") & (texts.str.len_bytes() < MAX_DIGITS)).fill_null(
            False
        )
    exact = {}
    for line, text in (
        rows.select(LINE, field).filter(~is_sure).unique(field, keep="first", maintain_order=True).rows()
    ):
        try:
            exact[text] = float(min(units.parse(field, text), 2 * _EXACT_FLOATS))
        except InputError as error:
            raise table.error(line, position, error) from None
    if exact:
        floats = floats.zip_with(is_sure, texts.replace_strict(exact, default=None, return_dtype=pl.Float64))
    return floats.alias(_value(field))


def _predictors(rows: pl.DataFrame, fields: list[str], units: _Units) -> LazyPredictors:
    floats = {field: rows[_value(field)] for field in fields}
    counts = [floats[field] for field in COUNTS if field in floats]
    rejected = [floats[field] for field in _COUNTED[4:] if field in floats]
    estimates = list(_rates(floats).values())
    if counts:
        tp, fn, tn, fp = counts[:4]
        called = tp + fn + tn + fp
        estimates[:0] = [
            tp / (tp + fn),
            tn / (tn + fp),
            *([called / sum(rejected, called)] if rejected else []),
        ]
    if any((column > _EXACT_FLOATS).any() for column in (*counts, *rejected)):
        estimates = []
    build = partial(units.predictor, rows.select("name", *fields).rechunk())
    return LazyPredictors(NameColumn(rows["name"]), build, estimates, counts)


def read_studies(
    source: object, sheet: str | None, columns: Mapping[str, str], exclude: Collection[str], by: str | None
) -> dict[str, Study]:
    """Read the study of each group that the column `by` names. With no such column, the one group is ""."""
    table, name_endings = open_table(source, sheet, columns)
    group = None if by is None else table.use("group", table.position_of(by))
    located = locate_fields(table, columns, group)
    positions = located | name_endings | ({} if group is None else {"group": group})
    numbers = {field: position for field, position in located.items() if field != "name"}
    fields = list(numbers)
    rows = _rows(table, positions, fields, exclude)
    _check_names(table, rows, positions)
    _check_not_shifted(table, rows, positions["name"])
    rates = {field: position for field, position in numbers.items() if field not in _COUNTED}
    units = _Units(_in_percent(table, rows, rates), table.decimal_comma)
    rows = rows.with_columns(_checked_floats(table, rows, *column, units) for column in numbers.items())
    if "tp" in fields and by is None:  # A group with an empty class is only too small to judge.
        for sides in (("tp", "fn", "rejected_pathogenic"), ("tn", "fp", "rejected_benign")):
            empty = rows.filter(pl.sum_horizontal(_value(field) for field in sides if field in fields) == 0)
            for line in empty[LINE].head(1):
                with at(f"{table.name}, line {line}"):
                    units.predictor(empty.select("name", *fields), 0)
    groups = {("",): rows} if by is None else rows.partition_by("group", as_dict=True)
    reading = table.reading()
    return {
        name: Study(_predictors(some, fields, units), reading=reading) for (name,), some in groups.items()
    }
