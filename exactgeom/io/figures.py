"""Figures out, as PNG, SVG or PDF. Importing this module does not load matplotlib."""

from pathlib import Path
from typing import TYPE_CHECKING

from exactgeom.errors import InputError
from exactgeom.io.destinations import OutputPath, open_binary_output

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["figure_format", "save_figure"]

# No date in a file, so that drawing a figure again does not look like a change.
_METADATA: dict[str, dict[str, None]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def figure_format(path: OutputPath) -> str:
    """The format that the file's ending names. A command calls this before any work.

    >>> figure_format("shares.PNG")
    'png'
    """
    form = Path(path).suffix.lower().removeprefix(".")
    if form not in _METADATA:
        raise InputError(f"{path}: a figure's file name must end in .png, .svg or .pdf")
    return form


def save_figure(figure: "Figure", path: OutputPath) -> None:
    """Write the figure whole or not at all. A PDF embeds TrueType fonts, which journals ask for."""
    from matplotlib import rc_context

    form = figure_format(path)
    with rc_context({"pdf.fonttype": 42, "svg.hashsalt": "exactgeom"}), open_binary_output(path) as draft:
        figure.savefig(draft, format=form, dpi=200, metadata=_METADATA[form])
