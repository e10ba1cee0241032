"""`ps4 reproduce`: the paper's numbers beside ours."""

from pathlib import Path

import click

import ps4
from exactgeom.commands.program import Command
from exactgeom.commands.reproduce import reproduce_options, show_reproduction
from ps4.reports.published import reproduce, scenarios


@click.command("reproduce", cls=Command)
@reproduce_options
def command(form: str, folder: Path | None) -> None:
    """Compute Tables 2 and 3 of the paper afresh, and compare. Exit 1 if a number differs."""
    show_reproduction(reproduce(), lambda: ps4.figures.paper_figures(scenarios()), form, folder)
