"""What the figures share: names as plain text, fills, legends, and labels that show only where they fit."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from costspace.figures.fonts import drawable, fonts_for
from costspace.model.pricing import Pricing, pricing_text
from costspace.partitions.palette import Style
from exactgeom.io.terminal import printable

__all__ = [
    "MOST_ENTRIES",
    "axes_or_new",
    "fill_regions",
    "fill_style",
    "label_text",
    "legend",
    "line_style",
    "settings_title",
    "tied_label",
]

MOST_ENTRIES = 60
_DASHES = ("-", "--", ":", "-.", (0, (6, 1, 1, 1, 1, 1)), (0, (8, 3)), (0, (1, 3)), (0, (3, 4)))
_HATCHES = (None, "//", "..", "\\\\", "xx", "||", "--", "oo")
_LONGEST = 60


def label_text(name: str) -> str:
    """Make a name that matplotlib shows as it is. A very long one loses its middle."""
    name = drawable(printable(name))
    if len(name) > _LONGEST:
        name = f"{name[: _LONGEST // 2]}\u2026{name[1 - _LONGEST // 2 :]}"
    return name.replace("$", r"\$")


def tied_label(tied: Sequence[str]) -> str:
    """Make the label of a region, from the names of its winners."""
    return " = ".join(map(label_text, tied[:2])) + (f" = {len(tied) - 2:,} more" if len(tied) > 2 else "")


def settings_title(pricing: Pricing, *, with_rho: bool = True) -> str:
    """Write the model on one line and the other settings on a second, so that they fit over a panel."""
    return pricing_text(pricing, with_rho=with_rho).splitlines()[0].replace("), ", ")\n")


def axes_or_new(ax: Axes | None) -> Axes:
    """Return the axes, or those of a new pyplot figure, which a notebook or `pyplot.show()` then shows."""
    if ax is None:
        from matplotlib import pyplot  # The commands give their own axes, and so never load it.

        _, ax = pyplot.subplots(figsize=(7.5, 5.5), layout="constrained")
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def fill_style(style: Style) -> dict[str, Any]:
    return {
        "facecolor": style.colour,
        "hatch": _HATCHES[style.pattern],
        "edgecolor": "white",
        "linewidth": 0.6,
    }


def line_style(style: Style) -> dict[str, Any]:
    return {"color": style.colour, "linestyle": _DASHES[style.pattern], "linewidth": 1.8}


class _FittedLabel(Text):
    """A label that shows only if it fits inside its convex polygon, either level or along the polygon's length.

    It decides as it is drawn, when sizes are final. Polygons do not overlap, so neither do these labels.
    """

    def __init__(self, text: str, style: Style, points: Sequence[tuple[float, float]]) -> None:
        self.points = np.array(points)
        x, y = self.points.mean(axis=0)
        box = {"facecolor": style.colour, "edgecolor": "none", "pad": 0.5}
        super().__init__(
            x,
            y,
            text,
            color=style.text_colour,
            size=9,
            ha="center",
            va="center",
            bbox=box,
            in_layout=False,
            family=fonts_for(text),
        )

    def draw(self, renderer: RendererBase) -> None:
        outline = self.get_transform().transform(self.points)
        self.set_rotation(0)
        box = self.get_window_extent(renderer).padded(2)
        centre = box.get_points().mean(axis=0)
        dx, dy = np.linalg.svd(outline - centre, full_matrices=False)[2][0]
        lengthwise = (
            90 - (90 - math.degrees(math.atan2(dy, dx))) % 180
        )  # From -90 to 90, so never upside down.
        for angle in (0, lengthwise):
            corners = Affine2D().rotate_deg_around(centre[0], centre[1], angle).transform(box.corners())
            if Path(outline).contains_points(corners).all():
                self.set_rotation(angle)
                super().draw(renderer)
                return


def fill_regions(ax: Axes, regions: Sequence[tuple[Sequence[tuple[float, float]], Style, str]]) -> None:
    """Fill convex polygons, each given with its style and its label or "". Those of a style are drawn together."""
    by_style = defaultdict(list)
    for points, style, _ in regions:
        by_style[style].append(points)
    thin: dict[str, Any] = {"linewidth": min(0.6, 3.5 / math.sqrt(len(regions)))}
    for style, polygons in by_style.items():
        ax.add_collection(PolyCollection(polygons, **fill_style(style) | thin), autolim=False)
    for points, style, label in [region for region in regions if region[2]][:MOST_ENTRIES]:
        ax.add_artist(_FittedLabel(label, style, points))


def legend(owner: Axes | Figure, entries: Sequence[tuple[Artist, str]], left: float = 1.02) -> None:
    """Put a legend beside the axes, or beside all of a figure's. `left` is a fraction of the axes' width."""
    shown = list(entries[:MOST_ENTRIES])
    if len(entries) > len(shown):
        shown.append((Patch(visible=False), f"and {len(entries) - len(shown):,} more"))
    handles, labels = zip(*shown, strict=True)
    place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (left, 1)}
    if isinstance(owner, Figure):
        place = {"loc": "outside right upper"}
    font = {"family": fonts_for(*labels), "size": 9 if len(shown) <= 20 else 7}
    owner.legend(handles, labels, frameon=False, prop=font, **place)
