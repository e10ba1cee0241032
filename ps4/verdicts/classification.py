"""PS4 beside a variant's other evidence: the total, the posterior probability and the class."""

from dataclasses import dataclass
from fractions import Fraction

import gmpy2

from exactgeom.errors import at, option
from exactgeom.io.numbers import Number, decimal_text
from exactgeom.results import Columns, Result
from ps4.likelihood.bigfloat import BigFloat, number_text, points_text, to_bigfloat
from ps4.likelihood.precision import bits_for, divide, scaled_exp, working_precision
from ps4.statistics.display import SHOWN_DIGITS, as_columns, short_repr
from ps4.verdicts.base import BaseEvidence
from ps4.verdicts.points import compare, log_base, rounded_points, score_of_points, stated_points
from ps4.verdicts.rules import Verdict

__all__ = ["Classification", "classify"]

_PRIOR_ODDS_AGAINST = 9
"""The prior probability of pathogenicity is 0.1."""
_CLASSES = {10: "pathogenic", 6: "likely_pathogenic", -7: "benign", -1: "likely_benign"}


@dataclass(frozen=True, repr=False)
class Classification(Result):
    """A variant's class, from its PS4 points and all its others.

    Attributes
    ----------
    other_points : Fraction
    total_points : mpmath number
        Those and the applied points of PS4.
    posterior : mpmath number
        The probability that the variant is pathogenic, from a prior of 0.1.
    classification : str
        "pathogenic", "likely_pathogenic", "uncertain", "likely_benign" or "benign".

    Examples
    --------
    >>> from ps4 import evidence
    >>> classify(evidence(10, 10000, 2, 10000), 2)
    Classification(other_points=2, total_points=6.6717, posterior=0.936369, classification='likely_pathogenic')
    """

    other_points: Fraction
    total_points: BigFloat
    posterior: BigFloat
    classification: str

    def __repr__(self) -> str:
        return short_repr(self, vars(self))

    def sentence(self, digits: int = SHOWN_DIGITS) -> str:
        """State the result, to so many significant digits."""
        return (
            f"With {decimal_text(self.other_points, 15)} points of other evidence, the total is "
            f"{points_text(self.total_points, digits)}: {self.classification.replace('_', ' ')}, "
            f"at a posterior probability of {number_text(self.posterior, digits)} from a prior of 0.1."
        )

    def _table(self) -> Columns:
        return as_columns(vars(self), [vars(self)])

    def _summary(self) -> list[str]:
        return [self.sentence()]


def _reaches(verdict: Verdict, points: Fraction, direction: int) -> bool:
    """Whether the applied points are at `points` or beyond. If no precision settles it, they are not."""
    if verdict.score is None or verdict.cap is not None:
        return direction * ((verdict.cap or 0) - points) >= 0
    return compare(verdict.score, score_of_points(points)) in (0, direction)


def classify(result: BaseEvidence, other_points: Number) -> Classification:
    """Add a variant's other evidence to its applied PS4 points.

    With s points in all, the posterior odds are 2.08^s / 9. The class goes by points: pathogenic from 10, likely
    pathogenic from 6, likely benign from -1 down, and benign from -7 down. It is exact at those thresholds.

    Parameters
    ----------
    result : Evidence or Combined
    other_points : number
        The sum of the other evidence. Evidence towards benign is negative.

    Returns
    -------
    Classification

    References
    ----------
    Tavtigian et al. (2020), "Fitting a naturally scaled point system to the ACMG/AMP variant classification
    guidelines".

    Examples
    --------
    >>> from ps4 import evidence
    >>> classify(evidence(2, 10000, 2, 10000), -4.5).classification
    'benign'
    """
    with at(option("other_points")):
        other = stated_points(other_points)
    bits, verdict = bits_for(result.digits), result._verdict
    with working_precision(bits):
        total = verdict.points + divide(*other.as_integer_ratio())
        log_odds = total * log_base(bits) - gmpy2.log(_PRIOR_ODDS_AGAINST)
        log_posterior = min(log_odds, gmpy2.mpfr(0)) - gmpy2.log1p(gmpy2.exp(-abs(log_odds)))
        reached = (
            name
            for points, name in _CLASSES.items()
            if _reaches(verdict, points - other, 1 if points > 0 else -1)
        )
        posterior = to_bigfloat(bits, *scaled_exp(log_posterior))
        return Classification(other, rounded_points(total, bits), posterior, next(reached, "uncertain"))
