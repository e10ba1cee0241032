"""The convex faces of an arrangement of lines as cycles of nodes, in the order that callers see."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from exactgeom.containers.index_arrays import Indices, cycles_in_order, ranges
from exactgeom.subdivision.faces import OUTSIDE, Subdivision

__all__ = ["FaceCycles"]


class FaceCycles:
    """The cycles of a connected subdivision's bounded faces. Nothing is worked out until it is asked for."""

    def __init__(self, subdivision: Subdivision) -> None:
        self._subdivision = subdivision

    @cached_property
    def order(self) -> Indices:
        """The subdivision's faces, sorted by their first two nodes, and so by their cycles."""
        graph, floor = self._subdivision.graph, self._subdivision.floor
        return (graph.origin[floor] << 32 | graph.origin[graph.twin[floor]]).argsort()

    @cached_property
    def _walk(self) -> tuple[Indices, Indices, Indices]:
        """The nodes of all the cycles end to end, and where each face starts and stops among them."""
        subdivision = self._subdivision
        walk, starts = cycles_in_order(subdivision.graph.following())
        stops = np.append(starts[1:], len(walk))
        bounded = (subdivision.face[walk[starts]] != OUTSIDE).nonzero()[0][self.order]
        return subdivision.graph.origin[walk], starts[bounded], stops[bounded]

    def lengths(self) -> Indices:
        """Return the number of nodes of each face."""
        _, starts, stops = self._walk
        return stops - starts

    def make(self, span: range) -> list[tuple[int, ...]]:
        """Return the nodes of these faces, each counter-clockwise from its least."""
        nodes, starts, stops = self._walk
        starts, stops = starts[span.start : span.stop], stops[span.start : span.stop]
        listed = tuple(nodes[ranges(starts, stops)].tolist())
        return [listed[start:stop] for start, stop in pairwise([0, *(stops - starts).cumsum().tolist()])]
