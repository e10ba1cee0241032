"""A row for each transcript of an allele, with the fields of one annotation or of several."""

from collections import Counter

import polars as pl

from exactgeom.io.reading.grids import LINE
from exactgeom.io.variants.consequences import NEARBY
from exactgeom.io.variants.vcf_annotations import ALLELE, entries_by_allele
from exactgeom.io.variants.vcf_header import Annotation, Field, VcfHeader
from exactgeom.io.variants.vcf_info import values_of

__all__ = ["UNANNOTATED", "annotated"]

UNANNOTATED = "unannotated"
"""The column that says whether the annotation in use has entries for the record, but none for this allele."""


def _with_further_genes(
    rows: pl.DataFrame, entries: pl.DataFrame, first: dict[str, Field], annotation: Annotation
) -> pl.DataFrame:
    """Add a row for each gene that a second annotation puts the allele in and the first does not, if genes are in use.

    All that is known of such a row's consequence is that the variant is in that gene.
    """
    if annotation.gene_part not in [field.part for field in first.values()]:
        return rows
    place = [LINE, ALLELE]
    genes = entries.filter(pl.col("gene") != "").select(*place, "gene").unique(maintain_order=True)
    within_genes = rows.filter(
        ~pl.col(title).is_in([f"{term}_variant" for term in NEARBY])
        for title, field in first.items()
        if field.part == annotation.consequence_part
    )
    added = genes.join(within_genes, [*place, "gene"], "anti").join(
        rows.drop("gene", *first).unique(place), place
    )
    known = {annotation.gene_part: pl.col("gene"), annotation.consequence_part: pl.lit("gene_variant")}
    added = added.with_columns(
        **{title: known[one.part] for title, one in first.items() if one.part in known}
    )
    return pl.concat([rows, added], how="diagonal").sort(place, maintain_order=True)


def _with_further_entries(rows: pl.DataFrame, entries: pl.DataFrame, titles: list[str]) -> pl.DataFrame:
    """List, in each row, a second annotation's entries for its allele. Its transcripts do not pair with the first's.

    An entry of one gene stays out of another gene's rows, if the allele has rows of its own gene too.
    """
    rows = rows.with_row_index("row")
    pairs = rows.select("row", LINE, ALLELE, "gene").join(
        entries.with_row_index("entry"), [LINE, ALLELE], suffix=" too"
    )
    is_own = (pl.col("gene") == pl.col("gene too")).fill_null(False)
    listed = (
        pairs.filter(is_own | ~is_own.any().over("entry"))
        .sort("entry")
        .group_by("row")
        .agg(pl.col(titles).str.join("&"))
    )
    return rows.join(listed, "row", "left", maintain_order="left").drop("row")


def annotated(
    rows: pl.DataFrame,
    alleles: pl.DataFrame,
    items: pl.DataFrame,
    header: VcfHeader,
    fields: dict[str, Field],
) -> pl.DataFrame:
    """Give each allele a row for each entry of the annotation that is most in use, with the fields of them all."""
    in_use = Counter(field.within for field in fields.values() if field.within in header.annotations)
    order = sorted(
        map(str, in_use), key=lambda within: (header.annotations[within].tool == "SpliceAI", -in_use[within])
    )
    for within in order:
        annotation = header.annotations[within]
        own = {title: field for title, field in fields.items() if field.within == within}
        gene = annotation.gene_part if len(order) > 1 else None
        parts = list(dict.fromkeys(filter(None, [*(field.part for field in own.values()), gene])))
        entries = entries_by_allele(alleles, values_of(items, within), within, annotation, parts).select(
            LINE,
            ALLELE,
            gene=pl.col(gene) if gene else pl.lit(None, pl.String),
            **{title: _part(field) for title, field in own.items()},
        )
        if within != order[0]:
            first = {title: field for title, field in fields.items() if field.within == order[0]}
            rows = _with_further_genes(rows, entries, first, header.annotations[order[0]])
            rows = _with_further_entries(rows, entries, list(own))
            continue
        rows = rows.join(entries, [LINE, ALLELE], "left", maintain_order="left_right")
        is_without = pl.col(next(iter(own))).is_null()
        # SpliceAI passes over some alleles, which are variants all the same.
        if annotation.tool != "SpliceAI" and rows.select(is_without.any()).item():
            rows = rows.with_columns(
                (is_without & pl.col(LINE).is_in(entries[LINE].implode())).alias(UNANNOTATED)
            )
    return rows


def _part(field: Field) -> pl.Expr:
    text = pl.col(field.part)
    if field.half_of is None:
        return text
    return text.str.split("/").list.get(field.half_of[1], null_on_oob=True).fill_null("")
