"""What the results share in showing themselves: short reprs, and the columns of their tables."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from costspace.model.wording import listed, percent

__all__ = ["attribute_columns", "few_names", "few_shares"]

_NAMES_IN_A_REPR = 4


def few_names(names: Sequence[str]) -> str:
    """List as many of the names as suit a repr."""
    return listed(names, most=_NAMES_IN_A_REPR)


def few_shares(shares: Mapping[str, Fraction]) -> str:
    """List the first of the shares that are not 0, for a repr."""
    return few_names([f"{name} {percent(share)}" for name, share in shares.items() if share])


def attribute_columns(rows: Sequence[object], *attributes: str) -> dict[str, Sequence[object]]:
    """Make a column of each of these attributes of the rows."""
    return {attribute: [getattr(row, attribute) for row in rows] for attribute in attributes}
