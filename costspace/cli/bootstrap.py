"""`costspace bootstrap`: give an interval for each share, or for each cost."""

from pathlib import Path
from typing import Any

import click

from costspace.cli.counts_or_variants import counts_or_variants_input, load_counts_or_variants
from costspace.cli.options import (
    baselines_option,
    costs_option,
    coverage_option,
    model_option,
    rho_option,
    where_option,
)
from costspace.cli.results import run_by_group, write_result
from costspace.cli.variant_options import agree_option, by_option, seed_option
from exactgeom.commands.program import Command, format_option, output_option, plot_option
from exactgeom.io.figures import save_figure
from exactgeom.io.terminal import progress_bar

_SETTINGS = {
    "costs",
    "agree",
    "resamples",
    "seed",
    "level",
    "rho",
    "model",
    "baselines",
    "where",
    "coverage",
    "jobs",
}


@click.command("bootstrap", cls=Command)
@counts_or_variants_input
@by_option
@costs_option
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
    """Give an interval for each share, or with --costs for each cost.

    Resamples the variants of each class, the same ones for every predictor, and counts how often each predictor
    leads. One file with no --label or --rules is a table of counts, whose predictors are resampled apart.
    """
    from costspace.decisions.resampling import Bootstrap, bootstrap
    from costspace.reports.bootstrap import FORMATS

    has_groups, source = settings["by"] is not None, load_counts_or_variants(settings, _SETTINGS)
    if has_groups:
        run_by_group(bootstrap, source, settings, FORMATS, plot, form, output)
        return
    with progress_bar("Resampling") as progress:
        result = bootstrap(source, progress=progress, **settings)
    if plot:
        from costspace.figures.layouts import with_cautions
        from costspace.figures.samples import bootstrap_figure, costs_figure

        drawn = bootstrap_figure(result) if isinstance(result, Bootstrap) else costs_figure(result)
        save_figure(with_cautions(drawn, result.cautions), plot)
    write_result(result, FORMATS, result.source_lines(), form, output)
