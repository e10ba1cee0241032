"""From the cells of a row, or of a group of rows, to its results. Nothing here reads or writes a file."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from exactgeom.errors import InputError, option
from exactgeom.io.numbers import Numeral, parse_number
from exactgeom.io.reading.cells import is_missing
from exactgeom.io.reading.grids import Row
from exactgeom.runtime.collector import collector_paused
from ps4.batch.cells import CellError, read_cell, read_group
from ps4.batch.columns import GroupColumns, InputColumn
from ps4.batch.fields import USED_COUNTS, Fields, total_fields, verdict_fields
from ps4.batch.joining.matches import Match
from ps4.batch.layout import Layout, StudyColumns
from ps4.cohorts.groups import PLINK_ALLELE_TESTS, Group
from ps4.cohorts.independence import Entry, independent_studies
from ps4.cohorts.studies import Study, enrichment_factor
from ps4.likelihood.inputs import Counts, target
from ps4.likelihood.targets import check_model
from ps4.verdicts.fields import Field
from ps4.verdicts.points import stated_points

__all__ = ["Outcome", "Variant", "compute"]

type Status = Literal["computed", "no data", "error"]


class Variant(NamedTuple):
    """The rows that are weighed together, and each one's match if there is a table of controls.

    `unlisted` has a row for each cohort that counts with no carriers, with its people. Their matches come last.
    """

    rows: Sequence[Row]
    matches: Sequence[Match] = ()
    unlisted: Sequence[tuple[Row, int | None]] = ()
    note: str = ""


class _NoResultError(Exception):
    """Some of a variant's cases have no controls. Its other studies may not be weighed without them."""


class Outcome(NamedTuple):
    """What became of one row, or of one variant's rows."""

    status: Status
    values: tuple[Field, ...]
    cause: str | None = None
    """Why the row was not computed."""
    left_out: int = 0
    """This many pairs of counts were not studies."""


def _read_number(
    cells: Sequence[str], column: InputColumn, check: Callable[[Fraction], Fraction], layout: Layout
) -> Fraction | None:
    return read_cell(
        cells, column, lambda text, comma: check(parse_number(text, comma)), layout.decimal_comma
    )


def _read_factor(cells: Sequence[str], source: InputColumn | Fraction, what: str, layout: Layout) -> Fraction:
    if not isinstance(source, InputColumn):
        return source
    found = _read_number(cells, source, enrichment_factor if what == "enrichment factor" else target, layout)
    if found is None:
        raise CellError(source, f"the {what} is missing")
    return found


@lru_cache(maxsize=64)
def _no_data_in(column: InputColumn) -> str:
    return f"no data in {column}"


def _is_absent(cells: Sequence[str], group: GroupColumns) -> bool:
    """Whether a group's cell is empty, and it has no total elsewhere that would have to be checked."""
    return group.total is None and not cells[group.column.number]


def _read_groups(
    cells: Sequence[str], columns: StudyColumns, match: Match | None, layout: Layout, cases: Group | None
) -> tuple[Group, Group] | str:
    """Return the cases and the controls of one study, or else why it has no data. A bad count is an error even so."""

    def chromosome() -> str | None:
        return match.chromosome if match and match.chromosome else layout.loci.chromosome(cells)

    if _is_absent(cells, columns.cases) and columns.controls and _is_absent(cells, columns.controls):
        return _no_data_in(columns.cases.column)  # Most variants are in only some of the studies.
    if columns.cases.test and cells[columns.cases.test.number].strip() in PLINK_ALLELE_TESTS:
        return "no data: this test of PLINK's counts alleles; the variant's DOM row has the people"
    found = cases or read_group(cells, columns.cases, layout.decimal_comma, chromosome, layout.sex)
    controls: Group | InputColumn | None = match.group if match else None
    if columns.controls:
        controls = read_group(cells, columns.controls, layout.decimal_comma, chromosome, layout.sex)
    if isinstance(found, InputColumn):
        return _no_data_in(found)
    if isinstance(controls, InputColumn):
        return _no_data_in(controls)
    if controls is None:
        assert match is not None
        raise InputError(match.cause) if match.status == "refused" else _NoResultError(match.cause)
    return found, controls


def _read_study(
    cells: Sequence[str], columns: StudyColumns, cases: Group, controls: Group, layout: Layout
) -> Study:
    high = _read_factor(cells, columns.association, "target odds ratio", layout)
    low = _read_factor(cells, columns.non_association, "target odds ratio", layout)
    factor = (
        _read_factor(cells, columns.enrichment, "enrichment factor", layout) if columns.enrichment else None
    )
    counts = Counts(cases.carriers, cases.people, controls.carriers, controls.people)
    hypotheses = layout.hypotheses(high, low)
    check_model(counts, hypotheses)
    return Study(counts, hypotheses, factor)


def _place_and_labels(row: Row, columns: StudyColumns, layout: Layout) -> tuple[str, tuple[str, ...]]:
    """A study is labelled by the cells of its row that are not otherwise used, and by its column if it has one."""
    place, labels = f"{layout.row_word} {row.line}", []
    if layout.groups:
        labels = [cell.strip() for number, cell in enumerate(row.cells) if number not in layout.used_columns]
    if len(layout.studies) > 1:
        place += f", {columns.cases.column}"
        labels.append(columns.cases.column.title)
    return place, tuple(labels)


