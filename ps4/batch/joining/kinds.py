"""The kinds of variant that an export lists. The browser leaves out each kind that is not ticked, silently."""

from collections.abc import Sequence

from exactgeom.io.variants.consequences import term_of
from exactgeom.io.variants.hgvs import Place
from exactgeom.io.variants.sites import Site
from ps4.batch.joining.sources import ControlRow

__all__ = ["WHOLE_EXPORT_ROWS", "Kinds"]

WHOLE_EXPORT_ROWS = 100
"""A table with fewer rows is too short to show, by lacking a kind of variant, that the kind was left out."""

_LOSS, _MISSENSE, _SYNONYMOUS, _OTHER = "loss-of-function", "missense", "synonymous", "non-coding"
_CATEGORIES = {
    **dict.fromkeys(
        ("transcript_ablation", "splice_acceptor", "splice_donor", "stop_gained", "frameshift"), _LOSS
    ),
    **dict.fromkeys(
        ("stop_lost", "start_lost", "inframe_insertion", "inframe_deletion", "missense"), _MISSENSE
    ),
    "synonymous": _SYNONYMOUS,
}
"""The browser's four boxes. All other consequences are under the last."""
_BASES_OF_STOP_CODONS = ("T", "AG", "AG")


def _category(row: ControlRow) -> str | None:
    if row.consequence:
        return _CATEGORIES.get(term_of(row.consequence), _OTHER)
    if row.protein is None:
        return _OTHER if row.change and not row.change.first.is_coding else None
    if "Ter" in row.protein.outcome or "fs" in row.protein.outcome:
        return _LOSS
    return _SYNONYMOUS if row.protein.outcome == row.protein.reference else _MISSENSE


def _possible_categories(site: Site, places: Sequence[Place], new_base: str) -> set[str]:
    """Those that a variant may be in, given the places of its ends. `new_base` is on the transcript's strand."""
    if not places:
        return {_LOSS, _MISSENSE, _SYNONYMOUS, _OTHER}
    if not all(place.is_coding for place in places):
        is_by_an_exon = any(place.is_coding or 0 < abs(place.intron_offset) <= 2 for place in places)
        return {_LOSS, _OTHER} if is_by_an_exon else {_OTHER}
    if site.added_bases:
        return {_LOSS} if site.added_bases % 3 else {_MISSENSE}
    may_stop = new_base in _BASES_OF_STOP_CODONS[(places[0].base - 1) % 3]
    return {_MISSENSE, _SYNONYMOUS, _LOSS} if may_stop else {_MISSENSE, _SYNONYMOUS}


class Kinds:
    """What one table of controls shows of the variants that it would list."""

    def __init__(self, rows: Sequence[ControlRow]) -> None:
        self.is_whole = len(rows) >= WHOLE_EXPORT_ROWS
        self._has_filtered = any(row.failed_filters for row in rows)
        self._has_indels = {bool(row.site.added_bases) for row in rows if row.site}
        states_consequences = any(row.consequence or row.protein for row in rows)
        self._categories = set(map(_category, rows)) if states_consequences else None

    def why_unlisted(self, site: Site, places: Sequence[Place], new_base: str) -> str | None:
        """Say why the table might leave this variant out even if somebody carried it, if it might."""
        if not self.is_whole:
            return None
        lacking = []
        if not self._has_filtered:
            lacking.append("filtered variants, which the gnomAD browser hides at first")
        if bool(site.added_bases) not in self._has_indels:
            lacking.append("insertions or deletions" if site.added_bases else "substitutions")
        if self._categories is not None:
            missing = _possible_categories(site, places, new_base) - self._categories
            lacking += [f"{category} variants" for category in sorted(missing)]
        if not lacking:
            return None
        return (
            f"the table lists no {', and no '.join(lacking)}; export it again with 'Filtered variants' and every kind "
            "of variant ticked"
        )
