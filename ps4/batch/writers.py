"""A batch as CSV, JSON or text, each written a row at a time."""

import json
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import TextIO, TypeAlias

from exactgeom.io.output import json_text, write_csv
from exactgeom.io.terminal import printable
from ps4.batch.layout import Column
from ps4.batch.run import Batch
from ps4.verdicts.fields import Field
from ps4.verdicts.wording import cautions

__all__ = ["WRITERS", "cell_texts", "write_json", "write_table", "write_text"]

Rows: TypeAlias = Iterable[tuple[Field, ...]]

_WORDS = {None: "", True: "true", False: "false"}
_SETTINGS = ("association_ci", "non_association_ci", "model", "digits", "shared_controls", "independent")


def cell_texts(row: tuple[Field, ...]) -> list[str]:
    return [cell if isinstance(cell, str) else _WORDS[cell] for cell in row]


def write_table(stream: TextIO, batch: Batch, rows: Rows) -> None:
    write_csv(stream, chain([batch.header], map(cell_texts, rows)))


def write_json(stream: TextIO, batch: Batch, rows: Rows) -> None:
    layout, header = batch.layout, batch.header
    # An object cannot hold a name twice.
    names = [
        title if header.index(title) == i else f"{title} (column {i + 1})" for i, title in enumerate(header)
    ]
    studies = [
        {
            name: {"column": part.title} if isinstance(part, Column) else part
            for name, part in study._asdict().items()
        }
        for study in layout.studies
    ]
    settings = {name: getattr(layout, name) for name in _SETTINGS}
    combine = [column.title for column in layout.groups]
    fields = {"input": batch.table.source, "studies": studies, "combine": combine, **settings, "rows": []}
    head, _, tail = json_text("ps4.batch", fields).rpartition("]")
    stream.write(head)
    for i, row in enumerate(rows):
        stream.write(
            f"{',' * bool(i)}\n    {json.dumps(dict(zip(names, row, strict=True)), ensure_ascii=False)}"
        )
    stream.write(f"\n  ]{tail}")


def _remarks(fields: Mapping[str, Field]) -> list[str]:
    """The sentences under a row of text: what differs from the paper, and what a total is made of."""
    if fields["error"]:
        return []
    remarks = cautions(fields)
    if fields.get("studies", "1") != "1":
        studies = zip(
            str(fields["study_counts"]).split("; "), str(fields["study_points"]).split("; "), strict=True
        )
        remarks.append(f"Studies: {'; '.join(f'{counts}, {points} points' for counts, points in studies)}.")
        sentence = f"Mantel-Haenszel odds ratio {fields['odds_ratio'] or 'not defined'}"
        if fields["ci_lower"]:
            sentence += f" (95% interval {fields['ci_lower']} to {fields['ci_upper']})"
        remarks.append(f"{sentence}; P for heterogeneity {fields['p_heterogeneity'] or 'not defined'}.")
    if fields.get("left_out"):
        remarks.append(f"Left out: {fields['left_out']}.")
    return remarks


def write_text(stream: TextIO, batch: Batch, rows: Rows) -> None:
    """The verdict in columns of fixed width, so that no row waits for the widest, then the input's cells."""
    header, inputs, width = batch.header, len(batch.table.header), max(batch.layout.digits + 8, 14)
    shown = [header.index(name) for name in ("strength", "applied_points", "points", "withheld")]

    def line(cells: list[str]) -> str:
        strength, applied, points, withheld = (cells[column] for column in shown)
        return f"{strength:<22}  {applied:>{width}}  {points:>{width}}  {withheld:<19}  {' | '.join(cells[:inputs])}"

    stream.write(printable(line(header)) + "\n")
    for row in rows:
        fields = dict(zip(header[inputs:], row[inputs:], strict=True))
        cause = f"  [{fields['error']}]" if fields["error"] else ""
        for text in (line(cell_texts(row)) + cause, *(f"    {remark}" for remark in _remarks(fields))):
            stream.write(printable(text) + "\n")


WRITERS = {"csv": write_table, "json": write_json, "text": write_text}
