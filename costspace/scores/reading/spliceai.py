"""Cells of a table that hold SpliceAI's whole entries, as in `T|RYR1|0.00|0.00|0.91|0.08|-28|-46|-2|-31`."""

import re

import polars as pl

from costspace.scores.reading.score_cells import CellError

__all__ = ["delta_scores", "entries_of_genes"]

_PART = r"[^|,;]*"
_SCORES = "".join(rf"\|(?<s{number}>{_PART})" for number in range(1, 5))
_ENTRY = rf"(?:(?<allele>{_PART})\|)?{_PART}{_SCORES}(?:\|{_PART}){{4}}(?:[,;]|$)"
"""VEP's SpliceAI_pred has the same without the allele."""


def entries_of_genes(cells: pl.Series, genes: pl.Series) -> pl.Series:
    """The cells with only the entries of each row's own genes."""

    def own_entries(cell: str, row_genes: str) -> str:
        if "|" not in cell:
            return cell
        entries = re.split("[,;]", cell.removeprefix("SpliceAI="))
        own = set(re.split("[,;&|]", row_genes))
        return ",".join(one for one in entries if one.count("|") < 8 or one.split("|")[-9] in own)

    return pl.Series(list(map(own_entries, cells, genes, strict=True)), dtype=pl.String)


def delta_scores(cells: pl.Series) -> list[pl.Series]:
    """The four delta scores as columns, with an entry for each gene; or the column itself, if it has no entries."""
    if not cells.str.contains(_ENTRY).any():
        return [cells]
    cells = cells.str.replace("^SpliceAI=", "")

    def part(name: str) -> pl.Series:
        return cells.str.replace_all(_ENTRY, f"${{{name}}};").str.strip_suffix(";")

    if (has_several := part("allele").str.split(";").list.n_unique() > 1).any():
        raise CellError(
            has_several.arg_true()[0], "it has the entries of several alleles; give each its own row"
        )
    return [part(f"s{number}") for number in range(1, 5)]
