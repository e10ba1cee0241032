"""Strength at its thresholds, the limit and the withholding rules, for one study and for several."""

import json
import math
import pickle
from fractions import Fraction
from pathlib import Path

import flint
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import norm

from proofs_tests.ps4 import oracles
from proofs_tests.ps4.oracles import BASE, ball, exact_lr, exact_tails, fraction, probability, tables, targets
from ps4 import Counts, Hypotheses, InputError, combine, evidence, sensitivity, weigh

GRADES = {8: "very_strong", 4: "strong", 2: "moderate", 1: "supporting"}
HAIR = Fraction(1, 10**200)
APPLIED = json.loads((Path(__file__).parents[1] / "fixtures" / "ps4_applied.json").read_text())


def expected_strength(lr):
    for points, grade in GRADES.items():
        if lr >= BASE**points:
            return f"pathogenic_{grade}"
        if lr <= BASE**-points:
            return f"benign_{grade}"
    return "none"


def woolf_interval_is_between(table, low, high):
    k, cases, m, controls = table
    a, b, c, d = (cell + (0 if k and m else 0.5) for cell in (k, cases - k, m, controls - m))
    spread = math.exp(norm.ppf(0.975) * math.sqrt(1 / a + 1 / b + 1 / c + 1 / d))
    return low < a * d / (b * c) / spread and a * d / (b * c) * spread < high


def expected_verdict(studies, highs, lows, index_case):
    """The joint LR, the applied LR and the reason to withhold, by the manual's rules in fractions."""
    k, m = sum(study[0] for study in studies), sum(study[2] for study in studies)
    if not k + m:
        return None, 1, "no_carriers"
    p1, p0 = (
        sum((s[0] + s[2]) * probability(s, t) for s, t in zip(studies, ratios, strict=True)) / (k + m)
        for ratios in (highs, lows)
    )
    lr = oracles.lr_between(k, m, p1, p0)
    peak = Fraction(k, k + m)
    fit_high, fit_low = (p**k * (1 - p) ** m for p in (max(peak, p1), min(peak, p0)))
    if (lr > 1 and fit_high <= fit_low) or (lr < 1 and fit_low <= fit_high):
        return lr, 1, "against_data"
    above, below = exact_tails(studies, highs, lows)
    if len(studies) == 1:
        is_intermediate = woolf_interval_is_between(studies[0], lows[0], highs[0])
    else:
        is_intermediate = max(above, below) <= Fraction(1, 40)
    if is_intermediate:
        return lr, 1, "intermediate_effect"
    if k + m == 1 or (k == 1 and lr > 1):
        return lr, 1, "single_carrier"
    if lr > 1 and index_case:
        above = oracles.tail_without_index_case(studies, lows)
    return lr, min(lr, 1 / above) if lr > 1 else max(lr, below), None


def has_points_of(points, lr, digits):
    with flint.ctx.workdps(digits + 40):
        return oracles.agrees(points, ball(lr).log() / ball(BASE).log(), digits, floor=1)


@settings(max_examples=400)
@given(
    st.lists(st.tuples(tables(3, 50) | tables(30, 2000), targets()), min_size=1, max_size=3), st.booleans()
)
def test_verdicts_follow_the_rules_to_the_letter(drawn, index_case):
    studies, pairs = zip(*drawn, strict=True)
    results = [evidence(*table, *pair, digits=20, index_case=index_case) for table, pair in drawn]
    joint, applied, withheld = expected_verdict(studies, *zip(*pairs, strict=True), index_case)
    for result in [combine(results), *(results if len(results) == 1 else [])]:
        assert (result.withheld, result.strength) == (withheld, expected_strength(applied))
        assert result.limited == (not withheld and applied != joint)
        assert has_points_of(result.applied_points, applied, 20)
        assert joint is None or has_points_of(result.joint_points, joint, 20)
        product = math.prod(exact_lr(table, *pair) for table, pair in drawn)
        assert result.formula_strength == expected_strength(product)


@pytest.mark.parametrize("case", APPLIED, ids=lambda case: case["about"])
def test_worked_cases(case):
    highs = case["association"]
    if not isinstance(highs, list):
        highs = [highs] * len(case["studies"])
    counts = [study.replace("/", " ").split() for study in case["studies"]]
    result = combine([evidence(*table, high) for table, high in zip(counts, highs, strict=True)])
    assert (result.withheld, result.strength) == (case["withheld"], case["strength"])
    for name in ("joint_points", "applied_points"):
        assert f"{float(getattr(result, name)):.6f}" == case[name]
    plain = combine(result.studies, index_case=False)
    assert f"{float(plain.applied_points):.6f}" == case["applied_points_with_no_index_case"]
    assert [one.index_case for one in (result, plain, *plain.studies[:1])] == [True, False, False]


