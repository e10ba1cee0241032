"""`ps4 calc`: one variant."""

from pathlib import Path
from textwrap import fill

import click

from exactgeom.commands.program import Command, emit, format_option, output_option, plot_option
from exactgeom.errors import InputError, at, quoted
from exactgeom.io.figures import save_figure
from exactgeom.io.numbers import fraction_text
from exactgeom.io.terminal import text_table
from ps4.cli.options import model_options
from ps4.likelihood.inputs import parse_carriers
from ps4.likelihood.rational import rational_lr
from ps4.verdicts import wording
from ps4.verdicts.fields import calc_json, verdict
from ps4.verdicts.study import METHODS, Evidence, evidence

_DIGITS = {"text": 6, "json": 30}
_FRACTION_CARRIERS = 50


def _carriers(group: str, text: str) -> tuple[int, int]:
    with at(group):
        carriers, total = parse_carriers(text)
        if total is None:
            raise InputError(f"{quoted(text)} has no total; write carriers/total, as in 10/10000")
    return carriers, total


def _text(result: Evidence) -> str:
    sections = wording.sections(result)
    if result.method == "rational":
        short = result.counts.cases + result.counts.controls <= _FRACTION_CARRIERS
        exact = (
            fraction_text(rational_lr(result.counts, result.hypotheses))
            if short
            else "long; see --format json"
        )
        sections["The exact fraction"] = [("Likelihood ratio", exact)]
    width = max(len(label) for rows in sections.values() for label, _ in rows)
    cautions = (fill(line, 110) for line in wording.cautions(verdict(result)))
    blocks = ["\n".join([wording.headline(result), *cautions])]
    for title, rows in sections.items():
        blocks.append("\n".join([title, *(f"  {label:<{width}}  {value}" for label, value in rows)]))
    if changes := wording.sensitivity_rows(result):
        blocks.append(text_table(wording.SENSITIVITY_HEADER, changes, right=(1, 2)).rstrip())
    return "\n\n".join(blocks) + "\n"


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
    help="Three routes to the same digits.",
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
    emit(calc_json(result) if form == "json" else _text(result), output)
