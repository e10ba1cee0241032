import json
from fractions import Fraction
from itertools import combinations_with_replacement
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from costspace import InputError, Rule, evaluate, example_variants, read_variants, tune
from proofs_tests.scores import oracle

SCORES = st.lists(st.none() | st.integers(0, 7), min_size=1, max_size=12).map(lambda scores: scores * 10)
COSTS = st.tuples(*[st.integers(0, 12)] * 3).filter(any)
RHO = st.sampled_from([Fraction(0), Fraction(1, 10), Fraction(1, 2), Fraction(5, 7), Fraction(1)])


def variants_of(pathogenic, benign, rule=("<0", ">0")):
    rows = [
        f"{label},{'NA' if s is None else s}"
        for label, scores in ((1, pathogenic), (0, benign))
        for s in scores
    ]
    with TemporaryDirectory() as folder:
        (path := Path(folder, "table.csv")).write_text("\n".join(["label,score", *rows]))
        return read_variants(path, "label", [Rule("A", "score", *rule)])


def every_rule(pathogenic, benign):
    """The counts of all pairs of thresholds, where high scores are damaging."""
    scores, truths = [*pathogenic, *benign], [True] * len(pathogenic) + [False] * len(benign)
    for low, high in combinations_with_replacement(sorted({*scores, 10**9} - {None}), 2):
        yield oracle.counted(truths, (None if s is None or low <= s < high else s >= high for s in scores))


def sides(rule):
    return [str(side or "") for side in (rule.benign_if, rule.pathogenic_if)] if rule else ["", ""]


@settings(max_examples=200)
@given(SCORES, SCORES, COSTS, RHO, st.booleans())
def test_no_pair_of_thresholds_is_cheaper(pathogenic, benign, costs, rho, falling):
    written = [[s and -s for s in scores] if falling else scores for scores in (pathogenic, benign)]
    [tuned] = tune(
        variants_of(*written, (">0", "<0") if falling else ("<0", ">0")), costs, rho=rho, folds=2
    ).ranking
    assert tuned.cost == min(
        oracle.per_class_cost(counts, costs, rho) for counts in every_rule(pathogenic, benign)
    )
    low, high = sides(tuned.rule)
    calls = [
        False if oracle.holds(low, s) else True if oracle.holds(high, s) else None
        for s in written[0] + written[1]
    ]
    assert tuned.counts == oracle.counted([True] * len(pathogenic) + [False] * len(benign), calls)


@settings(max_examples=60)
@given(SCORES, SCORES, RHO)
def test_the_map_is_the_envelope_of_every_rule(pathogenic, benign, rho):
    p, b = len(pathogenic), len(benign)
    baselines = {
        "All benign": (0, p, b, 0, 0, 0),
        "All pathogenic": (p, 0, 0, b, 0, 0),
        "No call": (0, 0, 0, 0, p, b),
    }
    rivals = {*every_rule(pathogenic, benign), *baselines.values()}
    result = tune(variants_of(pathogenic, benign), rho=rho)
    assert sum(region.share for region in result.regions) == sum(result.shares.values()) == 1
    for region in result.regions:
        own = [
            evaluate(variants_of(pathogenic, benign, sides(rule))).predictors[0].counts
            for rule in region.rules
        ]
        for x, y in region.polygon.vertices:
            prices = {
                oracle.per_class_cost(c, (x, y, 1 - x - y), rho)
                for c in own or [baselines[region.winners[0]]]
            }
            assert prices == {min(oracle.per_class_cost(counts, (x, y, 1 - x - y), rho) for counts in rivals)}


def test_the_map_of_several_predictors_agrees_with_tuning_inside_each_region():
    variants = example_variants()
    for region in tune(variants, rho=0.3, where="c0 >= c1").regions[::5]:
        x, y = region.polygon.centroid
        result = tune(variants, (x, y, 1 - x - y), rho=0.3, folds=2)
        first, baseline = result.ranking[0], result.scenario.baselines[0]
        assert x > y
        assert (baseline.name if baseline.cost <= first.cost else first.name) in region.winners
        assert not region.rules or first.rule in region.rules


