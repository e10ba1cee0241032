"""One file of variants: which of its columns are used, and what its rows say."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import polars as pl

from costspace.scores.decimals import Array, Decimals
from costspace.scores.filters import Filter
from costspace.scores.labels import LEFT_OUT, Labels
from costspace.scores.reading.score_cells import CellError, Commas, plain_scores, read_scores, score_casts
from costspace.scores.reading.values import Values
from costspace.scores.reading.word_cells import OwnCalls, each_cell
from costspace.scores.rules import Rule
from exactgeom.errors import InputError, option, quoted
from exactgeom.io.reading.cells import cell_text, key
from exactgeom.io.reading.grids import LINE, Blocks
from exactgeom.io.reading.tables import Table
from exactgeom.io.variants.columns import find_variant_columns
from exactgeom.io.variants.keys import with_keys
from exactgeom.runtime.background import in_threads

__all__ = ["GENE_HEADERS", "Batch", "Request", "VariantFile", "merged_runs"]


GENE_HEADERS = (
    "symbol",
    "gene symbol",
    "hugo symbol",
    "gene name",
    "gene.refGene",
    "hugo",
    "gene",
    "GENEINFO",
)
_BATCH_ROWS = 20_000


@dataclass
class Request:
    """What is wanted of every file, and the words that they have had so far."""

    label: str | None
    labels: Labels
    columns: Mapping[str, str]
    genes: Filter | None
    filters: Sequence[Filter]
    by: str | None
    conditions: Mapping[str, Filter]
    """The `when` of the rules, by its text."""
    own_calls: Mapping[Rule, OwnCalls]
    label_codes: dict[str, int] = field(default_factory=dict)


class Batch(NamedTuple):
    """Some rows that pass the filters.

    `rows` has each one's label code and class (`side`), and its group if there are groups. If variants can be told
    apart, it also has the variant, its reference allele, its first line and its number of `lines`. `values` is only for
    the rows that are in a class, and has an item for each rule and each `when`.
    """

    rows: pl.DataFrame
    values: dict[Rule | str, Values]


def _large_blocks(blocks: Blocks) -> Blocks:
    """A wide table comes a few rows at a time, and each step on a column has a cost however short it is."""
    held: list[pl.DataFrame] = []
    for block in blocks:
        held.append(block)
        if sum(map(len, held)) >= _BATCH_ROWS:
            yield pl.concat(held)
            held = []
    if held:
        yield pl.concat(held)


def _score_titles(positions: Mapping[Rule, int]) -> list[str]:
    """The names, in a block, of the columns that hold scores."""
    return list(dict.fromkeys(str(position) for rule, position in positions.items() if rule.direction))


def merged_runs(values: dict[Rule | str, Values], starts: Array) -> dict[Rule | str, Values]:
    """Keep each predictor's most damaging value in each run of rows. A `when` holds if it does for any of them."""
    return {
        field: one.merged(starts, field.direction if isinstance(field, Rule) else 1)
        for field, one in values.items()
    }


def _runs(
    block: pl.DataFrame, identity: Mapping[str, int], group: int | None
) -> tuple[pl.DataFrame, Array | None]:
    """Describe each run of rows about one variant, so that memory follows the variants and not their transcripts.

    Also give the starts of the runs among the rows that are in a class, or None if each row stands alone.
    """
    described = {} if group is None else {"group": pl.col(str(group))}
    if not identity:
        return block.select("label", "side", **described), None
    cells = pl.col(*map(str, identity.values()), "label")
    is_new_variant = pl.any_horizontal(cells.ne_missing(cells.shift()))
    is_start = pl.any_horizontal(is_new_variant, *(one.ne_missing(one.shift()) for one in described.values()))
    is_new_line = is_new_variant | pl.col(LINE).ne_missing(pl.col(LINE).shift())
    marked = block.with_columns(is_start=is_start, lines=is_new_line.cast(pl.Int32))
    lines = np.add.reduceat(
        marked["lines"].to_numpy(), marked["is_start"].arg_true().to_numpy(), dtype=np.int32
    )
    columns = [LINE, "label", "side", "lines", "variant", "ref"]
    runs = (
        with_keys(marked.filter("is_start"), identity).with_columns(lines=lines).select(columns, **described)
    )
    if runs["variant"].has_nulls():  # Rows that name no variant are not alike for that.
        lone = pl.col("lines") | pl.col("variant").is_null().cast(pl.Int32)
        return with_keys(marked, identity).with_columns(lines=lone).select(columns, **described), None
    return runs, marked["is_start"].filter(marked["side"] != LEFT_OUT).arg_true().to_numpy()


