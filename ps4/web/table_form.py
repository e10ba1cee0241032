"""The form for a table: its fields, and the `Settings` that they make."""

from pathlib import Path
from typing import NamedTuple

from exactgeom.errors import InputError, option
from ps4.batch import Settings
from ps4.batch.source import Source
from ps4.web.fields import (
    ALLELE_FIELDS,
    DESIGN_FIELDS,
    METHOD_FIELDS,
    OVERLAP_FIELD,
    RULE_FIELDS,
    Form,
    FormField,
    common_settings,
)
from ps4.web.variant_form import FURTHER_TARGETS, further_targets

__all__ = [
    "CONTROLS_FILE",
    "COUNTS",
    "FIELDS",
    "GROUPING",
    "JOIN",
    "MAX_LINES",
    "SECTIONS",
    "SHEETS",
    "STUDY_EXTRAS",
    "TARGETS",
    "UNLISTED",
    "Upload",
    "settings_of",
]

MAX_LINES = 250_000
_BY_NAME = "Find by name"


class Upload(NamedTuple):
    """Where a file is on the server, and what its owner calls it."""

    path: Path
    name: str


CONTROLS_FILE = FormField("controls_from", "Table of controls")
SHEETS = (
    FormField("sheet", "Sheet", "Find the sheets with counts", "sheet", is_wide=True),
    FormField("all_sheets", "Read every sheet, even if their columns differ", kind="check", is_wide=True),
)
COUNTS = (
    FormField("cases", "Case carriers", _BY_NAME, "column", is_wide=True),
    FormField("total_cases", "Total cases", _BY_NAME, "column or number", is_wide=True),
    FormField("controls", "Control carriers", _BY_NAME, "column", is_wide=True),
    FormField("total_controls", "Total controls", _BY_NAME, "column or number", is_wide=True),
)
STUDY_EXTRAS = (
    FormField("enrichment", "Enrichment factor", "None", "column or number", is_wide=True),
    FormField("case_homozygotes", "Case homozygotes", _BY_NAME, "column"),
    FormField("control_homozygotes", "Control homozygotes", _BY_NAME, "column"),
    FormField("case_people", "Cases tested", "From AN", "column or number"),
    FormField("control_people", "Controls tested", "From AN", "column or number"),
)
TARGETS = (
    FormField("association", "Association", "By name, or 5", "column or number"),
    FormField("non_association", "Non-association", "By name, or 1", "column or number"),
)
GROUPING = (
    FormField("combine", "Add rows with the same", "Do not add", "column"),
    FormField("combine_also", "And the same", "Nothing else", "column"),
)
UNLISTED = FormField(
    "unlisted",
    "A laboratory or an ancestry with no row for a variant",
    kind="choice",
    choices={"": "Stop and ask", "zero": "Has no carriers (zero)", "untested": "Was not tested (untested)"},
    is_wide=True,
)
JOIN = (
    FormField("on", "Join on", _BY_NAME, "column"),
    FormField(
        "population", "Ancestry of the patients", "such as nfe, a column's title, or all", is_wide=True
    ),
    FormField("transcript", "Their transcript, if it is the export's", "such as NM_007294", is_wide=True),
)
_OTHER_COLUMNS = (
    FormField("case_heterozygotes", "Case heterozygotes", _BY_NAME, "column"),
    FormField("control_heterozygotes", "Control heterozygotes", _BY_NAME, "column"),
    FormField("case_hemizygotes", "Case hemizygotes", _BY_NAME, "column"),
    FormField("control_hemizygotes", "Control hemizygotes", _BY_NAME, "column"),
    FormField("chromosome", "Chromosome", _BY_NAME, "column"),
    FormField("position", "Position", _BY_NAME, "column"),
    FormField("reference", "Reference allele", _BY_NAME, "column"),
    FormField("alternate", "Alternate allele", _BY_NAME, "column"),
    FormField("gene", "Gene", _BY_NAME, "column"),
    FormField("study", "Laboratory or study", _BY_NAME, "column"),
)
_OTHER_POINTS = FormField(
    "other_points", "Points of other evidence", "None", "column or number", is_wide=True
)
SECTIONS = {
    "Further targets, panel's rules and other evidence": (FURTHER_TARGETS, *RULE_FIELDS, _OTHER_POINTS),
    "Other columns": _OTHER_COLUMNS,
    "Method": METHOD_FIELDS,
}
FIELDS = (
    CONTROLS_FILE,
    *SHEETS,
    *COUNTS,
    *STUDY_EXTRAS,
    *ALLELE_FIELDS,
    *DESIGN_FIELDS,
    OVERLAP_FIELD,
    *TARGETS,
    *GROUPING,
    UNLISTED,
    *JOIN,
    *(one for section in SECTIONS.values() for one in section),
)


def _chosen(form: Form, field: FormField) -> list[str]:
    """Return the column's title or the typed number, for each study. It is blank where neither was chosen."""
    values = []
    for study, choice in enumerate(form.texts(field.name)):
        if choice != "number":
            values.append(choice.removeprefix("column:"))
        elif number := form.texts(f"{field.name}_number")[study]:
            values.append(number)
        else:
            raise InputError(f"{option(field.name)}: type the number")
    return values


def _for_each_study(form: Form, field: FormField) -> list[str]:
    """A blank is never left out, for the library would give one study's value to all the others."""
    values = _chosen(form, field)
    if not any(values) and (field.name != "cases" or len(values) == 1):
        return []
    if field.name == "enrichment":
        return [value or "1" for value in values]
    if not all(values):
        raise InputError(f"choose {option(field.name)} for each study")
    return values


def settings_of(form: Form, controls: Upload | None) -> Settings:
    """Return the settings that `ps4 batch` would have with the same options."""
    settings = common_settings(form)
    settings |= {one.name: _for_each_study(form, one) for one in (*COUNTS, *STUDY_EXTRAS, *TARGETS)}
    settings |= {
        "sheet": form.untrimmed("sheet") or None,
        "unlisted": form.text("unlisted") or None,
        "all_sheets": bool(form.text("all_sheets")),
        "combine": [title for one in GROUPING for title in _for_each_study(form, one)],
        "compare_association": further_targets(form.text(FURTHER_TARGETS.name)),
        "other_points": _chosen(form, _OTHER_POINTS)[0] or None,
        "columns": {one.name: title for one in _OTHER_COLUMNS for title in _for_each_study(form, one)},
    }
    if controls:
        settings |= {
            "controls_from": Source(*controls),
            "on": _for_each_study(form, JOIN[0]),
            "population": form.text("population") or None,
            "transcript": form.text("transcript") or None,
        }
    return Settings(**settings)  # type: ignore[arg-type]
