"""A file, standard input or a file object, as a stream of unpacked bytes."""

import os
import signal
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain
from typing import IO, NamedTuple

from exactgeom.errors import InputError
from exactgeom.runtime.memory import check_room, is_memory_limited

__all__ = ["File", "FilePath", "Stream", "is_file", "open_stream"]

type FilePath = str | os.PathLike[str]
type File = FilePath | IO[bytes] | IO[str]
"""A path, "-" for standard input, or an open file."""

CHUNK_BYTES = 2**22 if is_memory_limited() else 2**23
"""Larger chunks are faster, as cutting one has a cost however short it is."""
WORKING_BYTES = 24 * CHUNK_BYTES
"""The memory that must be free for the work on a whole chunk."""

_ZIP_START = b"PK\x03\x04"
_PACKINGS = {
    _ZIP_START: "zip",
    b"\x1f\x8b": "gzip",
    b"\x28\xb5\x2f\xfd": "Zstandard",
    b"\x50\x2a\x4d\x18": "Zstandard",  # pzstd starts with a frame of notes.
}


class Stream(NamedTuple):
    """An open source. `chunks` can be read once, and starts with `head`. `path` is set if they are a file on disk."""

    name: str
    head: bytes
    chunks: Iterator[bytes]
    path: str | None

    @property
    def is_workbook(self) -> bool:
        return self.head.startswith((_ZIP_START, b"\xd0\xcf\x11\xe0"))

    @property
    def is_parquet(self) -> bool:
        return self.head.startswith(b"PAR1\x15")


def is_file(source: object) -> bool:
    return isinstance(source, str | os.PathLike) or hasattr(source, "readline")


def _file_chunks(file: IO[bytes]) -> Iterator[bytes]:
    """Where it can look ahead, a chunk runs on to the end of a line, so that whole lines need no copying."""
    while True:
        size = CHUNK_BYTES
        if file.seekable():
            start = file.tell()
            file.seek(size, os.SEEK_CUR)
            size += len(file.readline(CHUNK_BYTES))
            file.seek(start)
        if not (chunk := file.read(size)):
            return
        yield chunk


def _given_chunks(file: IO[bytes] | IO[str]) -> Iterator[bytes]:
    while chunk := file.read(CHUNK_BYTES):
        yield chunk.encode() if isinstance(chunk, str) else chunk


def _state(file: IO[bytes] | IO[str]) -> tuple[int, int] | None:
    """The size of a file on disk and the time of its last change, or None for a pipe, a terminal or a buffer."""
    try:
        status = os.fstat(file.fileno())
    except OSError, AttributeError:
        return None
    return (status.st_size, status.st_mtime_ns) if stat.S_ISREG(status.st_mode) else None


def _let_ctrl_c_interrupt() -> None:
    """Polars has the system restart a read after Ctrl-C, so that a wait for input would never end."""
    if sys.platform != "win32":
        signal.siginterrupt(signal.SIGINT, True)


def _chunks(source: File, name: str) -> Iterator[bytes]:
    try:
        with ExitStack() as stack:
            file: IO[bytes] | IO[str]
            if isinstance(source, str | os.PathLike) and os.fspath(source) != "-":
                file = stack.enter_context(open(source, "rb"))
                chunks = _file_chunks(file)
            else:
                if isinstance(source, str | os.PathLike) and sys.stdin is None:
                    raise InputError("standard input is closed")
                file = sys.stdin.buffer if isinstance(source, str | os.PathLike) else source
                chunks = _given_chunks(file)
            if (before := _state(file)) is None:
                _let_ctrl_c_interrupt()
            yield from chunks
            if _state(file) != before:
                raise InputError(f"{name}: the file changed while it was read; try again once it is whole")
    except (OSError, UnicodeError) as error:
        raise InputError(f"{name}: {getattr(error, 'strerror', None) or error}") from None


def _packing_of(head: bytes) -> str | None:
    return next((packing for start, packing in _PACKINGS.items() if head.startswith(start)), None)


def _with_room(chunks: Iterator[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        if len(chunk) >= CHUNK_BYTES:
            check_room(WORKING_BYTES)
        yield chunk


def open_stream(source: File, name: str | None = None) -> Stream:
    """Open a source, and read enough of it to tell what it is. `name` stands for the source in messages."""
    path = os.fspath(source) if isinstance(source, str | os.PathLike) else None
    name = name or ("standard input" if path == "-" else path) or str(getattr(source, "name", "the file"))
    path = os.path.abspath(path) if path and path != "-" and os.path.isfile(path) else None
    chunks = _chunks(source, name)
    head = next(chunks, b"")
    if packing := _packing_of(head):
        from exactgeom.io.reading.packing import unpacked

        chunks, path = unpacked(chain([head], chunks), packing, path, name, CHUNK_BYTES), None
        head = next(chunks, b"")
        if _packing_of(head) not in (None, "zip"):  # A workbook is a zip file.
            raise InputError(f"{name}: the data is packed twice; unpack it once")
    return Stream(name, head, _with_room(chain([head], chunks)), path)
