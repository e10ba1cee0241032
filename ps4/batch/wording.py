"""What a batch says of itself: where its numbers come from, its settings, and how its rows turned out."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from exactgeom.errors import option
from ps4.about import __version__
from ps4.batch.columns import GroupColumns
from ps4.batch.layout import Layout, StudyColumns
from ps4.batch.settings import Settings
from ps4.cohorts.reports import ALLELES, unit_of
from ps4.verdicts.fields import Field
from ps4.verdicts.wording import cautions, lower_target_sentence, stratified_sentence, strength_words

__all__ = ["NOTHING_MATCHES", "Tally", "group_phrases", "remarks", "settings_text", "source_sentences"]

NOTHING_MATCHES = (
    "No row matches the controls. Check that both tables have the same gene, transcript and build."
)

_MOST_CAUSES = 100
_COUNTED = {
    "carriers": "carriers",
    "alleles": "alleles (AC)",
    "heterozygotes": "heterozygotes",
    "plink": "counts of a PLINK .model",
}
_OF_A_SEX = {"male": "the hemizygotes", "female": "that less the hemizygotes", "both": "the same"}
_MATCHES = {
    "absent": "absent from them",
    "not_covered": "that they may not cover",
    "refused": "refused",
}


@dataclass
class Tally:
    """How the rows of a batch have turned out so far.

    Attributes
    ----------
    counts : Counter
        The number of rows that are "computed", have "no data", or have an "error".
    first_error : str or None
        The place and cause of the first error.
    left_out : int
        The number of pairs of counts that were repeats or totals, and so were not studies.
    matches : Counter
        The number of rows that are "matched" in the table of controls, "failed_filters" there, are "absent" from
        it, are "not_covered" by it, or are "refused".
    causes : Counter
        The number of rows that are not covered for each cause.

    Examples
    --------
    >>> str(Tally())
    '0 computed, 0 with no data, 0 with an error'
    """

    counts: Counter[str] = field(default_factory=Counter)
    first_error: str | None = None
    left_out: int = 0
    matches: Counter[str] = field(default_factory=Counter)
    causes: Counter[str] = field(default_factory=Counter)

    def count_cause(self, cause: str) -> None:
        if cause in self.causes or len(self.causes) < _MOST_CAUSES:
            self.causes[cause] += 1

    def __str__(self) -> str:
        computed, blank, failed = (self.counts[status] for status in ("computed", "no data", "error"))
        return f"{computed:,} computed, {blank:,} with no data, {failed:,} with an error"

    def join_sentence(self) -> str:
        """Say how many rows were found in the table of controls."""
        failed = self.matches["failed_filters"]
        matched = self.matches["matched"] + failed
        parts = [f"{matched:,} of {self.matches.total():,} rows matched the controls"]
        if failed:
            parts[0] += f" ({failed:,} failed their filters, and have no result)"
        parts += [
            f"{self.matches[status]:,} {words}" for status, words in _MATCHES.items() if self.matches[status]
        ]
        advice = [f" For {rows:,} there is {cause}." for cause, rows in self.causes.most_common(1)]
        return f"{'; '.join(parts)}.{''.join(advice)}"


def group_phrases(group: GroupColumns) -> list[str]:
    """Say which columns give a group's counts."""
    sources = {
        f"{group.name.removesuffix('s')} {_COUNTED[group.kind]}": group.column,
        "total (AN)" if group.total_unit == ALLELES else "total": group.total,
        "homozygotes": group.homozygotes,
        "hemizygotes": group.hemizygotes,
        "people": group.people,
    }
    return [f"{label}: {source}" for label, source in sources.items() if source is not None]


def _study_sentence(study: StudyColumns) -> str:
    phrases = [phrase for group in study.groups for phrase in group_phrases(group)]
    phrases += [f"association: {study.association}", f"non-association: {study.non_association}"]
    if study.enrichment is not None:
        phrases.append(f"enrichment: {study.enrichment}")
    text = "; ".join(phrases)
    return f"{text[0].upper()}{text[1:]}."


def source_sentences(layout: Layout, joined: list[GroupColumns]) -> list[str]:
    """Return a sentence for each study and table of controls, and then how alleles become people."""
    sentences = list(map(_study_sentence, layout.studies))
    sentences += [f"From the table of controls, {'; '.join(group_phrases(group))}." for group in joined]
    for group in (*(group for study in layout.studies for group in study.groups), *joined):
        title = group.column.title
        if group.kind == "alleles":
            carriers = "AC less the homozygotes" if group.homozygotes else "AC, as no homozygotes are given"
            is_halved = group.total and group.total_unit == ALLELES and group.people is None
            people = "AN/2, rounded down" if is_halved else "as given"
            if layout.sex and group.name == "controls":
                carriers += f", or on X and Y {_OF_A_SEX[layout.sex]}"
                people += ", or there those of that sex" if is_halved else ""
            sentences.append(f"The carriers among the {group.name} are {carriers}; the people are {people}.")
        elif not group.is_converted and re.search("gnomad|exac(?!t)", title.lower()) and not unit_of(title):
            remedy = option(f"{group.name.removesuffix('s')}_alleles")
            sentences.append(
                f"The counts of {group.column} are read as people, but gnomAD and ExAC publish alleles: "
                f"give {remedy} if they are AC/AN."
            )
    return list(dict.fromkeys(sentences))


def settings_text(settings: Settings, layout: Layout) -> str:
    """Write the version, the targets, the model and every setting that was given, on one line."""
    study = layout.studies[0]
    values: dict[str, object] = {
        "association": str(study.association),
        "non_association": str(study.non_association),
        "model": settings.model,
        "index_case": settings.index_case,
        **settings.changed(),
    }
    phrases = [
        f"{name}={' | '.join(value) if isinstance(value, tuple) else value}" for name, value in values.items()
    ]
    return "; ".join([f"ps4 {__version__}", *phrases])


def remarks(fields: Mapping[str, Field]) -> list[str]:
    """Return the sentences about one output row: what differs from the paper, and what a total is made of."""
    if fields["error"]:
        return []
    sentences = cautions(fields)
    if fields["try_association"]:
        sentences.append(lower_target_sentence(str(fields["try_association"])))
    for name, strength in fields.items():
        if name.startswith("strength_at_"):
            target, points = (
                name.removeprefix("strength_at_"),
                fields[name.replace("strength", "applied_points")],
            )
            sentences.append(f"At a target of {target}: {strength_words(str(strength))} ({points} points).")
    if fields.get("classification"):
        name = str(fields["classification"]).replace("_", " ")
        sentences.append(
            f"In all, {fields['total_points']} points: {name} (posterior {fields['posterior']})."
        )
    if fields["notes"]:
        sentences.append(str(fields["notes"]))
    if fields.get("studies", "1") != "1":
        studies = zip(
            str(fields["study_counts"]).split("; "), str(fields["study_points"]).split("; "), strict=True
        )
        sentences.append(f"Studies: {'; '.join(f'{counts}, {points} points' for counts, points in studies)}.")
        sentences.append(stratified_sentence(fields))
    if fields.get("left_out"):
        sentences.append(f"Left out: {fields['left_out']}.")
    return sentences
