"""The columns of a table that say which variant a row is about."""

from collections.abc import Mapping

from exactgeom.errors import InputError, option
from exactgeom.io.reading.tables import Table

__all__ = ["SITE_FIELDS", "TITLES", "find_column", "find_variant_columns"]

SITE_FIELDS = ("chrom", "pos", "ref", "alt")
_ENDS = ("END", "SVLEN")
"""In a VCF, these tell two symbolic alleles at one position apart."""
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


def _id_across_assemblies(table: Table) -> int | None:
    """ClinVar's variant_summary has a row for each build, at different positions. Its own number joins them."""
    assemblies, numbers = table.matching(["Assembly"]), table.matching(["AlleleID"])
    has_several = assemblies and len(set(table.first_cells(assemblies[0]))) > 1
    return numbers[0] if has_several and numbers else None


def find_variant_columns(table: Table, chosen: Mapping[str, str]) -> dict[str, int]:
    """The positions, by field, of a name that the user chose, of a site's four parts, or of VEP's two.

    The result is empty if the table has none of these.
    """
    if not chosen.keys() & TITLES.keys() and (clinvar_id := _id_across_assemblies(table)) is not None:
        return {"variant": clinvar_id}
    for fields in (("variant",), SITE_FIELDS, ("location", "allele")):
        found = {field: at for field in fields if (at := find_column(table, field, chosen)) is not None}
        if len(found) == len(fields):
            ends = {title.lower(): table.titles.index(title) for title in _ENDS if title in table.titles}
            return found | ends if fields == SITE_FIELDS else found
        if chosen.keys() & fields:
            lacking = next(field for field in fields if field not in found)
            raise InputError(
                f"{table.name}: say which column is {lacking} with {option('columns', f'{lacking}=HEADER')}"
            )
    return {}
