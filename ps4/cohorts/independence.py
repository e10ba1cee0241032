"""Which of a variant's rows are independent studies. People who are counted twice make evidence from nothing."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from exactgeom.errors import InputError, option
from ps4.cohorts.studies import Study
from ps4.likelihood.inputs import Counts

__all__ = ["Entry", "check_overlap_options", "independent_studies", "is_total_label"]

_TOTAL_LABELS = frozenset(("total", "totals", "grand total", "sum", "pooled", "combined", "overall"))
_TOTAL_WORDS = _TOTAL_LABELS | {"all", "meta"}
"""These can also be part of a study's name, so they mark a total only where the counts bear that out."""
_NEARLY = 1000
"""Controls with the same carriers are taken for the same people if their totals differ by one part in this many."""
_PLAINLY = 10
"""Controls are plainly other people if their totals differ by one part in this many."""


class Entry(NamedTuple):
    """One pair of case and control counts, as the table gives it.

    `place` says where it stands, for messages. `labels` are the row's other cells, or the column's title.
    `typed_controls` are the controls' two numbers before they became people. Entries of different `ancestry` have
    different people, whatever their counts.
    """

    study: Study
    place: str
    labels: tuple[str, ...]
    typed_controls: tuple[int, int] | None = None
    ancestry: str | None = None

    @property
    def counts(self) -> Counts:
        return self.study.counts


def check_overlap_options(shared_controls: bool, independent: bool) -> None:
    if shared_controls and independent:
        raise InputError(
            f"{option('shared_controls')} and {option('independent')} say opposite things; give one"
        )


def is_total_label(text: str) -> bool:
    return text.strip(" :").lower() in _TOTAL_LABELS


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
    total = max(entries, key=lambda entry: entry.study.counts.total_cases)
    if len(entries) == 2:
        labelled = [entry for entry in entries if _has_total_word(entry)]
        if len(labelled) != 1:
            return None
        total = labelled[0]
    return total if _is_sum(total, [entry for entry in entries if entry is not total]) else None


def _refuse_false_totals(entries: Sequence[Entry]) -> None:
    for entry in entries:
        for label in entry.labels:
            if is_total_label(label) and not all(label in other.labels for other in entries):
                raise InputError(
                    f"{entry.place}: it is called {label!r} but is not the sum of the variant's other studies; "
                    "remove it, or rename it if it is a study"
                )


def _by_controls(entries: Sequence[Entry]) -> list[list[Entry]]:
    """Gather the entries that have the same controls, as they were typed or as people."""
    gathered: list[list[Entry]] = []
    seen: dict[tuple[str | None, int], list[tuple[int, list[Entry]]]] = {}
    for entry in entries:
        spellings = {entry.counts[2:], entry.typed_controls or entry.counts[2:]}
        alike = (
            group
            for carriers, total in spellings
            for other, group in seen.get((entry.ancestry, carriers), ())
            if _NEARLY * abs(total - other) <= total
        )
        if (group := next(alike, None)) is None:
            gathered.append(group := [])
        group.append(entry)
        for carriers, total in spellings:
            seen.setdefault((entry.ancestry, carriers), []).append((total, group))
    return gathered


def _pooled(entries: Sequence[Entry]) -> Entry:
    """All the cases against one set of controls, at the least of the targets of association.

    The pooled odds ratio is at least that target, so the promise holds. Of controls that differ a little, the
    fewest people are taken, and then the fewest carriers, which is the count that knew of the homozygotes.
    """
    first, *others = entries
    for entry in others:
        if entry.study.hypotheses.non_association != first.study.hypotheses.non_association:
            raise InputError(
                f"{entry.place}: its cases cannot be pooled with {first.place}, as their targets of "
                "non-association differ"
            )
    if not others:
        return first
    studies = [entry.study for entry in entries]
    people, carriers = min((study.counts.total_controls, study.counts.controls) for study in studies)
    cases = sum(study.counts.cases for study in studies), sum(study.counts.total_cases for study in studies)
    factor = min((study.enrichment for study in studies), key=lambda factor: factor or 1)
    least = min(study.hypotheses.association * (study.enrichment or 1) for study in studies)
    pooled = Study(Counts(*cases, carriers, people), first.study.hypotheses, factor)
    return first._replace(study=pooled.at(least / (factor or 1)))


def _pool_shared_controls(entries: Sequence[Entry]) -> list[Entry]:
    """A study may have controls of its own beside those that are shared, but they must be plainly other people."""
    groups = _by_controls(entries)
    firsts = sorted(
        (group[0] for group in groups), key=lambda one: (one.ancestry or "", one.counts.total_controls)
    )
    for first, second in pairwise(firsts):
        smaller, larger = first.counts.total_controls, second.counts.total_controls
        is_in_doubt = len(groups) == len(entries) or _PLAINLY * (larger - smaller) < larger
        if first.ancestry == second.ancestry and is_in_doubt:
            raise InputError(
                f"{second.place}: its controls, {_controls_text(second)}, are not those of {first.place}, "
                f"{_controls_text(first)}; give the same counts, or leave out {option('shared_controls')}"
            )
    return list(map(_pooled, groups))


def _controls_text(entry: Entry) -> str:
    return "{}/{}".format(*entry.typed_controls or entry.counts[2:])


def _refuse_shared_controls(entries: Sequence[Entry]) -> None:
    for first, *others in _by_controls(entries):
        if others:
            raise InputError(
                f"{others[0].place}: its controls, {_controls_text(others[0])}, are those of {first.place}; "
                f"give {option('shared_controls')} if they are the same people, so that the cases are pooled, "
                f"or give {option('independent')} if they are not"
            )


def _refuse_shared_cases(entries: Sequence[Entry]) -> None:
    seen: dict[tuple[str | None, int, int], Entry] = {}
    for entry in entries:
        carriers, people, _, _ = entry.counts
        if (first := seen.setdefault((entry.ancestry, carriers, people), entry)) is not entry:
            raise InputError(
                f"{entry.place}: its cases, {carriers}/{people}, are those of {first.place}; keep one set of "
                f"controls for them if they are the same people, or give {option('independent')} if they are not"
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
    elif not independent:
        _refuse_shared_controls(studies)
    if not independent:
        _refuse_shared_cases(studies)
    return studies, left_out
