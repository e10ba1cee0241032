"""One table of controls: a gnomAD browser export, a sites VCF, or any table with the usual columns."""

import re
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from copy import replace
from pathlib import PurePath
from typing import NamedTuple

from exactgeom.errors import InputError, option, quoted
from exactgeom.io.reading.cells import cell_text, is_missing, key
from exactgeom.io.reading.grids import LINE
from exactgeom.io.reading.sources import Stream, is_file, open_stream
from exactgeom.io.reading.tables import Table, read_table
from exactgeom.io.variants.columns import TITLES
from exactgeom.io.variants.hgvs import Change, ProteinChange
from exactgeom.io.variants.names import Name, build_of, parse_name, transcript_of
from exactgeom.io.variants.sites import Site, chromosome_name, site_of_cells
from exactgeom.io.variants.vcf import is_vcf, vcf_table
from ps4.batch.columns import COUNT_TITLES, Finder, GroupColumns, InputColumn, find_group
from ps4.batch.locus import find_loci, site_columns
from ps4.batch.settings import Settings
from ps4.batch.source import Source
from ps4.cohorts.ancestries import ALL, ANCESTRIES, ancestry_code

__all__ = ["ControlColumns", "ControlRow", "ControlSource"]

_ALLELE_COUNTS = ("AC_Adj", "Allele Count", "AC", "AC_joint")
"""The best first: ExAC's AC counts the genotypes that failed its checks too."""
_OF_A_GROUP = re.compile(r"(?:Allele[ .]Count|AC_joint|AC)[ _.](.+)")
_NAMES = {
    "id": ("gnomAD ID", "variant_id", "variant"),
    "coding": ("Transcript Consequence", "HGVSc", "HGVS"),
    "protein": ("Protein Consequence", "HGVSp"),
    "rsids": ("rsIDs", "rsID", "ID"),
    "transcript": ("Transcript",),
    "flags": ("Flags",),
    "consequence": ("VEP Annotation", "Annotation"),
    "not_shared": ("non_par", "nonpar"),
}
_SHARED_BY_X_AND_Y = {
    "GRCh37": (range(60_001, 2_699_521), range(154_931_044, 155_260_561)),
    "GRCh38": (range(10_001, 2_781_480), range(155_701_383, 156_030_896)),
}
"""The pseudoautosomal regions of X, of which everybody has two copies."""


class ControlColumns(NamedTuple):
    """Where the counts of one ancestry group stand. `males` are the columns of its males' AC and AN, if it has any."""

    group: GroupColumns
    males: tuple[InputColumn, InputColumn] | None


class ControlRow(NamedTuple):
    """A variant of the controls, under each name that it has. Its `cells` are those of its counts, by position."""

    source: ControlSource
    line: int
    cells: dict[int, str]
    site: Site | None
    change: Change | None
    protein: ProteinChange | None
    other_keys: tuple[Hashable, ...]
    """Its rsIDs, and its cells in the columns that are joined on."""
    transcript: str
    chromosome: str | None
    is_pseudoautosomal: bool
    consequence: str
    failed_filters: str
    flags: str

    @property
    def place(self) -> str:
        return f"{self.source.table.name}, line {self.line}"


def _own_settings(settings: Settings) -> Settings:
    """The table of controls has no studies of its own, and the user's choices of other columns are not about it."""
    columns = {name: title for name, title in settings.columns.items() if "control" in name}
    chosen = {name: value for name, value in vars(settings).items() if "control" in name}
    chosen["shared_controls"] = False
    return Settings(**chosen, columns=columns, on=settings.on)


def _open(source: Source, settings: Settings) -> tuple[Table, str | None]:
    """Return the table, and its build if its file shows that."""
    data = open_stream(source.data, source.name) if is_file(source.data) else source.data  # type: ignore[arg-type]
    if isinstance(data, Stream) and is_vcf(data):
        lines = re.findall(rb"(?m)^##(?:contig|reference)=.*", data.head[: 2**20])
        return vcf_table(data, with_annotations=False)[0], build_of(b" ".join(lines).decode("latin-1"))
    known = [*COUNT_TITLES, *_ALLELE_COUNTS, "Allele Number", "AN", *settings.controls, *settings.on]
    known += [
        *settings.columns.values(),
        *(title for titles in (TITLES | _NAMES).values() for title in titles),
    ]
    # The browser puts the release in the file's name.
    release = re.search(r"gnomAD_v(\d)|ExAC", PurePath(source.name).name)
    build = release and ("GRCh38" if int(release[1] or 1) > 2 else "GRCh37")
    return read_table(data, known, name=source.name), build


def _name_in(text: str) -> Name | None:
    with suppress(InputError):
        return parse_name(cell_text(text)) if text else None
    return None


