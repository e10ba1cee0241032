"""A stream of tasks shared among joblib's workers, with the results in order."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from itertools import batched

from exactgeom.errors import OPTION_NAMES, InputError, option, options_named

__all__ = ["map_in_order"]


@contextmanager
def _ctrl_c_ignored() -> Iterator[None]:
    """Ignore Ctrl-C. Workers that start meanwhile ignore it for good, so they print no traceback. joblib ends them."""
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGINT) is None:
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _run[T, R](function: Callable[[T], R], task: T, option_names: dict[str, str]) -> R:
    """Run one task in a worker, whose messages must name options as the caller's do."""
    with options_named(option_names):
        return function(task)


def _in_parallel[T, R](
    function: Callable[[T], R], tasks: Iterable[T], jobs: int | None
) -> Iterator[tuple[T, R]]:
    from joblib import Parallel, delayed, effective_n_jobs
    from joblib.parallel import get_active_backend

    workers, option_names = effective_n_jobs(jobs), dict(OPTION_NAMES.get())
    # Most backends start their workers with the first tasks, and can return before those are done.
    # The multiprocessing backend cannot, but it starts its workers on entry.
    returns_early = get_active_backend()[0].supports_return_generator
    parallel = Parallel(n_jobs=jobs, batch_size=1, return_as="generator" if returns_early else "list")
    with ExitStack() as stack:
        with _ctrl_c_ignored():
            stack.enter_context(parallel)
        # Tasks go out a window at a time, or joblib would run ahead of a slow reader and hold every result.
        for number, window in enumerate(batched(tasks, 8 * workers, strict=False)):
            starts_workers = returns_early and workers > 1 and number == 0
            with _ctrl_c_ignored() if starts_workers else nullcontext():
                results = parallel(delayed(_run)(function, task, option_names) for task in window)
            yield from zip(window, list(results), strict=True)


def map_in_order[T, R](
    function: Callable[[T], R], tasks: Iterable[T], jobs: int | None
) -> Iterator[tuple[T, R]]:
    """Yield each task with its result. `jobs` is joblib's `n_jobs`, and its `parallel_config` picks the backend."""
    if jobs == 0:
        raise InputError(f"{option('jobs')} must be 1 or more, or -1 for one a core")
    if jobs == 1:
        return ((task, function(task)) for task in tasks)
    return _in_parallel(function, tasks, jobs)
