"""What both reports are built from. Text given to a tag is escaped, so a user's text stays text."""

from collections.abc import Iterable, Sequence

from htmltools import Tag, TagChild, tags

__all__ = ["html_table", "sentence"]


def sentence(cause: object) -> str:
    text = str(cause).removesuffix(".")
    return f"{text[:1].upper()}{text[1:]}."


def html_table(header: Sequence[str], rows: Iterable[Sequence[TagChild]]) -> Tag:
    """Lay out rows under their header. A header of one title stands over labelled values."""
    span = 2 if len(header) == 1 else None
    head = tags.thead(tags.tr(*(tags.th(title, scope="col", colspan=span) for title in header)))
    body = tags.tbody(*(tags.tr(*map(tags.td, row)) for row in rows))
    return tags.div(tags.table(head, body, class_="table table-sm"), class_="table-responsive")
