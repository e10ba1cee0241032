"""The `costspace` command."""

import click

from exactgeom import __version__
from exactgeom.commands.program import Program

__all__ = ["main"]


_COMMANDS = [
    "partition",
    "best",
    "report",
    "sweep",
    "evaluate",
    "tune",
    "bootstrap",
    "verify",
    "audit",
    "reproduce",
]


@click.group(cls=Program, package=__name__, names=_COMMANDS)
@click.version_option(__version__)
def main() -> None:
    """Which pathogenicity predictor is cheapest in each cost scenario, in exact arithmetic.

    c0 is the cost of a missed pathogenic variant, c1 of a false alarm, and c2 of no call.

    Try: costspace partition --example demo
    """
