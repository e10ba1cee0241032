"""Which rows of a block belong together: those of one allele or row as it was read, and those of one variant."""

from collections.abc import Mapping

import polars as pl

__all__ = ["UNIT", "changes", "same_variant"]

UNIT = "unit"
"""The column that numbers the alleles of a VCF, or else the rows of a table, as they were read."""


def changes(*names: str) -> pl.Expr:
    """Whether a row differs from the one before in any of these columns."""
    return pl.any_horizontal(pl.col(names).ne_missing(pl.col(names).shift()))


def same_variant(identity: Mapping[str, int]) -> list[pl.Expr]:
    """What the rows of one variant agree in, where a table has a row for each transcript."""
    names = list({str(position) for field, position in identity.items() if field not in ("end", "svlen")})
    if not names:
        return [pl.col(UNIT)]
    is_unnamed = pl.any_horizontal(pl.col(names).is_in(["", "."]))
    return [*map(pl.col, dict.fromkeys(map(str, identity.values()))), pl.when(is_unnamed).then(UNIT)]
