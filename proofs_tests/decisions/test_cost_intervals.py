"""The bootstrap at given costs, against the normal approximation of a mean."""

import io
import json
import pickle
from fractions import Fraction

import numpy as np
import pytest

from costspace import InputError, Predictor, Rule, best, bootstrap, evaluate, example, read_variants

TABLE = "name,tp,fn,tn,fp,mp,mn\nA,1500,100,1400,200,400,400\nB,1480,120,1400,200,400,400\n"


def half_width(*losses):
    """Of the 95% interval for the cost at rho 1/2, given each class's cost for each variant."""
    return 1.96 * sum(np.var(loss) / len(loss) / 4 for loss in losses) ** 0.5


def losses(right, wrong, cost):
    return np.repeat([0, cost, 1], [right, wrong, 400])


@pytest.fixture(scope="module")
def variants():
    """The variants of TABLE, on which B errs wherever A does."""
    rows = {"P,1,1": 1480, "P,1,0": 20, "P,0,0": 100, "P,.,.": 400, "B,0,0": 1400, "B,1,1": 200, "B,.,.": 400}
    text = "y,a,b\n" + "".join(f"{row}\n" * times for row, times in rows.items())
    return read_variants(io.StringIO(text), "y", [Rule(name, name.lower(), "<0.5", ">0.5") for name in "AB"])


def test_gaps_are_paired_on_variants_and_not_on_a_table(variants):
    paired, apart = (bootstrap(source, 2000, costs="10,5,1") for source in (variants, io.StringIO(TABLE)))
    of_a, of_b = (losses(1500, 100, 10), losses(1400, 200, 5)), (losses(1480, 120, 10), losses(1400, 200, 5))
    for result, gap_width in (
        (paired, half_width(of_b[0] * 0 + np.repeat([10, 0], [20, 1980]))),
        (apart, half_width(*of_a, *of_b)),
    ):
        a, b = result.predictors
        assert (a.cost, b.gap, a.gap_low, a.gap_high) == (Fraction(7, 10), Fraction(1, 20), 0, 0)
        assert float(a.high - a.low) / 2 == pytest.approx(half_width(*of_a), rel=0.1)
        assert float(b.gap_high - b.gap_low) / 2 == pytest.approx(gap_width, rel=0.1)
    assert (paired.contenders, paired.predictors[0].cheapest, paired.cautions) == ((), 2000, ())
    assert apart.contenders == ("B",)
    assert "resampled apart" in apart.cautions[0]


@pytest.mark.parametrize(
    "settings", [{"rho": 0.1, "baselines": True}, {"model": "misc"}, {"coverage": "pooled"}]
)
def test_the_costs_are_those_of_best(variants, settings):
    result = bootstrap(variants, 30, costs=(10, 5, 1), **settings)
    ranking = best(evaluate(variants).study, (10, 5, 1), **settings).ranking
    assert [one[:2] for one in result.predictors] == list(ranking)
    assert {pickle.loads(pickle.dumps(result))} == {
        bootstrap(variants, 30, costs=(10, 5, 1), jobs=2, **settings)
    }


def test_a_table_needs_enough_counts():
    with pytest.raises(InputError, match="has only rates"):
        bootstrap(example("demo"))
    with pytest.raises(InputError, match="too few for bootstrap"):
        bootstrap([Predictor.from_counts("A", (3, 1, 50, 2))])
    held = bootstrap([Predictor.from_counts("A", (50, 0, 50, 0), "0.9")], 40, costs="10,5,1")
    assert held.predictors[0][1:4] == (Fraction(1, 10),) * 3
    assert "coverage is held" in held.cautions[1]


def test_the_command_reads_a_table_of_counts(run, saved, tmp_path):
    words = "bootstrap", saved(TABLE), "--resamples", 50
    record = json.loads(run(*words, "--costs", "10,5,1", "--format", "json", "--plot", "a.svg").stdout)
    assert (record["paired"], record["predictors"][1]["gap"]) == (False, "1/20")
    assert "resampled apart" in (tmp_path / "a.svg").read_text()
    shares = run(*words, "--exclude", "B", "--format", "csv", "--plot", "b.svg")
    assert shares.stdout.splitlines()[1:] == ["A,1,1,1,50,0,50"]
    assert "excluded (B)" in shares.stderr
