"""The entries of CSQ or ANN, cut into their parts and matched to the alleles that they are about."""

import io
from collections.abc import Sequence

import numpy as np
import polars as pl

from exactgeom.errors import InputError
from exactgeom.io.reading.delimited import cut_plain
from exactgeom.io.reading.grids import LINE
from exactgeom.io.variants.vcf_header import Annotation

__all__ = ["RecordError", "entries_by_allele"]


class RecordError(InputError):
    """A record that cannot be read."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def _entries(values: pl.DataFrame, within: str, parts: Sequence[str], wanted: Sequence[str]) -> pl.DataFrame:
    """A row for each entry, with its record's line. `values` has the line and the whole value of each record."""
    values.select("value").write_csv(page := io.BytesIO(), include_header=False, quote_style="never")
    text = page.getvalue().replace(b",", b"\n")
    lines = np.repeat(
        values[LINE].to_numpy(), values["value"].str.count_matches(",", literal=True).to_numpy() + 1
    )
    entries = cut_plain(text, "|", len(parts)).select(
        pl.col(str(parts.index(part))).alias(part) for part in wanted
    )
    table = entries.collect().with_columns(pl.Series(LINE, lines))
    if np.count_nonzero(np.frombuffer(text, np.uint8) == ord("|")) == len(lines) * (len(parts) - 1):
        return table
    sizes = np.array([entry.count(b"|") + 1 for entry in text.split(b"\n")[:-1]])
    if len(wrong := np.flatnonzero((sizes != len(parts)) & (sizes > 1))):
        cause = f"an entry of {within} has {sizes[wrong[0]]} parts, but the header lists {len(parts)}"
        raise RecordError(lines[wrong[0]], cause)
    return table.filter(sizes > 1)  # A stray comma in the last part leaves a piece that is not an entry.


def _as_vep_writes_it() -> pl.Expr:
    ref, alt = pl.col("REF"), pl.col("ALT")
    is_sequence = alt.str.contains("^[A-Za-z]+$")
    is_indel = (is_sequence & (alt.str.len_bytes() != ref.str.len_bytes())).any().over(LINE)
    share_a_base = (~is_sequence | (alt.str.head(1) == ref.str.head(1))).all().over(LINE)
    return (
        pl.when(is_sequence & is_indel & share_a_base).then(alt.str.slice(1).replace("", "-")).otherwise(alt)
    )


def entries_by_allele(
    alleles: pl.DataFrame, values: pl.DataFrame, within: str, annotation: Annotation, wanted: Sequence[str]
) -> pl.DataFrame:
    """Give the wanted parts of each entry, with the line and the `allele`, from 0, that it is about.

    A record that was split from a larger one may still have the entries of the other alleles, which are dropped.
    """
    naming = [part for part in ("Allele", "ALLELE_NUM") if part in annotation.parts]
    entries = _entries(values, within, annotation.parts, list(dict.fromkeys([*wanted, *naming])))
    named = pl.col("Allele").str.to_uppercase() if "Allele" in naming else pl.lit("")
    spelling = _as_vep_writes_it() if annotation.trims_alleles else pl.col("ALT")
    spellings = alleles.select(LINE, "allele", named=spelling.str.to_uppercase()).unique(
        [LINE, "named"], keep="none"
    )
    entries = entries.with_columns(named=named).join(
        spellings, [LINE, "named"], "left", maintain_order="left"
    )
    if not entries["allele"].has_nulls():
        return entries.select(LINE, "allele", *wanted)
    allele, is_alone = (
        pl.col("allele"),
        pl.col(LINE).is_in(alleles.filter(pl.col("alleles") == 1)[LINE].implode()),
    )
    if "ALLELE_NUM" in naming:
        numbered = pl.col("ALLELE_NUM").cast(pl.Int64, strict=False) - 1
        entries = entries.with_columns(allele=pl.when(is_alone).then(allele).otherwise(numbered))
    entries = entries.with_columns(
        allele=pl.when(is_alone & allele.is_null().all().over(LINE)).then(0).otherwise(allele)
    )
    if (unmatched := entries.filter(allele.is_null() & ~is_alone & (pl.col("named") != "*"))).height:
        cause = f"an entry of {within} fits none of the record's alleles; split the records before annotating them"
        raise RecordError(unmatched[LINE][0], f"{cause}, or run VEP with --allele_number")
    return entries.drop_nulls("allele").select(LINE, "allele", *wanted)
