"""A variant's studies weighed under a panel's rules, for one calculation and for a batch alike."""

from collections.abc import Sequence
from decimal import ROUND_DOWN, Context
from fractions import Fraction
from functools import lru_cache

from ps4.cohorts.studies import Study, enriched
from ps4.statistics.woolf import odds_ratio
from ps4.verdicts.combination import Combined
from ps4.verdicts.panel import NO_RULES, PanelRules
from ps4.verdicts.study import Evidence

__all__ = ["lower_target", "weigh_studies"]

LEAST_ADVISED_TARGET = 2
"""Common variants and slight biases reach odds ratios under this, so evidence for one is not of pathogenicity."""


# Rare variants repeat the same few tables. The cache is bounded, so memory stays flat.
@lru_cache(maxsize=2048)
def _weigh(study: Study, rules: PanelRules, digits: int, method: str) -> Evidence:
    return Evidence(study.counts, enriched(study.hypotheses, study.enrichment), digits, method, rules)


def weigh_studies(
    studies: Sequence[Study], rules: PanelRules, digits: int, method: str = "series"
) -> Evidence | Combined:
    """Weigh one study, or several as one stratified table. The rules hold for the total, not for each study."""
    if len(studies) == 1:
        return _weigh(studies[0], rules, digits, method)
    return Combined(tuple(_weigh(study, NO_RULES, digits, method) for study in studies), rules)


def lower_target(studies: Sequence[Study], result: Evidence | Combined) -> Fraction | None:
    """If the effect is intermediate, find a round target of association that the counts do not reject.

    It is the observed odds ratio over any enrichment, rounded down to as few digits as will do.
    """
    if result.withheld != "intermediate_effect":
        return None
    if isinstance(result, Evidence):
        observed = Fraction(*odds_ratio(result.counts))
    elif result.statistics.odds_ratio:
        observed = result.statistics.odds_ratio
    else:
        return None
    observed /= max(study.enrichment or 1 for study in studies)
    least = max(study.hypotheses.non_association / min(study.enrichment or 1, 1) for study in studies)
    for digits in range(1, 7):
        rounded = Context(digits, ROUND_DOWN).divide(int(observed.numerator), int(observed.denominator))
        if (target := Fraction(rounded)) <= least or target < LEAST_ADVISED_TARGET:
            continue
        # One study's interval holds its own odds ratio, so only a total has to be weighed again.
        again = [study.at(target) for study in studies]
        if len(again) == 1 or weigh_studies(again, NO_RULES, 1).withheld != "intermediate_effect":
            return target
    return None
