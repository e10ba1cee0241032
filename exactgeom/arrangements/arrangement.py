"""Arrangements of lines in a convex polygon."""

import operator
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from exactgeom.arrangements.faces import Condition, find_faces
from exactgeom.arrangements.graphs import Graph, planar_graph
from exactgeom.errors import InputError
from exactgeom.kernel.predicates import orientation
from exactgeom.kernel.rationals import Coordinates, Vertex, to_line, to_vertex
from exactgeom.runtime.collector import collector_paused
from exactgeom.runtime.progress import Progress, stage
from exactgeom.shapes.polygons import Domain, Polygon, as_polygon, cyclic_pairs, unchecked_polygon

__all__ = ["Arrangement", "arrangement"]


@dataclass(frozen=True)
class Arrangement:
    graph: Graph = field(compare=False)
    """A networkx graph on the nodes 0, 1, ..., with the attributes that `graphs.planar_graph` lists."""
    faces: tuple[Polygon, ...]
    cycles: tuple[tuple[int, ...], ...] = field(repr=False)
    """The nodes of each face, in the order of its vertices."""
    dropped: Counter[Condition] = field(compare=False)
    """How often each of C1-C7 dropped a path. The pruned search never starts on one that it would drop."""

    def __post_init__(self) -> None:
        polygons = all(isinstance(face, Polygon) for face in self.faces)
        if not self.faces or not polygons or len(self.faces) != len(self.cycles):
            raise InputError("an Arrangement needs a Polygon and a cycle for each face; call arrangement()")

    @cached_property
    def points(self) -> tuple[Vertex, ...]:
        """The coordinates of each node."""
        return tuple(to_vertex(data["point"]) for _, data in self.graph.nodes(data=True))

    def merge(self, faces: Iterable[int]) -> Polygon:
        """Join some faces into one polygon.

        Parameters
        ----------
        faces : iterable of int
            Indices into `faces`.

        Returns
        -------
        Polygon
            Their union.

        Raises
        ------
        InputError
            If an index names no face, or the union is not one convex polygon.

        Examples
        --------
        >>> strips = arrangement([(1, 0, -1), (1, 0, -2)], [(0, 0), (3, 0), (3, 1), (0, 1)])
        >>> strips.merge([0, 1])
        Polygon([(0, 0), (2, 0), (2, 1), (0, 1)])
        """
        edges = {edge for face in faces for edge in cyclic_pairs(self._cycle(face))}
        if not edges:
            raise InputError("there are no faces to merge")
        ring = [self.graph.nodes[node]["point"] for node in _outline(edges)]
        turns = [orientation(ring[i - 1], p, q) for i, (p, q) in enumerate(cyclic_pairs(ring))]
        if min(turns) < 0:
            raise InputError("the union of these faces is not convex")
        return unchecked_polygon(tuple(point for point, turn in zip(ring, turns, strict=True) if turn))

    def _cycle(self, face: int) -> tuple[int, ...]:
        try:
            return self.cycles[operator.index(face)]
        except (IndexError, TypeError):
            raise InputError(f"{face!r} is not a face: they go from 0 to {len(self.cycles) - 1}") from None


def _outline(edges: set[tuple[int, int]]) -> list[int]:
    """Return the nodes round the union of some faces, from the least, given the directed edges of them all."""
    border = [(u, v) for u, v in edges if (v, u) not in edges]
    following = dict(border)
    if len(following) < len(border):
        raise InputError("the union of these faces is not convex: parts of it touch only at a point")
    outline = [min(following)]
    while following[outline[-1]] != outline[0]:
        outline.append(following[outline[-1]])
    if len(outline) < len(border):
        raise InputError("the union of these faces is not convex: it has several parts, or a hole")
    return outline


@collector_paused()
def arrangement(
    lines: Iterable[Coordinates], domain: Domain, *, prune: bool = True, progress: Progress = None
) -> Arrangement:
    """The graph and the faces into which lines (a, b, c), ax + by + c = 0, cut a convex domain.

    Lines may be vertical, parallel, repeated or concurrent, lie along the border, or miss the domain.
    The time is O(k log k) for k crossing pairs. With `prune=False` the faces are the same, but found by the
    search of Aguirre et al. 2023 to the letter, which suits a few dozen lines at most.

    >>> cut = arrangement([(1, -1, 0), (1, 1, -2)], [(0, 0), (2, 0), (2, 2), (0, 2)])
    >>> len(cut.graph), cut.graph.number_of_edges(), len(cut.faces), cut.faces[0]
    (5, 8, 4, Polygon([(0, 0), (1, 1), (0, 2)]))
    """
    graph = planar_graph(map(to_line, lines), as_polygon(domain), stage(progress, 0, 40))
    cycles, dropped = find_faces(graph, prune, stage(progress, 50, 100))
    point_of = [data["point"] for _, data in graph.nodes(data=True)].__getitem__
    faces = tuple(unchecked_polygon(tuple(map(point_of, cycle))) for cycle in cycles)
    return Arrangement(graph, faces, tuple(cycles), dropped)
