"""The parameters of the commands that read labelled variants."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from exactgeom import InputError
from exactgeom.commands.program import INPUT, sheet_option, stacked

if TYPE_CHECKING:
    from costspace.scores.variants import Variants

__all__ = ["agree_option", "load_variants", "seed_option", "variant_input"]

variant_input = stacked(
    click.argument("paths", metavar="[VARIANTS]...", type=INPUT, nargs=-1),
    click.option(
        "--example", type=click.Choice(["synthetic"]), help="A shipped table with its label and rules."
    ),
    click.option("--label", metavar="COLUMN", help="The column that says pathogenic or benign."),
    click.option(
        "--rules",
        type=INPUT,
        metavar="FILE|pejaver2022",
        help="A table of tool, column, benign_if and pathogenic_if.",
    ),
    click.option("--gene", "genes", metavar="GENE", multiple=True, help="Keep only the rows of this gene."),
    click.option("--gene-column", metavar="COLUMN", help="Where the genes are, if it is not found."),
    click.option("--pathogenic", metavar="LABEL", multiple=True, help="Another label that means pathogenic."),
    click.option("--benign", metavar="LABEL", multiple=True, help="Another label that means benign."),
    click.option("--leave-out", metavar="LABEL", multiple=True, help="Another label that means neither."),
    sheet_option,
)
"""The parameters that `load_variants` takes."""
agree_option = click.option(
    "--agree",
    nargs=2,
    multiple=True,
    metavar="A B",
    help="Add a predictor that calls only when these two agree.",
)
seed_option = click.option(
    "--seed", default=0, show_default=True, help="The same seed gives the same result."
)

_CHOICES = ("genes", "gene_column", "pathogenic", "benign", "leave_out", "sheet")


def load_variants(settings: dict[str, Any]) -> "Variants":
    """Read the variants that the command names, and take those parameters out of `settings`."""
    from costspace.scores.variants import example_variants, read_variants

    paths: tuple[Path, ...] = settings.pop("paths")
    label, rules = settings.pop("label"), settings.pop("rules")
    rules = rules and str(rules)
    choices = {name: settings.pop(name) for name in _CHOICES}
    if bool(settings.pop("example")) == bool(paths):
        raise InputError("give either tables of labelled variants or --example synthetic")
    if not paths:
        return example_variants(label, rules, **choices)
    if not (label and rules):
        raise InputError("give --label COLUMN, and --rules FILE or --rules pejaver2022")
    return read_variants(paths, label, rules, **choices)
