"""`costspace tune`: find the cheapest predictor and thresholds."""

from pathlib import Path
from typing import Any

import click

from costspace.cli.options import costs_option, note_cautions, rho_option, where_option
from costspace.cli.variant_options import load_variants, variant_input
from costspace.model.wording import listed
from exactgeom import InputError
from exactgeom.commands.program import Command, emit, format_option, note, output_option, plot_option
from exactgeom.io.figures import save_figure
from exactgeom.io.terminal import progress_bar


@click.command("tune", cls=Command)
@variant_input
@costs_option
@rho_option
@where_option
@click.option("--folds", type=int, help="The folds of the cross-validation, with --costs.  [default: 10]")
@click.option("--seed", type=int, help="The seed of the cross-validation, with --costs.  [default: 0]")
@plot_option
@format_option("text", "json", "csv")
@output_option
def command(plot: Path | None, form: str, output: Path | None, **settings: Any) -> None:
    """Find the cheapest predictor and thresholds.

    With --costs, gives each predictor's best rule, and --format csv writes them as a rules file. Without, maps the
    best predictor and rule over all scenarios, which --plot draws.
    """
    from costspace.decisions.tuning import Tuning, tune
    from costspace.reports.tune import FORMATS

    if plot and settings["costs"] is not None:
        raise InputError("--plot draws the map of all scenarios; leave out --costs")
    variants = load_variants(settings)
    with progress_bar("Tuning") as progress:
        result = tune(variants, progress=progress, **settings)
    if isinstance(result, Tuning):
        if form == "csv" and (silent := [one.name for one in result.ranking if not one.rule]):
            note(f"Note: these are cheapest when they call nothing, so they have no rule: {listed(silent)}")
    elif plot:
        from costspace.figures.layouts import with_cautions
        from costspace.figures.rule_maps import rule_map_figure

        save_figure(with_cautions(rule_map_figure(result), result.cautions), plot)
    emit(FORMATS[form](result), output)
    note_cautions(result.cautions, form)
