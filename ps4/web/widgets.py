"""What both tabs are built from. Text given to a tag is escaped, so a user's text stays text."""

from collections.abc import Iterable, Sequence

from shiny import ui

__all__ = ["MODEL_CHOICES", "html_table", "problem", "sentence", "two_columns"]

MODEL_CHOICES = {"noncarriers": "Non-carriers (paper)", "margins": "Margins"}


def sentence(cause: object) -> str:
    text = str(cause)
    return f"{text[:1].upper()}{text[1:]}."


def problem(text: str) -> ui.Tag:
    return ui.div(text, class_="problem", role="alert")


def html_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> ui.Tag:
    head = ui.tags.thead(ui.tags.tr(*(ui.tags.th(title, scope="col") for title in header)))
    body = ui.tags.tbody(*(ui.tags.tr(*map(ui.tags.td, row)) for row in rows))
    return ui.div(ui.tags.table(head, body, class_="table table-sm"), class_="table-responsive")


def two_columns(form: ui.TagChild, result: ui.TagChild) -> ui.Tag:
    """Side by side on a wide screen, and one above the other on a phone."""
    return ui.div(ui.div(form, class_="col-lg-4"), ui.div(result, class_="col-lg-8"), class_="row g-4")
