"""Packed data: gzip (and so bgzip), Zstandard, and a zip file of one table."""

import gzip
import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from compression import zstd
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO

from exactgeom.errors import InputError, quoted

__all__ = ["check_unpacked_size", "damage_reported", "unpacked"]

FREE_BYTES = 2**28
MAX_EXPANSION = 200
"""Packed data may unpack to FREE_BYTES, or else to this many times its own size. Real tables stay far below that."""
MAX_VCF_EXPANSION = 10_000
"""The genotypes of many samples are nearly all alike, and are not kept."""
_BGZIP_HEADER = b"\x1f\x8b\x08\x04"
_BGZIP_END = bytes.fromhex("1f8b08040000000000ff0600424302001b0003000000000000000000")
"""The empty block with which bgzip ends a file (the SAM specification, section 4.1.2)."""

_PARTS_OF_WORKBOOKS = {"[Content_Types].xml", "xl/workbook.xml", "META-INF/manifest.xml"}
_DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    zlib.error,
    lzma.LZMAError,
    zstd.ZstdError,
    zipfile.BadZipFile,
)


class _Reader(io.RawIOBase):
    """Chunks as the file object that an unpacker needs. It counts the bytes that are taken, and keeps both ends."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.chunks, self.current, self.taken = chunks, io.BytesIO(), 0
        self.start = self.end = b""

    def read(self, size: int = -1) -> bytes:
        if not (data := self.current.read(size)):
            chunk = next(self.chunks, b"")
            self.start, self.end = self.start or chunk[:16], (self.end + chunk[-64:])[-64:]
            self.current = io.BytesIO(chunk)
            data = self.current.read(size)
        self.taken += len(data)
        return data + self.read(size - len(data)) if 0 < len(data) < size else data


def check_unpacked_size(unpacked: int, packed: int, name: str, expansion: int = MAX_EXPANSION) -> None:
    if unpacked > max(FREE_BYTES, expansion * packed):
        raise InputError(
            f"{name}: it unpacks past the limit of {FREE_BYTES:,} bytes and {expansion:,} times its own size"
        )


def _contents(
    unpacker: io.BufferedIOBase | IO[bytes], packed_size: Callable[[], int], name: str, size: int
) -> Iterator[bytes]:
    expansion = 0
    while chunk := unpacker.read(size):
        expansion = expansion or (
            MAX_VCF_EXPANSION if chunk.startswith(b"##fileformat=VCF") else MAX_EXPANSION
        )
        check_unpacked_size(unpacker.tell(), packed_size(), name, expansion)
        yield chunk


@contextmanager
def damage_reported(message: str, *also: type[BaseException]) -> Iterator[None]:
    """Turn what the unpackers raise on damaged data, and `also` these errors, into an InputError."""
    kinds: tuple[type[BaseException], ...] = (*_DAMAGE, *also)
    try:
        yield
    except InputError:
        raise
    except kinds as error:
        raise InputError(f"{message} ({error})") from None


def _from_stream(chunks: Iterator[bytes], packing: str, name: str, size: int) -> Iterator[bytes]:
    packed = _Reader(chunks)
    unpacker = gzip.GzipFile(fileobj=packed) if packing == "gzip" else zstd.ZstdFile(packed)
    with damage_reported(f"{name}: the {packing} data is damaged"):
        yield from _contents(unpacker, lambda: packed.taken, name, size)
    # A bgzip file that is cut between two blocks is still sound gzip.
    if (
        packed.start.startswith(_BGZIP_HEADER)
        and packed.start[12:14] == b"BC"
        and not packed.end.endswith(_BGZIP_END)
    ):
        raise InputError(
            f"{name}: the bgzip data is cut short, as it lacks its last block; fetch or copy it again"
        )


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
        damage_reported(f"{name}: not a workbook or a zip file that can be read"),
        open(path, "rb") if path else io.BytesIO(b"".join(chunks)) as file,
        zipfile.ZipFile(file) as archive,
    ):
        if _PARTS_OF_WORKBOOKS.intersection(archive.namelist()):
            file.seek(0)
            yield file.read()
            return
        packed_size = file.seek(0, os.SEEK_END)
        with archive.open(_only_file(archive, name)) as unpacker:
            yield from _contents(unpacker, lambda: packed_size, name, size)


def unpacked(
    chunks: Iterator[bytes], packing: str, path: str | None, name: str, size: int
) -> Iterator[bytes]:
    """The contents of "gzip", "Zstandard" or "zip" data, in chunks of `size`. `path` is given for a file on disk."""
    if packing == "zip":
        return _from_zip(chunks, path, name, size)
    return _from_stream(chunks, packing, name, size)
