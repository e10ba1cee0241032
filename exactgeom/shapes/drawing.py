"""Small SVG pictures of shapes, which notebooks show through `_repr_svg_`."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape
from itertools import chain, cycle, groupby

from gmpy2 import mpq

__all__ = ["MAX_DRAWN", "Position", "svg"]

type Position = Sequence[int | float | Fraction]
"""The coordinates (x, y) of a point."""

MAX_DRAWN = 20_000
"""A result with more regions, segments or points than this is not drawn."""

_SIZE = 300
_MARGIN = 6
_INK = "#55606e"
_FILLS = ("#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#0072b2", "#d55e00")


class _Frame:
    """The map from coordinates to pixels, with y upward and one scale on both axes.

    Browsers draw in single precision, which cannot tell apart the corners of a small shape that is far from the
    origin. So the picture holds only pixels, and they are worked out exactly.
    """

    def __init__(self, positions: Sequence[Position]) -> None:
        xs = [mpq(x) for x, _ in positions]
        ys = [mpq(y) for _, y in positions]
        self.left, self.top = min(xs), max(ys)
        width, height = max(xs) - self.left, self.top - min(ys)
        self.scale = _SIZE / (max(width, height) or mpq(1))
        self.width = round(float(width * self.scale)) + 2 * _MARGIN
        self.height = round(float(height * self.scale)) + 2 * _MARGIN

    def pixel(self, position: Position) -> str:
        x, y = position
        across = float((mpq(x) - self.left) * self.scale) + _MARGIN
        down = float((self.top - mpq(y)) * self.scale) + _MARGIN
        return f"{across:.1f},{down:.1f}"

    def path(self, positions: Iterable[Position]) -> str:
        """The path through the positions, without the steps that are too short to see."""
        return "M" + " ".join(pixel for pixel, _ in groupby(map(self.pixel, positions)))


def svg(
    title: str,
    *,
    regions: Sequence[Sequence[Sequence[Position]]] = (),
    segments: Sequence[Sequence[Position]] = (),
    points: Sequence[Position] = (),
) -> str:
    """Draw regions, then segments, then points, scaled to fit 300 pixels. With nothing to draw, show the title.

    Parameters
    ----------
    title : str
        What the picture shows, for a tooltip or a screen reader.
    regions : sequence
        Each region is a list of rings, shells and holes alike, and gets the next colour. A ring is a list of (x, y).
    segments : sequence
        Pairs of (x, y).
    points : sequence
        Points (x, y).

    Returns
    -------
    str
        An SVG document.

    Examples
    --------
    >>> "M6.0,306.0 306.0,306.0 6.0,6.0Z" in svg("A triangle", regions=[[[(0, 0), (1, 0), (0, 1)]]])
    True
    """
    positions = [*chain.from_iterable(chain(*regions, segments)), *points]
    if not positions:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{_SIZE}" height="24">'
            f'<text y="16" font-size="14" font-family="sans-serif" fill="{_INK}">{escape(title)}</text></svg>'
        )
    frame = _Frame(positions)
    elements = [f"<title>{escape(title)}</title>"]
    for rings, fill in zip(regions, cycle(_FILLS)):
        outline = "".join(frame.path(ring) + "Z" for ring in rings)
        elements.append(f'<path d="{outline}" fill="{fill}" fill-opacity="0.55" fill-rule="evenodd"/>')
    if segments:
        elements.append(f'<path d="{"".join(map(frame.path, segments))}" fill="none"/>')
    if points:
        # A path of no length with round ends is a dot.
        dots = "".join(f"M{frame.pixel(point)}h0" for point in points)
        elements.append(f'<path d="{dots}" stroke-width="{5 if len(points) <= 200 else 2}"/>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{frame.width}" height="{frame.height}" '
        f'viewBox="0 0 {frame.width} {frame.height}" stroke="{_INK}" stroke-linecap="round" '
        f'stroke-linejoin="round">{"".join(elements)}</svg>'
    )
