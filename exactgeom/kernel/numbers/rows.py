"""Many points or planes, read from a caller's sequence or array with nothing rounded.

Numbers that are all doubles stay in a numpy array, and become integers only when they are asked for. Any others
become integers at once. A short sequence is read without importing numpy.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from exactgeom.errors import InputError
from exactgeom.io.positions import HasGeoInterface, as_geojson, positions, unwrapped_point
from exactgeom.kernel.numbers.arrays import Floats, as_array, as_doubles, as_table, sequence_as_doubles
from exactgeom.kernel.numbers.rationals import Coordinates, Scalar, to_plane, to_point, to_ratio
from exactgeom.kernel.predicates import Plane, Point

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["MAX_POINTS", "Points", "Rows", "Weights", "read_planes", "read_points", "read_weights"]

MAX_POINTS = 10_000_000
_ARRAY_FROM = 2000
"""A sequence of this length is worth turning into an array."""


type Points = Iterable[Coordinates | HasGeoInterface] | ArrayLike | HasGeoInterface | Mapping[str, object]
type Weights = Iterable[Scalar] | ArrayLike


@dataclass(frozen=True, eq=False)
class Rows[Row: tuple[int, ...]]:
    """Rows of exact numbers. Each is given out as integer numerators followed by their common denominator.

    Attributes
    ----------
    values : list of tuple, or numpy.ndarray
        The rows in integers, or an array of finite doubles with one row for each.
    to_integers : callable
        Turns one row of the array into integers.
    """

    values: list[Row] | Floats
    to_integers: Callable[[Coordinates], Row]

    @property
    def doubles(self) -> Floats | None:
        """The rows as an array that holds them exactly, or None if they are held as integers."""
        return None if isinstance(self.values, list) else self.values

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rows):
            return NotImplemented
        if len(self) != len(other):
            return False
        if self.doubles is not None and other.doubles is not None:
            return bool((self.doubles == other.doubles).all())
        return list(self) == list(other)

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, index: int) -> Row:
        if isinstance(self.values, list):
            return self.values[index]
        return self.to_integers(self.values[index].tolist())

    def __iter__(self) -> Iterator[Row]:
        if isinstance(self.values, list):
            return iter(self.values)
        return map(self.to_integers, self.values.tolist())

    def take(self, indices: NDArray[np.intp]) -> Rows[Row]:
        """The rows with these indices, in that order."""
        if isinstance(self.values, list):
            return Rows([self.values[index] for index in indices.tolist()], self.to_integers)
        return Rows(self.values.take(indices, axis=0), self.to_integers)

    def rounded(self, width: int) -> Floats:
        """A new array of the nearest doubles, with `width` columns."""
        import numpy as np

        if not isinstance(self.values, list):
            return self.values.copy()
        try:
            floats = [numerator / row[-1] for row in self.values for numerator in row[:-1]]
        except OverflowError:
            raise InputError("a coordinate is past the range of floats") from None
        return np.array(floats, dtype=np.float64).reshape(-1, width)


def _check_count(count: int, noun: str) -> None:
    if count > MAX_POINTS:
        raise InputError(f"the number of {noun}s is past the limit of {MAX_POINTS:,}")


def _read[Row: tuple[int, ...]](
    given: object,
    width: int,
    noun: str,
    to_integers: Callable[[Coordinates], Row],
    copy: bool = True,
    indices: Sequence[int] | None = None,
) -> Rows[Row]:
    if isinstance(given, Sized) and getattr(given, "ndim", 1) > 0:
        _check_count(len(given), noun)
    if hasattr(given, "__array__"):
        array = as_table(given, width, noun)
        if array.ndim == 2 and (doubles := as_doubles(array, copy)) is not None:
            return Rows(doubles, to_integers)
        given = array.tolist()
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise InputError(f"the {noun}s must be a sequence or an array, not {type(given).__name__}")
    rows = list(islice(given, MAX_POINTS + 1))
    _check_count(len(rows), noun)
    if not set(map(type, rows)) <= {tuple, list}:
        rows = [unwrapped_point(row) for row in rows]
    if len(rows) >= _ARRAY_FROM and (doubles := sequence_as_doubles(rows, width)) is not None:
        return Rows(doubles, to_integers)
    exact: list[Row] = []
    try:
        for row in rows:
            exact.append(to_integers(row))
    except InputError as error:
        index = len(exact) if indices is None else indices[len(exact)]
        raise InputError(f"{noun} {index}: {error}") from None
    return Rows(exact, to_integers)


def read_points(points: Points, *, copy: bool = True) -> Rows[Point]:
    """Read pairs, an (n, 2) array, Shapely points, or the vertices of anything with `__geo_interface__`.

    With `copy=False` the result may share the caller's array, so it must not outlive the call that reads it.

    Examples
    --------
    >>> list(read_points([(0.5, 1), ("1/3", 0)]))
    [(1, 2, 2), (1, 0, 3)]
    """
    geometry = as_geojson(points)
    return _read(points if geometry is None else list(positions(geometry)), 2, "point", to_point, copy)


def read_planes(
    planes: Iterable[Coordinates] | ArrayLike, indices: Sequence[int] | None = None
) -> Rows[Plane]:
    """Read triples (a, b, c) or an (n, 3) array. If they were picked from more, an error names one of `indices`."""
    return _read(planes, 3, "plane", to_plane, indices=indices)


def _weight_to_integers(row: Coordinates) -> tuple[int, int]:
    (weight,) = row
    return to_ratio(weight)


def read_weights(weights: Weights, count: int) -> Rows[tuple[int, int]]:
    """Read one number for each of `count` points."""
    given: object
    if hasattr(weights, "__array__"):
        array = as_array(weights, "weight")
        if array.ndim != 1:
            raise InputError(f"the weights need an array of shape (n,), not {array.shape}")
        given = array[:, None]
    elif isinstance(weights, Iterable) and not isinstance(weights, str | bytes | Mapping):
        given = [(weight,) for weight in weights]
    else:
        raise InputError(f"the weights must be a sequence or an array, not {type(weights).__name__}")
    rows = _read(given, 1, "weight", _weight_to_integers)
    if len(rows) != count:
        raise InputError(f"there are {count:,} points but {len(rows):,} weights")
    return rows
