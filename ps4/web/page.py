"""The page as it is first sent. Every control is here and none is ever redrawn, so none loses focus or a click."""

from collections.abc import Iterable, Mapping

from htmltools import Tag, TagAttrs, TagChild, TagList, tags
from shiny import ui

from ps4.web import table_form, variant_form
from ps4.web.fields import ALLELE_FIELDS, DESIGN_FIELDS, OVERLAP_FIELD, FormField
from ps4.web.preview import KINDS
from ps4.web.storage import MAX_BYTES, TOO_LARGE

__all__ = ["page"]

_TITLE = "PS4 likelihood ratio"
_STALE = "Out of date: the inputs have changed since this result."
_LOST = (
    "The connection to the calculator is lost, so its results are hidden: they could be out of date. "
    "This page keeps trying, and will weigh your inputs again once it is back. Check that ps4 serve is running."
)
# A form is sent whole by static/tab.js, so Shiny is to leave its fields alone.
_UNBOUND: TagAttrs = {"data-shiny-no-bind-input": ""}


def _text_input(name: str, hint: str, **attributes: str) -> Tag:
    return tags.input(
        _UNBOUND,
        {**attributes},
        type="text",
        name=name,
        placeholder=hint,
        class_="form-control",
        spellcheck="false",
    )


def _field(field: FormField) -> Tag:
    number = None
    if field.kind == "text":
        label = tags.label(tags.span(field.label), _text_input(field.name, field.hint))
    elif field.kind == "check":
        box = tags.input(_UNBOUND, type="checkbox", name=field.name, value="1")
        label = tags.label(box, tags.span(field.label), class_="check")
    else:
        choices = dict(field.choices) or {"": field.hint}
        if field.kind == "column or number":
            choices["number"] = "A number…"
            number = _text_input(
                f"{field.name}_number", "the number", **{"aria-label": f"{field.label}: the number"}
            )
        options = (tags.option(words, value=value) for value, words in choices.items())
        select = tags.select(_UNBOUND, *options, name=field.name, data_kind=field.kind, class_="form-select")
        label = tags.label(tags.span(field.label), select)
    return tags.div(
        label, number, tags.div(class_="problem small"), class_="field wide" if field.is_wide else "field"
    )


def _fields(fields: Iterable[FormField]) -> Tag:
    return tags.div(*map(_field, fields), class_="fields")


def _folded(title: str, *content: TagChild) -> Tag:
    return tags.details(tags.summary(title), *content)


def _sections(sections: Mapping[str, Iterable[FormField]]) -> TagList:
    return TagList(*(_folded(title, _fields(fields)) for title, fields in sections.items()))


def _button(words: str, action: str, **attributes: str) -> Tag:
    return tags.button(
        words, {**attributes}, type="button", data_action=action, class_="btn btn-sm btn-outline-dark"
    )


def _studies(counts: Iterable[FormField], extras: Iterable[FormField]) -> TagList:
    study = tags.fieldset(
        tags.legend("Study 1"),
        _fields(counts),
        _folded("Enrichment, homozygotes, X and Y", _fields(extras)),
        _button("Remove this study", "remove-study"),
        class_="study",
    )
    return TagList(tags.div(study, class_="studies"), tags.p(_button("Add a study", "add-study")))


def _file_picker(name: str, label: str) -> Tag:
    picker = tags.input(
        _UNBOUND, type="file", class_="form-control", data_max_bytes=MAX_BYTES, data_too_large=TOO_LARGE
    )
    return tags.div(
        tags.label(tags.span(label), picker),
        tags.div(class_="upload-note small"),
        tags.input(type="hidden", name=name),
        tags.input(type="hidden", name=f"{name}_name"),
        class_="upload",
        id=f"upload_{name}",
    )


