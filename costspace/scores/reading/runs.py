"""Neighbouring rows about one variant as one, so that memory follows the variants and not their transcripts."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from costspace.scores.decimals import Array
from costspace.scores.labels import LEFT_OUT
from costspace.scores.reading.choosing import BARRED, IS_NEARBY
from costspace.scores.reading.units import UNIT, changes
from costspace.scores.reading.values import Values
from costspace.scores.rules import Rule
from exactgeom.io.reading.grids import LINE
from exactgeom.io.variants.keys import with_keys

__all__ = ["merged_runs", "runs_of"]


def merged_runs(values: dict[Rule | str, Values], starts: Array) -> dict[Rule | str, Values]:
    """Keep each predictor's most damaging value in each run of rows. A `when` holds if it does for any of them."""
    return {
        field: one.merged(starts, field.direction if isinstance(field, Rule) else 1)
        for field, one in values.items()
    }


def runs_of(
    block: pl.DataFrame, identity: Mapping[str, int], group: int | None
) -> tuple[pl.DataFrame, Array | None]:
    """Describe each run, and give the runs' starts among the rows that are in a class, or None if each row is one.

    A run has its label, its class (`side`), and what is known of its group. Unless each row is a variant that nothing
    names, it also has its `variant` and `ref`, or else nulls; its first UNIT and line; and its number of `units`.
    """
    if group is not None:
        block = block.with_columns(group=pl.col(str(group)))
    described = [name for name in ("label", "side", "group", IS_NEARBY, BARRED) if name in block.columns]
    if not identity and not (block[UNIT].diff() == 0).any():
        return block.select(described), None

    def cut_at(*names: str) -> tuple[pl.DataFrame, Array]:
        marked = block.with_columns(is_start=changes(*names, *described), units=changes(UNIT).cast(pl.Int32))
        units = np.add.reduceat(
            marked["units"].to_numpy(), marked["is_start"].arg_true().to_numpy(), dtype=np.int32
        )
        runs, nothing = marked.filter("is_start"), pl.lit(None, pl.String)
        runs = with_keys(runs, identity) if identity else runs.with_columns(variant=nothing, ref=nothing)
        starts = marked["is_start"].filter(marked["side"] != LEFT_OUT).arg_true().to_numpy()
        return runs.select(LINE, UNIT, "variant", "ref", *described, units=units), starts

    if (
        identity
        and not (found := cut_at(*dict.fromkeys(map(str, identity.values()))))[0]["variant"].has_nulls()
    ):
        return found
    return cut_at(UNIT)  # Rows that name no variant are not alike for that.
