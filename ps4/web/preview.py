"""A weighed table in words, a page at a time. Its rows wait in SQLite, so the server holds none in memory."""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path

from htmltools import Tag, TagChild, TagList, tags

from ps4.batch import Batch
from ps4.batch.wording import remarks
from ps4.verdicts.fields import Field
from ps4.verdicts.wording import strength_words
from ps4.web.fields import Form
from ps4.web.jobs import Message
from ps4.web.widgets import html_table, sentence

__all__ = ["KINDS", "PREVIEW_FILE", "kept_for_preview", "preview_page"]

PREVIEW_FILE = "preview.sqlite"
KINDS = {
    "": "All rows",
    "pathogenic": "Towards pathogenic",
    "benign": "Towards benign",
    "none": "No evidence applied",
    "error": "Errors",
    "blank": "No data",
}
_PAGE_ROWS = 20
_NAMING_TITLE = re.compile(r"variant|hgvs|gene|sheet|snp|marker|name|(?<![a-z])(rs)?id$|hg\d|chr|pos", re.I)
_NAMING_COLUMNS = 3


def _naming_columns(batch: Batch) -> list[int]:
    """Return the columns that best tell a reader which variant a row is about."""
    layout, titles = batch.layout, batch.input_columns
    counts = {title for reading in batch.readings[:1] for _, title in reading.columns}
    counts -= {
        column.title for column in (*layout.groups, *layout.keys, *layout.loci.own, *layout.loci.names)
    }
    others = [i for i, title in enumerate(titles) if title not in counts]
    chosen = [titles.index(column.title) for column in (*layout.groups, *layout.keys)]
    likely = [i for i in others if _NAMING_TITLE.search(titles[i])]
    return list(dict.fromkeys(chosen + likely))[: max(_NAMING_COLUMNS, len(chosen))] or others[:1]


def _verdict(fields: Mapping[str, Field]) -> str:
    if fields["error"]:
        return "Not weighed"
    strength = strength_words(str(fields["strength"])).capitalize()
    return strength if fields["withheld"] else f"{strength} ({fields['applied_points']} points)"


def kept_for_preview(
    batch: Batch, rows: Iterable[tuple[Field, ...]], path: Path
) -> Iterator[tuple[Field, ...]]:
    """Pass the rows on, and keep each at `path` with its kind and the text by which it can be found."""
    inputs, results = batch.input_columns, batch.result_columns
    errors = 0
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE header (columns)")
        database.execute("CREATE TABLE rows (kind, words, cells)")
        database.execute(
            "INSERT INTO header VALUES (?)", [json.dumps([inputs, results, _naming_columns(batch)])]
        )
        for row in rows:
            fields = dict(zip(results, row[len(inputs) :], strict=True))
            if batch.tally.counts["error"] > errors:
                kind, errors = "error", errors + 1
            else:
                kind = "blank" if fields["error"] else str(fields["strength"]).partition("_")[0]
            words = " ".join([*map(str, row[: len(inputs)]), _verdict(fields), str(fields["error"] or "")])
            database.execute("INSERT INTO rows VALUES (?, ?, ?)", [kind, words.casefold(), json.dumps(row)])
            yield row


def _variant_cell(number: int, titles: list[str], cells: list[str], naming: list[int]) -> Tag:
    name = " ".join(cells[i] for i in naming).strip() or f"Row {number:,}"
    given = [tags.div(f"{title}: {cell}") for title, cell in zip(titles, cells, strict=True) if cell]
    return tags.details(tags.summary(name), tags.div(*given, class_="small"))


def _evidence_cell(fields: Mapping[str, Field], kind: str) -> TagList:
    reasons = sentence(fields["error"]) if fields["error"] else " ".join(remarks(fields))
    return TagList(
        tags.div(_verdict(fields), class_="fw-bold"),
        tags.div(reasons, class_="small problem" if kind == "error" else "small"),
    )


def preview_page(path: Path, form: Form) -> Message:
    """Return the page that the form asks for, of the rows that are of its kind and hold each of its words."""
    words = form.text("search").casefold().split()[:20]
    condition = " AND ".join(["? IN ('', kind)", *("instr(words, ?)" for _ in words)])
    values = [form.text("kind"), *words]
    with closing(sqlite3.connect(path)) as database:
        inputs, results, naming = json.loads(database.execute("SELECT columns FROM header").fetchone()[0])
        (found,) = database.execute(f"SELECT count(*) FROM rows WHERE {condition}", values).fetchone()
        page = max(0, min(int(form.text("page") or 0), (found - 1) // _PAGE_ROWS))
        first = page * _PAGE_ROWS
        query = f"SELECT rowid, kind, cells FROM rows WHERE {condition} ORDER BY rowid LIMIT ? OFFSET ?"
        stored = database.execute(query, [*values, _PAGE_ROWS, first]).fetchall()
    rows: list[list[TagChild]] = []
    for number, kind, text in stored:
        cells = json.loads(text)
        fields = dict(zip(results, cells[len(inputs) :], strict=True))
        rows.append(
            [_variant_cell(number, inputs, cells[: len(inputs)], naming), _evidence_cell(fields, kind)]
        )
    place = f"Rows {first + 1:,} to {first + len(rows):,} of {found:,}" if rows else "No rows match"
    return {
        "html": str(html_table(("Variant", "PS4 evidence"), rows)) if rows else "",
        "place": place,
        "page": page,
        "isLast": first + len(rows) >= found,
    }
