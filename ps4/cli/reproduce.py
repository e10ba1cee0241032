"""`ps4 reproduce`: the paper's numbers beside ours."""

from dataclasses import asdict
from pathlib import Path

import click

from exactgeom.commands.program import emit, folder_option, format_option, save_comparison
from exactgeom.io.output import csv_text, json_text
from exactgeom.io.terminal import text_table
from ps4.cli.options import command
from ps4.reports.published import Comparison, comparisons, scenarios, slips

_HEADER = ("scenario", "quantity", "published", "computed", "matches")


def _rendered(found: list[Comparison], form: str) -> str:
    if form == "json":
        matches = all(one.matches for one in found)
        return json_text(
            "ps4.reproduce", {"matches": matches, "values": list(map(asdict, found)), "slips": slips()}
        )
    rows = [
        (one.scenario, one.quantity, one.published, one.computed, "yes" if one.matches else "NO")
        for one in found
    ]
    if form == "csv":
        return csv_text([_HEADER, *rows])
    total = f"{sum(one.matches for one in found)} of {len(found)} published values match."
    return "\n".join(
        [
            text_table(_HEADER, rows, right=(2, 3)),
            total,
            "",
            "Slips in the paper:",
            *(f"  {slip}" for slip in slips()),
            "",
        ]
    )


@command
@format_option("text", "json", "csv")
@folder_option
def reproduce(form: str, folder: Path | None) -> None:
    """Compute Tables 2 and 3 of the paper afresh, and compare. Exit 1 if a number differs."""
    found = comparisons()
    text = _rendered(found, form)
    if folder:
        from ps4.figures import paper_figures

        save_comparison(folder, text, form, paper_figures(scenarios()))
    emit(text, None)
    if not all(one.matches for one in found):
        raise click.exceptions.Exit(1)
