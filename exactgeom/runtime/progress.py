"""How long computations tell their caller how far they are."""

from collections.abc import Callable, Iterator, Sequence

__all__ = ["Progress", "stage", "tracked"]


type Progress = Callable[[int, int], None] | None
"""Called now and then with the work done and the total."""


def stage(progress: Progress, start: int, end: int) -> Progress:
    """The progress of a step that takes from `start` to `end` percent of the work."""
    if progress is None:
        return None
    return lambda done, total: progress(start * total + (end - start) * done, 100 * total)


def tracked[T](items: Sequence[T], progress: Progress) -> Iterator[T]:
    """The items, with about 200 reports on the way if there are many."""
    if progress is None or len(items) < 500:
        yield from items
        return
    step = len(items) // 200
    for start in range(0, len(items), step):
        progress(start, len(items))
        yield from items[start : start + step]
