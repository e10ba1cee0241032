"""`costspace report`: write the page that says which predictor to use, and why."""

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
from costspace.cli.variant_options import by_option
from costspace.model.wording import caution_lines
from exactgeom import InputError
from exactgeom.commands.program import OUTPUT, Command, note
from exactgeom.io.destinations import is_standard_output, suffix_of

_SETTINGS = {"costs", "rho", "model", "baselines", "where", "coverage", "notes"}
_SYNTHETIC = "These are the shipped example's made-up variants and predictors."


@click.command("report", cls=Command)
@counts_or_variants_input
@by_option
@costs_option
@rho_option
@model_option
@baselines_option
@where_option
@coverage_option
@click.option(
    "--note", "notes", metavar="TEXT", multiple=True, help="Your own words on where the data came from."
)
@click.option("-o", "--output", type=OUTPUT, metavar="FILE.html", required=True, help="The page to write.")
def command(output: Path, **settings: Any) -> None:
    """Write a page to hand on, with the answer and its evidence.

    The page is one HTML file that works offline. The input is labelled variants, as for evaluate. One file with no
    --label or --rules is a table of counts or rates, as for partition.
    """
    from costspace.page.reporting import report

    if not is_standard_output(output) and suffix_of(output) not in (".html", ".htm"):
        raise InputError(f"{output}: the report is a web page; end the name in .html, and print it for a PDF")
    if settings["example"] == "synthetic":
        settings["notes"] = (_SYNTHETIC, *settings["notes"])
    source = load_counts_or_variants(settings, _SETTINGS)
    result = report(source, **settings)
    result.save(output)
    for line in (*result.sources, *result.answer, *caution_lines(result.cautions)):
        note(line)
