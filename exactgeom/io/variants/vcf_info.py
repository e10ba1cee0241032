"""Each allele's value of a key of INFO."""

import polars as pl

from exactgeom.io.reading.grids import LINE
from exactgeom.io.variants.vcf_annotations import RecordError
from exactgeom.io.variants.vcf_header import Field

__all__ = ["info_column", "values_of"]


def values_of(items: pl.DataFrame, name: str) -> pl.DataFrame:
    """The line and the value of each item of INFO that has this key. A flag has the value 1."""
    item = pl.col("INFO")
    found = items.filter(item.str.starts_with(f"{name}=") | (item == name))
    return found.select(
        LINE, value=pl.when(item == name).then(pl.lit("1")).otherwise(item.str.strip_prefix(f"{name}="))
    )


def _snpsift_column(rows: pl.DataFrame, field: Field) -> pl.Series:
    """SnpSift declares Number=A, but runs the values of all alleles and transcripts together.

    It gives values only to substitutions of one base, so they can be placed if a record has just one of those.
    """
    is_substitution = (pl.col("REF").str.len_bytes() == 1) & pl.col("ALT").str.contains("^[A-Za-z]$")
    is_alone, whole = pl.col("alleles") == 1, pl.col("whole")
    has_a_value = whole.str.contains("[^.,]")
    if (wrong := rows.filter(~is_alone & has_a_value & (is_substitution.sum().over(LINE) != 1))).height:
        cause = f"SnpSift does not say which allele each value of {field.name} is for"
        raise RecordError(wrong[LINE][0], f"{cause}; split the records before annotating them")
    return rows.select(pl.when(is_alone | is_substitution).then(whole).fill_null("")).to_series()


def info_column(alleles: pl.DataFrame, items: pl.DataFrame, field: Field) -> pl.Series:
    """Each allele's value. ANNOVAR repeats a key for each allele, where the specification has a list."""
    found = values_of(items, field.name).group_by(LINE).agg("value")
    rows = alleles.select(LINE, "allele", "alleles").join(found, LINE, "left", maintain_order="left")
    repeats, allele, count = pl.col("value"), pl.col("allele"), pl.col("alleles")
    whole = repeats.list.join(",")
    if field.name == "GENEINFO":  # ClinVar writes each gene as its symbol, a colon and its number.
        whole = whole.str.replace_all(r":\d+", "")
    if field.name.startswith("dbNSFP_") and (rows["alleles"] > 1).any():
        return _snpsift_column(rows.with_columns(alleles["REF"], alleles["ALT"], whole=whole), field)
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
