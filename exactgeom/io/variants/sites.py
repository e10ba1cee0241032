"""A variant on the genome: its chromosome, its position and its alleles."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from exactgeom.io.reading.cells import is_missing

__all__ = ["CHROMOSOME", "UNKNOWN_BASE", "Site", "chromosome_name", "site_of_cells"]

CHROMOSOME = r"(?:NC_012920|(?:CHR|NC_0000)?0?(?:\d\d?|XY|X|Y|MT|M))(?:\.\d+)?"
"""The pattern of a human chromosome's name, in upper case."""
UNKNOWN_BASE = "N"

_NUMBERED = {"23": "X", "24": "Y", "25": "X", "XY": "X", "26": "M", "MT": "M", "NC_012920": "M"}
"""RefSeq and PLINK number these chromosomes. PLINK's 25, or XY, is the part that X shares with Y."""
_BASES = re.compile("[ACGTN]*")
_POSITION = re.compile(r"(\d{1,12})(?:\.0)?", re.ASCII)


class Site(NamedTuple):
    """The bases `reference`, which start at `position`, are replaced by `alternate`.

    Either allele may be empty, and an insertion then stands before its position. Two spellings are of the same
    variant if they have the same `key`. In a repeat, that misses those that only the reference sequence shows.

    >>> Site("1", 100, "CA", "C").key == Site("1", 99, "GCAT", "GCT").key == Site("1", 101, "A", "").key
    True
    """

    chromosome: str
    position: int
    reference: str
    alternate: str

    def trimmed(self) -> Site:
        """The same variant without the bases that its alleles share, at their ends and then at their starts.

        In that order, an insertion or a deletion goes as far left as its alleles show that it can, as in a VCF.
        """
        chromosome, position, reference, alternate = self
        end, start, shorter = 0, 0, min(len(reference), len(alternate))
        while end < shorter and reference[-1 - end] == alternate[-1 - end]:
            end += 1
        while start < shorter - end and reference[start] == alternate[start]:
            start += 1
        return Site(
            chromosome, position + start, reference[start : -end or None], alternate[start : -end or None]
        )

    @property
    def key(self) -> str:
        """The bases that change and what replaces them, as VEP writes it. An insertion has the bases round it."""
        chromosome, first, reference, alternate = self.trimmed()
        if not reference:
            return f"{chromosome}:{first - 1}-{first}:+{alternate}"
        span = first if len(reference) == 1 else f"{first}-{first + len(reference) - 1}"
        return f"{chromosome}:{span}:{alternate or '-'}"

    @property
    def added_bases(self) -> int:
        """The change in length, which is negative for a deletion."""
        return len(self.alternate) - len(self.reference)

    @property
    def is_plain(self) -> bool:
        """Whether it is a substitution of one base, or only inserts bases, or only deletes them."""
        _, _, reference, alternate = self.trimmed()
        return len(reference) == len(alternate) == 1 or bool(reference) != bool(alternate)

    def reference_bases(self) -> Iterator[tuple[int, str]]:
        """Each position at which it says what the reference has, with that base."""
        return ((at, base) for at, base in enumerate(self.reference, self.position) if base != UNKNOWN_BASE)


def chromosome_name(text: str) -> str | None:
    """Read a cell that names a human chromosome.

    >>> [chromosome_name(text) for text in ("chr7", "23", "chrMT", "NC_000017.11", "seven")]
    ['7', 'X', 'M', '17', None]
    """
    text = text.strip().upper()
    if not re.fullmatch(CHROMOSOME, text, re.ASCII):
        return None
    name = text.partition(".")[0].removeprefix("CHR").removeprefix("NC_0000").lstrip("0")
    return _NUMBERED.get(name, name) or None


def site_of_cells(chromosome: str, position: str, reference: str, alternate: str) -> Site | None:
    """Read a position and two alleles, as VCF writes them or with `-` for no bases. Anything else gives None.

    ANNOVAR and MAF files put such an insertion at the base before it.

    >>> site_of_cells("1", "100", "-", "t").key == site_of_cells("1", "100", "C", "CT").key
    True
    """
    number = _POSITION.fullmatch(position.strip())
    alleles = [allele.strip().upper() for allele in (reference, alternate)]
    reference, alternate = ("" if allele == "-" else allele for allele in alleles)
    is_blank = any(allele != "-" and is_missing(allele) for allele in alleles)  # NA would pass for two bases.
    if not number or is_blank or reference == alternate or not _BASES.fullmatch(reference + alternate):
        return None
    return Site(chromosome, int(number[1]) + (not reference), reference, alternate)
