"""The planes that an algorithm works on: given as they are, or lifted from points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from exactgeom.kernel.constructions import lift
from exactgeom.kernel.numbers.rows import Points, Rows, Weights, read_points, read_weights
from exactgeom.kernel.predicates import Line, Plane, Point

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["LiftedPoints", "PlaneTable", "PlanesOnDemand"]

_PLANES_KEPT = 20_000


@dataclass(frozen=True, eq=False)
class LiftedPoints:
    """Points with optional weights, as the planes whose lower envelope is their power diagram."""

    points: Rows[Point]
    weights: Rows[tuple[int, int]] | None = None

    @classmethod
    def read(cls, points: Points, weights: Weights | None) -> LiftedPoints:
        """From a caller's arguments."""
        rows = read_points(points)
        return cls(rows, None if weights is None else read_weights(weights, len(rows)))

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, index: int) -> Plane:
        if self.weights is None:
            return lift(self.points[index])
        return lift(self.points[index], self.weights[index])

    def __iter__(self) -> Iterator[Plane]:
        if self.weights is None:
            return map(lift, self.points)
        return map(lift, self.points, self.weights, strict=True)

    def take(self, indices: NDArray[np.intp]) -> LiftedPoints:
        """The points with these indices, in that order."""
        weights = None if self.weights is None else self.weights.take(indices)
        return LiftedPoints(self.points.take(indices), weights)


type PlaneTable = Rows[Plane] | LiftedPoints


class PlanesOnDemand(dict[int, Plane]):
    """Walls and planes by number, made exact when they are first needed. Only the latest are kept.

    The walls are numbered from 0. Any other number stands for the plane whose index is `indices[number]`.
    """

    def __init__(self, planes: PlaneTable, walls: Sequence[Line], indices: Sequence[int]) -> None:
        self._planes, self._walls, self._indices = planes, walls, indices

    def __missing__(self, number: int) -> Plane:
        if len(self) == _PLANES_KEPT:
            self.clear()
        plane = (
            (*self._walls[number], 0) if number < len(self._walls) else self._planes[self._indices[number]]
        )
        self[number] = plane
        return plane
