"""`ps4 calc`: one variant."""

from pathlib import Path
from typing import Any

import click

from exactgeom.commands.program import Command, emit, format_option, output_option, plot_option
from exactgeom.errors import InputError
from exactgeom.io.figures import save_figure
from ps4.cli.options import (
    allele_options,
    model_options,
    non_association_option,
    overlap_options,
    panel_options,
)
from ps4.reports.calculation import calc_json, calc_text
from ps4.statistics.display import SHOWN_DIGITS
from ps4.verdicts.assessment import assess
from ps4.verdicts.study import METHODS, Evidence

_DIGITS = {"text": SHOWN_DIGITS, "json": 30}


@click.command("calc", cls=Command)
@click.argument("counts", nargs=-1, required=True, metavar="CASES CONTROLS [CASES CONTROLS]...")
@click.option("--variant", metavar="NAME", help="The variant's name, for the record.")
@click.option(
    "--association",
    default=["5"],
    multiple=True,
    metavar="OR",
    show_default=True,
    help="The least odds ratio of a pathogenic variant. Repeat it to see several side by side.",
)
@non_association_option
@click.option("--enrichment", multiple=True, metavar="F", help="Multiply the target of association by this.")
@allele_options
@click.option(
    "--case-homozygotes", multiple=True, metavar="N", help="The homozygotes among the cases' alleles."
)
@click.option("--control-homozygotes", multiple=True, metavar="N", help="The same for the controls.")
@click.option(
    "--case-people", multiple=True, metavar="N", help="The cases whose alleles were counted, for X and Y."
)
@click.option("--control-people", multiple=True, metavar="N", help="The same for the controls.")
@click.option("--chromosome", help="The variant's chromosome, if its name does not begin with it.")
@overlap_options
@panel_options
@click.option(
    "--other-points", metavar="P", help="Add the other evidence, for a total, a posterior and a class."
)
@model_options
@click.option(
    "--method",
    type=click.Choice(METHODS),
    default=METHODS[0],
    show_default=True,
    help="Three ways to the same digits.",
)
@click.option("--digits", type=int, help="Significant digits, up to 1,000.  [default: 6 in text, 30 in JSON]")
@plot_option
@format_option("text", "json")
@output_option
def command(
    counts: tuple[str, ...],
    digits: int | None,
    plot: Path | None,
    form: str,
    output: Path | None,
    **settings: Any,
) -> None:
    """Weigh one variant. CASES and CONTROLS are each carriers/total, with a pair for each study.

    Give enrichment, homozygotes and people once for all the studies, or once for each. The figure is the
    likelihood curve of one study, or a forest plot of several.

    Example: ps4 calc 10/10000 2/10000
    """
    if len(counts) % 2:
        raise InputError("give the cases and the controls of each study, as in 10/10000 2/10000")
    studies = zip(counts[::2], counts[1::2], strict=True)
    assessment = assess(studies, digits=_DIGITS[form] if digits is None else digits, **settings)
    if plot:
        from ps4.figures import forest_figure, likelihood_figure

        result = assessment.evidence
        save_figure(
            likelihood_figure(result) if isinstance(result, Evidence) else forest_figure(result), plot
        )
    emit(calc_json(assessment) if form == "json" else calc_text(assessment), output)
