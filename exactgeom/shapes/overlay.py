"""Set operations on canonical rings, and the rounding of their results to floats."""

from math import ulp

import numpy as np

from exactgeom.errors import InputError
from exactgeom.kernel.numbers.point_arrays import PointArray
from exactgeom.shapes.geojson import mapping_of
from exactgeom.subdivision.pairs import BOTH_LAYERS, FIRST_LAYER, SECOND_LAYER
from exactgeom.subdivision.rings import Rings
from exactgeom.subdivision.tracing import outline

__all__ = ["BOTH", "FIRST_ONLY", "SECOND_ONLY", "overlay", "rounded", "rounded_geojson"]

FIRST_ONLY, SECOND_ONLY, BOTH = 1, 2, 3
"""The winding number of a face, where the first operand's rings count once and the second's twice."""

_PLAIN_ROUNDS = 16


def overlay(first: Rings, second: Rings, kept: tuple[int, ...]) -> Rings:
    """Divide the plane by both operands, and trace the faces whose winding numbers are `kept`."""
    sizes = [len(first.points), len(second.points)]
    layers = [
        FIRST_LAYER if first.meet_at_ends else BOTH_LAYERS,
        SECOND_LAYER if second.meet_at_ends else BOTH_LAYERS,
    ]
    subdivision = Rings.joined([first, second]).subdivision(np.array(layers, dtype=np.uint8).repeat(sizes))
    weights = np.array([FIRST_ONLY, SECOND_ONLY]).repeat(sizes)
    is_kept = np.array([winding in kept for winding in range(BOTH + 1)])
    return outline(subdivision, is_kept[subdivision.winding_numbers(weights)])


def rounded(rings: Rings) -> Rings:
    """Move the vertices to their nearest floats, and keep the shape valid.

    Rounding can turn a sliver inside out or push a vertex across a side. So the rounded rings are traced afresh, and
    what they wind round positively is kept. If that makes new crossings, those are rounded in turn. One or two rounds
    nearly always settle it. After 16, each round uses a grid twice as coarse as the last, so that the loop must end.
    """
    rounds = 0
    while not rings.points.are_floats:
        x, y = rings.points.x, rings.points.y
        if np.isinf(rings.points.error).any():
            raise InputError(
                "the shape has a coordinate past the range of floats; to_json() saves it exactly"
            )
        if rounds >= _PLAIN_ROUNDS:
            step = ulp(max(abs(x).max(), abs(y).max())) * 2.0 ** (rounds - _PLAIN_ROUNDS)
            x, y = np.trunc(x / step) * step, np.trunc(y / step) * step
        subdivision = Rings(PointArray.from_floats(x, y), rings.ring_bounds, rings.part_bounds).subdivision()
        rings = outline(subdivision, subdivision.winding_numbers(np.ones(len(x), dtype=np.int64)) > 0)
        rounds += 1
    return rings


def rounded_geojson(rings: Rings) -> dict[str, object]:
    """Write the `rounded` rings as a GeoJSON mapping."""
    valid = rounded(rings)
    return mapping_of(valid.nested(list(zip(valid.points.x.tolist(), valid.points.y.tolist(), strict=True))))
