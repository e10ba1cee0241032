"""`costspace bootstrap`: give an interval for each share."""

from pathlib import Path
from typing import Any

import click

from costspace.cli.options import (
    baselines_option,
    coverage_option,
    model_option,
    note_cautions,
    rho_option,
    where_option,
)
from costspace.cli.variant_options import agree_option, load_variants, seed_option, variant_input
from exactgeom.commands.program import Command, emit, format_option, output_option, plot_option
from exactgeom.io.figures import save_figure
from exactgeom.io.terminal import progress_bar


@click.command("bootstrap", cls=Command)
@variant_input
@agree_option
@click.option("--resamples", default=1000, show_default=True, help="How many resamples to draw.")
@seed_option
@click.option(
    "--level", default="0.95", metavar="L", show_default=True, help="The confidence level, such as 95%."
)
@rho_option
@model_option
@baselines_option
@where_option
@coverage_option
@click.option(
    "--jobs", default=1, show_default=True, help="How many processes to use; -1 is one on each core."
)
@plot_option
@format_option("text", "json", "csv")
@output_option
def command(plot: Path | None, form: str, output: Path | None, **settings: Any) -> None:
    """Give an interval for each share.

    Resamples the variants of each class, the same ones for every predictor, and counts how often each predictor leads.
    """
    from costspace.decisions.resampling import bootstrap
    from costspace.reports.bootstrap import FORMATS

    variants = load_variants(settings)
    with progress_bar("Resampling") as progress:
        result = bootstrap(variants, progress=progress, **settings)
    if plot:
        from costspace.figures.layouts import with_cautions
        from costspace.figures.samples import bootstrap_figure

        save_figure(with_cautions(bootstrap_figure(result), result.cautions), plot)
    emit(FORMATS[form](result), output)
    note_cautions(result.cautions, form)
