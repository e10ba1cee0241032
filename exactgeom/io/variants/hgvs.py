"""Changes as HGVS writes them: an edit between two places, on a transcript or on a protein."""

import re
from typing import NamedTuple

from exactgeom.errors import InputError
from exactgeom.io.variants.sites import UNKNOWN_BASE, Site

__all__ = [
    "AMINO_ACIDS",
    "Change",
    "Edit",
    "Place",
    "ProteinChange",
    "parse_coding",
    "parse_edit",
    "parse_protein",
]

MAX_SPAN = 100_000
"""A longer change is not spelled out as a `Site`."""

_EDIT = re.compile(
    r"(?P<old>[ACGT]+)>(?P<new>[ACGT]+)"
    r"|(?P<kind>DUP|INV|DEL)?(?:(?P<bases>[ACGT]+)|(?P<length>\d{1,9}))?(?:INS(?P<inserted>[ACGT]+))?",
    re.ASCII,
)
_PLACE = r"(\*?)(-?\d{1,9})([-+]\d{1,9})?"
_CODING = re.compile(rf"{_PLACE}(?:_{_PLACE})?(\D.*)", re.ASCII)
_COMPLEMENT = str.maketrans("ACGT", "TGCA")
AMINO_ACIDS = dict(
    zip(
        "ARNDCQEGHILKMFPSTWYV*X",
        "Ala Arg Asn Asp Cys Gln Glu Gly His Ile Leu Lys Met Phe Pro Ser Thr Trp Tyr Val Ter Ter".split(),  # noqa: SIM905
        strict=True,
    )
)
_AMINO_ACID = "|".join([*AMINO_ACIDS.values(), *map(re.escape, AMINO_ACIDS)])
_PROTEIN = re.compile(rf"({_AMINO_ACID})(\d{{1,9}})(\S+)", re.ASCII)


class Edit(NamedTuple):
    """What is done to some bases: "sub", "del", "dup", "ins", "delins" or "inv".

    `bases` are those that are replaced or copied, if the name gives them. `inserted` are the new ones.
    """

    kind: str
    bases: str = ""
    inserted: str = ""

    @classmethod
    def replacing(cls, old: str, new: str) -> Edit:
        if old and new:
            return cls("sub" if len(old) == len(new) == 1 else "delins", old, new)
        return cls("del" if old else "ins", old, new)

    def on_other_strand(self) -> Edit:
        bases, inserted = (text.translate(_COMPLEMENT)[::-1] for text in (self.bases, self.inserted))
        return Edit(self.kind, bases, inserted)

    def site(self, chromosome: str, first: int, last: int) -> Site | None:
        """The edit between two positions of the genome. Bases that its name does not give are UNKNOWN_BASE."""
        if last - first > MAX_SPAN:
            return None
        if self.kind == "ins":
            return Site(chromosome, last, "", self.inserted)
        bases = self.bases or UNKNOWN_BASE * (last - first + 1)
        if self.kind == "dup":
            # A stated copy stays beside its original, so that the reference can be checked.
            return (
                Site(chromosome, first, bases, bases * 2)
                if self.bases
                else Site(chromosome, first, "", bases)
            )
        if self.kind == "inv":
            return Site(chromosome, first, bases, self.on_other_strand().bases) if self.bases else None
        return Site(chromosome, first, bases, self.inserted)


def parse_edit(text: str, span: int | None) -> Edit | None:
    """Read what follows the places, which `span` so many bases if that is known. A contradiction is an error."""
    found = _EDIT.fullmatch(text.upper())
    if not found:
        return None
    kind, bases, inserted = (found["kind"] or "").lower(), found["bases"] or "", found["inserted"] or ""
    if found["old"]:
        kind, bases, inserted = "del", found["old"], found["new"]
    stated = len(bases) or int(found["length"] or 0)
    if not kind:
        if stated or not inserted:
            return None
        if span not in (2, None):
            raise InputError("an insertion must name the two bases that it lies between, as in c.100_101insA")
        return Edit("ins", "", inserted)
    if inserted and kind != "del":
        return None
    if span is not None and span < 1:
        raise InputError("its last position is before its first")
    if stated and span not in (stated, None):
        raise InputError(
            f"it gives {stated:,} bases, but its positions span {span:,}; give the first and the last"
        )
    if inserted:
        kind = "sub" if span == len(inserted) == 1 else "delins"
    return Edit(kind, bases, inserted)


class Place(NamedTuple):
    """A base of a transcript. Places sort in the transcript's order.

    `base` is as HGVS numbers it, but that c.-1 is 0 and c.-2 is -1, so that no number is skipped.
    """

    is_after_stop: bool
    base: int
    intron_offset: int = 0

    @property
    def rough_position(self) -> int:
        """Two places in or beside one exon, on one side of the stop codon, are as far apart as these numbers are."""
        return self.base + self.intron_offset

    @property
    def is_coding(self) -> bool:
        return not self.distance_from_coding_exon

    @property
    def distance_from_coding_exon(self) -> int:
        untranslated = self.base if self.is_after_stop else max(0, 1 - self.base)
        return untranslated + abs(self.intron_offset)


class Change(NamedTuple):
    """A change of a transcript's DNA. `transcript` has no version. It and `gene` are empty if the name gives none."""

    transcript: str
    first: Place
    last: Place
    edit: Edit
    gene: str = ""

    @property
    def key(self) -> tuple[Place, Place, str, str]:
        """It is the same for two spellings of one change on one transcript, with or without the old bases."""
        return self.first, self.last, self.edit.kind, self.edit.inserted


class ProteinChange(NamedTuple):
    """A change that starts at one amino acid. Several changes of DNA may give it."""

    transcript: str
    residue: int
    reference: str
    outcome: str
    gene: str = ""

    @property
    def key(self) -> tuple[int, str]:
        return self.residue, self.outcome


def _span(first: Place, last: Place) -> int | None:
    crosses_an_intron = first.base != last.base and (first.intron_offset > 0 or last.intron_offset < 0)
    if crosses_an_intron or first.is_after_stop != last.is_after_stop:
        return None if first < last else 0
    return last.rough_position - first.rough_position + 1


def _place(star: str, base: str, offset: str | None) -> Place:
    return Place(bool(star), int(base) + base.startswith("-"), int(offset or 0))


def parse_coding(transcript: str, text: str) -> Change | None:
    """Read what follows `c.`.

    >>> parse_coding("", "68_69delAG").key == parse_coding("", "68_69del").key
    True
    """
    found = _CODING.fullmatch(text)
    if not found:
        return None
    first = _place(*found.group(1, 2, 3))
    last = _place(*found.group(4, 5, 6)) if found[5] else first
    edit = parse_edit(found[7], _span(first, last))
    return Change(transcript, first, last, edit) if edit else None


def parse_protein(transcript: str, text: str) -> ProteinChange | None:
    """Read what follows `p.`, with amino acids in one letter or three.

    >>> parse_protein("", "(R502*)") == parse_protein("", "Arg502Ter")
    True
    """
    found = _PROTEIN.fullmatch(text.removeprefix("(").removesuffix(")"))
    if not found:
        return None
    reference, outcome = (AMINO_ACIDS.get(part, part) for part in found.group(1, 3))
    outcome = reference if outcome in ("=", "%3D") else outcome.replace("*", "Ter")
    return ProteinChange(transcript, int(found[2]), reference, outcome)
