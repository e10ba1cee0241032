"""Work that goes on in a thread while its last result is being used."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from exactgeom.runtime.memory import is_memory_limited

__all__ = ["in_background", "in_threads"]

T = TypeVar("T")
R = TypeVar("R")


def in_background(items: Iterator[T]) -> Iterator[T]:
    """The same items, none of which may be None, each made while the caller works on the one before."""
    if is_memory_limited():  # Each thread reserves memory of its own.
        yield from items
        return
    with ThreadPoolExecutor(1) as thread:
        coming = thread.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = thread.submit(next, items, None)
            yield item


def in_threads(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """The result for each item, in order. A few are worked on at once, for work that frees the interpreter."""
    if is_memory_limited():
        yield from map(work, items)
        return
    size = min(os.cpu_count() or 1, 4)
    with ThreadPoolExecutor(size) as threads:
        pending: deque[Future[R]] = deque()
        remaining, failure = iter(items), None
        while True:
            try:
                pending.append(threads.submit(work, next(remaining)))
            except StopIteration:
                break
            except Exception as error:  # The items before it come first, as they would with no threads.
                failure = error
                break
            if len(pending) >= size:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
        if failure:
            raise failure
