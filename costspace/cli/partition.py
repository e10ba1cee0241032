"""`costspace partition`: map which predictor is cheapest in each cost scenario."""

from pathlib import Path
from typing import Any

import click

from costspace.cli.options import (
    baselines_option,
    coverage_option,
    figure_option,
    load_groups,
    load_study,
    model_option,
    ranges_option,
    rho_option,
    study_input,
    where_option,
)
from costspace.cli.results import run_by_group, write_result
from costspace.cli.variant_options import by_option
from costspace.model.pricing import MODELS
from costspace.model.studies import POOLED, reading_lines
from costspace.partitions.partition import AUTO, METHODS, partition
from costspace.reports.partition import FORMATS
from exactgeom import InputError
from exactgeom.commands.program import OUTPUT, Command, format_option, output_option, plot_option
from exactgeom.io.figures import save_figure
from exactgeom.io.terminal import progress_bar
from exactgeom.runtime.collector import collector_paused


@click.command("partition", cls=Command)
@study_input
@by_option
@rho_option
@model_option
@click.option(
    "--method",
    type=click.Choice(METHODS),
    default=AUTO,
    help="They give equal results.  [default: arrangement, the paper's, up to 20 predictors; envelope past that]",
)
@baselines_option
@where_option
@ranges_option
@coverage_option
@plot_option
@figure_option(
    regions="the regions",
    faces="those with every pairwise line",
    shares="bars",
    models="the map where only wrong calls count as costs, beside the one where no call does too",
)
@click.option("--report", type=OUTPUT, metavar="FILE.html", help="Also write the page of the report command.")
@format_option(*FORMATS)
@output_option
@collector_paused()
def command(
    by: str | None,
    plot: Path | None,
    figure: str | None,
    report: Path | None,
    form: str,
    output: Path | None,
    **settings: Any,
) -> None:
    """Map which predictor is cheapest in each cost scenario.

    INPUT is a table of rates (name, sensitivity, specificity, optional coverage), a table of counts (name, tp,
    fn, tn, fp, optional rejected_pathogenic and rejected_benign), or a config file of the authors' program.
    """
    if by is not None:
        if figure or form == "csp":
            raise InputError("--by gives one table and one figure; leave out --figure and --format csp")
        studies = load_groups(settings, by)
        if report:
            from costspace.page import reporting

            options = {name: value for name, value in settings.items() if name != "method"}
            reporting.report(studies, **options).save(report)
        run_by_group(partition, studies, settings, FORMATS, plot, form, output)
        return
    study = load_study(settings)
    if form == "csp" and settings["coverage"] is None:
        settings["coverage"] = POOLED  # That report has no place to say that its cost is not the paper's.
    with progress_bar("Partitioning") as progress:
        result = partition(study, progress=progress, **settings)
    if plot:
        from costspace.figures import layouts

        cautions = result.cautions
        if figure == "models":
            del settings["model"]
            misc, misc_rej = (partition(study, model=model, **settings) for model in MODELS)
            drawn = layouts.models_figure(misc, misc_rej)
            cautions = tuple(dict.fromkeys((*misc.cautions, *misc_rej.cautions)))
        elif figure == "shares":
            drawn = layouts.shares_figure(result)
        else:
            drawn = layouts.partition_figure(result, faces=figure == "faces")
        save_figure(layouts.with_cautions(drawn, cautions), plot)
    if report:
        from costspace.page.reporting import report_on_partition

        report_on_partition(result, study).save(report)
    write_result(result, FORMATS, reading_lines(result.reading), form, output)
