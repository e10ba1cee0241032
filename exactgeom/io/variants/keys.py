"""Which rows of a table are the same variant, a block at a time."""

from collections.abc import Callable, Mapping
from contextlib import suppress

import polars as pl

from exactgeom.errors import InputError
from exactgeom.io.reading.cells import cell_text, is_missing
from exactgeom.io.variants.names import parse_name
from exactgeom.io.variants.sites import Site, chromosome_name, site_of_cells

__all__ = ["key_of_name", "with_keys"]


def key_of_name(text: str) -> str | None:
    """What all the spellings of a name have in common. Text that is no variant's name stands for itself.

    >>> key_of_name("chr1:g.100C>G") == key_of_name("1-99-ACT-AGT"), key_of_name(" exon 3 ")
    (True, 'exon 3')
    """
    if is_missing(text):
        return None
    with suppress(InputError):
        if name := parse_name(text):
            return name.key if isinstance(name, Site) else repr((name.transcript or name.gene, name.key))
    return cell_text(text)


def _contig(text: str) -> str | None:
    """A human chromosome in its one spelling, and any other sequence as it is named."""
    return None if is_missing(text) else chromosome_name(text) or text.strip().upper().removeprefix("CHR")


def _each_distinct(cells: pl.Series, read: Callable[[str], str | None]) -> pl.Series:
    distinct = cells.unique().to_list()
    return cells.replace_strict(distinct, list(map(read, distinct)), return_dtype=pl.String)


def _key_and_reference(chromosome: str | None, *cells: str) -> tuple[str | None, str | None]:
    position, reference, alternate, *ends = cells
    if chromosome and (site := site_of_cells(chromosome, position, reference, alternate)):
        return site.key, site.trimmed().reference
    # A symbolic allele, such as <DEL>, says which variant it is only together with its end.
    is_breakend = "[" in alternate or "]" in alternate
    if chromosome and (is_breakend or (alternate.startswith("<") and not all(map(is_missing, ends)))):
        return ":".join([chromosome, position, alternate, *ends]), ""
    return None, None


def _site_keys(cells: pl.DataFrame) -> pl.DataFrame:
    """Most rows are substitutions of one base, which need no trimming. `Site` spells the others."""
    ref, alt = pl.col("ref").str.to_uppercase(), pl.col("alt").str.to_uppercase()
    position, bases = pl.col("pos").cast(pl.UInt32, strict=False), list("ACGT")
    is_substitution = ref.is_in(bases) & alt.is_in(bases) & (ref != alt)
    cells = cells.with_columns(_each_distinct(cells["chrom"], _contig))
    key = pl.concat_str("chrom", position, alt, separator=":")
    keys = cells.select(variant=pl.when(is_substitution).then(key), ref=ref)
    others = keys["variant"].is_null().arg_true()
    if others.is_empty():
        return keys
    spelled = zip(*(_key_and_reference(*row) for row in cells[others].iter_rows()), strict=True)
    return pl.DataFrame(
        [
            column.scatter(others, pl.Series(texts, dtype=pl.String))
            for column, texts in zip(keys, spelled, strict=True)
        ]
    )


def _location_keys(cells: pl.DataFrame) -> pl.DataFrame:
    """VEP's table gives a span and the trimmed allele. Two bases and an allele of one are an insertion."""
    parts = (
        cells["location"].str.strip_chars().str.extract_groups(r"^([^:]+):(\d+)(?:-(\d+))?$").struct.unnest()
    )
    first, last = pl.col("2").cast(pl.Int64, strict=False), pl.col("3").cast(pl.Int64, strict=False)
    allele = pl.lit(cells["allele"]).str.strip_chars().str.to_uppercase()
    is_insertion = (last == first + 1) & (allele != "-") & (allele.str.len_bytes() != 2)
    span = pl.when(last > first).then(pl.format("{}-{}", first, last)).otherwise(first.cast(pl.String))
    signed = pl.when(is_insertion).then("+" + allele).otherwise(allele)
    chromosome = pl.lit(_each_distinct(parts["1"].fill_null(""), _contig))
    return parts.select(
        variant=pl.concat_str(chromosome, span, signed, separator=":"), ref=pl.lit(None, pl.String)
    )


def with_keys(rows: pl.DataFrame, positions: Mapping[str, int]) -> pl.DataFrame:
    """Add `variant`, which is a `Site.key` or the like, and `ref`, the bases that it replaces.

    `positions` are those of `find_variant_columns`. Either new cell is null where the row does not show it.
    """
    cells = rows.select(**{field: str(position) for field, position in positions.items()})
    if "variant" in positions:
        return rows.with_columns(
            variant=_each_distinct(cells["variant"], key_of_name), ref=pl.lit(None, pl.String)
        )
    return rows.with_columns(_location_keys(cells) if "location" in positions else _site_keys(cells))
