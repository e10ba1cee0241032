"""The `ps4` command."""

import click

from exactgeom.commands.program import Program
from exactgeom.version import __version__

__all__ = ["main"]


@click.group(cls=Program, package=__name__, names=["calc", "batch", "plan", "serve", "audit", "reproduce"])
@click.version_option(__version__, prog_name="ps4")
def main() -> None:
    """PS4 evidence from case-control counts, by the likelihood ratio of Rowlands et al. (2024)."""
