"""Intersection, union and difference, as problems for the runner of audits."""

import operator
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from hypothesis import strategies as st

from exactgeom.errors import at
from exactgeom.shapes.geojson import mapping_of
from exactgeom.shapes.polygon_sets import PolygonSet
from exactgeom.testing.geometry.answers import Outline, read_outline
from exactgeom.testing.geometry.cases import Case, is_valid_polygon
from exactgeom.testing.geometry.polygon_strategies import pair_cases
from exactgeom.testing.geometry.problems import GeometryProblem, outline_text, shape_as_floats
from exactgeom.testing.geometry.rounding import area_error
from exactgeom.testing.geometry.shrinking import fewer_vertices, shorter_coordinates
from exactgeom.testing.runner import WRONG

__all__ = ["OPERATORS", "SetOperation"]

OPERATORS: dict[str, Callable[[PolygonSet, PolygonSet], PolygonSet]] = {
    "intersection": operator.and_,
    "union": operator.or_,
    "difference": operator.sub,
}


class SetOperation(GeometryProblem[Outline]):
    """The function takes two shapes, and returns one."""

    parameters = ("first", "second")

    def as_case(self, arguments: Sequence[object]) -> Case:
        shapes = []
        for name, argument in zip(self.parameters, arguments, strict=True):
            with at(f"the {name} shape"):
                shapes.append(shape_as_floats(argument))
                PolygonSet(mapping_of(shapes[-1]))
        return Case(shapes=tuple(shapes))

    def inputs(self) -> st.SearchStrategy[Case]:
        return pair_cases()

    def simplest(self) -> list[Case]:
        first, second = ((0.0, 0.0), (4.0, 0.0), (0.0, 4.0)), ((1.0, 1.0), (5.0, 1.0), (1.0, 5.0))
        return [Case(shapes=(((first,),), ((second,),)))]

    def simpler(self, case: Case) -> Iterator[Case]:
        for candidate in chain(fewer_vertices(case), shorter_coordinates(case)):
            # Checking that an input is valid takes far longer than measuring it.
            if self.size(candidate) < self.size(case) and all(
                is_valid_polygon(polygon) for [polygon] in candidate.shapes
            ):
                yield candidate

    def read(self, returned: object) -> Outline:
        return read_outline(returned)

    def _result(self, case: Case) -> PolygonSet:
        first, second = (PolygonSet(mapping_of(shape)) for shape in case.shapes)
        return OPERATORS[self.operation](first, second)

    def exact(self, case: Case) -> Outline:
        return read_outline(self._result(case))

    def compare(self, case: Case, got: Outline) -> tuple[str, str] | None:
        error = area_error(got, self._result(case), case.rings(), self.margin(case))
        return None if error is None else (WRONG, error)

    def answer_text(self, answer: Outline) -> str:
        return outline_text(answer)
