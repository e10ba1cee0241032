"""What the two audit commands share: their options, the saving of failures, and the report."""

import hashlib
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from exactgeom.commands.program import INPUT, emit, format_option, note, output_option, stacked
from exactgeom.errors import InputError
from exactgeom.io.output import json_text
from exactgeom.io.terminal import progress_bar
from exactgeom.testing.implementations import join_command
from exactgeom.testing.reports import audit_record, failure_record
from exactgeom.testing.runner import EXAMPLES, TIMEOUT, Audit

__all__ = ["Auditor", "audit_options"]


_REPLAYED = "model", "tolerance", "association", "non_association"
"""The settings that bear on one input. The others only steer the search."""
_FOR_ONE_INPUT = {"command", "path", "timeout", "form", "output", "rho", *_REPLAYED}


def audit_options[F: Callable[..., Any]](template: str) -> Callable[[F], F]:
    """Add the options that `Auditor.run` takes. `template` shows the form of the command."""
    return stacked(
        click.option("--command", required=True, metavar=f"'{template}'", help="It is run with no shell."),
        click.option("--input", "path", type=INPUT, metavar="FILE", help="Compare on this one input only."),
        click.option("--examples", default=EXAMPLES, show_default=True, help="How many inputs to try."),
        click.option("--seed", default=0, show_default=True, help="Another seed gives other inputs."),
        click.option("--timeout", default=TIMEOUT, show_default=True, help="Seconds before a run is a hang."),
        click.option(
            "--save",
            type=click.Path(path_type=Path, file_okay=False),
            default="audit-failures",
            metavar="DIR",
            show_default=True,
            help="The folder for failing inputs, made if there are any.",
        ),
        format_option("text", "json"),
        output_option,
    )


def _refuse_search_options() -> None:
    """Refuse the options of the running command that do nothing beside --input."""
    context = click.get_current_context()
    for option in context.command.params:
        name = option.name or ""
        if name not in _FOR_ONE_INPUT and context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
            raise InputError(
                f"{option.opts[0]} is for a search, and --input compares on one input; leave one out"
            )


@contextmanager
def _progress() -> Iterator[Callable[[int, int], None]]:
    """Show progress as a bar on a terminal, and in a log as a line for each quarter."""
    quarters = {0}

    def log(done: int, total: int) -> None:
        if (quarter := 4 * done // total) not in quarters:
            quarters.add(quarter)
            note(f"Auditing: {25 * quarter}%")

    with progress_bar("Auditing") as bar:
        yield bar if sys.stderr.isatty() else log


@dataclass(frozen=True)
class Auditor:
    """What one package brings to its audit command.

    Attributes
    ----------
    program : str
        The name of the command line.
    audit : callable
        The package's `audit` function.
    read, write : callable
        They read an input from a file, and turn an input into the text of such a file.
    suffix : str
        The ending of that file's name.
    """

    program: str
    audit: Callable[..., Audit[Any]]
    read: Callable[[Path], Any]
    write: Callable[[Any], str]
    suffix: str

    def run(
        self, command: str, path: Path | None, save: Path, form: str, output: Path | None, **settings: Any
    ) -> None:
        """Audit, save, report, and exit with 1 if anything failed. A setting that is None keeps its default."""
        settings = {name: value for name, value in settings.items() if value is not None}
        if path is not None:
            _refuse_search_options()
        given = None if path is None else self.read(path)
        with _progress() as progress:
            result = self.audit(command, given, progress=progress, **settings)
        saved: dict[str, dict[str, str]] = {}
        if path is None:
            flags = [f"--{name.replace('_', '-')}={settings[name]}" for name in _REPLAYED if name in settings]
            if settings["timeout"] != TIMEOUT:
                flags.append(f"--timeout={settings['timeout']:g}")
            try:
                saved.update(
                    self._save_failures(result, [self.program, "audit", "--command", command, *flags], save)
                )
            except (InputError, OSError) as error:
                note(f"Note: a failing input is in the report but could not be saved: {error}")
        record = {
            "command": command,
            "input": None if path is None else str(path),
            **audit_record(result, saved),
        }
        emit(
            json_text(f"{self.program}.audit", record) if form == "json" else result.text(saved),
            output,
        )
        sys.exit(1 if result.failures else 0)

    def _save_failures(
        self, result: Audit[Any], words: list[str], folder: Path
    ) -> Iterator[tuple[str, dict[str, str]]]:
        """Save each failing input, and yield its kind with its file and the command that replays it."""
        for failure in result.failures:
            text = self.write(failure.case)
            # A name made from the content cannot replace the record of another failure.
            digest = hashlib.sha256(repr((words, text)).encode()).hexdigest()[:8]
            path = folder / f"{failure.kind}-{digest}{self.suffix}"
            about = {"saved": str(path), "replay": join_command([*words, "--input", str(path)])}
            folder.mkdir(parents=True, exist_ok=True)
            emit(text, path)
            record = {**result.settings, **failure_record(result, failure), **about}
            emit(json_text(f"{self.program}.failure", record), path.with_suffix(".json"))
            yield failure.kind, about
