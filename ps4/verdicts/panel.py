"""A curation panel's own rules, which are applied last and only ever lower the evidence."""

from dataclasses import dataclass
from fractions import Fraction

from gmpy2 import mpfr

from exactgeom.errors import InputError, at, option
from exactgeom.io.numbers import Number, decimal_text
from ps4.likelihood.inputs import count
from ps4.likelihood.strata import StratifiedTable
from ps4.verdicts.limits import PATHOGENIC
from ps4.verdicts.points import compare, score_of_points, stated_points, strength
from ps4.verdicts.rules import Verdict

__all__ = ["NO_RULES", "PanelRules"]


@dataclass(frozen=True, init=False)
class PanelRules:
    """A panel's own limits on the evidence.

    Parameters
    ----------
    min_carriers : int, optional
        Evidence towards pathogenic needs this many case carriers, and evidence towards benign this many in all.
    max_points : number, optional
        The most points that may be applied, in either direction.

    Examples
    --------
    >>> PanelRules(3, "4").phrases()
    ['at least 3 carriers', 'at most 4 points']
    """

    min_carriers: int | None
    max_points: Fraction | None

    def __init__(self, min_carriers: Number | None = None, max_points: Number | None = None) -> None:
        with at(option("min_carriers")):
            least = None if min_carriers is None else count(min_carriers)
        with at(option("max_points")):
            most = None if max_points is None else stated_points(max_points)
            if most is not None and most < 0:
                raise InputError("give the size of the limit, which holds in both directions, without a sign")
        vars(self).update(min_carriers=least, max_points=most)

    def phrases(self) -> list[str]:
        """Put each rule that is set into words."""
        phrases = []
        if self.min_carriers is not None:
            phrases.append(f"at least {self.min_carriers:,} carriers")
        if self.max_points is not None:
            phrases.append(f"at most {decimal_text(self.max_points, 15)} points")
        return phrases

    def applied_to(self, verdict: Verdict, table: StratifiedTable) -> Verdict:
        """Lower a verdict as far as the rules ask. Call it inside `working_precision`."""
        if verdict.score is None:
            return verdict
        carriers = table.case_carriers
        if verdict.direction != PATHOGENIC:
            carriers += table.control_carriers
        if self.min_carriers is not None and carriers < self.min_carriers:
            return Verdict(mpfr(0), "none", "too_few_carriers", False)
        if self.max_points is not None:
            points = verdict.direction * self.max_points
            cap = score_of_points(points)
            if compare(verdict.score, cap) == verdict.direction:
                return verdict._replace(
                    points=cap.points,
                    strength=strength(int(points)),
                    is_full_score=False,
                    score=cap,
                    cap=points,
                )
        return verdict


NO_RULES = PanelRules()
