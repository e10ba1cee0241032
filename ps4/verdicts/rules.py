"""How much of the paper's score may be applied, for one study or for several. The rules are this project's own.

The paper's ratio is a posterior odds under a prior that moves with the cohort sizes, so it can be large by chance
far more often than a likelihood ratio can. The applied ratio is therefore limited by the p-value of the exact
conditional test. A p-value is at most 1/R with probability at most 1/R, which gives the promise: evidence of R or
more points the wrong way at most 1/R of the time. Withholding and the confidence levels only ever lower the evidence.
"""

from fractions import Fraction
from typing import NamedTuple

import gmpy2
from gmpy2 import mpfr

from ps4.likelihood.precision import Float, certified_sign, divide
from ps4.likelihood.strata import StratifiedTable
from ps4.likelihood.targets import Ratio
from ps4.statistics.woolf import interval_is_between
from ps4.verdicts.limits import BENIGN, PATHOGENIC, limit_without_index_case, plain_limit
from ps4.verdicts.points import (
    Score,
    compare,
    exact_score,
    formula_score,
    strength_of_score,
    threshold,
)

__all__ = ["Verdict", "apply_rules"]

_EXACT_BITS = 2000  # Where whole numbers stop being the faster way.
_FEW_CARRIERS = 60  # Up to about here, a limit costs the same at any precision.
_ROUGH_BITS = 20
"""At this precision a limit is within 2^-33 of a point, which is all that `compare` needs of it at first."""
_NO_POINTS = mpfr(0)
_ONE_IN = 40
"""A hypothesis is rejected if its tail is at most one in this many: one side of a 95% interval."""


class Verdict(NamedTuple):
    """The points that may be applied, their strength, the reason if they are withheld, and whether the limit bound."""

    points: Float
    strength: str
    withheld: str | None
    limited: bool
    is_full_score: bool = False
    direction: int = 0
    score: Score | None = None
    """The means to compare the points exactly, if any are applied."""
    cap: Fraction | None = None
    """The exact points, if a panel's rule has lowered them to its own limit."""


def _better_fit(table: StratifiedTable) -> int:
    """The sign of L's maximum over [p1, 1] less its maximum over [0, p0]. A tie, proved or not, is 0."""
    peak = k, m = table.case_carriers, table.control_carriers

    def best_odds(bits: int) -> tuple[Ratio, Ratio]:
        """The odds at which L is greatest under each hypothesis: at its peak, or else at the target."""
        high, low = table.odds(bits)
        if k * high[1] >= m * high[0]:
            high = peak
        if k * low[1] <= m * low[0]:
            low = peak
        return high, low

    if table.is_rational():
        (a1, b1), (a0, b0) = high, low = best_odds(0)
        if peak in (high, low):
            if high == low:
                return 0
            return PATHOGENIC if high == peak else BENIGN
        if (k + m) * ((a1 + b1) * (a0 + b0)).bit_length() <= _EXACT_BITS:
            return int(gmpy2.cmp(a1**k * b1**m * (a0 + b0) ** (k + m), a0**k * b0**m * (a1 + b1) ** (k + m)))

    def log_likelihood(odds: Ratio) -> Float:
        terms = (
            power * gmpy2.log(divide(part, sum(odds)))
            for power, part in zip(peak, odds, strict=True)
            if power
        )
        return sum(terms)

    def log_ratio(bits: int) -> Float:
        high, low = best_odds(bits)
        return log_likelihood(high) - log_likelihood(low)

    return certified_sign(log_ratio)


class _Limits(dict[int, Score]):
    """A table's plain limit in each direction, worked out when it is first asked for."""

    def __init__(self, table: StratifiedTable, bits: int) -> None:
        self.table, self.bits = table, bits

    def __missing__(self, direction: int) -> Score:
        self[direction] = plain_limit(self.table, direction, self.bits)
        return self[direction]


def _is_intermediate(table: StratifiedTable, direction: int, limits: _Limits) -> bool:
    """Whether the counts reject both hypotheses."""
    if len(table.studies) == 1:
        counts, hypotheses = table.studies[0]
        return interval_is_between(counts, hypotheses.non_association, hypotheses.association)
    rejections = {PATHOGENIC: exact_score(_ONE_IN, 1), BENIGN: exact_score(1, _ONE_IN)}
    # The limit in the score's own direction is needed in any case, and most often settles the matter.
    first = BENIGN if direction == BENIGN else PATHOGENIC
    return all(compare(limits[side], rejections[side]) != -side for side in (first, -first))


def _reason_to_withhold(table: StratifiedTable, direction: int, limits: _Limits) -> str | None:
    """The first reason that holds at the targets as stated, where the score has this direction."""
    carriers = table.case_carriers + table.control_carriers
    if not carriers:
        return "no_carriers"
    if direction and _better_fit(table) != direction:
        return "against_data"
    if _is_intermediate(table, direction, limits):
        return "intermediate_effect"
    if carriers == 1 or (table.case_carriers == 1 and direction == PATHOGENIC):
        return "single_carrier"
    return None


def _direction(score: Score) -> int:
    """Return PATHOGENIC or BENIGN, or 0 if the score cannot be told from no evidence."""
    sign = compare(score, threshold(0))
    return 0 if sign is None else sign


def apply_rules(table: StratifiedTable, joint: Score, bits: int) -> Verdict:
    """Give the verdict on a table that the paper's formula scores at `joint`. It needs `working_precision(bits)`."""
    stated_table, stated = table, joint
    if table.is_adjusted:
        stated_table = table.unadjusted()
        stated = formula_score(stated_table, bits)
    direction = _direction(stated)
    # The limit seldom binds on a large total, so all its digits are worked out only if it does.
    is_rough = len(table.studies) > 1 and table.case_carriers + table.control_carriers > _FEW_CARRIERS
    limits = _Limits(stated_table, _ROUGH_BITS if is_rough else bits)
    withheld = _reason_to_withhold(stated_table, direction, limits)
    applied = stated
    if table.is_adjusted and not withheld:
        adjusted_direction = _direction(joint)
        if direction * adjusted_direction < 0 or table.targets_cross():
            withheld = "not_robust"
        elif compare(joint, stated) != direction:  # A confidence level may only bring the score nearer to 0.
            applied = joint
            if adjusted_direction == 0:
                direction = 0
    if withheld or not direction:
        return Verdict(_NO_POINTS, "none", withheld, False)
    if direction == PATHOGENIC and table.index_case:
        limit = limit_without_index_case(stated_table, limits.bits)
    else:
        limit = limits[direction]
    limited = compare(applied, limit) in (direction, None)
    if limited:
        applied = limit
        if is_rough:
            applied = applied._replace(points=applied.refined(bits))
    return Verdict(
        applied.points, strength_of_score(applied), None, limited, applied is joint, direction, applied
    )
