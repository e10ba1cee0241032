"""The rows of all the tables of controls, under every name that their variants have."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

from exactgeom.errors import InputError
from exactgeom.io.variants.hgvs import Change, ProteinChange
from exactgeom.io.variants.names import Name
from exactgeom.io.variants.sites import Site
from exactgeom.io.variants.transcripts import TranscriptMap
from ps4.batch.joining.sources import ControlRow, ControlSource

__all__ = ["ControlIndex"]

MAX_ROWS = 1_000_000


def _stated_references(name: Name, transcript: str) -> Iterator[tuple[Hashable, str]]:
    """Each place at which a name says what the reference has, with that base or amino acid."""
    if isinstance(name, Site):
        yield from (((name.chromosome, position), base) for position, base in name.reference_bases())
    elif isinstance(name, ProteinChange):
        yield (transcript, "p", name.residue), name.reference
    elif name.edit.bases:
        yield (transcript, name.first), name.edit.bases[0]


class ControlIndex:
    """The variants of the controls.

    Attributes
    ----------
    rows : list of ControlRow
    by_key : mapping
        The rows under the key of a site, a change or a protein change; an rsID; or the cells of the columns `on`.
    forms : set of type
        The kinds of name that the rows have: Site, Change, ProteinChange, str for an rsID, and tuple for cells.
    references : mapping
        The base or amino acid that the reference has at each place where a variant shows it.
    transcripts : Counter
        The number of rows that are named on each transcript. `main_transcript` has the most.
    maps : mapping of str to TranscriptMap
    """

    def __init__(self, sources: Sequence[ControlSource]) -> None:
        self.sources = sources
        self.rows: list[ControlRow] = []
        self.by_key: dict[Hashable, list[ControlRow]] = {}
        self.forms: set[type] = set()
        self.references: dict[Hashable, str] = {}
        for source in sources:
            for row in source.rows():
                if len(self.rows) == MAX_ROWS:
                    raise InputError(
                        f"{source.table.name}: the controls are past the limit of {MAX_ROWS:,} variants"
                    )
                self._add(row)
        if not self.rows:
            raise InputError(
                f"{sources[0].table.name}: the table of controls has no rows that name a variant"
            )
        self.transcripts = Counter(row.transcript for row in self.rows if row.change or row.protein)
        self.main_transcript = max(self.transcripts, key=self.transcripts.__getitem__, default="")
        on_both: dict[str, list[tuple[Site, Change]]] = defaultdict(list)
        for row in self.rows:
            if row.site and row.change:
                on_both[row.transcript].append((row.site, row.change))
        self.maps = {transcript: TranscriptMap(variants) for transcript, variants in on_both.items()}

    def _add(self, row: ControlRow) -> None:
        names = [name for name in (row.site, row.change, row.protein) if name]
        if not (names or row.other_keys):
            return
        self.rows.append(row)
        self.forms.update(map(type, (*names, *row.other_keys)))
        for key in (*(name.key for name in names), *set(row.other_keys)):
            self.by_key.setdefault(key, []).append(row)
        for name in names:
            self.references.update(_stated_references(name, row.transcript))

    def site_of(self, name: Name, transcript: str) -> Site | None:
        """A variant on the genome, if the rows round it show where that is."""
        if isinstance(name, Change) and transcript in self.maps:
            return self.maps[transcript].site_of(name)
        return name if isinstance(name, Site) else None

    def compared_references(self, name: Name, transcript: str) -> list[tuple[str, str]]:
        """What the name and the controls each say the reference has, wherever both say."""
        site = self.site_of(name, transcript)
        spellings = [name, site] if site and site is not name else [name]
        stated = [pair for spelling in spellings for pair in _stated_references(spelling, transcript)]
        return [(base, self.references[place]) for place, base in stated if place in self.references]
