"""How each predictor styles, the same in every figure and page of one study."""

from collections.abc import Iterable
from typing import NamedTuple

from costspace.model.pricing import BASELINES

__all__ = ["Palette", "Style", "palette_for"]

# Paul Tol's "muted" and "light" schemes, which are made for colour-blind readers. Grey is kept for baselines.
_LIGHT = ("#77AADD", "#EE8866", "#FFAABB", "#EEDD88", "#AAAA00", "#44BB99", "#99DDFF", "#BBCC33")
_MUTED = ("#88CCEE", "#CC6677", "#DDCC77", "#117733", "#332288", "#AA4499", "#44AA99", "#999933", "#882255")
_GREYS = ("#DDDDDD", "#555555", "#999999")
_PATTERNS = 8


class Style(NamedTuple):
    """The colour and the pattern of one predictor."""

    colour: str
    pattern: int
    """Pattern 0 is solid. Past nine predictors, each further set of colours has a pattern of its own."""

    @property
    def text_colour(self) -> str:
        """A colour for text on this one."""
        red, green, blue = bytes.fromhex(self.colour[1:])
        return "#000000" if 3 * red + 6 * green + blue > 1250 else "#FFFFFF"


type Palette = dict[str, Style]


def palette_for(names: Iterable[str]) -> Palette:
    """Give each name a style by alphabetical place, so that no setting or order of rows changes it."""
    greys = {baseline.name: Style(grey, 0) for baseline, grey in zip(BASELINES, _GREYS, strict=True)}
    styles = [
        Style(colour, pattern) for pattern in range(_PATTERNS) for colour in (_MUTED, _LIGHT)[pattern % 2]
    ]
    ordered = sorted(set(names) - greys.keys())
    return {name: styles[place % len(styles)] for place, name in enumerate(ordered)} | greys
