"""The options that `calc` and `batch` share."""

import click

from exactgeom.commands.program import stacked
from ps4.likelihood.inputs import MODELS

__all__ = ["model_options"]


model_options = stacked(
    click.option(
        "--association-ci",
        metavar="LEVEL",
        help="Lower that target to its lower confidence limit, as in 0.95.",
    ),
    click.option(
        "--non-association-ci", metavar="LEVEL", help="Raise that target to its upper confidence limit."
    ),
    click.option(
        "--model",
        type=click.Choice(MODELS),
        default=MODELS[0],
        show_default=True,
        help="How a target gives the chance that a carrier is a case. The default is the paper's.",
    ),
)
