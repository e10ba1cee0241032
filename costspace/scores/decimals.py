"""A column of decimals, held exactly at little more than the cost of its floats.

A float stands for its shortest decimal. Every decimal of at most 15 significant digits in the normal range is the
shortest decimal of its nearest float, so only the texts of longer or more extreme ones are kept. Rounding never
reverses an order, so only decimals that share a float have to be compared as decimals.
"""

from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

__all__ = ["Array", "Decimals"]

type Array = NDArray[Any]


class Decimals(NamedTuple):
    """The nearest float to each decimal, or NaN for a missing one, and the texts of those that it does not stand for.

    `texts` is null for the others, or None if there are only others.
    """

    floats: Array
    texts: pl.Series | None = None

    def all_texts(self) -> pl.Series:
        """`texts`, as a column even where it is None."""
        if self.texts is None:
            return pl.repeat(None, len(self.floats), dtype=pl.String, eager=True)
        return self.texts

    def take(self, rows: Array) -> Decimals:
        return Decimals(self.floats.take(rows), None if self.texts is None else self.texts.gather(rows))

    def ranked(self) -> tuple[Array, Decimals]:
        """Return each decimal's rank among the distinct ones, or NaN, and those distinct ones from the least up."""
        table = pl.DataFrame({"float": self.floats + 0.0, "text": self.all_texts()}).fill_nan(None)
        table = table.with_columns(pl.col("text").fill_null(pl.col("float").cast(pl.String)))
        tied = table.drop_nulls().unique("text").filter(pl.col("float").is_duplicated())["text"].to_list()
        place = {value: i for i, value in enumerate(sorted(set(map(Decimal, tied))))}
        places = {text: place[Decimal(text)] for text in tied}
        tie_break = pl.col("text").replace_strict(places, default=0, return_dtype=pl.Int64)
        rank = pl.struct(pl.col("float").fill_null(np.nan), tie_break).rank("dense") - 1  # NaN ranks last.
        table = table.with_columns(rank=pl.when(pl.col("float").is_not_null()).then(rank))
        distinct = table.drop_nulls().unique("rank").sort("rank")
        ranks = table["rank"].cast(pl.Float64).to_numpy()
        return ranks, Decimals(distinct["float"].to_numpy(), distinct["text"])

    def extremes(self, starts: Array, direction: int) -> Decimals:
        """Take the greatest, or for a negative direction the least, of each run of rows, given the runs' starts."""
        extreme = np.fmin if direction < 0 else np.fmax
        floats = extreme.reduceat(self.floats, starts) if len(starts) else self.floats
        if self.texts is None or not len(starts):
            return Decimals(floats)
        ranks, distinct = self.ranked()
        chosen = pl.Series(extreme.reduceat(ranks, starts), nan_to_null=True).cast(pl.Int64)
        return Decimals(floats, distinct.all_texts().gather(chosen))
