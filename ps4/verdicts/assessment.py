"""All that a panel asks about one variant: its studies, at each target, under its rules, beside its other evidence."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from exactgeom.errors import InputError, at, option, quoted
from exactgeom.io.numbers import Number, decimal_text
from exactgeom.io.variants.names import chromosome_among
from exactgeom.io.variants.sites import chromosome_name
from exactgeom.results import Columns, Result
from ps4.cohorts.groups import Given, Group, check_sex, to_people
from ps4.cohorts.independence import Entry, check_overlap_options, independent_studies
from ps4.cohorts.reports import ALLELES, parse_report
from ps4.cohorts.studies import Study, enrichment_factor
from ps4.likelihood.inputs import MODELS, Counts, Hypotheses, count, target
from ps4.likelihood.precision import check_digits
from ps4.statistics.display import as_columns
from ps4.verdicts.classification import Classification, classify
from ps4.verdicts.combination import Combined
from ps4.verdicts.fields import verdict_values
from ps4.verdicts.panel import NO_RULES, PanelRules
from ps4.verdicts.record import conclusion, observation
from ps4.verdicts.study import Evidence
from ps4.verdicts.weighing import lower_target, weigh_studies
from ps4.verdicts.wording import lower_target_sentence, verdict_sentences

__all__ = ["Assessment", "assess"]

MAX_TARGETS = 20

type Numbers = Number | Sequence[Number] | None
"""One value for all the studies, or one for each."""


@dataclass(frozen=True, repr=False)
class Assessment(Result):
    """One variant's evidence, as `assess` returns it. Its data frame has a row for each target of association.

    Attributes
    ----------
    evidence : Evidence or Combined
        The result at the first target. It has `applied_points`, `strength` and the rest.
    targets : tuple of Fraction
        The targets of association, before any enrichment.
    results : tuple of Evidence or Combined
        The result at each of them.
    try_association : Fraction or None
        A lower target to try, if the effect is intermediate at every target.
    classifications : tuple of Classification
        The class at each target, if there are other points. `classification` is the first, or None.
    record : str
        Two sentences for the variant's file.
    studies : tuple of Study
        The studies that were weighed, in people.
    notes : tuple of str
        How alleles became people, and which counts were not studies.
    variant, rules, other_points, digits, method
        What the result was computed from.

    Examples
    --------
    >>> assess(["12/10000 6/10000"], association=[4, 2]).to_frame()["strength"].tolist()
    ['none', 'pathogenic_moderate']
    """

    studies: tuple[Study, ...]
    targets: tuple[Fraction, ...]
    rules: PanelRules = NO_RULES
    other_points: Number | None = None
    variant: str | None = None
    notes: tuple[str, ...] = ()
    digits: int = 30
    method: str = "series"
    results: tuple[Evidence | Combined, ...] = field(init=False, compare=False)
    classifications: tuple[Classification, ...] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        results = tuple(
            weigh_studies([study.at(high) for study in self.studies], self.rules, self.digits, self.method)
            for high in self.targets
        )
        classes = (
            () if self.other_points is None else tuple(classify(one, self.other_points) for one in results)
        )
        vars(self).update(results=results, classifications=classes)

    def __repr__(self) -> str:
        return f"Assessment(variant={self.variant!r}, studies={len(self.studies)}, strength={self.evidence.strength!r})"

    @property
    def evidence(self) -> Evidence | Combined:
        return self.results[0]

    @property
    def classification(self) -> Classification | None:
        return self.classifications[0] if self.classifications else None

    @property
    def try_association(self) -> Fraction | None:
        return lower_target(self.studies, self.results[self.targets.index(min(self.targets))])

    @property
    def record(self) -> str:
        verdicts = conclusion(self.studies[0].hypotheses, self.targets, self.results, self.classifications)
        return f"{observation(self.variant, self.studies, self.notes)} {verdicts}"

    def sentences(self, digits: int) -> list[str]:
        """Return the verdict at the first target, and then all that its reader must know."""
        sentences = verdict_sentences(self.evidence, digits)
        if lower := self.try_association:
            sentences.append(lower_target_sentence(decimal_text(lower)))
        if self.classification:
            sentences.append(self.classification.sentence(digits))
        return [*sentences, *self.notes]

    def _summary(self) -> list[str]:
        return [*self.sentences(self.evidence._shown_digits), self.record]

    def _table(self) -> Columns:
        rows: list[dict[str, object]] = [
            {"association": high, **verdict_values(result)}
            for high, result in zip(self.targets, self.results, strict=True)
        ]
        for row, classification in zip(rows, self.classifications, strict=False):
            row.update(vars(classification))
        return as_columns(rows[0], rows)


def _listed(given: Numbers) -> list[Number]:
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _for_study(keyword: str, given: Numbers, index: int, studies: int) -> Number | None:
    values = _listed(given)
    if len(values) not in (0, 1, studies):
        raise InputError(f"give {option(keyword)} once, or once for each study")
    return values[index % len(values)] if values else None


def _as_texts(study: object) -> Sequence[str]:
    """Return a study's cases and controls, each as carriers/total."""
    parts = study.split() if isinstance(study, str) else list(study) if isinstance(study, Iterable) else []
    if len(parts) == 4 and not isinstance(study, str):
        return "{}/{} {}/{}".format(*map(count, parts)).split()
    if len(parts) != 2 or not all(isinstance(part, str) for part in parts):
        raise InputError("give a list of studies, each as ('10/10000', '2/10000') or as four counts")
    return parts


