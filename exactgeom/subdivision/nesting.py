"""The edge that lies straight below a point, which says what face the point is in."""

from functools import cmp_to_key

import numpy as np

from exactgeom.containers.index_arrays import Indices, resort_runs, run_ends, stable_sort
from exactgeom.kernel.filters.array_filters import orientations
from exactgeom.kernel.predicates import orientation
from exactgeom.subdivision.half_edges import HalfEdges

__all__ = ["edges_below", "stack_upward"]


def stack_upward(graph: HalfEdges, groups: Indices, edges: Indices, x: Indices) -> tuple[Indices, Indices]:
    """Sort rightward half-edges by group, and in each group from the bottom up.

    All the edges of a group pass one vertical line, near the node `x`. Edges do not cross, so of two such edges, the
    one that starts later is the higher if it starts above the other. From one node, it is the one numbered later.
    Heights in floats only propose the order. Each edge is then compared exactly with the next.
    """
    nodes = graph.nodes

    def ends(edges: Indices) -> tuple[Indices, Indices]:
        return graph.origin[edges], graph.origin[graph.twin[edges]]

    left, right = ends(edges)
    part = (nodes.x[x] - nodes.x[left]) / (nodes.x[right] - nodes.x[left])
    height = nodes.y[left] + np.fmin(np.fmax(part, 0), 1) * (nodes.y[right] - nodes.y[left])
    by_height = height.argsort()
    groups, by_group = stable_sort(groups[by_height])
    order = by_height[by_group]
    edges, left, right = edges[order], left[order], right[order]

    lower = ((groups[:-1] == groups[1:]) & ((left[:-1] != left[1:]) | (edges[:-1] > edges[1:]))).nonzero()[0]
    upper_is_later = left[lower] < left[lower + 1]
    earlier, later = lower + ~upper_is_later, lower + upper_is_later
    side = orientations(nodes, left[earlier], right[earlier], left[later])
    misplaced = lower[side != np.where(upper_is_later, 1, -1)]

    def sort_exactly(positions: Indices) -> Indices:
        group, edge, start = (values[positions].tolist() for values in (groups, edges, left))
        p, q = nodes.exact(left[positions]), nodes.exact(right[positions])

        def compare(one: int, other: int) -> int:
            if group[one] != group[other]:
                return int(group[one] - group[other])
            if start[one] == start[other]:
                return int(edge[one] - edge[other])
            if start[one] > start[other]:
                return orientation(p[other], q[other], p[one])
            return -orientation(p[one], q[one], p[other])

        return positions[sorted(range(len(positions)), key=cmp_to_key(compare))]

    resort_runs(edges, groups, misplaced, sort_exactly)
    return groups, edges


def _highest_below(
    graph: HalfEdges, queries: Indices, level: int, groups: Indices, edges: Indices
) -> tuple[Indices, Indices]:
    """Search each group of edges for the highest below each of the 2**level queries that the whole group passes."""
    middle = (groups << level) + (1 << level) // 2
    groups, edges = stack_upward(graph, groups, edges, queries[middle])
    left, right = graph.origin[edges], graph.origin[graph.twin[edges]]
    group_of_query = np.arange(len(queries)) >> level
    first, high = groups.searchsorted(group_of_query), groups.searchsorted(group_of_query, side="right")
    low = first.copy()
    nodes = graph.nodes
    bottom, top = nodes.y_range(left, right)
    query_bottom, query_top = nodes.y_range(queries, queries)
    active = (low < high).nonzero()[0]
    while len(active):
        middle = (low[active] + high[active]) // 2
        is_below = top[middle] < query_bottom[active]
        level_with = (~is_below & (bottom[middle] <= query_top[active])).nonzero()[0]
        edge = middle[level_with]
        is_below[level_with] = orientations(nodes, left[edge], right[edge], queries[active[level_with]]) > 0
        low[active] = np.where(is_below, middle + 1, low[active])
        high[active] = np.where(is_below, high[active], middle)
        active = active[low[active] < high[active]]
    found = (low > first).nonzero()[0]
    return found, edges[low[found] - 1]


def edges_below(graph: HalfEdges, edges: Indices, queries: Indices) -> Indices:
    """Return the highest of these rightward half-edges below each of the nodes `queries`, or -1 if there is none.

    The queries are in order, so each edge passes over or under a range of them. As in a segment tree, that range is
    cut into blocks of 1, 2, 4, ... queries. The edges of a block are sorted once, and each of its queries is then a
    binary search. The time is O(n log(n)**2), however the edges lie.
    """
    start = queries.searchsorted(graph.origin[edges], side="right")
    stop = queries.searchsorted(graph.origin[graph.twin[edges]])
    candidates = []
    level = 0
    while len(passing := (start < stop).nonzero()[0]):
        edges, start, stop = edges[passing], start[passing], stop[passing]
        odd_start, odd_stop = start % 2 == 1, stop % 2 == 1
        blocks = np.concatenate([start[odd_start], stop[odd_stop] - 1])
        if len(blocks):
            members = np.concatenate([edges[odd_start], edges[odd_stop]])
            candidates.append(_highest_below(graph, queries, level, blocks, members))
        start, stop, level = (start + 1) // 2, stop // 2, level + 1
    below = np.full(len(queries), -1)
    if candidates:
        query, edge = map(np.concatenate, zip(*candidates, strict=True))
        query, edge = stack_upward(graph, query, edge, queries[query])
        highest = run_ends(query)
        below[query[highest]] = edge[highest]
    return below
