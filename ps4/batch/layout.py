"""Where a table keeps each study's counts and targets."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from exactgeom.errors import InputError, at, quoted
from exactgeom.io.numbers import parse_number
from exactgeom.io.tables import Table, key
from ps4.likelihood.inputs import MODELS, Hypotheses, check_group, check_model_name, count, level, target
from ps4.likelihood.precision import bits_for

__all__ = ["Column", "Layout", "Settings", "StudyColumns", "find_layout", "known_names"]


@dataclass(frozen=True)
class Settings:
    """The options of `ps4 batch`. A total or a target is a column's name, or a number for the whole file.

    Each of the six sequences is empty for the usual names, or has one item a study, or one for all studies.
    """

    cases: Sequence[str] = ()
    total_cases: Sequence[str] = ()
    controls: Sequence[str] = ()
    total_controls: Sequence[str] = ()
    association: Sequence[str] = ()
    non_association: Sequence[str] = ()
    association_ci: str | None = None
    non_association_ci: str | None = None
    model: str = MODELS[0]
    combine: Sequence[str] = ()
    digits: int = 10
    sheet: str | None = None
    shared_controls: bool = False
    independent: bool = False

    def __post_init__(self) -> None:
        for field in (*_USUAL, "combine"):
            given = getattr(self, field)
            if given is None:
                given = ()
            several = isinstance(given, Iterable) and not isinstance(given, str)
            vars(self)[field] = tuple(map(str, given)) if several else (str(given),)
        bits_for(self.digits)
        check_model_name(self.model)
        if self.shared_controls and self.independent:
            raise InputError("--shared-controls and --independent say opposite things; give one")
        if (self.shared_controls or self.independent) and not (self.combine or len(self.cases) > 1):
            raise InputError(
                "--shared-controls and --independent are about several studies; give --combine, or repeat --cases"
            )


class Column(NamedTuple):
    number: int
    title: str

    def __str__(self) -> str:
        return f"column {quoted(self.title)}"


class StudyColumns(NamedTuple):
    """A total of None comes from the carriers' own cell, as in 3/1000."""

    cases: Column
    total_cases: Column | int | None
    controls: Column
    total_controls: Column | int | None
    association: Column | Fraction
    non_association: Column | Fraction


@dataclass(frozen=True)
class Layout:
    """All that is needed to compute a row, in this process or another."""

    studies: tuple[StudyColumns, ...]
    groups: tuple[Column, ...]
    association_ci: Fraction | None
    non_association_ci: Fraction | None
    model: str
    digits: int
    decimal_comma: bool
    shared_controls: bool
    independent: bool

    @cached_property
    def used_columns(self) -> frozenset[int]:
        """The numbers of the columns that give counts, targets or the variant."""
        parts = [*self.groups, *(part for study in self.studies for part in study)]
        return frozenset(part.number for part in parts if isinstance(part, Column))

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


def _usual(forms: str, *groups: str) -> tuple[str, ...]:
    return tuple(form.replace("*", group) for form in forms.split() for group in groups)


# In order of preference. `n_cases` means carriers, unless another column does.
_CARRIERS = "*_carriers carriers_* carriers_in_* n_*_carriers *_with_variant * *_count n_* num_*"
_TOTALS = "total_* *_total n_total_* *_size *_denominator *_n n_* num_*"
_CASES, _CONTROLS = ("cases", "case"), ("controls", "control", "ctrls", "ctrl")
_USUAL = {
    "cases": _usual(_CARRIERS, *_CASES),
    "total_cases": _usual(_TOTALS, *_CASES),
    "controls": _usual(_CARRIERS, *_CONTROLS),
    "total_controls": _usual(_TOTALS, *_CONTROLS),
    "association": ("association", "association_or", "target_or", "target_association", "target_odds_ratio"),
    "non_association": ("non_association", "non_association_or", "target_non_association"),
}
_DEFAULTS = {"association": Hypotheses.association, "non_association": Hypotheses.non_association}


