"""The columns that say where a variant is."""

from collections.abc import Sequence

from ps4.batch.columns import Finder, InputColumn
from ps4.cohorts.variants import chromosome_name, chromosome_of

__all__ = ["SITE_TITLES", "chromosome_columns", "read_chromosome", "site_columns"]

SITE_TITLES = {
    "chromosome": ("chromosome", "chrom", "chr"),
    "position": ("position", "pos", "bp", "genpos"),
    "reference": ("reference", "ref", "reference_allele", "ref_allele"),
    "alternate": ("alternate", "alt", "alternate_allele", "alt_allele"),
}


def site_columns(finder: Finder, position: InputColumn | None = None) -> tuple[InputColumn, ...]:
    """Find the columns of chromosome, position and alleles, if the table has all four."""
    wanted = {
        field: titles for field, titles in SITE_TITLES.items() if not (position and field == "position")
    }
    if not all(
        field in finder.settings.columns or finder.candidates(titles) for field, titles in wanted.items()
    ):
        return ()
    found = {field: finder.named(field) or finder.usual(field, titles) for field, titles in wanted.items()}
    return tuple(filter(None, (found.get(field, position) for field in SITE_TITLES)))


def chromosome_columns(finder: Finder) -> tuple[InputColumn, ...]:
    """Find the columns that show a row's chromosome: its own, and any whose cells begin with a locus."""
    if named := finder.named("chromosome"):
        return (named,)
    table = finder.table
    numbers = table.matching(SITE_TITLES["chromosome"])
    for row in table.sample:
        numbers += [i for i, cell in enumerate(row.cells[: len(table.titles)]) if chromosome_of(cell)]
    return tuple(InputColumn(i, table.titles[i]) for i in dict.fromkeys(numbers))


def read_chromosome(cells: Sequence[str], columns: Sequence[InputColumn]) -> str | None:
    for column in columns:
        if found := chromosome_name(cells[column.number]) or chromosome_of(cells[column.number]):
            return found
    return None
