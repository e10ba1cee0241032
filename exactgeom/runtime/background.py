"""Work that goes on in threads while its last result is being used."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice

from exactgeom.runtime.memory import is_memory_limited

__all__ = ["in_threads"]


_MOST_WORKERS = 4


def in_threads[T, R](work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Yield the result for each item, in order, for work that frees the interpreter.

    One thread makes the next few items and others work on them, while the caller uses the last result. An error
    in either comes after the results before it, as it would with no threads.
    """
    if is_memory_limited():  # Each thread reserves memory of its own.
        yield from map(work, items)
        return
    size, remaining = min(os.cpu_count() or 1, _MOST_WORKERS), iter(items)
    with ThreadPoolExecutor(1) as maker, ThreadPoolExecutor(size) as workers:

        def start_next() -> Future[list[R]]:
            """The list holds the next item's result, or is empty if there are no more items."""
            item = maker.submit(list, islice(remaining, 1))
            return workers.submit(lambda: list(map(work, item.result())))

        pending = deque(start_next() for _ in range(size + 1))
        while result := pending.popleft().result():
            pending.append(start_next())
            yield result.pop()
