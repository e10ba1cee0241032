"""A predictor that tells nothing apart is never favoured in silence, nor is a sample that is too small."""

import json
from pathlib import Path

import pytest

from costspace import Predictor, partition

RULES = "tool,benign_if,pathogenic_if\nCADD,<=22.7,>=25.3\n"
RAW_SCORES = "P,5.1\nP,4.2\nB,0.3\n"
ONLY_BENIGN = "CADD never calls a variant pathogenic."


@pytest.fixture
def on_variants(run, saved):
    def on_variants(command, rows, *words, rules=RULES):
        return run(
            command, saved("y,CADD\n" + rows), "--label=y", "--rules", saved(rules, "rules.csv"), *words
        )

    return on_variants


def said(result, form):
    assert result.exit_code == 0
    if form == "json":
        return " ".join(json.loads(result.stdout)["cautions"])
    return result.stdout if form == "text" else result.stderr


@pytest.mark.parametrize("form", ["text", "json", "csv"])
def test_raw_scores_under_a_phred_rule(on_variants, form):
    text = said(on_variants("evaluate", RAW_SCORES + "VUS,40\n", "--format", form), form)
    assert "No score of CADD reaches the threshold >=25.3: its scores run from 0.3 to 5.1." in text
    assert ONLY_BENIGN in text


@pytest.mark.parametrize("form", ["text", "json", "csv"])
@pytest.mark.parametrize("words", [("bootstrap", "--resamples=40"), ("tune",), ("tune", "--costs=10,5,1")])
def test_the_commands_on_variants_say_so_too(on_variants, words, form):
    result = on_variants(words[0], RAW_SCORES * 10, *words[1:], "--format", form)
    assert "No score of CADD reaches" in said(result, form)


@pytest.mark.parametrize("form", ["text", "json", "csv"])
@pytest.mark.parametrize("words", [("partition",), ("best",), ("best", "--costs=1,5,1"), ("sweep",)])
def test_the_caution_survives_a_table_of_counts(run, on_variants, words, form):
    on_variants("evaluate", RAW_SCORES, "--format=csv", "-o", "counts.csv")
    assert ONLY_BENIGN in said(run(*words, "counts.csv", "--format", form), form)


def test_a_figure_carries_the_caution(run, on_variants):
    on_variants("evaluate", RAW_SCORES, "--format=csv", "-o", "counts.csv", "--plot=evaluate.svg")
    for command in ("partition", "sweep"):
        run(command, "counts.csv", f"--plot={command}.svg")
    for command in ("evaluate", "partition", "sweep"):
        assert ONLY_BENIGN in Path(f"{command}.svg").read_text()


def test_a_call_that_never_occurs(on_variants):
    rules = "tool,benign_if,pathogenic_if\nCADD,=T,=D\n"
    assert "No variant meets the rule =D" in on_variants("evaluate", "P,damaging\nB,T\n", rules=rules).stdout


def test_a_tuned_rule_that_calls_one_class(on_variants):
    rows = "P,30\nP,1\nB,1\nB,1\n" * 20
    assert (
        "After tuning: CADD never calls a variant benign"
        in on_variants("tune", rows, "--costs=99,9,1").stdout
    )
    assert "the cheapest rule never calls a variant benign: CADD" in on_variants("tune", rows).stdout


@pytest.mark.parametrize(
    ("predictor", "flaw"),
    [
        (Predictor("A", 0.3, 0.7), "no better than chance"),
        (Predictor("A", 0.2, 0.3), "no better than chance"),
        (Predictor("A", 1, 0), "never calls a variant benign"),
        (Predictor("A", 0.9, 0.9, 0), "calls nothing"),
        (Predictor.from_counts("A", (3, 1, 0, 0, 0, 5)), "only to variants of one class"),
    ],
)
def test_each_flaw(predictor, flaw):
    [caution] = partition([predictor]).cautions
    assert flaw in caution


def test_no_caution_on_losers_or_baselines():
    assert partition([Predictor("A", 0.9, 0.9), Predictor("Coin", 0.5, 0.5)], baselines=True).cautions == ()


@pytest.mark.parametrize("words", [("bootstrap",), ("tune",), ("tune", "--costs=10,5,1")])
def test_too_few_variants_in_a_class(on_variants, words):
    for benign in (1, 9):
        result = on_variants(words[0], "P,30\n" * 37 + "B,1\n" * benign, *words[1:])
        assert (result.exit_code, "at least 10 in each class" in result.stderr) == (2, True)
    text = on_variants(words[0], "P,30\n" * 37 + "B,1\n" * 10, *words[1:]).stdout
    assert "Only 10 variants are benign. A predictor that errs on 1 in 4 " in text  # 0.75**10 is 5.6%.
