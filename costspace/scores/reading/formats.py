"""Opening a file of variants as a table."""

from collections.abc import Collection

from exactgeom.io.reading.tables import Table, read_table

__all__ = ["open_variants"]


def open_variants(
    source: object, known: Collection[str], sheet: str | None, name: str | None
) -> tuple[Table, bool]:
    """Open a source. Also say whether it is of a kind in which a comma is never a decimal mark."""
    return read_table(source, known, sheet, name=name), False
