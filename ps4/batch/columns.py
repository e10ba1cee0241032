"""Which columns hold a group's counts, and what they count: carriers, alleles or genotypes."""

import re
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from exactgeom.errors import InputError, at, option, quoted
from exactgeom.io.reading.cells import key
from exactgeom.io.reading.tables import Table
from ps4.batch.settings import Settings
from ps4.cohorts.reports import ALLELES, PEOPLE, unit_of
from ps4.likelihood.inputs import check_group, count

__all__ = ["COUNT_TITLES", "Finder", "GroupColumns", "InputColumn", "find_group"]


_WORDS = {"cases": ("cases", "case"), "controls": ("controls", "control", "ctrls", "ctrl")}
_PLINK = {"cases": "AFF", "controls": "UNAFF"}

# In each form, a star stands for any of the words for the group. `n_cases` is never the carriers.
_CARRIERS = "*_carriers carriers_* carriers_in_* n_*_carriers *_with_variant"
_COUNTS = "*_count *_alleles"
_HETEROZYGOTES = "n_*_het *_het het_* *_hets *_heterozygotes heterozygous_* hetN_Allele2_*"
_HOMOZYGOTES = (
    "n_*_hom *_hom hom_* *_homs *_homozygotes homozygous_* homN_Allele2_* *_nhomalt nhomalt_* *_hom_alt"
    " *_hom_a1_ct"
)
_HEMIZYGOTES = "n_*_hemi *_hemi hemi_* *_hemizygotes hemizygous_*"
_ALLELE_COUNTS = "*_ac ac_* *_allele_count allele_count_* a1_*_ct"
_ALLELE_NUMBERS = "*_an an_* *_allele_number allele_number_* total_*_alleles *_total_alleles *_allele_ct"
_PEOPLE = "n_* num_* *_n * *_people"
_TOTALS = "total_* *_total n_total_* *_size *_denominator *_n n_* num_*"
_GNOMAD = ("gnomad_ac", "ac_gnomad", "gnomad_allele_count")
_BESIDE_ALLELE_COUNT = {
    "total": ("AN", "Allele Number"),
    "homozygotes": ("nhomalt", "hom", "nhom", "AC_hom", "homozygotes", "Homozygote Count"),
    "hemizygotes": ("nhemi", "hemi", "AC_hemi", "hemizygotes", "Hemizygote Count"),
}
_ALLELE_COUNT = re.compile(r"(?i:allele[ _.]?count|(?<![a-z])ac(?![a-z]))|(?<=[a-z])(?<!Ex)AC(?![A-Z])")


def _spellings(forms: str, group: str) -> list[str]:
    return [form.replace("*", word) for form in forms.split() for word in _WORDS[group]]


_ALL_FORMS = (
    f"* {_CARRIERS} {_COUNTS} {_HETEROZYGOTES} {_HOMOZYGOTES} {_ALLELE_COUNTS} {_ALLELE_NUMBERS} {_TOTALS}"
)
COUNT_TITLES = (
    *_spellings(_ALL_FORMS, "cases"),
    *_spellings(_ALL_FORMS, "controls"),
    *_PLINK.values(),
    *_GNOMAD,
)
"""The usual titles of counts, by which a header is found."""


class InputColumn(NamedTuple):
    """A column of the input, by its position and its title."""

    number: int
    title: str

    def __str__(self) -> str:
        return f"column {quoted(self.title)}"


class GroupColumns(NamedTuple):
    """Where the counts of a study's "cases" or "controls" stand. A total of None is in the cell, as in 3/1000."""

    name: str
    column: InputColumn
    kind: Literal["carriers", "alleles", "heterozygotes", "plink"] = "carriers"
    total: InputColumn | int | None = None
    total_unit: str | None = None
    homozygotes: InputColumn | None = None
    hemizygotes: InputColumn | None = None
    people: InputColumn | int | None = None
    test: InputColumn | None = None
    """PLINK's column that says what a row counts."""
    other_totals: tuple[InputColumn, ...] = ()
    """The columns of totals with which a typed total must agree."""

    @property
    def is_converted(self) -> bool:
        return self.kind != "carriers" or self.total_unit == ALLELES


