"""The names of variants, in one spelling each, so that two tables can be joined on them."""

import re
from typing import NamedTuple

__all__ = ["Change", "Place", "Site", "chromosome_name", "chromosome_of", "parse_change", "parse_site"]

_CHROMOSOME = r"(?:CHR|NC_0000)?0?(\d\d?|XY|X|Y|MT|M)(?:\.\d+)?"
_NUMBERED = {"23": "X", "24": "Y", "25": "X", "XY": "X", "26": "M", "MT": "M"}
"""RefSeq and PLINK number these chromosomes. PLINK's 25, or XY, is the part that X shares with Y."""
_STARTS_WITH_LOCUS = re.compile(rf"{_CHROMOSOME}[-:_ ]+(?:[GM]\.)?\d{{3}}")
_SITE = re.compile(rf"{_CHROMOSOME}[-:_ ]+(?:G\.)?(\d+)[-:_ ]*([ACGT]+)[-:_/> ]+([ACGT]+)")
_PLACE = r"[-*]?\d+(?:[-+]\d+)?"
_CODING = re.compile(
    rf"c\.({_PLACE}(?:_{_PLACE})?)(?:([ACGT]>[ACGT])|(dup|inv)[ACGT\d]*|(?:(del)[ACGT\d]*)?(?:(ins)([ACGT]+))?)",
    re.IGNORECASE,
)
_AMINO_ACID = "(?:Ala|Arg|Asn|Asp|Cys|Gln|Glu|Gly|His|Ile|Leu|Lys|Met|Phe|Pro|Ser|Thr|Trp|Tyr|Val|Ter)"
_PROTEIN = re.compile(rf"p\.\(?({_AMINO_ACID}\d+)({_AMINO_ACID}|\*)\)?")


class Site(NamedTuple):
    """A variant by its position and alleles."""

    chromosome: str
    position: int
    reference: str
    alternate: str

    @property
    def added_bases(self) -> int:
        """The change in length, which is negative for a deletion."""
        return len(self.alternate) - len(self.reference)


class Place(NamedTuple):
    """A base of a transcript, as HGVS numbers it. Places sort in the transcript's order."""

    is_after_stop: bool
    base: int
    intron_offset: int = 0

    @property
    def rough_position(self) -> int:
        """Two places in or beside one exon are as far apart as these numbers are."""
        return self.base + self.intron_offset

    @property
    def distance_from_coding_exon(self) -> int:
        untranslated = self.base if self.is_after_stop else max(0, -self.base)
        return untranslated + abs(self.intron_offset)


class Change(NamedTuple):
    """A variant in HGVS. `sequence` is the transcript or gene before the colon, without a version, if any."""

    sequence: str
    text: str

    @property
    def substituted(self) -> tuple[str, str] | None:
        """The place of a substitution, and the base or the amino acid that the reference has there."""
        if found := re.fullmatch(r"(c\..*)([ACGT])>[ACGT]", self.text):
            return found[1], found[2]
        found = re.match(r"p\.(\D+)(\d+)", self.text)
        return (f"p.{found[2]}", found[1]) if found else None

    @property
    def span(self) -> tuple[Place, Place]:
        """The first and the last base of the change, or of its codon."""
        found = re.findall(r"(\*?)(-?\d+)([-+]\d+)?", self.text)
        places = [Place(bool(star), int(base), int(offset or 0)) for star, base, offset in found]
        if self.text.startswith("p."):
            return Place(False, 3 * places[0].base - 2), Place(False, 3 * places[0].base)
        return places[0], places[-1]

    @property
    def added_bases(self) -> int:
        """The change in length, which is negative for a deletion."""
        first, last = self.span
        length, inserted = last.rough_position - first.rough_position + 1, len(self.text.partition("ins")[2])
        if "dup" in self.text:
            return length
        return inserted - length if "del" in self.text else inserted


def chromosome_name(text: str) -> str | None:
    """Read a cell that names a chromosome.

    >>> [chromosome_name(text) for text in ("chr7", "23", "chrMT", "seven")]
    ['7', 'X', 'M', None]
    """
    found = re.fullmatch(_CHROMOSOME, text.strip().upper())
    return _NUMBERED.get(found[1], found[1]) if found else None


def chromosome_of(name: str) -> str | None:
    """Return the chromosome with which a variant's name begins, if it does.

    >>> [chromosome_of(name) for name in ("X-31121761-C-G", "NC_000024.10:g.2787412del", "c.68_69del")]
    ['X', 'Y', None]
    """
    found = _STARTS_WITH_LOCUS.match(name.strip().upper())
    return chromosome_name(found[1]) if found else None


def parse_site(text: str) -> Site | None:
    """Read a position and alleles. Bases that both alleles share are trimmed, but for the one that VCF keeps.

    >>> parse_site("chr17:g.43045606C>G") == parse_site("17-43045605-ACT-AGT")
    True
    """
    found = _SITE.fullmatch(text.strip().upper())
    if not found:
        return None
    position, reference, alternate = int(found[2]), found[3], found[4]
    while min(len(reference), len(alternate)) > 1 and reference[-1] == alternate[-1]:
        reference, alternate = reference[:-1], alternate[:-1]
    while min(len(reference), len(alternate)) > 1 and reference[0] == alternate[0]:
        position, reference, alternate = position + 1, reference[1:], alternate[1:]
    return Site(_NUMBERED.get(found[1], found[1]), position, reference, alternate)


def parse_change(text: str) -> Change | None:
    """Read a coding change, or a substitution of one amino acid. Deleted and duplicated bases are dropped.

    >>> parse_change("NM_007294.4(BRCA1):c.68_69delAG (p.Glu23fs)")
    Change(sequence='NM_007294', text='c.68_69del')
    """
    sequence, _, change = text.strip().rpartition(":")
    sequence = re.split(r"[.(]", sequence.strip().upper())[0]
    change = re.sub(r"(?<=\S)[\s,;]*\(?p\..*", "", change.strip()).replace(" ", "")
    if found := _PROTEIN.fullmatch(change):
        return Change(sequence, f"p.{found[1]}{found[2].replace('*', 'Ter')}")
    found = _CODING.fullmatch(change)
    if not found or not any(found.groups()[1:]):
        return None
    place, substitution, repeat_or_inversion, deletion, insertion, bases = found.groups("")
    kind = (repeat_or_inversion + deletion + insertion).lower()
    return Change(sequence, f"c.{place}{substitution.upper()}{kind}{bases.upper()}")
