"""Callers' arrays, data frames and long lists as numpy arrays, with nothing rounded or dropped on the way."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Protocol, cast

from exactgeom.errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["Floats", "as_array", "as_doubles", "as_table", "sequence_as_doubles"]

type Floats = NDArray[np.float64]

_EXACT_INTEGERS = 2**53
"""Every integer of less than this size is a double."""


class _Frame(Protocol):
    """A data frame of pandas, Polars or PyArrow."""

    @property
    def columns(self) -> Iterable[object]: ...

    def __getitem__(self, name: object, /) -> ArrayLike: ...


def as_doubles(array: NDArray[np.generic], copy: bool) -> Floats | None:
    """The array as doubles, if they hold it exactly and it is finite."""
    import numpy as np

    if array.dtype.kind not in "iuf" or array.dtype.itemsize > 8:
        return None
    doubles = array.astype(np.float64, order="C", copy=copy)
    if array.dtype.kind == "f":
        return doubles if np.isfinite(doubles).all() else None
    return doubles if np.abs(doubles).max(initial=0) < _EXACT_INTEGERS else None


def sequence_as_doubles(rows: Sequence[object], width: int) -> Floats | None:
    """A sequence of tuples or lists as an array, if doubles hold it exactly and it is finite."""
    import numpy as np

    sequences = [row for row in rows if isinstance(row, tuple | list)]
    if len(sequences) < len(rows) or set(map(len, sequences)) != {width}:
        return None
    numbers = list(chain.from_iterable(sequences))
    kinds = set(map(type, numbers))
    if not kinds <= {int, float, np.float64, np.int64}:
        return None
    try:
        doubles = np.array(numbers, dtype=np.float64).reshape(-1, width)
    except OverflowError:
        return None
    limit = np.inf if kinds <= {float, np.float64} else _EXACT_INTEGERS
    return doubles if np.abs(doubles).max() < limit else None


def as_array(given: object, noun: str) -> NDArray[np.generic]:
    """Convert to a plain array, which would drop a mask without a word."""
    import numpy as np

    if hasattr(given, "mask") and np.ma.is_masked(given):
        raise InputError(f"the {noun}s have masked entries; fill them in or leave their rows out")
    return np.asarray(given)


def _frame_as_array(frame: _Frame, width: int, noun: str) -> NDArray[np.generic]:
    """Read a data frame column by column, because its own array would round long integers beside floats."""
    import numpy as np

    columns = [np.asarray(frame[name]) for name in getattr(frame, "column_names", frame.columns)]
    if len(columns) != width or any(column.ndim != 1 for column in columns):
        raise InputError(f"a data frame of {noun}s needs {width} columns with different names")
    if len({column.dtype for column in columns}) > 1 and any(
        as_doubles(one, False) is None for one in columns
    ):
        columns = [column.astype(object) for column in columns]
    return np.column_stack(columns)


def as_table(given: object, width: int, noun: str) -> NDArray[np.generic]:
    """An array or a data frame as an array with a row for each point or plane, and with nothing rounded."""
    if hasattr(given, "columns"):
        return _frame_as_array(cast(_Frame, given), width, noun)
    array = as_array(given, noun)
    holds_whole_rows = array.ndim == 1 and (array.size == 0 or array.dtype.kind in "OV")
    if array.shape[1:] != (width,) and not holds_whole_rows:
        raise InputError(f"the {noun}s need an array of shape (n, {width}), not {array.shape}")
    return array
