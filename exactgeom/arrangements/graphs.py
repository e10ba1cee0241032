"""The planar graph of lines clipped to a convex polygon."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, TypeAlias

from exactgeom.kernel.constructions import meet
from exactgeom.kernel.predicates import Line, Point, compare
from exactgeom.runtime.progress import Progress, tracked
from exactgeom.shapes.polygons import Polygon, cyclic_pairs

if TYPE_CHECKING:
    import networkx as nx

__all__ = ["Graph", "planar_graph"]

Graph: TypeAlias = "nx.Graph[int]"

_Key: TypeAlias = tuple[int, int]


def _forward(line: Line) -> Line:
    """The same line, signed so that its direction (b, -a) runs to the right, or else upward."""
    a, b, c = line
    return line if (b, -a) > (0, 0) else (-a, -b, -c)


def _slope(line: Line) -> tuple[bool, Fraction]:
    a, b, _ = line
    return not b, Fraction(-a, b or 1)


def _crossing_pairs(
    chords: list[tuple[int, int, int]], progress: Progress
) -> Iterator[tuple[int, list[int]]]:
    """Each line with the earlier lines that it crosses inside the domain.

    A chord is (start, end, line), its ends ranked round the border. Two chords cross if their ends alternate.
    """
    ends: list[int] = []
    lines: list[int] = []
    for start, end, line in tracked(sorted(chords, key=lambda chord: (chord[0], -chord[1])), progress):
        place = bisect_left(ends, end)
        yield line, lines[bisect_right(ends, start) : place]
        ends.insert(place, end)
        lines.insert(place, line)


def _vertices(
    lines: list[Line], domain: Polygon, chords: dict[Line, list[tuple[int, Point]]], progress: Progress
) -> list[tuple[Point, set[int]]]:
    """Every vertex with the lines through it, in lexicographic order."""
    # No vertex has a w above `widest`, so unequal coordinates are at least 1/widest**2 apart. Scaled by more
    # than that and rounded down, they are integers that compare as the coordinates do.
    widest = 2 * max(abs(line[0]) for line in lines) * max(line[1] for line in lines)
    shift = 2 * widest.bit_length()

    def key(point: Point) -> _Key:
        x, y, w = point
        return (x << shift) // w, (y << shift) // w

    number = {line: index for index, line in enumerate(lines)}
    sides = [number[_forward(line)] for line in domain.sides]
    through = {corner: {sides[i - 1], sides[i]} for i, corner in enumerate(domain.corners)}
    senses = [-compare(p, q) > 0 or -1 for p, q in cyclic_pairs(domain.corners)]
    places: dict[Point, tuple[int, ...]] = {}
    for line, ends in chords.items():
        for side, point in ends:
            through.setdefault(point, {sides[side]}).add(number[line])
            places[point] = (side, *(senses[side] * value for value in key(point)))
    rank = {point: index for index, point in enumerate(sorted(places, key=places.__getitem__))}
    ranked = [(rank[p], rank[q], number[line]) for line, ((_, p), (_, q)) in chords.items()]
    for first, crossed in _crossing_pairs(ranked, progress):
        for second in crossed:
            through.setdefault(meet(lines[first], lines[second]), {first}).update((first, second))
    return [(point, through[point]) for point in sorted(through, key=key)]


def planar_graph(lines: Iterable[Line], domain: Polygon, progress: Progress = None) -> Graph:
    """The graph of the domain's sides and of the lines, in lowest terms, that pass through its inside.

    Nodes count from 0 in lexicographic order. A node has its `point`, and its neighbours counter-clockwise in
    `around`. An edge has `line`, an index into the graph's `lines`. The graph's `border` lists the edges of
    the domain's boundary, directed counter-clockwise.
    """
    import networkx as nx

    chords = {line: ends for line in set(map(_forward, lines)) if (ends := domain.chord(line))}
    ordered = sorted({*chords, *map(_forward, domain.sides)}, key=lambda line: (_slope(line), line))
    vertices = _vertices(ordered, domain, chords, progress)
    chains: dict[Line, list[int]] = {line: [] for line in ordered}
    along = list(chains.values())
    for node, (_, through) in enumerate(vertices):
        for line in through:
            along[line].append(node)

    # Counter-clockwise round a node come the forward directions by slope, then the backward ones by slope.
    around: list[list[int]] = [[] for _ in vertices]
    for chain in [*along, *(chain[::-1] for chain in along)]:
        for node, neighbour in pairwise(chain):
            around[node].append(neighbour)

    border = [
        edge
        for side in domain.sides
        for edge in pairwise(chains[side] if side in chains else chains[_forward(side)][::-1])
    ]
    graph: Graph = nx.Graph(lines=tuple(ordered), border=border)
    graph.add_nodes_from(
        (node, {"point": point, "around": around[node]}) for node, (point, _) in enumerate(vertices)
    )
    for line, chain in enumerate(along):
        graph.add_edges_from(pairwise(chain), line=line)
    return graph
