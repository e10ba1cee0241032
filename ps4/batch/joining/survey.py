"""A first pass over the cases' table, for the faults that show only in its names as a whole."""

from collections.abc import Iterable
from contextlib import suppress

from exactgeom.errors import InputError, option, quoted
from exactgeom.io.reading.cells import cell_text
from exactgeom.io.reading.tables import Table
from exactgeom.io.variants.sites import Site
from ps4.batch.joining.absence import NotCoveredError
from ps4.batch.joining.lookup import Join
from ps4.batch.layout import Layout

__all__ = ["Survey"]

_ONE_IN = 10
"""Under a wrong build or numbering, three names in four disagree. More than one in this many is no slip of typing."""


class Survey:
    """How the names of the cases' variants fit the controls.

    Attributes
    ----------
    matched, checked, disagreeing : int
        The names that the controls list; those whose reference they show; and those for which it is another.
    """

    def __init__(self, parts: Iterable[tuple[Table, Layout]], join: Join) -> None:
        self.matched = self.checked = self.disagreeing = 0
        self._join, self._example = join, ""
        self._seen: dict[str, set[str]] = {"genes": set(), "sheets": set()}
        for table, layout in parts:
            for row in table.rows(keep_faulty=True):
                self._add(table, layout, row.line, list(row.cells))
        if _ONE_IN * self.disagreeing > self.checked:
            cause = (
                f"{self.disagreeing:,} of the {self.checked:,} names that can be checked have another reference than "
                f"the controls, as {self._example}"
            )
            if self.disagreeing > 1:
                raise InputError(f"{cause}; the two tables are of different genes, transcripts or builds")
            join.doubt = f"it is not listed, but {cause}; correct that name, or take it out"

    def _add(self, table: Table, layout: Layout, line: int, cells: list[str]) -> None:
        assert layout.join is not None
        try:
            query = self._join.query(cells, layout.join)
        except InputError, NotCoveredError:
            return  # The row says so when it is weighed.
        compared = self._join.index.compared_references(query.name, query.transcript) if query.name else []
        self.checked += bool(compared)
        if any(stated != known for stated, known in compared):
            self.disagreeing += 1
            name = " ".join(cell_text(cells[column.number]) for column in layout.join.names)
            self._example = self._example or f"{quoted(name)} does in {table.name}, {layout.row_word} {line}"
        else:
            with suppress(InputError):
                self.matched += bool(self._join.rows_of(query))
        if (
            query.name
            and not isinstance(query.name, Site)
            and query.name.transcript not in self._named_transcripts
        ):
            beside = cell_text(cells[layout.gene.number]).upper() if layout.gene else ""
            self._refuse_several_genes(table, query.name.gene or beside)

    @property
    def _named_transcripts(self) -> set[str]:
        return self._join.index.transcripts.keys() - {""}

    def _refuse_several_genes(self, table: Table, gene: str) -> None:
        """HGVS names a change within a gene, and an export does not say which."""
        self._seen["genes"].add(gene)
        self._seen["sheets"].add(table.grid.sheet or "")
        several = [kind for kind, names in self._seen.items() if len(names - {""}) > 1]
        if several or len(self._join.index.sources) > 1:
            raise InputError(
                f"{table.name}: HGVS does not say which gene a change is in, and there are several "
                f"{several[0] if several else 'tables of controls'}; give {option('on')} a position and alleles, or "
                "weigh one gene at a time"
            )