def test_past_fifty_studies_the_whole_tables_bound_the_index_case():
    tables = [(2, 100, 0, 100_000)] * 3 + [(0, 100, 1, 100_000)] * 48
    law = oracles.conditional_law([(cases, controls, k + m) for k, cases, m, controls in tables], [1] * 51)
    total = combine([evidence(*table, digits=20) for table in tables])
    assert has_points_of(total.applied_points, 1 / sum(p for k, p in law.items() if k >= 5), 20)


@pytest.mark.parametrize("nudge", [-HAIR, 0, HAIR])
def test_the_limit_without_the_index_case_is_exact_at_a_power_of_the_base(nudge):
    """With the index case in either study, 1/above is the other's 1 + M/(N t). The weaker of the two holds."""
    lows = [1 / (lr - 1) for lr in (BASE**4 + nudge, BASE**4 + HAIR / 2)]
    total = combine([evidence(1, 10**6, 0, 10**6, low, low, digits=5) for low in lows])
    assert (total.limited, total.strength) == (True, expected_strength(BASE**4 + nudge))


def targets_for(lr):
    """For 1/101 against 0/100 the LR is (1 - p1^2)/p0^2. This picks rational p1 and p0 that make it `lr`."""
    for slope in (Fraction(i, 7) for i in range(400, 0, -1)):
        # The line p1 = 1 - slope p0 meets the ellipse p1^2 + lr p0^2 = 1 at a second rational point.
        p0 = 2 * slope / (slope**2 + lr)
        p1 = 1 - slope * p0
        if 0 < p0 <= p1 < 1:
            return p1 / (1 - p1), p0 / (1 - p0)
    raise AssertionError(lr)


@pytest.mark.parametrize("points", GRADES)
@pytest.mark.parametrize("nudge", [-HAIR, 0, HAIR])
def test_the_formulas_strength_is_exact_at_a_power_of_the_base(points, nudge):
    lr = BASE**points + nudge
    high, low = targets_for(lr)
    assert exact_lr((1, 101, 0, 100), high, low) == lr
    assert evidence(1, 101, 0, 100, high, low, digits=5).formula_strength == expected_strength(lr)
    assert evidence(0, 100, 1, 101, 1 / low, 1 / high, digits=5).formula_strength == expected_strength(1 / lr)


@pytest.mark.parametrize("nudge", [-HAIR, 0, HAIR])
def test_a_sum_is_exact_at_a_power_of_the_base(nudge):
    studies = [evidence(1, 101, 0, 100, *targets_for(lr)) for lr in (Fraction(3), BASE**4 / 3 + nudge)]
    assert combine(studies).formula_strength == expected_strength(BASE**4 + nudge)


