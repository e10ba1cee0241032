import itertools
import json
from fractions import Fraction

import pytest
from hypothesis import given, settings

from costspace import InputError, Predictor, best, example, partition
from costspace.testing import predictor_sets

TWO = [Predictor("A", 0.5, 1, 0.6), Predictor("B", 1, 0.6, 0.5)]


def cost(one, rho, c0, c1, c2):
    a = 1 if one.coverage is None else one.coverage
    return a * rho * (1 - one.sensitivity) * c0 + a * (1 - rho) * (1 - one.specificity) * c1 + (1 - a) * c2


def test_the_ranking_is_in_the_users_units(run):
    record = json.loads(
        run("best", "--example=demo", "--costs=1000,70,0.3", "--rho=0.1", "--format=json").stdout
    )
    expected = sorted(
        (cost(one, Fraction(1, 10), 1000, 70, Fraction(3, 10)), one.name)
        for one in example("demo").predictors
    )
    assert [(Fraction(one["cost"]), one["name"]) for one in record["ranking"]] == expected
    assert [Fraction(one["margin"]) for one in record["ranking"]] == [c - expected[0][0] for c, _ in expected]


@pytest.mark.parametrize(
    ("costs", "statement"),
    [
        ("10,5,0.1", "Use no predictor: 'No call' costs 0.1, which is cheaper than all of them."),
        ("0.01,5,1", "Use no predictor: 'All benign' costs 0.005"),
        ("10,5,2", "With no predictor, 'No call' costs 2."),
    ],
)
def test_it_says_when_a_baseline_beats_them_all(run, costs, statement):
    assert statement in run("best", "--example=demo", "--costs", costs).stdout


def test_misc_needs_only_two_costs():
    assert best(TWO, "3,1", model="misc").ranking == (("B", Fraction(1, 5)), ("A", Fraction(3, 4)))
    assert best(TWO, "3,1,99", model="misc") == best(TWO, "3,1", model="misc")


def test_excess_costs_worked_by_hand():
    """A costs (1 - x)/4 and B x/5, so they cross at 5/9, where both cost 1/9."""
    result = best(TWO, model="misc")
    assert result.envelope_cost == Fraction(1, 18)
    assert result.ranking == (("B", Fraction(1, 10), Fraction(1, 5)), ("A", Fraction(1, 8), Fraction(1, 4)))
    within = best(TWO, model="misc", where="c1 >= c0")
    assert [(one.name, one.worst_excess) for one in within.least_worst] == [("A", Fraction(1, 40))]


@settings(max_examples=40)
@given(predictor_sets(min_size=2, max_size=6))
def test_excess_costs_against_a_triangulation(study):
    regions = partition(study, method="arrangement", where="c0 >= 2*c1").regions

    def excess(one, x, y):
        return cost(one, study.rho, x, y, 1 - x - y) - min(
            cost(p, study.rho, x, y, 1 - x - y) for p in study.predictors
        )

    result = best(study, where="c0 >= 2*c1")
    found = {one.name: (result.mean_excess(one), one.worst_excess) for one in result.ranking}
    for one in study.predictors:
        volume = 0
        for a, *others in (region.vertices for region in regions):
            for b, c in itertools.pairwise(others):
                area = ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2
                volume += area * sum(excess(one, *point) for point in (a, b, c)) / 3
        worst = max(excess(one, *point) for region in regions for point in region.vertices)
        assert found[one.name] == (6 * volume, worst)


@pytest.mark.parametrize(
    ("costs", "message"),
    [
        ("10,5", "give c0"),
        ("10,5,0,5", "points for decimals"),
        ("1,-1,1", "negative"),
        ("0,0,0", "all 0"),
        ("1,x,1", "'x' is not a number"),
        ("1,2,3", "outside the constraint"),
    ],
)
def test_bad_costs(costs, message):
    with pytest.raises(InputError, match=f"the costs: .*{message}"):
        best(TWO, costs, where="c0 >= c1")


@pytest.mark.parametrize(
    ("costs", "header"),
    [((), "name,mean_excess,worst_excess,mean_cost"), (("--costs=1,2,3",), "name,cost,margin")],
)
def test_csv(run, costs, header):
    lines = run("best", "--example=demo", "--baselines", "--format=csv", *costs).stdout.splitlines()
    assert (lines[0], len(lines)) == (header, 10)
