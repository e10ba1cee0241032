"""The entries of CSQ, ANN or SpliceAI, cut into their parts and matched to the alleles that they are about."""

import io
import re
from collections.abc import Sequence
from itertools import takewhile

import numpy as np
import polars as pl

from exactgeom.errors import InputError
from exactgeom.io.reading.delimited import cut_plain, marks_in
from exactgeom.io.reading.grids import LINE
from exactgeom.io.variants.vcf_header import Annotation

__all__ = ["ALLELE", "RecordError", "entries_by_allele"]

ALLELE = "allele"
"""The column of a block that says which of its record's alternate alleles a row is about, from 0."""

_FIRST_PARTS = ("Allele", "Consequence", "IMPACT", "SYMBOL", "Gene", "Feature_type", "Feature", "BIOTYPE")
"""VEP starts its entries so. These stay in place where the header is wrong about the rest, as gnomAD 4.0's is."""
_STARTS_AN_ENTRY = re.compile(r"(?:[ACGTN]+|[-*])\|")


class RecordError(InputError):
    """A record that cannot be read."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def _mended(value: str, width: int) -> list[str]:
    """The entries of a value in which a tool has left commas of its own. Those become ampersands, as VEP's do."""
    entries: list[str] = []
    bars = 0
    for piece in filter(None, value.split(",")):
        if entries and bars + piece.count("|") < width and not _STARTS_AN_ENTRY.match(piece):
            entries[-1] += f"&{piece}"
            bars += piece.count("|")
        elif "|" in piece:
            entries.append(piece)
            bars = piece.count("|")
    return entries


def _irregular_entries(
    values: pl.DataFrame, within: str, annotation: Annotation, wanted: Sequence[str]
) -> tuple[bytes, list[int]]:
    """The entries, one to a line, and their records' lines. A few may lack their last parts, which are then empty."""
    parts, usual = annotation.parts, annotation.usual_width
    in_place = [
        part for part, _ in takewhile(lambda pair: pair[0] == pair[1], zip(parts, _FIRST_PARTS, strict=False))
    ]
    is_safe = set(wanted) <= set(in_place)
    entries, lines = [], []
    for line, value in values.select(LINE, "value").iter_rows():
        for entry in _mended(value, max(len(parts), usual)):
            width = entry.count("|") + 1
            if not is_safe and (width > len(parts) or width == usual < len(parts)):
                raise RecordError(
                    line, f"an entry of {within} has {width} parts, but the header lists {len(parts)}"
                )
            entries.append(f"{entry}\n")
            lines.append(line)
    return "".join(entries).encode(), lines


def _entries(
    values: pl.DataFrame, within: str, annotation: Annotation, wanted: Sequence[str]
) -> pl.DataFrame:
    """A row for each entry, with its record's line. `values` has the line and the whole value of each record."""
    parts = annotation.parts
    values.select("value").write_csv(page := io.BytesIO(), include_header=False, quote_style="never")
    text = page.getvalue().replace(b",", b"\n")
    counts = values["value"].str.count_matches(",", literal=True).to_numpy() + 1
    lines: Sequence[int] = np.repeat(values[LINE].to_numpy(), counts)  # type: ignore[assignment]
    if marks_in(text, "|") != len(lines) * (len(parts) - 1):
        text, lines = _irregular_entries(values, within, annotation, wanted)
    entries = cut_plain(text, "|", len(parts)).select(
        pl.col(str(parts.index(part))).alias(part) for part in wanted
    )
    return entries.collect().with_columns(pl.Series(LINE, lines, pl.Int64))


def _as_vep_writes_it() -> pl.Expr:
    """If any allele differs in length from REF, and all but * start with its first base, VEP drops that base."""
    ref, alt = pl.col("REF").str.to_uppercase(), pl.col("ALT").str.to_uppercase()
    is_sequence = alt.str.contains("^[A-Z]+$")
    is_indel = ((is_sequence | (alt == "*")) & (alt.str.len_bytes() != ref.str.len_bytes())).any().over(LINE)
    share_a_base = (~is_sequence | (alt.str.head(1) == ref.str.head(1))).all().over(LINE)
    return (
        pl.when(is_sequence & is_indel & share_a_base).then(alt.str.slice(1).replace("", "-")).otherwise(alt)
    )


