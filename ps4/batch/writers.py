"""A batch as CSV, JSON or text, each written a row at a time."""

import json
from collections.abc import Iterable
from itertools import chain
from typing import TextIO, TypeAlias

from exactgeom.io.destinations import OutputPath, open_output
from exactgeom.io.output import json_text
from exactgeom.io.spreadsheets import write_rows
from exactgeom.io.terminal import printable
from ps4.batch.layout import InputColumn
from ps4.batch.run import Batch, remarks
from ps4.verdicts.fields import Field

__all__ = ["cell_texts", "write_batch"]

Rows: TypeAlias = Iterable[tuple[Field, ...]]

_WORDS = {None: "", True: "true", False: "false"}
_SETTINGS = ("association_ci", "non_association_ci", "model", "digits", "shared_controls", "independent")


def cell_texts(row: tuple[Field, ...]) -> list[str]:
    return [cell if isinstance(cell, str) else _WORDS[cell] for cell in row]


def _write_json(stream: TextIO, batch: Batch, rows: Rows) -> None:
    layout, names = batch.layout, batch.distinct_header
    studies = [
        {
            name: {"column": source.title} if isinstance(source, InputColumn) else source
            for name, source in study._asdict().items()
        }
        for study in layout.studies
    ]
    settings = {name: getattr(layout, name) for name in _SETTINGS}
    combine = [column.title for column in layout.groups]
    fields = {"input": batch.table.name, "studies": studies, "combine": combine, **settings, "rows": []}
    head, _, tail = json_text("ps4.batch", fields).rpartition("]")
    stream.write(head)
    separator = ""
    for row in rows:
        stream.write(f"{separator}\n    {json.dumps(dict(zip(names, row, strict=True)), ensure_ascii=False)}")
        separator = ","
    # The rows that were left out are known only now.
    reading = json.dumps(batch.reading.as_record(), ensure_ascii=False)
    stream.write(f'\n  ],\n  "reading": {reading}{tail}')


def _write_text(stream: TextIO, batch: Batch, rows: Rows) -> None:
    """Write the verdict in columns of fixed width, so that no row waits for the widest, then the input's cells."""
    header, inputs, width = batch.header, len(batch.table.titles), max(batch.layout.digits + 8, 14)
    shown = [header.index(name) for name in ("strength", "applied_points", "points", "withheld")]

    def line(cells: list[str]) -> str:
        strength, applied, points, withheld = (cells[column] for column in shown)
        return f"{strength:<22}  {applied:>{width}}  {points:>{width}}  {withheld:<19}  {' | '.join(cells[:inputs])}"

    stream.write(printable(line(header)) + "\n")
    for row in rows:
        fields = dict(zip(header[inputs:], row[inputs:], strict=True))
        cause = f"  [{fields['error']}]" if fields["error"] else ""
        for text in (line(cell_texts(row)) + cause, *(f"    {remark}" for remark in remarks(fields))):
            stream.write(printable(text) + "\n")


def write_batch(batch: Batch, rows: Rows, path: OutputPath | None, form: str = "csv") -> None:
    """Write a batch's rows as "json", as "text", or as a table whose kind the path's ending chooses."""
    if form == "csv":
        write_rows(chain([batch.header], rows), path)
        return
    with open_output(path) as stream:
        write = _write_json if form == "json" else _write_text
        write(stream, batch, rows)
