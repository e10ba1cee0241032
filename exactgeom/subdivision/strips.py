"""Slanted rectangles round groups of segments. They tell apart long, slanted segments whose boxes all overlap."""

from typing import NamedTuple

import numpy as np

from exactgeom.containers.index_arrays import Flags, Indices
from exactgeom.kernel.numbers.arrays import Floats
from exactgeom.kernel.numbers.point_arrays import PointArray

__all__ = ["Strips"]


class Strips(NamedTuple):
    """For each group, a rectangle that holds its segments and lies along the longest of them.

    Attributes
    ----------
    x, y : array of float
        The centre.
    cos, sin : array of float
        The direction of the length.
    half_length, half_width : array of float
        How far the rectangle reaches from its centre, with a margin.

    Notes
    -----
    Let M be the largest coordinate in a group and u = 2**-53. The direction is a unit vector to within 4u, and every
    other quantity here is at most 3M. So the few dozen roundings in `around` and `apart` move a rectangle, or a
    distance between two, by less than 1000u times the sum of their Ms. Each margin is 2**13 u M, with twice the error
    of the points, and a constant that is far above what underflow can lose. Past 2**1000 the margin is infinite, so
    nothing that overflows is trusted.
    """

    x: Floats
    y: Floats
    cos: Floats
    sin: Floats
    half_length: Floats
    half_width: Floats

    @classmethod
    def around(cls, points: PointArray, left: Indices, right: Indices, size: int) -> Strips:
        """Fit a rectangle to each `size` segments in a row."""
        groups = -(-len(left) // size)
        members = np.minimum(np.arange(groups * size), len(left) - 1).reshape(groups, size).T
        ends = np.concatenate([left[members], right[members]])
        x, y = points.x[ends], points.y[ends]
        dx, dy = x[size:] - x[:size], y[size:] - y[:size]
        longest = (abs(dx) + abs(dy)).argmax(axis=0), np.arange(groups)
        cos, sin = _unit_vectors(dx[longest], dy[longest])
        largest = np.maximum(abs(x), abs(y)).max(axis=0)
        margin = 2.0**-40 * largest + 2 * points.error[ends].max(axis=0) + 2.0**-1000
        margin[largest > 2.0**1000] = np.inf
        along, half_length = _middle_and_reach(x * cos + y * sin)
        across, half_width = _middle_and_reach(y * cos - x * sin)
        centre = along * cos - across * sin, along * sin + across * cos
        return cls(*centre, cos, sin, half_length + margin, half_width + margin)

    def apart(self, first: Indices, second: Indices) -> Flags:
        """Flag the pairs in which one rectangle lies wholly beyond a long side of the other."""
        one, other = (Strips(*(values[group] for values in self)) for group in (first, second))
        dx, dy = other.x - one.x, other.y - one.y
        cos = abs(one.cos * other.cos + one.sin * other.sin)
        sin = abs(one.cos * other.sin - one.sin * other.cos)

        def beyond(near: Strips, far: Strips) -> Flags:
            reach = near.half_width + far.half_width * cos + far.half_length * sin
            return abs(dy * near.cos - dx * near.sin) > reach

        return beyond(one, other) | beyond(other, one)


def _unit_vectors(dx: Floats, dy: Floats) -> tuple[Floats, Floats]:
    """Scale vectors to length 1, in two steps so that no square overflows. A zero vector gives NaN."""
    larger = np.maximum(abs(dx), abs(dy))
    dx, dy = dx / larger, dy / larger
    length = np.sqrt(dx * dx + dy * dy)
    return dx / length, dy / length


def _middle_and_reach(values: Floats) -> tuple[Floats, Floats]:
    low, high = values.min(axis=0), values.max(axis=0)
    return (high + low) / 2, (high - low) / 2
