"""Whether a table of controls would list a variant if anybody carried it. Only then does its absence mean anything."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from operator import itemgetter

from ps4.cohorts.variants import Change, Place, Site

__all__ = ["Coverage"]

MARGIN = 75
"""The browser's export of a gene has only the variants within so many bases of a coding exon."""
DENSE_ROWS = 100
"""A table with fewer rows is an excerpt, whose gaps do not show what its source covers."""
_SHIFT = 10
"""In a repeat, one insertion or deletion can be written at several places. So many bases are allowed for that."""


def _has_between(positions: list[int], first: int, last: int) -> bool:
    return bisect_right(positions, last) > bisect_left(positions, first)


class Coverage:
    """The places of a table's variants, each as its site, its coding change if it has one, and its transcript."""

    def __init__(self, variants: Iterable[tuple[Site, Change | None, str]], main_transcript: str) -> None:
        self.positions: dict[str, list[int]] = defaultdict(list)
        self._on_other_transcripts: list[int] = []
        self._landmarks: list[tuple[Place, int]] = []
        self._indel_sites: dict[int, list[int]] = defaultdict(list)
        self._indel_changes: dict[int, list[int]] = defaultdict(list)
        for site, change, transcript in sorted(variants, key=itemgetter(0)):
            self.positions[site.chromosome].append(site.position)
            if site.added_bases:
                self._indel_sites[site.added_bases].append(site.position)
            if transcript != main_transcript:
                self._on_other_transcripts.append(site.position)
            elif change and change.substituted:
                self._landmarks.append((change.span[0], site.position))
            elif change and site.added_bases:
                self._indel_changes[site.added_bases].append(change.span[0].rough_position)
        for positions in (
            self._on_other_transcripts,
            *self._indel_sites.values(),
            *self._indel_changes.values(),
        ):
            positions.sort()
        self._landmarks.sort()
        self.is_dense = sum(map(len, self.positions.values())) >= DENSE_ROWS

    def has_lookalike(self, name: Site | Change) -> bool:
        """Whether an insertion or a deletion of the same length is close by. It may be this one, written otherwise."""
        if isinstance(name, Site):
            others, at = self._indel_sites.get(name.added_bases, []), name.position
        else:
            others, at = self._indel_changes.get(name.added_bases, []), name.span[0].rough_position
        reach = _SHIFT + abs(name.added_bases)
        return _has_between(others, at - reach, at + reach)

    def has_site(self, site: Site) -> bool:
        """Whether the table has variants close by on both sides."""
        positions, at = self.positions.get(site.chromosome, []), site.position
        if not self.is_dense:
            return bool(positions)
        return _has_between(positions, at - MARGIN, at) and _has_between(positions, at, at + MARGIN)

    def has_change(self, change: Change) -> bool:
        """Whether a change on the main transcript would be listed under that name.

        The browser names each variant on the transcript where it does most harm. So the change is placed between
        its neighbours, and is in doubt if any variant there is named on another transcript.
        """
        first, last = change.span
        if max(first.distance_from_coding_exon, last.distance_from_coding_exon) > MARGIN:
            return False
        before = bisect_left(self._landmarks, first, key=itemgetter(0)) - 1
        after = bisect_right(self._landmarks, last, key=itemgetter(0))
        if before < 0 or after == len(self._landmarks):
            return not self.is_dense
        start, end = sorted((self._landmarks[before][1], self._landmarks[after][1]))
        shift = 0 if change.substituted else _SHIFT
        return not _has_between(self._on_other_transcripts, start - shift, end + shift)
