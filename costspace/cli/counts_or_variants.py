"""The input of the commands that take either labelled variants or a table of counts."""

from collections.abc import Set
from typing import Any

import click

from costspace.cli.options import load_groups, load_study
from costspace.cli.variant_options import load_variants, reading_options
from exactgeom import InputError
from exactgeom.commands.program import INPUT, stacked

__all__ = ["counts_or_variants_input", "load_counts_or_variants"]

_STUDY_EXAMPLES = ("demo", "pejaver")
_OF_TABLES = ("sheet", "columns", "exclude")

counts_or_variants_input = stacked(
    click.argument("paths", metavar="[INPUT]...", type=INPUT, nargs=-1),
    click.option(
        "--example",
        type=click.Choice(["synthetic", *_STUDY_EXAMPLES]),
        help="Shipped data, for INPUT: made-up variants, published rates or published counts.",
    ),
    reading_options,
)
"""With `by_option`, the parameters that `load_counts_or_variants` takes."""


def load_counts_or_variants(settings: dict[str, Any], others: Set[str]) -> Any:
    """Read one file with no label or rules as a table of counts, and any other input as variants.

    This takes the input's parameters out of `settings`, which are all but the `others`.
    """
    given = {name: settings[name] for name in settings.keys() - others}
    paths, example = given["paths"], given["example"]
    is_for_variants = any(given[name] for name in given.keys() - {"paths", "example", "by", *_OF_TABLES})
    if example in _STUDY_EXAMPLES:
        if paths or is_for_variants:
            raise InputError(
                f"--example {example} has no variants; leave out INPUT and the options for variants"
            )
    elif example or len(paths) != 1 or is_for_variants:
        return load_variants(settings)
    table = {
        "path": paths[0] if paths else None,
        "shipped": example,
        **{name: given[name] for name in _OF_TABLES},
    }
    for name in given:
        del settings[name]
    try:
        return load_study(table) if given["by"] is None else load_groups(table, given["by"])
    except InputError as error:
        if example:
            raise
        raise InputError(
            f"{error} (it was read as a table of counts; for variants, give --label and --rules)"
        ) from None
