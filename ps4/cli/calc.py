"""`ps4 calc`: one variant."""

from pathlib import Path

import click

from exactgeom.commands.program import Command, emit, format_option, output_option, plot_option
from exactgeom.errors import InputError, at, quoted
from exactgeom.io.figures import save_figure
from ps4.cli.options import model_options
from ps4.likelihood.inputs import parse_carriers
from ps4.reports.calculation import calc_json, calc_text
from ps4.statistics.display import SHOWN_DIGITS
from ps4.verdicts.study import METHODS, evidence

_DIGITS = {"text": SHOWN_DIGITS, "json": 30}


def _carriers(group: str, text: str) -> tuple[int, int]:
    with at(group):
        carriers, total = parse_carriers(text)
        if total is None:
            raise InputError(f"{quoted(text)} has no total; write carriers/total, as in 10/10000")
    return carriers, total


@click.command("calc", cls=Command)
@click.argument("cases")
@click.argument("controls")
@click.option(
    "--association",
    default="5",
    metavar="OR",
    show_default=True,
    help="The least odds ratio of a pathogenic variant.",
)
@click.option(
    "--non-association",
    default="1",
    metavar="OR",
    show_default=True,
    help="The greatest odds ratio of a benign one.",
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
    cases: str,
    controls: str,
    digits: int | None,
    plot: Path | None,
    form: str,
    output: Path | None,
    **settings: str,
) -> None:
    """Weigh one variant. CASES and CONTROLS are each carriers/total.

    Example: ps4 calc 10/10000 2/10000
    """
    counts = *_carriers("cases", cases), *_carriers("controls", controls)
    result = evidence(*counts, digits=_DIGITS[form] if digits is None else digits, **settings)
    if plot:
        from ps4.figures import likelihood_figure

        save_figure(likelihood_figure(result), plot)
    emit(calc_json(result) if form == "json" else calc_text(result), output)
