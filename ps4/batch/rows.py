"""From the cells of a row, or of a group of rows, to its results. Nothing here reads or writes a file."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from exactgeom.errors import InputError, option, quoted
from exactgeom.io.numbers import Numeral, parse_number
from exactgeom.io.reading.cells import is_missing
from exactgeom.io.reading.grids import Row
from exactgeom.runtime.collector import collector_paused
from ps4.batch.independence import Entry, independent_studies
from ps4.batch.layout import InputColumn, Layout, StudyColumns
from ps4.likelihood.bigfloat import points_text
from ps4.likelihood.inputs import Counts, Hypotheses, parse_carriers, target
from ps4.likelihood.targets import check_model
from ps4.verdicts.combination import combine
from ps4.verdicts.fields import FIELDS, Field, Value, as_text, study_values, total_values
from ps4.verdicts.study import weigh

__all__ = ["Outcome", "compute", "result_columns"]

_BY_STUDY = ("points", "applied_points", "withheld")


class _CellError(InputError):
    """A fault in one cell. Its message begins with the column."""

    def __init__(self, column: InputColumn, cause: object) -> None:
        super().__init__(f"{column}: {cause}")


class Outcome(NamedTuple):
    """What became of one row, or of one variant's rows."""

    status: Literal["computed", "no data", "error"]
    values: tuple[Field, ...]
    """There is one for each of `result_columns`. The last is the cause, if the row was not computed."""
    left_out: int = 0
    """This many pairs of counts were not studies."""


def _has_totals(layout: Layout) -> bool:
    return len(layout.studies) > 1 or bool(layout.groups)


def result_columns(layout: Layout) -> list[str]:
    """Return the columns that are added to the input's."""
    columns = list(FIELDS)
    if _has_totals(layout):
        columns += [
            "p_heterogeneity",
            "studies",
            "studies_withheld",
            "study_counts",
            "study_points",
            "left_out",
        ]
    if len(layout.studies) > 1 and not layout.groups:
        columns += [f"{name}_{i}" for i, _ in enumerate(layout.studies, 1) for name in _BY_STUDY]
    return [*columns, "error"]


@lru_cache(maxsize=4096)
def _carriers_in(cell: str, decimal_comma: bool) -> tuple[int, int | None] | None:
    return None if is_missing(cell) else parse_carriers(cell, decimal_comma)


def _read_cell(
    cells: Sequence[str], column: InputColumn, decimal_comma: bool
) -> tuple[int, int | None] | None:
    try:
        return _carriers_in(cells[column.number], decimal_comma)
    except InputError as error:
        raise _CellError(column, error) from None


def _read_group(
    cells: Sequence[str], column: InputColumn, totals: InputColumn | int | None, decimal_comma: bool
) -> tuple[int, int] | InputColumn:
    """Return carriers and their total, or else the column that is blank."""
    found = _read_cell(cells, column, decimal_comma)
    if isinstance(totals, InputColumn):
        stated, more = _read_cell(cells, totals, decimal_comma) or (None, None)
        if more is not None:
            raise _CellError(totals, "a total must be one number")
    else:
        stated = totals
    if found is None:
        return column
    carriers, total = found
    if total is not None and stated not in (None, total) and found != (0, 0):
        raise _CellError(column, f"the total here is {total:,}, but it is also given as {stated:,}")
    total = stated if total is None else total
    if (carriers, total) == (0, 0):  # Nobody was tested.
        return column
    if total is not None:
        return carriers, total
    if isinstance(totals, InputColumn):
        return totals
    raise _CellError(
        column,
        f"{quoted(cells[column.number])} has no total; write carriers/total, "
        f"or give {option('total_cases')} and {option('total_controls')}",
    )


def _read_target(
    cells: Sequence[str], source: InputColumn | Fraction, decimal_comma: bool
) -> Fraction | InputColumn:
    if not isinstance(source, InputColumn) or is_missing(cells[source.number]):
        return source
    try:
        return target(parse_number(cells[source.number], decimal_comma))
    except InputError as error:
        raise _CellError(source, error) from None


def _read_study(
    cells: Sequence[str], study: StudyColumns, layout: Layout
) -> tuple[Counts, Hypotheses] | InputColumn:
    """Return one study of a row, or else its first blank column. A malformed cell is an error even beside a blank."""
    decimal_comma = layout.decimal_comma
    cases = _read_group(cells, study.cases, study.total_cases, decimal_comma)
    controls = _read_group(cells, study.controls, study.total_controls, decimal_comma)
    high, low = (
        _read_target(cells, study.association, decimal_comma),
        _read_target(cells, study.non_association, decimal_comma),
    )
    if isinstance(cases, InputColumn):
        return cases
    if isinstance(controls, InputColumn):
        return controls
    if isinstance(high, InputColumn):
        raise _CellError(high, "the target odds ratio is missing")
    if isinstance(low, InputColumn):
        raise _CellError(low, "the target odds ratio is missing")
    counts, hypotheses = Counts(*cases, *controls), layout.hypotheses(high, low)
    check_model(counts, hypotheses)
    return counts, hypotheses


