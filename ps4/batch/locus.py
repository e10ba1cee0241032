"""The columns that say which variant a row is about, and where it is."""

from collections.abc import Sequence
from typing import NamedTuple

from exactgeom.io.reading.tables import Table
from exactgeom.io.variants.columns import SITE_FIELDS, find_column, find_variant_columns
from exactgeom.io.variants.names import chromosome_among, chromosome_of
from ps4.batch.columns import Finder, InputColumn

__all__ = ["Loci", "find_loci", "gene_column", "site_columns"]

_SETTINGS = dict(zip(SITE_FIELDS, ("chromosome", "position", "reference", "alternate"), strict=True))
_GENE_TITLES = ("gene", "symbol", "gene_symbol", "gene_name")


class Loci(NamedTuple):
    """The columns that show a row's chromosome: its own, if there is one, and those whose names hold a locus."""

    own: tuple[InputColumn, ...]
    names: tuple[InputColumn, ...]

    def chromosome(self, cells: Sequence[str]) -> str | None:
        return chromosome_among(*([cells[column.number] for column in columns] for columns in self))


def _chosen(finder: Finder) -> dict[str, str]:
    columns = finder.settings.columns
    return {field: columns[name] for field, name in _SETTINGS.items() if name in columns}


def site_columns(finder: Finder, position: InputColumn | None = None) -> tuple[InputColumn, ...]:
    """Find the columns of chromosome, position and alleles, if the table has all four."""
    chosen = _chosen(finder) | ({"pos": str(position.number + 1)} if position else {})
    if any(find_column(finder.table, field, chosen) is None for field in SITE_FIELDS):
        return ()
    found = find_variant_columns(finder.table, chosen)
    return tuple(finder.use(_SETTINGS[field], found[field]) for field in SITE_FIELDS)


def _naming_columns(table: Table) -> set[int]:
    """The columns in whose first cells a locus is found, and those that are called the variant."""
    found = {
        i
        for row in table.sample
        for i, cell in enumerate(row.cells[: len(table.titles)])
        if chromosome_of(cell)
    }
    return found.union(table.matching(["variant", "hgvs"]))


def find_loci(finder: Finder) -> Loci:
    table = finder.table
    own = [] if (number := find_column(table, "chrom", _chosen(finder))) is None else [number]
    if "chromosome" in finder.settings.columns:
        finder.use("chromosome", own[0])
    own_columns, names = (
        tuple(InputColumn(i, table.titles[i]) for i in numbers)
        for numbers in (own, sorted(_naming_columns(table)))
    )
    return Loci(own_columns, names)


def gene_column(finder: Finder) -> InputColumn | None:
    return finder.named("gene") or next(iter(finder.candidates(_GENE_TITLES)), None)
