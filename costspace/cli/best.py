"""`costspace best`: say which one predictor to use."""

from pathlib import Path
from typing import Any

import click

from costspace.cli.options import (
    baselines_option,
    costs_option,
    coverage_option,
    load_study,
    model_option,
    note_cautions,
    note_reading,
    rho_option,
    study_input,
    where_option,
)
from costspace.decisions.choices import best
from costspace.reports.best import FORMATS
from exactgeom.commands.program import Command, emit, format_option, output_option


@click.command("best", cls=Command)
@study_input
@costs_option
@rho_option
@model_option
@baselines_option
@where_option
@coverage_option
@format_option(*FORMATS)
@output_option
def command(form: str, output: Path | None, **settings: Any) -> None:
    """Say which one predictor to use.

    With --costs, ranks the predictors by expected cost. Without, names those with the least mean and the least
    worst-case excess cost over all scenarios. INPUT is as for partition.
    """
    result = best(load_study(settings), **settings)
    emit(FORMATS[form](result), output)
    note_reading(result.reading, form)
    note_cautions(result.cautions, form)
