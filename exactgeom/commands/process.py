"""What a command, unlike the library, may change about the process that it runs in."""

import atexit
import gc
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from exactgeom.runtime.memory import is_memory_limited

__all__ = ["orderly_end", "prepare_process"]

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def _tune_allocators() -> None:
    """Let each block of a table reuse the memory of the one before, which glibc would give back to the system.

    glibc also reserves 64 MB of addresses for each thread. Under `ulimit -v` that alone would stop the table library.
    """
    import ctypes

    options = {_M_ARENA_MAX: 1}
    if is_memory_limited():
        os.environ.setdefault("POLARS_MAX_THREADS", "2")
        os.environ.setdefault("_RJEM_MALLOC_CONF", "retain:false,narenas:1")  # Polars' own allocator.
    else:
        # The first is just over a block's size. Columns that grow past it would leave holes in the heap.
        options |= {_M_MMAP_THRESHOLD: 9 * 2**20, _M_TRIM_THRESHOLD: 2**26}
    if set_option := getattr(ctypes.CDLL(None), "mallopt", None):
        for option, value in options.items():
            set_option(option, value)


def prepare_process() -> None:
    """Call this before a command loads its libraries."""
    # Or Python searches every library for cycles, again and again as they load, and once more as it ends.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    # A notebook names its own backend here, which this Python may not have.
    os.environ.pop("MPLBACKEND", None)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # No product of matrices here is large, and its threads slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.platform == "linux":
        _tune_allocators()


@contextmanager
def orderly_end() -> Iterator[None]:
    """Unwind on a request to end, as on Ctrl-C, so that no draft of a file and no program under test is left."""
    heeded = []
    if threading.current_thread() is threading.main_thread():
        heeded = [number for number in _ENDINGS if signal.getsignal(number) == signal.SIG_DFL]
    for number in heeded:
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in heeded:
            signal.signal(number, signal.SIG_DFL)
