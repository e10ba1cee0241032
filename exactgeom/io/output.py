"""Results out: files that appear whole or not at all, JSON, and CSV that is safe in a spreadsheet."""

import csv
import io
import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, TextIO

from exactgeom.errors import InputError
from exactgeom.io.numbers import fraction_text, is_number
from exactgeom.version import __version__

if TYPE_CHECKING:
    from exactgeom.io.files import FilePath

__all__ = ["csv_text", "json_text", "open_output", "replacing", "spreadsheet_safe", "write_csv"]

_FORMULA_STARTS = frozenset("=+-@\t\r")


@contextmanager
def replacing(path: "FilePath") -> Iterator[Path]:
    """A path to write to, whose file takes the place of `path` only if the block ends well."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{os.urandom(6).hex()}.part")
    try:
        if Path(path).exists() and not Path(path).is_file():  # A device or a pipe must not be replaced.
            yield Path(path)
            return
        try:
            yield draft
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None


@contextmanager
def open_output(path: "FilePath | None") -> Iterator[TextIO]:
    """A UTF-8 stream to `path`, or standard output if there is none."""
    if path is None:
        yield sys.stdout
        sys.stdout.flush()
    else:
        with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
            yield stream


def _json_value(value: object) -> str:
    if isinstance(value, Fraction):
        return fraction_text(value)
    raise TypeError(f"{type(value).__name__} has no JSON form")


def json_text(name: str, fields: Mapping[str, object]) -> str:
    """A result as JSON, under the format `name`/1. Each Fraction becomes "p/q".

    Each item of a list at the top level takes one line, which keeps a long result quick to write and to diff.
    """
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_json_value).encode

    def laid_out(value: object) -> str:
        if isinstance(value, list | tuple) and value:
            return "[\n    " + ",\n    ".join(map(encode, value)) + "\n  ]"
        return encode(value)

    record = {"format": f"{name}/1", "version": __version__, **fields}
    return "{\n" + ",\n".join(f"  {encode(k)}: {laid_out(v)}" for k, v in record.items()) + "\n}\n"


def spreadsheet_safe(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run. `tables.cell_text` takes it off again.

    >>> [spreadsheet_safe(cell) for cell in ("=1+1", "-2.5", "-", "REVEL")]
    ["'=1+1", '-2.5', '-', 'REVEL']
    """
    runs = cell.lstrip("' ")[:1] in _FORMULA_STARTS
    return "'" + cell if runs and len(cell) > 1 and not is_number(cell) else cell


def write_csv(stream: TextIO, rows: Iterable[Sequence[str]]) -> None:
    """Write rows of text as they come."""
    # The writer quotes a carriage return in a cell only if its own line ending has one.
    unix_lines = SimpleNamespace(write=lambda line: stream.write(line[:-2] + "\n"))
    safe = lru_cache(maxsize=256)(spreadsheet_safe)
    csv.writer(unix_lines).writerows(map(safe, row) for row in rows)


def csv_text(rows: Iterable[Sequence[str]]) -> str:
    write_csv(page := io.StringIO(), rows)
    return page.getvalue()
