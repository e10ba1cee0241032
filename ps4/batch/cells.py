"""From the cells of a row to the people of a group."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from exactgeom.errors import InputError, option
from exactgeom.io.reading.cells import is_missing
from ps4.batch.columns import GroupColumns, InputColumn
from ps4.cohorts.groups import Given, Group, from_plink, to_people
from ps4.cohorts.reports import ALLELES, PEOPLE, Report, parse_report

__all__ = ["CellError", "check_typed_total", "read_cell", "read_count", "read_group"]


class CellError(InputError):
    """A fault in one cell. Its message begins with the column."""

    def __init__(self, column: InputColumn, cause: object) -> None:
        super().__init__(f"{column}: {cause}")


def read_cell[T](
    cells: Sequence[str], column: InputColumn, parse: Callable[[str, bool], T], decimal_comma: bool
) -> T | None:
    """Parse one cell, or return None if it is blank."""
    try:
        return None if is_missing(cells[column.number]) else parse(cells[column.number], decimal_comma)
    except InputError as error:
        raise CellError(column, error) from None


_parse_report = lru_cache(maxsize=4096)(parse_report)


def _read_number(
    cells: Sequence[str], source: InputColumn | int | None, decimal_comma: bool
) -> Report | None:
    if not isinstance(source, InputColumn):
        return None if source is None else Report(source, None)
    found = read_cell(cells, source, _parse_report, decimal_comma)
    if found and found.total is not None:
        raise CellError(source, "a total must be one number")
    return found


def check_typed_total(cells: Sequence[str], group: GroupColumns, decimal_comma: bool) -> None:
    """Refuse a typed total that the table's own column of totals contradicts."""
    for column in group.other_totals:
        if (found := _read_number(cells, column, decimal_comma)) and found.number not in (0, group.total):
            typed = option(f"total_{group.name}")
            raise CellError(column, f"the total here is {found.number:,}, but {typed} gives {group.total:,}")


def read_count(cells: Sequence[str], source: InputColumn | int | None, decimal_comma: bool) -> int | None:
    """The one number that a column or a setting gives, or None if it is blank or there is none."""
    found = _read_number(cells, source, decimal_comma)
    return found.number if found else None


def _given(cells: Sequence[str], group: GroupColumns, decimal_comma: bool) -> Given:
    """What the columns' titles and the row's other cells say of a group."""
    total = _read_number(cells, group.total, decimal_comma)
    check_typed_total(cells, group, decimal_comma)
    return Given(
        ALLELES if group.kind == "alleles" else PEOPLE if group.is_converted else None,
        (total and total.unit) or group.total_unit,
        total.number if total else None,
        read_count(cells, group.homozygotes, decimal_comma),
        read_count(cells, group.hemizygotes, decimal_comma),
        read_count(cells, group.people, decimal_comma),
        group.kind == "heterozygotes",
    )


def _blank_column(report: Report, given: Given, group: GroupColumns) -> InputColumn | None:
    """A column that the group cannot do without, and that is blank in this row."""
    if report.total is None and given.total is None and given.people is None:
        return next((one for one in (group.total, group.people) if isinstance(one, InputColumn)), None)
    return group.homozygotes if given.is_heterozygotes and given.homozygotes is None else None


def read_group(
    cells: Sequence[str],
    group: GroupColumns,
    decimal_comma: bool,
    chromosome: Callable[[], str | None],
    sex: str | None,
) -> Group | InputColumn:
    """Return the carriers among a group's people, or else the column that is blank.

    `chromosome` is called only if alleles have to become people.
    """
    if group.test:
        test = cells[group.test.number].strip()
        found = read_cell(
            cells, group.column, lambda cell, _: from_plink(group.name, test, cell), decimal_comma
        )
        return found if found and found.people else group.column
    report = read_cell(cells, group.column, _parse_report, decimal_comma)
    if group.total is None and group.kind == "carriers":  # The usual cell, k/N, has all that is needed.
        if report is None:
            return group.column
        if report.total and not (report.unit or group.homozygotes):
            return Group(report.number, report.total)
    given = _given(cells, group, decimal_comma)
    if report is None:
        return group.column
    if blank := _blank_column(report, given, group):
        return blank
    try:
        where = chromosome() if ALLELES in (*report[2:4], *given[:2]) else None
        return to_people(group.name, report, given, where, sex) or group.column
    except InputError as error:
        raise CellError(group.column, error) from None
