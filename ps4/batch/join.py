"""Each row's controls, looked up in a table of them. A variant that is not found is not always absent."""

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import Literal, NamedTuple

from exactgeom.errors import InputError, at, option, quoted
from exactgeom.io.reading.cells import cell_text, is_missing
from exactgeom.io.reading.tables import Table
from ps4.batch.cells import read_group
from ps4.batch.columns import Finder, InputColumn
from ps4.batch.controls import ControlRow, ControlTable
from ps4.batch.locus import site_columns
from ps4.batch.settings import Settings
from ps4.cohorts.groups import ALLELES, Group
from ps4.cohorts.variants import Change, Site, parse_change, parse_site
from ps4.likelihood.inputs import check_group, count

__all__ = ["Join", "Match", "key_columns", "refuse_several_genes"]

type Status = Literal["matched", "failed_filters", "absent", "not_covered", "refused"]

_GENE_TITLES = ("gene", "symbol", "gene_symbol", "gene_name")


class Match(NamedTuple):
    """What the table of controls says of one row. If there is no `group`, `cause` says why."""

    status: Status
    group: Group | None = None
    cause: str = ""
    chromosome: str | None = None


def key_columns(finder: Finder) -> tuple[InputColumn, ...]:
    """Find the columns to join on. A column of bare positions brings its chromosome and alleles with it."""
    table, titles = finder.table, finder.settings.on
    fields = ["on"] if len(titles) == 1 else [f"on_{i}" for i, _ in enumerate(titles, 1)]
    numbers = [
        table.use(field, table.position_of(title)) for field, title in zip(fields, titles, strict=True)
    ]
    columns = tuple(InputColumn(number, table.titles[number]) for number in numbers)
    is_position = len(numbers) == 1 and all(map(str.isdigit, table.first_cells(numbers[0])))
    if is_position or not columns:
        columns = site_columns(finder, columns[0] if columns else None) or columns
    if not columns:
        raise InputError(f"{table.name}: say which column names the variant, with {option('on')}")
    return columns


def refuse_several_genes(tables: Iterable[tuple[Table, Sequence[InputColumn]]], settings: Settings) -> None:
    """HGVS names a change within a gene, and an export does not say which. This reads the tables to their ends."""
    seen: dict[str, set[str]] = {"genes": set(), "transcripts": set(), "sheets": set()}
    for table, columns in tables:
        finder = Finder(table, settings)
        genes = [named] if (named := finder.named("gene")) else finder.candidates(_GENE_TITLES)[:1]
        if len(columns) > 1:
            continue
        for row in table.rows(keep_faulty=True):
            change = parse_change(row.cells[columns[0].number])
            if change is None or change.sequence.startswith("ENST"):
                continue
            seen["genes"].update(cell_text(row.cells[gene.number]).upper() for gene in genes)
            seen["transcripts"].add(change.sequence)
            seen["sheets"].add(table.grid.sheet or "")
            several = [kind for kind, names in seen.items() if len(names - {""}) > 1]
            if several or len(settings.control_tables) > 1:
                what = f"several {several[0]}" if several else "several tables of controls"
                raise InputError(
                    f"{table.name}: HGVS does not say which gene a change is in, and there are {what}; "
                    f"give {option('on')} a position and alleles, or weigh one gene at a time"
                )


def _typed_people(settings: Settings) -> int | None:
    for field in ("control_people", "total_controls"):
        for text in getattr(settings, field):
            if text.strip()[:1].isdigit():
                with at(option(field)):
                    check_group("controls", 0, count(text))
                    return count(text)
    return None


