import csv
import json
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from costspace import InputError, Predictor, example, partition, sweep
from costspace.decisions.roots import in_order, roots_of
from costspace.testing import predictor_sets
from proofs_tests.inputs import rates

STUDIES = st.one_of(
    predictor_sets(min_size=2, max_size=6, model=model, decimals=decimals)
    for model in ("misc+rej", "misc")
    for decimals in (1, 3)
)
TINY = Fraction(1, 10**25)


def leaders_at(predictors, rho, model=None):
    shares = partition(predictors, rho, model, "envelope").shares
    largest = max(shares.values())
    return tuple(sorted(name for name in shares if shares[name] == largest))


def check_leaders(result, predictors, model=None):
    """The odd step of 1/61 keeps clear of the points where curves only touch."""
    assert [result.leaders[0].start.text(), result.leaders[-1].end.text()] == ["0", "1"]
    assert all(a.end == b.start and a.winners != b.winners for a, b in pairwise(result.leaders))
    for lead in result.leaders:
        low, high = Fraction(lead.start.text()) + TINY, Fraction(lead.end.text()) - TINY
        for rho in (low, high, *(rho for k in range(1, 61, 4) if low < (rho := Fraction(k, 61)) < high)):
            assert leaders_at(predictors, rho, model) == lead.winners


@settings(max_examples=60)
@given(STUDIES, st.fractions(0, 1, max_denominator=1000))
def test_a_sweep_agrees_with_direct_partitions(study, rho):
    result = sweep(study)
    assert result.at(rho) == partition(study, rho, method="arrangement").shares
    check_leaders(result, study)


@pytest.mark.parametrize("model", ["misc", "misc+rej"])
def test_many_changes_of_the_lead(model):
    predictors = [Predictor(f"p{number}", *row) for number, row in enumerate(rates(1000, 0))]
    result = sweep(predictors, model)
    assert len(result.leaders) > 2
    check_leaders(result, predictors, model)


def test_the_json_functions_are_sympy_syntax(run):
    record = json.loads(
        run("sweep", "--example=pejaver", "--rho=0", "--rho=0.3", "--baselines", "--format=json").stdout
    )
    for rho in (Fraction(1, 1000), Fraction(2, 7)):
        found = {name: sympy.sympify(text).subs("rho", rho) for name, text in record["shares"].items()}
        assert found == partition(example("pejaver"), rho, baselines=True).shares
    assert [point["rho"] for point in record["grid"]] == ["0", "3/10"]
    assert record["leaders"][0]["from"] == "0"


def test_the_library_gives_expressions():
    """The boundary is at rc1 = rho/(3 - 2 rho), from 0.1 rho (1 - rc1) = 0.3 (1 - rho) rc1."""
    shares = sweep([Predictor("A", 0.8, 0.9), Predictor("B", 0.9, 0.6), Predictor("C", 0.5, 0.5)]).shares
    rho = sympy.Symbol("rho")
    assert [
        sympy.cancel(shares[name] - share) for name, share in {"B": rho / (3 - 2 * rho), "C": 0}.items()
    ] == [0, 0]


def test_roots_that_are_close_repeated_rational_or_at_the_ends():
    x = sympy.Symbol("x")
    first = sympy.Poly(x * (x - 1) * (2 * x**2 - 1) ** 2 * (4 * x - 1), x)
    second = sympy.Poly((2 * x**2 - 1) * (2 * 10**40 * x**2 - 10**40 - 1) * (x**2 - 2), x)
    found = [root.text(45) for root in in_order(roots_of(first) | roots_of(second))]
    irrational = (sympy.sqrt(sympy.Rational(10**40 + k, 2 * 10**40)).evalf(45) for k in (0, 1))
    assert found == ["0.25", *map(str, irrational)]


def test_too_many_regions_are_refused():
    bowl = [
        Predictor(f"p{k}", 1 - Fraction(k, 300) ** 2, 1 - Fraction(300 - k, 300) ** 2) for k in range(301)
    ]
    with pytest.raises(InputError, match="301 regions are past the limit of 200"):
        sweep(bowl)


