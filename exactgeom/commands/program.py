"""What the two command lines share: exit statuses, common options, and the guard on input files."""

import os
import signal
import stat
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from exactgeom.commands.process import orderly_end, prepare_process
from exactgeom.errors import InputError, options_named, quoted
from exactgeom.io.destinations import check_writable, is_standard_output, open_output, suffix_of
from exactgeom.io.figures import DPI, check_dpi, figure_format
from exactgeom.io.spreadsheets import Rows, write_rows
from exactgeom.io.terminal import printable

__all__ = [
    "INPUT",
    "OUTPUT",
    "Command",
    "Program",
    "column_option",
    "emit",
    "format_option",
    "note",
    "output_option",
    "plot_option",
    "sheet_option",
    "stacked",
]


INPUT = click.Path(path_type=Path, readable=False)
"""The type of each parameter that names a file to read."""
OUTPUT = click.Path(path_type=Path, readable=False, dir_okay=False)
"""The type of each parameter that names a file to write."""

_FORMAT_OF_SUFFIX = {".txt": "text", ".json": "json", ".csv": "csv", ".tsv": "csv", ".xlsx": "csv"}
_NEVER_WRITTEN = (
    ".xls",
    ".xlsm",
    ".ods",
    ".parquet",
    ".html",
    ".pdf",
    ".png",
    ".svg",
    ".docx",
    ".zip",
    ".zst",
)

output_option = click.option(
    "-o", "--output", type=OUTPUT, help="Write the result to this file, in the format that its ending names."
)
sheet_option = click.option("--sheet", metavar="NAME", help="The sheet of a workbook to read.")


def _chosen_columns(
    context: click.Context, parameter: click.Parameter, choices: tuple[str, ...]
) -> dict[str, str]:
    columns: dict[str, str] = {}
    for choice in choices:
        field, equals, title = choice.partition("=")
        if not (field and equals and title) or columns.setdefault(field.strip(), title) != title:
            raise InputError(f"--column {quoted(choice)}: write FIELD=HEADER, once for each field")
    return columns


column_option = click.option(
    "--column",
    "columns",
    metavar="FIELD=HEADER",
    multiple=True,
    callback=_chosen_columns,
    help="Say which column gives a field, by its header or its number.",
)


def _figure_path(context: click.Context, parameter: click.Parameter, path: Path | None) -> Path | None:
    if path:
        figure_format(path)
    return path


def format_option[F: Callable[..., Any]](*formats: str) -> Callable[[F], F]:
    """`--format`, passed on as `form`. Without it, the output's ending chooses, or else the first format is taken."""
    described = f"[default: by the ending of -o, else {formats[0]}]"
    return click.option("--format", "form", type=click.Choice(formats), default=formats[0], help=described)


def stacked[F: Callable[..., Any]](*parameters: Callable[[Any], Any]) -> Callable[[F], F]:
    """Several options and arguments as one decorator, in this order."""

    def decorate(function: F) -> F:
        for parameter in reversed(parameters):
            function = parameter(function)
        return function

    return decorate


def _set_dpi(context: click.Context, parameter: click.Parameter, dpi: int | None) -> None:
    if dpi is None:
        return
    if not context.params.get("plot"):
        raise InputError("--dpi needs --plot FILE")
    token = DPI.set(check_dpi(dpi))
    context.call_on_close(lambda: DPI.reset(token))


plot_option = stacked(
    click.option(
        "--plot", type=OUTPUT, callback=_figure_path, is_eager=True, help="Draw a PNG, SVG or PDF figure."
    ),
    click.option(
        "--dpi",
        type=int,
        callback=_set_dpi,
        expose_value=False,
        help="The dots per inch of a PNG.  [default: 300]",
    ),
)


def emit(result: str | Rows, output: Path | None) -> None:
    """Write a text, or the rows of a table, to a file or to standard output."""
    if isinstance(result, str):
        with open_output(output) as stream:
            stream.write(result)
    else:
        write_rows(result, output)


def note(message: str) -> None:
    click.echo(printable(message), err=True)


def _paths(context: click.Context, kind: click.Path) -> Iterator[Path]:
    for parameter in context.command.params:
        value = context.params.get(parameter.name or "")
        if parameter.type is kind and value is not None:
            yield from value if isinstance(value, tuple) else [value]


def _identity(path: Path) -> object:
    """What a file is under every name, "-" for standard input included. One that is not on disk has only its path."""
    with suppress(OSError):
        status = os.stat(0 if os.fspath(path) == "-" else path)
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return os.path.realpath(path)


def _choose_format(context: click.Context, formats: Sequence[str]) -> None:
    """Let the ending of the output choose the format, unless `--format` has. A workbook holds only a table."""
    output = context.params.get("output")
    suffix = suffix_of(output)
    named = _FORMAT_OF_SUFFIX.get(suffix)
    is_free = context.get_parameter_source("form") is click.core.ParameterSource.DEFAULT
    if is_free and named in formats:
        context.params["form"] = named
    elif suffix in _NEVER_WRITTEN or (named and is_free):
        endings = ", ".join(ending for ending, form in _FORMAT_OF_SUFFIX.items() if form in formats)
        raise InputError(
            f"{output}: this command does not write {suffix} files; end the name in one of {endings}"
        )
    if suffix == ".xlsx" and (context.params["form"] != "csv" or not str(output).lower().endswith(suffix)):
        raise InputError(f"{output}: a workbook takes neither another --format nor .gz")


class Command(click.Command):
    """A command that checks its outputs before any work, and whose messages name its flags."""

    def invoke(self, ctx: click.Context) -> Any:
        taken = set(map(_identity, _paths(ctx, INPUT)))
        for path in _paths(ctx, OUTPUT):
            if is_standard_output(path):
                continue
            if _identity(path) in taken:
                raise InputError(f"{path}: the command already reads or writes this file; name another")
            check_writable(path)
            taken.add(_identity(path))
        for parameter in self.params:
            if parameter.name == "form" and isinstance(parameter.type, click.Choice):
                _choose_format(ctx, parameter.type.choices)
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
        prepare_process()
        try:
            with orderly_end():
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
