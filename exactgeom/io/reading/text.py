"""From a stream of bytes to blocks of whole lines in UTF-8. No character is ever replaced."""

import codecs
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from exactgeom.errors import InputError
from exactgeom.io.reading.sources import Stream

__all__ = ["HEAD_BYTES", "Text", "UnreadableLineError", "open_text", "whole_text"]

MAX_LINE_BYTES = 2**26
HEAD_BYTES = 2**18
"""A table's header is looked for in so much text, after any `##` lines."""
_SAMPLE_BYTES = 2**22

_READ = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")
_REFUSED = ("cp932", "gb18030", "cp949", "big5hkscs", "cp1251")
"""A few names are too little to tell these apart, but enough to tell them from Windows-1252."""
_NOT_TABLES = {
    b"%PDF-": "a PDF document",
    b"{\\rtf": "an RTF document",
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"GIF8": "a GIF picture",
    b"BAM\x01": "a BAM file",
    b"BZh91AY": "a bzip2 file, which must be unpacked first",
    b"\xfd7zXZ": "an xz file, which must be unpacked first",
}
_UTF8_CHARACTER = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xf4][\x80-\xbf]{2}")


class UnreadableLineError(InputError):
    """A line cannot be read: the one after those that have been given, or so many `further` on.

    Whoever has counted them knows its number.
    """

    def __init__(self, cause: str, further: int = 0) -> None:
        super().__init__(cause)
        self.further = further

    def after(self, lines: int, name: str) -> InputError:
        return InputError(f"{name}, line {lines + self.further + 1}: {self}")


class Text(NamedTuple):
    """The first lines of a text, and the others a few megabytes at a time. Every line ends with a line feed."""

    name: str
    head: bytes
    rest: Iterator[bytes]
    encoding: str


def _encoding_of(stream: Stream) -> str:
    """The name of the stream's encoding: a form of Unicode, or Windows-1252."""
    sample = stream.head[:_SAMPLE_BYTES]
    for start, kind in _NOT_TABLES.items():
        if sample.startswith(start):
            raise InputError(f"{stream.name}: this is {kind}, and not a table")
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
            raise UnreadableLineError(
                "this is not a text file (it holds NUL bytes); if it is a table, save it as UTF-8"
            )
        yield chunk


def _with_unix_line_ends(block: bytes) -> bytes:
    return block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block


def _line_blocks(stream: Stream, encoding: str) -> Iterator[bytes]:
    rest = b""
    for chunk in _without_nul(_utf8_chunks(stream, encoding)):
        # A carriage return that ends the chunk may have its line feed in the next.
        end = chunk.rfind(b"\n") + 1 or chunk.rfind(b"\r", 0, -1) + 1
        if end:
            yield _with_unix_line_ends(rest + chunk[:end])
        rest = chunk[end:] if end else rest + chunk
        if len(rest) > MAX_LINE_BYTES:
            raise UnreadableLineError(f"the line is past the limit of {MAX_LINE_BYTES:,} bytes")
    if rest:
        yield _with_unix_line_ends(rest + b"\n")


def _taken(blocks: Iterator[bytes], name: str, is_enough: Callable[[list[bytes]], bool]) -> bytes:
    taken: list[bytes] = []
    try:
        while not (taken and is_enough(taken)) and (block := next(blocks, None)) is not None:
            taken.append(block)
    except UnreadableLineError as error:
        raise error.after(sum(block.count(b"\n") for block in taken), name) from None
    return b"".join(taken)


def _may_hold_a_header(blocks: list[bytes]) -> bool:
    """Annotation tools describe their output in any number of `##` lines above it."""
    last_line = blocks[-1].rfind(b"\n", 0, -1) + 1
    return sum(map(len, blocks)) > HEAD_BYTES and not blocks[-1].startswith(b"##", last_line)


def open_text(stream: Stream) -> Text:
    """Read as far as a table's header may stand."""
    encoding = _encoding_of(stream)
    blocks = _line_blocks(stream, encoding)
    return Text(stream.name, _taken(blocks, stream.name, _may_hold_a_header), blocks, encoding)


def whole_text(text: Text) -> str:
    """All of a file that cannot be read in a stream, such as a config or a saved result."""
    return _taken(chain([text.head], text.rest), text.name, lambda _: False).decode()
