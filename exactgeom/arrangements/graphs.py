"""The networkx graphs of arrangements."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from exactgeom.containers.index_arrays import stable_sort
from exactgeom.kernel.predicates import Line, Point
from exactgeom.runtime.collector import collector_paused
from exactgeom.subdivision.faces import OUTSIDE, Subdivision
from exactgeom.subdivision.half_edges import HalfEdges

if TYPE_CHECKING:
    import networkx as nx

__all__ = ["Graph", "line_graph", "segment_graph"]

type Graph = nx.Graph[int]


def _graph(edges: HalfEdges, points: Sequence[Point], name: str, values: Iterable[object]) -> Graph:
    """Build the graph, with one value under `name` for each rightward half-edge."""
    import networkx as nx

    # Every mention of a node shares one integer object, which saves memory.
    nodes = np.arange(len(points)).astype(object)
    targets = edges.origin[edges.twin]
    neighbours = nodes[targets].tolist()
    bounds = pairwise(edges.origin.searchsorted(np.arange(len(points) + 1)).tolist())
    graph: Graph = nx.Graph()
    graph.add_nodes_from(nodes.tolist())
    for data, point, (start, stop) in zip(graph.nodes.values(), points, bounds, strict=True):
        data["point"], data["around"] = point, neighbours[start:stop]
    rightward = edges.rightward()
    ends = nodes[edges.origin[rightward]].tolist(), nodes[targets[rightward]].tolist()
    graph.add_edges_from(zip(*ends, ({name: value} for value in values), strict=True))
    return graph


def _slope(line: Line) -> tuple[bool, Fraction]:
    """Return a key that sorts lines by slope, with the vertical ones last."""
    a, b, _ = line
    return (True, Fraction(-a)) if b == 0 else (False, Fraction(-a, b))


@collector_paused()
def line_graph(subdivision: Subdivision, points: Sequence[Point]) -> Graph:
    """Build the graph of lines that are clipped to a convex polygon.

    A node has its `point`, and its neighbours counter-clockwise in `around`. An edge has `line`, an index into the
    graph's `lines`, which are sorted by slope. The graph's `border` lists the edges of the domain's boundary,
    directed counter-clockwise.
    """
    edges = subdivision.graph
    lines = edges.nodes.segments.lines(np.arange(len(edges.nodes.segments.left)))
    ordered = sorted(lines, key=lambda line: (_slope(line), line))
    number = {line: index for index, line in enumerate(ordered)}
    line_of_segment = [number[line] for line in lines]
    segments = edges.segment[edges.rightward()].tolist()
    graph = _graph(edges, points, "line", map(line_of_segment.__getitem__, segments))

    outside = (subdivision.face == OUTSIDE).nonzero()[0]
    following = dict(
        zip(edges.origin[edges.twin[outside]].tolist(), edges.origin[outside].tolist(), strict=True)
    )
    border = [(0, following[0])]
    while (node := border[-1][1]) != 0:
        border.append((node, following[node]))
    graph.graph.update(lines=tuple(ordered), border=border)
    return graph


@collector_paused()
def segment_graph(subdivision: Subdivision, points: Sequence[Point]) -> Graph:
    """Build the graph of segments. Nodes are as in `line_graph`, and an edge has the `segments` that cover it."""
    edges = subdivision.graph
    segment, edge = edges.covered_edges()
    edge, order = stable_sort(edge)
    covering = segment[order].tolist()
    bounds = pairwise([*edge.searchsorted(edges.rightward()).tolist(), len(edge)])
    return _graph(edges, points, "segments", (tuple(covering[start:stop]) for start, stop in bounds))