class Finder:
    """Finds the columns of one study in a table, and records them in its reading, with `suffix` after each field."""

    def __init__(self, table: Table, settings: Settings, index: int = 0, suffix: str = "") -> None:
        self.table, self.settings, self.index, self.suffix = table, settings, index, suffix
        self.taken: set[int] = set()

    def use(self, field: str, number: int) -> InputColumn:
        is_per_study = len(self._texts(field)) > 1 or (self.settings.studies > 1 and not self._texts(field))
        self.taken.add(
            self.table.use(f"{field}_{self.index + 1}" if is_per_study else field + self.suffix, number)
        )
        return InputColumn(number, self.table.titles[number])

    def _texts(self, field: str) -> tuple[str, ...]:
        given = getattr(self.settings, field, None)
        return given if isinstance(given, tuple) else () if given is None else (str(given),)

    def named(self, field: str) -> InputColumn | None:
        """The column that the settings name for a field."""
        texts = self._texts(field)
        title = texts[self.index % len(texts)] if texts else self.settings.columns.get(field)
        return None if title is None else self.use(field, self.table.position_of(title))

    def given[T](self, field: str, parse: Callable[[str], T]) -> InputColumn | T | None:
        """A setting as the column that it names, or else as a number for the whole table."""
        if texts := self._texts(field):
            text = texts[self.index % len(texts)]
            if text not in self.table.titles and text.strip()[:1] in set("0123456789.+-\u2212"):
                with at(option(field)):
                    return parse(text)
        return self.named(field)

    def candidates(self, names: Iterable[str]) -> list[InputColumn]:
        """The columns with one of these names that are not in use."""
        numbers = self.table.matching(list(names))
        return [InputColumn(i, self.table.titles[i]) for i in numbers if i not in self.taken]

    def usual(self, field: str, names: Iterable[str]) -> InputColumn | None:
        """The column that has one of these names. Two of them are refused."""
        found = self.candidates(names)
        if len(found) > 1:
            self.table.find(field, lambda title: any(title == column.title for column in found))
        return self.use(field, found[0].number) if found else None

    def size(self, field: str, group: str) -> InputColumn | int | None:
        """The column or the number that the settings give for the size of a group."""

        def parse(text: str) -> int:
            check_group(group, 0, count(text))
            return count(text)

        return self.given(field, parse)


def _count_column(finder: Finder, group: str) -> InputColumn:
    """Carriers come before heterozygotes and alleles, which would give the same people less directly."""
    prefix = group.removesuffix("s")
    found = finder.named(group) or finder.named(f"{prefix}_heterozygotes")
    carriers = _spellings(_CARRIERS, group)
    if finder.candidates(carriers):
        found = found or finder.usual(group, [*carriers, *_spellings("*_count", group)])
    found = found or finder.usual(f"{prefix}_heterozygotes", _spellings(_HETEROZYGOTES, group))
    alleles = _spellings(_ALLELE_COUNTS, group)
    gnomad = _GNOMAD if group == "controls" else ()
    plink = [_PLINK[group]] if finder.candidates(["TEST"]) else []
    for names in (alleles, [*_spellings(f"* {_COUNTS}", group), *plink], gnomad):
        found = found or finder.usual(group, names)
    if found is None:
        finder.table.require(group, lambda title: False)
    assert found is not None
    return found


def _beside(finder: Finder, field: str, column: InputColumn, role: str) -> InputColumn | None:
    """The column whose title is that of the allele count, but with AN or the like in place of AC."""
    title = (
        column.title if role == "total" else column.title.removesuffix("_Adj")
    )  # ExAC has AC_Adj and AC_Hom.
    titles = (_ALLELE_COUNT.sub(word, title) for word in _BESIDE_ALLELE_COUNT[role])
    return finder.usual(field, titles) if _ALLELE_COUNT.search(column.title) else None


def _has_title(column: InputColumn, forms: str, group: str) -> bool:
    return key(column.title) in map(key, _spellings(forms, group))


def _total(finder: Finder, found: GroupColumns, typed: bool) -> GroupColumns:
    group, field = found.name, f"total_{found.name}"
    names = _spellings(_TOTALS, group)
    if found.kind != "carriers" or re.search("carrier|variant", key(found.column.title)):
        names += _WORDS[group]  # Beside `case_carriers`, `cases` is the total.
    total = finder.size(field, group) if typed else None
    # Among several studies, a column of totals that nobody named could be any one's.
    is_alone = finder.settings.studies == 1
    allele_numbers = _spellings(_ALLELE_NUMBERS, group)
    if isinstance(total, int):
        others = finder.candidates(allele_numbers if found.kind == "alleles" else names) if is_alone else []
        return found._replace(total=total, other_totals=tuple(others))
    if found.kind == "alleles":
        total = total or _beside(finder, field, found.column, "total")
    if is_alone and found.people is None:
        for usual in (allele_numbers, names) if found.kind == "alleles" else (names, allele_numbers):
            total = total or finder.usual(field, usual)
    unit = unit_of(total.title) if total else None
    if total and unit is None and _has_title(total, _PEOPLE, group):
        unit = PEOPLE
    return found._replace(total=total, total_unit=unit)


