"""A VCF as a table, with a row for each alternate allele of a record, and for each entry that annotates it."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain

import polars as pl

from exactgeom.errors import InputError
from exactgeom.io.reading.delimited import cut_plain
from exactgeom.io.reading.grids import LINE, OVERFLOWS, Blocks, Grid, Selection
from exactgeom.io.reading.headers import Header
from exactgeom.io.reading.sources import Stream
from exactgeom.io.reading.tables import Table
from exactgeom.io.reading.text import UnreadableLineError, open_text
from exactgeom.io.variants.vcf_annotations import RecordError, entries_by_allele
from exactgeom.io.variants.vcf_header import FIXED, Field, VcfHeader, parse_header
from exactgeom.runtime.background import in_threads

__all__ = ["is_vcf", "vcf_table"]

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


def _values(items: pl.DataFrame, name: str) -> pl.DataFrame:
    """The line and the value of each item of INFO that has this key. A flag has the value 1."""
    item = pl.col("INFO")
    found = items.filter(item.str.starts_with(f"{name}=") | (item == name))
    return found.select(
        LINE, value=pl.when(item == name).then(pl.lit("1")).otherwise(item.str.strip_prefix(f"{name}="))
    )


def _info_column(alleles: pl.DataFrame, items: pl.DataFrame, field: Field) -> pl.Series:
    """Each allele's value. ANNOVAR repeats a key for each allele, where the specification has a list."""
    found = _values(items, field.name).group_by(LINE).agg("value")
    rows = alleles.select(LINE, "allele", "alleles").join(found, LINE, "left", maintain_order="left")
    repeats, allele, count = pl.col("value"), pl.col("allele"), pl.col("alleles")
    whole = repeats.list.join(",")
    if field.name == "GENEINFO":  # ClinVar writes each gene as its symbol, a colon and its number.
        whole = whole.str.replace_all(r":\d+", "")
    absent = "0" if field.number == "0" else ""
    if field.number != "R" and (rows["alleles"] == 1).all():
        return rows.select(whole.fill_null(absent)).to_series()
    listed, is_repeated = whole.str.split(","), repeats.list.len() == count
    if field.number in ("A", "R"):
        offset = 1 if field.number == "R" else 0
        is_wrong = (listed.list.len() != count + offset) & (whole != ".") & (count + offset > 1)
        cause = f"{field.name} does not have a value for each allele, as Number={field.number} says"
        own = (
            pl.when(count + offset > 1)
            .then(listed.list.get(allele + offset, null_on_oob=True))
            .otherwise(whole)
        )
    else:
        is_wrong = (count > 1) & ~is_repeated & (listed.list.len() == count) & (listed.list.n_unique() > 1)
        is_wrong &= ~whole.str.contains(",_", literal=True)  # ClinVar writes a comma and a space so.
        cause = f"{field.name} may have a value for each allele; declare it as Number=A, or split the record"
        own = pl.when(is_repeated).then(repeats.list.get(allele, null_on_oob=True)).otherwise(whole)
    if (wrong := rows.filter(is_wrong)).height:
        raise RecordError(wrong[LINE][0], cause)
    return rows.select(own.fill_null(absent)).to_series()


def _block(numbered: tuple[bytes, int], header: VcfHeader, selection: Selection) -> pl.DataFrame:
    records = _records(*numbered)
    items = records.select(LINE, pl.col("INFO").str.split(";")).explode("INFO")
    alleles = _alleles(records.drop("INFO"))
    fields = {str(position): header.fields[position] for position in selection.positions}
    rows = alleles.select(
        LINE,
        "allele",
        **{title: field.name for title, field in fields.items() if field.within is None},
        **{
            title: _info_column(alleles, items, field)
            for title, field in fields.items()
            if field.within == "INFO"
        },
    )
    is_first = True
    for within, annotation in header.annotations.items():
        titles = {field.name: title for title, field in fields.items() if field.within == within}
        if titles:
            entries = entries_by_allele(alleles, _values(items, within), within, annotation, list(titles))
            entries = entries.rename(titles)
            if (
                not is_first
            ):  # The entries of two annotations do not pair up, so the second's are listed together.
                entries = entries.group_by(LINE, "allele").agg(pl.all().str.join("&"))
            rows, is_first = rows.join(entries, [LINE, "allele"], "left", maintain_order="left_right"), False
    rows = rows.select(LINE, pl.col(list(fields)).fill_null(""), pl.lit(False).alias(OVERFLOWS))
    if b"%" in numbered[0] or b"\\" in numbered[0]:
        rows = rows.with_columns(pl.col(pl.String).str.replace_many(_ESCAPES))
    return rows.with_columns(selection.derived)


def _numbered(texts: Iterator[bytes], lines_read: int, name: str) -> Iterator[tuple[bytes, int]]:
    try:
        for text in filter(None, texts):
            yield text, lines_read + 1
            lines_read += text.count(b"\n")
    except UnreadableLineError as error:
        raise error.after(lines_read, name) from None


def vcf_table(stream: Stream, with_annotations: bool = True) -> Table:
    """Read the header of a VCF. The table has the fixed columns, the keys of INFO, and the parts of CSQ and ANN.

    Without those annotations, it has one row for each allele.
    """
    _, head, rest, encoding = open_text(stream)
    last = _HEADER_LINE.search(head)
    if not last or last[0].decode().lstrip("#").strip().upper().split("\t")[:8] != list(_COLUMNS):
        raise InputError(f"{stream.name}: a VCF needs a #CHROM line with its eight columns, parted by tabs")
    lines, body = head[: last.end()].decode().split("\n")[:-1], head[last.end() :]
    header = parse_header(lines, body, stream.name)
    if not with_annotations:
        header = VcfHeader([field for field in header.fields if field.within not in header.annotations], {})

    def blocks(selection: Selection) -> Blocks:
        numbered = _numbered(chain([body], rest), selection.after, stream.name)
        try:
            yield from in_threads(partial(_block, header=header, selection=selection), numbered)
        except RecordError as error:
            raise InputError(f"{stream.name}, {error}") from None

    grid = Grid(stream.name, lambda: iter(()), blocks, 0, "\t", encoding)
    return Table(Header(grid, header.titles(), len(lines), 0, []), {})
