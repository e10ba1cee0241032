"""The variants of each group, with the scores that their rows in that group have."""

from typing import NamedTuple

import numpy as np
import polars as pl

from costspace.model.checks import MAX_GROUPS
from costspace.scores.cells import entries
from costspace.scores.decimals import Array
from costspace.scores.reading.choosing import IS_NEARBY
from costspace.scores.reading.runs import merged_runs
from costspace.scores.reading.values import Values
from costspace.scores.rules import Rule
from exactgeom.errors import check_whole
from exactgeom.io.reading.cells import cell_text

__all__ = ["NO_GROUP", "Members", "members_of"]

NO_GROUP = "(none)"


class Members(NamedTuple):
    """Each variant once for each group that it is in, group after group. `spans` says where each group's stand."""

    variants: Array
    values: dict[Rule | str, Values]
    spans: dict[str, range]


def _names_in(cell: str) -> list[str]:
    # A comma or an ampersand beside a space is part of a name, as in a panel's title or a review status.
    is_phrase = any(mark in cell for mark in (", ", ",_", "& ", "&_"))
    return list(map(cell_text, cell.split(";") if is_phrase else entries(cell)[0])) or [NO_GROUP]


def _unless_all(is_lesser: pl.Expr) -> pl.Expr:
    return ~is_lesser | is_lesser.all().over("variant")


def members_of(rows: pl.DataFrame, variants: Array, values: dict[Rule | str, Values]) -> Members:
    """Group some rows, given the variant that each is about and its values.

    A row about a nearby gene, or with no group, counts only if all of its variant's rows are so. Where no
    consequences show which genes are only nearby, those are taken to be the ones with no score.
    """
    cells = rows["group"].unique().to_list()
    names = list(map(_names_in, cells))
    check_whole("the number of groups", len({name for some in names for name in some}), 1, MAX_GROUPS)
    scores = [one.decimals.floats for field, one in values.items() if isinstance(field, Rule)]
    table = rows.with_columns(variant=variants, is_unscored=np.all(np.isnan(scores), axis=0)).with_row_index(
        "row"
    )
    is_beside = pl.coalesce(name for name in (IS_NEARBY, "is_unscored") if name in table.columns)
    table = table.filter(_unless_all(is_beside)).select("row", "variant", "group")
    table = table.join(pl.DataFrame({"group": cells, "name": names}).explode("name"), "group")
    table = table.filter(_unless_all(pl.col("name") == NO_GROUP)).sort("name", "variant", "row")
    is_start = table.select(pl.struct("name", "variant").is_first_distinct()).to_series()
    ordered = {field: one.take(table["row"].to_numpy()) for field, one in values.items()}
    members, spans, start = table.filter(is_start), {}, 0
    for name, size in members.group_by("name", maintain_order=True).len().iter_rows():
        spans[name], start = range(start, start + size), start + size
    return Members(members["variant"].to_numpy(), merged_runs(ordered, is_start.arg_true().to_numpy()), spans)