def _cells(values: Mapping[str, Value], digits: int) -> tuple[Field, ...]:
    """Write the values as text, and mark the numbers among them as such for a workbook."""
    pairs = zip(values.values(), as_text(values, digits).values(), strict=True)
    return tuple(text if text is value else Numeral(text) for value, text in pairs)


# Rare variants repeat the same few tables. The caches are bounded, so memory stays flat.
_weigh = lru_cache(maxsize=2048)(weigh)


@lru_cache(maxsize=4096)
def _fields(counts: Counts, hypotheses: Hypotheses, digits: int) -> tuple[Field, ...]:
    return _cells(study_values(_weigh(counts, hypotheses, digits)), digits)


@lru_cache(maxsize=4096)
def _study_fields(counts: Counts, hypotheses: Hypotheses, digits: int) -> tuple[str, str, str | None]:
    """Return the fields of _BY_STUDY, for a study on its own."""
    result = _weigh(counts, hypotheses, digits)
    points, applied = (Numeral(points_text(one, digits)) for one in (result.points, result.applied_points))
    return points, applied, result.withheld


@lru_cache(maxsize=4096)
def _total_fields(studies: tuple[tuple[Counts, Hypotheses], ...], digits: int) -> tuple[Field, ...]:
    """Return the fields of a total, from `lr` to `study_points`. A lone study keeps the statistics of its own table."""
    if len(studies) == 1:
        fields = (*_fields(*studies[0], digits), None)
    else:
        total = combine([_weigh(*study, digits) for study in studies])
        fields = _cells(total_values(total), digits)
    alone = [_study_fields(*study, digits) for study in studies]
    return (
        *fields,
        Numeral(len(studies)),
        Numeral(sum(withheld is not None for _, _, withheld in alone)),
        "; ".join("{}/{} against {}/{}".format(*counts) for counts, _ in studies),
        "; ".join(points for points, _, _ in alone),
    )


def _total_outcome(entries: list[Entry | None], layout: Layout) -> Outcome:
    """Return the outcome for a variant's entries, of which None is a study with no data."""
    present = [entry for entry in entries if entry]
    studies, left_out = independent_studies(present, layout.shared_controls, layout.independent)
    try:
        values = [
            *_total_fields(tuple(study[:2] for study in studies), layout.digits),
            "; ".join(left_out) or None,
        ]
        if not layout.groups:
            for entry in entries:
                values += _study_fields(*entry[:2], layout.digits) if entry else [None] * len(_BY_STUDY)
    except InputError as error:
        raise InputError(f"{studies[0].place}: {error}") from None
    return Outcome("computed", (*values, None), len(left_out))


def _failure(status: Literal["no data", "error"], cause: str, layout: Layout) -> Outcome:
    return Outcome(status, (*[None] * (len(result_columns(layout)) - 1), cause))


def _entry(found: tuple[Counts, Hypotheses], row: Row, study: StudyColumns, layout: Layout) -> Entry:
    """A study is labelled by the cells of its row that are not otherwise used, and by its column if it has one."""
    line, cells, _ = row
    place, labels = f"{layout.row_word} {line}", []
    if layout.groups:
        labels = [cell.strip() for number, cell in enumerate(cells) if number not in layout.used_columns]
    if len(layout.studies) > 1:
        place += f", {study.cases}"
        labels.append(study.cases.title)
    return Entry(*found, place, tuple(labels))


def _outcome(rows: Sequence[Row], layout: Layout) -> Outcome:
    entries: list[Entry | None] = []
    blank = None
    for row in rows:
        line, cells, fault = row
        try:
            if fault:
                raise InputError(fault)
            for column in layout.groups:
                if is_missing(cells[column.number]):
                    raise _CellError(column, "the cell is blank, so the row belongs to no variant")
            for study in layout.studies:
                found = _read_study(cells, study, layout)
                if isinstance(found, InputColumn):
                    if blank is None:
                        blank = found
                    entries.append(None)
                elif _has_totals(layout):
                    entries.append(_entry(found, row, study, layout))
                else:
                    return Outcome("computed", (*_fields(*found, layout.digits), None))
        except _CellError as error:
            return _failure("error", f"{layout.row_word} {line}, {error}", layout)
        except InputError as error:
            return _failure("error", f"{layout.row_word} {line}: {error}", layout)
    if not any(entries):
        return _failure("no data", f"no data in {blank}", layout)
    try:
        return _total_outcome(entries, layout)
    except InputError as error:
        return _failure("error", str(error), layout)


def compute(groups: Sequence[Sequence[Row]], layout: Layout) -> list[Outcome]:
    """Return an outcome for each group of rows. Without `combine`, a group is one row."""
    with collector_paused():  # It would walk the cached results again and again, and they hold no cycles.
        return [_outcome(rows, layout) for rows in groups]
