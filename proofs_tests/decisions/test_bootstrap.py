import json
from fractions import Fraction

import joblib
import numpy as np
import pytest
from distributed import Client, LocalCluster

from costspace import InputError, Predictor, Rule, bootstrap, example_variants, partition, read_variants
from proofs_tests.scores import oracle

RARE = "label,a,b\n1,1,1\n" + "1,NA,1\n1,NA,0\n1,NA,1\n" * 3 + "0,0,0\n0,0,1\n" * 5


def shares(rows, **settings):
    counted = (Predictor.from_counts(name, oracle.counts(rows, *rule)) for name, rule in oracle.RULES.items())
    return partition(counted, **settings).shares


@pytest.mark.parametrize(
    "settings",
    [{}, {"rho": 0.2, "coverage": "pooled", "baselines": True}, {"model": "misc", "where": "c0 > c1"}],
)
def test_against_resampling_the_rows_themselves(settings):
    strata = [[row for row in oracle.ROWS if oracle.is_pathogenic(row) == side] for side in (False, True)]
    found = []
    for number in range(19):
        random = np.random.RandomState(np.random.PCG64([7, number]))
        rows = [rows[i] for rows in strata for i in random.randint(len(rows), size=len(rows), dtype=np.int32)]
        found.append(shares(rows, **settings))
    result, observed = (
        bootstrap(example_variants(), 19, 7, level=0.8, **settings),
        shares(oracle.ROWS, **settings),
    )
    assert {one.name: one.share for one in result.predictors} == observed
    for one in result.predictors:
        ordered = sorted(resample[one.name] for resample in found)
        assert (one.low, one.high) == (ordered[1], ordered[17])
        assert one.leads == sum(resample[one.name] == max(resample.values()) for resample in found)


def test_equal_predictors_are_resampled_together():
    rules = [Rule(name, "alpha_score", "<0.4", ">0.6") for name in "AB"]
    assert {one[1:] for one in bootstrap(example_variants(rules=rules), 20).predictors} == {(1, 1, 1, 20, 0)}


def test_a_predictor_with_no_call_in_one_class_is_left_out_and_counted(run, saved):
    """A calls one of the ten pathogenic variants, which a resample misses with probability 0.9**10, or 35%."""
    rules = saved("tool,benign_if,pathogenic_if\nA,<0.5,>0.5\nB,<0.5,>0.5\n", "rules.csv")
    variants = read_variants(table := saved(RARE), "label", rules)
    predictors = {one.name: one for one in bootstrap(variants, 540, coverage="pooled").predictors}
    assert (155 < predictors["A"].left_out < 220, predictors["A"].low, predictors["B"].left_out) == (
        True,
        0,
        0,
    )
    assert not any(one.left_out for one in bootstrap(variants, 50).predictors)
    text = run(
        "bootstrap", table, "--label=label", "--rules", rules, "--resamples=540", "--coverage=pooled"
    ).stdout
    assert f"calls nothing in one class: A {predictors['A'].left_out}" in text


def test_processes_and_a_dask_cluster_give_the_same_numbers():
    variants = example_variants()
    alone = bootstrap(variants, 60, 3)
    assert bootstrap(variants, 60, 3, jobs=2) == alone != bootstrap(variants, 60, 4)
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, processes=False, dashboard_address=None)
    with cluster, Client(cluster), joblib.parallel_config("dask"):
        assert bootstrap(variants, 60, 3, jobs=2) == alone
        assert sum(worker.state.executed_count for worker in cluster.workers.values()) > 0


def test_json_and_csv(run):
    words = "bootstrap", "--example=synthetic", "--resamples=30", "--seed=5", "--agree", "Alpha", "Beta"
    record = json.loads(run(*words, "--format=json").stdout)
    assert (record["seed"], record["resamples"], record["level"], record["rho"]) == (5, 30, "19/20", "1/2")
    assert sum(Fraction(one["share"]) for one in record["predictors"]) == 1
    assert "\nAlpha+Beta," in run(*words, "--format=csv").stdout


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"resamples": 10**6}, "limit of 100,000"),
        ({"level": 95}, "write 0.95"),
        ({"level": 0}, "between 0 and 1"),
        ({"level": 1}, "between 0 and 1"),
        ({"model": ""}, "the model"),
        ({"jobs": 0}, "must be 1 or more"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_settings(setting, message):
    with pytest.raises(InputError, match=message):
        bootstrap(example_variants(), **setting)


def test_too_few_resamples_for_the_level_are_said_to_be():
    """The range of N draws holds another with probability (N - 1)/(N + 1), which is 0.95 at N = 39."""
    assert "at least 39 resamples" in bootstrap(example_variants(), 38).cautions[0]
    assert bootstrap(example_variants(), 39).cautions == ()
