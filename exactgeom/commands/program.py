"""What the two command lines share: exit statuses, common options, and the guard on input files."""

import atexit
import gc
import io
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

import click

from exactgeom.errors import InputError, options_named
from exactgeom.io.figures import figure_format
from exactgeom.io.output import open_output
from exactgeom.io.terminal import printable

__all__ = [
    "INPUT",
    "OUTPUT",
    "Command",
    "Program",
    "emit",
    "format_option",
    "note",
    "output_option",
    "plot_option",
    "sheet_option",
    "stacked",
]

F = TypeVar("F", bound=Callable[..., Any])

INPUT = click.Path(path_type=Path, readable=False)
"""The type of each parameter that names a file to read."""
OUTPUT = click.Path(path_type=Path, readable=False, dir_okay=False)
"""The type of each parameter that names a file to write."""

output_option = click.option("-o", "--output", type=OUTPUT, help="Write the result to this file.")
sheet_option = click.option("--sheet", metavar="NAME", help="The sheet of a workbook to read.")


def _figure_path(context: click.Context, parameter: click.Parameter, path: Path | None) -> Path | None:
    if path:
        figure_format(path)
    return path


plot_option = click.option(
    "--plot", type=OUTPUT, callback=_figure_path, is_eager=True, help="Draw a PNG, SVG or PDF figure."
)


def format_option(*formats: str) -> Callable[[F], F]:
    """`--format`, passed on as `form`. The first format is the default."""
    return click.option("--format", "form", type=click.Choice(formats), default=formats[0], show_default=True)


def stacked(*parameters: Callable[[Any], Any]) -> Callable[[F], F]:
    """Several options and arguments as one decorator, in this order."""

    def decorate(function: F) -> F:
        for parameter in reversed(parameters):
            function = parameter(function)
        return function

    return decorate


def emit(text: str, output: Path | None) -> None:
    with open_output(output) as stream:
        stream.write(text)


def note(message: str) -> None:
    click.echo(printable(message), err=True)


def _paths(context: click.Context, kind: click.Path) -> Iterator[Path]:
    for parameter in context.command.params:
        value = context.params.get(parameter.name or "")
        if parameter.type is kind and value is not None:
            yield from value if isinstance(value, tuple) else [value]


class Command(click.Command):
    def invoke(self, ctx: click.Context) -> Any:
        """Refuse, before any work, an output that has no folder or would replace another named file."""
        taken = {os.path.realpath(path) for path in _paths(ctx, INPUT)}
        for path in _paths(ctx, OUTPUT):
            if os.path.realpath(path) in taken:
                raise InputError(f"{path}: the command already reads or writes this file; name another")
            if not path.parent.is_dir():
                raise InputError(f"{path}: cannot be written: there is no folder {path.parent}")
            taken.add(os.path.realpath(path))
        flags = {
            one.name: max(one.opts, key=len)
            for one in self.params
            if one.name and isinstance(one, click.Option)
        }
        with options_named(flags):
            return super().invoke(ctx)


class Program(click.Group):
    """A group of commands that ends with 2 on bad input, 130 on Ctrl-C and 141 on a closed pipe.

    Each of `names` is a module of `package` that defines `command`. It is loaded only when it is run or listed.
    """

    def __init__(self, package: str, names: Sequence[str], **settings: Any) -> None:
        super().__init__(context_settings={"help_option_names": ["-h", "--help"]}, **settings)
        self.package, self.names = package, names

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.names)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{self.package}.{cmd_name}").command if cmd_name in self.names else None

    def invoke(self, ctx: click.Context) -> Any:
        atexit.register(gc.freeze)  # Or Python ends by searching every loaded library for cycles.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except InputError as error:
            note(f"Error: {error}")
            ctx.exit(2)
        except KeyboardInterrupt:
            ctx.exit(128 + signal.SIGINT)
        except MemoryError:
            note("Error: this input needs more memory than there is")
            ctx.exit(2)
        except OSError as error:
            # Python flushes standard output again as it ends, and would report the same failure there.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            if isinstance(error, BrokenPipeError):
                ctx.exit(141)
            note(f"Error: {error.filename or 'the output'}: {error.strerror or error}")
            ctx.exit(2)
