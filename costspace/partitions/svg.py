"""The space of cost scenarios as SVG, for notebooks and for the HTML report. This needs no matplotlib."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape

from costspace.model.pricing import MISC, MISC_REJ, Pricing
from costspace.model.wording import percent, tied
from costspace.partitions.palette import Palette, Style
from costspace.partitions.views import ALARM, MISS, Axis, View, view_of
from exactgeom import Polygon

__all__ = ["HEIGHTS", "SIDE", "centre", "fill", "map_picture", "patterns", "points"]

SIDE = 400
HEIGHTS = {MISC: 100, MISC_REJ: SIDE}

_WHOLE = View(Axis(MISS), Axis(ALARM))
_MOST_REGIONS = 2000
_LEGEND_ROWS = 20
_ROW_HEIGHT = 20
_LETTER_WIDTH = 8


def _pattern_id(style: Style) -> str:
    return f"p{style.pattern}{style.colour[1:]}"


def fill(style: Style) -> str:
    """Return the value of a shape's `fill` attribute."""
    return f"url(#{_pattern_id(style)})" if style.pattern else style.colour


def patterns(styles: Iterable[Style]) -> str:
    """Define the stripes that `fill` refers to."""
    return "".join(
        f'<pattern id="{_pattern_id(style)}" width="8" height="8" patternUnits="userSpaceOnUse" '
        f'patternTransform="rotate({style.pattern * 50})"><rect width="8" height="8" fill="{style.colour}"/>'
        '<rect width="1" height="8" fill="#fff"/></pattern>'
        for style in sorted(set(styles))
        if style.pattern
    )


def _pixels(polygon: Polygon, height: int, view: View = _WHOLE) -> list[tuple[float, float]]:
    return [
        (view.x.position(x) * SIDE, (1 - view.y.position(y)) * height) for x, y in view.ring(polygon.vertices)
    ]


def points(polygon: Polygon, height: int, view: View = _WHOLE) -> str:
    """Return the value of a polygon's `points` attribute."""
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in _pixels(polygon, height, view))


def centre(polygon: Polygon, height: int, view: View = _WHOLE) -> tuple[float, float]:
    """Return the place for a polygon's label, which is the mean of its vertices."""
    xs, ys = zip(*_pixels(polygon, height, view), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def _axes(model: str, view: View = _WHOLE) -> str:
    """Write the numbers along the axes, and their titles."""
    height, ticks = HEIGHTS[model], (0, 0.25, 0.5, 0.75, 1)
    texts = [f'<text x="{tick * SIDE}" y="{height + 14}">{view.x.value(tick):.3g}</text>' for tick in ticks]
    texts.append(f'<text x="{SIDE / 2}" y="{height + 36}">{ALARM if model == MISC else view.x.title}</text>')
    if model != MISC:
        texts += [
            f'<text x="-20" y="{(1 - tick) * height}">{view.y.value(tick):.3g}</text>' for tick in ticks
        ]
        texts.append(f'<text transform="rotate(-90)" x="{-height / 2}" y="-52">{view.y.title}</text>')
    return "".join(texts)


def map_picture(
    pricing: Pricing,
    regions: Sequence[tuple[tuple[str, ...], Fraction, Polygon]],
    palette: Palette,
) -> str | None:
    """Draw regions, given as winners, share and polygon, beside a legend. Return None if there are too many."""
    if len(regions) > _MOST_REGIONS:
        return None
    height, view = HEIGHTS[pricing.model], view_of(pricing)
    shapes = []
    shares: dict[tuple[str, ...], Fraction] = {}
    for winners, share, polygon in regions:
        shares[winners] = shares.get(winners, 0) + share
        shapes.append(
            f'<polygon points="{points(polygon, height, view)}" fill="{fill(palette[winners[0]])}" stroke="#fff" '
            f'stroke-width="0.6"><title>{escape(tied(winners))}</title></polygon>'
        )
    whole = Pricing(pricing.rho, pricing.model).space if view.is_whole else pricing.space
    shapes.append(f'<polygon points="{points(whole, height, view)}" fill="none" stroke="#555"/>')
    listed_first = sorted(shares, key=shares.__getitem__, reverse=True)[:_LEGEND_ROWS]
    labels = [f"{percent(shares[winners])} {tied(winners)}" for winners in listed_first]
    if len(shares) > _LEGEND_ROWS:
        labels.append(f"and {len(shares) - _LEGEND_ROWS:,} more")
    for row, winners in enumerate(listed_first):
        colour = fill(palette[winners[0]])
        shapes.append(
            f'<rect x="{SIDE + 20}" y="{row * _ROW_HEIGHT}" width="14" height="14" fill="{colour}"/>'
        )
    for row, label in enumerate(labels):
        shapes.append(f'<text x="{SIDE + 40}" y="{row * _ROW_HEIGHT + 12}">{escape(label)}</text>')
    width = SIDE + 120 + _LETTER_WIDTH * min(max(map(len, labels)), 60)
    full_height = max(height + 58, _ROW_HEIGHT * len(labels) + 20)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" viewBox="-64 -12 {width} {full_height}" '
        'role="img" aria-label="Cost scenarios, coloured by cheapest predictor" font-family="sans-serif" '
        'font-size="13" style="background: #fff; max-width: 100%">'
        f"<defs>{patterns(palette[winners[0]] for winners in shares)}</defs>{''.join(shapes)}"
        f'<g text-anchor="middle" dominant-baseline="central">{_axes(pricing.model, view)}</g></svg>'
    )