def test_the_saved_rules_have_the_costs_shown(run):
    words = "tune", "--example=synthetic", "--costs=9,4,1", "--rho=0.3"
    ranking = json.loads(run(*words, "--format=json").stdout)["ranking"]
    run(*words, "--format=csv", "-o", "rules.csv")
    again = evaluate(example_variants(rules="rules.csv")).predictors
    for one, predictor in zip(ranking, again, strict=True):
        tuned = oracle.counts(oracle.ROWS, one["column"], one["benign_if"], one["pathogenic_if"])
        own = oracle.counts(oracle.ROWS, *oracle.RULES[one["name"]])
        assert (predictor.name, predictor.counts) == (one["name"], tuned)
        assert [Fraction(one["cost"]), Fraction(one["own_cost"])] == [
            oracle.per_class_cost(c, (9, 4, 1), Fraction(3, 10)) for c in (tuned, own)
        ]


def test_with_a_fold_for_each_variant_cross_validation_is_leave_one_out():
    pathogenic, benign, costs, rho = (
        [4, 10, 12, 16, 18, None, 11, 13, 15, 17, 19],
        [0, 2, 2, 6, 8, 14, 4, 1, 3, 5, 7, 9],
        (7, 5, 2),
        Fraction(2, 5),
    )
    calls = []
    for side, scores in enumerate((pathogenic, benign)):
        for index, score in enumerate(scores):
            rest = [pathogenic, benign]
            rest[side] = scores[:index] + scores[index + 1 :]
            low, high = sides(tune(variants_of(*rest), costs, rho=rho, folds=2).ranking[0].rule)
            calls.append(False if oracle.holds(low, score) else True if oracle.holds(high, score) else None)
    [tuned] = tune(variants_of(pathogenic, benign), costs, rho=rho, folds=23).ranking
    assert tuned.cross_validated_cost == oracle.per_class_cost(
        oracle.counted([True] * 11 + [False] * 12, calls), costs, rho
    )
    assert tuned.cross_validated_cost > tuned.cost


def test_the_seed_moves_only_the_cross_validated_cost():
    first, again, other = (tune(example_variants(), "9,4,1", seed=seed).ranking for seed in (1, 1, 2))
    assert first == again != other
    assert [one.cost for one in first] == [one.cost for one in other]


def test_a_predictor_that_should_call_nothing_gets_no_rule(run, saved):
    [tuned] = tune(variants_of([1, 2] * 5, [1, 2] * 5), "9,4,1").ranking
    assert (tuned.rule, tuned.cost) == (None, 1)
    table, rules = (
        saved("label,a\n" + "1,1\n0,1\n" * 10),
        saved("tool,benign_if,pathogenic_if\nA,<0,>0\n", "rules.csv"),
    )
    result = run("tune", table, "--label=label", "--rules", rules, "--costs=9,4,1", "--format=csv")
    assert ("no rule: A" in result.stderr, len(result.stdout.splitlines())) == (True, 1)


@pytest.mark.parametrize(
    ("setting", "message"),
    [({"folds": 1}, "folds is 1 but must be"), ({"seed": -1}, "seed is -1 but must be")],
)
def test_bad_settings(setting, message):
    with pytest.raises(InputError, match=message):
        tune(example_variants(), "1,1,1", **setting)


def test_the_map_as_json_and_csv(run):
    record = json.loads(run("tune", "--example=synthetic", "--format=json").stdout)
    assert sum(Fraction(region["share"]) for region in record["regions"]) == 1
    rows = run("tune", "--example=synthetic", "--format=csv").stdout.splitlines()
    assert len(rows) == 1 + sum(len(region["rules"]) or 1 for region in record["regions"])


def test_best_prices_the_tuned_rules_as_tune_does(run):
    costs = "--costs=9,4,1", "--rho=0.3", "--format=json"
    tuned = json.loads(run("tune", "--example=synthetic", *costs).stdout)["ranking"]
    run("tune", "--example=synthetic", *costs, "--format=csv", "-o", "rules.csv")
    run("evaluate", "--example=synthetic", "--rules=rules.csv", "--format=csv", "-o", "counts.csv")
    ranked = json.loads(run("best", "counts.csv", *costs).stdout)["ranking"]
    assert [(one["name"], one["cost"]) for one in ranked] == [(one["name"], one["cost"]) for one in tuned]


def test_a_rule_that_wins_only_in_the_sample_is_said_to():
    """The classes alternate, so a variant that is held out lies beside two of the other class."""
    result = tune(variants_of(range(1, 40, 2), range(0, 40, 2)), "1,1,1", folds=40)
    assert result.ranking[0].cost < Fraction(1, 2) < result.ranking[0].cross_validated_cost
    assert "Cross-validated, no predictor is cheaper than 'All benign'." in result.cautions


def test_more_folds_than_variants_are_refused():
    with pytest.raises(InputError, match="20 variants cannot fill 21 folds"):
        tune(variants_of([1] * 10, [0] * 10), "1,1,1", folds=21)