def test_text_and_csv(run):
    assert "0.829854          1   CADD" in run("sweep", "--example=demo").stdout
    assert (
        "0.5,VEST,0.959595959595960,95/99"
        in run("sweep", "--example=demo", "--model=misc", "--format=csv").stdout
    )


def counted(**rows):
    return [Predictor.from_counts(name, counts) for name, counts in rows.items()]


def test_per_class_winners_change_with_rho(run, saved):
    """Neither errs. A gives no call on half the pathogenic variants, and B on a fifth of the benign ones.

    So A is cheaper everywhere if rho/2 < (1 - rho)/5, that is below 2/7, and B is above it.
    """
    table = saved("name,tp,fn,tn,fp,mp,mn\nA,5,0,10,0,5,0\nB,10,0,8,0,0,2\n")
    record = json.loads(run("sweep", table, "--rho=0.28", "--rho=2/7", "--rho=0.29", "--format=json").stdout)
    assert (record["coverage"], record["shares"], record["leaders"]) == ("per-class", None, None)
    assert [[point["shares"][name] for name in "AB"] for point in record["grid"]] == [
        ["1", "0"],
        ["1", "1"],
        ["0", "1"],
    ]
    text = run("sweep", table, "--rho=0.1").stdout
    assert "Never cheapest at any rho of this table: B" in text
    assert "between 0 and 1" not in text
    for figure in ("curves", "partitions"):
        run("sweep", table, "--figure", figure, "--plot=figure.svg")
        assert all(
            word in Path("figure.svg").read_text()
            for word in ("counted in each class", ">A</text>", ">B</text>")
        )


@pytest.mark.parametrize(
    ("predictors", "settings"),
    [
        (counted(A=(8, 1, 12, 6, 1, 2), B=(4, 1, 9, 1, 5, 10)), {"baselines": True}),
        (counted(A=(7, 1, 6, 3, 2, 1), B=(3, 2, 5, 1, 5, 4)), {}),
        (counted(A=(7, 1, 6, 3, 9, 1), B=(3, 2, 5, 1, 5, 4)), {"model": "misc"}),
        (counted(A=(7, 1, 6, 3, 9, 1), B=(3, 2, 5, 1, 5, 4)), {"coverage": "pooled", "where": "c0 >= 0"}),
    ],
    ids=["equal coverages", "equal gaps", "misc", "a limit that cuts nothing"],
)
def test_closed_forms_wherever_they_hold(predictors, settings):
    shares = sweep(predictors, **settings).shares
    for rho in (Fraction(1, 100), Fraction(3, 7), Fraction(9, 10)):
        direct = partition(predictors, rho, **settings).shares
        assert {name: share.subs("rho", rho) for name, share in shares.items()} == direct


def test_baselines_end_the_closed_forms_of_equal_gaps():
    assert sweep(counted(A=(7, 1, 6, 3, 2, 1), B=(3, 2, 5, 1, 5, 4)), baselines=True).shares is None


def test_constraints(run, saved):
    """B is cheaper up to rc1 = rho/(3 - 2 rho), and the limit leaves rc1 from 0 to 1/2."""
    table = saved("name,se,sp\nA,0.8,0.9\nB,0.9,0.6\n")
    text = run("sweep", table, "--where=c0>=c1", "--rho=0.1", "--rho=0.9", "--format=csv").stdout
    shares = {(row["rho"], row["name"]): row["exact_share"] for row in csv.DictReader(text.splitlines())}
    assert shares == {("0.1", "A"): "13/14", ("0.1", "B"): "1/14", ("0.9", "A"): "0", ("0.9", "B"): "1"}


@pytest.mark.parametrize("rho", ["0", "1"])
def test_baselines_at_the_ends_on_rates_with_no_coverage(run, saved, rho):
    words = saved("name,se,sp\nA,0.8,0.9\n"), "--model=misc+rej", "--baselines", "--rho", rho, "--format=json"
    [point] = json.loads(run("sweep", *words).stdout)["grid"]
    regions = json.loads(run("partition", *words).stdout)["regions"]
    won = {name: region["share"] for region in regions for name in region["winners"]}
    assert {name: share for name, share in point["shares"].items() if share != "0"} == won