class _Reading:
    """What a variant's rows say. Among `entries`, None is a study with no data."""

    def __init__(self, variant: Variant, layout: Layout) -> None:
        self.entries: list[Entry | None] = []
        self.notes: dict[str, None] = {}
        self.why_blank: str | None = None
        self.other_points = layout.other_points if isinstance(layout.other_points, Fraction) else None
        self._blank_cases: str | None = None
        cohorts = [*((row, 0) for row in variant.rows), *variant.unlisted]
        for index, (row, people) in enumerate(cohorts):
            try:
                self._add(row, variant.matches[index] if variant.matches else None, layout, people)
            except CellError as error:
                raise InputError(f"{layout.row_word} {row.line}, {error}") from None
            except InputError as error:
                raise InputError(f"{layout.row_word} {row.line}: {error}") from None
        self.notes[variant.note] = None
        if self._blank_cases and any(self.entries):
            if layout.unlisted != "untested":
                raise InputError(
                    f"{self._blank_cases} is blank; write 0 carriers if those cases were tested, or else give "
                    f"{option('unlisted', 'untested')}"
                )
            self.notes[f"As {self._blank_cases} is blank, those cases are not counted."] = None

    def _add(self, row: Row, match: Match | None, layout: Layout, unlisted_people: int | None) -> None:
        """Read a row. If it stands for an unlisted cohort, that has so many people, or None if that is not known."""
        if row.fault:
            raise InputError(row.fault)
        if unlisted_people is None:
            raise InputError(
                "this cohort has no row for the variant, and its rows give no one total; add that row"
            )
        for column in layout.groups:
            if is_missing(row.cells[column.number]):
                raise CellError(column, "the cell is blank, so the row belongs to no variant")
        for columns in layout.studies:
            nobody = Group(0, unlisted_people) if unlisted_people else None
            found = _read_groups(row.cells, columns, match, layout, nobody)
            if isinstance(found, str):
                self.why_blank = self.why_blank or found
                self.entries.append(None)
                if layout.shares_controls and is_missing(row.cells[columns.cases.column.number]):
                    self._blank_cases = f"{layout.row_word} {row.line}, {columns.cases.column}"
                continue
            cases, controls = found
            study = _read_study(row.cells, columns, cases, controls, layout)
            place, labels = _place_and_labels(row, columns, layout)
            self.entries.append(
                Entry(study, place, labels, controls.typed, match.ancestry if match else None)
            )
            self.notes[f"{cases.note} {controls.note}".strip()] = None
        if isinstance(layout.other_points, InputColumn):
            points = _read_number(row.cells, layout.other_points, stated_points, layout)
            if points is not None:
                if self.other_points not in (None, points):
                    raise CellError(layout.other_points, "the variant's rows give different other points")
                self.other_points = points


def _total(reading: _Reading, layout: Layout) -> tuple[Fields, int]:
    """Return the fields of a variant's studies together, and the number of entries that were not studies."""
    present = [entry for entry in reading.entries if entry]
    kept, left_out = independent_studies(present, layout.shared_controls, layout.independent)
    studies = tuple(entry.study for entry in kept)
    alone = () if layout.groups else tuple(entry.study if entry else None for entry in reading.entries)
    try:
        fields = dict(total_fields(studies, alone, layout.weighing, reading.other_points))
    except InputError as error:
        raise InputError(f"{kept[0].place}: {error}") from None
    fields["left_out"] = "; ".join(left_out) or None
    return fields, len(left_out)


def _single(reading: _Reading, entry: Entry, layout: Layout) -> Fields:
    try:
        fields = dict(verdict_fields((entry.study,), layout.weighing, reading.other_points))
    except InputError as error:
        raise InputError(f"{entry.place}: {error}") from None
    if layout.keys or any(reading.notes):
        fields.update(zip(USED_COUNTS, map(Numeral, entry.counts), strict=True))
    return fields


def _outcome(variant: Variant, layout: Layout, names: Sequence[str]) -> Outcome:
    fields: Fields = {}
    status: Status = "computed"
    cause, left_out = None, 0
    try:
        reading = _Reading(variant, layout)
        first = next(filter(None, reading.entries), None)
        if first is None:
            status, cause = "no data", reading.why_blank
        elif layout.has_totals:
            fields, left_out = _total(reading, layout)
        else:
            fields = _single(reading, first, layout)
        fields["notes"] = " ".join(filter(None, reading.notes)) or None
    except _NoResultError as error:
        status, cause = "no data", str(error)
    except InputError as error:
        status, cause = "error", str(error)
    if variant.matches:
        fields["controls_match"] = "; ".join(dict.fromkeys(match.status for match in variant.matches))
    return Outcome(status, tuple(map(fields.get, names)), cause, left_out)


def compute(variants: Sequence[Variant], layout: Layout, names: Sequence[str]) -> list[Outcome]:
    """Return an outcome for each variant, with a value under each of the names."""
    with collector_paused():  # It would walk the cached results again and again, and they hold no cycles.
        return [_outcome(variant, layout, names) for variant in variants]
