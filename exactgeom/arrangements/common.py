"""What an arrangement of lines and an arrangement of segments have in common."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from exactgeom.containers.index_arrays import Indices
from exactgeom.containers.lazy_sequences import LazySequence
from exactgeom.errors import InputError
from exactgeom.kernel.numbers.rationals import Coordinates, Vertex, to_point, to_vertex
from exactgeom.kernel.predicates import Point
from exactgeom.results import Result
from exactgeom.subdivision.faces import OUTSIDE, Subdivision

if TYPE_CHECKING:
    from exactgeom.shapes.polygon_sets import PolygonSet
    from exactgeom.shapes.polygons import Polygon

__all__ = ["PlanarArrangement"]


class PlanarArrangement(Result):
    """Nodes, edges and faces. They are all settled, and held in arrays; objects are made from those on demand.

    Two arrangements of one kind are equal if they have the same points and the same edges.
    """

    # What makes the lazy sequences must not refer back to the arrangement. With such a cycle, its memory would be
    # freed only when the garbage collector next ran.

    def __init__(self, subdivision: Subdivision) -> None:
        if not isinstance(subdivision, Subdivision):
            raise InputError("an arrangement is made by arrangement() or segment_arrangement()")
        self._subdivision = subdivision

    def __getstate__(self) -> dict[str, object]:
        """Pickle the arrays, and leave out what has been made from them."""
        return {"_subdivision": self._subdivision}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PlanarArrangement) or type(other) is not type(self):
            return NotImplemented
        return np.array_equal(self.edges, other.edges) and self._corners == other._corners

    def __hash__(self) -> int:
        return hash((self.edges.tobytes(), *self._corners[:1], *self._corners[-1:]))

    def __repr__(self) -> str:
        graph = self._subdivision.graph
        counts = f"nodes={len(graph.nodes):,}, edges={len(graph.twin) // 2:,}, faces={len(self._subdivision.floor):,}"
        return f"<{type(self).__name__}: {counts}>"

    @cached_property
    def _corners(self) -> Sequence[Point]:
        """Each node as integers in lowest terms."""
        nodes = self._subdivision.graph.nodes
        return LazySequence(len(nodes), lambda span: nodes.exact(np.arange(span.start, span.stop)))

    @cached_property
    def points(self) -> Sequence[Vertex]:
        """The coordinates of each node. Nodes count from 0, in order of x and then y."""
        corners = self._corners
        return LazySequence(len(corners), lambda span: map(to_vertex, corners[span.start : span.stop]))

    @cached_property
    def edges(self) -> Indices:
        """A read-only (m, 2) array of the two nodes of each edge, the lesser first."""
        graph = self._subdivision.graph
        rightward = graph.rightward()
        edges = np.column_stack([graph.origin[rightward], graph.origin[graph.twin[rightward]]])
        edges.flags.writeable = False
        return edges

    @cached_property
    def faces(self) -> Sequence[Polygon | PolygonSet]:
        """The bounded faces."""
        raise NotImplementedError

    @property
    def __geo_interface__(self) -> dict[str, object]:
        """A GeoJSON collection of the faces, in order, rounded to floats. An edge that bounds no face is left out."""
        return {"type": "GeometryCollection", "geometries": [face.__geo_interface__ for face in self.faces]}

    @property
    def _exact_geo_interface(self) -> dict[str, object]:
        return {
            "type": "GeometryCollection",
            "geometries": [face._exact_geo_interface for face in self.faces],
        }

    @staticmethod
    def _areas(faces: Sequence[Polygon | PolygonSet]) -> Sequence[Fraction]:
        """Return a column of areas that is made on demand, since a notebook shows only its first rows."""
        return LazySequence(len(faces), lambda span: [face.area for face in faces[span.start : span.stop]])

    def _public_number(self, face: int) -> int:
        """Return the index into `faces` of a face of the subdivision."""
        return face

    def locate(self, point: Coordinates) -> int | None:
        """Find the face that has a point strictly inside.

        Parameters
        ----------
        point : (x, y)

        Returns
        -------
        int or None
            An index into `faces`. None if the point is outside them all, or on an edge or a node, as `nodes_at` tells.

        Examples
        --------
        >>> from exactgeom import arrangement
        >>> halves = arrangement([(1, 0, -1)], [(0, 0), (2, 0), (2, 1), (0, 1)])
        >>> halves.locate((1.5, 0.5)), halves.locate((1, 0.5)), halves.locate((3, 3))
        (1, None, None)
        """
        face = self._subdivision.locate(to_point(point)).face
        return None if face is None or face == OUTSIDE else self._public_number(face)

    def nodes_at(self, point: Coordinates) -> tuple[int, ...]:
        """Find the node or the edge that a point lies on.

        Parameters
        ----------
        point : (x, y)

        Returns
        -------
        tuple of int
            One node if the point is that node, the two ends of an edge if it lies between them, and else nothing.

        Examples
        --------
        >>> from exactgeom import segment_arrangement
        >>> stroke = segment_arrangement([((0, 0), (3, 1))])
        >>> stroke.nodes_at((3, 1)), stroke.nodes_at((1, "1/3")), stroke.nodes_at((1, 1 / 3))
        ((1,), (0, 1), ())
        """
        return self._subdivision.locate(to_point(point)).nodes
