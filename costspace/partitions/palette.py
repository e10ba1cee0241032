"""How each predictor looks, the same in every figure and page of one study."""

from collections.abc import Iterable
from typing import NamedTuple

from costspace.model.pricing import BASELINES

__all__ = ["Look", "Palette", "palette_for"]

# Paul Tol's "muted" and "light" schemes, which are made for colour-blind readers. Grey is kept for baselines.
_LIGHT = ("#77AADD", "#EE8866", "#FFAABB", "#EEDD88", "#AAAA00", "#44BB99", "#99DDFF", "#BBCC33")
_MUTED = ("#88CCEE", "#CC6677", "#DDCC77", "#117733", "#332288", "#AA4499", "#44AA99", "#999933", "#882255")
_GREYS = ("#DDDDDD", "#555555", "#999999")
_PATTERNS = 8


class Look(NamedTuple):
    colour: str
    pattern: int
    """0 is plain. Past nine predictors, each further set of colours has a pattern of its own."""

    @property
    def ink(self) -> str:
        """A colour for text on this one."""
        red, green, blue = bytes.fromhex(self.colour[1:])
        return "#000000" if 3 * red + 6 * green + blue > 1250 else "#FFFFFF"


Palette = dict[str, Look]


def palette_for(names: Iterable[str]) -> Palette:
    """By alphabetical place, so that rho, the model, the baselines and the order of rows change nothing."""
    greys = {baseline.name: Look(grey, 0) for baseline, grey in zip(BASELINES, _GREYS, strict=True)}
    looks = [
        Look(colour, pattern) for pattern in range(_PATTERNS) for colour in (_MUTED, _LIGHT)[pattern % 2]
    ]
    ordered = sorted(set(names) - greys.keys())
    return {name: looks[place % len(looks)] for place, name in enumerate(ordered)} | greys
