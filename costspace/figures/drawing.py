"""What the figures share: names as plain text, fills, legends, and labels that show only where they fit."""

import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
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
from numpy.typing import NDArray

from costspace.figures.fonts import drawable, fonts_for
from costspace.model.pricing import MEANINGS, MISC, Pricing
from costspace.model.ranges import are_ranges, ranges_text
from costspace.partitions.palette import Style
from exactgeom.io.numbers import decimal_text
from exactgeom.io.terminal import printable

__all__ = [
    "MOST_ENTRIES",
    "FittedLabel",
    "axes_or_new",
    "exact_percent",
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
    """Put the settings into words, on lines that fit over a panel."""
    facts = [f"{exact_percent(pricing.rho)} of variants are pathogenic"] if with_rho else []
    if pricing.model != MISC:
        facts.append(
            "coverage counted in each class" if pricing.per_class else "one coverage for both classes"
        )
    second = "; ".join(facts)
    lines = [MEANINGS[pricing.model], second[:1].upper() + second[1:]]
    for text in pricing.where:
        lines.append(ranges_text(text) if are_ranges(text) else f"Within {label_text(text)}")
    return "\n".join(filter(None, lines))


def exact_percent(share: Fraction) -> str:
    """Write a setting such as rho as a percentage, to six digits at most."""
    return f"{decimal_text(100 * share)}%"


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


def _centroid(ring: NDArray[np.float64]) -> NDArray[np.float64]:
    following = np.roll(ring, -1, axis=0)
    areas = ring[:, 0] * following[:, 1] - ring[:, 1] * following[:, 0]
    centre: NDArray[np.float64] = areas @ (ring + following) / (3 * areas.sum()) if areas.sum() else ring[0]
    return centre


class FittedLabel(Text):
    """A label that shows only if it fits inside its polygon, either level or along the polygon's length.

    It decides as it is drawn, when sizes are final. Polygons do not overlap, so neither do these labels.
    """

    def __init__(self, text: str, style: Style, points: Sequence[tuple[float, float]]) -> None:
        self.points = np.array(points)
        box = {"facecolor": style.colour, "edgecolor": "none", "pad": 0.5}
        super().__init__(
            0,
            0,
            text,
            color=style.text_colour,
            size=9,
            zorder=4,
            ha="center",
            va="center",
            bbox=box,
            in_layout=False,
            family=fonts_for(text),
        )

    def draw(self, renderer: RendererBase) -> None:
        outline = self.get_transform().transform(self.points)
        x, y = self.get_transform().inverted().transform(_centroid(outline))
        self.set_position((x, y))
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
        ax.add_artist(FittedLabel(label, style, points))


def legend(
    owner: Axes | Figure, entries: Sequence[tuple[Artist, str]], left: float = 1.02, title: str | None = None
) -> None:
    """Put a legend beside the axes, or beside all of a figure's. `left` is a fraction of the axes' width."""
    shown = list(entries[:MOST_ENTRIES])
    if len(entries) > len(shown):
        shown.append((Patch(visible=False), f"and {len(entries) - len(shown):,} more"))
    handles, labels = zip(*shown, strict=True)
    place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (left, 1)}
    if isinstance(owner, Figure):
        place = {"loc": "outside right upper"}
    font = {"family": fonts_for(*labels), "size": 9 if len(shown) <= 20 else 7}
    owner.legend(
        handles, labels, frameon=False, prop=font, title=title, title_fontsize=9, alignment="left", **place
    )
