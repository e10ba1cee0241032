"""`costspace bootstrap`: give an interval for each share, or for each cost."""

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
    where_option,
)
from costspace.cli.results import run_by_group, write_result
from costspace.cli.variant_options import agree_option, by_option, load_variants, seed_option, variant_input
from exactgeom import InputError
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
_OF_TABLES = ("sheet", "columns", "exclude")


def _counts_or_variants(settings: dict[str, Any]) -> Any:
    """Read one file with no label or rules as a table of counts. Take the input's parameters out of `settings`."""
    given = {name: settings[name] for name in settings.keys() - _SETTINGS}
    if len(given["paths"]) != 1 or any(given[name] for name in given.keys() - {"paths", "by", *_OF_TABLES}):
        return load_variants(settings)
    table = {"path": given["paths"][0], "shipped": None, **{name: given[name] for name in _OF_TABLES}}
    for name in given:
        del settings[name]
    try:
        return load_study(table) if given["by"] is None else load_groups(table, given["by"])
    except InputError as error:
        raise InputError(
            f"{error} (it was read as a table of counts; for variants, give --label and --rules)"
        ) from None


@click.command("bootstrap", cls=Command)
@variant_input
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

    has_groups, source = settings["by"] is not None, _counts_or_variants(settings)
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
