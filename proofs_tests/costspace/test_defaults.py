"""The cost that is used when no option is given, and options or values that would do nothing."""

import json
import random
from fractions import Fraction
from pathlib import Path

import pytest

from costspace import (
    Counts,
    InputError,
    Partition,
    Predictor,
    Region,
    Rule,
    Study,
    best,
    example,
    partition,
    read_study,
    sweep,
)
from costspace.model.pricing import Pricing
from costspace.reports.partition import as_json
from costspace.scores.rules import Threshold
from costspace.testing import audit
from costspace.verification.verify import verify_text
from exactgeom import Polygon

HEADER = "name,tp,fn,tn,fp,mp,mn\n"
SIX_COUNTS = HEADER + "A,9,1,90,0,90,10\nB,48,2,50,0,50,50\n"
ONE_SIDED = HEADER + "A,0,0,10,0,10,0\nB,8,2,8,2,0,0\n"
SYNTHETIC = "--example=synthetic"
A = Predictor("A", 0.9, 0.8)
TRIANGLE = Polygon([(0, 0), (1, 0), (0, 1)])


def test_six_counts_give_the_expected_cost(run, saved):
    """A costs (10 * 1 + 90)/200 + 10/200, and B (10 * 2 + 50)/200 + 50/200."""
    table = saved(SIX_COUNTS)
    record = json.loads(run("best", table, "--costs=10,5,1", "--format=json").stdout)
    assert record["coverage"] == "per-class"
    assert [(one["name"], one["cost"]) for one in record["ranking"]] == [("A", "11/20"), ("B", "3/5")]
    assert best(read_study(table), (10, 5, 1)).winners == ("A",)
    pooled = best(read_study(table), (10, 5, 1), coverage="pooled")
    assert pooled.winners == ("B",)
    assert "the counts show that they differ" in pooled.cautions[0]


@pytest.mark.parametrize("command", ["partition", "best", "sweep"])
def test_which_mode_is_used_and_recorded(run, saved, command):
    def mode(*words):
        return json.loads(run(command, *words, "--format=json").stdout)["coverage"]

    assert mode(saved(SIX_COUNTS), "--baselines") == "per-class"
    assert mode(saved(SIX_COUNTS), "--coverage=pooled") == "pooled"
    assert mode(saved("name,tp,fn,tn,fp,rejected\nA,1,2,3,4,5\n"), "--coverage=auto") == "pooled"
    assert mode("--example=demo") == mode("--example=pejaver") == "pooled"
    assert {mode("--example=pejaver", "--coverage", one) for one in ("auto", "per-class")} == {"per-class"}


def test_the_library_keeps_the_papers_mode_for_its_study_and_for_rates():
    study = example("pejaver")
    assert (partition(study).coverage, partition(study.predictors).coverage) == ("pooled", "per-class")
    assert partition([*study.predictors, Predictor("Rates", 0.9, 0.8, 0.7)]).coverage == "pooled"


def test_the_authors_report_is_pooled_unless_asked(run, saved):
    words = "partition", saved(SIX_COUNTS), "--format=csp"
    assert run(*words).stdout == run(*words, "--coverage=pooled").stdout
    assert run(*words).stdout != run(*words, "--coverage=per-class").stdout


def test_figures_are_per_class(run, saved):
    for words in (("evaluate", SYNTHETIC), ("partition", saved(SIX_COUNTS), "--figure=models")):
        run(*words, "--plot=figure.svg")
        assert "counted in each class" in Path("figure.svg").read_text()
    run("evaluate", SYNTHETIC, "--coverage=pooled", "--plot=figure.svg")
    assert "one coverage for both" in Path("figure.svg").read_text()


def test_a_predictor_that_calls_nothing_in_one_class_is_priced_and_verified(run, saved):
    """A costs c2/2 and B (c0 + c1)/10, so A is cheaper where c0 + c1 > 5/6 of the three costs."""
    result = partition(read_study(table := saved(ONE_SIDED)))
    assert result.shares == {"B": Fraction(25, 36), "A": Fraction(11, 36)}
    text = as_json(result)
    assert verify_text(text) is None
    assert "undefined rate" in verify_text(text.replace('"per-class"', '"pooled"'))
    assert "do not follow" in verify_text(text.replace('"sensitivity": null', '"sensitivity": "1"'))
    assert "do not follow" in verify_text(text.replace('"sensitivity": "4/5"', '"sensitivity": null'))
    for option in ("--coverage=pooled", "--model=misc"):
        refused = run("partition", table, option)
        assert (refused.exit_code, "sensitivity undefined" in refused.stderr) == (2, True)


