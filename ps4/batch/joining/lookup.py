"""Looking a row of the cases' table up in the controls."""

import re
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from exactgeom.errors import InputError, option, quoted
from exactgeom.io.reading.cells import cell_text, is_missing
from exactgeom.io.variants.hgvs import Change, ProteinChange
from exactgeom.io.variants.names import Name, build_of, parse_name, transcript_of
from exactgeom.io.variants.sites import Site, chromosome_name, site_of_cells
from ps4.batch.columns import InputColumn
from ps4.batch.join_columns import JoinColumns
from ps4.batch.joining.absence import Absence, NotCoveredError
from ps4.batch.joining.index import ControlIndex
from ps4.batch.joining.matches import Match
from ps4.batch.joining.people import People
from ps4.batch.joining.sources import ControlRow, ControlSource
from ps4.batch.settings import Settings
from ps4.cohorts.ancestries import ALL, ANCESTRIES, ancestry_code
from ps4.cohorts.groups import Group

__all__ = ["Join", "Query"]

_SEXES = {"m": "male", "male": "male", "f": "female", "female": "female"}


class Query(NamedTuple):
    """A row's variant as it is looked up. `key` is its name's, or else an rsID or the cells as they stand."""

    key: Hashable
    name: Name | None = None
    transcript: str = ""
    """The transcript of the controls on which a change is taken to be."""
    is_transcript_stated: bool = False


