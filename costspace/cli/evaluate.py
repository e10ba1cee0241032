"""`costspace evaluate`: count each predictor's calls on labelled variants."""

from pathlib import Path
from typing import Any

import click

from costspace.cli.options import note_cautions
from costspace.cli.variant_options import agree_option, by_option, load_variants, variant_input
from costspace.model.checks import proportion
from costspace.model.studies import COVERAGES
from exactgeom import InputError
from exactgeom.commands.program import Command, emit, format_option, note, output_option, plot_option
from exactgeom.io.figures import save_figure


@click.command("evaluate", cls=Command)
@variant_input
@agree_option
@by_option
@click.option("--bands", is_flag=True, help="As CSV or a workbook, write the bands in place of the counts.")
@plot_option
@click.option("--rho", metavar="R", help="For the shares that --plot draws.  [default: 1/2]")
@click.option(
    "--coverage", type=click.Choice(COVERAGES), help="For the same shares.  [default: auto, so per-class]"
)
@format_option("text", "json", "csv")
@output_option
def command(
    agree: tuple[tuple[str, str], ...],
    bands: bool,
    plot: Path | None,
    rho: str | None,
    coverage: str | None,
    form: str,
    output: Path | None,
    **settings: Any,
) -> None:
    """Count each predictor's calls on labelled variants.

    Several tables pool. The CSV output is an INPUT for partition, best and sweep. --plot draws the shares beside
    AUC and MCC.
    """
    from costspace.reports.bands import bands_rows
    from costspace.reports.evaluate import FORMATS
    from costspace.scores.evaluation import evaluate, notes
    from costspace.scores.samples import sample_text

    if rho is not None:
        proportion(rho, "rho")
    if not plot and (rho is not None or coverage is not None):
        raise InputError("--rho and --coverage bear only on the shares that --plot draws; add --plot FILE")
    result = evaluate(load_variants(settings), agree)
    band_rows = bands_rows(result) if bands else []
    if plot:
        from costspace.figures.layouts import with_cautions
        from costspace.figures.samples import evaluation_figure

        save_figure(with_cautions(evaluation_figure(result, rho, coverage), result.cautions), plot)
    emit(band_rows if bands and form == "csv" else FORMATS[form](result), output)
    if form == "csv":
        for line in (*sample_text(result.sample).splitlines(), *notes(result)):
            note(line)
    note_cautions(result.cautions, form)
