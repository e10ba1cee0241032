"""The solid beneath a set of planes and above a convex polygon, cut by one plane at a time.

This is randomized incremental construction with one conflict a plane: a plane that is still to be inserted
waits at one vertex that it passes strictly below. If a cut removes that vertex, the plane passes below a vertex
of the new cell or below none at all, for the vertices that it passes below are connected. In the second case
it can never win. The planes go in by rounds that double in size. Each round is a random sample, but is taken
in order of place, which suits the processor's cache.

Every vertex joins exactly three planes or walls. Where more meet in a point, several vertices coincide: a
vertex on a new plane is kept, as if that plane lay a little higher.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cmp_to_key
from typing import TypeAlias

from exactgeom.kernel.constructions import boundary, meet_planes, reduced
from exactgeom.kernel.predicates import Plane, Point, SpacePoint, clearance, compare, side
from exactgeom.runtime.progress import Progress
from exactgeom.shapes.polygons import Polygon, cyclic_pairs, from_least, unchecked_polygon

__all__ = ["lowest_cells"]

_SCAN_UP_TO = 24
_FIRST_ROUND = 512


class _Vertex:
    __slots__ = ("ahead", "corner", "heirs", "planes", "point", "seen")

    point: SpacePoint
    planes: tuple[int, int, int]
    """Counter-clockwise."""
    ahead: "list[_Vertex]"
    """ahead[i] is at the other end of the edge between planes[i - 1] and planes[i]."""
    heirs: "list[_Vertex] | None"
    """Once it is removed, the vertices of the cell that removed it."""
    seen: object
    corner: Point | None


_Waiting: TypeAlias = list[tuple[_Vertex, Sequence[int]]]


def _bisector(ring: list[_Vertex], top: Plane) -> Callable[[Plane], list[_Vertex]]:
    """For a cell of many sides on the plane `top`: a search for the vertex at which a plane is lowest to it.

    The difference of the planes is affine, so it falls and then rises along the chain on its downhill side.
    """
    distinct = {reduced(*vertex.point[:3]): vertex for vertex in ring}
    points = from_least(list(distinct))
    turn = points.index(max(points, key=cmp_to_key(compare)))
    lower, upper = points[: turn + 1], points[turn:] + points[:1]

    def lowest(plane: Plane) -> list[_Vertex]:
        line = boundary(plane, top)
        chain = lower if line[1] >= 0 else upper

        def rises(i: int) -> bool:
            return side(line, chain[i + 1]) * chain[i][2] >= side(line, chain[i]) * chain[i + 1][2]

        return [distinct[chain[bisect_left(range(len(chain) - 1), True, key=rises)]]]

    return lowest


class _Solid:
    def __init__(self, planes: list[Plane], domain: Polygon) -> None:
        """The solid beneath the first plane."""
        self.count = len(planes)
        self.planes = [*planes, *((a, b, c, 0) for a, b, c in domain.sides)]
        self.bisectors: dict[int, Callable[[Plane], list[_Vertex]]] = {}
        # The walls meet infinitely far down, where no plane passes below.
        self.bottom = _Vertex()
        self.bottom.point, self.bottom.heirs = (0, 0, 0, 1), None
        walls = range(self.count, len(self.planes))
        self.newest: list[_Vertex] = []
        self.add_cell(0, {p: (q, self.bottom) for p, q in cyclic_pairs(walls)})

    def add_cell(self, new: int, horizon: dict[int, tuple[int, _Vertex]]) -> None:
        """Fill `newest` with a plane's vertices. horizon[p] = (q, kept): it cuts the edge of p and q to kept."""
        planes, bottom, ring = self.planes, self.bottom, self.newest
        top = planes[new]
        ring += [_Vertex() for _ in horizon]
        before = ring[-1]
        p = next(iter(horizon))
        for vertex, after in cyclic_pairs(ring):
            q, kept = horizon[p]
            vertex.point = meet_planes(planes[p], planes[q], top)
            vertex.planes = p, q, new
            vertex.ahead = [before, kept, after]
            vertex.heirs = vertex.seen = vertex.corner = None
            if kept is not bottom:
                kept.ahead[kept.planes.index(p)] = vertex
            p, before = q, vertex
        if len(ring) > _SCAN_UP_TO:
            self.bisectors[new] = _bisector(ring, top)

    def follow(self, plane: Plane, vertex: _Vertex) -> _Vertex | None:
        """From a vertex above the plane, removed or not, to one that is still on the solid, if there is one."""
        while ring := vertex.heirs:
            if len(ring) > _SCAN_UP_TO:
                ring = self.bisectors[ring[0].planes[2]](plane)
            for vertex in ring:
                if clearance(plane, vertex.point) < 0:
                    break
            else:
                return None
        return vertex

    def cut(self, new: int, first: _Vertex) -> None:
        """Remove the vertices above a plane, starting from one of them, and close the hole with its cell."""
        plane = self.planes[new]
        heirs: list[_Vertex] = []
        self.newest = first.heirs = heirs
        horizon = {}
        removed = [first]
        for vertex in removed:
            p = vertex.planes[2]
            for q, neighbour in zip(vertex.planes, vertex.ahead, strict=True):
                if neighbour.heirs is None:
                    if clearance(plane, neighbour.point) < 0:
                        neighbour.heirs = heirs
                        removed.append(neighbour)
                    else:
                        horizon[p] = q, neighbour
                p = q
            del vertex.ahead
        self.add_cell(new, horizon)

    def vertices(self) -> Iterator[_Vertex]:
        """Depth first, so that each is near the one before."""
        self.bottom.seen = tour = object()
        unseen = [self.newest[0]]
        while unseen:
            vertex = unseen.pop()
            if vertex.seen is not tour:
                vertex.seen = tour
                unseen += vertex.ahead
                yield vertex

    def insert_round(self, waiting: _Waiting, end: int) -> _Waiting:
        """Insert the waiting planes with an index below `end`. Return those of the rest that may still win."""
        planes, follow = self.planes, self.follow
        for start, indices in waiting:
            for index in indices:
                if index < end and (vertex := follow(planes[index], start)):
                    self.cut(index, vertex)
        later: defaultdict[_Vertex, list[int]] = defaultdict(list)
        for start, indices in waiting:
            for index in indices:
                if index >= end and (vertex := follow(planes[index], start)):
                    later[vertex].append(index)
        return [(vertex, later[vertex]) for vertex in self.vertices() if vertex in later] if later else []

    def into_cells(self) -> dict[Plane, Polygon]:
        """Take the solid apart into the polygons, of positive area, that the planes have on it."""
        cells = {}
        done = [False] * self.count + [True] * (len(self.planes) - self.count)
        for start in self.vertices():
            for plane in start.planes:
                if not done[plane]:
                    done[plane] = True
                    ring: dict[Point, None] = {}
                    vertex = start
                    while vertex is not start or not ring:
                        if vertex.corner is None:
                            vertex.corner = reduced(*vertex.point[:3])
                        ring[vertex.corner] = None
                        vertex = vertex.ahead[vertex.planes.index(plane)]
                    # Each point is a true vertex of the solid, so no three on a ring are collinear.
                    if len(ring) > 2:
                        cells[self.planes[plane]] = unchecked_polygon(from_least(list(ring)))
            del start.ahead  # With no cycles left, the solid is freed at once.
        return cells


def lowest_cells(planes: Iterable[Plane], domain: Polygon, progress: Progress = None) -> dict[Plane, Polygon]:
    """The polygon on which each of some distinct planes is lowest, for those that have one."""
    # The hash of a tuple of integers is the same in every run, and mixes well enough to serve as a shuffle.
    shuffled = sorted(planes, key=hash)
    if not shuffled:
        return {}
    solid = _Solid(shuffled, domain)
    sky = _Vertex()  # Above every plane, and cut off by the first.
    sky.heirs = solid.newest
    waiting: _Waiting = [(sky, range(1, len(shuffled)))]
    del sky  # Removed vertices are freed as soon as no plane waits at one before them.
    end = _FIRST_ROUND
    while waiting := solid.insert_round(waiting, end):
        if progress:
            progress(end, len(shuffled))
        end *= 2
    return solid.into_cells()
