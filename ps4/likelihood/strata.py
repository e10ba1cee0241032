"""One study or several, as one stratified table.

The paper's formula needs the carriers, k and m, and the probability p(t) that a carrier is a case. For several
studies the carriers are summed, and p(t) is the mean of the studies' own, weighted by their carriers. The cohorts
themselves are never summed, so studies with unlike ratios of cases to controls cause no Simpson's paradox.
"""

from collections.abc import Sequence
from fractions import Fraction

import gmpy2

from exactgeom.errors import InputError
from ps4.likelihood.inputs import Counts, Hypotheses
from ps4.likelihood.normal import quantile
from ps4.likelihood.precision import Float, certified_sign, divide, working_precision
from ps4.likelihood.targets import Ratio, is_rational, log_variance, odds

__all__ = ["StratifiedTable"]

MAX_ADJUSTMENT = 100_000
"""The limit on z SE, the logarithm of the factor by which a confidence level moves a target."""


class StratifiedTable:
    """Independent studies of one variant, each with its own counts and hypotheses.

    Attributes
    ----------
    studies : sequence of (Counts, Hypotheses)
    case_carriers, control_carriers : int
        The sums over the studies, k and m.
    is_adjusted : bool
        Whether a confidence level moves a target. With no carriers there is nothing to adjust.
    """

    __slots__ = ("case_carriers", "control_carriers", "is_adjusted", "studies")

    def __init__(self, studies: Sequence[tuple[Counts, Hypotheses]]) -> None:
        self.studies = studies
        self.case_carriers = self.control_carriers = 0
        has_level = False
        for counts, hypotheses in studies:
            self.case_carriers += counts.cases
            self.control_carriers += counts.controls
            has_level = has_level or hypotheses.has_confidence_level
        self.is_adjusted = has_level and self.case_carriers + self.control_carriers > 0

    @property
    def index_case(self) -> bool:
        """Whether one of the case carriers is the patient who brought the variant to attention."""
        return any(hypotheses.index_case for _, hypotheses in self.studies)

    def unadjusted(self) -> StratifiedTable:
        """The same studies without their confidence levels."""
        return StratifiedTable([(counts, hypotheses.unadjusted()) for counts, hypotheses in self.studies])

    def targets(self, bits: int) -> tuple[list[Ratio], list[Ratio]]:
        """Each study's target of association, and each one's of non-association, after any adjustment.

        A confidence level moves a target t to t exp(-z SE) for association, and to t exp(z SE) for the other.
        """
        high, low = [], []
        for _, hypotheses in self.studies:
            high.append(hypotheses.association.as_integer_ratio())
            low.append(hypotheses.non_association.as_integer_ratio())
        if not self.is_adjusted:
            return high, low
        high_levels = [hypotheses.association_ci for _, hypotheses in self.studies]
        low_levels = [hypotheses.non_association_ci for _, hypotheses in self.studies]
        bits += 24  # exp multiplies the error of z SE by up to MAX_ADJUSTMENT.
        with working_precision(bits):
            return self._adjusted(high, high_levels, -1, bits), self._adjusted(low, low_levels, 1, bits)

    def _adjusted(
        self, targets: list[Ratio], levels: list[Fraction | None], direction: int, bits: int
    ) -> list[Ratio]:
        """The targets of one hypothesis, each moved by the one standard error of the whole table."""
        summed = [sum(column) for column in zip(*(counts for counts, _ in self.studies), strict=True)]
        moved = list(targets)
        standard_error = None
        for index, level in enumerate(levels):
            if level is None:
                continue
            if standard_error is None:
                standard_error = gmpy2.sqrt(divide(*log_variance(summed, self._mean_odds(targets, bits))))
            adjustment = quantile(*level.as_integer_ratio(), bits) * standard_error
            if adjustment > MAX_ADJUSTMENT:
                raise InputError(
                    f"the confidence level moves its target by a factor past the limit of exp({MAX_ADJUSTMENT:,})"
                )
            above, below = gmpy2.exp(direction * adjustment).as_integer_ratio()
            moved[index] = targets[index][0] * int(above), targets[index][1] * int(below)
        return moved

    def _mean_odds(self, targets: list[Ratio], bits: int) -> Ratio:
        """The odds of p(t), the mean of the studies' probabilities. With no carriers they count alike."""
        if len(self.studies) == 1:
            counts, hypotheses = self.studies[0]
            return odds(counts, targets[0], hypotheses.model, bits)
        has_carriers = self.case_carriers + self.control_carriers > 0
        among_cases, among_controls, denominator = 0, 0, 1
        for (counts, hypotheses), target in zip(self.studies, targets, strict=True):
            weight = counts.cases + counts.controls if has_carriers else 1
            if weight:
                a, b = odds(counts, target, hypotheses.model, bits)
                among_cases = among_cases * (a + b) + weight * a * denominator
                among_controls = among_controls * (a + b) + weight * b * denominator
                denominator *= a + b
        return among_cases, among_controls

    def odds(self, bits: int) -> tuple[Ratio, Ratio]:
        """The odds of p1 and of p0. They have no more relative error than the studies' targets."""
        high, low = self.targets(bits)
        return self._mean_odds(high, bits), self._mean_odds(low, bits)

    def is_rational(self) -> bool:
        """Whether `odds` is exact."""
        return not self.is_adjusted and all(is_rational(*study) for study in self.studies)

    def targets_cross(self) -> bool:
        """Whether a study with carriers has, once adjusted, a target of association that is not the greater."""
        with_carriers = [i for i, (counts, _) in enumerate(self.studies) if counts.cases + counts.controls]

        def least_gap(bits: int) -> Float:
            high, low = self.targets(bits)
            return min(
                gmpy2.log(divide(high[i][0] * low[i][1], high[i][1] * low[i][0])) for i in with_carriers
            )

        return certified_sign(least_gap) <= 0