def _given(alleles: bool, homozygotes: Number | None, people: Number | None) -> Given:
    """What the options say of one group. A number of people is given only beside alleles."""
    unit = ALLELES if alleles or people is not None else None
    return Given(
        unit,
        unit,
        homozygotes=None if homozygotes is None else count(homozygotes),
        people=None if people is None else count(people),
    )


def _chromosome(chromosome: str | int | None, variant: str | None) -> str | None:
    with at(option("chromosome")):
        if chromosome is not None and chromosome_name(str(chromosome)) is None:
            raise InputError(f"{quoted(str(chromosome))} is not a chromosome")
        return chromosome_among([str(chromosome or "")], [variant or ""])


def assess(
    studies: Iterable[str | Sequence[Number]],
    association: Number | Sequence[Number] = 5,
    non_association: Number = 1,
    digits: int = 30,
    *,
    variant: str | None = None,
    enrichment: Numbers = None,
    case_alleles: bool = False,
    control_alleles: bool = False,
    case_homozygotes: Numbers = None,
    control_homozygotes: Numbers = None,
    case_people: Numbers = None,
    control_people: Numbers = None,
    chromosome: str | int | None = None,
    sex: str | None = None,
    shared_controls: bool = False,
    independent: bool = False,
    min_carriers: Number | None = None,
    max_points: Number | None = None,
    other_points: Number | None = None,
    association_ci: Number | None = None,
    non_association_ci: Number | None = None,
    model: str = MODELS[0],
    method: str = "series",
    index_case: bool = True,
) -> Assessment:
    """Weigh one variant's studies as `ps4 calc` does.

    Enrichment, homozygotes and people are each one value for all the studies, or a list with one for each.

    Parameters
    ----------
    studies : iterable
        Each study as its cases and its controls, such as ("10/10000", "32/118698 alleles"), or as four counts.
    association : number or sequence of numbers, default 5
        The least odds ratio of a pathogenic variant. Several are weighed side by side.
    non_association, digits, association_ci, non_association_ci, model, method, index_case
        These are as in `evidence`.
    variant : str, optional
        The variant's name, for the record.
    enrichment : number or sequence, optional
        The factor that multiplies an enriched cohort's target of association.
    case_alleles, control_alleles : bool
        Whether that group's counts are AC/AN.
    case_homozygotes, control_homozygotes : int or sequence, optional
        The homozygotes among those alleles. Without it, none is taken to be one.
    case_people, control_people : int or sequence, optional
        The number of people whose alleles were counted. On X and Y it cannot be had from AN.
    chromosome : str, optional
        The variant's chromosome, if its name does not begin with it.
    sex : {"male", "female", "both"}, optional
        On X and Y, the sex of the cases. The controls' alleles then give the carriers of that sex, and
        `control_people` is the number of controls of that sex.
    shared_controls, independent : bool
        Whether studies with the same controls share those people, or have different people.
    min_carriers, max_points : number, optional
        A panel's own rules, as in `PanelRules`.
    other_points : number, optional
        The points of the variant's other evidence, for `classify`.

    Returns
    -------
    Assessment

    Examples
    --------
    >>> result = assess([("6/6179", "32/118698")], control_alleles=True, variant="MYH7 c.1063G>A")
    >>> result.evidence.counts
    Counts(cases=6, total_cases=6179, controls=32, total_controls=59349)
    >>> assess([(20, 10000, 2, 10000)], max_points=4, other_points=2).classification.classification
    'likely_pathogenic'
    """
    texts = [_as_texts(study) for study in ([studies] if isinstance(studies, str) else studies)]
    with at(option("association")):
        targets = tuple(dict.fromkeys(map(target, _listed(association))))
    if not texts or not 0 < len(targets) <= MAX_TARGETS:
        raise InputError(f"give at least one study, and from 1 to {MAX_TARGETS} targets of association")
    check_overlap_options(shared_controls, independent)
    hypotheses = Hypotheses(
        targets[0], non_association, association_ci, non_association_ci, model, index_case
    )
    variant = " ".join(str(variant or "").split()) or None
    where, sex = _chromosome(chromosome, variant), check_sex(sex)
    options = {
        "case": (case_alleles, case_homozygotes, case_people),
        "control": (control_alleles, control_homozygotes, control_people),
    }
    entries, notes = [], []
    for index, pair in enumerate(texts):
        place, groups = f"study {index + 1}", list[Group]()
        for text, (prefix, (alleles, homozygotes, people)) in zip(pair, options.items(), strict=True):
            homozygous = _for_study(f"{prefix}_homozygotes", homozygotes, index, len(texts))
            tested = _for_study(f"{prefix}_people", people, index, len(texts))
            with at(f"{place}, {prefix}s" if len(texts) > 1 else f"{prefix}s"):
                given = _given(alleles, homozygous, tested)
                if group := to_people(f"{prefix}s", parse_report(text), given, where, sex):
                    groups.append(group)
        if len(groups) < 2:
            notes.append(f"Left out: {place} has a group in which nobody was tested.")
            continue
        notes += [
            f"Study {index + 1}. {one.note}" if len(texts) > 1 else one.note for one in groups if one.note
        ]
        stated = _for_study("enrichment", enrichment, index, len(texts))
        with at(option("enrichment")):
            factor = None if stated is None else enrichment_factor(stated)
        counts = Counts(*groups[0][:2], *groups[1][:2])
        entries.append(Entry(Study(counts, hypotheses, factor), place, (place,), groups[1].typed))
    if not entries:
        raise InputError("the total of the cases or of the controls is 0, so there is no study to weigh")
    kept, left_out = independent_studies(entries, shared_controls, independent)
    notes += [f"Left out: {phrase}." for phrase in left_out]
    if len(kept) + len(left_out) < len(entries):
        notes.append(
            "The cases of studies that share their controls are pooled, at the least of their targets."
        )
    rules, weighed = PanelRules(min_carriers, max_points), tuple(entry.study for entry in kept)
    return Assessment(
        weighed, targets, rules, other_points, variant, tuple(notes), check_digits(digits), method
    )