class ControlSource:
    """An open table of controls. `ancestry` is the code of the group that is wanted, or None for each of them.

    Attributes
    ----------
    table : Table
    build : str or None
    counts : mapping of str to ControlColumns
        The columns of each group that is read, by its code.
    """

    def __init__(self, source: Source, settings: Settings, ancestry: str | None) -> None:
        self._is_stated, self._settings = settings.population is not None, _own_settings(settings)
        self.table, self.build = _open(source, self._settings)
        titles = self.table.titles
        self._groups = {
            ancestry_code(found[1]): title for title in titles if (found := _OF_A_GROUP.fullmatch(title))
        }
        self._groups |= {ancestry_code(title[3:]): title for title in titles if title.startswith("AC_")}
        if "ami" in self._groups:  # gnomAD has had this group since its version 3.
            self.build = self.build or "GRCh38"
        codes = [ancestry] if ancestry else [code for code in self._groups if code in ANCESTRIES]
        if not codes:
            raise self.no_such_group(str(settings.population))
        self.counts = {code: self._count_columns(code, is_alone=len(codes) == 1) for code in codes}

    def _group_names(self) -> str:
        known = [code for code in self._groups if code in ANCESTRIES] or list(self._groups)[:20]
        return (
            ", ".join(
                f"{code} ({ANCESTRIES[code][0]})" if code in ANCESTRIES else quoted(code) for code in known
            )
            or "none"
        )

    def no_such_group(self, name: str) -> InputError:
        return InputError(
            f"{self.table.name}: {option('population')} {quoted(name)} is not here; it has {self._group_names()}"
        )

    def _count_title(self, code: str) -> str | None:
        """The title of a group's allele count, or None if the usual search is to find the column."""
        is_named = bool(self._settings.controls) or "controls" in self._settings.columns
        if is_named and code != ALL:
            raise InputError(f"give {option('population')} or {option('controls')}, not both")
        if not (is_named or self._is_stated) and self._groups.keys() & ANCESTRIES.keys():
            raise InputError(
                f"{self.table.name}: say which ancestry the patients have with {option('population')}, since a variant "
                "that is common in one ancestry looks pathogenic against all of them. Give a column of ancestries, "
                f"or 'all', or one of {self._group_names()}"
            )
        if code == ALL:
            found = (self.table.titles[i] for title in _ALLELE_COUNTS for i in self.table.matching([title]))
            return None if is_named else next(found, None)
        if code not in self._groups:
            raise self.no_such_group(code)
        return self._groups[code]

    def _count_columns(self, code: str, is_alone: bool) -> ControlColumns:
        title = self._count_title(code)
        settings = replace(self._settings, controls=[title]) if title else self._settings
        finder = Finder(self.table, settings, suffix="" if is_alone else f"_{code}")
        group = find_group(finder, "controls", typed_sizes=False)
        for males in ("XY", "male") if title else ():
            pair = [finder.candidates([f"{start}{str(title)[2:]}_{males}"]) for start in ("AC", "AN")]
            if all(pair):
                alleles, total = pair[0][0].number, pair[1][0].number
                return ControlColumns(
                    group, (finder.use("male_controls", alleles), finder.use("total_males", total))
                )
        return ControlColumns(group, None)

    def _is_pseudoautosomal(self, site: Site | None, flags: str, not_shared: str) -> bool:
        if site is None or site.chromosome != "X":
            return False
        regions = _SHARED_BY_X_AND_Y.get(self.build or "", ())
        return (
            "par" in flags.split(",")
            or not_shared == "0"
            or any(site.position in region for region in regions)
        )

    def _failed_filters(self, cells: dict[int, str], positions: Sequence[int]) -> str:
        failed = [i for i in positions if not is_missing(cells[i]) and cells[i].strip().upper() != "PASS"]
        return "; ".join(f"{self.table.titles[i]}: {cells[i].strip()}" for i in failed)

    def rows(self) -> Iterator[ControlRow]:
        """Read the table, once."""
        table, finder = self.table, Finder(self.table, self._settings)
        counted = table.used_positions()
        loci, sites = find_loci(finder), [column.number for column in site_columns(finder)]
        columns = {kind: table.matching(titles) for kind, titles in _NAMES.items()}
        joined = [table.matching([title]) for title in self._settings.on]
        shared = [numbers[0] for numbers in joined] if all(joined) else []
        # The browser's joint filter says only that no exome has the variant.
        filters = table.matching(lambda title: key(title).startswith("filter") and "joint" not in key(title))
        naming = [*columns["id"], *columns["coding"], *columns["protein"], *shared[: len(shared) == 1]]
        others = [column.number for some in loci for column in some] + [
            i for some in columns.values() for i in some
        ]
        positions = sorted({*counted, *sites, *shared, *filters, *others})
        for block in table.blocks(positions):
            for line, texts in zip(block[LINE], block.select(map(str, positions)).iter_rows(), strict=True):
                cells = dict(zip(positions, texts, strict=True))
                transcript, flags, consequence, not_shared = (
                    next((cells[i].strip() for i in columns[kind] if not is_missing(cells[i])), "")
                    for kind in ("transcript", "flags", "consequence", "not_shared")
                )
                names: dict[type, Name] = {type(name): name for i in naming if (name := _name_in(cells[i]))}
                site, change, protein = names.get(Site), names.get(Change), names.get(ProteinChange)
                if sites and (chromosome := chromosome_name(cells[sites[0]])):
                    site = site_of_cells(chromosome, *(cells[i] for i in sites[1:])) or site
                assert isinstance(site, Site | None) and isinstance(change, Change | None)
                assert isinstance(protein, ProteinChange | None)
                keys: list[Hashable] = [
                    rsid for i in columns["rsids"] for rsid in re.findall(r"rs\d+", cells[i])
                ]
                yield ControlRow(
                    self,
                    line,
                    {i: cells[i] for i in counted},
                    site,
                    change,
                    protein,
                    (*keys, tuple(cell_text(cells[i]) for i in shared)) if shared else tuple(keys),
                    transcript_of(transcript)
                    or transcript.partition(".")[0]
                    or (change.transcript if change else ""),
                    site.chromosome if site else loci.chromosome(cells),  # type: ignore[arg-type]
                    self._is_pseudoautosomal(site, flags, not_shared),
                    consequence,
                    self._failed_filters(cells, filters),
                    flags,
                )