def _tab(name: str, form: TagList, buttons: TagList, *under_result: TagChild) -> Tag:
    """Put a form and its result side by side on a wide screen, and one above the other on a phone."""
    state = tags.div(
        tags.p(role="status", class_="status"),
        tags.progress(aria_label="Progress"),
        _button("Cancel", "cancel"),
        _button("Weigh again", "retry"),
        class_="state",
    )
    stale = tags.p(_STALE, class_="stale alert alert-warning", hidden=True)
    output = tags.div(
        state,
        tags.div(buttons, tags.span(role="status", class_="notice small"), class_="buttons"),
        tags.div(stale, tags.div(class_="result"), *under_result, class_="outcome"),
        class_="col-lg-8 output",
        tabindex="-1",
    )
    inputs = tags.form(form, class_="col-lg-4 inputs", autocomplete="off")
    return tags.div(inputs, output, id=f"{name}_tab", class_="row g-4 tab", data_state="empty")


def _variant_tab() -> Tag:
    form = TagList(
        tags.p(_button("Show an example", "example"), " ", _button("Clear", "clear")),
        tags.input(type="hidden", name="example"),
        _fields([variant_form.NAME]),
        _studies(variant_form.COUNTS, variant_form.STUDY_EXTRAS),
        _fields([*ALLELE_FIELDS, *DESIGN_FIELDS, OVERLAP_FIELD, *variant_form.TARGETS]),
        _sections(variant_form.SECTIONS),
    )
    buttons = TagList(
        _button("Download the record (JSON)", "download", **{"data-ending": ".json"}),
        _button("Copy the two sentences", "copy"),
    )
    return _tab("variant", form, buttons)


def _preview() -> Tag:
    search = FormField("search", "Search the rows", "any words")
    kind = FormField("kind", "Show", kind="choice", choices=KINDS)
    pages = tags.p(
        _button("Previous", "previous"),
        _button("Next", "next"),
        tags.span(role="status", class_="place"),
        class_="pages",
    )
    return tags.div(tags.form(_fields([search, kind])), pages, tags.div(class_="rows"), id="preview")


def _table_tab() -> Tag:
    limits = f"up to {MAX_BYTES // 10**6} MB and {table_form.MAX_LINES:,} lines"
    controls = TagList(
        _file_picker("controls_from", table_form.CONTROLS_FILE.label),
        tags.p(_button("Remove this table", "remove-controls")),
        _fields(table_form.JOIN),
    )
    options = tags.div(
        tags.div(_fields(table_form.SHEETS), class_="sheets"),
        _studies(table_form.COUNTS, table_form.STUDY_EXTRAS),
        _fields(
            [
                *ALLELE_FIELDS,
                *DESIGN_FIELDS,
                *table_form.GROUPING,
                OVERLAP_FIELD,
                table_form.UNLISTED,
                *table_form.TARGETS,
            ]
        ),
        _folded("Controls from another table, such as gnomAD's", controls),
        _sections(table_form.SECTIONS),
        class_="options",
        hidden=True,
    )
    form = TagList(
        _file_picker("file", f"A CSV, TSV, Excel or Parquet file, {limits}"),
        tags.p(
            "Columns named cases, total_cases, controls and total_controls are found without help, and a cell may "
            "be written 3/10000. Each new file starts with no options.",
            class_="small",
        ),
        options,
    )
    download = _button("Download every row (CSV)", "download", **{"data-ending": ".csv"})
    return _tab("table", form, TagList(download), _preview())


def page() -> Tag:
    return ui.page_fluid(
        ui.head_content(
            tags.link(rel="stylesheet", href="static/calculator.css"),
            tags.link(rel="icon", href="data:,"),
            tags.script(type="module", src="static/main.js"),
        ),
        tags.h1(_TITLE, class_="h3"),
        tags.p("Evidence from case-control counts, by the method of Rowlands et al. (2024)."),
        tags.div(_LOST, id="lost", role="alert", class_="alert alert-danger"),
        ui.navset_tab(
            ui.nav_panel("One variant", _variant_tab(), value="variant"),
            ui.nav_panel("A table", _table_tab(), value="table"),
        ),
        title=_TITLE,
        lang="en",
    )
