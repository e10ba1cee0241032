"""The options of a batch."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields

from exactgeom.errors import InputError, option, quoted
from exactgeom.io.numbers import Number
from ps4.batch.source import Source
from ps4.cohorts.groups import check_sex
from ps4.cohorts.independence import check_overlap_options
from ps4.likelihood.inputs import MODELS, check_flag, check_model_name
from ps4.likelihood.precision import check_digits
from ps4.verdicts.panel import PanelRules

__all__ = ["FIELDS", "PER_STUDY", "Settings"]

PER_STUDY = (
    "cases",
    "total_cases",
    "controls",
    "total_controls",
    "association",
    "non_association",
    "enrichment",
    "case_homozygotes",
    "control_homozygotes",
    "case_people",
    "control_people",
)
"""The settings that are given once for all the studies, or once for each."""

FIELDS = (
    *PER_STUDY,
    "case_heterozygotes",
    "control_heterozygotes",
    "case_hemizygotes",
    "control_hemizygotes",
    "other_points",
    "chromosome",
    "position",
    "reference",
    "alternate",
    "gene",
    "study",
    "transcript",
)
"""What `columns` can assign a column to."""


def _as_tuple(given: object) -> tuple[object, ...]:
    if given is None:
        return ()
    return tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)


@dataclass(frozen=True)
class Settings:
    """How to read and weigh a table. These are the options of `ps4 batch`.

    A setting that takes a sequence has one value for all studies, or one for each. Counts and targets that are
    left out are found by the usual names.

    Attributes
    ----------
    cases, controls : str or sequence of str
        The column of carriers, whose cells are k or k/N.
    total_cases, total_controls : str, int or a sequence of them
        The column of the group's size, or one size for the whole table. With `controls_from`, a number of
        controls is the most people among whom a variant is absent; on X and Y, it is those of the patients' sex.
    association, non_association : str, number or a sequence of them
        The column of the target odds ratio, or one target for the whole table. With one study to a row, further
        targets of association are weighed beside the first.
    association_ci, non_association_ci, model, index_case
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
    all_sheets : bool
        Whether to read every sheet that fits, even if their columns differ.
    case_alleles, control_alleles : bool
        Whether that group's counts are AC/AN, where the titles do not say so.
    case_homozygotes, control_homozygotes : str or sequence of str
        The column of the homozygotes among those alleles.
    case_people, control_people : str, int or a sequence of them
        The column or the number of the people whose alleles were counted. On X and Y it cannot be had from AN.
    controls_from : path, open file, data frame, or a list of them
        A table of controls, such as a gnomAD export, to join to the rows.
    on : str or sequence of str
        The column to join on: HGVS, or position and alleles. Four columns are chromosome, position and alleles.
    population : str, optional
        The ancestry group of the controls, by its name or its code, such as "nfe"; or "all"; or the column that
        gives each row's own, whose rows are then a variant's strata. An export that has such groups needs it.
    transcript : str, optional
        The transcript that the rows' changes are named on, such as "NM_007294". It says that this is the export's.
    sex : {"male", "female", "both"}, optional
        On X and Y, the sex of the cases, and so of the controls.
    unlisted : {"zero", "untested"}, optional
        What it means when a laboratory or an ancestry has no row for a variant.
    enrichment : str, number or a sequence of them
        The column or the number that multiplies the target of association.
    compare_association : number or sequence of numbers
        Further targets of association, to weigh beside the first.
    min_carriers, max_points : number, optional
        A panel's own rules, as in `ps4.PanelRules`.
    other_points : str or number, optional
        The column or the number of the points of other evidence, for a total and a class.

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
    columns: Mapping[str, str] = field(default_factory=dict, hash=False)
    all_sheets: bool = False
    case_alleles: bool = False
    control_alleles: bool = False
    case_homozygotes: Sequence[str] = ()
    control_homozygotes: Sequence[str] = ()
    case_people: Sequence[str] = ()
    control_people: Sequence[str] = ()
    controls_from: object = ()
    on: Sequence[str] = ()
    population: str | None = None
    enrichment: Sequence[str] = ()
    compare_association: Sequence[str] = ()
    min_carriers: Number | None = None
    max_points: Number | None = None
    other_points: Number | None = None
    index_case: bool = True
    transcript: str | None = None
    sex: str | None = None
    unlisted: str | None = None

    def __post_init__(self) -> None:
        for name in (*PER_STUDY, "combine", "on", "compare_association"):
            vars(self)[name] = tuple(map(str, _as_tuple(getattr(self, name))))
        tables = self.controls_from
        if not isinstance(tables, list | tuple):
            tables = () if tables is None else (tables,)
        vars(self).update(
            controls_from=tuple(table if isinstance(table, Source) else Source(table) for table in tables),
            columns={name: str(title) for name, title in (self.columns or {}).items()},
            digits=check_digits(self.digits),
            index_case=check_flag("index_case", self.index_case),
            sex=check_sex(self.sex),
        )
        if self.studies == 1 and len(self.association) > 1:
            first, *others = self.association
            vars(self).update(association=(first,), compare_association=(*others, *self.compare_association))
        check_model_name(self.model)
        self._check_columns()
        self._check_studies()
        self._check_join()
        vars(self)["_rules"] = PanelRules(self.min_carriers, self.max_points)

    @property
    def studies(self) -> int:
        """The number of studies in each row."""
        return max(len(self.cases), 1)

    @property
    def rules(self) -> PanelRules:
        """The panel's own rules."""
        return vars(self)["_rules"]  # type: ignore[no-any-return]

    @property
    def control_tables(self) -> tuple[Source, ...]:
        """The tables of `controls_from`."""
        return self.controls_from  # type: ignore[return-value]

    def _check_columns(self) -> None:
        for name in self.columns:
            if name not in FIELDS:
                choices = ", ".join(FIELDS)
                raise InputError(
                    f"{option('columns')}: there is no field {quoted(name)}; choose from {choices}"
                )
            if name != "transcript" and _as_tuple(getattr(self, name, None)):
                raise InputError(f"{option('columns')} and {option(name)} both give {name}; keep one")
        if self.all_sheets and self.sheet is not None:
            raise InputError(f"give {option('sheet')} or {option('all_sheets')}, not both")

    def _check_studies(self) -> None:
        check_overlap_options(self.shared_controls, self.independent)
        if self.unlisted not in (None, "zero", "untested"):
            raise InputError(
                f"{option('unlisted')} is {quoted(str(self.unlisted))} but must be zero or untested"
            )
        if not (self.combine or self.studies > 1 or self.population):
            self.refuse_options_of_several_studies()
        if max(len(self.controls), 1) != self.studies and not self.shared_controls:
            raise InputError(
                f"give {option('cases')} and {option('controls')} once for each study, "
                f"or {option('shared_controls')} if they have the same controls"
            )
        for name in PER_STUDY:
            if len(getattr(self, name)) not in (0, 1, self.studies):
                raise InputError(f"give {option(name)} once, or once for each {option('cases')}")

    def refuse_options_of_several_studies(self) -> None:
        """Call this where each variant has one study."""
        for name in ("shared_controls", "independent", "unlisted"):
            if getattr(self, name):
                raise InputError(
                    f"{option(name)} and its kin are about several studies; give {option('combine')}, "
                    f"or more than one {option('cases')}"
                )

    def _check_join(self) -> None:
        if not self.control_tables:
            for name in ("on", "population", "transcript"):
                if getattr(self, name) not in (None, ()):
                    raise InputError(f"{option(name)} needs {option('controls_from')}")
        elif self.independent or max(len(self.controls), len(self.total_controls)) > 1:
            raise InputError(
                f"with {option('controls_from')}, all of a variant's studies have the same controls; "
                f"give {option('shared_controls')} to pool their cases"
            )

    def changed(self) -> dict[str, object]:
        """Return the settings that differ from their defaults, as plain values."""
        given = {
            one.name: getattr(self, one.name)
            for one in fields(self)
            if getattr(self, one.name) != one.default
        }
        given["controls_from"] = tuple(table.name for table in self.control_tables)
        given["columns"] = tuple(f"{name}={title}" for name, title in self.columns.items())
        return {
            name: value if isinstance(value, bool | tuple) else str(value)
            for name, value in given.items()
            if value != ()
        }
