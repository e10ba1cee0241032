"""Text tables that are cut short when they have too many rows to read."""

from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from exactgeom.io.terminal import text_table

__all__ = ["first_rows"]

T = TypeVar("T")

_ROWS = 60


def first_rows(
    header: Sequence[str],
    items: Sequence[T],
    row: Callable[[T], Sequence[str]],
    right: Collection[int],
    rest: str = "more",
) -> str:
    """A table of the first items, and how many others there are."""
    table = text_table(header, map(row, items[:_ROWS]), right)
    return table + f"and {len(items) - _ROWS:,} {rest}; --format csv lists them all\n" * (len(items) > _ROWS)
