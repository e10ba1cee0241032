"""Arrangements of lines in a convex polygon: the arrangement of their chords and of the polygon's sides."""

import operator
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from itertools import chain

import numpy as np

from exactgeom.arrangements.common import PlanarArrangement
from exactgeom.arrangements.cycles import FaceCycles
from exactgeom.arrangements.faces import Condition, find_faces
from exactgeom.arrangements.graphs import Graph, line_graph
from exactgeom.containers.lazy_sequences import LazySequence
from exactgeom.errors import InputError
from exactgeom.kernel.numbers.arrays import as_table
from exactgeom.kernel.numbers.point_arrays import PointArray
from exactgeom.kernel.numbers.rationals import Coordinates, to_line
from exactgeom.kernel.predicates import Line, Point, orientation
from exactgeom.results import Columns
from exactgeom.runtime.collector import collector_paused
from exactgeom.runtime.progress import Progress, stage, tracked
from exactgeom.shapes.drawing import MAX_DRAWN, svg
from exactgeom.shapes.polygons import Domain, Polygon, as_polygon, cyclic_pairs, unchecked_polygon
from exactgeom.subdivision.faces import subdivide
from exactgeom.subdivision.nodes import check_segment_count
from exactgeom.subdivision.tracing import outline

__all__ = ["Arrangement", "arrangement"]


class Arrangement(PlanarArrangement):
    """The nodes, edges and faces into which lines cut a convex domain, as `arrangement` returns them.

    Attributes
    ----------
    faces : sequence of Polygon
        The faces, in the order of their cycles.
    cycles : sequence of tuple of int
        The nodes of each face, in the order of its vertices.
    graph : networkx.Graph
        A node has `point`, its integers (x, y, w) for (x/w, y/w), and `around`, its neighbours counter-clockwise.
        An edge has `line`, an index into `graph.graph["lines"]`.
    points : sequence of (Fraction, Fraction)
        The coordinates of each node.
    edges : (m, 2) array of int
        The two nodes of each edge.
    dropped : Counter
        How often each of C1-C7 dropped a path in the search. The pruned search never starts on one that it would drop.

    Examples
    --------
    >>> halves = arrangement([(1, -1, 0)], [(0, 0), (1, 0), (1, 1), (0, 1)])
    >>> halves, halves.cycles
    (<Arrangement: nodes=4, edges=5, faces=2>, ((0, 2, 3), (0, 3, 1)))
    """

    _dropped: Counter[Condition] | None = None

    def __getstate__(self) -> dict[str, object]:
        return {**super().__getstate__(), "_dropped": self._dropped}

    @cached_property
    def _face_cycles(self) -> FaceCycles:
        return FaceCycles(self._subdivision)

    def _public_number(self, face: int) -> int:
        return int((self._face_cycles.order == face).argmax())

    @cached_property
    def cycles(self) -> Sequence[tuple[int, ...]]:
        """The nodes of each face, counter-clockwise from the least."""
        return LazySequence(len(self._subdivision.floor), self._face_cycles.make)

    @cached_property
    def faces(self) -> Sequence[Polygon]:
        """The faces."""
        return LazySequence(len(self.cycles), partial(_polygons, self._corners, self.cycles))

    @cached_property
    def graph(self) -> Graph:
        """The nodes and edges as a networkx graph."""
        return line_graph(self._subdivision, self._corners)

    @property
    def dropped(self) -> Counter[Condition]:
        """How often each of C1-C7 dropped a path in the last `search`. If there was none, the pruned one is run."""
        return self.search() if self._dropped is None else self._dropped

    @collector_paused()
    def search(self, *, prune: bool = True, progress: Progress = None) -> Counter[Condition]:
        """Find the faces in `graph` by the paper's breadth-first search under C1-C7, and check that they are `faces`.

        Parameters
        ----------
        prune : bool
            Whether to test C6 and C7 corner by corner, which makes the search linear in the edges. Without that it
            follows the paper to the letter, in time that is exponential in the sides of a face.
        progress : callable, optional
            It is called now and then with the work done and the total.

        Returns
        -------
        Counter
            How often each condition dropped a path.

        Examples
        --------
        >>> arrangement([(1, -1, 0)], [(0, 0), (1, 0), (1, 1), (0, 1)]).search(prune=False)["C1"] > 0
        True

        References
        ----------
        Aguirre et al. 2023, section 4.2.2.
        """
        cycles, dropped = find_faces(self.graph, prune, progress)
        if tuple(cycles) != self.cycles:
            raise RuntimeError(
                "the search under C1-C7 and the half-edges give different faces: please report this"
            )
        self._dropped = dropped
        return dropped

    def merge(self, faces: Iterable[int]) -> Polygon:
        """Join some faces into one polygon.

        Parameters
        ----------
        faces : iterable of int
            Indices into `faces`.

        Returns
        -------
        Polygon
            Their union.

        Raises
        ------
        InputError
            If an index names no face, or the union is not one convex polygon. `PolygonSet.union_all` joins any faces.

        Examples
        --------
        >>> strips = arrangement([(1, 0, -1), (1, 0, -2)], [(0, 0), (3, 0), (3, 1), (0, 1)])
        >>> strips.merge([0, 1])
        Polygon([(0, 0), (2, 0), (2, 1), (0, 1)])
        """
        if not isinstance(faces, Iterable):
            raise InputError(f"the faces must be a list of indices, not {type(faces).__name__}")
        every = range(len(self.faces))
        indices = [_checked_index(face, every) for face in faces]
        if not indices:
            raise InputError("there are no faces to merge")
        chosen = np.zeros(len(every) + 1, dtype=bool)
        chosen[self._face_cycles.order[indices]] = True
        union = outline(self._subdivision, chosen)
        if len(union.ring_bounds) > 2:
            raise InputError("the union of these faces is not convex: it has several parts, or a hole")
        ring = union.points.exact()
        if any(orientation(ring[i - 1], p, q) < 0 for i, (p, q) in enumerate(cyclic_pairs(ring))):
            raise InputError("the union of these faces is not convex")
        return unchecked_polygon(tuple(ring))

    def _table(self) -> Columns:
        return {
            "face": range(len(self.faces)),
            "area": self._areas(self.faces),
            "vertices": self._face_cycles.lengths().tolist(),
        }

    def _repr_svg_(self) -> str | None:
        if len(self.faces) > MAX_DRAWN:
            return None
        return svg("An arrangement of lines", regions=[[face.vertices] for face in self.faces])


