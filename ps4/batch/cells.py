"""From the cells of a row to the people of a group."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from exactgeom.errors import InputError, option, quoted
from exactgeom.io.reading.cells import is_missing
from ps4.batch.columns import GroupColumns, InputColumn
from ps4.cohorts.groups import ALLELES, PEOPLE, Group, Report, from_plink, parse_report, to_people

__all__ = ["CellError", "check_typed_total", "read_cell", "read_group"]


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


def _with_total(report: Report, stated: Report | None, group: GroupColumns) -> Report:
    """Add the total and the units that the columns give to what the cell itself says."""
    if stated is not None:
        if report.total not in (None, stated.number) and report[:2] != (0, 0):
            cause = f"the total here is {report.total:,}, but it is also given as {stated.number:,}"
            raise CellError(group.column, cause)
        if report.total is None:
            report = Report(report.number, stated.number, report.unit, stated.unit, *report[4:])
    if not (group.is_converted or report.unit or report.total_unit):
        return report
    unit = ALLELES if group.kind == "alleles" else PEOPLE if group.is_converted else None
    if {ALLELES, PEOPLE} in ({report.unit, unit}, {report.total_unit, group.total_unit}):
        raise CellError(
            group.column, "the cell and the column disagree on whether it counts alleles or people"
        )
    total_unit = report.total_unit or group.total_unit
    unit = report.unit or unit or total_unit
    if unit == ALLELES and total_unit is None and report.total is not None:
        remedy = option(f"{group.name.removesuffix('s')}_alleles")
        raise CellError(
            group.column, f"it counts alleles, but its total does not say; give {remedy} if that is AN"
        )
    return report._replace(unit=unit, total_unit=total_unit)


def _with_zygotes(cells: Sequence[str], report: Report, group: GroupColumns, decimal_comma: bool) -> Report:
    if homozygotes := _read_number(cells, group.homozygotes, decimal_comma):
        report = report._replace(homozygotes=homozygotes.number)
    if hemizygotes := _read_number(cells, group.hemizygotes, decimal_comma):
        report = report._replace(hemizygotes=hemizygotes.number)
    return report


def read_group(
    cells: Sequence[str], group: GroupColumns, decimal_comma: bool, chromosome: Callable[[], str | None]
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
    stated = _read_number(cells, group.total, decimal_comma)
    check_typed_total(cells, group, decimal_comma)
    if report is None:
        return group.column
    report = _with_total(report, stated, group)
    if report[:2] == (0, 0):  # Nobody was tested.
        return group.column
    people = _read_number(cells, group.people, decimal_comma)
    if report.total is None and people is None:
        for source in (group.total, group.people):
            if isinstance(source, InputColumn):
                return source
        remedy = f"write carriers/total, or give {option(f'total_{group.name}')}"
        raise CellError(group.column, f"{quoted(cells[group.column.number])} has no total; {remedy}")
    if report.unit is None and report.total is not None and group.homozygotes is None:
        return Group(report.number, report.total)
    report, note = _with_zygotes(cells, report, group, decimal_comma), ""
    if group.kind == "heterozygotes" and group.homozygotes:
        if report.homozygotes is None:
            return group.homozygotes
        others = report.homozygotes + (report.hemizygotes or 0)
        note = f"{group.name.capitalize()}: {report.number:,} heterozygous and {others:,} homozygous or hemizygous. "
        report = report._replace(number=report.number + others)
    elif group.homozygotes and report.unit != ALLELES:
        alleles = option(f"{group.name.removesuffix('s')}_alleles")
        raise CellError(group.homozygotes, f"homozygotes are taken from alleles; give {alleles} if these are")
    try:
        converted = to_people(group.name, report, people.number if people else None, chromosome())
    except InputError as error:
        raise CellError(group.column, error) from None
    return converted._replace(note=(note + converted.note).strip())
