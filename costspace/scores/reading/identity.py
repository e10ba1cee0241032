"""Which rows are the same variant: those with the same place and alleles, or with the same name if the user says so."""

from collections.abc import Mapping
from typing import NamedTuple

import polars as pl

from exactgeom.errors import InputError, option
from exactgeom.io.reading.cells import MISSING
from exactgeom.io.reading.tables import Table

__all__ = ["HEADERS", "Identity", "find_identity"]

HEADERS = {
    "chrom": ("chrom", "chr", "chromosome", "base.chrom"),
    "pos": (
        "pos",
        "pos(1-based)",
        "pos(1-coor)",
        "position",
        "start",
        "base.pos",
    ),
    "ref": ("ref", "ref_allele", "reference allele", "ref_base", "base.ref_base", "reference"),
    "alt": ("alt", "alt_allele", "alternate allele", "alt_base", "base.alt_base", "alternate"),
    "location": ("location",),
    "allele": ("allele",),
    "variant": (),
}
"""The headers of each field, the best first."""


class Identity(NamedTuple):
    """The positions of the columns that identify a variant, by field."""

    positions: dict[str, int]

    def named(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Add `variant`, a name as VEP would give it or else null, and `ref`, which VEP's table leaves out."""
        cells = {field: pl.col(str(position)).str.strip_chars() for field, position in self.positions.items()}
        no_ref = pl.lit(None, pl.String)
        if "variant" in cells:
            return rows.with_columns(variant=_unless_missing(cells["variant"]), ref=no_ref)
        if "location" in cells:
            place = cells["location"].str.replace(r"^(?i:chr)", "")
            name = pl.concat_str(place, cells["allele"], separator=":")
            return rows.with_columns(variant=pl.when(place.str.contains(r":\d")).then(name), ref=no_ref)
        chrom = (
            _unless_missing(cells["chrom"]).str.to_uppercase().str.strip_prefix("CHR").str.strip_suffix(".0")
        )
        rows = rows.with_columns(
            chrom=pl.when(chrom == "M").then(pl.lit("MT")).otherwise(chrom),
            span=cells["pos"].str.strip_suffix(".0").cast(pl.Int64, strict=False),
            ref=cells["ref"].str.to_uppercase(),
            alt=cells["alt"].str.to_uppercase(),
        )
        if (
            not rows.select((pl.col("ref", "alt").str.len_bytes() == 1) & (pl.col("ref") != "-"))
            .to_numpy()
            .all()
        ):
            rows = _without_padding(rows)
        return rows.with_columns(variant=pl.concat_str("chrom", "span", "alt", separator=":"))


def _unless_missing(cell: pl.Expr) -> pl.Expr:
    return pl.when(~cell.str.to_lowercase().is_in(list(MISSING))).then(cell)


def _without_padding(rows: pl.DataFrame) -> pl.DataFrame:
    """Drop the base that a VCF puts before an insertion or a deletion, as the tables of VEP and ANNOVAR do."""
    ref, alt, start = pl.col("ref"), pl.col("alt"), pl.col("span")
    is_padded = (ref.str.len_bytes() != alt.str.len_bytes()) & (ref.str.head(1) == alt.str.head(1))
    rows = rows.with_columns(
        *(pl.when(is_padded).then(one.str.slice(1)).otherwise(one).replace("", "-") for one in (ref, alt)),
        span=start + (is_padded & (ref.str.len_bytes() > 1)),
    )
    end = start + pl.when(ref == "-").then(1).otherwise(ref.str.len_bytes().cast(pl.Int64) - 1)
    return rows.with_columns(
        span=pl.when(end > start).then(pl.format("{}-{}", start, end)).otherwise(start.cast(pl.String))
    )


def _position(table: Table, field: str, chosen: Mapping[str, str]) -> int | None:
    if field in chosen:
        return table.position_of(chosen[field])
    return next((found[0] for name in HEADERS[field] if (found := table.matching([name]))), None)


def find_identity(table: Table, chosen: Mapping[str, str]) -> Identity | None:
    """Find the columns that identify a variant. If there are none, each row is a variant of its own."""
    for fields in (("variant",), ("chrom", "pos", "ref", "alt"), ("location", "allele")):
        found = {
            field: position for field in fields if (position := _position(table, field, chosen)) is not None
        }
        if len(found) == len(fields):
            return Identity({field: table.use(field, position) for field, position in found.items()})
        if chosen.keys() & fields:
            lacking = next(field for field in fields if field not in found)
            raise InputError(
                f"{table.name}: say which column is {lacking} with {option('columns', f'{lacking}=HEADER')}"
            )
    return None