class Join:
    """The tables of `controls_from`, ready to be asked about each row.

    Attributes
    ----------
    index : ControlIndex
    doubt : str or None
        A reason to take no variant as absent, which the survey of the cases' table may give.
    """

    def __init__(self, settings: Settings, by_ancestry: bool) -> None:
        self._ancestry = None if by_ancestry else ancestry_code(settings.population or ALL)
        self.index = ControlIndex(
            [ControlSource(one, settings, self._ancestry) for one in settings.control_tables]
        )
        self._people, self._absence = People(self.index.rows, settings), Absence(self.index)
        self.doubt: str | None = None
        self._sex = settings.sex
        self._stated = transcript_of(settings.transcript or "") or settings.transcript
        known, main = self.index.transcripts, self.index.main_transcript
        self._transcript = str(self._stated) if self._stated in known else main
        if self._stated and self._stated not in known and self._stated[:2] == main[:2]:
            raise InputError(
                f"{option('transcript')} is {self._stated}, but most variants of the controls are named on {main}; "
                "export that transcript's own page"
            )

    def _transcript_for(self, named: str) -> str:
        if not named or named == self._stated:
            return self._transcript
        if named in self.index.transcripts:
            return named
        main = self.index.main_transcript
        if named[:2] == main[:2]:
            raise NotCoveredError(
                f"it is named on {named}, and they on {main}; give its position and alleles"
            )
        raise NotCoveredError(
            f"it is named on {named}, which may not be their transcript{f', {main}' if main else ''}; if the two are "
            f"numbered alike, give {option('transcript', named)}, or else give its position and alleles"
        )

    def query(self, cells: Sequence[str], columns: JoinColumns) -> Query:
        """Read a row's name. One in a form that the controls do not use is an error, and must not pass for absent."""
        texts = tuple(cell_text(cells[column.number]) for column in columns.names)
        if any(map(is_missing, texts)):
            raise NotCoveredError(f"{columns.names[0]} is blank")
        forms, name = self.index.forms, None
        if len(texts) == 1:
            name = parse_name(texts[0])
        elif len(texts) == 4 and (chromosome := chromosome_name(texts[0])):
            name = site_of_cells(chromosome, *texts[1:])
        if isinstance(name, Site) and Site in forms:
            self._check_build(build_of(texts[0]) or columns.build)
            return Query(name.key, name)
        if isinstance(name, Change | ProteinChange) and forms & {Change, type(name)}:
            beside = transcript_of(cells[columns.transcript.number]) if columns.transcript else ""
            named = name.transcript or beside
            return Query(name.key, name, self._transcript_for(named), bool(named or self._stated))
        if str in forms and re.fullmatch(r"rs\d+", texts[0]) and len(texts) == 1:
            return Query(texts[0])
        if tuple in forms and (texts in self.index.by_key or forms == {tuple} or len(texts) not in (1, 4)):
            return Query(texts)
        written = {Site: "17-43045606-C-G", Change: "HGVS, as in c.68_69del"}
        ways = (
            ", or ".join(way for form, way in written.items() if form in forms) or "the names that they have"
        )
        raise InputError(f"the controls have no names of this form; write {ways}")

    def _check_build(self, build: str | None) -> None:
        theirs = {source.build for source in self.index.sources}
        if build and not theirs & {build, None}:
            raise InputError(f"it is on {build}, but the controls are on {theirs.pop()}; lift it over")

    def rows_of(self, query: Query) -> list[ControlRow]:
        """The rows of a variant. A change is found by its site too, as a row may name it on another transcript."""
        rows = self.index.by_key.get(query.key, [])
        if not isinstance(query.name, Change | ProteinChange):
            return rows
        own = [row for row in rows if row.transcript == query.transcript]
        if len(own) < len(rows) and not query.is_transcript_stated:
            other = next(row.transcript for row in rows if row.transcript != query.transcript)
            found = (
                f"it matches {len(rows)} rows of the controls, one"
                if own
                else "the controls have this name only"
            )
            raise InputError(
                f"{found} on {other}, and most of theirs are on {query.transcript}; "
                f"say which is meant with {option('transcript')}, or write it before the name"
            )
        site = None if own else self.index.site_of(query.name, query.transcript)
        return self.index.by_key.get(site.key, []) if site else own

    def identity(self, cells: Sequence[str], columns: JoinColumns) -> str | None:
        """What a variant's rows have in common, however each spells it; or None if the controls cannot tell."""
        try:
            query = self.query(cells, columns)
            rows = self.rows_of(query)
        except InputError, NotCoveredError:
            return None
        if len(rows) == 1:
            return rows[0].place
        site = self.index.site_of(query.name, query.transcript) if query.name else None
        return site.key if site else repr((query.transcript, query.key))

    def _ancestry_of(self, cells: Sequence[str], columns: JoinColumns) -> str:
        stated = cell_text(cells[columns.ancestry.number]) if columns.ancestry else ""
        code = ancestry_code(stated)
        if self._ancestry is None:
            if is_missing(stated):
                raise InputError(f"{columns.ancestry} is blank, so its controls cannot be chosen")
            return code
        if self._ancestry != ALL and not is_missing(stated) and code != self._ancestry:
            remedy = f"write {self._ancestry} there if it is that group"
            if code in ANCESTRIES and columns.ancestry:
                remedy = f"give {option('population', columns.ancestry.title)}"
            raise NotCoveredError(
                f"its patients are {quoted(stated)}, but the controls are {self._ancestry}; {remedy}"
            )
        return self._ancestry

    def match(self, cells: Sequence[str], columns: JoinColumns) -> Match:
        """Look a row up."""
        try:
            query, ancestry = self.query(cells, columns), self._ancestry_of(cells, columns)
            self._check_sex(cells, columns)
            if query.name:
                self._check_reference(query.name, query.transcript)
            rows = self.rows_of(query)
            if len(rows) > 1:
                places = " and ".join(f"{row.place} {row.transcript}".strip() for row in rows[:2])
                raise InputError(f"it matches {len(rows)} rows of the controls ({places})")
            return self._found(rows[0], ancestry) if rows else self._absent(query, ancestry)
        except NotCoveredError as error:
            return Match("not_covered", cause=f"no data from the controls: {error}")
        except InputError as error:
            name = " ".join(cell_text(cells[column.number]) for column in columns.names)
            return Match("refused", cause=f"{quoted(name)}: {error}")

    def _check_sex(self, cells: Sequence[str], columns: JoinColumns) -> None:
        stated = _SEXES.get(cells[columns.sex.number].strip().lower()) if columns.sex else None
        if stated and self._sex not in (None, "both", stated):
            raise InputError(f"its patients are {stated}, but {option('sex')} is {self._sex}")

    def _check_reference(self, name: Name, transcript: str) -> None:
        for stated, known in self.index.compared_references(name, transcript):
            if stated != known:
                raise InputError(
                    f"the controls have {known} as the reference where it has {stated}; "
                    "check the build or the transcript"
                )

    def _found(self, row: ControlRow, ancestry: str) -> Match:
        if row.failed_filters:
            cause = f"it failed their filters ({row.failed_filters}), so its counts cannot be trusted"
            return Match("failed_filters", cause=f"no data from the controls: {cause}")
        found = self._people.at(row, ancestry)
        if isinstance(found, InputColumn):
            return Match("matched", cause=f"no data in {found} of the controls")
        note = f"{found.note} The controls flag it as {row.flags}." if row.flags else found.note
        return Match("matched", found._replace(note=note.strip()), "", self._people.chromosome(row), ancestry)

    def _placed(self, query: Query) -> Site:
        if query.name is None:
            raise NotCoveredError(
                "it is not listed, and its name does not say where it lies; give its position"
            )
        if isinstance(query.name, ProteinChange):
            raise NotCoveredError(
                "it is not listed, but they may name a protein's change otherwise; give its DNA"
            )
        if site := self.index.site_of(query.name, query.transcript):
            return site
        raise NotCoveredError(
            "it is not listed, and their variants on its two sides do not show where it lies; give its position"
        )

    def _absent(self, query: Query, ancestry: str) -> Match:
        neighbours = self._absence.covering_rows(self._placed(query))
        if self.doubt:
            raise NotCoveredError(self.doubt)
        groups = [self._people.at(row, ancestry) for row in neighbours]
        tested = [group.people for group in groups if isinstance(group, Group)]
        if len(tested) < len(groups):
            raise NotCoveredError("it is not listed, but nobody of this ancestry was tested beside it")
        people = min(*tested, self._people.typed or min(tested))
        notes = [f"Controls: it is absent, so it is in none of the {people:,} people who were tested there."]
        if flags := sorted({row.flags for row in neighbours} - {""}):
            notes.append(f"The controls flag a variant beside it as {flags[0]}.")
        if not self._absence.is_whole(neighbours[0]):
            notes.append(
                "Their table is too short to show whether it leaves out filtered variants, or any other kind."
            )
        return Match(
            "absent", Group(0, people, " ".join(notes)), "", self._people.chromosome(neighbours[0]), ancestry
        )
