"""The one algorithm behind lower envelopes, Voronoi diagrams and Delaunay triangulations.

**The solid.** Stand a vertical wall on each side of the domain. What lies inside the walls and beneath all the planes
is a convex solid, and its roof, seen from above, is the lower envelope. The planes go in one at a time, and each
slices off the vertices that are above it.

**Its mesh.** Three planes or walls meet at each vertex. So the solid is stored as a mesh of triangles, one for each
vertex, whose corners are the numbers of those three. Two triangles share an edge when their vertices are joined by an
edge of the solid. Draw each plane z = ax + by + c at its slope (a, b), and each wall at infinity, and the triangles
tile the whole plane. If the planes were lifted from points, that drawing is the Delaunay triangulation of the points,
turned half round, and what follows is the algorithm of Bowyer and Watson.

**One insertion.**

1. Walk to the triangle that holds the new plane's slope. Its vertex is where a plane of that slope first touches the
   solid as it comes down. If the new plane is above that vertex, it wins nowhere, and is dropped.
2. Otherwise remove that triangle, and spread to every neighbour whose vertex is also sliced off. This leaves a hole.
3. Join the new plane to each edge of the hole's rim. A plane that was wholly inside the hole has lost its cell.

**Ties.** A plane may pass exactly through a vertex. Such a tie is broken as if every wall were moved inward and every
plane lowered, each by an amount too small to change any other sign, and each by far more than the next: the walls
first, then the planes in their order of `precedence`. This has three effects. The result does not depend on the order
of insertion. A plane stays in the mesh only if its true cell has area. And points on one empty circle are
triangulated as a fan from the least of them.

**No domain.** To cover the whole plane, three walls are moved outward without limit. Nothing is computed at a large
distance: `_is_sliced_off` takes the limit itself.

The functions here run as plain Python on lists, or compiled on arrays. All arithmetic is left to `Signs`.

References
----------
Edelsbrunner and Shah (1996), Incremental topological flipping works for regular triangulations, shows that the walk
ends. Edelsbrunner and Mücke (1990), Simulation of simplicity, is the way to break ties.
"""

from exactgeom.envelopes.mesh import ABSENT, Mesh, Tally, next_edge, previous_edge
from exactgeom.kernel.compilation.compiled import compilable
from exactgeom.kernel.signs import Signs

__all__ = ["insert_planes", "start_mesh"]


def start_mesh(mesh: Mesh) -> Tally:
    """Make the solid beneath the first plane alone, whose number follows those of the walls.

    Each corner of the domain has two triangles, back to back: the top one joins its two walls to the plane, and the
    bottom one stands for the vertex far below. The top ones form a fan about the plane.
    """
    walls, corners, twins = mesh.walls, mesh.corners, mesh.twins
    for wall in range(walls):
        after = (wall + 1) % walls
        bottom, top, next_top = 3 * wall, 3 * (walls + wall), 3 * (walls + after)
        corners[bottom], corners[bottom + 1], corners[bottom + 2] = ABSENT, after, wall
        corners[top], corners[top + 1], corners[top + 2] = walls, wall, after
        twins[top + 1], twins[bottom + 1] = bottom + 1, top + 1
        twins[top + 2], twins[next_top] = next_top, top + 2
    return Tally(2 * walls, 0, walls)


@compilable
def _locate(mesh: Mesh, signs: Signs, triangle: int, new: int) -> int:
    """Walk to a triangle that holds the new plane's slope, by crossing any edge that has the slope on its right."""
    corners, twins = mesh.corners, mesh.twins
    entry = -1
    while True:
        edge = 3 * triangle
        p, q, r = corners[edge], corners[edge + 1], corners[edge + 2]
        if entry != edge and signs.turn(p, q, new) < 0:
            entry = twins[edge]
        elif entry != edge + 1 and signs.turn(q, r, new) < 0:
            entry = twins[edge + 1]
        elif entry != edge + 2 and signs.turn(r, p, new) < 0:
            entry = twins[edge + 2]
        else:
            return triangle
        triangle = entry // 3


@compilable
def _comes_before(signs: Signs, walls: int, p: int, q: int) -> bool:
    """Whether p is lowered by more than q is when ties are broken."""
    if min(p, q) < walls:
        return p < q
    return signs.precedence(p, q) > 0


