"""Voronoi and power diagrams, as the lower envelopes of lifted points."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from exactgeom.containers.lazy_sequences import LazySequence
from exactgeom.envelopes.cells import CellMaker
from exactgeom.kernel.numbers.arrays import Floats
from exactgeom.kernel.numbers.rationals import to_vertex
from exactgeom.kernel.numbers.rows import Points, Rows, Weights
from exactgeom.kernel.plane_tables import LiftedPoints
from exactgeom.kernel.predicates import Point
from exactgeom.results import Columns
from exactgeom.runtime.collector import collector_paused
from exactgeom.shapes.drawing import MAX_DRAWN, svg
from exactgeom.shapes.drawn_results import DrawnResult
from exactgeom.shapes.polygons import Domain, Polygon, as_polygon

__all__ = ["VoronoiDiagram", "voronoi"]


@dataclass(frozen=True, repr=False)
class VoronoiDiagram(DrawnResult):
    """The result of `voronoi`: the domain, divided by which point is nearest.

    Two diagrams are equal if their cells are. `to_frame()` has a row for each point, with its coordinates and the area
    of its cell.

    Attributes
    ----------
    cells : sequence of Polygon or None
        The cell of each point, in input order, or None if the point has no area of its own. Of equal points with equal
        weights, the first gets the cell. The sequence behaves as a tuple, and makes its polygons when they are read.
    domain : Polygon
        The polygon that the cells cover.
    points : numpy.ndarray
        The points, rounded to the nearest floats, in an array of shape (n, 2).

    Examples
    --------
    >>> voronoi([(0, 0), (2, 0), (0, 0)], [(0, 0), (2, 0), (2, 1), (0, 1)])
    <VoronoiDiagram: 3 points, 2 cells>
    """

    cells: Sequence[Polygon | None]
    domain: Polygon
    _points: Rows[Point] = field(compare=False)
    _cell_count: int = field(compare=False)

    def _counts(self) -> dict[str, int]:
        return {"point": len(self.cells), "cell": self._cell_count}

    @property
    def points(self) -> Floats:
        return self._points.rounded(2)

    @property
    def __geo_interface__(self) -> dict[str, object]:
        """A GeoJSON collection with a polygon for each point, which is empty if it has no cell. Floats are rounded."""
        return self._collection(lambda cell: cell.__geo_interface__)

    @property
    def _exact_geo_interface(self) -> dict[str, object]:
        return self._collection(lambda cell: cell._exact_geo_interface)

    def _collection(self, describe: Callable[[Polygon], dict[str, object]]) -> dict[str, object]:
        with collector_paused():
            geometries = [
                {"type": "Polygon", "coordinates": []} if cell is None else describe(cell)
                for cell in self.cells
            ]
        return {"type": "GeometryCollection", "geometries": geometries}

    def _table(self) -> Columns:
        points = [to_vertex(point) for point in self._points]
        return {
            "x": [x for x, _ in points],
            "y": [y for _, y in points],
            "area": [Fraction(0) if cell is None else cell.area for cell in self.cells],
        }

    def _repr_svg_(self) -> str | None:
        if len(self.cells) > MAX_DRAWN:
            return None
        regions = [[cell.vertices] for cell in self.cells if cell is not None]
        # A point far outside the domain would shrink the cells to nothing.
        inside = [point for point in map(to_vertex, self._points) if self.domain.contains(point)]
        return svg(self._title(), regions=regions, points=inside)


@collector_paused()
def voronoi(points: Points, domain: Domain, weights: Weights | None = None) -> VoronoiDiagram:
    """Divide a convex domain by which of some points is nearest.

    Parameters
    ----------
    points : sequence of pairs, array of shape (n, 2), or anything with `__geo_interface__`
        They may be repeated, collinear, or outside the domain.
    domain : Polygon, or anything that `Polygon` takes
        A convex polygon.
    weights : sequence or array of n numbers, optional
        With weights the result is a power diagram: a place belongs to the point for which the squared distance less
        the weight is least. A weight is therefore a squared radius. It may be negative.

    Returns
    -------
    VoronoiDiagram
        The cell of each point.

    Raises
    ------
    InputError
        If a number is not finite, the domain is not convex, or there are more than 10 million points.

    References
    ----------
    Aurenhammer (1987), Power diagrams: properties, algorithms and applications.

    Examples
    --------
    >>> box = [(0, 0), (2, 0), (2, 1), (0, 1)]
    >>> voronoi([(0, 0), (2, 0)], box).cells[0]
    Polygon([(0, 0), (1, 0), (1, 1), (0, 1)])
    >>> [str(cell.area) for cell in voronoi([(0, 0), (2, 0)], box, weights=[1, 0]).cells]
    ['5/4', '3/4']
    """
    polygon = as_polygon(domain)
    lifted = LiftedPoints.read(points, weights)
    maker = CellMaker(lifted, polygon)

    def make(indices: range) -> list[Polygon | None]:
        polygons = maker.polygons(indices)
        return [polygons.get(index) for index in indices]

    return VoronoiDiagram(LazySequence(len(lifted), make), polygon, lifted.points, len(maker.winners))
