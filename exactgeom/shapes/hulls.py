"""Convex hulls, by Andrew's monotone chain."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np
from numpy.typing import NDArray

from exactgeom.kernel.compilation.compiled import compilable, compiled, compiling_pays
from exactgeom.kernel.filters.scaling import filtered_signs, scale_planes
from exactgeom.kernel.numbers.arrays import Floats
from exactgeom.kernel.numbers.rationals import Coordinates, Vertex, to_vertex
from exactgeom.kernel.numbers.rows import Points, Rows, read_points
from exactgeom.kernel.plane_tables import LiftedPoints
from exactgeom.kernel.predicates import Point
from exactgeom.kernel.signs import ExactSigns, Integers, Signs
from exactgeom.results import Columns
from exactgeom.runtime.collector import collector_paused
from exactgeom.shapes.drawing import MAX_DRAWN, svg
from exactgeom.shapes.drawn_results import DrawnResult
from exactgeom.shapes.hull_filter import possible_corners
from exactgeom.shapes.polygons import Polygon, unchecked_polygon

__all__ = ["Hull", "convex_hull"]

_SECONDS_A_POINT = 5e-6
"""About what the chain takes for one point in plain Python."""


def _geometry(corners: Sequence[Coordinates]) -> dict[str, object]:
    if len(corners) > 2:
        return {"type": "Polygon", "coordinates": [[*corners, corners[0]]]}
    if len(corners) == 2:
        return {"type": "LineString", "coordinates": list(corners)}
    if len(corners) == 1:
        return {"type": "Point", "coordinates": corners[0]}
    return {"type": "GeometryCollection", "geometries": []}


@dataclass(frozen=True, repr=False, eq=False)
class Hull(DrawnResult):
    """The result of `convex_hull`.

    Two hulls are equal if their indices and vertices are. `to_frame()` has a row for each corner.

    Attributes
    ----------
    indices : numpy.ndarray
        The indices of the strict corners, in a read-only array. They run counter-clockwise from the corner with the
        least x, and then the least y. Of equal points, the first is given. Points on one line have two corners,
        equal points have one, and no points have none.
    vertices : tuple of (Fraction, Fraction)
        The coordinates of those corners.
    polygon : Polygon or None
        The hull, or None if it has no area.

    Examples
    --------
    >>> convex_hull([(0, 0), (1, 1), (2, 2)])
    <Hull: 2 corners>
    """

    indices: NDArray[np.intp]
    _corners: Rows[Point]

    def __post_init__(self) -> None:
        self.indices.flags.writeable = False

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Hull, (self.indices, self._corners)

    def _counts(self) -> dict[str, int]:
        return {"corner": len(self.indices)}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hull):
            return NotImplemented
        return np.array_equal(self.indices, other.indices) and self._corners == other._corners

    def __hash__(self) -> int:
        return hash(self.indices.tobytes())

    @cached_property
    @collector_paused()
    def vertices(self) -> tuple[Vertex, ...]:
        return tuple(map(to_vertex, self._corners))

    @cached_property
    @collector_paused()
    def polygon(self) -> Polygon | None:
        return unchecked_polygon(tuple(self._corners)) if len(self.indices) > 2 else None

    @property
    def __geo_interface__(self) -> dict[str, object]:
        """A GeoJSON polygon, line, point or empty collection, with each coordinate rounded to the nearest float."""
        if self.polygon is not None:
            return self.polygon.__geo_interface__  # It stays valid where rounding flattens a corner.
        return _geometry([(x, y) for x, y in self._corners.rounded(2).tolist()])

    @property
    def _exact_geo_interface(self) -> dict[str, object]:
        return _geometry(self.vertices)

    def _table(self) -> Columns:
        return {
            "point": self.indices.tolist(),
            "x": [x for x, _ in self.vertices],
            "y": [y for _, y in self.vertices],
        }

    def _repr_svg_(self) -> str | None:
        if len(self.indices) > MAX_DRAWN:
            return None
        regions = [[self.vertices]] if len(self.indices) > 1 else []
        return svg(self._title(), regions=regions, points=self.vertices)


def _distinct_doubles_in_order(points: Floats) -> NDArray[np.intp]:
    order = np.argsort(points[:, 0])
    xs = points[:, 0].take(order)
    repeats = xs[1:] == xs[:-1]
    if not repeats.any():
        return order
    # A sort by several keys is far slower, so it is used only on the points that share an x with another.
    shares_x = np.append(repeats, False) | np.append(False, repeats)
    sharing = order[shares_x]
    order[shares_x] = sharing[np.lexsort((sharing, points[sharing, 1], points[sharing, 0]))]
    ys = points[:, 1].take(order)
    return order.compress(np.append(True, ~repeats | (ys[1:] != ys[:-1])))


def _distinct_in_order(points: Rows[Point]) -> NDArray[np.intp]:
    """The index of the first of each set of equal points, in the order of x and then of y."""
    if points.doubles is not None:
        return _distinct_doubles_in_order(points.doubles)
    first_index: dict[Point, int] = {}
    for index, point in enumerate(points):
        first_index.setdefault(point, index)
    # With this shift, two ratios that differ are at least 1 apart.
    shift = 2 * max((w for _, _, w in first_index), default=1).bit_length()
    keyed = sorted(((x << shift) // w, (y << shift) // w, index) for (x, y, w), index in first_index.items())
    return np.array([index for _, _, index in keyed], dtype=np.intp)


@compilable
def _find_corners(signs: Signs, count: int, chain: Integers) -> int:
    """Put the corners of two or more sorted, distinct points at the start of `chain`, and count them.

    The lower half is built from left to right, and the upper half on the way back. Before a point joins the chain, it
    removes those at the end of its half at which the chain would no longer turn left.
    """
    length = 0
    for start, stop, step in ((0, count, 1), (count - 1, -1, -1)):
        half_start = length
        for point in range(start, stop, step):
            while length >= half_start + 2 and signs.turn(chain[length - 2], chain[length - 1], point) <= 0:
                length -= 1
            chain[length] = point
            length += 1
        length -= 1  # The last point of each half is the first of the other.
    return length


def _corners_of(points: Rows[Point]) -> NDArray[np.intp]:
    order = _distinct_in_order(points)
    count = len(order)
    if count < 3:
        return order
    if compiling_pays(count * _SECONDS_A_POINT):
        lifted = LiftedPoints(points)
        array = np.empty(2 * count, dtype=np.intp)
        signs = filtered_signs(lifted, (), scale_planes(lifted, ()), order)
        return order[array[: compiled(_find_corners)(signs, count, cast(Integers, array))]]
    # `turn` looks only at the slope of a plane, so a point can stand as the plane with that slope.
    planes = [(x, y, 0, w) for x, y, w in points.take(order)]
    chain = [0] * (2 * count)
    return order[chain[: _find_corners(ExactSigns(planes, range(count)), count, chain)]]


@collector_paused()
def convex_hull(points: Points) -> Hull:
    """Find the least convex set that holds some points.

    Parameters
    ----------
    points : sequence of pairs, array of shape (n, 2), or anything with `__geo_interface__`
        They may be repeated or collinear.

    Returns
    -------
    Hull
        The indices of the corners, and the polygon.

    Raises
    ------
    InputError
        If a number is not finite, or there are more than 10 million points.

    References
    ----------
    Andrew (1979), Another efficient algorithm for convex hulls in two dimensions.

    Examples
    --------
    >>> hull = convex_hull([(2, 0), (0, 0), (1, 0), (1, 1), (1, 3), (0, 0)])
    >>> hull.indices.tolist(), hull.polygon
    ([1, 0, 4], Polygon([(0, 0), (2, 0), (1, 3)]))
    """
    rows = read_points(points, copy=False)
    if rows.doubles is None:
        indices = _corners_of(rows)
    else:
        candidates = possible_corners(rows.doubles)
        indices = candidates[_corners_of(rows.take(candidates))]
    return Hull(indices, rows.take(indices))
