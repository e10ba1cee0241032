"""The total of several independent studies of one variant."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from exactgeom.errors import InputError
from ps4.likelihood.inputs import MAX_CARRIERS
from ps4.likelihood.precision import Real, bits_for, real, wide_exp, working
from ps4.likelihood.strata import StratifiedTable
from ps4.statistics.mantel_haenszel import StratifiedStatistics, stratified_statistics
from ps4.verdicts.points import Score, formula_score, log_base, shown_points, sum_of_scores
from ps4.verdicts.study import Evidence, Weighed

__all__ = ["Combined", "combine"]

MAX_STUDIES = 10_000


@dataclass(frozen=True, repr=False)
class Combined(Weighed):
    """The evidence of several independent studies, taken as one stratified table.

    It has the attributes of a verdict as `Evidence` has them: `joint_points`, `applied_points`, `strength`,
    `withheld`, `limited` and `formula_strength`.

    Attributes
    ----------
    studies : tuple of Evidence
        Each study, with its own counts and points.
    lr, points : mpmath number
        The paper's total: the product of the studies' ratios, and the sum of their points.
    statistics : StratifiedStatistics
        The Mantel-Haenszel odds ratio with its interval, and a test of heterogeneity.
    digits : int
        The fewest of any study.
    """

    studies: tuple[Evidence, ...]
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
        with working(bits):
            total = sum_of_scores([study._formula_score() for study in studies])
            lr = real(bits, *wide_exp(total.points * log_base(bits)))
        vars(self).update(
            studies=studies, digits=digits, lr=lr, points=shown_points(total.points, bits), _table=table
        )
        if table.is_adjusted:
            table.targets(bits)  # An adjustment that is past its limit is refused now, and not on first use.

    def __reduce__(self) -> tuple[type["Combined"], tuple[object, ...]]:
        return Combined, (self.studies,)

    def _formula_score(self) -> Score:
        return sum_of_scores([study._formula_score() for study in self.studies])

    @cached_property
    def _joint_score(self) -> Score:
        return formula_score(self._table, bits_for(self.digits))

    @cached_property
    def joint_points(self) -> Real:
        """The paper's formula on the stratified table."""
        bits = bits_for(self.digits)
        with working(bits):
            return shown_points(self._joint_score.points, bits)

    @cached_property
    def statistics(self) -> StratifiedStatistics:
        return stratified_statistics([study.counts for study in self.studies], self.digits)


def combine(studies: Iterable[Evidence]) -> Combined:
    """Weigh independent studies of one variant together.

    The studies form one stratified table. Every one of them counts, even one whose evidence alone is withheld.
    They must share no people: pool the cases of two laboratories that use the same controls.

    Parameters
    ----------
    studies : iterable of Evidence
        Results of `evidence`. Each has its own targets.

    Returns
    -------
    Combined

    Examples
    --------
    >>> from ps4 import evidence
    >>> total = combine([evidence(10, 10000, 2, 10000), evidence(9, 10000, 2, 10000)])
    >>> total.strength, round(float(total.applied_points), 3), round(float(total.points), 3)
    ('pathogenic_very_strong', 8.441, 8.638)
    """
    return Combined(tuple(studies))
