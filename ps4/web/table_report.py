"""The job that weighs an uploaded table: it lists the columns, writes every row, and sums up."""

from pathlib import Path

from htmltools import TagList, tags

from exactgeom.errors import InputError, option, options_named
from exactgeom.io.reading.cells import key
from exactgeom.io.reading.headers import find_header
from exactgeom.io.reading.tables import open_grids
from ps4.batch import Batch, Settings, read_batch, write_batch
from ps4.batch.layout import known_names
from ps4.batch.wording import settings_text
from ps4.web.fields import Form, failure, option_names, problems_named
from ps4.web.jobs import Message, Send
from ps4.web.preview import PREVIEW_FILE, kept_for_preview
from ps4.web.table_form import FIELDS, MAX_LINES, Upload, settings_of

__all__ = ["weigh_table"]


def _lists(upload: Upload, sheet: str) -> Message:
    """Return the file's sheets, and the titles of the columns in the chosen one, or else in any."""
    grids, known = open_grids(upload.path, None, upload.name), known_names(Settings())
    sheets = [grid.sheet for grid in grids if grid.sheet]
    tables = [[grid] for grid in grids if sheet in ("", grid.sheet)] if sheets else [grids]
    titles = []
    for views in tables:
        try:
            titles += find_header(views, lambda title: key(title) in known).titles
        except InputError:
            continue  # An empty sheet has no columns to offer. If it matters, `read_batch` says so.
    return {"sheets": sheets, "columns": [title for title in dict.fromkeys(titles) if title]}


def _in_the_words_of_the_page(message: str) -> str:
    """Where a command is told to write FIELD=HEADER, the page has a list for that field."""
    for one in FIELDS:
        message = message.replace(option("columns", f"{one.name}=HEADER"), f'the list "{one.label}"')
    return message


def _report(batch: Batch) -> TagList:
    error = batch.tally.first_error
    reading = [sentence for reading in batch.readings for sentence in reading.sentences()]
    settings = f"Settings: {settings_text(batch.settings, batch.layout)}."
    return TagList(
        tags.div(
            tags.p(batch.source.name, class_="fw-bold"),
            tags.h2(batch.summary(), class_="h5"),
            tags.p(f"The first error: {error}") if error else None,
            id="summary",
            class_="alert alert-warning" if error else "alert alert-secondary",
        ),
        tags.ul(*map(tags.li, [*batch.sources(), *reading, settings]), class_="small"),
    )


def weigh_table(form: Form, counts: Upload, controls: Upload | None, folder: Path, send: Send) -> Message:
    """Return the summary, once every row is in `folder`; or else say why the table cannot be weighed."""

    def progress(line: int, lines: int) -> None:
        if lines > MAX_LINES:
            raise InputError(
                f"{counts.name}: about {lines:,} lines are past this page's limit of {MAX_LINES:,}. "
                "The command ps4 batch takes longer files"
            )
        send({"status": f"Weighing line {line:,} of about {lines:,}…", "progress": line / lines})

    with options_named(option_names(FIELDS)):
        try:
            send({"lists": _lists(counts, form.untrimmed("sheet"))})
            batch = read_batch(counts.path, settings_of(form, controls), counts.name)
            rows = kept_for_preview(batch, batch.rows(jobs=1, progress=progress), folder / PREVIEW_FILE)
            write_batch(batch, rows, folder / "ps4.csv")
            return {"state": "current", "status": batch.summary(), "html": str(_report(batch))}
        except InputError as error:
            message = f"Not weighed: {_in_the_words_of_the_page(str(error))}."
            return failure(message, problems_named(message, FIELDS, "See the message under the file."))
