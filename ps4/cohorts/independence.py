"""Which of a variant's rows are independent studies. People who are counted twice make evidence from nothing."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from exactgeom.errors import InputError, option
from ps4.cohorts.studies import Study
from ps4.likelihood.inputs import Counts

__all__ = ["Entry", "check_overlap_options", "independent_studies"]

_TOTAL_LABELS = frozenset(("total", "totals", "grand total", "sum", "pooled", "combined", "overall"))
_TOTAL_WORDS = _TOTAL_LABELS | {"all", "meta"}
"""These can also be part of a study's name, so they mark a total only where the counts bear that out."""


class Entry(NamedTuple):
    """One pair of case and control counts, as the table gives it.

    `place` says where it stands, for messages. `labels` are the row's other cells, or the column's title.
    """

    study: Study
    place: str
    labels: tuple[str, ...]

    @property
    def counts(self) -> Counts:
        return self.study.counts


def check_overlap_options(shared_controls: bool, independent: bool) -> None:
    if shared_controls and independent:
        raise InputError(
            f"{option('shared_controls')} and {option('independent')} say opposite things; give one"
        )


def _has_total_word(entry: Entry) -> bool:
    return any(_TOTAL_WORDS.intersection(re.findall("[a-z]+", label.lower())) for label in entry.labels)


def _is_sum(entry: Entry, others: Sequence[Entry]) -> bool:
    """Whether the entry adds up the others. A total may count controls that several share just once."""
    cases = [other.counts[:2] for other in others]
    controls = [other.counts[2:] for other in others]

    def added(groups: Iterable[tuple[int, ...]]) -> tuple[int, ...]:
        return tuple(map(sum, zip(*groups, strict=True)))

    return entry.counts[:2] == added(cases) and entry.counts[2:] in (added(controls), added(set(controls)))


def _total_among(entries: Sequence[Entry]) -> Entry | None:
    """Find the entry that is the sum of the others. Beside a single other, only its label can show that it is."""
    if len(entries) < 2:
        return None
    total = max(entries, key=lambda entry: entry.counts.total_cases)
    if len(entries) == 2:
        labelled = [entry for entry in entries if _has_total_word(entry)]
        if len(labelled) != 1:
            return None
        total = labelled[0]
    return total if _is_sum(total, [entry for entry in entries if entry is not total]) else None


def _refuse_false_totals(entries: Sequence[Entry]) -> None:
    for entry in entries:
        for label in entry.labels:
            if label.lower() in _TOTAL_LABELS and not all(label in other.labels for other in entries):
                raise InputError(
                    f"{entry.place}: it is called {label!r} but is not the sum of the variant's other studies; "
                    "remove it, or rename it if it is a study"
                )


def _pool_shared_controls(entries: Sequence[Entry]) -> list[Entry]:
    """Make one entry for each set of controls, with all the cases that were compared with it."""
    pooled: dict[tuple[int, ...], Entry] = {}
    for entry in entries:
        first = pooled.setdefault(entry.counts[2:], entry)
        if first is entry:
            continue
        if first.study._replace(counts=entry.counts) != entry.study:
            raise InputError(
                f"{entry.place}: its cases cannot be pooled with {first.place}, as their targets differ"
            )
        k, cases, m, controls = first.counts
        counts = Counts(k + entry.counts.cases, cases + entry.counts.total_cases, m, controls)
        pooled[entry.counts[2:]] = first._replace(study=first.study._replace(counts=counts))
    return list(pooled.values())


def _refuse_shared_people(entries: Sequence[Entry]) -> None:
    for group in ("controls", "cases"):
        seen: dict[tuple[int, ...], Entry] = {}
        for entry in entries:
            carriers, people = getattr(entry.counts, group), getattr(entry.counts, f"total_{group}")
            if (first := seen.setdefault((carriers, people), entry)) is not entry:
                remedy = "keep one set of controls for them if they are the same people"
                if group == "controls":
                    pool = option("shared_controls")
                    remedy = f"give {pool} if they are the same people, so that the cases are pooled"
                raise InputError(
                    f"{entry.place}: its {group}, {carriers}/{people}, are those of {first.place}; "
                    f"{remedy}, or give {option('independent')} if they are not"
                )


def independent_studies(
    entries: Sequence[Entry], shared_controls: bool, independent: bool
) -> tuple[list[Entry], list[str]]:
    """Return the studies among a variant's entries, and a phrase for each entry that is left out.

    An entry that repeats another, labels and all, or that is the sum of the others, is not a study. Two studies
    with the same controls or the same cases are refused, unless `shared_controls` or `independent` says what that
    means. Entries that have no labels cannot be told from repeats, so `independent` keeps those too.
    """
    if len(entries) == 1:
        return list(entries), []
    left_out = []
    distinct: dict[object, Entry] = {}
    for entry in entries:
        identity = entry.place if independent and not entry.labels else entry._replace(place="")
        if (first := distinct.setdefault(identity, entry)) is not entry:
            left_out.append(f"{entry.place} repeats {first.place}")
    studies = list(distinct.values())
    if total := _total_among(studies):
        studies.remove(total)
        left_out.append(f"{total.place} is the sum of the others")
    _refuse_false_totals(studies)
    if shared_controls:
        studies = _pool_shared_controls(studies)
    if not independent:
        _refuse_shared_people(studies)
    return studies, left_out
