"""What the commands do with a result: write it, draw it, and say on standard error what its format cannot."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from costspace.cli.options import note_cautions
from costspace.reports.records import Formats
from exactgeom.commands.program import emit, note
from exactgeom.io.figures import save_figure
from exactgeom.io.terminal import progress_bar

__all__ = ["run_by_group", "write_result"]


def write_result(
    result: Any, formats: Formats, source: Sequence[str], form: str, output: Path | None
) -> None:
    """Write a result. `source` says what was read."""
    emit(formats[form](result), output)
    if form not in ("text", "json"):
        for line in source:
            note(line)
    note_cautions(result.cautions, form)


def run_by_group(
    function: Callable[..., Any],
    groups: object,
    settings: dict[str, Any],
    formats: Formats,
    plot: Path | None,
    form: str,
    output: Path | None,
) -> None:
    """Do a command's work for each group, and give one table and one figure."""
    from costspace.decisions.groups import by_group
    from costspace.reports.groups import formats_of_groups

    with progress_bar("Groups") as progress:
        result = by_group(function, groups, progress=progress, **settings)
    if plot:
        from costspace.figures.groups import groups_figure
        from costspace.figures.layouts import with_cautions

        save_figure(with_cautions(groups_figure(result), result.cautions), plot)
    write_result(result, formats_of_groups(formats), result.source, form, output)
