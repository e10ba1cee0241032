"""Packed data: gzip (and so bgzip), Zstandard, and a zip file of one table."""

import gzip
import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Iterator
from compression import zstd
from contextlib import contextmanager
from pathlib import PurePosixPath

from exactgeom.errors import InputError, quoted

__all__ = ["check_unpacked_size", "unpacked"]

FREE_BYTES = 2**28
MAX_EXPANSION = 200
"""Packed data may unpack to FREE_BYTES, or else to this many times its own size. Real tables stay far below that."""

_PARTS_OF_WORKBOOKS = {"[Content_Types].xml", "xl/workbook.xml", "META-INF/manifest.xml"}
_DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    NotImplementedError,
    zlib.error,
    lzma.LZMAError,
    zstd.ZstdError,
    zipfile.BadZipFile,
)


class _Reader(io.RawIOBase):
    """Chunks as the file object that an unpacker needs. It counts the bytes that have been taken from it."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.chunks, self.current, self.taken = chunks, io.BytesIO(), 0

    def read(self, size: int = -1) -> bytes:
        if not (data := self.current.read(size)):
            self.current = io.BytesIO(next(self.chunks, b""))
            data = self.current.read(size)
        self.taken += len(data)
        return data + self.read(size - len(data)) if 0 < len(data) < size else data


def check_unpacked_size(unpacked: int, packed: int, name: str) -> None:
    if unpacked > max(FREE_BYTES, MAX_EXPANSION * packed):
        raise InputError(
            f"{name}: it unpacks past the limit of {FREE_BYTES:,} bytes and {MAX_EXPANSION} times its own size"
        )


@contextmanager
def _damage_reported(message: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"{message} ({error})") from None


def _from_stream(chunks: Iterator[bytes], packing: str, name: str, size: int) -> Iterator[bytes]:
    packed = _Reader(chunks)
    unpacker = gzip.GzipFile(fileobj=packed) if packing == "gzip" else zstd.ZstdFile(packed)
    with _damage_reported(f"{name}: the {packing} data is damaged"):
        while chunk := unpacker.read(size):
            check_unpacked_size(unpacker.tell(), packed.taken, name)
            yield chunk


def _only_file(archive: zipfile.ZipFile, name: str) -> zipfile.ZipInfo:
    """The archive's one file. Folders do not count, nor do the hidden files that macOS adds."""
    files = [
        entry
        for entry in archive.infolist()
        if not entry.is_dir() and not PurePosixPath(entry.filename).name.startswith(".")
    ]
    if len(files) != 1:
        first = "".join(f", {quoted(entry.filename)}" for entry in files[:3])
        raise InputError(f"{name}: the zip file holds {len(files):,} files{first}; unpack the one to be read")
    if files[0].flag_bits & 1:
        raise InputError(f"{name}: the zip file needs a password; unpack it first")
    return files[0]


def _from_zip(chunks: Iterator[bytes], path: str | None, name: str, size: int) -> Iterator[bytes]:
    """A zip file lists its contents at its end, so one that is not on disk is held in memory.

    A workbook is a zip file too, and is given as it is.
    """
    with (
        _damage_reported(f"{name}: not a workbook or a zip file that can be read"),
        open(path, "rb") if path else io.BytesIO(b"".join(chunks)) as file,
        zipfile.ZipFile(file) as archive,
    ):
        if _PARTS_OF_WORKBOOKS.intersection(archive.namelist()):
            file.seek(0)
            yield file.read()
            return
        entry = _only_file(archive, name)
        check_unpacked_size(entry.file_size, file.seek(0, os.SEEK_END), name)
        with archive.open(entry) as unpacker:
            while chunk := unpacker.read(size):
                yield chunk


def unpacked(
    chunks: Iterator[bytes], packing: str, path: str | None, name: str, size: int
) -> Iterator[bytes]:
    """The contents of "gzip", "Zstandard" or "zip" data, in chunks of `size`. `path` is given for a file on disk."""
    if packing == "zip":
        return _from_zip(chunks, path, name, size)
    return _from_stream(chunks, packing, name, size)
