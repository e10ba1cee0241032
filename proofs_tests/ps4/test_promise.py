"""The promise itself: evidence of R or more points the wrong way with probability at most 1/R.

Given each study's margins, every possible table is weighed, and its exact probability is counted. A bound that holds
for all margins holds at any carrier frequency.
"""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

import pytest

from proofs_tests.ps4.oracles import BASE, conditional_law
from ps4 import combine, evidence

POINTS = {"supporting": 1, "moderate": 2, "strong": 4, "very_strong": 8}
# Cases, controls and carriers.
MARGINS = {
    "balanced, rare": [(10000, 10000, 3)],
    "balanced": [(10000, 10000, 14)],
    "common": [(100, 100, 60)],
    "few cases, one carrier": [(500, 800000, 1)],
    "few cases": [(1000, 800000, 101)],
    "few controls": [(100000, 1000, 41)],
    "two unlike strata": [(9000, 1000, 12), (1000, 9000, 9)],
    "three lopsided strata": [(1000, 100000, 6), (2000, 100000, 5), (500, 200000, 7)],
    "three common strata": [(20, 30, 8), (12, 12, 6), (40, 10, 7)],
    "four strata": [(5000, 5000, 3), (1000, 50000, 4), (4000, 500, 2), (300, 300, 3)],
}
weigh_once = cache(evidence)


def every_verdict(margins, high, low, model, index_case=False):
    """Each way to share out the carriers, with its result."""
    for case_carriers in product(*(range(carriers + 1) for _, _, carriers in margins)):
        pairs = zip(case_carriers, margins, strict=True)
        studies = [
            weigh_once(k, cases, n - k, controls, high, low, 10, model=model, index_case=index_case)
            for k, (cases, controls, n) in pairs
        ]
        yield case_carriers, combine(studies)


def chances_of(margins, odds_ratio, home=None):
    """The chance of each sharing. If one named case of the study `home` is known to carry, it is given that."""
    laws = [conditional_law([study], [odds_ratio]) for study in margins]
    if home is not None:  # Any one case is among k carriers with a chance in proportion to k.
        mean = sum(k * chance for k, chance in laws[home].items())
        laws[home] = {k: k * chance / mean for k, chance in laws[home].items()}
    return lambda case_carriers: prod(law[k] for law, k in zip(laws, case_carriers, strict=True))


def keeps_the_promise(verdicts, chance_of, wrong_way):
    by_points, by_grade = defaultdict(Fraction), defaultdict(Fraction)
    for case_carriers, result in verdicts:
        if wrong_way * result.applied_points > 0:
            chance = chance_of(case_carriers)
            by_points[abs(float(result.applied_points))] += chance
            by_grade[POINTS.get(result.strength.partition("_")[2], 0)] += chance
    for points in POINTS.values():
        if sum(chance for grade, chance in by_grade.items() if grade >= points) > BASE**-points:
            return False
    reached = 0
    for points in sorted(by_points, reverse=True):  # Every R, and not only those of the four strengths.
        reached += by_points[points]
        if reached > 2.08**-points * (1 + 1e-9):
            return False
    return True


@pytest.mark.parametrize("model", ["noncarriers", "margins"])
@pytest.mark.parametrize(("high", "low"), [(5, 1), (2, Fraction(3, 2))])
@pytest.mark.parametrize("margins", MARGINS.values(), ids=MARGINS)
@pytest.mark.parametrize("index_case", [True, False])
def test_evidence_misleads_no_more_often_than_promised(margins, high, low, model, index_case):
    """By default the promise also holds for a variant that was found in a patient, whichever study that is in."""
    verdicts = list(every_verdict(margins, high, low, model, index_case))
    homes = [None, *range(len(margins))] if index_case else [None]
    for odds_ratio, wrong_way in [(low, 1), (Fraction(low, 2), 1), (high, -1), (3 * high, -1)]:
        for home in homes:
            assert keeps_the_promise(verdicts, chances_of(margins, odds_ratio, home), wrong_way)


@pytest.mark.parametrize("margins", MARGINS.values(), ids=MARGINS)
def test_the_promise_holds_for_a_list_of_every_variant_that_a_patient_has(margins):
    chance_of = chances_of(margins, 1)
    listed = 1 - chance_of([0] * len(margins))
    verdicts = every_verdict(margins, 5, 1, "noncarriers", index_case=True)
    assert keeps_the_promise(verdicts, lambda case_carriers: chance_of(case_carriers) / listed, 1)


def test_counting_the_index_case_would_break_the_promise():
    margins = MARGINS["few cases"]
    assert not keeps_the_promise(
        every_verdict(margins, 5, 1, "noncarriers"), chances_of(margins, 1, home=0), 1
    )


def test_the_papers_score_alone_would_break_the_promise():
    """So the margins above are hard enough to tell a rule that keeps it from one that does not."""
    margins = MARGINS["few cases"]
    law = conditional_law(margins, [1])
    verdicts = every_verdict(margins, 5, 1, "noncarriers")
    assert sum(law[k] for (k,), result in verdicts if result.points >= 4) > BASE**-4
