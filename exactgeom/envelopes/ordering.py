"""The order in which planes are inserted. It sets the time that is taken, and has no effect on the result.

In random order the mesh changes little at each insertion, but each walk is long. Along a curve the walks are short,
but the mesh can change much. So the planes go in by rounds that grow in size: each round is a random sample, and is
taken along a curve through the slopes (Amenta, Choi and Rote 2003, Incremental constructions con BRIO).

This module orders a short list without numpy. `hilbert` orders a long array.
"""

from collections.abc import Iterable
from math import isqrt

from exactgeom.kernel.predicates import Plane

__all__ = ["GROWTH", "order_in_strips"]

GROWTH = 8
"""Each round is this many times as large as the one before."""
_FIRST_ROUND = 16


def _snake(planes: list[Plane]) -> list[Plane]:
    """The planes in strips of equal count by a, which are taken up and down by b in turn."""
    # With this shift, two ratios that differ are at least 1 apart.
    shift = 2 * max(plane[3] for plane in planes).bit_length()

    def by_a(plane: Plane) -> tuple[int, int]:
        return (plane[0] << shift) // plane[3], by_b(plane)

    def by_b(plane: Plane) -> int:
        return (plane[1] << shift) // plane[3]

    planes = sorted(planes, key=by_a)
    length = 2 * isqrt(len(planes))
    path = []
    for number, start in enumerate(range(0, len(planes), length)):
        path += sorted(planes[start : start + length], key=by_b, reverse=number % 2 == 1)
    return path


def order_in_strips(planes: Iterable[Plane]) -> list[Plane]:
    """Distinct planes in an order that is quick to insert."""
    # The hash of a tuple of integers is the same in every run, and mixes well enough to serve as a shuffle.
    order = sorted(planes, key=hash)
    stop = len(order)
    while stop > 2 * _FIRST_ROUND:
        start = max(stop // GROWTH, _FIRST_ROUND)
        order[start:stop] = _snake(order[start:stop])
        stop = start
    return order
