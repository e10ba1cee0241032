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
_M_ARENA_MAX = -8


def _fit_a_memory_limit() -> None:
    """glibc reserves 64 MB of addresses for each thread. Under `ulimit -v` that alone would stop the table library."""
    import ctypes

    if set_option := getattr(ctypes.CDLL(None), "mallopt", None):
        set_option(_M_ARENA_MAX, 1)
    os.environ.setdefault("POLARS_MAX_THREADS", "2")
    os.environ.setdefault(
        "_RJEM_MALLOC_CONF", "retain:false,narenas:1"
    )  # The same for Polars' own allocator.


def prepare_process() -> None:
    """Call this before a command loads its libraries."""
    atexit.register(gc.freeze)  # Or Python ends by searching every loaded library for cycles.
    os.environ.pop(
        "MPLBACKEND", None
    )  # A notebook names its own backend there, which this Python may not have.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    os.environ.setdefault(
        "OPENBLAS_NUM_THREADS", "1"
    )  # No product here is large, and its threads slow the start.
    if sys.platform == "linux" and is_memory_limited():
        _fit_a_memory_limit()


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
