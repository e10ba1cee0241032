"""The parameters of the commands that read labelled variants."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from exactgeom import InputError
from exactgeom.commands.program import INPUT, column_option, sheet_option, stacked
from exactgeom.errors import quoted

if TYPE_CHECKING:
    from costspace.scores.variants import Variants

__all__ = ["agree_option", "by_option", "load_variants", "reading_options", "seed_option", "variant_input"]


def _files_option(side: str) -> Callable[[Any], Any]:
    described = f"A file whose variants are all {side}, and need no label."
    return click.option(
        f"--{side}-file", f"{side}_files", type=INPUT, metavar="FILE", multiple=True, help=described
    )


reading_options = stacked(
    click.option("--label", metavar="COLUMN", help="The column or VCF field that says pathogenic or benign."),
    _files_option("pathogenic"),
    _files_option("benign"),
    click.option(
        "--rules",
        type=INPUT,
        metavar="FILE|clingen|pejaver2022|walker2023",
        help="A preset, or a table of tool, column, benign_if and pathogenic_if.",
    ),
    click.option(
        "--strength",
        metavar="NAME",
        help="The evidence that makes a call: supporting, moderate, strong or very-strong.  [default: supporting]",
    ),
    click.option(
        "--score",
        "scores",
        metavar="COLUMN=high|low",
        multiple=True,
        help="A predictor with no thresholds yet, and which of its scores are damaging.",
    ),
    click.option(
        "--vote",
        "votes",
        metavar="'2 of A, B, C'",
        multiple=True,
        help="Add a predictor that calls by a vote.",
    ),
    click.option("--exclude", metavar="NAME", multiple=True, help="Leave this predictor out."),
    click.option(
        "--filter",
        "filters",
        metavar="'COLUMN=A|B'",
        multiple=True,
        help="Keep the rows that meet this. It may also have !=, <, <=, > or >=. 'AF<0.01|.' keeps blanks too.",
    ),
    click.option(
        "--consequence",
        metavar="TERM|any",
        multiple=True,
        help="The kinds of variant to count, such as missense_variant.  [default: a preset's own, else any]",
    ),
    click.option(
        "--conflicts",
        type=click.Choice(["refuse", "leave-out"]),
        help="What to do with a variant whose rows are in different classes.  [default: refuse]",
    ),
    click.option("--gene", "genes", metavar="GENE", multiple=True, help="Keep only the rows of this gene."),
    click.option("--gene-column", metavar="COLUMN", help="Where the genes are, if it is not found."),
    click.option("--pathogenic", metavar="LABEL", multiple=True, help="Another label that means pathogenic."),
    click.option("--benign", metavar="LABEL", multiple=True, help="Another label that means benign."),
    click.option("--leave-out", metavar="LABEL", multiple=True, help="Another label that means neither."),
    column_option,
    sheet_option,
)
"""The options that say how to read variants."""
variant_input = stacked(
    click.argument("paths", metavar="[VARIANTS]...", type=INPUT, nargs=-1),
    click.option(
        "--example", type=click.Choice(["synthetic"]), help="A shipped table with its label and rules."
    ),
    reading_options,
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

by_option = click.option(
    "--by", metavar="COLUMN", help="Give a result for each value of this column, such as each gene."
)

_CHOICES = (
    "pathogenic_files",
    "benign_files",
    "strength",
    "votes",
    "exclude",
    "filters",
    "genes",
    "gene_column",
    "pathogenic",
    "benign",
    "leave_out",
    "columns",
    "sheet",
    "consequence",
    "conflicts",
)


def _rules(source: Path | None, scores: tuple[str, ...]) -> object:
    """The rules of `--rules`, followed by one for each `--score`."""
    from costspace.scores.rule_files import read_rules
    from costspace.scores.rules import Rule

    if not scores:
        return source and str(source)
    rules = list(read_rules(str(source))) if source else []
    for score in scores:
        column, _, direction = score.rpartition("=")
        if not column:
            raise InputError(f"--score {quoted(score)}: write COLUMN=high or COLUMN=low")
        rules.append(Rule(column, direction=direction))
    return rules


def load_variants(settings: dict[str, Any]) -> Variants:
    """Read the variants that the command names, and take those parameters out of `settings`."""
    from costspace.scores.variants import example_variants, read_variants

    paths: tuple[Path, ...] = settings.pop("paths")
    label, rules = settings.pop("label"), _rules(settings.pop("rules"), settings.pop("scores"))
    choices = {name: settings.pop(name) for name in _CHOICES} | {"by": settings.pop("by", None)}
    is_example = bool(settings.pop("example"))
    if is_example == bool(paths or choices["pathogenic_files"] or choices["benign_files"]):
        raise InputError("give either tables of labelled variants or --example synthetic")
    if is_example:
        return example_variants(label, rules, **choices)
    if not rules:
        raise InputError("give --label COLUMN, and --rules clingen, --rules FILE or --score COLUMN=high")
    return read_variants(paths, label, rules, **choices)