class Join:
    """The tables of `controls_from`, ready to be asked about each row.

    Attributes
    ----------
    table : ControlTable
    people : int or None
        The number of controls that the user gave. Only then has an absent variant no carriers.
    """

    def __init__(self, settings: Settings) -> None:
        self.table, self.people = ControlTable(settings), _typed_people(settings)
        self._main_transcript = self.table.main_transcript
        self._check_people()

    def _check_people(self) -> None:
        """Refuse a number that is far above the best-covered site's, as an AN or another population's would be."""
        table = self.table
        if self.people is None or not table.coverage.is_dense or not table.largest_total:
            return
        is_diploid = table.groups[0].total_unit == ALLELES and not {"X", "Y", "M"} & set(
            table.coverage.positions
        )
        most = table.largest_total // 2 if is_diploid else table.largest_total
        if 10 * self.people > 11 * most:  # No site is called in everybody, so a tenth more is allowed.
            raise InputError(
                f"{option('total_controls')} is {self.people:,}, but no variant of the controls was tested in more "
                f"than {most:,} people; give the people in this population, and not their alleles"
            )

    def match(self, cells: Sequence[str], columns: Sequence[InputColumn]) -> Match:
        """Look a row up by its key columns."""
        texts = tuple(cell_text(cells[column.number]) for column in columns)
        if any(map(is_missing, texts)):
            return Match("not_covered", cause=f"no data in {columns[0]}, so there are no controls")
        try:
            name = self._name(texts)
            rows = self._rows(name)
            if len(rows) > 1:
                places = " and ".join(f"{row.place} {row.transcript}".strip() for row in rows[:2])
                raise InputError(f"it matches {len(rows)} rows of the controls ({places})")
            return self._found(rows[0]) if rows else self._absent(name)
        except InputError as error:
            return Match("refused", cause=f"{quoted(' '.join(texts))}: {error}")

    def _name(self, texts: tuple[str, ...]) -> Hashable:
        """A name in a form that the table does not use would never be found, and must not pass for absent."""
        kinds, text = self.table.kinds, "-".join(texts)
        if "site" in kinds and (site := parse_site(text)):
            return site
        if len(texts) == 1 and (change := parse_change(text)) and change.text[0] in kinds:
            return change
        if "rsid" in kinds and re.fullmatch(r"rs\d+", text):
            return text
        if "text" in kinds and (texts in self.table.rows or kinds == {"text"} or len(texts) not in (1, 4)):
            return texts
        raise InputError(
            "the controls have no names of this form; write 17-43045606-C-G, or HGVS as in c.68_69del"
        )

    def _transcript(self, change: Change) -> str:
        """An Ensembl transcript is taken at its word. Any other change is on the one that most rows have."""
        is_comparable = change.sequence.startswith("ENST") and self._main_transcript.startswith("ENST")
        return (
            change.sequence
            if is_comparable or change.sequence in self.table.transcripts.keys() - {""}
            else ""
        )

    def _rows(self, name: Hashable) -> list[ControlRow]:
        if not isinstance(name, Change):
            return self.table.rows.get(name, [])
        rows = self.table.rows.get(name._replace(sequence=""), [])
        if transcript := self._transcript(name):
            return [row for row in rows if row.transcript == transcript]
        counts = self.table.transcripts
        if len(rows) == 1 and counts[rows[0].transcript] < counts[self._main_transcript]:
            raise InputError(
                f"the controls have it only on {rows[0].transcript}, and most of theirs are on "
                f"{self._main_transcript}; write the transcript before it, as in {self._main_transcript}:{name.text}"
            )
        return rows

    def _found(self, row: ControlRow) -> Match:
        group = row.group
        if row.chromosome in ("X", "Y", "M") and group.is_converted and group.people is None:
            group = group._replace(people=self.people)
        with at(row.place):
            found = read_group(row.cells, group, row.decimal_comma, lambda: row.chromosome)  # type: ignore[arg-type]
        status: Status = "failed_filters" if row.failed_filters else "matched"
        if isinstance(found, InputColumn):
            return Match(status, cause=f"no data in {found} of the controls")
        notes = [found.note]
        if row.failed_filters:
            notes.append(
                f"The variant failed a filter of the controls ({row.failed_filters}), so check their counts."
            )
        if row.flags:
            notes.append(f"The controls flag it as {row.flags}.")
        return Match(status, found._replace(note=" ".join(notes).strip()), chromosome=row.chromosome)

    def _check_reference(self, place: Hashable, stated: str) -> None:
        if (known := self.table.references.get(place, stated)) != stated:
            raise InputError(
                f"the controls have {known} as the reference here; check the build or the transcript"
            )

    def _is_covered(self, name: Hashable) -> bool:
        if isinstance(name, Site):
            self._check_reference((name.chromosome, name.position), name.reference[0])
            return self.table.coverage.has_site(name)
        if isinstance(name, Change):
            transcript = self._transcript(name) or self._main_transcript
            if name.substituted:
                self._check_reference((transcript, name.substituted[0]), name.substituted[1])
            return transcript == self._main_transcript and self.table.coverage.has_change(name)
        return not isinstance(name, str)  # An rsID does not say where its variant is.

    def _absent(self, name: Hashable) -> Match:
        if not self._is_covered(name):
            return Match(
                "not_covered",
                cause="no data: it is not in the controls, but they may not cover its place or name it in this way",
            )
        if isinstance(name, Site | Change) and self.table.coverage.has_lookalike(name):
            cause = "no data: the controls have an insertion or deletion of this length close by, which may be this one"
            return Match("not_covered", cause=cause)
        if self.people is None:
            cause = f"no data: it is absent from the controls; give {option('total_controls')} to count it in none"
            return Match("absent", cause=cause)
        note = f"Controls: it is absent, so it is taken as in none of {self.people:,} people."
        if isinstance(name, Site | Change) and name.added_bases:
            note += " Check that the controls do not write this insertion or deletion in another way."
        chromosomes = list(self.table.coverage.positions)
        chromosome = (
            name.chromosome if isinstance(name, Site) else chromosomes[0] if len(chromosomes) == 1 else None
        )
        return Match("absent", Group(0, self.people, note), chromosome=chromosome)