@compilable
def _wins_tie(signs: Signs, walls: int, p: int, q: int, r: int, new: int) -> bool:
    """Whether the new plane, which passes through the vertex of p, q and r, slices it off once all are lowered.

    Lowering p slides the vertex along the edge on which q and r meet. That takes it under the new plane if the slopes
    of q, r and the new plane turn left, over it if they turn right, and neither if they are on a line. The first in
    order that has an effect decides. If that is the new plane, it sinks below the vertex.
    """
    decider, is_sliced_off = new, True
    for corner, second, third in ((p, q, r), (q, r, p), (r, p, q)):
        if _comes_before(signs, walls, corner, decider):
            turn = signs.turn(second, third, new)
            if turn != 0:
                decider, is_sliced_off = corner, turn < 0
    return is_sliced_off


@compilable
def _is_sliced_off(mesh: Mesh, signs: Signs, triangle: int, new: int) -> bool:
    """Whether the triangle's vertex is above the new plane."""
    corners, walls = mesh.corners, mesh.walls
    p, q, r = corners[3 * triangle], corners[3 * triangle + 1], corners[3 * triangle + 2]
    if mesh.is_unbounded and min(p, q, r) < walls:
        # Moving a wall outward is the opposite of lowering it in `_wins_tie`. Each goes far beyond the next.
        decider, is_sliced_off = walls, False
        for corner, second, third in ((p, q, r), (q, r, p), (r, p, q)):
            if corner < decider:
                turn = signs.turn(second, third, new)
                if turn != 0:
                    decider, is_sliced_off = corner, turn > 0
        if decider < walls:
            return is_sliced_off
    clearance = signs.clearance(p, q, r, new)
    if clearance == 0:
        mesh.met_tie[new] = 1
        return _wins_tie(signs, walls, p, q, r, new)
    return clearance < 0


@compilable
def _dig_hole(mesh: Mesh, signs: Signs, first: int, new: int, spare_count: int) -> tuple[int, int]:
    """Remove the first triangle and all others that are sliced off. Return the new counts of `spare` and `rim`."""
    corners, twins, spare, rim, pending = mesh.corners, mesh.twins, mesh.spare, mesh.rim, mesh.pending
    corners[3 * first] = ABSENT
    spare[spare_count] = first
    pending[0], pending[1], pending[2] = twins[3 * first], twins[3 * first + 1], twins[3 * first + 2]
    spare_count, pending_count, rim_count = spare_count + 1, 3, 0
    while pending_count > 0:
        pending_count -= 1
        outer = pending[pending_count]
        neighbour = outer // 3
        is_bottom = neighbour < mesh.walls
        if corners[3 * neighbour] == ABSENT and not is_bottom:
            continue  # The hole has reached this triangle from another side.
        if not is_bottom and _is_sliced_off(mesh, signs, neighbour, new):
            corners[3 * neighbour] = ABSENT
            spare[spare_count] = neighbour
            spare_count += 1
            pending[pending_count] = twins[next_edge(outer)]
            pending[pending_count + 1] = twins[previous_edge(outer)]
            pending_count += 2
        else:
            rim[rim_count] = outer
            rim_count += 1
    return spare_count, rim_count


@compilable
def _fill_hole(
    mesh: Mesh, new: int, rim_count: int, triangles: int, spare_count: int
) -> tuple[int, int, int]:
    """Make a triangle of the new plane and each edge of the rim. Return the fields of the new `Tally`."""
    corners, twins, rim, spokes = mesh.corners, mesh.twins, mesh.rim, mesh.spokes
    triangle = 0
    for place in range(rim_count):
        if spare_count > 0:
            spare_count -= 1
            triangle = mesh.spare[spare_count]
        else:
            triangle = triangles
            triangles += 1
        outer, edge = rim[place], 3 * triangle
        start = corners[next_edge(outer)]
        corners[edge], corners[edge + 1], corners[edge + 2] = new, start, corners[outer]
        twins[edge + 1], twins[outer] = outer, edge + 1
        spokes[start] = edge
    for place in range(rim_count):
        outer = rim[place]
        inward, outward = twins[outer] + 1, spokes[corners[outer]]
        twins[inward], twins[outward] = outward, inward
    return triangles, spare_count, triangle


@compilable
def insert_planes(mesh: Mesh, signs: Signs, tally: Tally, start: int, stop: int) -> Tally:
    """Insert the planes whose numbers are in range(start, stop). It is quick if each has a slope near the last."""
    triangles, spare_count, latest = tally
    for new in range(start, stop):
        latest = _locate(mesh, signs, latest, new)
        if _is_sliced_off(mesh, signs, latest, new):
            spare_count, rim_count = _dig_hole(mesh, signs, latest, new, spare_count)
            triangles, spare_count, latest = _fill_hole(mesh, new, rim_count, triangles, spare_count)
    return Tally(triangles, spare_count, latest)
