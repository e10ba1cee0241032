"""`costspace verify`: check a saved partition."""

import sys
from pathlib import Path

import click

from costspace.verification.verify import verify
from exactgeom.commands.program import INPUT, Command, emit, format_option, output_option
from exactgeom.io.output import json_text
from exactgeom.io.terminal import printable


@click.command("verify", cls=Command)
@click.argument("path", metavar="RESULT.json", type=INPUT)
@format_option("text", "json")
@output_option
def command(path: Path, form: str, output: Path | None) -> None:
    """Check a partition saved with --format json.

    Exits with 1, naming the first claim that fails, unless the regions are right for the recorded inputs.
    """
    failure = verify(path)
    if form == "json":
        emit(
            json_text("costspace.verify", {"file": str(path), "valid": not failure, "failure": failure}),
            output,
        )
    else:
        verdict = f"FAILED: {failure}" if failure else "verified: every claim holds for the recorded inputs"
        emit(printable(f"{path}: {verdict}") + "\n", output)
    sys.exit(1 if failure else 0)
