"""Working under a limit on memory, as from `ulimit -v`."""

import mmap
import sys

__all__ = ["check_room", "is_memory_limited"]


def is_memory_limited() -> bool:
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


def check_room(size: int) -> None:
    """Raise MemoryError unless so many more bytes can be had. The table library would end the process instead."""
    try:
        mmap.mmap(-1, size).close()
    except OSError:
        raise MemoryError from None
