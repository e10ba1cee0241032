"""Cells that list a value for each transcript, in step with each other, as dbNSFP's do.

A filter or a group that chooses some of the transcripts must choose their scores too. So such a row becomes a row for
each transcript, and a score whose transcript cannot be told is refused.
"""

import re
from collections.abc import Sequence

import polars as pl

from costspace.scores.reading.columns import Columns
from costspace.scores.reading.units import UNIT
from exactgeom.errors import option
from exactgeom.io.reading.cells import MISSING, key
from exactgeom.io.reading.grids import LINE

__all__ = ["TranscriptLists"]

_OF_DBNSFP = re.compile(
    r"(dbnsfp)?((vep)?canonical|genename|ensembl(gene|transcript|protein)id|uniprot(acc|entry)|appris|tsl|mane"
    r"|gencodebasic|aapos|hgvs[cp](vep|snpeff|annovar))"
)
"""The keys of the titles of dbNSFP's columns that describe each transcript."""
_OF_AN_ENTRY = re.compile(
    r"(csq|ann|vep)?(canonical|maneselect|maneplusclinical|mane|pick|feature|featureid)"
)
"""The same for the parts by which one entry of VEP's or SnpEff's is chosen."""


class TranscriptLists:
    """How the lists of one file are taken apart, given the columns that choose rows and those that hold scores."""

    def __init__(
        self,
        columns: Columns,
        has_lists: bool,
        choosing: Sequence[int],
        scores: Sequence[int],
        gene: int | None,
    ) -> None:
        self._table, self._scores = columns.table, list(map(str, dict.fromkeys(scores)))
        self._marks = "[;&,]" if has_lists else ";"
        titles = {
            str(position): key(self._table.titles[position])
            for position in choosing
            if position not in scores
        }
        self._described = [name for name, title in titles.items() if _OF_DBNSFP.fullmatch(title)]
        self._gene = str(gene) if has_lists and gene is not None else None
        self._feature: str | None = None
        self._chooses_entries = has_lists and any(map(_OF_AN_ENTRY.fullmatch, titles.values()))
        listed = columns.fitting("Ensembl_transcriptid") or columns.fitting("dbNSFP_Ensembl_transcriptid")
        features = columns.fitting("Feature") or columns.fitting("Feature_ID")
        if (self._chooses_entries or self._gene) and listed and features:
            self._listed = str(self._table.use("listed transcripts", listed[0]))
            self._feature = str(self._table.use("transcript", features[0]))

    def _entries(self, name: str) -> pl.Expr:
        return pl.col(name).str.replace_all(self._marks, ";").str.split(";")

    def _refuse_differing(self, block: pl.DataFrame, where: pl.Expr) -> None:
        for name in self._scores:
            values = self._entries(name).list.eval(
                pl.element().filter(~pl.element().str.to_lowercase().is_in(list(MISSING)))
            )
            listing = block.filter(where & pl.col(name).str.contains(self._marks))
            if (wrong := listing.filter(values.list.n_unique() > 1)).height:
                cause = (
                    "its scores are of several transcripts, and it cannot be told which of them are chosen; "
                    f"annotate with Ensembl_transcriptid too, choose no transcript, or add {option('exclude')}"
                )
                raise self._table.error(wrong[LINE][0], int(name), cause)

    def _split(self, block: pl.DataFrame, choosing: Sequence[str]) -> pl.DataFrame:
        """A row for each entry, where the entries of a choosing column differ. Each list of that length is split."""
        listing = [name for name in choosing if block[name].str.contains(self._marks).any()]
        if not listing:
            return block
        lengths = (
            pl.when(self._entries(name).list.n_unique() > 1).then(self._entries(name).list.len())
            for name in listing
        )
        block = block.with_columns(entries=pl.max_horizontal(lengths).fill_null(1))
        block = block.with_columns(entry=pl.int_ranges("entries")).explode("entry")
        return block.with_columns(
            pl.when(self._entries(name).list.len() == pl.col("entries"))
            .then(self._entries(name).list.get(pl.col("entry"), null_on_oob=True))
            .otherwise(name)
            .alias(name)
            for name in dict.fromkeys([*listing, *self._scores])
        )

    def split(self, block: pl.DataFrame) -> pl.DataFrame:
        """Give each transcript a row of its own, before any is chosen."""
        if self._feature is None or any(
            block[name].str.contains(self._marks).any() for name in self._described
        ):
            return self._split(block, self._described)
        # An entry of VEP's has dbNSFP's whole lists, of which only the item of its own transcript is its own.
        if self._gene and not self._chooses_entries:  # The lists of one gene need not be taken apart.
            genes = pl.col(self._gene).filter(pl.col(self._listed) != "").n_unique().over(UNIT)
            block = block.with_columns(pl.when(genes > 1).then(self._listed).otherwise(pl.lit("")))
        were_lists = (pl.col(name).str.contains(self._marks).alias(f"listed {name}") for name in self._scores)
        split = self._split(block.with_columns(were_lists), [self._listed])
        if "entries" not in split.columns:
            return block
        own, listed = (pl.col(name).str.replace(r"\..*", "") for name in (self._feature, self._listed))
        is_own = (own == listed) | (pl.col("entries") == 1)
        return split.with_columns(
            pl.when(is_own | ~pl.col(f"listed {name}")).then(name).otherwise(pl.lit("")).alias(name)
            for name in self._scores
        )

    def check(self, block: pl.DataFrame) -> None:
        """Refuse chosen rows that still have the differing scores of several transcripts."""
        if self._chooses_entries:
            self._refuse_differing(block, pl.lit(True))
        elif self._described and "entries" in block.columns:
            self._refuse_differing(block, pl.col("entries") > 1)
