"""The `costspace` command."""

import pkgutil
from importlib import import_module

import click

from exactgeom import __version__
from exactgeom.commands.program import Program

__all__ = ["main"]


class _Commands(Program):
    """Each module here that has a `command` is one, and is loaded only when it is run or listed."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _modules():
            return None
        return getattr(import_module(f"{__name__}.{cmd_name}"), "command", None)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for name in _modules() if self.get_command(ctx, name)]


def _modules() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Which pathogenicity predictor is cheapest in each cost scenario, in exact arithmetic.

    c0 is the cost of a missed pathogenic variant, c1 of a false alarm, and c2 of no call.

    Try: costspace partition --example demo
    """
