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

    def expressions(self) -> dict[str, pl.Expr]:
        """The variant's name, or null if it has none, and its reference allele, which VEP's table leaves out.

        An insertion or a deletion loses the base that a VCF puts before it, as in the tables of VEP and ANNOVAR.
        """
        cell = {field: pl.col(str(position)).str.strip_chars() for field, position in self.positions.items()}
        no_ref = pl.lit(None, pl.String)
        if "variant" in cell:
            is_named = ~cell["variant"].str.to_lowercase().is_in(list(MISSING))
            return {"variant": pl.when(is_named).then(cell["variant"]), "ref": no_ref}
        if "location" in cell:
            place = cell["location"].str.replace(r"^(?i:chr)", "")
            name = pl.concat_str(place, cell["allele"], separator=":")
            return {"variant": pl.when(place.str.contains(r":\d")).then(name), "ref": no_ref}
        ref, alt = (cell[field].str.to_uppercase() for field in ("ref", "alt"))
        is_padded = (ref.str.len_bytes() != alt.str.len_bytes()) & (ref.str.head(1) == alt.str.head(1))
        ref, alt = (
            pl.when(is_padded).then(one.str.slice(1)).otherwise(one).replace("", "-") for one in (ref, alt)
        )
        start = cell["pos"].cast(pl.Int64, strict=False) + (is_padded & (ref != "-"))
        end = start + pl.when(ref == "-").then(1).otherwise(ref.str.len_bytes().cast(pl.Int64) - 1)
        span = pl.when(end > start).then(pl.format("{}-{}", start, end)).otherwise(start.cast(pl.String))
        chrom = cell["chrom"].str.to_uppercase().str.strip_prefix("CHR").replace("M", "MT")
        is_placed = ~chrom.str.to_lowercase().is_in(list(MISSING))
        return {
            "variant": pl.when(is_placed).then(pl.concat_str(chrom, span, alt, separator=":")),
            "ref": ref,
        }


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
