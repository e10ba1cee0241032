"""Hot loops are written once, in Python, and numba compiles them where that pays.

numba is optional (the extra `fast`). Importing it and loading its cache takes about half a second, so this module
imports it only when a job is large enough. A caller marks its loop with `compilable`, asks `compiling_pays`, and
then runs either the function itself or `compiled(function)`. Both give the same result.

Compiled code uses strict IEEE arithmetic (no fast-math), on which the proofs of the float filters depend.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.util import find_spec
from threading import Lock
from typing import Literal, cast

__all__ = ["Callback", "Mode", "call_back", "compilable", "compiled", "compiling_pays", "forced_mode"]


type Mode = Literal["plain", "compiled"]
type Callback = Callable[..., int]
"""A Python function from integers to an integer, which compiled code reaches through `call_back`."""

_SECONDS_TO_LOAD = 0.5
_SECONDS_TO_CALL = 0.002
"""Below this, plain Python is as quick as making arrays for compiled code."""

_forced: ContextVar[Mode | None] = ContextVar("forced_mode", default=None)
_unregistered: list[Callable[..., object]] = []
_registering = Lock()
_seconds_in_python = 0.0


def compilable[Marked: Callable[..., object]](function: Marked) -> Marked:
    """Mark a function, or a NamedTuple with methods, as one that compiled code may call. It is not changed.

    Such code works on numbers, tuples and the arrays that it is given. It may not make an array or a list: its
    caller does that. Compiled code then needs no reference counts, which would cost more than its arithmetic.
    """
    _unregistered.append(function)
    return function


def call_back(callback: Callback, *integers: int) -> int:
    """Call a Python function from compilable code, for a sign that only exact integers can settle.

    The function must be one of the arguments of `compiled(function)`, or a field of a NamedTuple that is.
    An exception that it raises, Ctrl-C included, ends the compiled call and reaches its caller.
    """
    return callback(*integers)


@cache
def _numba_works() -> bool:
    """Whether numba loads and is switched on. It refuses to load beside a numpy that is newer than it knows."""
    try:
        import numba
    except ImportError:
        return False
    return not numba.config.DISABLE_JIT


def compiling_pays(seconds: float) -> bool:
    """Whether to compile a job on which that would save about this much time.

    Jobs of middle size run as plain Python until together they have lost as much time as loading numba takes.
    """
    global _seconds_in_python
    if (mode := _forced.get()) is not None:
        return mode == "compiled"
    if seconds < _SECONDS_TO_CALL:
        return False
    _seconds_in_python += seconds
    return _seconds_in_python >= _SECONDS_TO_LOAD and _numba_works()


def compiled[**Arguments, Returned](function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """The compiled form of a compilable function. It takes numpy arrays where the function takes lists."""
    from exactgeom.kernel.compilation import numba_backend

    with _registering:
        numba_backend.register_callback(call_back)
        while _unregistered:
            numba_backend.register(_unregistered.pop())
    return cast(Callable[Arguments, Returned], numba_backend.entry_point(function))


@contextmanager
def forced_mode(mode: Mode) -> Iterator[None]:
    """Inside the block, run every job in one mode whatever its size. Tests use this to compare the two.

    Examples
    --------
    >>> with forced_mode("plain"):
    ...     compiling_pays(seconds=100)
    False
    """
    if mode == "compiled" and find_spec("numba") is None:
        raise ModuleNotFoundError("the compiled mode needs numba: install exactgeom[fast]", name="numba")
    token = _forced.set(mode)
    try:
        yield
    finally:
        _forced.reset(token)
