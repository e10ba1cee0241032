"""Whether a variant that the controls do not list is absent from them. It is so only if every test here is passed."""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from exactgeom.io.variants.hgvs import Place
from exactgeom.io.variants.sites import UNKNOWN_BASE, Site
from ps4.batch.joining.index import ControlIndex
from ps4.batch.joining.kinds import Kinds
from ps4.batch.joining.sources import ControlRow

__all__ = ["Absence", "NotCoveredError"]

MARGIN = 75
"""The browser's export of a gene has only the variants within so many bases of a coding exon."""
LONGEST_INDEL = 49
"""gnomAD keeps longer ones with its structural variants, which are not in these tables."""
_SHIFT = 10
"""One insertion or deletion can be written at several places. So many bases are always allowed for that."""
_LONGEST_REPEAT = 200


class NotCoveredError(Exception):
    """The controls do not show that a variant is absent. The message says why, and what to do."""


def _site(row: ControlRow) -> Site:
    assert row.site is not None
    return row.site


def _position(row: ControlRow) -> int:
    return _site(row).position


def _between(rows: Sequence[ControlRow], first: int, last: int) -> Sequence[ControlRow]:
    return rows[bisect_left(rows, first, key=_position) : bisect_right(rows, last, key=_position)]


def _ends(site: Site) -> tuple[int, int]:
    """The first and the last base of a trimmed site. An insertion has the two that it lies between."""
    if not site.reference:
        return site.position - 1, site.position
    return site.position, site.position + len(site.reference) - 1


class Absence:
    """The listed sites of each chromosome in order, and what each table shows of the kinds that it lists."""

    def __init__(self, index: ControlIndex) -> None:
        self._index = index
        self._kinds = {
            source: Kinds(list(rows)) for source, rows in groupby(index.rows, attrgetter("source"))
        }
        self._listed: dict[str, list[ControlRow]] = defaultdict(list)
        self._longer_changes: dict[str, list[Site]] = defaultdict(list)
        for row in sorted((row for row in index.rows if row.site), key=_position):
            site = _site(row).trimmed()
            self._listed[site.chromosome].append(row)
            if site.added_bases or not site.is_plain:
                insort(self._longer_changes[site.chromosome], site)

    def is_whole(self, row: ControlRow) -> bool:
        """Whether a row's table is long enough to show which kinds of variant it lists."""
        return self._kinds[row.source].is_whole

    def _neighbours(self, site: Site) -> Sequence[ControlRow]:
        """The rows at the variant's own bases, or else those at the nearest site on each side."""
        rows, (first, last) = self._listed.get(site.chromosome, []), _ends(site)
        before, after = _between(rows, first - MARGIN, first), _between(rows, last, last + MARGIN)
        if not (before and after):
            raise NotCoveredError(
                f"they list no variant within {MARGIN} bases on one side, so they may not cover its place; "
                "check the build, and look the variant up"
            )
        return _between(rows, first, last) or _between(rows, _position(before[-1]), _position(after[0]))

    def _places(self, site: Site) -> tuple[list[Place], str]:
        """The places of the variant's ends on a transcript, and its new bases on that transcript's strand.

        Listed sites on both sides may belong to two exons, with bases between them that no export lists.
        """
        maps = self._index.maps
        for transcript, _ in self._index.transcripts.most_common():
            change = maps[transcript].change_of(site) if transcript in maps else None
            if change and all(end.distance_from_coding_exon <= MARGIN for end in (change.first, change.last)):
                return [change.first, change.last], change.edit.inserted
        if maps:
            raise NotCoveredError(
                f"it is not shown to lie within {MARGIN} bases of a coding exon, where an export ends; look it up"
            )
        return [], ""

    def _repeat_round(self, indel: Site) -> tuple[int, int]:
        """The stretch in which a trimmed indel could also be written, as far as the known bases allow."""
        unit, references = indel.reference or indel.alternate, self._index.references

        def last_fitting(step: int) -> int:
            for offset in range(min(step, 0), step * _LONGEST_REPEAT, step):
                expected = unit[offset % len(unit)]
                if references.get((indel.chromosome, indel.position + offset), expected) != expected:
                    return indel.position + offset - step
            return indel.position + step * _LONGEST_REPEAT

        return last_fitting(-1), last_fitting(1)

    def _check_spelling(self, site: Site) -> None:
        """Refuse a variant that a listed one may be, or may include, under another spelling."""
        first, last = _ends(site)
        reach = _LONGEST_REPEAT + LONGEST_INDEL
        others, position = self._longer_changes[site.chromosome], attrgetter("position")
        for other in others[
            bisect_left(others, first - reach, key=position) : bisect_right(
                others, last + reach, key=position
            )
        ]:
            start, end = _ends(other)
            if start <= last and first <= end and not other.is_plain:
                raise NotCoveredError("they list a change of several bases that may include it; look it up")
            if site.added_bases and other.added_bases == site.added_bases and other.is_plain:
                shift, (left, right) = _SHIFT + abs(site.added_bases), self._repeat_round(other)
                if min(start - shift, left) <= last and first <= max(end + shift, right + 1):
                    raise NotCoveredError(
                        "they have an insertion or deletion of this length close by, which may be this one; "
                        "give its position and alleles as gnomAD writes them"
                    )

    def covering_rows(self, written: Site) -> Sequence[ControlRow]:
        """The rows whose people were tested at the variant's place, if it is shown to be absent."""
        site = written.trimmed()
        if not site.is_plain or (not site.added_bases and site.alternate == UNKNOWN_BASE):
            raise NotCoveredError(
                "gnomAD lists a change of several bases as separate variants; look those up, and their co-occurrence"
            )
        if abs(site.added_bases) > LONGEST_INDEL:
            raise NotCoveredError(
                f"a change of over {LONGEST_INDEL} bases is a structural variant; look it up as one"
            )
        neighbours = self._neighbours(site)
        places, new_base = self._places(site)
        self._check_spelling(site)
        for source in {row.source for row in neighbours}:
            if cause := self._kinds[source].why_unlisted(site, places, new_base):
                raise NotCoveredError(cause)
        return neighbours
