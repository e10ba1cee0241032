"""Where a table keeps each study's counts and targets."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from dataclasses import field as dataclass_field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from exactgeom.errors import InputError, at, option, quoted
from exactgeom.io.numbers import Number, parse_number
from exactgeom.io.reading.cells import key
from exactgeom.io.reading.tables import Table
from ps4.likelihood.inputs import (
    MODELS,
    Hypotheses,
    check_group,
    check_model_name,
    count,
    optional_level,
    target,
)
from ps4.likelihood.precision import check_digits

__all__ = ["InputColumn", "Layout", "Settings", "StudyColumns", "find_layout", "known_names"]


@dataclass(frozen=True)
class Settings:
    """How to read and weigh a table. These are the options of `ps4 batch`.

    Each of the first six is one value for all studies, or a sequence with one for each study. If it is left out,
    its column is found by the usual names.

    Attributes
    ----------
    cases, controls : str or sequence of str
        The column of carriers, whose cells are k or k/N.
    total_cases, total_controls : str, int or a sequence of them
        The column of the group's size, or one size for the whole table.
    association, non_association : str, number or a sequence of them
        The column of the target odds ratio, or one target for the whole table.
    association_ci, non_association_ci, model
        These are as in `ps4.evidence`.
    combine : str or sequence of str
        The columns that name a variant. Rows that agree in them are weighed together as its studies.
    digits : int, default 10
        The significant digits of each number.
    sheet : str, optional
        The sheet of a workbook to read.
    shared_controls, independent : bool
        Whether studies with the same controls share those people, or have different people.
    columns : mapping
        For a field such as "cases", the title or the number of its column.

    Examples
    --------
    >>> Settings(cases="patients", total_cases=5000).total_cases
    ('5000',)
    """

    cases: Sequence[str] = ()
    total_cases: Sequence[str] = ()
    controls: Sequence[str] = ()
    total_controls: Sequence[str] = ()
    association: Sequence[str] = ()
    non_association: Sequence[str] = ()
    association_ci: Number | None = None
    non_association_ci: Number | None = None
    model: str = MODELS[0]
    combine: Sequence[str] = ()
    digits: int = 10
    sheet: str | None = None
    shared_controls: bool = False
    independent: bool = False
    columns: Mapping[str, str] = dataclass_field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        for field in (*_USUAL_NAMES, "combine"):
            given = getattr(self, field)
            if given is None:
                given = ()
            several = isinstance(given, Iterable) and not isinstance(given, str)
            vars(self)[field] = tuple(map(str, given)) if several else (str(given),)
        vars(self)["digits"] = check_digits(self.digits)
        check_model_name(self.model)
        vars(self)["columns"] = {field: str(title) for field, title in (self.columns or {}).items()}
        for field in self.columns:
            if field not in _USUAL_NAMES:
                fields = ", ".join(_USUAL_NAMES)
                raise InputError(
                    f"{option('columns')}: there is no field {quoted(field)}; choose from {fields}"
                )
            if getattr(self, field):
                raise InputError(f"{option('columns')} and {option(field)} both give {field}; keep one")
        both = f"{option('shared_controls')} and {option('independent')}"
        if self.shared_controls and self.independent:
            raise InputError(f"{both} say opposite things; give one")
        if (self.shared_controls or self.independent) and not (self.combine or len(self.cases) > 1):
            raise InputError(
                f"{both} are about several studies; give {option('combine')}, or more than one {option('cases')}"
            )


class InputColumn(NamedTuple):
    """A column of the input, by its position and its title."""

    number: int
    title: str

    def __str__(self) -> str:
        return f"column {quoted(self.title)}"


class StudyColumns(NamedTuple):
    """Where one study's numbers come from. A total of None is in the carriers' own cell, as in 3/1000."""

    cases: InputColumn
    total_cases: InputColumn | int | None
    controls: InputColumn
    total_controls: InputColumn | int | None
    association: InputColumn | Fraction
    non_association: InputColumn | Fraction


@dataclass(frozen=True)
class Layout:
    """All that is needed to compute a row, in this process or another."""

    studies: tuple[StudyColumns, ...]
    groups: tuple[InputColumn, ...]
    association_ci: Fraction | None
    non_association_ci: Fraction | None
    model: str
    digits: int
    decimal_comma: bool
    shared_controls: bool
    independent: bool
    row_word: str
    """A file has lines, and a data frame has rows."""

    @cached_property
    def used_columns(self) -> frozenset[int]:
        """The numbers of the columns that give counts, targets or the variant."""
        sources = [*self.groups, *(source for study in self.studies for source in study)]
        return frozenset(source.number for source in sources if isinstance(source, InputColumn))

    @cached_property
    def _known_hypotheses(self) -> dict[tuple[int, ...], Hypotheses]:
        return {}

    def hypotheses(self, high: Fraction, low: Fraction) -> Hypotheses:
        """The hypotheses at these targets. Most files have few, so the first few are kept."""
        targets = high.as_integer_ratio() + low.as_integer_ratio()
        if not (found := self._known_hypotheses.get(targets)):
            found = Hypotheses(high, low, self.association_ci, self.non_association_ci, self.model)
            if len(self._known_hypotheses) < 256:
                self._known_hypotheses[targets] = found
        return found


def _spellings(forms: str, *groups: str) -> tuple[str, ...]:
    """Spell out each form of a name, with each of the words for a group in place of its star."""
    return tuple(form.replace("*", group) for form in forms.split() for group in groups)


_CARRIERS = "*_carriers carriers_* carriers_in_* n_*_carriers *_with_variant *_count"
_TOTALS = "total_* *_total n_total_* *_size *_denominator *_n n_* num_*"
_CASES, _CONTROLS = ("cases", "case"), ("controls", "control", "ctrls", "ctrl")
_USUAL_NAMES = {
    "cases": _spellings(_CARRIERS, *_CASES),
    "total_cases": _spellings(_TOTALS, *_CASES),
    "controls": _spellings(_CARRIERS, *_CONTROLS),
    "total_controls": _spellings(_TOTALS, *_CONTROLS),
    "association": ("association", "association_or", "target_or", "target_association", "target_odds_ratio"),
    "non_association": ("non_association", "non_association_or", "target_non_association"),
}
_DEFAULTS = {"association": Hypotheses.association, "non_association": Hypotheses.non_association}


def known_names(settings: Settings) -> list[str]:
    """The names by which the header row is found. A number given as a total is not one."""
    names = [name for field, usual in _USUAL_NAMES.items() for name in getattr(settings, field) or usual]
    names += [*_CASES, *_CONTROLS]
    return [*(name for name in names if not key(name).isdigit()), *settings.combine]


def _column(table: Table, number: int) -> InputColumn:
    return InputColumn(number, table.titles[number])


def _named_column(table: Table, name: str) -> InputColumn:
    return _column(table, table.position_of(name))


def _given_source(table: Table, field: str, text: str) -> InputColumn | int | Fraction:
    """Read a setting as the column that it names, or else as a number for the whole table."""
    if field in ("cases", "controls") or text in table.titles or text.strip()[:1] not in set("0123456789.+-"):
        return _named_column(table, text)
    with at(option(field)):
        if field in _DEFAULTS:
            return target(parse_number(text))
        check_group(field.removeprefix("total_"), 0, count(text))
        return count(text)


def _default_source(table: Table, field: str, sources: Mapping[str, object]) -> InputColumn | Fraction | None:
    """Find the column for a setting that was left out, among those that are not in use yet."""
    used = {name: source.title for name, source in sources.items() if isinstance(source, InputColumn)}
    group, names = field.removeprefix("total_"), _USUAL_NAMES[field]
    bare = {"cases": _CASES, "controls": _CONTROLS}.get(group, ())

    def says_carriers(title: str) -> bool:
        return "carrier" in key(title) or "variant" in key(title)

    # A column called `cases` holds the carriers, but beside `case_carriers` it holds the total.
    if group == field:
        is_bare = not any(says_carriers(table.titles[i]) for i in table.matching(names))
    else:
        is_bare = says_carriers(used[group])
    if is_bare:
        names += bare
    keys = set(map(key, names))
    locate = table.require if field in ("cases", "controls") else table.find
    number = locate(field, lambda title: key(title) in keys and title not in used.values())
    return _DEFAULTS.get(field) if number is None else _column(table, number)


def _study_columns(table: Table, settings: Settings, index: int, studies: int) -> StudyColumns:
    given = {}
    for field in _USUAL_NAMES:
        if texts := getattr(settings, field):
            given[field] = _given_source(table, field, texts[index % len(texts)])
    sources: dict[str, InputColumn | int | Fraction | None] = dict(given)
    for field in _USUAL_NAMES:
        if field not in sources:
            # Among several studies, a column of totals that nobody named could be any one's.
            unclear = studies > 1 and field.startswith("total") and field not in settings.columns
            sources[field] = None if unclear else _default_source(table, field, sources)
    for field, source in sources.items():
        if isinstance(source, InputColumn):
            table.use(field if studies == 1 or field not in given else f"{field}_{index + 1}", source.number)
    return StudyColumns(**sources)  # type: ignore[arg-type]


def _count_studies(settings: Settings) -> int:
    studies = max(len(settings.cases), 1)
    if max(len(settings.controls), 1) != studies and not settings.shared_controls:
        raise InputError(
            f"give {option('cases')} and {option('controls')} once for each study, "
            f"or {option('shared_controls')} if they have the same controls"
        )
    for field in _USUAL_NAMES:
        if len(getattr(settings, field)) not in (0, 1, studies):
            raise InputError(f"give {option(field)} once, or once for each {option('cases')}")
    return studies


def find_layout(table: Table, settings: Settings) -> Layout:
    """Find each study's columns. Whatever would fail every row is refused here, before any row is read."""
    total = _count_studies(settings)
    studies = tuple(_study_columns(table, settings, index, total) for index in range(total))
    controls = [study.controls for study in studies]
    carriers = [
        *(study.cases for study in studies),
        *(set(controls) if settings.shared_controls else controls),
    ]
    for column in carriers:
        if carriers.count(column) > 1:
            raise table.error(table.header_line, column.number, "the same carriers are counted twice")
    high_level = optional_level("association_ci", settings.association_ci)
    low_level = optional_level("non_association_ci", settings.non_association_ci)
    groups = tuple(_named_column(table, name) for name in settings.combine)
    for number, column in enumerate(groups, 1):
        table.use("variant" if len(groups) == 1 else f"variant_{number}", column.number)
    layout = Layout(
        studies,
        groups,
        high_level,
        low_level,
        settings.model,
        settings.digits,
        table.decimal_comma,
        settings.shared_controls,
        settings.independent,
        "line" if table.header_line else "row",
    )
    for study in studies:
        if isinstance(study.association, Fraction) and isinstance(study.non_association, Fraction):
            layout.hypotheses(study.association, study.non_association)
    return layout
