"""`costspace tune`: find the cheapest predictor and thresholds."""

from pathlib import Path
from typing import Any

import click

from costspace.cli.options import costs_option, rho_option, where_option
from costspace.cli.results import run_by_group, write_result
from costspace.cli.variant_options import by_option, load_variants, variant_input
from costspace.model.ranges import are_ranges
from costspace.model.wording import listed
from exactgeom import InputError
from exactgeom.commands.program import Command, format_option, note, output_option, plot_option
from exactgeom.io.figures import save_figure
from exactgeom.io.terminal import progress_bar


@click.command("tune", cls=Command)
@variant_input
@by_option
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
    best predictor and rule over all scenarios, or over ranges of --costs, which --plot draws.
    """
    from costspace.decisions.tuning import Tuning, tune
    from costspace.reports.tune import FORMATS
    from costspace.scores.samples import sample_text

    if settings["by"] is not None:
        run_by_group(tune, load_variants(settings), settings, FORMATS, plot, form, output)
        return
    if plot and settings["costs"] is not None and not are_ranges(settings["costs"]):
        raise InputError(
            "--plot draws a map of scenarios; leave out --costs, or give ranges such as 20..100,5..10,1"
        )
    variants = load_variants(settings)
    with progress_bar("Tuning") as progress:
        result = tune(variants, progress=progress, **settings)
    if isinstance(result, Tuning):
        if form == "csv" and (silent := [one.name for one in result.ranking if not one.rule]):
            note(f"Note: these are cheapest when they call nothing, so they have no rule: {listed(silent)}")
        if form == "csv" and (
            kept := [one.name for one in result.ranking if one.rule and not one.rule.is_plain]
        ):
            note(
                f"Note: these have no single pair of thresholds to tune, so they have no row: {listed(kept)}"
            )
    elif plot:
        from costspace.figures.layouts import with_cautions
        from costspace.figures.rule_maps import rule_map_figure

        save_figure(with_cautions(rule_map_figure(result), result.cautions), plot)
    write_result(result, FORMATS, sample_text(result.sample).splitlines(), form, output)
