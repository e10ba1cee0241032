"""The `ps4` command."""

import click

from exactgeom.commands.program import Program
from exactgeom.version import __version__
from ps4.cli.audit import audit
from ps4.cli.batch import batch
from ps4.cli.calc import calc
from ps4.cli.reproduce import reproduce
from ps4.cli.serve import serve

__all__ = ["main"]


@click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="ps4")
def main() -> None:
    """PS4 evidence from case-control counts, by the likelihood ratio of Rowlands et al. (2024)."""


main.add_command(calc)
main.add_command(batch)
main.add_command(audit)
main.add_command(reproduce)
main.add_command(serve)
