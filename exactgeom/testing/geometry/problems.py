"""What the operations share as problems for the runner of audits: their settings, and how a failure is shown."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from exactgeom.errors import InputError
from exactgeom.testing.geometry import shrinking
from exactgeom.testing.geometry.answers import Outline, read_outline
from exactgeom.testing.geometry.cases import Case, FloatPolygon, Position
from exactgeom.testing.runner import Problem

__all__ = ["GeometryProblem", "as_floats", "outline_text", "shape_as_floats"]


_MAX_SHOWN = 1000


def _shortened(text: str) -> str:
    return text if len(text) <= _MAX_SHOWN else f"{text[:_MAX_SHOWN]} ..."


def outline_text(outline: Outline | Sequence[FloatPolygon]) -> str:
    """Write polygons as WKT, which most geometry programs read. Each coordinate is rounded to the nearest float.

    >>> outline_text([(((0.0, 0.0), (1.0, 0.0), (0.0, 0.5)),)])
    'POLYGON ((0 0, 1 0, 0 0.5, 0 0))'
    """
    polygons = []
    for rings in outline:
        texts = []
        for ring in rings:
            pairs = [" ".join(repr(float(value)).removesuffix(".0") for value in vertex) for vertex in ring]
            texts.append(f"({', '.join(pairs + pairs[:1])})")
        polygons.append(f"({', '.join(texts)})")
    if len(polygons) > 1:
        return f"MULTIPOLYGON ({', '.join(polygons)})"
    return f"POLYGON {polygons[0] if polygons else 'EMPTY'}"


def as_floats(vertices: Sequence[tuple[Fraction, Fraction]]) -> tuple[Position, ...]:
    """Turn the coordinates of a given input into floats, which must hold them exactly."""
    for x, y in vertices:
        if any(abs(value) > sys.float_info.max or float(value) != value for value in (x, y)):
            raise InputError(f"an audit passes floats, and no floats are exactly ({x}, {y})")
    return tuple((float(x), float(y)) for x, y in vertices)


def shape_as_floats(shape: object) -> tuple[FloatPolygon, ...]:
    """Read a shape in a given input, with its rings as they are."""
    return tuple(tuple(map(as_floats, rings)) for rings in read_outline(shape))


@dataclass(frozen=True)
class GeometryProblem[Answer](Problem[Case]):
    """An operation to audit. `Answer` is the form in which `read` keeps what the function returned."""

    operation: str
    tolerance: Fraction

    parameters: ClassVar[tuple[str, ...]]
    """The names of the function's arguments."""

    def as_case(self, arguments: Sequence[object]) -> Case:
        """Check the arguments that a caller gives in place of a search."""
        raise NotImplementedError

    def read(self, returned: object) -> Answer:
        """Read what the function returned, or raise InputError."""
        raise NotImplementedError

    def exact(self, case: Case) -> Answer:
        """Work out a right answer."""
        raise NotImplementedError

    def answer_text(self, answer: Answer) -> str:
        """Write an answer on one line."""
        raise NotImplementedError

    @property
    def settings(self) -> Mapping[str, object]:
        return {"operation": self.operation, "tolerance": self.tolerance}

    def margin(self, case: Case) -> Fraction:
        """Find how far rounding may move a vertex, along x and along y."""
        largest = max((abs(value) for position in case.positions() for value in position), default=0.0)
        return self.tolerance * Fraction(largest)

    def size(self, case: Case) -> tuple[int, ...]:
        return shrinking.size(case)

    def record(self, case: Case, got: Answer | None) -> dict[str, object]:
        texts = [str(list(case.points))] if case.points else []
        texts += map(outline_text, case.shapes)
        return {
            **dict(zip(self.parameters, texts, strict=True)),
            "expected": self.answer_text(self.exact(case)),
            "got": None if got is None else self.answer_text(got),
        }

    def describe(self, case: Case, got: Answer | None) -> str:
        rows = {name: text for name, text in self.record(case, got).items() if text is not None}
        return "".join(f"{name + ':':<10}{_shortened(str(text))}\n" for name, text in rows.items())
