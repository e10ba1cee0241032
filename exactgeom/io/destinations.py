"""Files that appear whole or not at all, and standard output."""

import gzip
import io
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TextIO

from exactgeom.errors import InputError

__all__ = ["check_writable", "is_standard_output", "open_binary_output", "open_output", "suffix_of"]

type OutputPath = str | os.PathLike[str]


def suffix_of(path: OutputPath | None) -> str:
    """The ending that names a file's format, in lower case.

    >>> suffix_of("results.CSV.gz"), suffix_of(None)
    ('.csv', '')
    """
    return Path(os.fspath(path or "").lower().removesuffix(".gz")).suffix


def is_standard_output(path: OutputPath | None) -> bool:
    return path is None or os.fspath(path) in ("-", "/dev/stdout")


def check_writable(path: OutputPath) -> None:
    """Refuse a path in a folder that is not there, or a file that is marked read-only."""
    file = Path(path)
    if not file.parent.is_dir():
        raise InputError(f"{path}: cannot be written: there is no folder {file.parent}")
    if file.is_file() and not (file.stat().st_mode & stat.S_IWUSR and os.access(file, os.W_OK)):
        raise InputError(f"{path}: cannot be written: the file is read-only")


@contextmanager
def _replacing(target: Path) -> Iterator[IO[bytes]]:
    """A draft that only its owner can read, which takes the target's place and mode if the block ends well."""
    draft = target.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with open(draft, "xb") as stream:
            usual_mode = draft.stat().st_mode
            draft.chmod(stat.S_IRUSR | stat.S_IWUSR)
            yield stream
        draft.chmod(usual_mode)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def open_binary_output(path: OutputPath) -> Iterator[IO[bytes]]:
    """A stream to a file. A device, a pipe or an open descriptor is added to, and never replaced."""
    is_descriptor = os.path.abspath(path).startswith(("/dev/fd/", "/dev/std", "/proc/"))
    try:
        if is_descriptor or (Path(path).exists() and not Path(path).is_file()):
            with open(path, "ab") as stream:
                yield stream
        else:
            check_writable(path)
            with _replacing(Path(os.path.realpath(path))) as stream:
                yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None


@contextmanager
def open_output(path: OutputPath | None) -> Iterator[TextIO]:
    """A UTF-8 stream to a file, packed if its name ends in .gz; or to standard output, for None or "-"."""
    if path is None or is_standard_output(path):
        if sys.stdout is None:
            raise InputError("standard output is closed")
        yield sys.stdout
        sys.stdout.flush()
        return
    with open_binary_output(path) as file:
        packed = (
            gzip.GzipFile("", "wb", 6, file, mtime=0) if os.fspath(path).lower().endswith(".gz") else file
        )
        # A file's name need not be Unicode. Its stray bytes are then written as escapes.
        with io.TextIOWrapper(packed, "utf-8", "backslashreplace", newline="") as stream:
            yield stream