def _flag(field: str) -> str:
    return "--" + field.replace("_", "-")


def known_names(settings: Settings) -> list[str]:
    """The names by which the header row is found. A number given as a total is not one."""
    names = [name for field, usual in _USUAL.items() for name in getattr(settings, field) or usual]
    return [*(name for name in names if not key(name).isdigit()), *settings.combine]


def _column(table: Table, number: int) -> Column:
    return Column(number, table.header[number])


def _named(table: Table, name: str) -> Column:
    """An exact title comes first, so that columns `n` and `N` can be told apart."""
    return _column(table, table.header.index(name) if table.header.count(name) == 1 else table.require(name))


def _given(table: Table, field: str, text: str) -> Column | int | Fraction:
    if field in ("cases", "controls") or text in table.header or text.strip()[:1] not in set("0123456789.+-"):
        return _named(table, text)
    with at(_flag(field)):
        if field in _DEFAULTS:
            return target(parse_number(text))
        check_group(field.removeprefix("total_"), 0, count(text))
        return count(text)


def _found(table: Table, field: str, parts: Mapping[str, object]) -> Column | Fraction | None:
    used = {name: key(part.title) for name, part in parts.items() if isinstance(part, Column)}
    group, names = field.removeprefix("total_"), _USUAL[field]
    if group != field and ("carrier" in used[group] or "variant" in used[group]):
        names += (group,)  # Beside `case_carriers`, `cases` is the total.
    number = table.find(*(name for name in names if key(name) not in used.values()))
    if number is None and field in ("cases", "controls"):
        try:
            table.require(field)
        except InputError as error:
            raise InputError(f"{error}. Name the column of carriers with {_flag(field)}") from None
    return _DEFAULTS.get(field) if number is None else _column(table, number)


def _study(table: Table, settings: Settings, index: int, studies: int) -> StudyColumns:
    given = {}
    for field in _USUAL:
        if texts := getattr(settings, field):
            given[field] = _given(table, field, texts[index % len(texts)])
    parts: dict[str, Column | int | Fraction | None] = dict(given)
    for field in _USUAL:
        if field not in parts:
            # Among several studies, a column of totals that nobody named could be any one's.
            unclear = studies > 1 and field.startswith("total")
            parts[field] = None if unclear else _found(table, field, parts)
    return StudyColumns(**parts)  # type: ignore[arg-type]


def _count_studies(settings: Settings) -> int:
    studies = max(len(settings.cases), 1)
    if max(len(settings.controls), 1) != studies and not settings.shared_controls:
        raise InputError(
            "give --cases and --controls once for each study, or --shared-controls if they have the same controls"
        )
    for field in _USUAL:
        if len(getattr(settings, field)) not in (0, 1, studies):
            raise InputError(f"give {_flag(field)} once, or once for each --cases")
    return studies


def find_layout(table: Table, settings: Settings) -> Layout:
    """Whatever would fail every row is refused here, before any is read."""
    total = _count_studies(settings)
    studies = tuple(_study(table, settings, index, total) for index in range(total))
    controls = [study.controls for study in studies]
    carriers = [
        *(study.cases for study in studies),
        *(set(controls) if settings.shared_controls else controls),
    ]
    for column in carriers:
        if carriers.count(column) > 1:
            raise table.error(table.header_line, column.number, "the same carriers are counted twice")
    levels = []
    for field in ("association_ci", "non_association_ci"):
        with at(_flag(field)):
            levels.append(None if getattr(settings, field) is None else level(getattr(settings, field)))
    groups = tuple(_named(table, name) for name in settings.combine)
    layout = Layout(
        studies,
        groups,
        levels[0],
        levels[1],
        settings.model,
        settings.digits,
        table.decimal_comma,
        settings.shared_controls,
        settings.independent,
    )
    for study in studies:
        if isinstance(study.association, Fraction) and isinstance(study.non_association, Fraction):
            layout.hypotheses(study.association, study.non_association)
    return layout