def _by_name(entries: pl.DataFrame, alleles: pl.DataFrame, annotation: Annotation) -> pl.DataFrame:
    """Add `named`, the allele as an entry spells it, and the ALLELE that has that spelling if just one has."""
    named = pl.col(annotation.allele_part).str.to_uppercase() if annotation.allele_part else pl.lit("")
    entries = entries.with_columns(named=named)
    if annotation.tool == "SnpEff" and entries["named"].str.contains(".-").any():
        # G-C is G as a change from another allele, C. It stands for G only where G has no entry of its own.
        own = pl.col("named").str.replace("^([A-Z]+)-.*", "${1}")
        is_relative = own != pl.col("named")
        entries = entries.filter(~is_relative | is_relative.all().over(LINE, own)).with_columns(named=own)
    spelling = _as_vep_writes_it() if annotation.tool == "VEP" else pl.col("ALT").str.to_uppercase()
    spellings = alleles.select(LINE, ALLELE, named=spelling)
    if (alleles["alleles"] == 1).all():  # Each entry then has one allele to be compared with.
        own_record = spellings[LINE].search_sorted(entries[LINE])
        fits = spellings["named"].gather(own_record) == entries["named"]
        return entries.with_columns(pl.when(fits).then(pl.lit(0, pl.Int64)).alias(ALLELE))
    spellings = spellings.unique([LINE, "named"], keep="none")
    return entries.join(spellings, [LINE, "named"], "left", maintain_order="left")


def entries_by_allele(
    alleles: pl.DataFrame, values: pl.DataFrame, within: str, annotation: Annotation, wanted: Sequence[str]
) -> pl.DataFrame:
    """Give the wanted parts of each entry, with the line and the ALLELE that it is about.

    ALLELE_NUM decides in a record of several alleles. One that was split from a larger one may still have the entries
    of the other alleles, whose ALLELE is null.
    """
    is_numbered = "ALLELE_NUM" in annotation.parts and (alleles["alleles"] > 1).any()
    naming = [annotation.allele_part, "ALLELE_NUM" if is_numbered else None]
    parts = list(dict.fromkeys([*wanted, *filter(None, naming)]))
    entries = _by_name(_entries(values, within, annotation, parts), alleles, annotation)
    if not (is_numbered or entries[ALLELE].has_nulls()):
        return entries.select(LINE, ALLELE, *wanted)
    is_one_base = (pl.col("REF").str.len_bytes() == 1) & pl.col("ALT").str.contains("^[A-Za-z]$")
    records = alleles.filter(pl.col(ALLELE) == 0).select(LINE, "alleles", is_one_base=is_one_base)
    entries = entries.join(records, LINE, "left", maintain_order="left")
    allele, named, is_alone = pl.col(ALLELE), pl.col("named"), pl.col("alleles") == 1
    if is_numbered:
        number = pl.col("ALLELE_NUM").cast(pl.Int64, strict=False)
        by_number = pl.when(number.is_between(1, pl.col("alleles"))).then(number - 1)
        entries = entries.with_columns(
            pl.when(is_alone | number.is_null()).then(allele).otherwise(by_number).alias(ALLELE)
        )
    # Tools trim an insertion, a deletion or a symbolic allele in many ways, but one base has only one spelling.
    is_respelled = (
        is_alone
        & allele.is_null().all().over(LINE)
        & ~(pl.col("is_one_base") & named.str.contains("^([ACGT]+|-)$"))
    )
    is_in_doubt = (
        pl.when(is_alone)
        .then(is_respelled & (named.n_unique().over(LINE) > 1))
        .otherwise(allele.is_null() & (named != "*"))
    )
    if (unmatched := entries.filter(is_in_doubt)).height:
        cause = f"an entry of {within} fits none of the record's alleles; split the records before annotating them"
        raise RecordError(unmatched[LINE][0], f"{cause}, or run VEP with --allele_number")
    return entries.select(LINE, pl.when(is_respelled).then(0).otherwise(allele).alias(ALLELE), *wanted)
