"""A VCF as a table, with a row for each alternate allele of a record, and for each entry that annotates it."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain

import polars as pl

from exactgeom.errors import InputError
from exactgeom.io.reading.delimited import cut_plain, marks_in
from exactgeom.io.reading.grids import LINE, OVERFLOWS, Blocks, Grid, Selection
from exactgeom.io.reading.headers import Header
from exactgeom.io.reading.sources import Stream
from exactgeom.io.reading.tables import Table
from exactgeom.io.reading.text import UnreadableLineError, open_text
from exactgeom.io.variants.vcf_annotations import ALLELE, RecordError
from exactgeom.io.variants.vcf_header import FIXED, VcfHeader, parse_header
from exactgeom.io.variants.vcf_info import info_column
from exactgeom.io.variants.vcf_transcripts import UNANNOTATED, annotated
from exactgeom.runtime.background import in_threads

__all__ = ["ALLELE", "NO_VARIANT", "UNANNOTATED", "is_vcf", "vcf_table"]

NO_VARIANT = "no variant"
"""The column of a block that says whether ALT only holds a place: `*`, `.`, `<*>` or `<NON_REF>`."""

_COLUMNS = (*FIXED, "INFO")
_START = re.compile(rb"\s*##fileformat=VCF|(?:##.*\n)*#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\b")
_HEADER_LINE = re.compile(rb"(?m)^[^#\n].*\n|^#[^#].*\n")
_ESCAPES = {
    **{spelling: chr(code) for code in b":;=%,\r\n\t" for spelling in (f"%{code:02X}", f"%{code:02x}")},
    "\\x3b": ";",
    "\\x3d": "=",
    "\\x2c": ",",
}
"""The percent-escapes of VCF 4.3, and those that ANNOVAR writes."""


def is_vcf(stream: Stream) -> bool:
    start = stream.head[:64].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    return bool(_START.match(start) or _START.match(stream.head))


def _records(text: bytes, first_line: int) -> pl.DataFrame:
    columns = (pl.col(str(position)).alias(name) for position, name in enumerate(_COLUMNS))
    records = cut_plain(text, "\t", len(_COLUMNS)).select(columns).collect()
    records = records.with_columns(pl.int_range(first_line, first_line + records.height).alias(LINE))
    if (records["INFO"] == "").any():
        records = records.filter(pl.col("CHROM").str.strip_chars() != "")
        for line, chrom, filters in (
            records.filter(pl.col("INFO") == "").select(LINE, "CHROM", "FILTER").iter_rows()
        ):
            if chrom.startswith("##"):
                raise RecordError(line, "a second header starts here; give each VCF as a file of its own")
            if not (filters or chrom.startswith("#")):
                raise RecordError(line, "a record needs eight columns, parted by tabs")
    return records


def _alleles(records: pl.DataFrame) -> pl.DataFrame:
    """A row for each alternate allele, with its index as `allele`, and their number as `alleles`."""
    if not records["ALT"].str.contains(",", literal=True).any():
        return records.with_columns(allele=pl.lit(0, pl.Int64), alleles=pl.lit(1, pl.UInt32))
    rows = records.with_columns(pl.col("ALT").str.split(",")).with_columns(alleles=pl.col("ALT").list.len())
    return rows.explode("ALT").with_columns(allele=pl.int_range(pl.len()).over(LINE))


def _block(numbered: tuple[bytes, int], header: VcfHeader, selection: Selection) -> pl.DataFrame:
    records = _records(*numbered)
    items = records.select(LINE, pl.col("INFO").str.split(";")).explode("INFO")
    alleles = _alleles(records.drop("INFO"))
    fields = {str(position): header.fields[position] for position in selection.positions}
    rows = alleles.select(
        LINE,
        ALLELE,
        pl.col("ALT").is_in(["*", ".", "<*>", "<NON_REF>"]).alias(NO_VARIANT),
        pl.lit(False).alias(UNANNOTATED),
        **{title: field.name for title, field in fields.items() if field.within is None},
        **{
            title: info_column(alleles, items, field)
            for title, field in fields.items()
            if field.within == "INFO"
        },
    )
    rows = annotated(rows, alleles, items, header, fields)
    cells = pl.col(list(fields)).fill_null("")
    rows = rows.select(LINE, ALLELE, NO_VARIANT, UNANNOTATED, cells, pl.lit(False).alias(OVERFLOWS))
    if b"%" in numbered[0] or b"\\" in numbered[0]:
        rows = rows.with_columns(pl.col(pl.String).str.replace_many(_ESCAPES))
    return rows.with_columns(selection.derived)


class _Records:
    """The text of a VCF's records, a block at a time with the number of its first line."""

    def __init__(self, stream: Stream) -> None:
        self._ends_with_a_line = True
        self.text = open_text(stream._replace(chunks=self._watched(stream.chunks)))

    def _watched(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            self._ends_with_a_line = chunk[-4:].rstrip(b"\0").endswith((b"\n", b"\r"))
            yield chunk

    def numbered(
        self, body: bytes, lines_read: int, columns: int, header: VcfHeader
    ) -> Iterator[tuple[bytes, int]]:
        text = b""
        try:
            for text in filter(None, chain([body], self.text.rest)):
                yield text, lines_read + 1
                lines_read += marks_in(text, "\n")
        except UnreadableLineError as error:
            raise error.after(lines_read, self.text.name) from None
        if not self._ends_with_a_line and _is_cut(
            text[text.rfind(b"\n", 0, -1) + 1 :].decode(), columns, header
        ):
            raise RecordError(
                lines_read, "the file ends in the middle of this record; fetch or copy it again"
            )


def _is_cut(record: str, columns: int, header: VcfHeader) -> bool:
    """Whether a last record, which has no line end, lacks some of its columns or the end of an entry."""
    cells = record.rstrip("\n").split("\t")
    if len(cells) != len(_COLUMNS) or columns != len(_COLUMNS):
        return bool(record.strip()) and len(cells) < columns
    within, _, value = cells[-1].rpartition(";")[2].partition("=")
    annotation = header.annotations.get(within)
    return annotation is not None and value.rpartition(",")[2].count("|") + 1 < len(annotation.parts)


def vcf_table(stream: Stream, with_annotations: bool = True) -> tuple[Table, list[str | None]]:
    """Read the header of a VCF. The table has the fixed columns, the keys of INFO, and the parts of its annotations.

    Without those annotations, it has one row for each allele. Also give the annotation that each column is a part of.
    """
    records = _Records(stream)
    head = records.text.head
    last = _HEADER_LINE.search(head)
    titles = last[0].decode().lstrip("#").strip().upper().split("\t") if last else []
    if not last or titles[:8] != list(_COLUMNS):
        raise InputError(f"{stream.name}: a VCF needs a #CHROM line with its eight columns, parted by tabs")
    lines, body = head[: last.end()].decode().split("\n")[:-1], head[last.end() :]
    header = parse_header(lines, body, stream.name)
    if not with_annotations:
        header = header._replace(
            fields=[one for one in header.fields if one.within not in header.annotations]
        )

    def blocks(selection: Selection) -> Blocks:
        numbered = records.numbered(body, selection.after, len(titles), header)
        try:
            yield from in_threads(partial(_block, header=header, selection=selection), numbered)
        except RecordError as error:
            raise InputError(f"{stream.name}, {error}") from None

    grid = Grid(stream.name, lambda: iter(()), blocks, 0, "\t", records.text.encoding)
    annotations = [field.within if field.within in header.annotations else None for field in header.fields]
    return Table(Header(grid, header.titles(), len(lines), 0, []), {}), annotations
