"""Figures out, as PNG, SVG or PDF. Importing this module does not load matplotlib."""

from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING

from exactgeom.errors import InputError, check_whole
from exactgeom.io.destinations import OutputPath, open_binary_output

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["DPI", "check_dpi", "figure_format", "save_figure"]

DPI = ContextVar("DPI", default=300)
"""The dots per inch of a figure whose caller names none. A command's --dpi sets it."""
MAX_PIXELS = 400_000_000

# No date in a file, so that drawing a figure again does not look like a change.
_METADATA: dict[str, dict[str, None]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def check_dpi(dpi: int) -> int:
    """Return a resolution, if it is one that a figure can have."""
    return check_whole("the number of dots per inch", dpi, 30, 2400)


def figure_format(path: OutputPath) -> str:
    """The format that the file's ending names. A command calls this before any work.

    >>> figure_format("shares.PNG")
    'png'
    """
    form = Path(path).suffix.lower().removeprefix(".")
    if form not in _METADATA:
        raise InputError(f"{path}: a figure's file name must end in .png, .svg or .pdf")
    return form


def save_figure(figure: Figure, path: OutputPath, dpi: int | None = None) -> None:
    """Write a figure whole or not at all. Its text stays text in SVG, and in PDF as the TrueType that journals ask for.

    Parameters
    ----------
    figure : matplotlib.figure.Figure
    path : path
        Its ending is .png, .svg or .pdf.
    dpi : int, optional
        The dots per inch of a PNG. The default is 300.
    """
    from matplotlib import rc_context

    form, dpi = figure_format(path), check_dpi(DPI.get() if dpi is None else dpi)
    if form == "png" and figure.get_figwidth() * figure.get_figheight() * dpi**2 > MAX_PIXELS:
        raise InputError(
            f"{path}: at {dpi} dpi this figure is past the limit of {MAX_PIXELS:,} pixels; draw SVG or PDF"
        )
    with (
        rc_context({"pdf.fonttype": 42, "svg.fonttype": "none", "svg.hashsalt": "exactgeom"}),
        open_binary_output(path) as draft,
    ):
        figure.savefig(draft, format=form, dpi=dpi, metadata=_METADATA[form])
