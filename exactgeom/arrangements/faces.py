"""The faces of a planar graph, by breadth-first search for shortest cycles under the conditions C1-C7.

The search is that of Aguirre et al. 2023, section 4.2.2. docs/methods.md has the argument for it.
"""

from collections import Counter, deque
from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING

from exactgeom.kernel.predicates import encloses, orientation
from exactgeom.runtime.progress import Progress, tracked
from exactgeom.shapes.polygons import cyclic_pairs

if TYPE_CHECKING:
    from exactgeom.arrangements.graphs import Graph

__all__ = ["Condition", "find_faces"]


class Condition(StrEnum):
    """The conditions under which the search drops a path or a cycle. Each equals its text, "C1" to "C7".

    Examples
    --------
    >>> Condition.C7_CHORD == "C7"
    True

    References
    ----------
    Aguirre et al. 2023, section 4.2.2.
    """

    C1_LINE_USED_TWICE = "C1"
    C2_VERTEX_REPEATED = "C2"
    C3_EDGE_USED_UP = "C3"
    C4_VERTEX_USED_UP = "C4"
    C5_FACE_ALREADY_FOUND = "C5"
    C6_VERTEX_INSIDE = "C6"
    C7_CHORD = "C7"


class _Search:
    """The state of the search: the graph as lists, the uses that its edges have left, and the faces found."""

    def __init__(self, graph: Graph, prune: bool) -> None:
        self.prune = prune
        self.edges = [neighbours for _, neighbours in graph.adjacency()]
        self.points = [data["point"] for _, data in graph.nodes(data=True)]
        self.around: list[list[int]] = [data["around"] for _, data in graph.nodes(data=True)]
        # v is in free[u] while the face to the left of the edge from u to v is still to be found. So an inner
        # edge has two uses and a border edge one; a vertex has as many as its degree, one fewer on the border.
        self.free = [set(neighbours) for neighbours in self.around]
        for u, v in graph.graph["border"]:
            self.free[v].remove(u)
        self.found: set[frozenset[int]] = set()
        self.dropped: Counter[Condition] = Counter()

    def shortest_face(self, start: int) -> tuple[int, ...]:
        """Find the shortest cycle through `start` that passes all seven conditions."""
        edges, around, free, prune, dropped = self.edges, self.around, self.free, self.prune, self.dropped
        # An entry is a path (a dict, for order and quick look-up), its lines, its end, and the steps to try.
        first_steps = [next(iter(free[start]))] if prune else around[start]
        queue = deque([({start: None}, set[int](), start, first_steps)])
        while True:
            path, lines, here, steps = queue.popleft()
            for step in steps:
                line = edges[here][step]["line"]
                if line in lines:
                    dropped[Condition.C1_LINE_USED_TWICE] += 1
                elif step in path and step != start:
                    dropped[Condition.C2_VERTEX_REPEATED] += 1
                elif not free[step]:  # Before C3, which holds too at such a vertex.
                    dropped[Condition.C4_VERTEX_USED_UP] += 1
                elif step not in free[here] and here not in free[step]:
                    dropped[Condition.C3_EDGE_USED_UP] += 1
                elif step == start:
                    if self.accept(cycle := tuple(path)):
                        return cycle
                elif prune:
                    # C6 and C7 at this corner: no edge may leave it into the inside, which is on the left.
                    # Only the sharpest left turn passes. With one branch, the path can grow in place.
                    path[step] = None
                    lines.add(line)
                    ring = around[step]
                    queue.append((path, lines, step, [ring[ring.index(here) - 1]]))
                else:
                    queue.append(({**path, step: None}, {*lines, line}, step, around[step]))

    def accept(self, cycle: Sequence[int]) -> bool:
        """Record the cycle as a face if it passes C5, C6 and C7, and say whether it did."""
        nodes = frozenset(cycle)
        if nodes in self.found:
            self.dropped[Condition.C5_FACE_ALREADY_FOUND] += 1
        elif not self.prune and self.has_vertex_inside(cycle):
            self.dropped[Condition.C6_VERTEX_INSIDE] += 1
        elif not self.prune and self.has_chord(cycle):
            self.dropped[Condition.C7_CHORD] += 1
        else:
            self.found.add(nodes)
            return True
        return False

    def has_vertex_inside(self, cycle: Sequence[int]) -> bool:
        ring = [self.points[node] for node in cycle]
        return any(encloses(ring, point) for node, point in enumerate(self.points) if node not in cycle)

    def has_chord(self, cycle: Sequence[int]) -> bool:
        return any(sum(other in cycle for other in self.around[node]) > 2 for node in cycle)

    def counter_clockwise(self, cycle: tuple[int, ...]) -> tuple[int, ...]:
        if self.prune or orientation(*(self.points[node] for node in cycle[:3])) > 0:
            return cycle
        return (cycle[0], *cycle[:0:-1])


def find_faces(
    graph: Graph, prune: bool = True, progress: Progress = None
) -> tuple[list[tuple[int, ...]], Counter[Condition]]:
    """Find the bounded faces of a `line_graph`, and count how often each condition dropped a path.

    Each face lists its nodes counter-clockwise from the least, since every lesser node is used up by the time
    it is found. The faces are sorted. Pruned, the search takes each edge once in each direction; otherwise its
    time is exponential in the number of sides of a face.
    """
    search = _Search(graph, prune)
    free = search.free
    faces = []
    for start in tracked(range(len(free)), progress):
        while free[start]:
            face = search.counter_clockwise(search.shortest_face(start))
            for u, v in cyclic_pairs(face):
                free[u].remove(v)
            faces.append(face)
    return sorted(faces), search.dropped
