import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from costspace import InputError, Predictor, example, partition
from costspace.reports.partition import as_json
from costspace.testing import predictor_sets
from costspace.verification.verify import verify_text
from proofs_tests.inputs import rates

CASES = json.loads((Path(__file__).parents[1] / "fixtures" / "partitions.json").read_text())
METHODS = ["arrangement", "envelope"]
STUDIES = st.one_of(
    predictor_sets(min_size=2, max_size=7, min_rho=0, max_rho=1, model=model, decimals=decimals)
    for model in ("misc+rej", "misc")
    for decimals in (1, 3, 30)
)


def predictors_of(case):
    return [Predictor(name, *values) for name, values in case["predictors"].items()]


def many(count, **options):
    return [Predictor(f"p{number}", *row) for number, row in enumerate(rates(count, 0, **options))]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_known_partitions(case, method):
    result = partition(predictors_of(case), case["rho"], method=method)
    found = [{"winners": list(region.winners), "share": str(region.share)} for region in result.regions]
    assert found == case["regions"]
    assert verify_text(as_json(result)) is None


@given(STUDIES, st.randoms(), st.booleans(), st.sampled_from([(), "c0 >= 2*c1", ("c1 <= 9c0", "c0 < 3c1")]))
def test_methods_agree_in_any_order_and_are_verified(study, random, baselines, where):
    shuffled = random.sample(study.predictors, len(study.predictors))
    result = partition(study, method="arrangement", baselines=baselines, where=where)
    assert result == partition(shuffled, study.rho, method="envelope", baselines=baselines, where=where)
    assert result == partition(shuffled, study.rho, method="arrangement", baselines=baselines, where=where)
    assert sum(region.share for region in result.regions) == 1
    assert verify_text(as_json(result)) is None


def test_the_examples_are_the_published_studies():
    assert list(example("demo").predictors) == predictors_of(CASES[0])
    rounded = [
        Predictor(one.name, *(round(rate, 3) for rate in (one.sensitivity, one.specificity, one.coverage)))
        for one in example("pejaver").predictors
    ]
    assert rounded == predictors_of(CASES[2])


def test_misc_ignores_coverage_and_has_intervals_in_rc1():
    result = partition(example("demo"), model="misc")
    end = Fraction(4, 99)
    assert [(r.winners, r.vertices) for r in result.regions] == [
        (("VEST",), ((end,), (1,))),
        (("CADD",), ((0,), (end,))),
    ]


def test_each_tied_predictor_has_the_whole_share_and_a_loser_none():
    tied = [Predictor("B", 0.9, 0.8), Predictor("C", 0.1, 0.1), Predictor("A", "9/10", Fraction(4, 5))]
    assert partition(tied).shares == {"A": 1, "B": 1, "C": 0}


def test_rho_weighs_misses_and_not_false_alarms():
    # A only misses and B only raises false alarms: A is cheaper where rho c0 < (1 - rho) c1, so from rc1 = rho.
    pair = [Predictor("A", 0.5, 1), Predictor("B", 1, 0.5)]
    assert [partition(pair, rho).shares["A"] for rho in (0, 0.2, 1)] == [1, Fraction(4, 5), 0]


def test_constraints_make_shares_of_the_part_that_they_leave():
    # A is cheaper where c0 < c1. The part c0 <= 3 c1 is three quarters of either space.
    for coverage in (None, 1):
        pair = [Predictor("A", 0.5, 1, coverage), Predictor("B", 1, 0.5, coverage)]
        assert partition(pair, where="c0 <= 3*c1").shares == {"A": Fraction(2, 3), "B": Fraction(1, 3)}


@pytest.mark.parametrize("method", METHODS)
def test_per_class_coverage(method):
    # At rho 1/4, A gives no call with chance 1/4 * 1/2 and is never wrong; pooled, that chance is 1/4.
    # B misses with chance 1/4 * 1/2. So A is cheaper where c2 < c0, and pooled where 2 c2 < c0.
    pair = [Predictor.from_counts("A", (5, 0, 10, 0, 5, 0)), Predictor.from_counts("B", (5, 5, 10, 0, 0, 0))]
    result = partition(pair, 0.25, method=method)
    assert result.shares["A"] == Fraction(1, 2)
    assert verify_text(as_json(result)) is None
    assert partition(pair, 0.25, method=method, coverage="pooled").shares["A"] == Fraction(1, 3)


def test_baselines_win_62_percent_of_section_2_5():
    result = partition(predictors_of(CASES[2]), baselines=True)
    won = sum(result.shares[name] for name in ("All benign", "All pathogenic", "No call"))
    assert round(100 * won) == 62
    assert result.baseline_share == partition(predictors_of(CASES[2])).baseline_share == won


def test_a_baseline_that_only_ties_is_not_cheaper():
    assert partition([Predictor("A", 0, 1)]).baseline_share == Fraction(1, 2)


def test_auto_is_the_papers_method_while_that_is_quick():
    assert [partition(many(count), model="misc").method for count in (20, 21)] == METHODS
    assert partition(many(20), rho="1e-900").method == "envelope"


@pytest.mark.parametrize(
    ("predictors", "options", "words"),
    [
        ([], {}, "no predictors"),
        ("study.csv", {}, "No such file"),
        (many(1) * 2, {}, "'p0' is repeated"),
        ([*many(1), Predictor("B", 1, 1)], {}, "'B' has none"),
        (many(2), {"rho": 1.5}, "rho is 1.5"),
        (many(2), {"rho": float("nan")}, "rho: 'nan' is not a number"),
        (many(2), {"model": "MISC+"}, "misc, misc\\+rej"),
        (many(2), {"method": "float"}, "auto, arrangement, envelope"),
        (many(2), {"coverage": "per-class"}, "needs counts"),
        (many(2), {"where": ["c0 > c1", "c1 > c0"]}, "no part of the space"),
        (many(2), {"where": "c0 + c1 + c2 < 0"}, "no part of the space"),
        (many(2), {"where": "c2 > c1", "model": "misc"}, "names c2"),
        (many(61), {"method": "arrangement"}, "limit of 60"),
        (many(20), {"method": "arrangement", "rho": "1e-900"}, "limit of 450 digits"),
    ],
)
def test_bad_arguments(predictors, options, words):
    with pytest.raises(InputError, match=words):
        partition(predictors, **options)
