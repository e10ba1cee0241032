import sys
from pathlib import Path

import click

from costspace.reports.reproduction import FORMATS, reproduce
from exactgeom.commands.program import Command, emit, folder_option, format_option, save_comparison


@click.command("reproduce", cls=Command)
@format_option(*FORMATS)
@folder_option
def command(form: str, folder: Path | None) -> None:
    """Set the paper's numbers beside ours.

    Computes the authors' two demos and section 2.5 afresh, and exits with 1 if a number differs.
    """
    result = reproduce()
    report = FORMATS[form](result)
    if folder:
        from costspace.figures.sheets import paper_figures

        save_comparison(folder, report, form, paper_figures(result.partitions))
    emit(report, None)
    sys.exit(0 if result.matches else 1)
