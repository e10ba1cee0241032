"""From exact planes to the doubles that `FilteredSigns` works on.

No sign changes if one plane is taken from all of them, or if the slopes or the heights are all multiplied by one
positive number. Nor does one change if lifted points are all moved, or scaled with their weights. This module uses
that freedom to bring every number to at most 1 in size, so that huge, tiny and far-off input is filtered as well as
any other. It rounds each number at most once, and says whether it did.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import frexp, lcm
from statistics import median_low
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from exactgeom.kernel.compilation.compiled import Callback
from exactgeom.kernel.filters.filtered_signs import FilteredSigns
from exactgeom.kernel.numbers.arrays import Floats
from exactgeom.kernel.numbers.rows import Rows
from exactgeom.kernel.plane_tables import LiftedPoints, PlanesOnDemand, PlaneTable
from exactgeom.kernel.predicates import Line, Plane, sign
from exactgeom.kernel.signs import ExactSigns

__all__ = ["ScaledPlanes", "filtered_signs", "scale_planes"]

_DOUBLE_BITS = 53


class _Columns:
    """Columns of exact numbers that share one scale, each with an origin that is taken from it.

    Attributes
    ----------
    origins : list of Fraction
        The value of each column that becomes 0.
    exponent : int
        No value is as far as 2**exponent from its origin.
    denominator : int
        A common denominator of all the values, if they have a short one, and otherwise 1.
    """

    def __init__[Row: tuple[int, ...]](self, rows: Rows[Row], columns: range) -> None:
        self.origins = [Fraction(0)] * len(columns)
        self.denominator = 1
        self._doubles = None
        if rows.doubles is not None:
            self._doubles = rows.doubles[:, columns.start : columns.stop]
            self.exponent = frexp(max(self._doubles.max(), -self._doubles.min()))[1]
            return
        table = np.array(rows.values, dtype=object)
        sample = table[:: len(table) // 15 + 1].tolist()
        self.origins = [median_low(Fraction(row[column], row[-1]) for row in sample) for column in columns]
        tops, bottoms = np.array([origin.as_integer_ratio() for origin in self.origins], dtype=object).T
        self._numerators = table[:, columns] * bottoms - table[:, -1:] * tops
        self._denominators = table[:, -1:] * bottoms
        pairs = zip(self._numerators.flat, self._denominators.flat, strict=True)
        self.exponent = max(
            (top.bit_length() - bottom.bit_length() + 1 for top, bottom in pairs if top), default=0
        )
        for denominator in set(table[:, -1].tolist()):
            self.denominator = lcm(self.denominator, denominator)
            if self.denominator.bit_length() + self.exponent > _DOUBLE_BITS:
                self.denominator = 1
                break

    def times(self, scale: Fraction) -> tuple[Floats, bool]:
        """The nearest doubles to (value - origin) * scale, and whether they are exact."""
        if self._doubles is None:
            tops, bottoms = self._numerators * scale.numerator, self._denominators * scale.denominator
            scaled = (tops / bottoms).astype(np.float64)  # Python rounds a quotient of integers correctly.
            # A whole multiple of 2**-53 that is at most 1 in size is a double.
            pairs = zip(tops.flat, bottoms.flat, strict=True)
            return scaled, all((top << _DOUBLE_BITS) % bottom == 0 for top, bottom in pairs)
        shift = scale.numerator.bit_length() - scale.denominator.bit_length()
        with np.errstate(under="ignore"):
            scaled = np.ldexp(self._doubles, shift)
        return scaled, shift >= 0 or np.array_equal(np.ldexp(scaled, -shift), self._doubles)


def _scale_of(exponent: int, denominator: int) -> Fraction:
    """A scale that brings 2**exponent to at most 1, and that clears the denominator."""
    return denominator / Fraction(2) ** (exponent + (denominator - 1).bit_length())


class ScaledPlanes(NamedTuple):
    """The doubles for some planes, in input order, and for the walls. `FilteredSigns` describes the fields."""

    slopes: Floats
    heights: Floats | None
    """None for points with no weights, whose heights are all 0."""
    walls: Floats
    is_exact: bool


def _wall_rows(walls: Sequence[Sequence[Fraction]]) -> Floats:
    rows = []
    for wall in walls:
        largest = max(map(abs, wall))
        rows.append([float(value / largest) for value in wall])
    return np.array(rows, dtype=np.float64).reshape(-1, 3)


def _scale_given_planes(planes: Rows[Plane], walls: Sequence[Line]) -> ScaledPlanes:
    slopes, heights = _Columns(planes, range(2)), _Columns(planes, range(2, 3))
    slope_scale = _scale_of(slopes.exponent, slopes.denominator)
    height_scale = _scale_of(heights.exponent, heights.denominator)
    scaled_slopes, exact_slopes = slopes.times(slope_scale)
    scaled_heights, exact_heights = heights.times(height_scale)
    lines = [(a * slope_scale, b * slope_scale, c * height_scale) for a, b, c in walls]
    return ScaledPlanes(
        scaled_slopes, scaled_heights[:, 0], _wall_rows(lines), exact_slopes and exact_heights
    )


def _scale_lifted_points(lifted: LiftedPoints, walls: Sequence[Line]) -> ScaledPlanes:
    """A point's row is (-x, -y, -weight). It stands for the point's plane over a domain of twice the size."""
    points = _Columns(lifted.points, range(2))
    heights, exact_weights = None, True
    if lifted.weights is None:
        scale = _scale_of(points.exponent, points.denominator)
    else:
        # A weight is a squared length. The scale is a power of two, as either kind of number may be in doubles.
        weights = _Columns(lifted.weights, range(1))
        scale = _scale_of(max(points.exponent, (weights.exponent + 1) // 2), 1)
        scaled_weights, exact_weights = weights.times(scale**2)
        heights = -scaled_weights[:, 0]
    slopes, exact_points = points.times(scale)
    x, y = points.origins
    lines = [(Fraction(a), Fraction(b), 2 * scale * (a * x + b * y + c)) for a, b, c in walls]
    return ScaledPlanes(
        np.negative(slopes, out=slopes), heights, _wall_rows(lines), exact_points and exact_weights
    )


def scale_planes(planes: PlaneTable, walls: Sequence[Line]) -> ScaledPlanes:
    """The doubles for one or more planes, and for the walls on some lines."""
    if isinstance(planes, LiftedPoints):
        return _scale_lifted_points(planes, walls)
    return _scale_given_planes(planes, walls)


def _sign_of(question: Callable[..., int]) -> Callback:
    return lambda *numbers: sign(question(*numbers))


def filtered_signs(
    planes: PlaneTable, walls: Sequence[Line], scaled: ScaledPlanes, order: NDArray[np.intp]
) -> FilteredSigns:
    """The signs for the walls, numbered from 0, and then for the planes whose indices are in `order`."""
    first = len(walls)
    indices = np.concatenate([np.full(first, -1), order])
    slopes, heights = np.empty((len(indices), 2)), np.zeros(len(indices))
    slopes[:first], heights[:first] = scaled.walls[:, :2], scaled.walls[:, 2]
    scaled.slopes.take(order, axis=0, out=slopes[first:], mode="clip")  # The default mode makes a spare copy.
    if scaled.heights is not None:
        heights[first:] = scaled.heights[order]
    exact = ExactSigns(PlanesOnDemand(planes, walls, indices.data), indices.data)
    questions = _sign_of(exact.turn), _sign_of(exact.clearance), _sign_of(exact.precedence)
    is_lifted = isinstance(planes, LiftedPoints)
    return FilteredSigns(slopes, heights, indices, first, is_lifted, scaled.is_exact, *questions)
