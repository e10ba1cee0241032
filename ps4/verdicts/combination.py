"""The total of several independent studies of one variant."""

from collections.abc import Iterable
from copy import replace
from dataclasses import dataclass, field
from functools import cached_property

from exactgeom.errors import InputError
from exactgeom.results import Columns
from ps4.likelihood.bigfloat import BigFloat, points_text, to_bigfloat
from ps4.likelihood.inputs import MAX_CARRIERS, Counts, check_flag
from ps4.likelihood.precision import bits_for, scaled_exp, working_precision
from ps4.likelihood.strata import StratifiedTable
from ps4.statistics.display import Section, as_columns
from ps4.statistics.mantel_haenszel import StratifiedStatistics, stratified_statistics
from ps4.verdicts.base import BaseEvidence
from ps4.verdicts.fields import NO_VALUES, Value, as_text, verdict_values
from ps4.verdicts.panel import NO_RULES, PanelRules
from ps4.verdicts.points import Score, formula_score, log_base, rounded_points, sum_of_scores
from ps4.verdicts.study import Evidence, study_values
from ps4.verdicts.wording import applied_strength, index_case_words, stratified_sentence, verdict_sentences

__all__ = ["Combined", "combine", "total_values"]

MAX_STUDIES = 10_000


@dataclass(frozen=True, repr=False)
class Combined(BaseEvidence):
    """The evidence of several independent studies, taken as one stratified table.

    It has the attributes of a verdict as `Evidence` has them: `joint_points`, `applied_points`, `strength`,
    `withheld`, `limited`, `capped`, `index_case` and `formula_strength`.

    Attributes
    ----------
    studies : tuple of Evidence
        Each study, with its own counts and points.
    lr, points : mpmath number
        The paper's total: the product of the studies' ratios, and the sum of their points.
    statistics : StratifiedStatistics
        The Mantel-Haenszel odds ratio with its interval, and a test of heterogeneity.
    rules : PanelRules
        A panel's own rules for the total. `assess` sets them.
    digits : int
        The fewest of any study.

    Examples
    --------
    The data frame has a row for each study, and a last row for the total.

    >>> from ps4 import evidence
    >>> frame = combine([evidence(10, 10000, 2, 10000), evidence(9, 12000, 2, 12000)]).to_frame()
    >>> list(frame["study"]), list(frame["cases"])
    (['1', '2', 'total'], [10, 9, 19])
    """

    studies: tuple[Evidence, ...]
    rules: PanelRules = NO_RULES
    digits: int = field(init=False)

    def __post_init__(self) -> None:
        studies = tuple(self.studies)
        if not studies:
            raise InputError("there are no studies to combine")
        if not all(isinstance(study, Evidence) for study in studies):
            raise InputError("each study to combine must be the result of evidence(...)")
        if len(studies) > MAX_STUDIES:
            raise InputError(f"{len(studies):,} studies are past the limit of {MAX_STUDIES:,}")
        table = StratifiedTable([(study.counts, study.hypotheses) for study in studies])
        if (carriers := table.case_carriers + table.control_carriers) > MAX_CARRIERS:
            raise InputError(f"{carriers:,} carriers in all are past the limit of {MAX_CARRIERS:,}")
        digits = min(study.digits for study in studies)
        bits = bits_for(digits)
        with working_precision(bits):
            total = sum_of_scores([study._formula_score() for study in studies])
            lr = to_bigfloat(bits, *scaled_exp(total.points * log_base(bits)))
        vars(self).update(
            studies=studies, digits=digits, lr=lr, points=rounded_points(total.points, bits), _strata=table
        )
        if table.is_adjusted:
            table.targets(bits)  # An adjustment that is past its limit is refused now, and not on first use.

    def __reduce__(self) -> tuple[type[Combined], tuple[object, ...]]:
        return Combined, (self.studies, self.rules)

    def _formula_score(self) -> Score:
        return sum_of_scores([study._formula_score() for study in self.studies])

    @cached_property
    def _joint_score(self) -> Score:
        return formula_score(self._strata, bits_for(self.digits))

    @cached_property
    def joint_points(self) -> BigFloat:
        """The paper's formula on the stratified table."""
        bits = bits_for(self.digits)
        with working_precision(bits):
            return rounded_points(self._joint_score.points, bits)

    @cached_property
    def statistics(self) -> StratifiedStatistics:
        return stratified_statistics([study.counts for study in self.studies], self.digits)

    def _summary(self) -> list[str]:
        return verdict_sentences(self, self._shown_digits)

    def _table(self) -> Columns:
        rows: list[dict[str, object]] = [
            {"study": str(number), **study.counts._asdict(), **study_values(study)}
            for number, study in enumerate(self.studies, 1)
        ]
        sums = {name: sum(getattr(study.counts, name) for study in self.studies) for name in Counts._fields}
        total = {"study": "total", **sums, **total_values(self)}
        return as_columns(total, [*rows, total])

    def _repr_html_(self) -> str:
        """Show the verdict on the total, and then each study on its own."""
        digits = self._shown_digits
        rows = [
            (str(number), str(study.counts), points_text(study.points, digits), applied_strength(study))
            for number, study in enumerate(self.studies, 1)
        ]
        statistics = stratified_sentence(as_text(total_values(self), digits))
        sentences = [*self._summary(), statistics, f"Index case: {index_case_words(self.index_case)}."]
        return Section(("Study", "Carriers", "Points", "Applied strength on its own"), rows, sentences).html()


def total_values(result: Combined) -> dict[str, Value]:
    """Return each of FIELDS, in order, and then `p_heterogeneity`. Those that only one table has are None."""
    return {**NO_VALUES, **verdict_values(result), **vars(result.statistics)}


def combine(studies: Iterable[Evidence], *, index_case: bool | None = None) -> Combined:
    """Weigh independent studies of one variant together.

    The studies form one stratified table. Every one of them counts, even one whose evidence alone is withheld.
    They must share no people: pool the cases of two laboratories that use the same controls.

    Parameters
    ----------
    studies : iterable of Evidence
        Results of `evidence`. Each has its own targets.
    index_case : bool, optional
        As in `evidence`, for all the studies. Unless it is given, it is False only if it is so for every study.

    Returns
    -------
    Combined

    Examples
    --------
    >>> from ps4 import evidence
    >>> total = combine([evidence(10, 10000, 2, 10000), evidence(9, 10000, 2, 10000)])
    >>> total.strength, round(float(total.applied_points), 3), round(float(total.points), 3)
    ('pathogenic_very_strong', 8.377, 8.638)
    """
    if isinstance(studies, Evidence):
        raise InputError("give the studies to combine as a list")
    total = Combined(tuple(studies))
    wanted = total.index_case if index_case is None else check_flag("index_case", index_case)
    if all(study.index_case == wanted for study in total.studies):
        return total
    return Combined(
        tuple(
            replace(study, hypotheses=replace(study.hypotheses, index_case=wanted)) for study in total.studies
        )
    )
