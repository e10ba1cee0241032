"""Arrangements of segments."""

from collections.abc import Callable, Iterable, Sequence, Sized
from functools import cache, cached_property, partial
from itertools import chain, pairwise

import numpy as np
from numpy.typing import ArrayLike

from exactgeom.arrangements.common import PlanarArrangement
from exactgeom.arrangements.graphs import Graph, segment_graph
from exactgeom.containers.lazy_sequences import LazySequence
from exactgeom.errors import InputError, at
from exactgeom.io.positions import HasGeoInterface, as_geojson
from exactgeom.kernel.numbers.point_arrays import PointArray
from exactgeom.kernel.numbers.rationals import Coordinates, to_point, to_vertex
from exactgeom.kernel.numbers.rows import read_points
from exactgeom.results import Columns
from exactgeom.runtime.collector import collector_paused
from exactgeom.shapes.drawing import MAX_DRAWN, svg
from exactgeom.shapes.geojson import GeoJSON, paths_in
from exactgeom.shapes.polygon_sets import PolygonSet, unchecked_polygon_set
from exactgeom.subdivision.faces import OUTSIDE, subdivide
from exactgeom.subdivision.nodes import check_segment_count
from exactgeom.subdivision.rings import Rings
from exactgeom.subdivision.tracing import trace

__all__ = ["SegmentArrangement", "segment_arrangement"]

type Segments = (
    Iterable[Iterable[Coordinates] | GeoJSON | HasGeoInterface] | ArrayLike | GeoJSON | HasGeoInterface
)


class SegmentArrangement(PlanarArrangement):
    """The nodes, edges and faces into which segments divide the plane, as `segment_arrangement` returns them.

    Attributes
    ----------
    faces : sequence of PolygonSet
        The bounded faces, in the order of their least vertices. Each has one part, with a hole for what is nested in
        it. Edges that dangle into a face are in the graph, but not in the face's outline.
    graph : networkx.Graph
        A node has `point`, its integers (x, y, w) for (x/w, y/w), and `around`, its neighbours counter-clockwise.
        An edge has `segments`, the indices of all the given segments that cover it.
    points : sequence of (Fraction, Fraction)
        The coordinates of each node.
    edges : (m, 2) array of int
        The two nodes of each edge.

    Examples
    --------
    >>> cross = segment_arrangement([((0, 0), (2, 2)), ((0, 2), (2, 0)), ((0, 0), (0, 2))])
    >>> cross, cross.graph.edges[0, 2]
    (<SegmentArrangement: nodes=5, edges=5, faces=1>, {'segments': (0,)})
    """

    @cached_property
    def _outlines(self) -> Callable[[], Rings]:
        """A function that traces all the faces, the first time that it is called."""
        each_alone = np.append(np.arange(len(self._subdivision.floor)), OUTSIDE)
        return cache(partial(trace, self._subdivision, each_alone))

    @cached_property
    def faces(self) -> Sequence[PolygonSet]:
        """The bounded faces."""
        count, outlines = len(self._subdivision.floor), self._outlines
        return LazySequence(count, lambda span: map(unchecked_polygon_set, map(outlines().part, span)))

    @cached_property
    def graph(self) -> Graph:
        """The nodes and edges as a networkx graph."""
        return segment_graph(self._subdivision, self._corners)

    def _table(self) -> Columns:
        outlines = self._outlines()
        bounds = outlines.part_bounds
        return {
            "face": range(len(self.faces)),
            "area": self._areas(self.faces),
            "vertices": np.diff(outlines.ring_bounds[bounds]).tolist(),
            "holes": (np.diff(bounds) - 1).tolist(),
        }

    def _repr_svg_(self) -> str | None:
        if len(self.points) == 0:
            return svg("An arrangement of no segments")
        if len(self.points) > MAX_DRAWN:
            return None
        points, outlines = list(self.points), self._outlines()
        return svg(
            "An arrangement of segments",
            regions=outlines.nested(list(map(to_vertex, outlines.points.exact()))),
            segments=[(points[left], points[right]) for left, right in self.edges.tolist()],
            points=points,
        )


def _pairs_in(mapping: GeoJSON) -> Iterable[tuple[Coordinates, Coordinates]]:
    return chain.from_iterable(map(pairwise, paths_in(mapping)))


def _ends_of(segment: object) -> Iterable[Coordinates]:
    """Return the two ends of a segment, or the ends of each side of a shape."""
    if (mapping := as_geojson(segment)) is not None:
        return chain.from_iterable(_pairs_in(mapping))
    ends = list(segment) if isinstance(segment, Iterable) and not isinstance(segment, str | bytes) else []
    if len(ends) != 2:
        raise InputError("it must be two points, ((x0, y0), (x1, y1)), or a shape with __geo_interface__")
    return ends


def _listed_ends(segments: Iterable[object]) -> list[Coordinates]:
    ends: list[Coordinates] = []
    for number, segment in enumerate(segments):
        if isinstance(segment, tuple | list) and len(segment) == 2:
            ends += segment
        else:
            with at(f"segment {number}"):
                ends += _ends_of(segment)
    check_segment_count(len(ends) // 2)
    return ends


def _read_ends(segments: Segments) -> PointArray:
    """Read the two ends of each segment in turn."""
    if (mapping := as_geojson(segments)) is not None:
        segments = [mapping]
    if isinstance(segments, np.ndarray) and segments.ndim == 0:
        segments = segments.item()
    if isinstance(segments, str | bytes) or not isinstance(segments, Iterable):
        raise InputError(f"the segments must be a sequence or an array, not {type(segments).__name__}")
    if isinstance(segments, Sized):
        check_segment_count(len(segments))
    ends: Iterable[Coordinates]
    if isinstance(segments, np.ndarray) and segments.shape[1:] == (2, 2):
        ends = segments.reshape(-1, 2)
    else:
        ends = _listed_ends(segments)
    try:
        return PointArray.from_rows(read_points(ends, copy=False))
    except InputError:
        # Find the bad point again, to name its segment.
        for number, end in enumerate(ends):
            with at(f"segment {number // 2}"):
                to_point(end)
        raise


@collector_paused()
def segment_arrangement(segments: Segments) -> SegmentArrangement:
    """Divide the plane by segments.

    Segments may overlap, repeat, share ends, dangle and nest. One of no length is a node, which cuts any edge that it
    lies on.

    Parameters
    ----------
    segments : sequence of pairs of points, or (n, 2, 2) array
        In place of a segment, or of them all, may stand a shape: a GeoJSON mapping or anything with
        `__geo_interface__`. It gives each step of its lines and rings, in order.

    Returns
    -------
    SegmentArrangement

    Raises
    ------
    InputError
        Past 2,000,000 segments, or 5,000,000 pairs that cross or touch.

    Examples
    --------
    >>> from exactgeom import Polygon
    >>> outer, inner = Polygon([(0, 0), (9, 0), (0, 9)]), Polygon([(1, 1), (2, 1), (1, 2)])
    >>> nested = segment_arrangement([outer, inner, ((2, 1), (4, 1))])
    >>> [(str(face.area), len(face.parts[0].holes)) for face in nested.faces]
    [('40', 1), ('1/2', 0)]
    >>> nested.locate((1.25, 1.25))
    1
    """
    ends = _read_ends(segments)
    starts = np.arange(0, len(ends), 2)
    return SegmentArrangement(subdivide(ends, starts, starts + 1))
