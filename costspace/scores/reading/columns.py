"""Which column of a file of variants is which: the scores, the genes, the consequences, and those that are named."""

from collections.abc import Mapping, Sequence

from costspace.scores.presets import headers_of
from costspace.scores.rules import Rule, titles_in
from exactgeom.errors import option, quoted
from exactgeom.io.reading.cells import key
from exactgeom.io.variants import consequences
from exactgeom.io.variants.files import VariantTable

__all__ = ["Columns"]

_GENE_TITLES = (
    "symbol",
    "gene symbol",
    "hugo symbol",
    "gene name",
    "gene.refGene",
    "hugo",
    "gene",
    "GENEINFO",
)


class Columns:
    """Finds columns by their headers, and records them in the table's reading. `chosen` are the user's, by field."""

    def __init__(self, opened: VariantTable, chosen: Mapping[str, str]) -> None:
        self.table, self._has_lists, self._annotations = opened
        self._chosen = chosen

    def fitting(self, title: str) -> list[int]:
        """In a VCF, a name that both INFO and CSQ have stands as INFO/name and CSQ/name."""
        titles = list(enumerate(self.table.titles))
        placed = [(i, name.partition("/")[2]) for i, name in titles if "/" in name and self._has_lists]
        return (
            [i for i, name in titles if name == title]
            or self.table.matching([title])
            or [i for i, name in placed if name == title]
            or [i for i, name in placed if key(name) == key(title) != ""]
        )

    def named(self, field: str, title: str) -> int:
        found = self.fitting(title)
        if len(found) > 1:
            raise self.table.several_columns(title, found, "give the full header or the number of one")
        return self.table.use(field, found[0] if found else self.table.position_of(title))

    def _first_of(self, titles: Sequence[str]) -> str | None:
        """The best of some headers that the table has. One that is spelled exactly comes before one that is alike."""
        for title in titles:
            if len(several := titles_in(title)) > 1 and all(map(self.fitting, several)):
                return title
            if found := self.fitting(title):
                fitting = [self.table.titles[i] for i in found]
                return fitting[0] if len(set(fitting)) > 1 and self._has_lists else title
        return None

    def title_of(self, rule: Rule) -> str | None:
        """The header of a rule's column, or None if the rule is a preset's and the table lacks its predictor."""
        if rule.predictor in self._chosen:
            return self._chosen[rule.predictor]
        if key(rule.column) == "spliceai" and not self.fitting(rule.column):  # In a VCF, that key has parts.
            return self._first_of(headers_of(rule.column)) or (None if rule.aliases else rule.column)
        return self._first_of(rule.aliases) if rule.aliases else rule.column

    def of_rule(self, rule: Rule) -> list[int]:
        field = rule.predictor if rule.when is None else f"{rule.predictor} when {quoted(rule.when)}"
        title = str(self.title_of(rule))
        if self.fitting(title) or len(titles := titles_in(title)) == 1:
            return [self.named(field, title)]
        return [self.named(f"{field} {number}", one) for number, one in enumerate(titles, 1)]

    def of_genes(self, scores: Sequence[int]) -> int:
        """Of several annotations, the one that gives the consequences gives the genes too."""
        if self._annotations and "gene" not in self._chosen:
            in_use = {self._annotations[i] for i in self.of_consequences(scores).values()} - {None}
            for position in (i for title in _GENE_TITLES for i in self.fitting(title)):
                if self._annotations[position] in in_use:
                    return self.table.use("gene", position)
        if not (title := self._chosen.get("gene") or self._first_of(_GENE_TITLES)):
            cause = f"no column of genes is found; name it with {option('gene_column')}"
            raise self.table.error(self.table.header_line, None, cause)
        return self.named("gene", title)

    def holds_genes(self, position: int) -> bool:
        titles = [self._chosen["gene"]] if "gene" in self._chosen else _GENE_TITLES
        return any(position in self.fitting(title) for title in titles)

    def of_groups(self, title: str, scores: Sequence[int]) -> int:
        means_gene = key(title) == "gene" and ("gene" in self._chosen or title not in self.table.titles)
        return self.of_genes(scores) if means_gene else self.named(title, title)

    def _holds_consequences(self, position: int) -> bool:
        """A title such as Effect may stand over anything, so the first cells must have a term that is known."""
        cells = self.table.first_cells(position)
        if key(self.table.titles[position]).endswith("consequence") and not cells:
            return True
        terms = (term for cell in cells for term in consequences.terms_of(cell))
        return (
            bool(self._annotations)
            or key(self.table.titles[position]).startswith("exonicfunc")
            or any(map(consequences.is_known, terms))
        )

    def of_consequences(self, scores: Sequence[int]) -> dict[str, int]:
        """The columns that show the consequence, by field: `consequence`, perhaps with `region`; or aaref and aaalt."""
        if "consequence" in self._chosen:
            return {"consequence": self.named("consequence", self._chosen["consequence"])}
        found = [
            i for title in consequences.TITLES for i in self.fitting(title) if self._holds_consequences(i)
        ]
        if self._annotations:  # A score belongs to the transcripts of its own annotation.
            with_scores = {self._annotations[i] for i in scores} - {None}
            found = [
                i
                for i in found
                if self._annotations[i] or self.table.titles[i].startswith(("MC", "Exonic", "Cons"))
            ]
            found.sort(key=lambda i: self._annotations[i] not in with_scores)
        if found:
            title = self.table.titles[found[0]]
            regions = self.fitting(title[len("Exonic") :]) if key(title).startswith("exonicfunc") else []
            columns = dict(zip(("consequence", "region"), [found[0], *regions], strict=False))
        else:
            residues = [self.fitting(title) for title in consequences.AMINO_ACID_TITLES]
            pairs = zip(consequences.AMINO_ACID_TITLES, residues, strict=True)
            columns = {field: positions[0] for field, positions in pairs} if all(residues) else {}
        return {field: self.table.use(field, position) for field, position in columns.items()}
