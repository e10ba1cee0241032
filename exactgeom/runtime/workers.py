"""A stream of tasks shared among joblib's workers, with the results in order."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import islice
from typing import TypeVar

from exactgeom.errors import OPTION_NAMES, InputError, options_named

__all__ = ["chunks", "shared_out"]

T = TypeVar("T")
R = TypeVar("R")


def chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


@contextmanager
def _ctrl_c_ignored() -> Iterator[None]:
    """Workers that start meanwhile ignore it for good, and print no traceback of their own. joblib ends them."""
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGINT) is None:
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _run(function: Callable[[T], R], task: T, option_names: dict[str, str]) -> R:
    """Run one task in a worker, whose messages must name options as the caller's do."""
    with options_named(option_names):
        return function(task)


def _in_parallel(function: Callable[[T], R], tasks: Iterable[T], jobs: int | None) -> Iterator[tuple[T, R]]:
    from joblib import Parallel, delayed, effective_n_jobs

    workers, option_names = effective_n_jobs(jobs), dict(OPTION_NAMES.get())
    # A window at a time: joblib would otherwise run ahead of a slow reader and hold every result.
    with Parallel(n_jobs=jobs, batch_size=1, return_as="generator") as parallel:
        for number, window in enumerate(chunks(tasks, 8 * workers)):
            with _ctrl_c_ignored() if workers > 1 and not number else nullcontext():
                results = parallel(delayed(_run)(function, task, option_names) for task in window)
            yield from zip(window, list(results), strict=True)


def shared_out(function: Callable[[T], R], tasks: Iterable[T], jobs: int | None) -> Iterator[tuple[T, R]]:
    """Each task with its result. `jobs` is joblib's `n_jobs`, and its `parallel_config` picks the backend."""
    if jobs == 0:
        raise InputError("jobs must be 1 or more, or -1 for one a core")
    if jobs == 1:
        return ((task, function(task)) for task in tasks)
    return _in_parallel(function, tasks, jobs)