class VariantFile:
    """An open table of variants. `given_class` is the class of all of them, or None if a column has their labels."""

    def __init__(self, table: Table, has_lists: bool, given_class: int | None, request: Request) -> None:
        self.table, self.given_class, self.request = table, given_class, request
        self.commas = Commas(";" if has_lists else "." if table.decimal_comma else None)
        self.has_lists, self.other_genes = has_lists, 0
        self.labels_seen: set[str] = set()

    def _fitting(self, title: str) -> list[int]:
        """In a VCF, a name that both INFO and CSQ have stands as INFO/name and CSQ/name."""
        titles = list(enumerate(self.table.titles))
        placed = [(i, name.partition("/")[2]) for i, name in titles if "/" in name and self.has_lists]
        return (
            [i for i, name in titles if name == title]
            or self.table.matching([title])
            or [i for i, name in placed if name == title]
            or [i for i, name in placed if key(name) == key(title) != ""]
        )

    def _named(self, field: str, title: str) -> int:
        found = self._fitting(title)
        if len(found) > 1:
            raise self.table.several_columns(title, found, "give the full header or the number of one")
        return self.table.use(field, found[0] if found else self.table.position_of(title))

    def _first_of(self, titles: Sequence[str]) -> str | None:
        """The best of some headers that the table has. One that is spelled exactly comes before one that is alike."""
        for title in titles:
            if found := self._fitting(title):
                fitting = [self.table.titles[i] for i in found]
                return fitting[0] if len(set(fitting)) > 1 and self.has_lists else title
        return None

    def title_of(self, rule: Rule) -> str | None:
        """The header of a rule's column, or None if the rule is a preset's and the table lacks its predictor."""
        if rule.predictor in self.request.columns:
            return self.request.columns[rule.predictor]
        return self._first_of(rule.aliases) if rule.aliases else rule.column

    def _gene_position(self) -> int:
        if not (title := self.request.columns.get("gene") or self._first_of(GENE_HEADERS)):
            cause = f"no column of genes is found; name it with {option('gene_column')}"
            raise self.table.error(self.table.header_line, None, cause)
        return self._named("gene", title)

    def _group_position(self, title: str) -> int:
        means_gene = key(title) == "gene" and title not in self.table.titles
        return self._gene_position() if means_gene else self._named(title, title)

    def _read[T](self, block: pl.DataFrame, position: int, read: Callable[[pl.Series], T]) -> T:
        try:
            return read(block[str(position)])
        except CellError as error:
            raise self.table.error(block[LINE][int(error.row)], position, error) from None

    def _meeting(self, block: pl.DataFrame, position: int, holds: Callable[[str], bool]) -> Array:
        return self._read(block, position, partial(each_cell, read=holds, kind=bool))

    def _filtered(self, block: pl.DataFrame, condition: Filter, is_kept: Array) -> pl.DataFrame:
        """A line of a VCF has a row for each transcript, and is left out only if all of them are."""
        if is_kept.all():
            return block
        lines = block[LINE].to_numpy()
        lost = np.setdiff1d(lines[~is_kept], lines[is_kept])
        if condition is self.request.genes:
            self.other_genes += len(lost)
        elif len(lost):
            self.table.leave_out(f"not {condition.text}", int(lost[0]), len(lost))
        return block.filter(is_kept)

    def _label(self, cell: str) -> tuple[int, int]:
        codes, text = self.request.label_codes, cell_text(cell)
        self.labels_seen.add(text)
        return codes.setdefault(text, len(codes)), self.request.labels.classify(cell)

    def _labelled(self, block: pl.DataFrame, position: int | None) -> pl.DataFrame:
        if position is None:
            return block.with_columns(label=pl.lit(-1, pl.Int32), side=pl.lit(self.given_class, pl.Int8))
        codes, sides = self._read(block, position, partial(each_cell, read=self._label, kind=np.int32)).T
        return block.with_columns(label=pl.Series(codes), side=pl.Series(sides, dtype=pl.Int8))

    def _values(self, block: pl.DataFrame, positions: Mapping[Rule, int]) -> dict[Rule | str, Values]:
        """Read each rule's column of a block that has its `score_casts`."""
        titles = _score_titles(positions)
        plain = {title: plain_scores(block, title) for title in titles}
        self.commas.cells = [block[title] for title in titles]

        def read(rule: Rule) -> Values:
            position = positions[rule]
            if not rule.direction:
                return self._read(block, position, self.request.own_calls[rule].read)
            scores = partial(
                read_scores, plain=plain[str(position)], direction=rule.direction, commas=self.commas
            )
            try:
                return self._read(block, position, scores)
            except InputError as error:
                if rule.aliases:  # The user did not choose this column, and may not want it.
                    raise InputError(
                        f"{error}. To do without it, add {option('exclude', rule.predictor)}"
                    ) from None
                raise

        is_worth_threads = sum(len(one.unsure_rows) for one in plain.values()) > _BATCH_ROWS
        columns = in_threads(read, positions) if is_worth_threads else map(read, positions)
        return dict(zip(positions, columns, strict=True))

    def batches(self, rules: Sequence[Rule]) -> Iterator[Batch]:
        """Read the file, once."""
        request, table = self.request, self.table
        label = self._named("label", str(request.label)) if self.given_class is None else None
        identity = {
            field: table.use(field, at) for field, at in find_variant_columns(table, request.columns).items()
        }
        remembered = lru_cache(maxsize=2**16)
        filters = [
            (one, self._named(one.column, one.column), remembered(one.holds)) for one in request.filters
        ]
        if request.genes:
            filters.insert(0, (request.genes, self._gene_position(), remembered(request.genes.holds)))
        group = None if request.by is None else self._group_position(request.by)
        whens = {text: self._named(one.column, one.column) for text, one in request.conditions.items()}
        positions = {rule: self._named(self._field_of(rule), str(self.title_of(rule))) for rule in rules}
        casts = score_casts(_score_titles(positions))
        # A filter may leave few of the rows, so then the scores are cast after it.
        for block in _large_blocks(table.blocks(table.used_positions(), () if filters else casts)):
            for condition, position, holds in filters:
                block = self._filtered(block, condition, self._meeting(block, position, holds))
            if block.is_empty():
                continue
            block = self._labelled(block, label)
            rows, starts = _runs(block, identity, group)
            if (block["side"] == LEFT_OUT).any():
                block = block.filter(pl.col("side") != LEFT_OUT)
            values = self._values(block.with_columns(casts) if filters else block, positions)
            for text, position in whens.items():
                holding = self._meeting(block, position, request.conditions[text].holds)
                values[text] = Values(Decimals(holding.astype(float)))
            yield Batch(rows, values if starts is None else merged_runs(values, starts))
        try:
            request.labels.check_together(self.labels_seen)
        except InputError as error:
            raise table.error(table.header_line, label, error) from None

    @staticmethod
    def _field_of(rule: Rule) -> str:
        return rule.predictor if rule.when is None else f"{rule.predictor} when {quoted(rule.when)}"
