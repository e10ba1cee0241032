"""The only module that imports numba. `exactgeom.kernel.compilation.compiled` loads it when a job is large enough."""

import inspect
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from pickle import UnpicklingError
from zlib import crc32

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.typing.templates import Signature
from numba.extending import intrinsic, overload, overload_method, register_jitable

__all__ = ["entry_point", "register", "register_callback"]

type Function = Callable[..., object]

# No reference counts, and no test of each divisor for zero. Fast-math is off, as it is by default.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_HELPER_OPTIONS = {**_OPTIONS, "forceinline": True}


def register(marked: Function) -> None:
    """Let compiled code call a function, or the public methods of a NamedTuple."""
    if not isinstance(marked, type):
        register_jitable(**_HELPER_OPTIONS)(marked)
        return
    for name, method in vars(marked).items():
        if inspect.isfunction(method) and not name.startswith("_"):
            _register_method(marked, name, method)


def _register_method(owner: type, name: str, method: Function) -> None:
    @wraps(method)
    def choose(instance: types.BaseNamedTuple, *_: types.Type) -> Function | None:
        return method if instance.instance_class is owner else None

    overload_method(types.BaseNamedTuple, name, jit_options=_HELPER_OPTIONS)(choose)


def _call_python(_: object, address: types.Type, integers: types.Type) -> tuple[Signature, Function]:
    """Call the Python function at an address, through Python's C API. Compiled code holds the GIL.

    numba's own `objmode` is compiled anew in each process, and a ctypes callback swallows exceptions.
    """

    def generate(
        context: BaseContext, builder: ir.IRBuilder, _: Signature, values: list[ir.Value]
    ) -> ir.Value:
        python = context.get_python_api(builder)
        boxed = [
            python.long_from_longlong(context.cast(builder, value, kind, types.int64))
            for value, kind in zip(cgutils.unpack_tuple(builder, values[1]), integers, strict=True)
        ]
        result = python.call_function_objargs(builder.inttoptr(values[0], python.pyobj), boxed)
        for argument in boxed:
            python.decref(argument)
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, result)):
            context.call_conv.return_exc(builder)
        answer = python.long_as_longlong(result)
        python.decref(result)
        with cgutils.if_unlikely(builder, python.c_api_error()):
            context.call_conv.return_exc(builder)
        return answer

    return types.int64(address, integers), generate


@cache
def register_callback(call_back: Function) -> None:
    """Give `call_back` its compiled meaning."""
    call_python = intrinsic(_call_python)

    def implementation(callback: int, *integers: int) -> object:
        return call_python(callback, integers)

    overload(call_back, jit_options=_OPTIONS, strict=False)(lambda callback, *integers: implementation)


def _with_addresses(argument: object) -> object:
    """The argument as compiled code takes it: each Python function in it is replaced by its address."""
    if isinstance(argument, tuple) and hasattr(argument, "_make"):
        return argument._make(map(_with_addresses, argument))
    return id(argument) if callable(argument) else argument


def _source_checksum(function: Function) -> int:
    """A checksum of the files that the function's helpers can be in: its own folder and the whole kernel."""
    checksum = 0
    for folder in (Path(inspect.getfile(function)).parent, Path(__file__).parents[1]):
        for path in sorted(folder.rglob("*.py")):
            checksum = crc32(path.read_bytes(), checksum)
    return checksum


@cache
def entry_point(function: Function) -> Function:
    """Compile a registered function when it is first called, or load it from numba's cache on disk."""
    checksum = _source_checksum(function)

    def enter(arguments: tuple[object, ...]) -> object:
        # numba notices an edit to one file only, but its cache's key also covers the values in a closure.
        _ = checksum
        return function(*arguments)

    enter.__qualname__ = f"{function.__module__}.{function.__qualname__}"

    def cached_code(signature: types.Type) -> Function:
        code: Function
        try:
            code = numba.njit([(signature,)], cache=True, **_OPTIONS)(enter)
        except EOFError, UnpicklingError:  # A file of the cache is damaged. Recompiling empties its index.
            numba.njit(cache=True, **_OPTIONS)(enter).recompile()
            code = numba.njit([(signature,)], cache=True, **_OPTIONS)(enter)
        return code

    @cache
    def machine_code(signature: types.Type) -> Function:
        try:
            return cached_code(signature)
        except OSError, RuntimeError:  # The disk is full, or there is no folder that can be written.
            code: Function = numba.njit([(signature,)], **_OPTIONS)(enter)
            return code

    def run(*arguments: object) -> object:
        values = tuple(map(_with_addresses, arguments))
        return machine_code(numba.typeof(values))(values)

    return run