def _polygons(corners: Sequence[Point], cycles: Sequence[tuple[int, ...]], span: range) -> list[Polygon]:
    if len(span) == len(cycles):
        corners = tuple(corners)
    return [
        unchecked_polygon(tuple(map(corners.__getitem__, cycle))) for cycle in cycles[span.start : span.stop]
    ]


def _checked_index(face: int, every: range) -> int:
    try:
        return every[operator.index(face)]
    except IndexError, TypeError:
        raise InputError(f"{face!r} is not a face: they go from 0 to {len(every) - 1}") from None


def _read_lines(lines: Iterable[Coordinates]) -> list[Line]:
    if hasattr(lines, "__array__"):
        lines = as_table(lines, 3, "line").tolist()
    if not isinstance(lines, Iterable):
        raise InputError(f"the lines must be a sequence or an array, not {type(lines).__name__}")
    exact: list[Line] = []
    for line in lines:
        try:
            exact.append(to_line(line))
        except InputError as error:
            raise InputError(f"line {len(exact)}: {error}") from None
        check_segment_count(len(exact))
    return exact


@collector_paused()
def arrangement(
    lines: Iterable[Coordinates], domain: Domain, *, prune: bool = True, progress: Progress = None
) -> Arrangement:
    """Cut a convex domain by lines.

    Lines may be vertical, parallel, repeated or concurrent, lie along the border, or miss the domain.

    Parameters
    ----------
    lines : sequence of (a, b, c), or (n, 3) array
        Each is the line ax + by + c = 0.
    domain : Polygon, or what `Polygon` takes
    prune : bool
        False also runs `Arrangement.search` to the letter of the paper, which suits a few dozen lines at most.
    progress : callable, optional
        It is called now and then with the work done and the total.

    Returns
    -------
    Arrangement

    Raises
    ------
    InputError
        Past 5,000,000 pairs of lines that cross in the domain.

    Examples
    --------
    >>> cut = arrangement([(1, -1, 0), (1, 1, -2)], [(0, 0), (2, 0), (2, 2), (0, 2)])
    >>> len(cut.graph), cut.graph.number_of_edges(), len(cut.faces), cut.faces[0]
    (5, 8, 4, Polygon([(0, 0), (1, 1), (0, 2)]))
    """
    polygon = as_polygon(domain)
    ends = list(chain.from_iterable(cyclic_pairs(polygon.corners)))
    for line in tracked(_read_lines(lines), stage(progress, 0, 10)):
        ends += [point for _, point in polygon.chord(line)]
    starts = np.arange(0, len(ends), 2)
    result = Arrangement(subdivide(PointArray.from_exact(ends), starts, starts + 1))
    if not prune:
        result.search(prune=False, progress=stage(progress, 20, 100))
    if progress is not None:
        progress(1, 1)
    return result
