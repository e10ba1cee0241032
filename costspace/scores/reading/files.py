"""One file of variants: what its rows say, a batch at a time."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from costspace.scores.decimals import Decimals
from costspace.scores.labels import LEFT_OUT
from costspace.scores.reading.choosing import Chooser
from costspace.scores.reading.columns import Columns
from costspace.scores.reading.requests import Request
from costspace.scores.reading.runs import merged_runs, runs_of
from costspace.scores.reading.score_cells import (
    Commas,
    PlainScores,
    cast_scores,
    plain_scores,
    read_scores,
    score_casts,
)
from costspace.scores.reading.spliceai import delta_scores, entries_of_genes
from costspace.scores.reading.units import changes
from costspace.scores.reading.values import Values, most_damaging
from costspace.scores.reading.word_cells import each_cell, placed
from costspace.scores.rules import Rule
from exactgeom.errors import InputError, option
from exactgeom.io.reading.cells import cell_text, key
from exactgeom.io.reading.grids import Blocks
from exactgeom.io.variants.columns import find_variant_columns
from exactgeom.io.variants.files import VariantTable
from exactgeom.io.variants.vcf import ALLELE
from exactgeom.runtime.background import in_threads

__all__ = ["Batch", "VariantFile"]

_BATCH_ROWS = 20_000


class Batch(NamedTuple):
    """Some rows that count, as `runs_of` describes them.

    `values` is only for the rows that are in a class, and has an item for each rule and each `when`.
    """

    rows: pl.DataFrame
    values: dict[Rule | str, Values]


def _large_blocks(blocks: Blocks, identity: Mapping[str, int]) -> Blocks:
    """A wide table comes a few rows at a time, and each step on a column has a cost however short it is.

    The last variant's rows wait for the next block, which may have more of them.
    """
    held: list[pl.DataFrame] = []
    for block in blocks:
        held.append(block)
        if sum(map(len, held)) >= _BATCH_ROWS:
            rows = pl.concat(held)
            end = rows.height
            if identity and ALLELE not in rows.columns:  # A VCF's blocks end with a whole record.
                is_start = changes(*dict.fromkeys(map(str, identity.values())))
                end = rows.select(is_start.arg_true().last()).item() or end
            yield rows[:end]
            held = [rows[end:]] if end < rows.height else []
    if held:
        yield pl.concat(held)


def _score_titles(positions: Mapping[Rule, Sequence[int]]) -> list[str]:
    """The names, in a block, of the columns that hold scores."""
    return list(dict.fromkeys(str(at) for rule, some in positions.items() if rule.direction for at in some))


class VariantFile:
    """An open table of variants. `given_class` is the class of all of them, or None if a column has their labels.

    Once `batches` has been read, `chooser` has counted the rows that were read and left out.
    """

    chooser: Chooser

    def __init__(self, opened: VariantTable, given_class: int | None, request: Request) -> None:
        self.table, self.has_lists = opened.table, opened.has_lists
        self.given_class, self.request, self.columns = given_class, request, Columns(opened, request.columns)
        self.commas = Commas(";" if self.has_lists else "." if self.table.decimal_comma else None)
        self.labels_seen: set[str] = set()

    def _label(self, cell: str) -> tuple[int, int]:
        codes, text = self.request.label_codes, cell_text(cell)
        self.labels_seen.add(text)
        return codes.setdefault(text, len(codes)), self.request.labels.classify(cell)

    def _labelled(self, block: pl.DataFrame, position: int | None) -> pl.DataFrame:
        if position is None:
            return block.with_columns(label=pl.lit(-1, pl.Int32), side=pl.lit(self.given_class, pl.Int8))
        with placed(self.table, block, position):
            codes, sides = each_cell(block[str(position)], self._label, np.int32).T
        return block.with_columns(label=pl.Series(codes), side=pl.Series(sides, dtype=pl.Int8))

    def _scores(self, block: pl.DataFrame, position: int, plain: PlainScores, direction: int) -> Values:
        cells = block[str(position)]
        with placed(self.table, block, position):
            if key(self.table.titles[position]).endswith(("spliceai", "spliceaipred")):
                if self.chooser.gene is not None:
                    cells = entries_of_genes(cells, block[str(self.chooser.gene)])
                each = [
                    read_scores(one, cast_scores(one), direction, self.commas) for one in delta_scores(cells)
                ]
                return most_damaging(each, direction)
            return read_scores(cells, plain, direction, self.commas)

    def _values(
        self, block: pl.DataFrame, positions: Mapping[Rule, Sequence[int]]
    ) -> dict[Rule | str, Values]:
        """Read each rule's columns of a block that has its `score_casts`."""
        titles = _score_titles(positions)
        plain = {title: plain_scores(block, title) for title in titles}
        self.commas.cells = [block[title] for title in titles]

        def read(rule: Rule) -> Values:
            if not rule.direction:
                with placed(self.table, block, positions[rule][0]):
                    return self.request.own_calls[rule].read(block[str(positions[rule][0])])
            try:
                each = [self._scores(block, at, plain[str(at)], rule.direction) for at in positions[rule]]
            except InputError as error:
                if rule.aliases:  # The user did not choose this column, and may not want it.
                    raise InputError(
                        f"{error}. To do without it, add {option('exclude', rule.predictor)}"
                    ) from None
                raise
            return most_damaging(each, rule.direction)

        is_worth_threads = sum(len(one.unsure_rows) for one in plain.values()) > _BATCH_ROWS
        columns = in_threads(read, positions) if is_worth_threads else map(read, positions)
        return dict(zip(positions, columns, strict=True))

    def batches(self, rules: Sequence[Rule]) -> Iterator[Batch]:
        """Read the file, once."""
        request, table, columns = self.request, self.table, self.columns
        label = columns.named("label", str(request.label)) if self.given_class is None else None
        identity = {
            field: table.use(field, at) for field, at in find_variant_columns(table, request.columns).items()
        }
        whens = {text: columns.named(one.column, one.column) for text, one in request.conditions.items()}
        positions = {rule: columns.of_rule(rule) for rule in rules}
        scores = [position for some in positions.values() for position in some]
        group = None if request.by is None else columns.of_groups(request.by, scores)
        self.chooser = Chooser(columns, self.has_lists, request, scores, group, identity)
        # A filter may leave few of the rows, so then the scores are cast after it.
        casts, casts_later = score_casts(_score_titles(positions)), self.chooser.may_change_rows
        for read in _large_blocks(
            table.blocks(table.used_positions(), () if casts_later else casts), identity
        ):
            block = self.chooser.chosen(read)
            if block.is_empty():
                continue
            block = self._labelled(block, label)
            rows, starts = runs_of(block, identity, group)
            if (block["side"] == LEFT_OUT).any():
                block = block.filter(pl.col("side") != LEFT_OUT)
            values = self._values(block.with_columns(casts) if casts_later else block, positions)
            for text, position in whens.items():
                with placed(table, block, position):
                    holding = each_cell(block[str(position)], request.conditions[text].holds, float)
                values[text] = Values(Decimals(holding))
            yield Batch(rows, values if starts is None else merged_runs(values, starts))
        try:
            request.labels.check_together(self.labels_seen)
        except InputError as error:
            raise table.error(table.header_line, label, error) from None
