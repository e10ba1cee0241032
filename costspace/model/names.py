"""The names of a table's predictors, which stay in their column until they are asked for."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, overload

if TYPE_CHECKING:
    import polars as pl

__all__ = ["NameColumn", "names_but", "positions_of"]


@dataclass(frozen=True, eq=False)
class NameColumn(Sequence[str]):
    """A Polars column of text as a sequence. A million names are searched there far sooner than they are copied."""

    column: pl.Series

    def __len__(self) -> int:
        return len(self.column)

    def __iter__(self) -> Iterator[str]:
        return iter(self.column.to_list())

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        return self.column[index].to_list() if isinstance(index, slice) else str(self.column[int(index)])

    def followed_by(self, names: Sequence[str]) -> NameColumn:
        """Add some names at the end."""
        import polars as pl

        return NameColumn(pl.concat([self.column, pl.Series(names, dtype=pl.String)]))


def positions_of(names: Sequence[str], wanted: Collection[str]) -> list[int]:
    """Find where the wanted names stand, in order."""
    if isinstance(names, NameColumn):
        return names.column.is_in(list(wanted)).arg_true().to_list()
    return [position for position, name in enumerate(names) if name in wanted]


def names_but(names: Sequence[str], unwanted: Collection[str]) -> Sequence[str]:
    """Leave some names out."""
    if isinstance(names, NameColumn):
        return NameColumn(names.column.filter(~names.column.is_in(list(unwanted))))
    return [name for name in names if name not in unwanted]
