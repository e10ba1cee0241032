"""From a stream of bytes to blocks of whole lines in UTF-8. No character is ever replaced."""

import codecs
import re
from collections.abc import Iterator

from exactgeom.errors import InputError
from exactgeom.io.reading.sources import Stream

__all__ = ["UnreadableLineError", "count_lines", "encoding_of", "line_blocks", "read_text"]

MAX_LINE_BYTES = 2**26

_READ = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")
_REFUSED = ("cp932", "gb18030", "cp949", "big5hkscs", "cp1251")
"""A few names are too little to tell these apart, but enough to tell them from Windows-1252."""
_UTF8_CHARACTER = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xf4][\x80-\xbf]{2}")


class UnreadableLineError(InputError):
    """The line after those that `line_blocks` has given cannot be read. Its reader knows that line's number."""


def encoding_of(stream: Stream) -> str:
    """The name of the stream's encoding: a form of Unicode, or Windows-1252."""
    sample = stream.head
    if sample.isascii() and b"\0" not in sample:  # The library would say the same, after a tenth of a second.
        return "utf-8"
    import chardet

    found = chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=_READ + _REFUSED)["encoding"]
    encoding = codecs.lookup(found or "ascii").name  # What is not text at all fails the strict decode.
    if encoding == "ascii" or (encoding in ("cp1252", *_REFUSED) and _mostly_utf8(sample)):
        return "utf-8"
    if encoding not in _READ:
        raise InputError(f"{stream.name}: the text is not UTF-8 (it looks like {found}); save it as UTF-8")
    return encoding


def _mostly_utf8(sample: bytes) -> bool:
    """A stray byte must not turn a file's UTF-8 into other characters. The strict decode then names its line."""
    return _UTF8_CHARACTER.search(sample) is not None


def _utf8_chunks(stream: Stream, encoding: str) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for chunk in stream.chunks:
            if encoding != "utf-8" or not chunk.isascii() or decoder.getstate()[0]:
                chunk = decoder.decode(chunk).encode()
            yield chunk
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        yield error.object[: error.start].decode(error.encoding.replace("charmap", encoding)).encode()
        byte = error.object[error.start]
        raise UnreadableLineError(
            f"the byte 0x{byte:02X} is not {encoding.upper()}; save the file as UTF-8"
        ) from None


def _without_nul(chunks: Iterator[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        if b"\0" in chunk:
            yield chunk[: chunk.index(b"\0")]
            raise UnreadableLineError("this is not a text file (it holds NUL bytes); save it as UTF-8")
        yield chunk


def _with_unix_line_ends(block: bytes) -> bytes:
    return block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block


def line_blocks(stream: Stream, encoding: str) -> Iterator[bytes]:
    """The stream's text in UTF-8, a few megabytes at a time. Every line of a block ends with a line feed."""
    rest = b""
    for chunk in _without_nul(_utf8_chunks(stream, encoding)):
        # A carriage return that ends the chunk may have its line feed in the next.
        end = chunk.rfind(b"\n") + 1 or chunk.rfind(b"\r", 0, -1) + 1
        if end:
            yield _with_unix_line_ends(b"".join((rest, memoryview(chunk)[:end])))
        rest = chunk[end:] if end else rest + chunk
        if len(rest) > MAX_LINE_BYTES:
            raise UnreadableLineError(f"the line is past the limit of {MAX_LINE_BYTES:,} bytes")
    if rest:
        yield _with_unix_line_ends(rest + b"\n")


def count_lines(block: bytes) -> int:
    return block.count(b"\n")


def read_text(stream: Stream) -> str:
    """All of a file that is not a table, such as a config or a saved result."""
    blocks: list[bytes] = []
    try:
        blocks.extend(line_blocks(stream, encoding_of(stream)))
    except UnreadableLineError as error:
        line = 1 + sum(map(count_lines, blocks))
        raise InputError(f"{stream.name}, line {line}: {error}") from None
    return b"".join(blocks).decode()
