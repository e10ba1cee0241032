"""Text tables that are cut short when they have too many rows to read."""

from collections.abc import Callable, Collection, Sequence

from exactgeom.io.terminal import text_table

__all__ = ["first_rows"]


_ROWS = 60


def first_rows[T](
    header: Sequence[str],
    items: Sequence[T],
    row: Callable[[T], Sequence[str]],
    right: Collection[int],
    rest: str = "more",
) -> str:
    """Lay out the first items as a table, and say how many others there are."""
    table = text_table(header, map(row, items[:_ROWS]), right)
    if len(items) > _ROWS:
        table += f"and {len(items) - _ROWS:,} {rest}; --format csv lists them all\n"
    return table
