"""Many exact points at once: floats with error bounds for work in bulk, and integers where those cannot decide."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf, ulp

import numpy as np
from numpy.typing import NDArray

from exactgeom.containers.index_arrays import Indices
from exactgeom.kernel.numbers.arrays import Floats
from exactgeom.kernel.numbers.rows import Rows
from exactgeom.kernel.predicates import Point

__all__ = ["BoundedPoints", "PointArray"]


def _float_point(x: float, y: float) -> Point:
    """Write two floats over one denominator. Both denominators are powers of two, so this is in lowest terms."""
    across, first = x.as_integer_ratio()
    up, second = y.as_integer_ratio()
    if first < second:
        return across * (second // first), up, second
    return across, up * (first // second), first


def _rounded(point: Point) -> tuple[float, float, float]:
    """Return the nearest floats and a bound on their error, which is 0 only if they are the point itself."""
    across, up, w = point
    try:
        # Python rounds a quotient of integers correctly. Adding 0 turns -0.0 into 0.0.
        x, y = across / w + 0.0, up / w + 0.0
    except OverflowError:
        return 0.0, 0.0, inf
    if w.bit_count() == 1 and _float_point(x, y) == point:
        return x, y, 0.0
    return x, y, ulp(abs(x) + abs(y))


@dataclass(eq=False)
class BoundedPoints:
    """Points that are known roughly in bulk, and exactly on demand.

    Attributes
    ----------
    x, y : array of float
        Finite floats near each point.
    error : array of float
        How far each of a point's two floats may be from the truth. It may be infinite.
    """

    x: Floats
    y: Floats
    error: Floats

    def __len__(self) -> int:
        return len(self.x)

    @cached_property
    def are_floats(self) -> bool:
        """Whether the floats are the points themselves."""
        return not np.count_nonzero(self.error)

    def y_range(self, first: Indices, second: Indices) -> tuple[Floats, Floats]:
        """Bound y from below and above on each segment from a first point to a second.

        The bounds are rounded to the nearest float. Rounding is monotone, so a top that is less than some bottom still
        proves that one segment is wholly below the other.
        """
        one, other = self.y[first], self.y[second]
        error = np.maximum(self.error[first], self.error[second])
        return np.minimum(one, other) - error, np.maximum(one, other) + error

    def exact(self, indices: Indices) -> list[Point]:
        """Return these points as integers in lowest terms."""
        raise NotImplementedError


@dataclass(eq=False)
class PointArray(BoundedPoints):
    """Points with their nearest floats. Equal points are held in equal ways.

    Attributes
    ----------
    rational : array of object
        The integers of each point whose error is not 0, and None for the others.

    Examples
    --------
    >>> points = PointArray.from_exact([(1, 2, 4), (1, 2, 3)])
    >>> points.x, points.rational
    (array([0.25      , 0.33333333]), array([None, (1, 2, 3)], dtype=object))
    """

    rational: NDArray[np.object_]

    @classmethod
    def from_floats(cls, x: Floats, y: Floats) -> PointArray:
        """Hold a copy of finite floats, each of which stands for its binary value."""
        return cls(x + 0.0, y + 0.0, np.zeros(len(x)), np.empty(len(x), dtype=object))

    @classmethod
    def from_exact(cls, points: Sequence[Point]) -> PointArray:
        """Hold points that are given as integers in lowest terms."""
        x, y, error = np.array(list(map(_rounded, points)), dtype=float).reshape(-1, 3).T.copy()
        rational = np.fromiter(points, dtype=object, count=len(points))
        rational[error == 0] = None
        return cls(x, y, error, rational)

    @classmethod
    def from_rows(cls, rows: Rows[Point]) -> PointArray:
        """Hold the points that `read_points` has read."""
        return cls.from_exact(list(rows)) if rows.doubles is None else cls.from_floats(*rows.doubles.T)

    @classmethod
    def joined(cls, arrays: Sequence[PointArray]) -> PointArray:
        """Put one or more arrays end to end."""
        return cls(
            np.concatenate([array.x for array in arrays]),
            np.concatenate([array.y for array in arrays]),
            np.concatenate([array.error for array in arrays]),
            np.concatenate([array.rational for array in arrays]),
        )

    def take(self, indices: Indices | slice) -> PointArray:
        """Return the points at these indices."""
        return PointArray(self.x[indices], self.y[indices], self.error[indices], self.rational[indices])

    def identity(self) -> tuple[object, ...]:
        """Return a hashable value that is equal for equal points in equal order."""
        return self.x.tobytes(), self.y.tobytes(), tuple(self.rational.tolist())

    def put(self, indices: Indices, points: PointArray) -> None:
        """Replace the points at these indices."""
        self.x[indices], self.y[indices] = points.x, points.y
        self.error[indices], self.rational[indices] = points.error, points.rational

    def exact(self, indices: Indices | slice = slice(None)) -> list[Point]:
        """Return these points, or all, as integers in lowest terms."""
        rows = zip(
            self.rational[indices].tolist(), self.x[indices].tolist(), self.y[indices].tolist(), strict=True
        )
        return [point or _float_point(x, y) for point, x, y in rows]
