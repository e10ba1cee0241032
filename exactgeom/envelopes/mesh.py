"""The mesh of triangles that `polytope` works on, in flat lists or arrays, and the loops that read a finished one."""

from typing import NamedTuple

from exactgeom.kernel.compilation.compiled import compilable
from exactgeom.kernel.signs import Integers, Signs

__all__ = [
    "ABSENT",
    "Mesh",
    "Tally",
    "find_first_edges",
    "find_ties",
    "find_triangles",
    "next_edge",
    "previous_edge",
]

ABSENT = 2**32 - 1
"""The first corner of a triangle that is not a vertex of the roof."""


class Mesh(NamedTuple):
    """The triangles, and room to work in. Triangle t has the edges 3t, 3t + 1 and 3t + 2, counter-clockwise.

    Attributes
    ----------
    walls : int
        The numbers below this are walls. As many triangles at the start stand for the bottom of the solid: there is
        one behind each edge between two walls, so that every edge of the roof has a twin.
    is_unbounded : bool
        Whether the walls are infinitely far away.
    corners : Integers
        For each edge, the plane at which it starts.
    twins : Integers
        For each edge, the edge of the neighbouring triangle that runs the other way.
    spare : Integers
        A stack of the triangles that have been removed, whose places can be used again.
    pending : Integers
        A stack of the edges that look into the hole from triangles that are still to be tested.
    rim : Integers
        The edges that look into the hole from outside.
    spokes : Integers
        For each plane on the rim, the edge that leads to it from the new plane.
    met_tie : Integers
        For each plane, 1 if it passed exactly through a vertex as it went in, and otherwise 0.
    """

    walls: int
    is_unbounded: bool
    corners: Integers
    twins: Integers
    spare: Integers
    pending: Integers
    rim: Integers
    spokes: Integers
    met_tie: Integers


class Tally(NamedTuple):
    """What one batch of insertions hands on to the next.

    Attributes
    ----------
    triangles : int
        How many places for triangles have been used, the spare ones included.
    spare : int
        The height of the stack of spare triangles.
    latest : int
        The triangle from which the next walk starts.
    """

    triangles: int
    spare: int
    latest: int


@compilable
def next_edge(edge: int) -> int:
    """The edge that follows in the same triangle."""
    return edge - 2 if edge % 3 == 2 else edge + 1


@compilable
def previous_edge(edge: int) -> int:
    """The edge that comes before in the same triangle."""
    return edge + 2 if edge % 3 == 0 else edge - 1


@compilable
def find_first_edges(mesh: Mesh, triangles: int, indices: Integers, found: Integers) -> None:
    """For each plane that has a cell, put an edge that starts at it in `found`, at the plane's index."""
    corners = mesh.corners
    for triangle in range(triangles):
        if corners[3 * triangle] != ABSENT:
            for edge in range(3 * triangle, 3 * triangle + 3):
                if corners[edge] >= mesh.walls:
                    found[indices[corners[edge]]] = edge


@compilable
def find_triangles(mesh: Mesh, triangles: int, indices: Integers, found: Integers) -> int:
    """List in `found`, and count, the triangles that have no wall. Each is three indices, the least one first."""
    corners = mesh.corners
    count = 0
    for triangle in range(triangles):
        p, q, r = corners[3 * triangle], corners[3 * triangle + 1], corners[3 * triangle + 2]
        if p != ABSENT and min(p, q, r) >= mesh.walls:
            p, q, r = indices[p], indices[q], indices[r]
            if q < min(p, r):
                p, q, r = q, r, p
            elif r < p:
                p, q, r = r, p, q
            found[3 * count], found[3 * count + 1], found[3 * count + 2] = p, q, r
            count += 1
    return count


@compilable
def _is_tied(mesh: Mesh, signs: Signs, edge: int) -> bool:
    """Whether the triangles on the two sides of an edge have no wall, and are one vertex of the solid."""
    corners = mesh.corners
    p, q, r = corners[edge], corners[next_edge(edge)], corners[previous_edge(edge)]
    s = corners[previous_edge(mesh.twins[edge])]
    # The last of the four to be inserted would have met a tie, which rules out most edges with no arithmetic.
    return (
        min(p, q, r, s) >= mesh.walls
        and mesh.met_tie[max(p, q, r, s)] == 1
        and signs.clearance(p, q, r, s) == 0
    )


@compilable
def find_ties(mesh: Mesh, signs: Signs, seen: Integers, members: Integers, bounds: Integers) -> int:
    """List and count the groups of four or more planes that meet in one vertex.

    Group i is `members[bounds[i] : bounds[i + 1]]`. `seen` has a zero for each triangle.
    """
    corners, queue = mesh.corners, mesh.spare
    groups = 0
    for first in range(len(seen)):
        if seen[first] or corners[3 * first] == ABSENT:
            continue
        seen[first], queue[0] = 1, first
        start, visited, queued = bounds[groups], 0, 1
        while visited < queued:
            for edge in range(3 * queue[visited], 3 * queue[visited] + 3):
                outer = mesh.twins[edge]
                if not seen[outer // 3] and _is_tied(mesh, signs, edge):
                    seen[outer // 3], queue[queued] = 1, outer // 3
                    members[start + 2 + queued] = corners[previous_edge(outer)]
                    queued += 1
            visited += 1
        if queued > 1:
            for corner in range(3):
                members[start + corner] = corners[3 * first + corner]
            groups += 1
            bounds[groups] = start + 2 + queued
    return groups
