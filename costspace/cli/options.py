"""The parameters that several commands take."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from costspace.inputs import example, read_groups, read_study
from costspace.model.pricing import MODELS
from costspace.model.studies import COVERAGES, Study
from costspace.model.wording import cautions_text
from exactgeom import InputError
from exactgeom.commands.program import INPUT, column_option, note, sheet_option, stacked

__all__ = [
    "baselines_option",
    "costs_option",
    "coverage_option",
    "figure_option",
    "load_groups",
    "load_study",
    "model_option",
    "note_cautions",
    "ranges_option",
    "rho_option",
    "study_input",
    "where_option",
]


rho_option = click.option(
    "--rho",
    metavar="R",
    help="The frequency of pathogenic variants, 0 to 1.  [default: the config's, else 1/2]",
)
model_option = click.option(
    "--model",
    type=click.Choice(MODELS),
    help="Whether no call counts as a cost (misc+rej), or only wrong calls do (misc).  "
    "[default: misc+rej if the input has coverage]",
)
where_option = click.option(
    "--where",
    metavar="CONSTRAINT",
    multiple=True,
    help="Keep to the scenarios within a constraint, such as 'c0 >= 5*c1'.",
)
coverage_option = click.option(
    "--coverage",
    type=click.Choice(COVERAGES),
    help="per-class lets the two classes differ in coverage, and needs all six counts; auto takes it wherever "
    "they are known.  [default: auto; pooled, the paper's, for --example pejaver and --format csp]",
)
costs_option = click.option(
    "--costs",
    metavar="C0,C1,C2",
    help="The costs of a missed pathogenic variant, a false alarm and no call, in any one unit; or ranges, such as "
    "20..100,5..10,1.",
)
ranges_option = click.option(
    "--costs",
    metavar="RANGES",
    help="Keep to ranges of the costs of a missed pathogenic variant, a false alarm and no call, such as "
    "20..100,5..10,1.",
)
baselines_option = click.option(
    "--baselines", is_flag=True, help="Let 'All benign', 'All pathogenic' and 'No call' compete too."
)
study_input = stacked(
    click.argument("path", metavar="[INPUT]", type=INPUT, required=False),
    click.option("--example", "shipped", metavar="demo|pejaver", help="A shipped study, for INPUT."),
    sheet_option,
    column_option,
    click.option("--exclude", metavar="NAME", multiple=True, help="Leave this predictor out."),
)
"""The arguments of `load_study`."""
_STUDY_PARAMETERS = ("path", "shipped", "sheet", "columns", "exclude")


def figure_option(**kinds: str) -> Callable[[Any], Any]:
    """Make the option --figure, given what each choice draws. The first is the default."""

    def needs_plot(context: click.Context, parameter: click.Parameter, kind: str | None) -> str | None:
        if kind and not context.params.get("plot"):
            raise InputError("--figure needs --plot FILE")
        return kind

    described = f"What --plot draws: {'; '.join(kinds.values())}."
    return click.option("--figure", type=click.Choice(list(kinds)), callback=needs_plot, help=described)


def load_study(settings: dict[str, Any]) -> Study:
    """Read the file or the example that the command names, and take those parameters out of `settings`."""
    path, shipped, sheet, columns, exclude = map(settings.pop, _STUDY_PARAMETERS)
    if (path is None) == (shipped is None):
        raise InputError("give either an INPUT file or --example NAME (demo or pejaver)")
    if path is None and (sheet is not None or columns):
        raise InputError(
            f"--example {shipped} is not a workbook or a table of yours; leave out --sheet and --column"
        )
    study = (
        read_study(path, sheet, columns=columns, exclude=exclude)
        if path
        else example(shipped, exclude=exclude)
    )
    for message in study.notes:
        note(f"Note: {message}")
    return study


def load_groups(settings: dict[str, Any], by: str) -> dict[str, Study]:
    """Do as `load_study`, for a long table of groups."""
    path, shipped, sheet, columns, exclude = map(settings.pop, _STUDY_PARAMETERS)
    if path is None or shipped is not None:
        raise InputError("--by needs an INPUT table with a column of groups, such as evaluate --by writes")
    return read_groups(path, by, sheet, columns=columns, exclude=exclude)


def note_cautions(cautions: Sequence[str], form: str) -> None:
    """Write the cautions to standard error, if the result's format has no place for them."""
    if form not in ("text", "json"):
        for line in cautions_text(cautions).splitlines():
            note(line)