@pytest.mark.parametrize("points", [2, 4, 8])
@pytest.mark.parametrize("nudge", [-HAIR, 0, HAIR])
def test_the_limit_is_exact_at_a_power_of_the_base(points, nudge):
    """Two studies each have one carrier, a case. With 1 + M/(N t) = x in one and y in the other, 1/above is x y."""
    lr = BASE**points + nudge
    lows = [1 / (factor - 1) for factor in (BASE ** (points // 2), lr / BASE ** (points // 2))]
    table = (1, 10**6, 0, 10**6)
    assert exact_tails([table] * 2, lows, lows)[0] == 1 / lr
    total = combine([evidence(*table, low, low, digits=5) for low in lows], index_case=False)
    assert (total.limited, total.strength) == (True, expected_strength(lr))
    mirror = combine([evidence(*table[2:], *table[:2], 1 / low, 1 / low, digits=5) for low in lows])
    assert (mirror.limited, mirror.strength) == (True, expected_strength(1 / lr))


@pytest.mark.parametrize(
    "options", [{}, {"model": "margins"}, {"association_ci": 0.5, "non_association_ci": 0.5}]
)
def test_a_ratio_of_exactly_one_ends_and_scores_nothing(options):
    result = evidence(10, 1000, 10, 1000, 2, 0.5, **options)
    assert (result.points, result.lr, result.strength, result.withheld) == (0, 1, "none", None)


def test_a_tie_in_fit_is_withheld():
    """p1^2 (1-p1)^4 = p0^2 (1-p0)^4 at p1 = 4/7 and p0 = 1/7, where the LR is not 1."""
    assert evidence(2, 102, 4, 104, Fraction(4, 3), Fraction(1, 6)).withheld == "against_data"
    assert evidence(2, 102, 4, 104, Fraction(4, 3) - HAIR, Fraction(1, 6)).withheld is None


def test_crossed_targets_are_not_robust():
    result = evidence(10, 10000, 2, 10000, association_ci=0.95, non_association_ci=0.95)
    assert result.withheld == "not_robust"


def test_a_change_of_sign_is_not_robust():
    plain, adjusted = evidence(6, 10000, 4, 10000), evidence(6, 10000, 4, 10000, association_ci=0.9)
    assert plain.applied_points < 0 < adjusted.points
    assert adjusted.adjusted_targets[0] > 1
    assert (adjusted.withheld, adjusted.applied_points) == ("not_robust", 0)


def test_confidence_never_strengthens_what_is_applied():
    plain = evidence(10, 10000, 2, 10000)
    raised = evidence(10, 10000, 2, 10000, association_ci=0.7, index_case=False)
    assert raised.points > plain.points == raised.applied_points
    lowered = evidence(10, 10000, 2, 10000, non_association_ci=0.7)
    assert lowered.applied_points == lowered.points < plain.points
    assert (raised.strength, lowered.strength) == (
        "pathogenic_strong",
        expected_strength(fraction(lowered.lr)),
    )


def test_the_other_reasons_ignore_confidence():
    reasons = {
        (0, 100, 0, 999): "no_carriers",
        (0, 100, 1, 100000): "against_data",
        (1, 500, 0, 8000): "single_carrier",
    }
    for table, withheld in reasons.items():
        assert evidence(*table, association_ci=0.95, non_association_ci=0.95).withheld == withheld


@pytest.mark.parametrize("model", ["noncarriers", "margins"])
def test_a_confidence_level_moves_every_target_by_one_standard_error(model):
    studies, highs = [(30, 9000, 4, 7000), (12, 2000, 9, 11000)], [5, 8]
    total = combine(
        [evidence(*s, t, association_ci=0.9, model=model) for s, t in zip(studies, highs, strict=True)]
    )
    with flint.ctx.workdps(80):

        def mean_probability(ratios):
            pairs = zip(studies, ratios, strict=True)
            return sum((s[0] + s[2]) * oracles.ball_probability(s, t, model) for s, t in pairs) / 55

        p = mean_probability(map(ball, highs))
        variance = 1 / (55 * p) + 1 / (55 * (1 - p)) + 1 / ball(11000 - 42) + 1 / ball(18000 - 13)
        factor = (-ball(Fraction(9, 10)).erfinv() * (2 * variance).sqrt()).exp()
        p1, p0 = mean_probability([t * factor for t in highs]), mean_probability([ball(1)] * 2)
        lr = (1 - p1).beta_lower(14, 43) / p0.beta_lower(43, 14)
        assert oracles.agrees(total.joint_points, lr.log() / ball(BASE).log(), 30)


def test_the_papers_total_is_the_product_of_its_ratios():
    total = combine(
        [evidence(10, 10000, 2, 10000), evidence(9, 10000, 2, 10000), evidence(0, 100, 1, 100000)]
    )
    assert float(total.points) == pytest.approx(4.785764 + 3.851743 + 8.474050, abs=2e-6)
    product = Fraction("33.27943248886831065200722") * Fraction("16.79183194611144563223993")
    assert abs(fraction(total.lr) / product / Fraction("495.7749314253606507774996") - 1) < 1e-23
    assert [study.counts.cases for study in total.studies] == [10, 9, 0]


def test_results_survive_pickling():
    total = combine([evidence(10, 10000, 2, 10000, digits=50), evidence(9, 10000, 2, 10000, digits=50)])
    copy = pickle.loads(pickle.dumps(total))
    assert (copy, hash(copy), copy.applied_points) == (total, hash(total), total.applied_points)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Hypotheses(model="non-carriers"), "there is no model"),
        (lambda: Hypotheses(1, 5), "is below that of non-association"),
        (lambda: Hypotheses(association_ci=95), "confidence level"),
        (lambda: Counts(30, 10, 1, 100), "more carriers"),
        (lambda: Counts(1, 10, 1, 100)._replace(cases=-1), "negative"),
        (lambda: weigh((30, 10, 1, 100), Hypotheses()), "give Counts"),
        (lambda: combine([]), "no studies"),
        (lambda: combine([(1, 10, 1, 10)]), "result of evidence"),
        (lambda: combine([evidence(0, 10**9, 6 * 10**7, 10**9)] * 2), "past the limit"),
    ],
)
def test_no_public_constructor_makes_an_invalid_value(make, message):
    with pytest.raises(InputError, match=message):
        make()


def test_sensitivity_moves_one_carrier_where_it_can():
    changed = sensitivity(evidence(10, 10000, 2, 10000))
    assert [other.counts for other in changed.values()] == [(9, 10000, 2, 10000), (10, 10000, 3, 10000)]
    assert sensitivity(evidence(0, 100, 9, 10)) == {}
