"""`costspace reproduce`: the paper's numbers beside ours."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from costspace.reports.reproduction import paper_partitions, reproduce
from exactgeom.commands.program import Command
from exactgeom.commands.reproduce import reproduce_options, show_reproduction

if TYPE_CHECKING:
    from costspace.figures.layouts import FiguresByName


@click.command("reproduce", cls=Command)
@reproduce_options
def command(form: str, folder: Path | None) -> None:
    """Set the paper's numbers beside ours.

    Computes the authors' two demos and section 2.5 afresh, and exits with 1 if a number differs.
    """
    partitions = paper_partitions()

    def draw_figures() -> FiguresByName:
        from costspace.figures.layouts import paper_figures

        return paper_figures(partitions)

    show_reproduction(reproduce(partitions), draw_figures, form, folder)
