"""The columns that a batch adds, and their values for a variant's studies."""

from fractions import Fraction
from functools import lru_cache

from exactgeom.io.numbers import Numeral, decimal_text
from ps4.batch.layout import Layout, Weighing
from ps4.cohorts.studies import Study
from ps4.likelihood.bigfloat import points_text
from ps4.verdicts.classification import classify
from ps4.verdicts.combination import total_values
from ps4.verdicts.fields import FIELDS, Field, as_text
from ps4.verdicts.panel import NO_RULES
from ps4.verdicts.study import Evidence, study_values
from ps4.verdicts.weighing import lower_target, weigh_studies

__all__ = ["USED_COUNTS", "result_columns", "total_fields", "verdict_fields"]

_BY_STUDY = ("points", "applied_points", "withheld")
USED_COUNTS = ("used_cases", "used_total_cases", "used_controls", "used_total_controls")
_TOTAL = ("studies", "studies_withheld", "study_counts", "study_points", "left_out")
_BY_TARGET = ("points", "applied_points", "strength", "withheld")
_CLASS = ("total_points", "posterior", "classification")

type Fields = dict[str, Field]


def _at_target(name: str, target: Fraction) -> str:
    return f"{name}_at_{decimal_text(target, 15)}"


@lru_cache(maxsize=64)
def _study_columns(number: int) -> tuple[str, ...]:
    return tuple(f"{name}_{number}" for name in _BY_STUDY)


def result_columns(layout: Layout) -> list[str]:
    """Return the columns that a table's layout adds to its own, but for the settings and the error."""
    columns = [name for name in FIELDS if name != "index_case"]
    if layout.has_totals:
        columns += ["p_heterogeneity", *_TOTAL]
    elif layout.keys or any(group.is_converted for group in layout.studies[0].groups):
        columns += USED_COUNTS
    if len(layout.studies) > 1 and not layout.groups:
        columns += [name for i, _ in enumerate(layout.studies, 1) for name in _study_columns(i)]
    classes = () if layout.other_points is None else _CLASS
    columns += classes
    columns += [
        _at_target(name, target)
        for target in layout.weighing.compared_targets
        for name in (*_BY_TARGET, *classes)
    ]
    if layout.keys:
        columns.append("controls_match")
    return [*columns, "try_association", "notes", "index_case"]


# Rare variants repeat the same few tables. The caches are bounded, so memory stays flat.
@lru_cache(maxsize=4096)
def verdict_fields(studies: tuple[Study, ...], weighing: Weighing, other_points: Fraction | None) -> Fields:
    """Return the verdict at each target. A lone study keeps the statistics of its own table."""
    digits = weighing.digits
    result = weigh_studies(studies, weighing.rules, digits)
    fields = as_text(study_values(result) if isinstance(result, Evidence) else total_values(result), digits)
    if lower := lower_target(studies, result):
        fields["try_association"] = decimal_text(lower)
    if other_points is not None:
        fields |= as_text(vars(classify(result, other_points)), digits)
    for target in weighing.compared_targets:
        alone = Weighing(digits, weighing.rules, ())
        other = verdict_fields(tuple(study.at(target) for study in studies), alone, other_points)
        fields |= {_at_target(name, target): other.get(name) for name in (*_BY_TARGET, *_CLASS)}
    return fields


@lru_cache(maxsize=4096)
def _study_fields(study: Study, digits: int) -> tuple[str, str, str | None]:
    """Return the fields of _BY_STUDY, for a study on its own."""
    result = weigh_studies([study], NO_RULES, digits)
    return points_text(result.points, digits), points_text(result.applied_points, digits), result.withheld


@lru_cache(maxsize=4096)
def total_fields(
    studies: tuple[Study, ...],
    side_by_side: tuple[Study | None, ...],
    weighing: Weighing,
    other_points: Fraction | None,
) -> Fields:
    """Return the verdict on a total, what it is made of, and each of the studies that stand side by side."""
    alone = [_study_fields(study, weighing.digits) for study in studies]
    fields = verdict_fields(studies, weighing, other_points) | {
        "studies": Numeral(len(studies)),
        "studies_withheld": Numeral(sum(withheld is not None for _, _, withheld in alone)),
        "study_counts": "; ".join(["{}/{} against {}/{}".format(*study.counts) for study in studies]),
        "study_points": "; ".join([points for points, _, _ in alone]),
    }
    for number, study in enumerate(side_by_side, 1):
        if study:
            fields.update(zip(_study_columns(number), _study_fields(study, weighing.digits), strict=True))
    return fields
