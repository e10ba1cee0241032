"""Where a transcript lies on the genome, as far as variants that are named on both show it."""

from bisect import bisect_left
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from exactgeom.io.variants.hgvs import Change, Edit, Place
from exactgeom.io.variants.sites import Site

__all__ = ["TranscriptMap"]


class _Landmark(NamedTuple):
    """A base that is known on both. `strand` is 1 if the transcript runs with the genome, and else -1."""

    place: Place
    chromosome: str
    position: int
    strand: int

    @property
    def locus(self) -> tuple[str, int]:
        return self.chromosome, self.position


def _place_between(one: _Landmark, other: _Landmark, position: int) -> Place | None:
    """The place of a position between two landmarks, if no intron or stop codon lies between them unseen."""
    first, last = sorted((one, other))
    start, end = first.place, last.place
    if (first.chromosome, first.strand, start.is_after_stop) != (
        last.chromosome,
        last.strand,
        end.is_after_stop,
    ):
        return None
    if (last.position - first.position) * first.strand != end.rough_position - start.rough_position:
        return None
    rough = start.rough_position + (position - first.position) * first.strand
    base = rough
    if end.intron_offset > 0:
        base = min(base, end.base)
    if start.intron_offset < 0:
        base = max(base, start.base)
    return Place(start.is_after_stop, base, rough - base)


class TranscriptMap:
    """The stretches of one transcript that lie between two substitutions whose sites are known.

    Two landmarks that are as far apart on the genome as on the transcript have no whole intron between them, so
    each base between them is placed exactly. No other base is placed.
    """

    def __init__(self, variants: Iterable[tuple[Site, Change]]) -> None:
        landmarks = set()
        for written, change in variants:
            site = written.trimmed()
            if change.edit.kind == "sub" and len(site.reference) == len(site.alternate) == 1:
                strand = 1 if change.edit.inserted == site.alternate else -1
                landmarks.add(_Landmark(change.first, site.chromosome, site.position, strand))
        self._by_place = sorted(landmarks)
        self._by_locus = sorted(landmarks, key=attrgetter("locus"))

    def _at_locus(self, chromosome: str, position: int) -> _Landmark | None:
        landmarks = self._by_locus
        after = bisect_left(landmarks, (chromosome, position), key=attrgetter("locus"))
        if after < len(landmarks) and landmarks[after].locus == (chromosome, position):
            return landmarks[after]
        if not 0 < after < len(landmarks) or landmarks[after].chromosome != chromosome:
            return None
        place = _place_between(landmarks[after - 1], landmarks[after], position)
        return _Landmark(place, chromosome, position, landmarks[after].strand) if place else None

    def _at_place(self, place: Place) -> _Landmark | None:
        after = bisect_left(self._by_place, place, key=attrgetter("place"))
        if after == len(self._by_place):
            return None
        known, chromosome, position, strand = self._by_place[after]
        position += (place.rough_position - known.rough_position) * strand
        found = self._at_locus(chromosome, position)
        # The way back fails for a place in an intron that the transcript does not have.
        return found if found and found.place == place else None

    def change_of(self, written: Site) -> Change | None:
        """The variant on the transcript, if both its ends are placed. It is not moved along a repeat."""
        site = written.trimmed()
        positions = site.position - (not site.reference), site.position + max(len(site.reference) - 1, 0)
        first, last = (self._at_locus(site.chromosome, position) for position in positions)
        if not (first and last):
            return None
        edit = Edit.replacing(site.reference, site.alternate)
        start, end = sorted((first.place, last.place))
        return Change("", start, end, edit if first.strand > 0 else edit.on_other_strand())

    def site_of(self, change: Change) -> Site | None:
        """The change on the genome, if both its ends are placed and no intron lies between them."""
        first, last = self._at_place(change.first), self._at_place(change.last)
        if not (first and last and _place_between(first, last, first.position)):
            return None
        edit = change.edit if first.strand > 0 else change.edit.on_other_strand()
        return edit.site(first.chromosome, *sorted((first.position, last.position)))
