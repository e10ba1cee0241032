"""Where a table keeps each study's counts and targets."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from exactgeom.errors import InputError, at, option
from exactgeom.io.reading.cells import key
from exactgeom.io.reading.tables import Table
from ps4.batch.cells import CellError, check_typed_total
from ps4.batch.columns import COUNT_TITLES, Finder, GroupColumns, InputColumn, find_group
from ps4.batch.join_columns import JoinColumns, ancestry_column, join_columns
from ps4.batch.locus import Loci, find_loci, gene_column
from ps4.batch.settings import PER_STUDY, Settings
from ps4.cohorts.studies import enriched, enrichment_factor
from ps4.likelihood.inputs import Hypotheses, optional_level, target
from ps4.verdicts.assessment import MAX_TARGETS
from ps4.verdicts.panel import PanelRules
from ps4.verdicts.points import stated_points

__all__ = ["Layout", "StudyColumns", "Weighing", "find_layout", "known_names"]

_TARGET_TITLES = {
    "association": ("association", "association_or", "target_or", "target_association", "target_odds_ratio"),
    "non_association": ("non_association", "non_association_or", "target_non_association"),
}
_STUDY_TITLE = re.compile(
    r"(study|lab|laboratory|cohort|cent(re|er)|hospital|clinic|institution|dataset|source)(name|id|code)?"
)


class StudyColumns(NamedTuple):
    """Where one study's numbers come from. Controls of None come from another table."""

    cases: GroupColumns
    controls: GroupColumns | None
    association: InputColumn | Fraction
    non_association: InputColumn | Fraction
    enrichment: InputColumn | Fraction | None

    @property
    def groups(self) -> list[GroupColumns]:
        return [self.cases, self.controls] if self.controls else [self.cases]


@dataclass(frozen=True, eq=False)
class Weighing:
    """The settings that hold for every variant. Results are cached under it, so it is quick to hash."""

    digits: int
    rules: PanelRules
    compared_targets: tuple[Fraction, ...]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Weighing) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return self.digits


@dataclass(frozen=True)
class Layout:
    """All that is needed to compute a row, in this process or another."""

    studies: tuple[StudyColumns, ...]
    groups: tuple[InputColumn, ...]
    """The columns that name a variant whose rows are weighed together."""
    join: JoinColumns | None
    loci: Loci
    gene: InputColumn | None
    study: InputColumn | None
    ancestry: InputColumn | None
    other_points: InputColumn | Fraction | None
    association_ci: Fraction | None
    non_association_ci: Fraction | None
    model: str
    index_case: bool
    sex: str | None
    unlisted: str | None
    weighing: Weighing
    decimal_comma: bool
    shared_controls: bool
    independent: bool
    row_word: str
    """A file has lines, and a data frame has rows."""

    @cached_property
    def has_totals(self) -> bool:
        """Whether a variant may have several studies."""
        return len(self.studies) > 1 or bool(self.groups)

    @property
    def keys(self) -> tuple[InputColumn, ...]:
        """The columns that are joined to a table of controls."""
        return self.join.names if self.join else ()

    @property
    def shares_controls(self) -> bool:
        """Whether a cohort with no carrier among its cases still has controls that bear on the variant."""
        return self.shared_controls or self.join is not None

    @property
    def variant_columns(self) -> list[InputColumn]:
        """The columns that are about a row's variant and its controls, and not about its cohort."""
        transcript = self.join.transcript if self.join else None
        controls = self.studies[0].controls or ()
        sources = [
            *self.groups,
            *self.keys,
            *self.loci.own,
            *self.loci.names,
            self.gene,
            transcript,
            self.other_points,
            *controls,
        ]
        return [source for source in sources if isinstance(source, InputColumn)]

    @cached_property
    def count_columns(self) -> frozenset[int]:
        """The numbers of the columns that give counts."""
        sources = [source for study in self.studies for group in study.groups for source in group]
        return frozenset(source.number for source in sources if isinstance(source, InputColumn))

    @cached_property
    def used_columns(self) -> frozenset[int]:
        """The numbers of the columns that give counts, targets or the variant."""
        sources = [*self.groups, *(source for study in self.studies for source in study)]
        return self.count_columns | {source.number for source in sources if isinstance(source, InputColumn)}

    @cached_property
    def _known_hypotheses(self) -> dict[tuple[int, ...], Hypotheses]:
        return {}

    def hypotheses(self, high: Fraction, low: Fraction) -> Hypotheses:
        """The hypotheses at these targets. Most files have few, so the first few are kept."""
        targets = high.as_integer_ratio() + low.as_integer_ratio()
        if not (found := self._known_hypotheses.get(targets)):
            found = Hypotheses(
                high, low, self.association_ci, self.non_association_ci, self.model, self.index_case
            )
            if len(self._known_hypotheses) < 256:
                self._known_hypotheses[targets] = found
        return found


