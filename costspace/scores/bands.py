"""Whether the bands of a calibrated predictor hold on some labelled variants."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from costspace.scores.decimals import Array
from costspace.scores.intervals import Interval, interval_is_above, ratio_interval
from costspace.scores.ranks import RankedScores
from costspace.scores.rules import Band, Threshold

__all__ = ["RATIO_OF_A_POINT", "BandCounts", "count_bands"]

RATIO_OF_A_POINT = Fraction("2.406")
"""The likelihood ratio of one point at the prior of 0.0441, at which Pejaver et al. 2022 set their thresholds."""


@dataclass(frozen=True)
class BandCounts:
    """The variants whose scores reach one threshold of a predictor, and none beyond it.

    Attributes
    ----------
    points : int
        What the band is said to be worth. Points towards benign are negative, and 0 is the band between the sides.
    threshold : Threshold or None
    pathogenic, benign : int
        The variants in the band.
    scored_pathogenic, scored_benign : int
        All the variants that have a score.
    ratio : Fraction or None
        The band's share of the scored pathogenic variants, over its share of the benign. It is None if that is 0.
    interval : Interval or None
        Koopman's 95% interval for the ratio. It is None if the band is empty.
    claimed_ratio : Fraction
        2.406 to the power of the points.
    verdict : str or None
        "holds" if all of the interval is at least as far from 1 as the claim, "falls short" if none of it is,
        and otherwise "unsure". It is None for 0 points.

    Examples
    --------
    >>> band = BandCounts(1, Threshold(">=", "0.644"), 1137, 397, 8258, 11994)
    >>> f"{band.ratio:.3f}", band.verdict
    ('4.160', 'holds')
    """

    points: int
    threshold: Threshold | None
    pathogenic: int
    benign: int
    scored_pathogenic: int
    scored_benign: int

    @property
    def ratio(self) -> Fraction | None:
        if not (self.benign and self.scored_pathogenic):
            return None
        return Fraction(self.pathogenic * self.scored_benign, self.benign * self.scored_pathogenic)

    @cached_property
    def interval(self) -> Interval | None:
        return ratio_interval(self.pathogenic, self.scored_pathogenic, self.benign, self.scored_benign)

    @property
    def claimed_ratio(self) -> Fraction:
        return RATIO_OF_A_POINT**self.points

    @property
    def verdict(self) -> str | None:
        if not self.points:
            return None
        if self.interval is None:
            return "unsure"
        pathogenic, benign = (self.pathogenic, self.scored_pathogenic), (self.benign, self.scored_benign)
        is_above = interval_is_above(self.claimed_ratio, *pathogenic, *benign)
        is_below = interval_is_above(1 / self.claimed_ratio, *benign, *pathogenic)
        if not (is_above or is_below):
            return "unsure"
        return "holds" if is_above == (self.points > 0) else "falls short"


def count_bands(
    bands: Sequence[Band], scores: RankedScores, benign: Array, pathogenic: Array
) -> tuple[BandCounts, ...]:
    """Count the variants in each band, from the sorted keys of each class."""
    if not bands:
        return ()
    scored = len(pathogenic), len(benign)
    counted, neither = [], scored
    for sign in (-1, 1):
        beyond = 0, 0
        for points, threshold in sorted(
            (band for band in bands if band.points * sign > 0), key=lambda band: -abs(band.points)
        ):
            reach = scores.count_meeting(threshold, pathogenic), scores.count_meeting(threshold, benign)
            counted.append(BandCounts(points, threshold, reach[0] - beyond[0], reach[1] - beyond[1], *scored))
            beyond = reach
        neither = neither[0] - beyond[0], neither[1] - beyond[1]
    return tuple(sorted([*counted, BandCounts(0, None, *neither, *scored)], key=lambda band: band.points))
