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

from costspace.partitions.palette import Look
from exactgeom.io.terminal import printable

__all__ = [
    "MOST_ENTRIES",
    "axes_or_new",
    "fill_regions",
    "fill_style",
    "legend",
    "line_style",
    "plain",
    "plain_names",
]

MOST_ENTRIES = 60
_DASHES = ("-", "--", ":", "-.", (0, (6, 1, 1, 1, 1, 1)), (0, (8, 3)), (0, (1, 3)), (0, (3, 4)))
_HATCHES = (None, "//", "..", "\\\\", "xx", "||", "--", "oo")
_LONGEST = 60


def plain(name: str) -> str:
    """A name that matplotlib shows as it is. A very long one loses its middle."""
    if len(name) > _LONGEST:
        name = f"{name[: _LONGEST // 2]}\u2026{name[1 - _LONGEST // 2 :]}"
    return printable(name).replace("$", r"\$")


def plain_names(tied: Sequence[str]) -> str:
    return " = ".join(map(plain, tied[:2])) + (f" = {len(tied) - 2:,} more" if len(tied) > 2 else "")


def axes_or_new(ax: Axes | None) -> Axes:
    """Without pyplot, so that no window or global state is involved."""
    if ax is None:
        ax = Figure(figsize=(7.5, 5.5), layout="constrained").add_subplot()
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def fill_style(look: Look) -> dict[str, Any]:
    return {"facecolor": look.colour, "hatch": _HATCHES[look.pattern], "edgecolor": "white", "linewidth": 0.6}


def line_style(look: Look) -> dict[str, Any]:
    return {"color": look.colour, "linestyle": _DASHES[look.pattern], "linewidth": 1.8}


class _FittedLabel(Text):
    """Decides as it is drawn, when sizes are final: level if that fits its convex polygon, else along the
    polygon's length, else not at all. Polygons do not overlap, so neither do these labels."""

    def __init__(self, text: str, look: Look, points: Sequence[tuple[float, float]]) -> None:
        self.points = np.array(points)
        x, y = self.points.mean(axis=0)
        box = {"facecolor": look.colour, "edgecolor": "none", "pad": 0.5}
        super().__init__(
            x, y, text, color=look.ink, size=9, ha="center", va="center", bbox=box, in_layout=False
        )

    def draw(self, renderer: RendererBase) -> None:
        outline = self.get_transform().transform(self.points)
        self.set_rotation(0)
        box = self.get_window_extent(renderer).padded(2)
        centre = box.get_points().mean(axis=0)
        dx, dy = np.linalg.svd(outline - centre, full_matrices=False)[2][0]
        for angle in (0, 90 - (90 - math.degrees(math.atan2(dy, dx))) % 180):
            corners = Affine2D().rotate_deg_around(centre[0], centre[1], angle).transform(box.corners())
            if Path(outline).contains_points(corners).all():
                self.set_rotation(angle)
                super().draw(renderer)
                return


def fill_regions(ax: Axes, regions: Sequence[tuple[Sequence[tuple[float, float]], Look, str]]) -> None:
    """Convex polygons, each with its look and its label or "". Those of one look are drawn together."""
    by_look = defaultdict(list)
    for points, look, _ in regions:
        by_look[look].append(points)
    thin: dict[str, Any] = {"linewidth": min(0.6, 3.5 / math.sqrt(len(regions)))}
    for look, polygons in by_look.items():
        ax.add_collection(PolyCollection(polygons, **fill_style(look) | thin), autolim=False)
    for points, look, label in [region for region in regions if region[2]][:MOST_ENTRIES]:
        ax.add_artist(_FittedLabel(label, look, points))


def legend(owner: Axes | Figure, entries: Sequence[tuple[Artist, str]], left: float = 1.02) -> None:
    """Beside the axes or all of a figure's, from the top. `left` is a fraction of the width of axes."""
    shown = list(entries[:MOST_ENTRIES])
    if len(entries) > len(shown):
        shown.append((Patch(visible=False), f"and {len(entries) - len(shown):,} more"))
    handles, labels = zip(*shown, strict=True)
    place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (left, 1)}
    if isinstance(owner, Figure):
        place = {"loc": "outside right upper"}
    owner.legend(handles, labels, frameon=False, fontsize=9 if len(shown) <= 20 else 7, **place)
