"""One result for each group."""

import csv
import io
import json
import pickle

import pytest

from costspace import (
    InputError,
    best,
    bootstrap,
    by_group,
    evaluate,
    example_variants,
    partition,
    read_study,
    tune,
)

HEADER = "name,tp,fn,tn,fp,mp,mn\n"
GENES = {
    "RARE": "A,0,0,40,2,0,3\nB,0,0,40,5,0,0\n",
    "ATM": "A,9,1,90,0,90,10\nB,48,2,50,0,50,50\n",
    "=NF1": "A,10,5,30,5,5,5\nB,19,1,38,2,0,0\n",
}
LONG = f"gene,{HEADER}" + "".join(f"{gene},{row}\n" for gene, rows in GENES.items() for row in rows.split())


def test_each_group_gets_what_it_gets_alone():
    result = by_group(best, io.StringIO(LONG), "gene", costs="10,5,1")
    assert result.winners == {"ATM": ("A",), "=NF1": ("B",)}
    assert result["ATM"] == best(read_study(io.StringIO(HEADER + GENES["ATM"])), "10,5,1")
    assert result.groups[0].cells() == ("RARE", 0, 45, "too small to judge: under 10 variants in a class")
    assert "chance may have chosen the winner in =NF1." in result.cautions[0]
    assert result.to_frame()["group"].tolist() == ["RARE", "ATM", "ATM", "=NF1", "=NF1"]
    assert {pickle.loads(pickle.dumps(result))} == {result}


def test_groups_of_variants_equal_those_genes_alone():
    variants = example_variants(by="gene")
    gene = next(iter(by_group(partition, variants).winners))
    alone = example_variants(genes=[gene])
    assert by_group(partition, variants)[gene] == partition(evaluate(alone).study)
    assert by_group(tune, variants, costs="10,5,1")[gene].ranking == tune(alone, "10,5,1").ranking
    assert by_group(bootstrap, variants, resamples=9)[gene].predictors == bootstrap(alone, 9).predictors


def test_a_fault_in_one_group_costs_only_that_group():
    text = LONG + "X,A,0,0,40,2,30,3\n"
    result = by_group(partition, io.StringIO(text), "gene", model="misc")
    assert (len(result.winners), "sensitivity undefined" in result.groups[-1].not_judged) == (2, True)
    with pytest.raises(InputError, match="rho is 2"):
        by_group(partition, io.StringIO(text), "gene", rho=2)


@pytest.mark.parametrize(
    "line", ["partition", "best", "best --costs 10,5,1", "bootstrap --resamples 9 --costs 10,5,1"]
)
def test_commands_on_a_long_table(run, saved, tmp_path, line):
    words = *line.split(), saved(LONG), "--by", "gene"
    assert "too small to judge" in run(*words, "--plot", "a.svg").stdout
    assert all(
        text in (tmp_path / "a.svg").read_text() for text in ("Too small to judge", "ATM  (100 / 100)")
    )
    groups = json.loads(run(*words, "--format", "json").stdout)["groups"]
    assert [group["winners"] for group in groups] == [[], ["A"], ["B"]]
    rows = list(csv.DictReader(run(*words, "--format", "csv").stdout.splitlines()))
    assert [(row["group"], row["name"]) for row in rows[:4]] == [
        ("RARE", ""),
        ("ATM", "A"),
        ("ATM", "B"),
        ("'=NF1", "B"),
    ]


@pytest.mark.parametrize("line", ["tune", "tune --costs 10,5,1", "bootstrap --resamples 9"])
def test_commands_on_variants(run, line):
    words = *line.split(), "--example", "synthetic", "--by", "gene", "--format", "json", "--plot", "a.svg"
    record = json.loads(run(*words).stdout)
    assert sum(group["pathogenic"] for group in record["groups"]) == record["pathogenic"] == 128


def test_the_counts_that_evaluate_writes_give_the_same_groups(run, tmp_path):
    run("evaluate", "--example", "synthetic", "--by", "gene", "-o", "counts.csv")
    from_counts = by_group(partition, tmp_path / "counts.csv", "gene")
    assert from_counts == by_group(partition, example_variants(by="gene"))


def test_tuning_passes_over_what_has_no_thresholds(run):
    words = "tune", "--example", "synthetic", "--costs", "10,5,1", "--format", "csv"
    bare = list(csv.DictReader(run(*words, "--score", "alpha_score=high").stdout.splitlines()))
    assert (bare[0]["pathogenic_if"], bare[0]["own_cost"]) == (">=0.67", "")
    voted = run(*words, "--vote", "2 of Alpha, Beta, Gamma")
    assert "2 of" not in voted.stdout
    assert "so they have no row: 2 of" in voted.stderr