def _with_units(finder: Finder, found: GroupColumns) -> GroupColumns:
    """Settle what the total counts. Beside a column of AC, a total that does not say could be AN or people."""
    prefix = found.name.removesuffix("s")
    if getattr(finder.settings, f"{prefix}_alleles") or found.people is not None:
        if found.kind == "heterozygotes":
            raise finder.table.error(0, found.column.number, "it counts people, but the options say alleles")
        return found._replace(total_unit=ALLELES)
    if found.total_unit == ALLELES and found.kind == "carriers" and unit_of(found.column.title) != PEOPLE:
        return found._replace(kind="alleles")
    if found.kind == "alleles" and found.total is None:
        return found._replace(total_unit=ALLELES)
    if found.kind == "alleles" and found.total_unit is None:
        raise InputError(
            f"{finder.table.name}: {found.column} counts alleles, but its total could be alleles or people; "
            f"give {option(f'{prefix}_alleles')} if it is AN, or else give it as {option(f'{prefix}_people')}"
        )
    return found


def _with_zygotes(finder: Finder, found: GroupColumns) -> GroupColumns:
    prefix, columns = found.name.removesuffix("s"), {}
    for role, forms in (("homozygotes", _HOMOZYGOTES), ("hemizygotes", _HEMIZYGOTES)):
        field = f"{prefix}_{role}"
        column = finder.named(field)
        if found.kind != "carriers":
            column = column or _beside(finder, field, found.column, role)
            if found.kind == "heterozygotes" and role == "homozygotes":
                forms += " *_alt"  # regenie has Cases_Ref, Cases_Het and Cases_Alt.
            if finder.settings.studies == 1:
                column = column or finder.usual(field, _spellings(forms, found.name))
        columns[role] = column
    if found.kind == "heterozygotes" and columns["homozygotes"] is None:
        finder.table.require(f"{prefix}_homozygotes", lambda title: False)
    return found._replace(homozygotes=columns["homozygotes"], hemizygotes=columns["hemizygotes"])


def _refuse_missing_totals(table: Table, found: GroupColumns) -> None:
    """A table without totals is one fault, not one in every row."""
    cells = table.first_cells(found.column.number)
    if found.total is None and found.people is None and cells and not any("/" in cell for cell in cells):
        raise InputError(
            f"{table.name}: {found.column} has no total; write each cell as carriers/total, "
            f"or give {option(f'total_{found.name}')} a column or a number"
        )


def find_group(finder: Finder, group: str, typed_sizes: bool = True) -> GroupColumns:
    """Find the columns of the "cases" or the "controls".

    Without `typed_sizes`, a number that the settings give for the group's size is left for the caller.
    """
    prefix, settings = group.removesuffix("s"), finder.settings
    column = _count_column(finder, group)
    if column.title == _PLINK[group] and "TEST" in finder.table.titles:
        test = InputColumn(finder.table.use("test", finder.table.position_of("TEST")), "TEST")
        if finder.size(f"total_{group}", group) is not None:
            raise InputError(
                f"{finder.table.name}: a PLINK .model has its own totals; leave out {option(f'total_{group}')}"
            )
        return GroupColumns(group, column, "plink", test=test)
    people = finder.size(f"{prefix}_people", group)
    found = GroupColumns(group, column, people=people if typed_sizes or not isinstance(people, int) else None)
    if _has_title(column, _HETEROZYGOTES, group) or f"{prefix}_heterozygotes" in settings.columns:
        found = found._replace(kind="heterozygotes")
    elif (
        _has_title(column, _ALLELE_COUNTS, group)
        or unit_of(column.title) == ALLELES
        or getattr(settings, f"{prefix}_alleles")
        or found.people is not None
    ):
        found = found._replace(kind="alleles")
    typed = typed_sizes or not isinstance(finder.size(f"total_{group}", group), int)
    found = _with_zygotes(finder, _with_units(finder, _total(finder, found, typed)))
    if typed_sizes:
        _refuse_missing_totals(finder.table, found)
    return found