def test_a_long_table_of_six_counts_is_filtered_to_the_same_result(saved):
    draw = random.Random(0).randint
    rows = [(0, 0, 50, 0, 5, 0), *([draw(1, 60) for _ in range(6)] for _ in range(2500))]
    study = read_study(saved(HEADER + "".join(f"p{i},{','.join(map(str, r))}\n" for i, r in enumerate(rows))))
    result = partition(study, 0.3)
    assert result.pricing.floors(study.predictors) is not None
    assert result.shares["p0"] > 0
    assert verify_text(as_json(result)) is None
    with pytest.raises(InputError, match="'p0' gives no pathogenic variant a call"):
        partition(study, coverage="pooled")


@pytest.mark.parametrize("key", ["rho", "share", "name"])
def test_verify_refuses_a_key_given_twice(run, saved, key):
    text = as_json(partition([A])).replace(f'"{key}":', f'"{key}": "0", "{key}":')
    result = run("verify", saved(text, "result.json"))
    assert (result.exit_code, f"'{key}' is given twice" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("evaluate", SYNTHETIC, "--rho=banana"), "'banana' is not a number"),
        (("evaluate", SYNTHETIC, "--rho=0.1"), "add --plot"),
        (("evaluate", SYNTHETIC, "--coverage=pooled"), "add --plot"),
        (("evaluate", SYNTHETIC, "--gene-column=gene"), "add --gene"),
        (("evaluate", SYNTHETIC, "--sheet=One"), "leave out --sheet"),
        (("tune", SYNTHETIC, "--folds=-3"), "folds is -3"),
        (("tune", SYNTHETIC, "--folds=5"), "add --costs"),
        (("tune", SYNTHETIC, "--seed=0"), "add --costs"),
        (("partition", "input.csv", "--sheet=One"), "leave out --sheet"),
        (("best", "--example=demo", "--sheet=One"), "leave out --sheet"),
        (("audit", "--command=x {}", "--input=input.csv", "--seed=0"), "--seed is for a search"),
        (("audit", "--command=x {}", "--input=input.csv", "--decimals=2"), "--decimals is for a search"),
        (("audit", "--command=x {}", "--rho=0.5", "--min-rho=0.1"), "either --rho"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(run, saved, words, message):
    saved(SIX_COUNTS)
    result = run(*words)
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_named_label_that_no_row_has_is_reported(run):
    assert "no row has: 'Likely_bening'" in run("evaluate", SYNTHETIC, "--leave-out=Likely_bening").stdout


@pytest.mark.parametrize(
    "build",
    [
        lambda: Counts(-1, 1, 1, 1),
        lambda: Counts(1.5, 1, 1, 1),
        lambda: Counts(1, 1, 1, 1, 1),
        lambda: Counts(1, 1, 1, 1)._replace(fp=-1),
        lambda: Predictor.from_counts("A", "9164"),
        lambda: Predictor.from_counts("A", (9, None, 1, 6, 4, None)),
        lambda: Predictor.from_counts("A", (0, 0, 6, 4, 0, 2)),
        lambda: Predictor.from_counts("A", (9, 1, 6, 4, 3, 2), coverage=0.5),
        lambda: Study([A], rho=2),
        lambda: Study([A], coverage="both"),
        lambda: Study(A),
        lambda: Pricing(Fraction(2)),
        lambda: Pricing(Fraction(1), coverage="auto"),
        lambda: Region((), Fraction(1), TRIANGLE, "misc+rej"),
        lambda: Region(("A",), Fraction(2), TRIANGLE, "misc+rej"),
        lambda: Partition((), Pricing(Fraction(1)), [A], "envelope"),
        lambda: Rule("A", "a", 0.5, 0.7),
        lambda: Rule("A", "", "<0.5"),
        lambda: Rule(None, "a", "<0.5"),
        lambda: Threshold("!=", Fraction(1)),
        lambda: best([A], b"51"),
        lambda: best([A], {10, 5}),
        lambda: sweep([A], grid="01"),
        lambda: partition([A], where=[1]),
        lambda: audit(lambda rho, predictors: {"A": 1}, Study([A]), max_size=2),
        lambda: audit(lambda rho, predictors: {"A": 1}, Study([A]), examples=2),
    ],
)
def test_invalid_values_are_refused(build):
    with pytest.raises(InputError):
        build()
