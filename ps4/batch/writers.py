"""A batch as CSV, JSON or text, each written a row at a time."""

import json
from collections.abc import Iterable
from itertools import chain
from typing import TextIO

from exactgeom.io.destinations import OutputPath, open_output
from exactgeom.io.output import json_text
from exactgeom.io.spreadsheets import write_rows
from exactgeom.io.terminal import printable
from ps4.batch.columns import InputColumn
from ps4.batch.layout import StudyColumns
from ps4.batch.run import Batch
from ps4.batch.wording import remarks, settings_text
from ps4.verdicts.fields import Field

__all__ = ["cell_texts", "write_batch"]

type Rows = Iterable[tuple[Field, ...]]

_WORDS = {None: "", True: "true", False: "false"}
_SETTINGS = ("association_ci", "non_association_ci", "model", "index_case", "shared_controls", "independent")


def cell_texts(row: tuple[Field, ...]) -> list[str]:
    return [cell if isinstance(cell, str) else _WORDS[cell] for cell in row]


def _study_record(study: StudyColumns) -> dict[str, object]:
    sources: dict[str, object] = {}
    for group in study.groups:
        sources |= {group.name: group.column, f"total_{group.name}": group.total}
        if group.is_converted:
            prefix = group.name.removesuffix("s")
            sources |= {
                f"{prefix}_{name}": getattr(group, name) for name in ("kind", "homozygotes", "people")
            }
    sources |= {name: getattr(study, name) for name in ("association", "non_association", "enrichment")}
    return {
        name: {"column": source.title} if isinstance(source, InputColumn) else source
        for name, source in sources.items()
    }


def _write_json(stream: TextIO, batch: Batch, rows: Rows) -> None:
    layout, names = batch.layout, batch.distinct_header
    fields = {
        "input": batch.source.name,
        "studies": list(map(_study_record, layout.studies)),
        "combine": [column.title for column in layout.groups],
        **{name: getattr(layout, name) for name in _SETTINGS},
        "digits": batch.settings.digits,
        **vars(batch.settings.rules),
        "settings": batch.settings.changed(),
        "rows": [],
    }
    head, _, tail = json_text("ps4.batch", fields).rpartition("]")
    stream.write(head)
    separator = ""
    for row in rows:
        stream.write(f"{separator}\n    {json.dumps(dict(zip(names, row, strict=True)), ensure_ascii=False)}")
        separator = ","
    stream.write("\n  ]")
    # What was matched and left out is known only now.
    first, *others = (reading.as_record() for reading in batch.readings)
    for name, value in {"reading": first, "other_readings": others, "matches": batch.tally.matches}.items():
        stream.write(f',\n  "{name}": {json.dumps(value, ensure_ascii=False)}')
    stream.write(tail)


def _write_text(stream: TextIO, batch: Batch, rows: Rows) -> None:
    """Write the verdict in columns of fixed width, so that no row waits for the widest, then the input's cells."""
    header, inputs, width = batch.header, len(batch.input_columns), max(batch.settings.digits + 8, 14)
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
    stream.write(printable(f"Settings: {settings_text(batch.settings, batch.layout)}") + "\n")


def write_batch(batch: Batch, rows: Rows, path: OutputPath | None, form: str = "csv") -> None:
    """Write a batch's rows as they come, as `ps4 batch` does.

    Parameters
    ----------
    batch : Batch
    rows : iterable
        The rows from `batch.rows()`.
    path : path or None
        The file to write, or None for standard output.
    form : {"csv", "json", "text"}
        With "csv", a path that ends in .tsv or .xlsx gets that kind of table.

    Examples
    --------
    >>> import io
    >>> from ps4.batch import read_batch
    >>> batch = read_batch(io.StringIO("cases,controls\\n10/10000,2/10000"))
    >>> write_batch(batch, batch.rows(), None)  # doctest: +ELLIPSIS
    cases,controls,lr,points,...
    10/10000,2/10000,33.27943249,4.785763539,...
    """
    if form == "csv":
        write_rows(chain([batch.header], rows), path)
        return
    with open_output(path) as stream:
        write = _write_json if form == "json" else _write_text
        write(stream, batch, rows)
