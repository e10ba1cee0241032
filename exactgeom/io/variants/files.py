"""Opening a file of variants as a table: a VCF, the tables of VEP and ANNOVAR, or any other."""

import re
from collections.abc import Collection, Sequence
from copy import replace
from typing import NamedTuple

import polars as pl

from exactgeom.errors import InputError
from exactgeom.io.reading.cells import key
from exactgeom.io.reading.grids import OVERFLOWS, Blocks, Selection
from exactgeom.io.reading.headers import Header
from exactgeom.io.reading.sources import Stream
from exactgeom.io.reading.tables import Table, read_table
from exactgeom.io.variants.vcf import is_vcf, vcf_table

__all__ = ["VariantTable", "open_variants"]

_DESCRIBED_KEY = re.compile(r"(?m)^## ([^\s:]+)\s*: ")
_EXTRA_KEY = re.compile(r"[\t;] *([^\s=;]+)=")


def _extra_keys(table: Table, position: int, source: object) -> list[str]:
    """The keys of VEP's Extra column: those that its `##` lines describe, and those that the first rows have."""
    head = source.head[: 2**20].decode("latin-1") if isinstance(source, Stream) else ""
    cells = "".join(f"\t{cell}" for row in table.sample for cell in row.cells[position : position + 1])
    found = [*_DESCRIBED_KEY.findall(head), *_EXTRA_KEY.findall(head + cells)]
    return [name for name in dict.fromkeys(found) if name not in table.titles]


def _with_extra_columns(table: Table, extra: int, keys: Sequence[str]) -> Table:
    """Give each key of VEP's Extra column, which holds `key=value;key=value`, a column of its own."""
    width = len(table.titles)

    def blocks(selection: Selection) -> Blocks:
        after, positions, _, derived = selection
        own = sorted({extra, *(position for position in positions if position < width)})
        values = [
            pl.col(str(extra))
            .str.extract(f"(?:^|;) *{pl.escape_regex(keys[position - width])}=([^;]*)")
            .str.replace_many({"%3B": ";", "%3D": "=", "%2C": ","})
            .fill_null("")
            .alias(str(position))
            for position in positions
            if position >= width
        ]
        return (
            block.with_columns(derived) for block in table.grid.blocks(Selection(after, own, width, values))
        )

    grid = replace(table.grid, blocks=blocks)
    return Table(Header(grid, [*table.titles, *keys], table.header_line, 0, table.sample), {})


def _with_open_end(table: Table) -> Table:
    """ANNOVAR may put all the remaining columns of its input under the one title Otherinfo."""

    def blocks(selection: Selection) -> Blocks:
        no_overflow = pl.lit(False).alias(OVERFLOWS)
        return (block.with_columns(no_overflow) for block in table.grid.blocks(selection))

    titles = (
        table.titles if table.titles[0] else table.titles[1:]
    )  # One cell more is no sign of row names here.
    return Table(Header(replace(table.grid, blocks=blocks), titles, table.header_line, 0, table.sample), {})


class VariantTable(NamedTuple):
    """An open file of variants.

    `has_lists` says whether it is of a kind in which a comma is never a decimal mark. For a VCF, `annotations` has
    the key, such as CSQ, that each column is a part of, or None for a column that is part of none.
    """

    table: Table
    has_lists: bool
    annotations: Sequence[str | None] = ()


def open_variants(source: object, known: Collection[str], sheet: str | None) -> VariantTable:
    """Open a `Stream` or a data frame."""
    if isinstance(source, Stream) and source.head.startswith(b"BCF\x02"):
        raise InputError(f"{source.name}: this is BCF; turn it into a VCF with `bcftools view`")
    if isinstance(source, Stream) and sheet is None and is_vcf(source):
        table, annotations = vcf_table(source)
        return VariantTable(table, True, annotations)
    table = read_table(source, [*known, "Uploaded_variation", "Extra"], sheet)
    is_from_vep = key(table.titles[0]) == "uploadedvariation"
    if (extra := table.matching(["Extra"])) and (is_from_vep or table.matching(["Consequence"])):
        return VariantTable(_with_extra_columns(table, extra[0], _extra_keys(table, extra[0], source)), True)
    if key(table.titles[-1]) == "otherinfo":
        return VariantTable(_with_open_end(table), False)
    is_as_written = isinstance(source, Stream) and source.head.startswith(b"## ENSEMBL")
    return VariantTable(table, is_from_vep and is_as_written and table.grid.delimiter == "\t")
