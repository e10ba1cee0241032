"""`costspace best`: say which one predictor to use."""

from pathlib import Path
from typing import Any

import click

from costspace.cli.options import (
    baselines_option,
    costs_option,
    coverage_option,
    load_groups,
    load_study,
    model_option,
    rho_option,
    study_input,
    where_option,
)
from costspace.cli.results import run_by_group, write_result
from costspace.cli.variant_options import by_option
from costspace.decisions.choices import best
from costspace.model.studies import reading_lines
from costspace.reports.best import FORMATS
from exactgeom import InputError
from exactgeom.commands.program import Command, format_option, output_option, plot_option


@click.command("best", cls=Command)
@study_input
@by_option
@costs_option
@rho_option
@model_option
@baselines_option
@where_option
@coverage_option
@plot_option
@format_option(*FORMATS)
@output_option
def command(by: str | None, plot: Path | None, form: str, output: Path | None, **settings: Any) -> None:
    """Say which one predictor to use.

    With --costs, ranks the predictors by expected cost. Without, names those with the least mean and the least
    worst-case excess cost over all scenarios, or over ranges of --costs. INPUT is as for partition.
    """
    if by is not None:
        run_by_group(best, load_groups(settings, by), settings, FORMATS, plot, form, output)
        return
    if plot:
        raise InputError(
            "here --plot draws who wins in each group, and needs --by; partition --plot draws the map"
        )
    result = best(load_study(settings), **settings)
    write_result(result, FORMATS, reading_lines(result.reading), form, output)
