"""Which rows of a file count: by their alleles, their consequences, their genes and the user's filters.

A VCF's allele has a row for each transcript, and so may a row of dbNSFP. Such rows have the same UNIT, and it is left
out only if all of them are. Each that is left out is counted under the first reason that took its last row.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

import numpy as np
import polars as pl

from costspace.scores.decimals import Array
from costspace.scores.reading.columns import Columns
from costspace.scores.reading.requests import Request
from costspace.scores.reading.transcript_lists import TranscriptLists
from costspace.scores.reading.units import UNIT, changes, same_variant
from costspace.scores.reading.word_cells import each_cell, placed
from exactgeom.errors import InputError, option
from exactgeom.io.reading.grids import LINE
from exactgeom.io.variants.consequences import NEARBY, terms_of, terms_of_residues
from exactgeom.io.variants.vcf import ALLELE, NO_VARIANT, UNANNOTATED

__all__ = ["BARRED", "IS_NEARBY", "OTHER_GENES", "Chooser"]

BARRED = "barred"
"""The column that says whether a row has a consequence that keeps its whole variant out of the scope."""
IS_NEARBY = "is nearby"
"""The column that says whether a row is about a gene that the variant only lies near."""
OTHER_GENES = "in another gene"


class Chooser:
    """Chooses the rows of one file, a block at a time.

    Attributes
    ----------
    read : int
        The alleles or rows so far.
    left_out : Counter
        How many of them were left out for each reason.
    gene : int or None
        The position of the column of genes, if it chooses rows or groups them.
    is_unchecked : bool
        Whether there is a scope, and the file gives no consequences to check it by.
    """

    def __init__(
        self,
        columns: Columns,
        has_lists: bool,
        request: Request,
        scores: Sequence[int],
        group: int | None,
        identity: Mapping[str, int],
    ) -> None:
        self._table, self._request = columns.table, request
        self._name, self._same_variant = identity.get("variant"), same_variant(identity)
        self.read, self.left_out = 0, Counter[str]()
        remembered = lru_cache(maxsize=2**16)
        self._filters = [
            (one, columns.named(one.column, one.column), remembered(one.holds)) for one in request.filters
        ]
        self._genes = (columns.of_genes(scores), remembered(request.genes.holds)) if request.genes else None
        self._is_by_gene = self._genes is not None or group is not None
        self._consequences = columns.of_consequences(scores) if request.scopes or self._is_by_gene else {}
        self.is_unchecked = bool(request.scopes) and not self._consequences
        if self.is_unchecked and request.is_scope_given:
            raise InputError(
                f"{self._table.name}: no column of consequences is found; "
                f"name it with {option('columns', 'consequence=HEADER')}"
            )
        choosing = [position for _, position, _ in self._filters]
        choosing += [position for position in (self._genes and self._genes[0], group) if position is not None]
        self.gene = next(filter(columns.holds_genes, choosing), None)
        self._lists = TranscriptLists(columns, has_lists, choosing, scores, self.gene)
        self.may_change_rows = bool(choosing or self._consequences)

    def _meeting(self, block: pl.DataFrame, position: int, holds: Callable[[str], bool]) -> Array:
        with placed(self._table, block, position):
            return each_cell(block[str(position)], holds, bool)

    def _kept(self, block: pl.DataFrame, is_kept: Array, reason: str) -> pl.DataFrame:
        if is_kept.all():
            return block
        units = block[UNIT].to_numpy()
        starts = np.flatnonzero(np.diff(units, prepend=-1))
        lost = starts[~np.logical_or.reduceat(is_kept, starts)]
        if len(lost):
            self.left_out[reason] += len(lost)
            if reason != OTHER_GENES:
                self._table.leave_out(reason, block[LINE][int(lost[0])], len(lost))
        return block.filter(is_kept)

    def _numbered(self, block: pl.DataFrame) -> pl.DataFrame:
        """Add UNIT, and leave out the alleles of a VCF that are not variants of their own."""
        if ALLELE not in block.columns:
            self.read += block.height
            return block.with_columns(pl.col(LINE).alias(UNIT))
        is_new = changes(LINE, ALLELE)
        if self._name is not None and (renamed := block.filter(changes(str(self._name)) & ~is_new)).height:
            cause = "it gives one allele several names; name another column as the variant, or none"
            raise self._table.error(renamed[LINE][0], self._name, cause)
        block = block.with_columns((self.read + is_new.cast(pl.Int64).cum_sum()).alias(UNIT))
        self.read = block[UNIT][-1]
        block = self._kept(block, ~block[NO_VARIANT].to_numpy(), "an allele such as *, which is no variant")
        return self._kept(
            block, ~block[UNANNOTATED].to_numpy(), "an allele with no annotation beside one that has it"
        )

    def _having(self, block: pl.DataFrame, holds: Callable[[frozenset[str]], bool]) -> Array:
        """Whether each row's consequences meet a condition."""

        def read(cell: str) -> bool:
            is_of_residues = "consequence" not in self._consequences
            terms = terms_of_residues(*cell.rpartition("&")[::2]) if is_of_residues else terms_of(cell)
            self._request.terms_seen |= terms
            return holds(terms)

        cells = pl.concat_str(map(str, self._consequences.values()), separator="&")
        return each_cell(block.select(cells).to_series(), read, bool)

    def _in_scope(self, block: pl.DataFrame) -> pl.DataFrame:
        for scope in self._request.scopes if self._consequences else ():
            block = self._kept(block, self._having(block, bool), "no consequence is given")
            has_a_term = ~self._having(block, scope.terms.isdisjoint)
            if scope.excludes:  # Before any filter, since a transcript that it drops still bars the variant.
                is_barred = pl.col(BARRED).any().over(self._same_variant)
                block = block.with_columns(pl.Series(BARRED, has_a_term)).with_columns(is_barred)
            else:
                block = self._kept(block, has_a_term, scope.reason)
        return block

    def _filtered(self, block: pl.DataFrame, on_numbers: bool) -> pl.DataFrame:
        for condition, position, holds in self._filters:
            if (condition.bound is not None) == on_numbers:
                block = self._kept(block, self._meeting(block, position, holds), f"not {condition.text}")
        return block

    def _in_genes(self, block: pl.DataFrame) -> pl.DataFrame:
        """A variant that lies in one gene is not also in each gene that it is near."""
        if self._genes is None:
            return block
        is_kept = self._meeting(block, *self._genes)
        if IS_NEARBY in block.columns:
            is_in_no_gene = pl.col(IS_NEARBY).all().over(self._same_variant)
            is_kept &= block.select(~pl.col(IS_NEARBY) | is_in_no_gene).to_series().to_numpy()
        return self._kept(block, is_kept, OTHER_GENES)

    def chosen(self, block: pl.DataFrame) -> pl.DataFrame:
        """The rows that count, with UNIT; and with BARRED and IS_NEARBY, where those are known and matter."""
        if self._genes:  # A gene whose rows are all left out is still not a misspelt one.
            self._meeting(block, *self._genes)
        block = self._lists.split(self._in_scope(self._numbered(block)))
        block = self._filtered(block, on_numbers=False)
        if self._consequences and self._is_by_gene:
            is_nearby = self._having(block, lambda terms: bool(terms) and terms <= NEARBY)
            block = block.with_columns(pl.Series(IS_NEARBY, is_nearby))
        # A comparison refuses a missing number, so it comes last and sees only the rows that count.
        block = self._filtered(self._in_genes(block), on_numbers=True)
        self._lists.check(block)
        return block
