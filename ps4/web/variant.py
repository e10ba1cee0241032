"""The tab for one variant."""

import base64
import io
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from shiny import Inputs, Outputs, reactive, render, ui

from exactgeom.errors import InputError
from ps4.figures import likelihood_figure
from ps4.likelihood.inputs import Counts, Hypotheses, check_group, count, level, target
from ps4.verdicts import wording
from ps4.verdicts.fields import calc_json, verdict
from ps4.verdicts.study import Evidence, weigh
from ps4.web.widgets import MODEL_CHOICES, grid, problem, sentence, two_columns

__all__ = ["panel", "server"]

_SHOWN_DIGITS = 6


def _optional_level(text: str) -> object:
    return level(text) if text.strip() else None


# Text fields, for a browser's number field would round what is typed to a float.
_FIELDS: dict[str, tuple[str, str, Callable[[str], Any]]] = {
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
    """The evidence, or else a message for each field at fault."""
    values: dict[str, Any] = {}
    problems: dict[str, str] = {}

    @contextmanager
    def blame(name: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            problems[name] = sentence(error)

    for name, (_, _, parse) in _FIELDS.items():
        with blame(name):
            values[name] = parse(texts[name])
    for group in ("cases", "controls"):
        if {group, f"total_{group}"} <= values.keys():
            with blame(group):
                check_group(group, values[group], values[f"total_{group}"])
            with blame(f"total_{group}"):
                check_group(group, 0, values[f"total_{group}"])
            if f"total_{group}" in problems:
                del problems[group]
    if not problems:
        with blame("association"):
            hypotheses = Hypotheses.of(**{name: values[name] for name in list(_FIELDS)[4:]}, model=model)
    if not problems:
        with blame("controls" if values["controls"] == values["total_controls"] else "cases"):
            return weigh(Counts.of(*(values[name] for name in Counts._fields)), hypotheses), {}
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
    cautions = wording.cautions(verdict(result))
    tables = [grid((title, ""), rows) for title, rows in wording.sections(result).items()]
    return ui.TagList(
        ui.div(
            ui.h2(wording.headline(result), class_="h5 mb-0"),
            *(ui.p(line, class_="mb-0 mt-2") for line in cautions),
            id="verdict",
            class_=f"alert alert-{'warning' if cautions else 'secondary'}",
        ),
        tables[0],
        _curve(result),
        *tables[1:],
        grid(wording.SENSITIVITY_HEADER, wording.sensitivity_rows(result)),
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
        return _report(weigh(found.counts, found.hypotheses, _SHOWN_DIGITS))

    @render.download_button(filename="ps4.json", media_type="application/json")
    def record() -> Iterator[str]:
        if found := outcome()[0]:
            yield calc_json(found)
