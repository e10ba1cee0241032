"""What the two `reproduce` commands share."""

import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from exactgeom.commands.program import emit, format_option, note, stacked
from exactgeom.io.comparisons import ComparisonReport
from exactgeom.io.figures import save_figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["reproduce_options", "show_reproduction"]

reproduce_options = stacked(
    format_option("text", "json", "csv"),
    click.option(
        "-o",
        "--output",
        "folder",
        type=click.Path(path_type=Path, file_okay=False),
        metavar="DIR",
        help="Also write the comparison and the figures to this folder.",
    ),
)


def show_reproduction(
    report: ComparisonReport,
    draw_figures: Callable[[], Mapping[str, Figure]],
    form: str,
    folder: Path | None,
) -> None:
    """Print the report, save it with the paper's figures if a folder is given, and exit with 1 if a value differs."""
    text = report.written_as(form)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        emit(text, folder / f"comparison.{'txt' if form == 'text' else form}")
        for name, figure in draw_figures().items():
            save_figure(figure, folder / f"{name}.png")
        note(f"Wrote the comparison and the figures to {folder}.")
    emit(text, None)
    sys.exit(0 if report.matches else 1)
