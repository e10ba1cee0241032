"""The job that weighs one variant, and lays out what `ps4 calc` would print."""

import base64
import io
from copy import replace
from pathlib import Path

from htmltools import Tag, TagList, tags

from exactgeom.errors import InputError, options_named
from ps4.figures import forest_figure, likelihood_figure
from ps4.reports import calculation
from ps4.verdicts import wording
from ps4.verdicts.assessment import Assessment
from ps4.verdicts.combination import Combined
from ps4.verdicts.study import Evidence, sensitivity
from ps4.web.fields import Form, failure, option_names, problems_named
from ps4.web.jobs import Message, Send
from ps4.web.variant_form import FIELDS, assess_form, field_problems
from ps4.web.widgets import html_table, sentence

__all__ = ["weigh_variant"]

_RECORD_DIGITS = 30
_EXAMPLE = "This is an example. Its counts are made up, and are not those of any variant."


def _picture(result: Evidence | Combined) -> Tag:
    if isinstance(result, Evidence):
        figure = likelihood_figure(result)
        figure.set_size_inches(5.6, 4.8)  # Small enough that its text can be read on a phone.
        description = "The likelihood curve over the odds ratio, with the area under each hypothesis shaded"
    else:
        figure = forest_figure(result)
        description = "A forest plot of each study's odds ratio and interval, and of their common odds ratio"
    picture = io.BytesIO()
    figure.savefig(picture, format="svg")
    source = f"data:image/svg+xml;base64,{base64.b64encode(picture.getvalue()).decode()}"
    image = tags.img(src=source, alt=description)
    if isinstance(result, Evidence):
        return tags.figure(image)
    return tags.figure(image, class_="wide", tabindex="0")


def _study_parts(result: Evidence, assessment: Assessment) -> TagList:
    sections = calculation.study_sections(result, assessment)
    formula, *others = (html_table([title], rows) for title, rows in sections.items())
    changes = wording.sensitivity_rows(sensitivity(result), result.digits)
    return TagList(formula, _picture(result), *others, html_table(wording.SENSITIVITY_HEADER, changes))


def _total_parts(result: Combined) -> TagList:
    studies = html_table(*calculation.studies_table(result))
    return TagList(studies, tags.p(calculation.total_sentence(result)), _picture(result))


def _report(assessment: Assessment, is_example: bool) -> TagList:
    result = assessment.evidence
    headline, *remarks = calculation.opening_sentences(assessment)
    return TagList(
        tags.p(_EXAMPLE, id="example", class_="alert alert-info") if is_example else None,
        tags.div(
            tags.p(assessment.variant, class_="fw-bold") if assessment.variant else None,
            tags.h2(headline, class_="h5"),
            *map(tags.p, remarks),
            id="verdict",
            class_="alert alert-warning" if remarks else "alert alert-secondary",
        ),
        tags.h3("For the variant's file", class_="h6 fw-bold"),
        tags.p(assessment.record, id="record"),
        html_table(*calculation.targets_table(assessment)) if len(assessment.targets) > 1 else None,
        _study_parts(result, assessment) if isinstance(result, Evidence) else _total_parts(result),
    )


def weigh_variant(form: Form, folder: Path, send: Send) -> Message:
    """Return the report, once its files are in `folder`; or else say which fields are at fault."""
    with options_named(option_names(FIELDS)):
        if problems := field_problems(form):
            labels = {one.name: one.label for one in FIELDS}
            names = "; ".join(dict.fromkeys(labels[problem.name] for problem in problems))
            return failure(f"There is no result until these are filled in or corrected: {names}.", problems)
        try:
            assessment = assess_form(form)
            report = _report(assessment, is_example=bool(form.text("example")))
            record = calculation.calc_json(replace(assessment, digits=_RECORD_DIGITS))
            (folder / "ps4.json").write_text(record, encoding="utf-8")
        except InputError as error:
            return failure(sentence(error), problems_named(str(error), FIELDS, sentence(error)))
    return {"state": "current", "status": calculation.opening_sentences(assessment)[0], "html": str(report)}
