"""`ps4 plan`: what a study can show."""

from pathlib import Path
from typing import Any

import click

from exactgeom.commands.program import Command, emit, format_option, note, output_option, plot_option
from exactgeom.io.figures import save_figure
from ps4.cli.options import model_options, non_association_option, panel_options


@click.command("plan", cls=Command)
@click.option("--total-cases", required=True, metavar="N", help="The number of cases.")
@click.option("--total-controls", required=True, metavar="M", help="The number of controls.")
@click.option("--max-case-carriers", default=12, show_default=True, help="The table's last row, up to 100.")
@click.option("--max-control-carriers", default=12, show_default=True, help="Its last column, up to 100.")
@click.option("--frequency", metavar="F", help="The share of controls who carry the variant, as in 0.0001.")
@click.option("--odds-ratio", metavar="OR", help="The true odds ratio.")
@click.option(
    "--power", metavar="P", help="Find the cases that give the strength with this chance, as in 0.8."
)
@click.option(
    "--strength", default="strong", show_default=True, help="The least strength that the power is for."
)
@click.option("--decimals", default=4, show_default=True, help="The decimals of each chance, up to 12.")
@click.option(
    "--association",
    default="5",
    metavar="OR",
    show_default=True,
    help="The least odds ratio of a pathogenic variant.",
)
@non_association_option
@click.option("--enrichment", metavar="F", help="Multiply the target of association by this.")
@panel_options
@model_options
@plot_option
@format_option("text", "json", "csv")
@output_option
def command(plot: Path | None, form: str, output: Path | None, **settings: Any) -> None:
    """Show the strength that each count of carriers would give in two cohorts.

    With --frequency and --odds-ratio, it also gives the exact chance of each strength; and with --power, the
    cases that are needed.

    Example: ps4 plan --total-cases 5000 --total-controls 50000 --frequency 0.0001 --odds-ratio 10 --power 0.8
    """
    from ps4.planning.plans import plan
    from ps4.reports.plans import plan_json, plan_rows, plan_text

    result = plan(**settings)
    if plot:
        from ps4.figures import plan_figure

        save_figure(plan_figure(result), plot)
    if form == "csv":
        emit(plan_rows(result), output)
        if result.chances:
            note("A table holds only the outcomes; the chances are in --format text and --format json.")
    else:
        emit(plan_json(result) if form == "json" else plan_text(result), output)
