"""From likelihoods to points, and from points to a strength that is exact at its thresholds."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import gmpy2

from exactgeom.errors import InputError
from exactgeom.io.numbers import Number, exact
from ps4.likelihood import rational, series
from ps4.likelihood.bigfloat import BigFloat, to_bigfloat
from ps4.likelihood.precision import Float, ScaledFloat, certified_sign, divide, working_precision
from ps4.likelihood.strata import StratifiedTable
from ps4.likelihood.targets import Ratio

__all__ = [
    "BASE",
    "Score",
    "compare",
    "exact_score",
    "formula_score",
    "least_score",
    "log_base",
    "points_of",
    "quotient",
    "rounded_points",
    "score_of_points",
    "stated_points",
    "strength",
    "strength_of_score",
    "sum_of_scores",
    "threshold",
]

BASE = (52, 25)
"""2.08, the likelihood ratio that is worth one point."""

CLOSE_POINTS = 2.0**-32
"""Points that are farther apart than this are in their true order, at any working precision."""

MAX_STATED_POINTS = 1000

_ZERO = BigFloat(0)
_GRADES = {8: "very_strong", 4: "strong", 2: "moderate", 1: "supporting"}


class Score(NamedTuple):
    """A likelihood ratio in points, with the means to settle a close comparison.

    Attributes
    ----------
    points : Float
        The points at the working precision.
    refined : callable
        Given a number of bits, and called inside `working_precision(bits)`, it returns the points to within 2^-bits.
    exact_lr : callable
        It returns the likelihood ratio as a ratio of integers, or None if that is irrational or too long.
    """

    points: Float
    refined: Callable[[int], Float]
    exact_lr: Callable[[], Ratio | None]


@lru_cache(maxsize=64)
def log_base(bits: int) -> Float:
    with working_precision(bits):
        return gmpy2.log(divide(*BASE))


def points_of(lr: Float, shift: int, bits: int) -> Float:
    """Return the points of the likelihood ratio lr * 2^shift, which are its logarithm to the base 2.08."""
    logarithm = gmpy2.log(lr)
    if shift:
        logarithm += shift * gmpy2.const_log2()
    return logarithm / log_base(bits)


def quotient(likelihoods: tuple[ScaledFloat, ScaledFloat]) -> ScaledFloat:
    (above, above_shift), (below, below_shift) = likelihoods
    return above / below, above_shift - below_shift


def formula_score(table: StratifiedTable, bits: int, points: Float | None = None) -> Score:
    """Score a table by the paper's formula, unless `points` has that already. It needs `working_precision(bits)`."""

    def refined(bits: int) -> Float:
        likelihoods = series.likelihoods(table.case_carriers, table.control_carriers, *table.odds(bits), bits)
        return points_of(*quotient(likelihoods), bits)

    def exact_lr() -> Ratio | None:
        return None if rational.why_unavailable(table) else rational.exact_lr(table)

    return Score(refined(bits) if points is None else points, refined, exact_lr)


def sum_of_scores(scores: Sequence[Score]) -> Score:
    """The product of the likelihood ratios. Call it inside `working_precision`."""

    def refined(bits: int) -> Float:
        bits += len(scores).bit_length()
        with working_precision(bits):
            return gmpy2.fsum([score.refined(bits) for score in scores])

    def exact_lr() -> Ratio | None:
        above = below = 1
        for score in scores:
            if (lr := score.exact_lr()) is None:
                return None
            above, below = above * lr[0], below * lr[1]
        return above, below

    return Score(gmpy2.fsum([score.points for score in scores]), refined, exact_lr)


def least_score(scores: Sequence[Score]) -> Score:
    """The least of the likelihood ratios. Call it inside `working_precision`."""
    points = min(score.points for score in scores)
    close = [score for score in scores if score.points - points <= CLOSE_POINTS]

    def refined(bits: int) -> Float:
        return min(score.refined(bits) for score in close)

    def exact_lr() -> Ratio | None:
        ratios = [lr for score in close if (lr := score.exact_lr())]
        return min(ratios, key=lambda lr: gmpy2.mpq(*lr)) if len(ratios) == len(close) else None

    return close[0] if len(close) == 1 else Score(points, refined, exact_lr)


@lru_cache(maxsize=32)
def exact_score(numerator: int, denominator: int) -> Score:
    """The score of a short, constant likelihood ratio, for others to be compared with."""

    def refined(bits: int) -> Float:
        return points_of(divide(numerator, denominator), 0, bits)

    with working_precision(64):
        return Score(refined(64), refined, lambda: (numerator, denominator))


def threshold(points: int) -> Score:
    """The score of a whole number of points."""
    above, below = BASE if points >= 0 else BASE[::-1]
    return exact_score(above ** abs(points), below ** abs(points))


def stated_points(value: Number) -> Fraction:
    """Read a number of points that a user gives."""
    points = exact(value)
    if abs(points) > MAX_STATED_POINTS:
        raise InputError(f"the points are past the limit of {MAX_STATED_POINTS:,}")
    return points


def score_of_points(points: Fraction) -> Score:
    """The score of so many points. Its LR is irrational unless they are whole. It needs `working_precision`."""

    def refined(bits: int) -> Float:
        return divide(*points.as_integer_ratio())

    def exact_lr() -> Ratio | None:
        return threshold(points.numerator).exact_lr() if points.denominator == 1 else None

    return Score(refined(0), refined, exact_lr)


def compare(first: Score, second: Score) -> int | None:
    """The sign of the first score less the second, or None if no precision settles it."""
    gap = first.points - second.points
    if abs(gap) > CLOSE_POINTS:
        return 1 if gap > 0 else -1
    if (mine := first.exact_lr()) and (theirs := second.exact_lr()):
        return int(gmpy2.cmp(mine[0] * theirs[1], theirs[0] * mine[1]))
    sign = certified_sign(lambda bits: (first.refined(bits) - second.refined(bits)) / 2)
    return None if sign == 0 else sign


def strength_of_score(score: Score) -> str:
    """The strength of a score. If it cannot be told from a threshold, the weaker strength is taken."""
    estimate = float(score.points)
    nearest = round(estimate)
    if abs(estimate - nearest) > CLOSE_POINTS or abs(nearest) not in _GRADES:
        return strength(int(estimate))
    outward = 1 if nearest > 0 else -1
    is_reached = compare(score, threshold(nearest)) in (0, outward)
    return strength(nearest if is_reached else nearest - outward)


def rounded_points(points: Float, bits: int) -> BigFloat:
    """Round points for a result. Those that are 0 to within their error are given as 0."""
    return to_bigfloat(bits, points) if points and gmpy2.get_exp(points) > -bits - 8 else _ZERO


@lru_cache(maxsize=256)
def strength(whole_points: int) -> str:
    """The strength of so many points, by Table 1 of the paper.

    >>> strength(0), strength(3), strength(-8)
    ('none', 'pathogenic_moderate', 'benign_very_strong')
    """
    for least, grade in _GRADES.items():
        if abs(whole_points) >= least:
            return f"pathogenic_{grade}" if whole_points > 0 else f"benign_{grade}"
    return "none"
