"""`costspace sweep`: show how the shares change with rho."""

from pathlib import Path
from typing import Any

import click

from costspace.cli.options import (
    baselines_option,
    coverage_option,
    figure_option,
    load_study,
    model_option,
    ranges_option,
    study_input,
    where_option,
)
from costspace.cli.results import write_result
from costspace.model.studies import reading_lines
from exactgeom.commands.program import Command, format_option, output_option, plot_option
from exactgeom.io.figures import save_figure
from exactgeom.io.terminal import progress_bar


@click.command("sweep", cls=Command)
@study_input
@model_option
@baselines_option
@where_option
@ranges_option
@coverage_option
@click.option(
    "--rho",
    "grid",
    metavar="R",
    multiple=True,
    help="A rho for the table; repeat it for more.  [default: eight, from 0.001 to 0.9]",
)
@plot_option
@figure_option(curves="the shares against rho", partitions="a partition at each rho of the table")
@format_option("text", "json", "csv")
@output_option
def command(
    grid: tuple[str, ...],
    plot: Path | None,
    figure: str | None,
    form: str,
    output: Path | None,
    **settings: Any,
) -> None:
    """Show how the shares change with rho.

    Gives a table of exact shares at several frequencies of pathogenic variants. Where one formula holds for each
    share, it also gives those and the values at which the lead changes hands. INPUT is as for partition.
    """
    from costspace.decisions.sweeps import GRID, sweep
    from costspace.reports.sweep import FORMATS

    study = load_study(settings)
    with progress_bar("Sweeping") as progress:
        result = sweep(study, grid=grid or GRID, progress=progress, **settings)
    if plot:
        from costspace.figures.layouts import with_cautions
        from costspace.figures.sweeps import curves_figure, row_figure

        drawn = row_figure(result) if figure == "partitions" else curves_figure(result)
        save_figure(with_cautions(drawn, result.cautions), plot)
    write_result(result, FORMATS, reading_lines(result.reading), form, output)
