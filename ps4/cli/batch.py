"""`ps4 batch`: a table of variants."""

import sys
from pathlib import Path
from typing import Any

import click

from exactgeom.commands.program import (
    INPUT,
    Command,
    column_option,
    format_option,
    note,
    output_option,
    sheet_option,
)
from exactgeom.errors import InputError
from exactgeom.io.destinations import is_standard_output
from exactgeom.io.terminal import progress_bar
from ps4.cli.options import model_options


@click.command("batch", cls=Command)
@click.argument("file", type=INPUT)
@click.option("--cases", multiple=True, metavar="COL", help="Case carriers, as k or k/N.")
@click.option("--total-cases", multiple=True, metavar="COL|N", help="All cases.")
@click.option("--controls", multiple=True, metavar="COL", help="Control carriers, as m or m/M.")
@click.option("--total-controls", multiple=True, metavar="COL|N", help="All controls.")
@click.option(
    "--association", multiple=True, metavar="COL|OR", help="The target of association.  [default: 5]"
)
@click.option("--non-association", multiple=True, metavar="COL|OR", help="The other target.  [default: 1]")
@model_options
@click.option(
    "--combine",
    multiple=True,
    metavar="COL",
    help="Weigh the rows that share this column's value together, as studies of one variant.",
)
@click.option(
    "--shared-controls", is_flag=True, help="Studies with the same controls share them: pool their cases."
)
@click.option("--independent", is_flag=True, help="Studies with the same counts are still different people.")
@click.option("--digits", default=10, show_default=True, help="Significant digits, up to 1,000.")
@click.option("--jobs", default=1, show_default=True, help="Processes to use; -1 for one a core.")
@column_option
@sheet_option
@format_option("csv", "json", "text")
@output_option
def command(file: Path, jobs: int, form: str, output: Path | None, **settings: Any) -> None:
    """Weigh each row of a table: delimited text, a workbook or Parquet, or - for standard input.

    Columns with usual names (cases, total_cases, controls, total_controls, association) are found without
    options. To add studies that stand side by side, repeat --cases and --controls.

    A row that cannot be computed stays in the output, with its cause under `error`. The exit status is then
    2, unless its counts are merely blank.
    """
    from ps4.batch import Settings, read_batch
    from ps4.batch.writers import write_batch

    batch = read_batch(file, Settings(**settings))
    for source in batch.sources():
        note(source)
    # Rows that scroll past on a terminal show the progress themselves, and a bar would overwrite them.
    scrolls = (output is None or is_standard_output(output)) and sys.stdout.isatty()
    with progress_bar("Weighing") as report:
        write_batch(batch, batch.rows(jobs, None if scrolls else report), output, form)
    for sentence in batch.reading.sentences():
        note(sentence)
    note(batch.summary())
    if batch.tally.first_error:
        raise InputError(batch.tally.first_error)
