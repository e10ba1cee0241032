"""A batch's input, kept so that it can be read more than once without being held in memory."""

import io
import os
import weakref
from collections.abc import Iterable
from pathlib import Path
from tempfile import mkstemp

from exactgeom.io.reading.sources import is_file, open_stream

__all__ = ["Source"]


class Source:
    """A path or a data frame. A pipe or an open file can be read only once, so it is copied to a private file.

    Attributes
    ----------
    data : str or data frame
        What to give the reader of tables.
    name : str
        What messages call it.
    """

    def __init__(self, source: object, name: str | None = None) -> None:
        self.data, self.name, self._copy = source, name or "the data frame", ""
        if isinstance(source, str | os.PathLike) and os.fspath(source) != "-" and os.path.isfile(source):
            self.data, self.name = os.path.abspath(source), name or str(source)
        elif is_file(source):
            stream = open_stream(source, name)  # type: ignore[arg-type]
            self.data, self.name = self._copied(stream.chunks), stream.name

    def _copied(self, chunks: Iterable[bytes]) -> str:
        descriptor, self._copy = mkstemp(prefix="ps4-")
        weakref.finalize(self, Path(self._copy).unlink, missing_ok=True)
        with open(descriptor, "wb") as file:
            file.writelines(chunks)
        return self._copy

    @property
    def _identity(self) -> str | int:
        return self.data if isinstance(self.data, str) else id(self.data)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Source) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __reduce__(self) -> tuple[type[Source], tuple[object, str]]:
        """The copy goes when this object does, so a pickle carries its content."""
        return Source, (io.BytesIO(Path(self._copy).read_bytes()) if self._copy else self.data, self.name)
