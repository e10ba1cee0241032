"""A table of controls, such as a gnomAD browser export, indexed by every name that its variants have."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from copy import replace
from typing import NamedTuple

from exactgeom.errors import InputError, option, quoted
from exactgeom.io.reading.cells import cell_text, is_missing, key
from exactgeom.io.reading.records import Reading
from exactgeom.io.reading.tables import Table, read_table
from ps4.batch.columns import COUNT_TITLES, Finder, GroupColumns, InputColumn, find_group
from ps4.batch.coverage import Coverage
from ps4.batch.locus import SITE_TITLES, chromosome_columns, read_chromosome, site_columns
from ps4.batch.settings import Settings
from ps4.cohorts.variants import Change, Site, parse_change, parse_site

__all__ = ["ControlRow", "ControlTable"]

MAX_ROWS = 1_000_000

_ALLELE_COUNTS = ("Allele Count", "AC")
_POPULATIONS = {
    "afr": ("African/African American", "African/African-American", "African"),
    "ami": ("Amish",),
    "amr": ("Admixed American", "Latino/Admixed American", "Latino"),
    "asj": ("Ashkenazi Jewish",),
    "eas": ("East Asian",),
    "fin": ("European (Finnish)", "Finnish"),
    "mid": ("Middle Eastern",),
    "nfe": ("European (non-Finnish)", "non-Finnish European"),
    "oth": ("Remaining", "Remaining individuals", "Other", "rmi"),
    "sas": ("South Asian",),
}
_NAMES = {
    "id": ("gnomAD ID", "variant_id", "variant"),
    "coding": ("Transcript Consequence", "HGVSc", "HGVS"),
    "protein": ("Protein Consequence", "HGVSp"),
    "rsids": ("rsIDs", "rsID"),
}


class ControlRow(NamedTuple):
    """A variant of the controls. Its `cells` are only those that `group` reads, by their positions."""

    place: str
    cells: dict[int, str]
    group: GroupColumns
    decimal_comma: bool
    chromosome: str | None
    transcript: str
    failed_filters: str
    flags: str


def _allele_count_titles(table: Table, population: str | None) -> list[str]:
    """Return the titles that the allele count of a population may have."""
    if population is None or key(population) == "all":
        return list(_ALLELE_COUNTS)
    names: Sequence[str] = [population]
    for code, spellings in _POPULATIONS.items():
        if key(population) in map(key, (code, *spellings)):
            names = (code, *spellings)
    titles = [f"{start} {name}" for start in _ALLELE_COUNTS for name in names]
    if not table.matching(titles):
        found = filter(
            None, (re.fullmatch("(?:Allele[ .]Count|AC)[ _.](.+)", title) for title in table.titles)
        )
        known = ", ".join(quoted(match[1]) for match in found) or "none"
        raise InputError(
            f"{table.name}: {option('population')} {quoted(population)} is not here; it has {known}"
        )
    return titles


def _failed_filters(cells: Sequence[str], table: Table, positions: Sequence[int]) -> str:
    failed = [i for i in positions if not is_missing(cells[i]) and cells[i].strip().upper() != "PASS"]
    return "; ".join(f"{table.titles[i]}: {cells[i].strip()}" for i in failed)


class ControlTable:
    """The rows of one or more tables of controls, and what they show of the region that they cover.

    Attributes
    ----------
    rows : mapping
        The rows under each key: a `Site`, the text of a `Change`, an rsID, or the cells of the columns `on`.
    groups : list of GroupColumns
        The columns of counts in each table.
    readings : list of Reading
    references : mapping
        The base or amino acid that the reference has at each place where a variant shows it.
    main_transcript : str
        The transcript on which most rows are named.
    coverage : Coverage
    largest_total : int
        The greatest AN, or number of people, in any row.
    """

    def __init__(self, settings: Settings) -> None:
        self.rows: dict[Hashable, list[ControlRow]] = defaultdict(list)
        self.groups: list[GroupColumns] = []
        self.readings: list[Reading] = []
        self.references: dict[Hashable, str] = {}
        self.transcripts: Counter[str] = Counter()
        self._places: list[tuple[Site, Change | None, str]] = []
        self.kinds: set[str] = set()
        self.size = self.largest_total = 0
        # The table of controls has no studies of its own, and the user's choices of other columns are not about it.
        columns = {name: title for name, title in settings.columns.items() if "control" in name}
        chosen = {name: value for name, value in vars(settings).items() if "control" in name}
        chosen["shared_controls"] = False
        own = Settings(**chosen, columns=columns, on=settings.on, population=settings.population)
        known = [*COUNT_TITLES, *_ALLELE_COUNTS, "Allele Number", "AN", *settings.controls, *settings.on]
        known += [
            *columns.values(),
            *(title for titles in (SITE_TITLES | _NAMES).values() for title in titles),
        ]
        for source in settings.control_tables:
            self._read(read_table(source.data, known, name=source.name), own)
        if not self.size:
            raise InputError(f"{settings.control_tables[0].name}: the table of controls has no rows")
        self.main_transcript = max(self.transcripts, key=self.transcripts.__getitem__, default="")
        self.coverage = Coverage(self._places, self.main_transcript)

    def _read(self, table: Table, settings: Settings) -> None:
        finder = Finder(table, settings)
        counts = _allele_count_titles(table, settings.population)
        if settings.population is not None:
            if settings.controls or "controls" in settings.columns:
                raise InputError(f"give {option('population')} or {option('controls')}, not both")
            finder.settings = replace(settings, controls=[table.titles[table.require("controls", counts)]])
        group = find_group(finder, "controls", counts, typed_sizes=False)
        counted = set(finder.taken)
        loci = chromosome_columns(finder)
        sites = [column.number for column in site_columns(finder)]
        names = {kind: table.matching(titles) for kind, titles in _NAMES.items()}
        shared = [table.matching([title]) for title in settings.on]
        shared_numbers = [numbers[0] for numbers in shared] if shared and all(shared) else []
        filters = table.matching(lambda title: key(title).startswith("filter"))
        extras = [table.find("transcript", ["Transcript"]), table.find("flags", ["Flags"])]
        named = [
            *names["id"],
            *names["coding"],
            *names["protein"],
            *(shared_numbers[:1] if len(shared) == 1 else []),
        ]
        for row in table.rows():
            self.size += 1
            if self.size > MAX_ROWS:
                raise InputError(f"{table.name}: the controls are past the limit of {MAX_ROWS:,} variants")
            cells = row.cells
            transcript, flags = (
                "" if i is None or is_missing(cells[i]) else cells[i].strip() for i in extras
            )
            entry = ControlRow(
                f"{table.name}, line {row.line}",
                {i: cells[i] for i in counted},
                group,
                table.decimal_comma,
                read_chromosome(cells, loci),
                transcript.partition(".")[0],
                _failed_filters(cells, table, filters),
                flags,
            )
            texts = [cell_text(cells[i]) for i in named] + ["-".join(cells[i].strip() for i in sites)]
            keys: set[Hashable] = {
                found for text in texts if (found := parse_site(text) or parse_change(text))
            }
            keys.update(rsid for i in names["rsids"] for rsid in re.findall(r"rs\d+", cells[i]))
            if shared_numbers:
                keys.add(tuple(cell_text(cells[i]) for i in shared_numbers))
            self._add(entry, keys)
        self.groups.append(group)
        self.readings.append(table.reading())

    def _add(self, row: ControlRow, keys: set[Hashable]) -> None:
        coding = sorted(one for one in keys if isinstance(one, Change) and one.text.startswith("c."))
        row = row._replace(transcript=row.transcript or (coding[-1].sequence if coding else ""))
        if (
            isinstance(row.group.total, InputColumn)
            and (total := row.cells[row.group.total.number]).isdecimal()
        ):
            self.largest_total = max(self.largest_total, int(total[:15]))
        self.transcripts[row.transcript] += 1
        for one in {one._replace(sequence="") if isinstance(one, Change) else one for one in keys}:
            self.rows[one].append(row)
            if isinstance(one, Site):
                self.kinds.add("site")
                self._places.append((one, coding[0] if coding else None, row.transcript))
                self.references[one.chromosome, one.position] = one.reference[0]
            elif isinstance(one, Change):
                self.kinds.add(one.text[0])
                if one.substituted:
                    self.references[row.transcript, one.substituted[0]] = one.substituted[1]
            else:
                self.kinds.add("rsid" if isinstance(one, str) else "text")
