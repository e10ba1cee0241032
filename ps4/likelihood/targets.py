"""From a target odds ratio t to p(t), the probability that a carrier is a case.

A `Ratio` (a, b) stands for a/b. Probabilities travel as their odds, p/(1-p), so that one near 1 loses nothing.
"""

from collections.abc import Sequence

import gmpy2

from exactgeom.errors import InputError
from ps4.likelihood.inputs import Counts, Hypotheses
from ps4.likelihood.precision import GUARD_BITS

__all__ = [
    "Ratio",
    "check_model",
    "is_rational",
    "log_variance",
    "margin_coefficients",
    "margin_odds",
    "noncarrier_odds",
    "odds",
    "probability",
]

type Ratio = tuple[int, int]


def probability(odds: Ratio) -> Ratio:
    return odds[0], odds[0] + odds[1]


def noncarrier_odds(counts: Counts, target: Ratio) -> Ratio:
    """t B, where B = (N-k)/(M-m) is the odds that a non-carrier is a case.

    >>> noncarrier_odds(Counts(10, 110, 2, 202), (5, 1))
    (500, 200)
    """
    k, cases, m, controls = counts
    return target[0] * (cases - k), target[1] * (controls - m)


def margin_coefficients(cases: int, controls: int, carriers: int, target: Ratio) -> tuple[int, int, int]:
    """The quadratic in the odds whose root gives the table with these margins and the odds ratio t.

    Its roots have a negative product, and only the positive one keeps the four expected cells positive.
    """
    u, v = target
    return v * controls, v * (controls - carriers) - u * (cases - carriers), -u * cases


def _discriminant(a: int, b: int, c: int) -> int:
    return b * b - 4 * a * c


def margin_odds(cases: int, controls: int, carriers: int, target: Ratio, bits: int) -> Ratio:
    """The odds that a carrier is a case, in the table that has these margins and the odds ratio t."""
    a, b, c = (x << bits + GUARD_BITS for x in margin_coefficients(cases, controls, carriers, target))
    root = int(gmpy2.isqrt(_discriminant(a, b, c)))
    return (root - b, 2 * a) if b <= 0 else (-2 * c, root + b)  # The form that does not cancel.


def odds(counts: Counts, target: Ratio, model: str, bits: int) -> Ratio:
    """The odds of p(t): exact if rational, else to the precision of `working_precision(bits)`."""
    if model == "noncarriers":
        return noncarrier_odds(counts, target)
    k, cases, m, controls = counts
    return margin_odds(cases, controls, k + m, target, bits)


def check_model(counts: Counts, hypotheses: Hypotheses) -> None:
    """Refuse a table in which a whole group carries the variant, where that leaves a formula undefined."""
    k, cases, m, controls = counts
    if k < cases and m < controls:
        return
    cause = f"every {'case' if k == cases else 'control'} is a carrier"
    if k == cases and m == controls:
        raise InputError("everyone is a carrier, so the counts say nothing of the odds ratio")
    if hypotheses.model == "noncarriers":
        raise InputError(f"{cause}, and the paper's model needs non-carriers in both groups")
    if hypotheses.has_confidence_level:
        raise InputError(f"{cause}, and a confidence level needs non-carriers in both groups")


def log_variance(counts: Sequence[int], odds: Ratio) -> Ratio:
    """SE^2 = 1/(n p) + 1/(n (1-p)) + 1/(N-k) + 1/(M-m), of the log odds ratio that a target expects."""
    k, cases, m, controls = counts
    a, b = odds
    expected, others = (k + m) * a * b, (cases - k) * (controls - m)
    return (a + b) ** 2 * others + (cases - k + controls - m) * expected, expected * others


def is_rational(counts: Counts, hypotheses: Hypotheses) -> bool:
    """Whether `odds` is exact at both targets, before any confidence adjustment."""
    k, cases, m, controls = counts
    return hypotheses.model == "noncarriers" or all(
        gmpy2.is_square(
            _discriminant(*margin_coefficients(cases, controls, k + m, target.as_integer_ratio()))
        )
        for target in (hypotheses.association, hypotheses.non_association)
    )
