"""Predictors from a table of rates or of counts. Counts win over the rounded rates beside them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from costspace.inputs.headers import (
    COUNT_HEADERS,
    KNOWN,
    NAME_HEADERS,
    PERCENT_WORDS,
    RATE_HEADERS,
    REJECTED_HEADERS,
)
from costspace.inputs.rates import parse_rate
from costspace.model.checks import check_count
from costspace.model.predictors import Predictor
from costspace.model.studies import LazyPredictors
from exactgeom.errors import InputError, at, quoted
from exactgeom.io.numbers import has_percent_sign, parse_count
from exactgeom.io.tables import Row, Table, cell_text, key

__all__ = ["KNOWN", "read_predictors"]

_IN_BULK_FROM = 2000
_TOTALS = frozenset(
    form(name) for name in ("total", "totals", "grand total") for form in (str, str.title, str.upper)
)


@dataclass(frozen=True)
class _Layout:
    table: Table
    name: int
    counts: list[int]
    """None, four or six."""
    rejected: int | None
    rates: dict[str, int]
    """Only those that the counts do not give."""
    in_percent: frozenset[int]

    def parse(self, what: str, text: str) -> Fraction:
        return parse_rate(text, what, self.table.decimal_comma, self.rates[what] in self.in_percent)

    def rate(self, row: Row, what: str) -> Fraction:
        try:
            return self.parse(what, row[1][self.rates[what]])
        except InputError as error:
            raise self.table.error(row[0], self.rates[what], error) from None

    def predictor(self, row: Row) -> Predictor:
        name = cell_text(row[1][self.name])
        rates = {what: self.rate(row, what) for what in self.rates}
        coverage = 1 - rates["reject rate"] if "reject rate" in rates else rates.get("coverage")
        if not self.counts:
            return Predictor(name, rates["sensitivity"], rates["specificity"], coverage)
        counts = [self.table.value(row, column, parse_count) for column in self.counts]
        if self.rejected is not None and any(counts):
            coverage = Fraction(sum(counts), sum(counts) + self.table.value(row, self.rejected, parse_count))
        try:
            return Predictor.from_counts(name, counts, coverage)
        except InputError as error:
            raise self.table.error(row[0], None, error) from None


def _first_found(table: Table, *rates: str) -> dict[str, int]:
    for what in rates:
        if (column := table.find(*RATE_HEADERS[what])) is not None:
            return {what: column}
    return {}


def _no_coverage(table: Table) -> dict[str, int]:
    """Passing over such a column would change the model without a word."""
    for column, title in enumerate(table.header):
        if re.search("coverage|reject", title, re.IGNORECASE):
            cause = "if this gives coverage, name it 'coverage' or 'reject rate'; if not, rename or remove it"
            raise table.error(table.header_line, column, cause)
    return {}


def _layout(table: Table) -> _Layout:
    unnamed_first = (
        not table.header[0] and table.find(*NAME_HEADERS) is None
    )  # As R and pandas write row names.
    name = 0 if unnamed_first else table.require(*NAME_HEADERS)
    headers = list(COUNT_HEADERS.values())
    present = [table.find(*names) is not None for names in headers]
    counts, rejected, rates = [], None, {}
    if all(present[:4]) or (any(present[:4]) and not _first_found(table, "sensitivity", "specificity")):
        counts = [table.require(*names) for names in (headers if any(present[4:]) else headers[:4])]
        rejected = table.find(*REJECTED_HEADERS) if len(counts) == 4 else None
    else:
        rates = {what: table.require(*RATE_HEADERS[what]) for what in ("sensitivity", "specificity")}
    if len(counts) < 6 and rejected is None:
        rates |= _first_found(table, "coverage", "reject rate") or _no_coverage(table)
    titles = {column: table.header[column] for column in rates.values()}
    in_percent = frozenset(
        column
        for column, title in titles.items()
        if any(map(has_percent_sign, title)) or any(word in key(title) for word in PERCENT_WORDS)
    )
    return _Layout(table, name, counts, rejected, rates, in_percent)


def _check_names(layout: _Layout, rows: Sequence[Row], names: list[str]) -> None:
    distinct = set(names)
    if len(distinct) == len(names) and "" not in distinct and distinct.isdisjoint(_TOTALS):
        return
    seen: dict[str, int] = {}
    for name, (line, _) in zip(names, rows, strict=True):
        if not name:
            cause = "the name is missing"
        elif name in _TOTALS:
            cause = f"{quoted(name)} looks like a sum and not a predictor; remove the row or rename it"
        elif seen.setdefault(name, line) != line:
            cause = f"the name {quoted(name)} is repeated from line {seen[name]}"
        else:
            continue
        raise layout.table.error(line, layout.name, cause)


def _refuse_doubtful_percent(layout: _Layout, rows: Sequence[Row]) -> None:
    """A spreadsheet keeps 92.6% as 0.926, whatever the header says."""
    for what, column in layout.rates.items():
        if column in layout.in_percent and not any(
            has_percent_sign(row[1][column]) or layout.rate(row, what) > Fraction(1, 100) for row in rows
        ):
            cause = "the header says percent but no value is above 1; remove the sign, or put it in each cell"
            raise layout.table.error(layout.table.header_line, column, cause)


def _check(layout: _Layout, rows: Sequence[Row], names: list[str]) -> None:
    with at(layout.table.source):
        check_count(len(rows))
    _check_names(layout, rows, names)
    _refuse_doubtful_percent(layout, rows)


def _predictor_at(layout: _Layout, rows: Sequence[Row], index: int) -> Predictor:
    return layout.predictor(rows[index])


def _in_bulk(layout: _Layout) -> Sequence[Predictor]:
    """The rows as floats, to be made exact on demand."""
    from costspace.inputs.estimates import count_estimates, count_floats, rate_estimates
    from exactgeom.io.columns import Rows, read_columns

    counted = [*layout.counts, *([] if layout.rejected is None else [layout.rejected])]
    named, *columns = read_columns(layout.table, [layout.name, *counted, *layout.rates.values()])
    rows, names = Rows([named, *columns]), list(map(cell_text, named.texts.take(named.codes).tolist()))
    _check(layout, rows, names)
    try:
        counts = [count_floats(column) for column in columns[: len(counted)]]
        estimates = count_estimates(counts) if counts else []
        for what, column in zip(layout.rates, columns[len(counted) :], strict=True):
            rates = rate_estimates(column, partial(layout.parse, what), column.position in layout.in_percent)
            estimates.append(1 - rates if what == "reject rate" else rates)
    except ValueError:  # Row by row, the first fault is found with its line.
        return tuple(map(layout.predictor, rows))
    six_counts = counts if len(counts) == 6 else None
    # The open table does not pickle, and once the columns are read only its header is needed.
    closed = replace(layout.table, rows=iter(()), grid=replace(layout.table.grid, rows=tuple, text=""))  # type: ignore[arg-type]
    rows = Rows([column._replace(table=closed) for column in rows.columns])
    return LazyPredictors(
        names, partial(_predictor_at, replace(layout, table=closed), rows), estimates, six_counts
    )


def read_predictors(table: Table) -> Sequence[Predictor]:
    """Read a predictor from each row. Those of a long table are made exact only when they are asked for."""
    layout = _layout(table)
    if table.lines >= _IN_BULK_FROM:
        return _in_bulk(layout)
    rows = list(table.rows)
    if not rows:
        raise InputError(f"{table.source}: there are no predictors under the header")
    _check(layout, rows, [cell_text(cells[layout.name]) for _, cells in rows])
    return tuple(map(layout.predictor, rows))
