"""The tab for one variant."""

import base64
import io
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction

from shiny import Inputs, Outputs, reactive, render, ui

from exactgeom.errors import InputError
from ps4.cohorts.studies import Study
from ps4.figures import likelihood_figure
from ps4.likelihood.inputs import Counts, Hypotheses, check_group, count, level, target
from ps4.reports.calculation import calc_json
from ps4.statistics.display import SHOWN_DIGITS
from ps4.verdicts import wording
from ps4.verdicts.assessment import Assessment
from ps4.verdicts.study import Evidence, sensitivity, weigh
from ps4.web.widgets import MODEL_CHOICES, html_table, problem, sentence, two_columns

__all__ = ["panel", "server"]


def _optional_level(text: str) -> Fraction | None:
    return level(text) if text.strip() else None


# Text fields, for a browser's number field would round what is typed to a float.
_FIELDS: dict[str, tuple[str, str, Callable[[str], int | Fraction | None]]] = {
    "cases": ("Case carriers", "10", count),
    "total_cases": ("Total cases", "10000", count),
    "controls": ("Control carriers", "2", count),
    "total_controls": ("Total controls", "10000", count),
    "association": ("Association: odds ratio at least", "5", target),
    "non_association": ("Non-association: odds ratio at most", "1", target),
    "association_ci": ("Confidence on association", "", _optional_level),
    "non_association_ci": ("Confidence on non-association", "", _optional_level),
}


def _weigh_form(texts: Mapping[str, str], model: str) -> tuple[Evidence | None, dict[str, str]]:
    """Return the evidence, or else a message for each field at fault."""
    valid = set()
    problems: dict[str, str] = {}

    @contextmanager
    def blame(name: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            problems[name] = sentence(error)

    for name, (_, _, parse) in _FIELDS.items():
        with blame(name):
            parse(texts[name])
            valid.add(name)
    for group in ("cases", "controls"):
        if {group, f"total_{group}"} <= valid:
            total = count(texts[f"total_{group}"])
            with blame(f"total_{group}"):
                check_group(group, 0, total)
                with blame(group):
                    check_group(group, count(texts[group]), total)
    if not problems:
        with blame("association"):
            levels = [_optional_level(texts[name]) for name in ("association_ci", "non_association_ci")]
            hypotheses = Hypotheses(
                texts["association"], texts["non_association"], levels[0], levels[1], model
            )
    if not problems:
        all_controls_carry = count(texts["controls"]) == count(texts["total_controls"])
        with blame("controls" if all_controls_carry else "cases"):
            return weigh(Counts(*(texts[name] for name in Counts._fields)), hypotheses), {}
    return None, problems


def panel() -> ui.Tag:
    fields = [
        ui.div(
            ui.input_text(name, label, value, width="100%", placeholder=None if value else "optional: 95%"),
            ui.output_ui(f"{name}_problem", class_="small"),
        )
        for name, (label, value, _) in _FIELDS.items()
    ]
    form = ui.div(*fields, ui.input_select("model", "Model", MODEL_CHOICES, width="100%"), class_="fields")
    return two_columns(form, ui.output_ui("result", aria_live="polite"))


def _curve(result: Evidence) -> ui.Tag:
    picture = io.BytesIO()
    figure = likelihood_figure(result)
    figure.set_size_inches(5.6, 4.8)  # Small enough that its text can be read on a phone.
    figure.savefig(picture, format="svg")
    return ui.img(
        src=f"data:image/svg+xml;base64,{base64.b64encode(picture.getvalue()).decode()}",
        alt="The likelihood curve over the odds ratio, with the area under each hypothesis shaded",
        class_="img-fluid mb-3",
    )


def _report(result: Evidence) -> ui.TagList:
    headline, *cautions = wording.verdict_sentences(result, SHOWN_DIGITS)
    tables = [html_table((title, ""), rows) for title, rows in wording.sections(result, SHOWN_DIGITS).items()]
    return ui.TagList(
        ui.div(
            ui.h2(headline, class_="h5 mb-0"),
            *(ui.p(line, class_="mb-0 mt-2") for line in cautions),
            id="verdict",
            class_=f"alert alert-{'warning' if cautions else 'secondary'}",
        ),
        tables[0],
        _curve(result),
        *tables[1:],
        html_table(wording.SENSITIVITY_HEADER, wording.sensitivity_rows(sensitivity(result), SHOWN_DIGITS)),
        ui.download_button("record", "Download the record (JSON)"),
    )


def server(input: Inputs, output: Outputs) -> None:
    @reactive.calc
    def outcome() -> tuple[Evidence | None, dict[str, str]]:
        return _weigh_form({name: input[name]() for name in _FIELDS}, input.model())

    def show_problem(name: str) -> None:
        @output(id=f"{name}_problem")
        @render.ui
        def _() -> ui.Tag | None:
            return problem(outcome()[1][name]) if name in outcome()[1] else None

    for name in _FIELDS:
        show_problem(name)

    # The whole result is one output, so no part of an old one can stay beside a new one or an error.
    @render.ui
    def result() -> ui.TagChild:
        found, _ = outcome()
        if found is None:
            return ui.p("There is no result until the fields marked in red are corrected.")
        return _report(found)

    @render.download_button(filename="ps4.json", media_type="application/json")
    def record() -> Iterator[str]:
        if found := outcome()[0]:
            yield calc_json(
                Assessment((Study(found.counts, found.hypotheses),), (found.hypotheses.association,))
            )
