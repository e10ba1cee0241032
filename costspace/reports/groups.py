"""A result for each group as text, JSON or CSV."""

import json
from collections.abc import Callable
from functools import partial

from costspace.decisions.groups import GROUP_FIELDS, Group, Groups
from costspace.model.wording import cautions_text, tied
from costspace.reports.long_tables import first_rows
from costspace.reports.records import Formats, reading_record
from exactgeom.io.output import json_text
from exactgeom.io.reading.records import Reading
from exactgeom.io.spreadsheets import Rows

__all__ = ["formats_of_groups", "group_row", "group_titles"]


def group_titles(result: Groups) -> tuple[str, ...]:
    """Give the header of the table of who wins where."""
    winner = next((group.verdict.measure.winner for group in result.groups if group.verdict), "Winner")
    return "Group", "Pathogenic", "Benign", winner, "Details"


def group_row(group: Group) -> list[str]:
    """Give one group's row of that table."""
    sizes = ["" if size is None else f"{size:,}" for size in (group.pathogenic, group.benign)]
    if group.verdict is None:
        return [group.name, *sizes, "", str(group.not_judged)]
    return [group.name, *sizes, tied(group.verdict.winners), group.verdict.detail]


def _as_text(result: Groups) -> str:
    table = first_rows(group_titles(result), result.surest_first, group_row, right=(1, 2), rest="more groups")
    opening = "".join(f"{line}\n" for line in (*result.source, *result.settings_lines))
    return f"{opening}\n{table}" + (f"\n{cautions_text(result.cautions)}" if result.cautions else "")


def _as_json(write: Callable[..., str | Rows], result: Groups) -> str:
    """Each group's `result` is what the command writes without groups."""
    if result.origin is None or isinstance(result.origin, Reading):
        origin = reading_record(result.origin)
    else:
        from costspace.reports.samples import sample_record

        origin = sample_record(result.origin)
    groups = [
        {
            "name": group.name,
            "pathogenic": group.pathogenic,
            "benign": group.benign,
            "winners": group.verdict.winners if group.verdict else [],
            "not_judged": group.not_judged,
            "result": None if group.result is None else json.loads(str(write(group.result))),
        }
        for group in result.groups
    ]
    return json_text("costspace.groups", {**origin, "groups": groups, "cautions": result.cautions})


def _as_csv(write: Callable[..., str | Rows], result: Groups) -> Rows:
    tables = [[] if group.result is None else list(write(group.result)) for group in result.groups]
    header = next((table[0] for table in tables if table), ())
    yield *GROUP_FIELDS, *header
    for group, table in zip(result.groups, tables, strict=True):
        for row in table[1:] or [[None] * len(header)]:
            yield *group.cells(), *row


def formats_of_groups(formats: Formats) -> Formats:
    """Make the writers of `Groups` from those of each group's result."""
    return {
        "text": _as_text,
        "json": partial(_as_json, formats["json"]),
        "csv": partial(_as_csv, formats["csv"]),
    }
