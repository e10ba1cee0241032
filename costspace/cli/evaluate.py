"""`costspace evaluate`: count each predictor's calls on labelled variants."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from costspace.cli.results import write_result
from costspace.cli.variant_options import agree_option, by_option, load_variants, variant_input
from costspace.model.checks import proportion
from costspace.model.studies import COVERAGES
from exactgeom import InputError
from exactgeom.commands.program import Command, format_option, output_option, plot_option
from exactgeom.io.figures import save_figure

if TYPE_CHECKING:
    from costspace.scores.evaluation import Evaluation
    from costspace.scores.variants import Variants


def _draw(variants: Variants, result: Evaluation, rho: str | None, coverage: str | None, path: Path) -> None:
    from costspace.decisions.groups import by_group
    from costspace.figures.groups import groups_figure
    from costspace.figures.layouts import with_cautions
    from costspace.figures.samples import evaluation_figure
    from costspace.partitions.partition import partition

    if result.groups:
        grouped = by_group(partition, variants, rho=rho, coverage=coverage)
        save_figure(with_cautions(groups_figure(grouped), grouped.cautions), path)
    else:
        save_figure(with_cautions(evaluation_figure(result, rho, coverage), result.cautions), path)


@click.command("evaluate", cls=Command)
@variant_input
@agree_option
@by_option
@click.option("--bands", is_flag=True, help="As CSV or a workbook, write the bands in place of the counts.")
@plot_option
@click.option("--rho", metavar="R", help="For the shares that --plot draws.  [default: 1/2]")
@click.option(
    "--coverage", type=click.Choice(COVERAGES), help="For the same shares.  [default: auto, so per-class]"
)
@format_option("text", "json", "csv")
@output_option
def command(
    agree: tuple[tuple[str, str], ...],
    bands: bool,
    plot: Path | None,
    rho: str | None,
    coverage: str | None,
    form: str,
    output: Path | None,
    **settings: Any,
) -> None:
    """Count each predictor's calls on labelled variants.

    Several tables pool. The CSV output is an INPUT for partition, best and sweep. --plot draws the shares beside
    AUC and MCC.
    """
    from costspace.reports.bands import bands_rows
    from costspace.reports.evaluate import FORMATS
    from costspace.scores.evaluation import evaluate, notes
    from costspace.scores.samples import sample_text

    if rho is not None:
        proportion(rho, "rho")
    if not plot and (rho is not None or coverage is not None):
        raise InputError("--rho and --coverage bear only on the shares that --plot draws; add --plot FILE")
    variants = load_variants(settings).with_agreements(agree)
    result = evaluate(variants)
    formats = FORMATS
    if bands:
        rows = bands_rows(result)
        formats = {**FORMATS, "csv": lambda _: rows}
    if plot:
        _draw(variants, result, rho, coverage, plot)
    write_result(result, formats, [*sample_text(result.sample).splitlines(), *notes(result)], form, output)
