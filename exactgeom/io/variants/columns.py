"""The columns of a table that say which variant a row is about."""

from collections.abc import Mapping

from exactgeom.errors import InputError, option
from exactgeom.io.reading.tables import Table

__all__ = ["SITE_FIELDS", "TITLES", "find_column", "find_variant_columns"]

SITE_FIELDS = ("chrom", "pos", "ref", "alt")
_BUILDS = ("hg38", "GRCh38", "hg19", "GRCh37")


def _on_each_build(*titles: str) -> tuple[str, ...]:
    pairs = [(build, title) for build in _BUILDS for title in titles]
    return tuple(spelling for build, title in pairs for spelling in (f"{build}_{title}", f"{title}_{build}"))


TITLES = {
    "chrom": ("chrom", "chr", "chromosome", "base.chrom", *_on_each_build("chr", "chrom", "chromosome")),
    "pos": (
        *(
            "PositionVCF",
            "pos",
            "pos(1-based)",
            "pos(1-coor)",
            "position",
            "start",
            "base.pos",
            "bp",
            "genpos",
        ),
        "Start_Position",
        *_on_each_build("pos", "pos(1-based)", "pos(1-coor)", "position"),
    ),
    "ref": (
        "ReferenceAlleleVCF",
        "ref",
        "ref_allele",
        "reference allele",
        "ref_base",
        "base.ref_base",
        "reference",
    ),
    "alt": (
        *(
            "AlternateAlleleVCF",
            "alt",
            "alt_allele",
            "alternate allele",
            "alt_base",
            "base.alt_base",
            "alternate",
        ),
        "Tumor_Seq_Allele2",
    ),
    "location": ("location",),
    "allele": ("allele",),
    "variant": (),
}
"""The titles of each field, the best first. ClinVar's variant_summary has its alleles under the longer ones."""


def find_column(table: Table, field: str, chosen: Mapping[str, str]) -> int | None:
    """The position of the column that the user chose for a field of TITLES, or else of the best that fits."""
    if field in chosen:
        return table.position_of(chosen[field])
    return next((found[0] for title in TITLES[field] if (found := table.matching([title]))), None)


def find_variant_columns(table: Table, chosen: Mapping[str, str]) -> dict[str, int]:
    """The positions, by field, of a name that the user chose, of a site's four parts, or of VEP's two.

    The result is empty if the table has none of these.
    """
    for fields in (("variant",), SITE_FIELDS, ("location", "allele")):
        found = {field: at for field in fields if (at := find_column(table, field, chosen)) is not None}
        if len(found) == len(fields):
            return found
        if chosen.keys() & fields:
            lacking = next(field for field in fields if field not in found)
            raise InputError(
                f"{table.name}: say which column is {lacking} with {option('columns', f'{lacking}=HEADER')}"
            )
    return {}
