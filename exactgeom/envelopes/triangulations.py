"""Delaunay and weighted Delaunay triangulations, as the mesh of the solid beneath lifted points."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from exactgeom.envelopes.mesh import find_ties, find_triangles
from exactgeom.envelopes.solids import Solid, build_solid
from exactgeom.kernel.numbers.arrays import Floats
from exactgeom.kernel.numbers.rationals import to_vertex
from exactgeom.kernel.numbers.rows import Points, Rows, Weights
from exactgeom.kernel.plane_tables import LiftedPoints
from exactgeom.kernel.predicates import Point
from exactgeom.results import Columns
from exactgeom.runtime.collector import collector_paused
from exactgeom.shapes.drawing import MAX_DRAWN, svg
from exactgeom.shapes.drawn_results import DrawnResult

__all__ = ["Triangulation", "delaunay"]

type Indices = NDArray[np.int32]

_PACKED_BITS = 21
"""Three indices of this many bits fit one sort key."""
_BLOCK = 16384


@dataclass(frozen=True, repr=False, eq=False)
class Triangulation(DrawnResult):
    """The result of `delaunay`.

    Two triangulations are equal if their points, triangles and ties are. `to_frame()` has a row for each triangle,
    with the indices of its corners.

    Attributes
    ----------
    triangles : numpy.ndarray
        The indices of the corners, in a read-only array of shape (m, 3). Each row is counter-clockwise and starts at
        its least index, and the rows are sorted. There are none if the points are on one line.
    ties : tuple of tuple of int
        Each group of four or more corners that lie on one empty circle, as rising indices; the groups are sorted.
        Any other way to triangulate a group would be Delaunay too. With no ties, the triangulation is the only one.
    points : numpy.ndarray
        The points, rounded to the nearest floats, in an array of shape (n, 2).

    Examples
    --------
    >>> delaunay([(0, 0), (1, 0), (1, 1), (0, 1)])
    <Triangulation: 4 points, 2 triangles, 1 tie>
    """

    triangles: Indices
    _points: Rows[Point]
    _tie_members: Indices
    """The groups of `ties`, one after another."""
    _tie_bounds: Indices
    """Where each group starts, and where the last one ends."""

    def __post_init__(self) -> None:
        self.triangles.flags.writeable = False

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Triangulation, (self.triangles, self._points, self._tie_members, self._tie_bounds)

    def _counts(self) -> dict[str, int]:
        return {"point": len(self._points), "triangle": len(self.triangles), "tie": len(self._tie_bounds) - 1}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Triangulation):
            return NotImplemented
        same_triangles = np.array_equal(self.triangles, other.triangles)
        return same_triangles and self.ties == other.ties and self._points == other._points

    def __hash__(self) -> int:
        return hash(self.triangles.tobytes())

    @cached_property
    def ties(self) -> tuple[tuple[int, ...], ...]:
        members, bounds = self._tie_members.tolist(), self._tie_bounds.tolist()
        with collector_paused():
            return tuple(sorted(tuple(sorted(members[start:stop])) for start, stop in pairwise(bounds)))

    @property
    def points(self) -> Floats:
        return self._points.rounded(2)

    @property
    def __geo_interface__(self) -> dict[str, object]:
        """A GeoJSON collection of the triangles, with each coordinate rounded to the nearest float."""
        return self._collection(self.points.tolist())

    @property
    def _exact_geo_interface(self) -> dict[str, object]:
        return self._collection([to_vertex(point) for point in self._points])

    def _collection(self, positions: Sequence[Sequence[float | Fraction]]) -> dict[str, object]:
        with collector_paused():
            points = [tuple(position) for position in positions]
            rings = [[points[p], points[q], points[r], points[p]] for p, q, r in self.triangles.tolist()]
            geometries = [{"type": "Polygon", "coordinates": [ring]} for ring in rings]
        return {"type": "GeometryCollection", "geometries": geometries}

    def _table(self) -> Columns:
        return dict(zip(("first", "second", "third"), self.triangles.T.copy(), strict=True))

    def _repr_svg_(self) -> str | None:
        if 3 * len(self._points) > MAX_DRAWN:
            return None
        points = [to_vertex(point) for point in self._points]
        edges = np.unique(np.sort(self.triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)), axis=0)
        segments = [(points[start], points[end]) for start, end in edges.tolist()]
        return svg(self._title(), segments=segments, points=points)


def _sorted_triangles(solid: Solid, point_count: int) -> Indices:
    found = solid.zeros(3 * solid.triangles)
    count = solid.loop(find_triangles)(solid.mesh, solid.triangles, solid.indices, found)
    triangles = np.asarray(found, dtype=np.uint32).view(np.int32).reshape(-1, 3)[:count]
    if point_count > 1 << _PACKED_BITS:
        # No two triangles start with the same edge, so the first two corners settle the order.
        return triangles.take(np.argsort(triangles[:, 0].astype(np.int64) << 32 | triangles[:, 1]), axis=0)
    # Sorting keys that hold the whole row is several times quicker than sorting indices.
    keys = np.empty(count, dtype=np.int64)
    blocks = [slice(start, start + _BLOCK) for start in range(0, count, _BLOCK)]
    for block in blocks:
        first, second, third = triangles[block].T
        keys[block] = (first.astype(np.int64) << _PACKED_BITS | second) << _PACKED_BITS | third
    keys.sort()
    for block in blocks:
        for column in range(3):
            triangles[block, column] = keys[block] >> (2 - column) * _PACKED_BITS & ((1 << _PACKED_BITS) - 1)
    return triangles


def _tie_groups(solid: Solid) -> tuple[Indices, Indices]:
    """The indices of the points in each tie, one group after another, and the bounds of the groups."""
    if 1 not in solid.mesh.met_tie:
        return _no_ties()
    # A group of k points has k - 2 triangles, and k is at least 4.
    seen, members, bounds = (solid.zeros(factor * solid.triangles) for factor in (1, 2, 1))
    groups = solid.loop(find_ties)(solid.mesh, solid.signs, seen, members, bounds)
    used_bounds = np.array(np.asarray(bounds)[: groups + 1], dtype=np.int32)
    numbers = np.asarray(members)[: used_bounds[-1]]
    return np.asarray(solid.indices)[numbers].astype(np.int32), used_bounds


def _no_ties() -> tuple[Indices, Indices]:
    return np.zeros(0, dtype=np.int32), np.zeros(1, dtype=np.int32)


@collector_paused()
def delaunay(points: Points, weights: Weights | None = None) -> Triangulation:
    """Triangulate some points so that no triangle's circle has a point inside it.

    The triangles cover the convex hull, and every distinct point is a corner. Of equal points, the first is used.
    Four or more points on one empty circle are joined as a fan from the one with the least x, and then the least y.
    So the triangles, as shapes, do not depend on the order of the input.

    Parameters
    ----------
    points : sequence of pairs, array of shape (n, 2), or anything with `__geo_interface__`
        They may be repeated, collinear or cocircular.
    weights : sequence or array of n numbers, optional
        With weights the result is the weighted Delaunay (or regular) triangulation, the dual of the power diagram that
        `voronoi` gives. A point whose cell has no area anywhere in the plane is then a corner of no triangle.

    Returns
    -------
    Triangulation
        The triangles, and the groups of points that tie.

    Raises
    ------
    InputError
        If a number is not finite, or there are more than 10 million points.

    Examples
    --------
    >>> result = delaunay([(0, 0), (2, 0), (2, 2), (0, 2), (4, 1)])
    >>> result.triangles.tolist(), result.ties
    ([[0, 1, 2], [0, 2, 3], [1, 4, 2]], ((0, 1, 2, 3),))
    """
    lifted = LiftedPoints.read(points, weights)
    if len(lifted) < 3:
        return Triangulation(np.zeros((0, 3), dtype=np.int32), lifted.points, *_no_ties())
    solid = build_solid(lifted, None)
    return Triangulation(_sorted_triangles(solid, len(lifted)), lifted.points, *_tie_groups(solid))
