"""The form for one variant: its fields, what is wrong with each, and the call of `assess` that they make."""

from collections.abc import Callable, Iterator

from exactgeom.errors import InputError
from ps4.cohorts.studies import enrichment_factor
from ps4.likelihood.inputs import Hypotheses, check_group, count, level, target
from ps4.statistics.display import SHOWN_DIGITS
from ps4.verdicts.assessment import Assessment, assess
from ps4.verdicts.points import stated_points
from ps4.web.fields import (
    ALLELE_FIELDS,
    DESIGN_FIELDS,
    METHOD_FIELDS,
    OVERLAP_FIELD,
    RULE_FIELDS,
    Form,
    FormField,
    Problem,
    common_settings,
)
from ps4.web.widgets import sentence

__all__ = [
    "COUNTS",
    "FIELDS",
    "FURTHER_TARGETS",
    "NAME",
    "SECTIONS",
    "STUDY_EXTRAS",
    "TARGETS",
    "assess_form",
    "field_problems",
    "further_targets",
]

NAME = FormField("variant", "Variant's name", "optional, for the record", is_wide=True)
COUNTS = (
    FormField("cases", "Case carriers"),
    FormField("total_cases", "Total cases"),
    FormField("controls", "Control carriers"),
    FormField("total_controls", "Total controls"),
)
STUDY_EXTRAS = (
    FormField("enrichment", "Enrichment factor", "none", is_wide=True),
    FormField("case_homozygotes", "Case homozygotes", "with alleles"),
    FormField("control_homozygotes", "Control homozygotes", "with alleles"),
    FormField("case_people", "Cases tested", "on X or Y"),
    FormField("control_people", "Controls tested", "on X or Y"),
)
TARGETS = (
    FormField("association", "Association: odds ratio at least", "5"),
    FormField("non_association", "Non-association: odds ratio at most", "1"),
)
FURTHER_TARGETS = FormField(
    "compare_association", "Further targets of association", "such as 2; 3", is_wide=True
)
SECTIONS = {
    "Further targets, panel's rules and other evidence": (
        FURTHER_TARGETS,
        *RULE_FIELDS,
        FormField("other_points", "Points of other evidence", "none", is_wide=True),
    ),
    "Method": (FormField("chromosome", "Chromosome", "if not in the name", is_wide=True), *METHOD_FIELDS),
}
FIELDS = (
    NAME,
    *COUNTS,
    *STUDY_EXTRAS,
    *ALLELE_FIELDS,
    *DESIGN_FIELDS,
    OVERLAP_FIELD,
    *TARGETS,
    *(one for section in SECTIONS.values() for one in section),
)

_EXAMPLE_NAME = "An example with made-up counts"


def further_targets(text: str) -> list[str]:
    """A comma may be a decimal mark, so it parts targets only when a space follows it."""
    return text.replace(", ", " ").replace(";", " ").split()


_PARSERS: dict[str, Callable[[str], object]] = {
    **{one.name: count for one in (*COUNTS, *STUDY_EXTRAS)},
    "enrichment": enrichment_factor,
    "association": target,
    "non_association": target,
    "compare_association": lambda text: [target(part) for part in further_targets(text)],
    "min_carriers": count,
    "max_points": stated_points,
    "other_points": stated_points,
    "association_ci": level,
    "non_association_ci": level,
}


def _problem(name: str, study: int, check: Callable[..., object], *values: object) -> Iterator[Problem]:
    try:
        check(*values)
    except InputError as error:
        yield Problem(name, study, sentence(error))


def _group_problems(form: Form, group: str) -> Iterator[Problem]:
    pairs = zip(form.texts(group), form.texts(f"total_{group}"), strict=True)
    for study, (carriers, total) in enumerate(pairs):
        bad_total = list(_problem(f"total_{group}", study, check_group, group, 0, count(total)))
        yield from bad_total or _problem(group, study, check_group, group, count(carriers), count(total))


def _targets(form: Form) -> tuple[str, str]:
    high, low = (form.text(one.name) or one.hint for one in TARGETS)
    return high, low


def field_problems(form: Form) -> list[Problem]:
    """Return a message for each field that is at fault. Fields are compared only once each can be read."""
    required = [one.name for one in COUNTS]
    problems = [
        problem
        for name, parse in _PARSERS.items()
        for study, text in enumerate(form.texts(name))
        if text or name in required
        for problem in _problem(name, study, parse, text)
    ]
    return problems or [
        *_group_problems(form, "cases"),
        *_group_problems(form, "controls"),
        *_problem("association", 0, Hypotheses, *_targets(form)),
    ]


def assess_form(form: Form) -> Assessment:
    """Weigh the variant, as `ps4 calc` would with the same options."""
    high, low = _targets(form)
    settings = common_settings(form)
    settings |= {one.name: [text or None for text in form.texts(one.name)] for one in STUDY_EXTRAS}
    settings |= {name: form.text(name) or None for name in ("variant", "chromosome", "other_points")}
    if form.text("example"):
        settings["variant"] = settings["variant"] or _EXAMPLE_NAME
    studies = zip(*(form.texts(one.name) for one in COUNTS), strict=True)
    targets = [high, *further_targets(form.text("compare_association"))]
    return assess(studies, targets, low, SHOWN_DIGITS, **settings)  # type: ignore[arg-type]
