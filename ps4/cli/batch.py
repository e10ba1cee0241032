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
from ps4.cli.options import allele_options, model_options, overlap_options, panel_options


@click.command("batch", cls=Command)
@click.argument("file", type=INPUT)
@click.option("--cases", multiple=True, metavar="COL", help="Case carriers, as k or k/N.")
@click.option("--total-cases", multiple=True, metavar="COL|N", help="All cases.")
@click.option("--controls", multiple=True, metavar="COL", help="Control carriers, as m or m/M.")
@click.option(
    "--total-controls",
    multiple=True,
    metavar="COL|N",
    help="All controls. With --controls-from, the most among whom a variant is absent; on X and Y, those of --sex.",
)
@click.option(
    "--controls-from",
    type=INPUT,
    multiple=True,
    metavar="FILE",
    help="Join a table of controls, such as a gnomAD export.",
)
@click.option(
    "--on", multiple=True, metavar="COL", help="The column to join on: HGVS, or position and alleles."
)
@click.option(
    "--population",
    metavar="NAME|COL|all",
    help="The patients' ancestry, such as nfe, or the column that gives it for each row.",
)
@click.option(
    "--transcript", metavar="ID", help="Say that this transcript of the patients' names is the export's."
)
@allele_options
@click.option(
    "--case-homozygotes", multiple=True, metavar="COL", help="The homozygotes among the cases' alleles."
)
@click.option("--control-homozygotes", multiple=True, metavar="COL", help="The same for the controls.")
@click.option(
    "--case-people", multiple=True, metavar="COL|N", help="The cases whose alleles were counted, for X and Y."
)
@click.option("--control-people", multiple=True, metavar="COL|N", help="The same for the controls.")
@click.option(
    "--association", multiple=True, metavar="COL|OR", help="The target of association.  [default: 5]"
)
@click.option("--non-association", multiple=True, metavar="COL|OR", help="The other target.  [default: 1]")
@click.option(
    "--compare-association",
    multiple=True,
    metavar="OR",
    help="A further target of association, to weigh beside the first.",
)
@click.option(
    "--enrichment", multiple=True, metavar="COL|F", help="Multiply the target of association by this."
)
@panel_options
@click.option(
    "--other-points", metavar="COL|P", help="Add the other evidence, for a total, a posterior and a class."
)
@model_options
@click.option(
    "--combine",
    multiple=True,
    metavar="COL",
    help="Weigh the rows that share this column's value together, as studies of one variant.",
)
@overlap_options
@click.option(
    "--unlisted",
    type=click.Choice(["zero", "untested"]),
    help="What it means when a laboratory or an ancestry has no row for a variant.",
)
@click.option("--digits", default=10, show_default=True, help="Significant digits, up to 1,000.")
@click.option("--jobs", default=1, show_default=True, help="Processes to use; -1 for one a core.")
@column_option
@sheet_option
@click.option("--all-sheets", is_flag=True, help="Read every sheet that fits, even if their columns differ.")
@format_option("csv", "json", "text")
@output_option
def command(file: Path, jobs: int, form: str, output: Path | None, **settings: Any) -> None:
    """Weigh each row of a table: delimited text, a workbook or Parquet, or - for standard input.

    Columns with usual names (cases, total_cases, controls, total_controls, association) are found without
    options. To add studies that stand side by side, repeat --cases and --controls.

    Example: ps4 batch cases.csv --controls-from gnomad.csv --on variant --population nfe

    A row that cannot be computed stays in the output, with its cause under `error`. The exit status is then
    2, unless its counts are merely blank.
    """
    from ps4.batch import Settings, read_batch, write_batch

    batch = read_batch(file, Settings(**settings))
    for source in batch.sources():
        note(source)
    # Rows that scroll past on a terminal show the progress themselves, and a bar would overwrite them.
    scrolls = (
        (output is None or is_standard_output(output)) and sys.stdout is not None and sys.stdout.isatty()
    )
    with progress_bar("Weighing") as report:
        write_batch(batch, batch.rows(jobs, None if scrolls else report), output, form)
    for reading in batch.readings:
        for sentence in reading.sentences():
            note(sentence)
    note(batch.summary())
    if batch.tally.first_error:
        raise InputError(batch.tally.first_error)