def known_names(settings: Settings) -> set[str]:
    """The keys of the titles by which the header row is found. A number given as a total is not one."""
    names = [name for field in (*PER_STUDY, "combine", "on") for name in getattr(settings, field)]
    names += [*settings.columns.values(), *COUNT_TITLES]
    names += [title for titles in _TARGET_TITLES.values() for title in titles]
    return {key(name) for name in names if key(name) and not key(name).isdigit()}


def _target(finder: Finder, field: str) -> InputColumn | Fraction:
    default: Fraction = getattr(Hypotheses, field)
    return finder.given(field, target) or finder.usual(field, _TARGET_TITLES[field]) or default


def _study_columns(finder: Finder) -> StudyColumns:
    settings, table = finder.settings, finder.table
    # A column that the user has named for one field is not found by its usual name for another.
    named = {
        *settings.columns.values(),
        *(title for field in PER_STUDY for title in getattr(settings, field)),
    }
    if not settings.control_tables:
        finder.taken.update(i for i, title in enumerate(table.titles) if title in named)
    return StudyColumns(
        find_group(finder, "cases"),
        None if settings.control_tables else find_group(finder, "controls"),
        _target(finder, "association"),
        _target(finder, "non_association"),
        finder.given("enrichment", enrichment_factor),
    )


def _refuse_double_counting(table: Table, layout: Layout) -> None:
    controls = [study.controls.column for study in layout.studies if study.controls]
    carriers = [
        *(study.cases.column for study in layout.studies),
        *(set(controls) if layout.shared_controls else controls),
    ]
    for column in carriers:
        if carriers.count(column) > 1:
            raise table.error(table.header_line, column.number, "the same carriers are counted twice")
    test = layout.studies[0].cases.test
    if test and layout.groups and test not in layout.groups:
        remedy = option("combine", test.title)
        raise InputError(f"{table.name}: PLINK's tests of a variant are all of the same people; add {remedy}")


def _refuse_faults_of_every_row(table: Table, layout: Layout) -> None:
    for study in layout.studies:
        if isinstance(study.non_association, Fraction):
            for high in (study.association, *layout.weighing.compared_targets):
                if isinstance(high, Fraction):
                    factor = study.enrichment if isinstance(study.enrichment, Fraction) else None
                    enriched(layout.hypotheses(high, study.non_association), factor)
        for group in study.groups:
            for row in table.sample:
                try:
                    if len(row.cells) == len(table.titles) and not row.cells[0].startswith("#"):
                        check_typed_total(row.cells, group, layout.decimal_comma)
                except CellError as error:
                    raise InputError(f"{table.name}, {layout.row_word} {row.line}, {error}") from None


def _compared_targets(settings: Settings) -> tuple[Fraction, ...]:
    if len(settings.compare_association) >= MAX_TARGETS:
        raise InputError(f"the targets of association are past the limit of {MAX_TARGETS}")
    with at("a further target of association"):
        return tuple(dict.fromkeys(map(target, settings.compare_association)))


def find_layout(table: Table, settings: Settings) -> Layout:
    """Find each study's columns. Whatever would fail every row is refused here, before any row is read."""
    studies = tuple(_study_columns(Finder(table, settings, index)) for index in range(settings.studies))
    groups = []
    for number, title in enumerate(settings.combine, 1):
        position = table.use(
            "variant" if len(settings.combine) == 1 else f"variant_{number}", table.position_of(title)
        )
        groups.append(InputColumn(position, table.titles[position]))
    finder = Finder(table, settings)
    join = join_columns(finder) if settings.control_tables else None
    if join and join.by_ancestry and not groups:
        groups = list(join.names)
    if not groups and len(studies) == 1:
        settings.refuse_options_of_several_studies()
    titles = [title for title in table.titles if _STUDY_TITLE.fullmatch(key(title))]
    unused = [column for column in finder.candidates(titles) if column not in groups]
    ancestry = ancestry_column(finder)
    layout = Layout(
        studies,
        tuple(groups),
        join,
        find_loci(finder),
        gene_column(finder),
        finder.named("study") or next(iter(unused), None),
        None if ancestry in groups else ancestry,
        finder.given("other_points", stated_points),
        optional_level("association_ci", settings.association_ci),
        optional_level("non_association_ci", settings.non_association_ci),
        settings.model,
        settings.index_case,
        settings.sex,
        settings.unlisted,
        Weighing(settings.digits, settings.rules, _compared_targets(settings)),
        table.decimal_comma,
        settings.shared_controls,
        settings.independent,
        "line" if table.header_line else "row",
    )
    _refuse_double_counting(table, layout)
    _refuse_faults_of_every_row(table, layout)
    return layout
