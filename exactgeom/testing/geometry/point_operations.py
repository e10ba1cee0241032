"""Hulls, Delaunay triangulations and Voronoi diagrams, as problems for the runner of audits."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, groupby
from typing import ClassVar, cast

from hypothesis import strategies as st

from exactgeom.checker import check_delaunay, check_hull
from exactgeom.envelopes.diagrams import voronoi
from exactgeom.envelopes.triangulations import delaunay
from exactgeom.errors import InputError, at
from exactgeom.kernel.numbers.rationals import to_vertex
from exactgeom.kernel.numbers.rows import Points, read_points
from exactgeom.shapes.geojson import mapping_of
from exactgeom.shapes.hulls import convex_hull
from exactgeom.shapes.lines import orientation
from exactgeom.shapes.polygon_sets import PolygonSet
from exactgeom.shapes.polygons import Polygon
from exactgeom.testing.geometry.answers import Outline, read_cells, read_corners, read_triangles
from exactgeom.testing.geometry.cases import Case, Position, Ring, oriented, spans_an_area
from exactgeom.testing.geometry.point_strategies import point_cases
from exactgeom.testing.geometry.problems import GeometryProblem, as_floats, outline_text, shape_as_floats
from exactgeom.testing.geometry.rounding import area_error
from exactgeom.testing.geometry.shrinking import fewer_points, shorter_coordinates
from exactgeom.testing.runner import WRONG

__all__ = ["DelaunayProblem", "HullProblem", "VoronoiProblem"]

type _Indices = tuple[int, ...]


def _given_points(points: object) -> tuple[Position, ...]:
    with at("the points"):
        positions = as_floats(list(map(to_vertex, read_points(cast(Points, points)))))
    if not positions:
        raise InputError("an audit needs at least one point")
    return positions


def _index_error(points: Sequence[Position], indices: Sequence[int]) -> str | None:
    for index in indices:
        if not 0 <= index < len(points):
            return f"there is no point {index}"
    return None


def _first_indices(points: Sequence[Position]) -> list[int]:
    """Give, for each point, the index of the first that equals it."""
    first: dict[Position, int] = {}
    return [first.setdefault(point, index) for index, point in enumerate(points)]


class _PointProblem[Answer](GeometryProblem[Answer]):
    """The function takes an array of points."""

    parameters: ClassVar[tuple[str, ...]] = ("points",)

    def _case(self, points: tuple[Position, ...]) -> Case:
        return Case(points)

    def as_case(self, arguments: Sequence[object]) -> Case:
        return Case(_given_points(arguments[0]))

    def inputs(self) -> st.SearchStrategy[Case]:
        return point_cases().map(lambda case: self._case(case.points))

    def simplest(self) -> list[Case]:
        return [self._case(((0.0, 0.0), (4.0, 0.0), (5.0, 3.0), (1.0, 5.0), (2.0, 2.0)))]

    def simpler(self, case: Case) -> Iterator[Case]:
        bare = Case(case.points)
        for candidate in chain(fewer_points(bare), shorter_coordinates(bare)):
            if spans_an_area(candidate.points):
                yield self._case(candidate.points)


def _is_between(start: Position, point: Position, end: Position) -> bool:
    return min(start, end) < point < max(start, end) and orientation(start, point, end) == 0


class HullProblem(_PointProblem[_Indices]):
    """The corners may run either way from any start, close the ring, and include points that lie on its sides."""

    def read(self, returned: object) -> _Indices:
        return read_corners(returned)

    def exact(self, case: Case) -> _Indices:
        return read_corners(convex_hull(case.points))

    def compare(self, case: Case, got: _Indices) -> tuple[str, str] | None:
        points = case.points
        if error := _index_error(points, got):
            return WRONG, error
        first = _first_indices(points)
        ring = [index for index, _ in groupby(first[index] for index in got)]
        if len(ring) > 1 and ring[0] == ring[-1]:
            ring.pop()
        corners = [
            index
            for place, index in enumerate(ring)
            if not _is_between(points[ring[place - 1]], points[index], points[ring[(place + 1) % len(ring)]])
        ]
        if corners:
            [counter_clockwise] = oriented([tuple(points[index] for index in corners)])
            index_of = {points[index]: index for index in corners}
            corners = [index_of[point] for point in counter_clockwise]
        error = check_hull(points, corners)
        return None if error is None else (WRONG, error)

    def answer_text(self, answer: _Indices) -> str:
        return str(list(answer))


class DelaunayProblem(_PointProblem[tuple[_Indices, ...]]):
    """Each triangle may run either way and use any of equal points, and ties may be settled in any way."""

    def read(self, returned: object) -> tuple[_Indices, ...]:
        return read_triangles(returned)

    def exact(self, case: Case) -> tuple[_Indices, ...]:
        return read_triangles(delaunay(case.points))

    def compare(self, case: Case, got: tuple[_Indices, ...]) -> tuple[str, str] | None:
        points = case.points
        if error := _index_error(points, list(chain.from_iterable(got))):
            return WRONG, error
        first = _first_indices(points)
        triangles = []
        for p, q, r in got:
            turn = orientation(points[p], points[q], points[r])
            if turn == 0:
                return WRONG, f"the triangle {(p, q, r)} has no area"
            triangles.append((first[p], first[q], first[r]) if turn > 0 else (first[p], first[r], first[q]))
        error = check_delaunay(points, triangles)
        return None if error is None else (WRONG, error)

    def answer_text(self, answer: tuple[_Indices, ...]) -> str:
        return str(list(answer))


def _box_round(points: Sequence[Position]) -> Ring:
    """Give a rectangle with round coordinates that has the points well inside, and is far wider than a margin."""
    xs, ys = zip(*points, strict=True)
    extent = max(max(xs) - min(xs), max(ys) - min(ys), 1e-9 * max(map(abs, xs + ys)))
    step = Fraction(10) ** math.floor(math.log10(extent))
    left, bottom = (float((math.floor(Fraction(min(values)) / step) - 1) * step) for values in (xs, ys))
    right, top = (float((math.ceil(Fraction(max(values)) / step) + 1) * step) for values in (xs, ys))
    return (left, bottom), (right, bottom), (right, top), (left, top)


class VoronoiProblem(_PointProblem[tuple[Outline, ...]]):
    """The function takes distinct points and a domain, and returns a cell for each. Only the domain is compared."""

    parameters = ("points", "domain")

    def _case(self, points: tuple[Position, ...]) -> Case:
        return Case(tuple(dict.fromkeys(points)), (((_box_round(points),),),))

    def as_case(self, arguments: Sequence[object]) -> Case:
        points = _given_points(arguments[0])
        if len(set(points)) < len(points):
            raise InputError(
                "the points must be distinct, as programs differ on which of equal points has the cell"
            )
        with at("the domain"):
            domain = shape_as_floats(arguments[1])
            Polygon(mapping_of(domain))
        return Case(points, (domain,))

    def read(self, returned: object) -> tuple[Outline, ...]:
        return read_cells(returned)

    def exact(self, case: Case) -> tuple[Outline, ...]:
        return read_cells(voronoi(case.points, mapping_of(case.shapes[0])))

    def compare(self, case: Case, got: tuple[Outline, ...]) -> tuple[str, str] | None:
        if len(got) != len(case.points):
            return WRONG, f"there should be {len(case.points):,} cells but there are {len(got):,}"
        diagram = voronoi(case.points, mapping_of(case.shapes[0]))
        domain, margin = diagram.domain, self.margin(case)
        for index, (cell, outline) in enumerate(zip(diagram.cells, got, strict=True)):
            # A point with no cell may still, by rounding, get a sliver along the border.
            exact, sides = (PolygonSet(), domain) if cell is None else (PolygonSet(cell), cell)
            if error := area_error(outline, exact, [sides.vertices], margin, within=PolygonSet(domain)):
                return WRONG, f"in the cell of point {index}, {error}"
        return None

    def answer_text(self, answer: tuple[Outline, ...]) -> str:
        return f"GEOMETRYCOLLECTION ({', '.join(map(outline_text, answer))})"
