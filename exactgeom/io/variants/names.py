"""A variant's name, in any of the ways that people write one."""

import re
from collections.abc import Iterable

from exactgeom.errors import InputError
from exactgeom.io.variants.hgvs import Change, ProteinChange, parse_coding, parse_edit, parse_protein
from exactgeom.io.variants.sites import CHROMOSOME, Site, chromosome_name, site_of_cells

__all__ = ["Name", "build_of", "chromosome_among", "chromosome_of", "parse_name", "transcript_of"]

type Name = Site | Change | ProteinChange

_STARTS_WITH_LOCUS = re.compile(rf"({CHROMOSOME})(?:[-:_ ]+\d{{3}}|[-:_ ]+[GM]\.\d)", re.ASCII)
_MITOCHONDRIAL = re.compile(r"(?:^|[\s:(])M\.\d", re.ASCII)
_SPDI = re.compile(r"(NC_\d+\.\d+):(\d{1,12}):([ACGT]*):([ACGT]*)", re.ASCII)
_ALLELES = re.compile(rf"({CHROMOSOME})[-:_ ]+(\d+)[-:_ ]*([ACGT]+|-)[-:_/> ]+([ACGT]+|-)", re.ASCII)
_GENOMIC = re.compile(rf"(?:({CHROMOSOME})[-:_ ]+[GM]|M)\.(\d{{1,12}})(?:_(\d{{1,12}}))?(\D.*)", re.ASCII)
_ON_A_TRANSCRIPT = re.compile(r"(?:(.*?)[\s:])?\(?([cp])\.\s*(.*)", re.IGNORECASE | re.DOTALL)
_PROTEIN_REMARK = re.compile(r"[\s,;(]+p\..*", re.DOTALL)
_TRANSCRIPT = re.compile(r"(?<![A-Z])(?:[NX][MRP]_?\d+|ENS[TP]\d+|LRG_\d+(?:T\d+)?|CCDS\d+|UC\d{3}[A-Z]{3})")
_SEQUENCE = re.compile(r"N[CG]_|EXON\d")
_WORD = re.compile(r"[A-Z][\w-]*")
_ACCESSION = re.compile(r"NC_0000(\d\d)\.(\d\d?)\b", re.ASCII)
_GRCH37_VERSIONS = (10, 11, 11, 11, 9, 11, 13, 10, 11, 10, 9, 11, 10, 8, 9, 9, 10, 9, 9, 10, 8, 10, 10, 9)
"""The version of each chromosome's RefSeq accession in GRCh37. That in GRCh38 is one more."""
_BUILDS = {
    "GRCh37": re.compile(r"GRCH ?37|HG19|(?<![A-Z])B37"),
    "GRCh38": re.compile(r"GRCH ?38|HG38|(?<![A-Z])B38"),
}
_LONGEST_NAME = 10_000


def transcript_of(text: str) -> str:
    """The accession of the transcript that a text names, without its version; or else the empty text.

    >>> transcript_of("NC_000017.11(NM_007294.4)"), transcript_of("BRCA1")
    ('NM_007294', '')
    """
    found = _TRANSCRIPT.search(text.upper())
    return found[0] if found else ""


def build_of(text: str) -> str | None:
    """The build of the human genome that a name, a title or a header states: "GRCh37" or "GRCh38".

    >>> build_of("NC_000017.10:g.41197709G>C"), build_of("pos_hg38"), build_of("17-41197709-G-C")
    ('GRCh37', 'GRCh38', None)
    """
    text = text.upper()
    if (found := _ACCESSION.search(text)) and 1 <= int(found[1]) <= len(_GRCH37_VERSIONS):
        return {0: "GRCh37", 1: "GRCh38"}.get(int(found[2]) - _GRCH37_VERSIONS[int(found[1]) - 1])
    builds = [build for build, pattern in _BUILDS.items() if pattern.search(text)]
    return builds[0] if len(builds) == 1 else None


def chromosome_of(name: str) -> str | None:
    """The chromosome that a variant's name shows, if it does.

    >>> [chromosome_of(name) for name in ("X-31121761-C-G", "MT-TL1 m.3243A>G", "c.68_69del")]
    ['X', 'M', None]
    """
    name = name.strip().upper()
    if found := _STARTS_WITH_LOCUS.match(name):
        return chromosome_name(found[1])
    return "M" if _MITOCHONDRIAL.search(name) else None


def chromosome_among(cells: Iterable[str], names: Iterable[str]) -> str | None:
    """The chromosome that some cells give and some variants' names show. Two different ones are an error."""
    found = {*map(chromosome_name, cells), *map(chromosome_of, names)} - {None}
    if len(found) > 1:
        raise InputError(f"the variant is put on chromosomes {' and '.join(sorted(map(str, found)))}")
    return found.pop() if found else None


def _parse_site(text: str) -> Site | None:
    if (found := _SPDI.fullmatch(text)) and (chromosome := chromosome_name(found[1])):
        return Site(chromosome, int(found[2]) + 1, found[3], found[4])  # SPDI counts from 0.
    if (found := _ALLELES.fullmatch(text)) and (chromosome := chromosome_name(found[1])):
        return site_of_cells(chromosome, found[2], found[3], found[4])
    if (found := _GENOMIC.fullmatch(text)) and (chromosome := chromosome_name(found[1] or "M")):
        first, last = int(found[2]), int(found[3] or found[2])
        edit = parse_edit(found[4].replace(" ", ""), last - first + 1)
        return edit.site(chromosome, first, last) if edit else None
    return None


def parse_name(text: str) -> Name | None:
    """Read a position with its alleles, SPDI, or HGVS. A name that contradicts itself is an error.

    >>> parse_name("chr17:g.43045606C>G").key == parse_name("17-43045605-ACT-AGT").key
    True
    >>> change = parse_name("NM_007294.4(BRCA1):c.68_69delAG (p.Glu23fs)")
    >>> change.transcript, change.first.base, change.edit
    ('NM_007294', 68, Edit(kind='del', bases='AG', inserted=''))
    """
    text = text.strip()
    if len(text) > _LONGEST_NAME:
        return None
    if site := _parse_site(text.upper()):
        return site
    found = _ON_A_TRANSCRIPT.fullmatch(text)
    if not found:
        return None
    prefix = (found[1] or "").upper()
    name: Change | ProteinChange | None
    if found[2].lower() == "p":
        name = parse_protein(transcript_of(prefix), found[3].replace(" ", ""))
    else:
        name = parse_coding(transcript_of(prefix), _PROTEIN_REMARK.sub("", found[3]).replace(" ", ""))
    if name is None or not prefix:
        return name
    words = (word for word in _WORD.findall(prefix) if not (_TRANSCRIPT.match(word) or _SEQUENCE.match(word)))
    return name._replace(gene=next(words, ""))
