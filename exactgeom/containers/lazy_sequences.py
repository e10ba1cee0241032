"""Sequences that make their items only when they are asked for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import overload

from exactgeom.runtime.collector import collector_paused

__all__ = ["LazySequence"]


class LazySequence[T](Sequence[T]):
    """A sequence that behaves as a tuple, but whose length and single items cost little.

    Parameters
    ----------
    length : int
        The number of items.
    make : callable
        Builds the items whose indices are in a range of step 1. Iteration builds all of them, and keeps them.

    Examples
    --------
    >>> squares = LazySequence(10**9, lambda indices: [index**2 for index in indices])
    >>> len(squares), squares[3], squares[4:6]
    (1000000000, 9, (16, 25))
    """

    def __init__(self, length: int, make: Callable[[range], Iterable[T]]) -> None:
        self._indices = range(length)
        self._make = make
        self._items: tuple[T, ...] | None = None
        self._items_asked_for = 0

    def _all(self) -> tuple[T, ...]:
        if self._items is None:
            with collector_paused():
                self._items = tuple(self._make(self._indices))
        return self._items

    def __len__(self) -> int:
        return len(self._indices)

    def __iter__(self) -> Iterator[T]:
        return iter(self._all())

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...

    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        if self._items is not None:
            return self._items[index]
        wanted = self._indices[index]
        span = wanted if isinstance(wanted, range) else range(wanted, wanted + 1)
        # An item costs several times less in bulk, so a caller who asks for many of them gets them all.
        self._items_asked_for += len(span)
        if self._items_asked_for > len(self) // 20 or span.step != 1:
            return self._all()[index]
        items = tuple(self._make(span)) if span else ()
        return items if isinstance(index, slice) else items[0]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LazySequence | tuple):
            return NotImplemented
        return len(self) == len(other) and self._all() == tuple(other)

    def __hash__(self) -> int:
        return hash(self._all())

    def __add__(self, other: Iterable[T]) -> tuple[T, ...]:
        return (*self, *other)

    def __radd__(self, other: Iterable[T]) -> tuple[T, ...]:
        return (*other, *self)

    def __reduce__(self) -> tuple[type, tuple[tuple[T, ...]]]:
        return tuple, (self._all(),)

    def __repr__(self) -> str:
        if len(self) <= 20:
            return repr(self._all())
        return f"({self[0]!r}, ... and {len(self) - 1:,} more)"
