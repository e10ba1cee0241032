"""Tables of predictors as papers print them and as people keep them."""

import gzip
import io
import json
import pickle
import subprocess
import sys
from fractions import Fraction

import pandas as pd
import polars as pl
import pytest
from python_calamine import CalamineWorkbook

from costspace import InputError, Predictor, Study, best, example, partition, read_groups, read_study, sweep
from proofs_tests.inputs import rates

PAIR = Study([Predictor("A", "0.91", "0.6"), Predictor("B", "0.7", "0.852")])
PLAIN = "name,sensitivity,specificity\nA,0.91,0.6\nB,0.7,0.852\n"
VUS = "Tool,TP,FN,TN,FP,{}\nA,90,10,90,10,0,0\nB,10,0,10,0,90,90\n"


def read(text, **choices):
    return read_study(io.StringIO(text.replace(" / ", "\n")), **choices)


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace("name", "in silico Tools"),
        PLAIN.replace("name", "VEP"),
        "No.,VEP,Cutoff,Sens,Spec / 1,A,>0.5,0.91,0.6 / 2,B,<20,0.7,0.852",
        "Tool,Sensitivity (95% CI),Specificity [95% CI] / "
        "A,0.91 (0.88-0.93),0.6 [0.5; 0.7] / B,0.7 \u00b1 0.1,0\u00b7852*",
        "Tool,Sensitivity % (95% CI),Specificity (n/N) / A,91 (88%-93%),60/100 (60%) / B,70 (60-80),85.2% (213/250)",
        "Tool,Sensitivity,Specificity / A,91.0,60 / B,70,85.2",
        "Tool,Sensitivity,Sensitivity 95% CI,Specificity,Specificity SD / A,0.91,0.8-1,0.6,0.1 / B,0.7,0.6-0.8,0.852,0",
        "name,Sensitivity (mean),SE,Specificity / A,0.91,0.01,0.6 / B,0.7,0.02,0.852",
        "name,SE,SP / A,0.91,0.6 / B,0.7,0.852",
        "Measure,A,B / AUC,0.8,0.9 / Sensitivity,0.91,0.7 / Specificity,0.6,0.852",
        "Table 2. Results / ,A,B / Sensitivity (%),91,70 / Specificity (%),60,85.2 / * As published.",
        "Measure,A,B / ,%,% / Sensitivity,91,70 / Specificity,60,85.2",
        "A\tB / Sensitivity\t0.91\t0.7 / Specificity\t0.6\t0.852",
        "Tool,Sensitivity,,Specificity, / ,Value,95% CI,Value,95% CI / A,0.91,0.8-1,0.6,0.5-0.7 / B,0.7,0-1,0.852,0-1",
        "Tool,Sensitivity,Specificity / ,(%),(%) / A,91,60 / B,70,85.2",
        "| Tool | Sensitivity | Specificity | / |---|--:|---| / | A | **91%** | 60% | / | B | 70% | 85.2% |",
        "Tool | SEN <br>(%) | SPE <br>(%) / :--|--:|--: / A | 91 | 60 / B | 70 | 85.2",
        "We give the sensitivity, specificity, and recall. /  / |      | A    | B     | / |:-----|-----:|------:| / "
        "| Sensitivity | 0.91 | 0.7 | / | Specificity | 0.6 | 0.852 | /  / See a, b, c, d, e, f.",
        "1. | Tool | Sens | Spec | / |---|---|---| / | A | 0.91 | 0.6 | / | B | 0.7 | 0.852 |",
        "Tool,TPR,FPR / A,0.91,0.4 / B,0.7,0.148",
        "Tool,Sensitivity,1 - Specificity / A,91,40 / B,70,14.8",
        "Tool,Sens,Spec,FNR,FPR / A,0.91,0.6,0.1,0.4 / B,0.7,0.852,0.3,0.1",
        "Tool,FN(R),FP(S),FNR(95% CI),FPR(95% CI) / A,18(200),4(10),9% (5-14%),40% / B,60(200),37(250),30%,14.8%",
        "VEP,,Sens,Spec / A,see the notes,0.91,0.6 / B,,0.7,0.852",
        'name sensitivity specificity / "1" "A" 0.91 0.6 / "2" "B" 0.7 0.852',
        PLAIN + "Abbreviations: CI, confidence interval",
    ],
)
def test_layouts(text):
    assert read(text) == PAIR


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("#C,0.99,0.99", "a comment"),
        ("Mean,0.99,0.99", "a summary, and not a predictor (Mean)"),
        ("OVERALL,0.99,0.99", "a summary"),
        ("Total (n = 2),0.99,0.99", "a summary"),
        ("C,0.99,NA", "no value for specificity (C)"),
        ("C,,", "no value for sensitivity (C)"),
        ("name,sensitivity,specificity", "the header again"),
    ],
)
def test_rows_that_are_not_predictors_are_counted(row, words):
    study = read(PLAIN + row)
    [left_out] = study.reading.left_out
    assert (study, left_out.rows, left_out.first_line) == (PAIR, 1, 4)
    assert words in left_out.reason


@pytest.mark.parametrize(
    ("title", "cell"), [("no call", "0.8"), ("Missing (%)", "80"), ("VUS", "40 (80%)"), ("Coverage", "20")]
)
def test_no_calls_give_the_coverage(title, cell):
    study = read(f"name,sensitivity,specificity,{title} / A,0.9,0.6,{cell}")
    assert study.predictors[0].coverage == Fraction(1, 5)


def test_a_rate_of_errors_may_be_under_one_percent():
    study = read("name,sensitivity,FPR / A,91,0.5 / B,70,14.8")
    assert [one.specificity for one in study.predictors] == [Fraction("0.995"), Fraction("0.852")]


def test_a_name_may_be_joined_from_several_columns():
    text = (
        "Tool,Cutoff,Sens,Spec / A,0.5,0.91,0.6 / A,0.7,0.7,0.852 / B,,0.5,0.5 / C,1,0,0 / Mean,0.6,0.5,0.5"
    )
    study = read(text, columns={"name": "Tool+Cutoff"}, exclude="C 1")
    assert [one.name for one in study.predictors] == ["A 0.5", "A 0.7", "B"]
    assert study.reading.columns[:2] == (("name", "Tool"), ("name 2", "Cutoff"))
    assert read(PLAIN.replace("name", "Tool+version"), columns={"name": "Tool+version"}) == PAIR


def test_totals_that_differ_are_never_passed_over():
    known = partition(read(VUS.format("PathoAsVUS,BenignAsVUS")))
    chosen = read(VUS.format("x,y"), columns={"rejected_pathogenic": "x", "rejected_benign": "y"})
    assert (round(known.shares["A"], 4), known.cautions) == (Fraction("0.8975"), ())
    assert partition(chosen) == known
    unexplained = read("Tool,TP,FN,TN,FP / A,90,10,90,10 / B,10,0,10,0")
    for study in (unexplained, list(unexplained.predictors)):
        assert "totals differ, from 20 variants (B) to 200 (A)" in partition(study).cautions[-1]


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (
            VUS.format("x,y"),
            [],
            "'x' and 'y' would make them equal; name the counts of no call with --column",
        ),
        ("name,Se,Sensitivity,Sp\nA,1,1,1", [], "say which with --column sensitivity=HEADER"),
        ("name,SE,Specificity\nA,0.01,1", [], "no column is named 'sensitivity'"),
        ("Gene,VEP,Sens,Spec\nATM,A,1,1", [], "say which with --column name=HEADER"),
        ("name,se,sp,no call\nA,0.9,0.8,12", [], "--column reject_rate=HEADER"),
        ("name,se,sp,no call\nA,90,80,0.5", [], "the other rates are percentages"),
        ("name,cutoff,se,sp,auc\nA,0.8,0.9,0.4,0.7\n1.9,0.8,0.7,0.7", [], "seems to lack its name"),
        ("name,se,sp\nA,91,0.9", [], "must be from 0 to 1"),
        ("name,tp,fn,tn,fp\nA,2000-10-01,1,1,1", [], "a spreadsheet turned it into one"),
        (PLAIN, ["--column", "recall=name"], "the field in --column is 'recall' but must be one of name,"),
        (PLAIN, ["--exclude", "a"], "--exclude: no predictor is named 'a'; there are A, B"),
        ("name,se,fpr\nA,0.9,0.1", ["--column", "specificity=fpr"], "--column false_positive_rate=fpr"),
        ("name,se,fpr\nA,0.9,0.1\nB,0.8,1.5", [], "must be from 0 to 1"),
        ("name,se,fpr\nA,90,0.5", [], "the other rates are percentages"),
        (
            "name,cutoff,se,sp\nA,1,0.9,0.6\nA,2,0.7,0.8",
            [],
            "join two columns with --column name=HEADER+HEADER",
        ),
        ("", [], "the file is empty"),
    ],
)
def test_refusals_name_the_way_on(run, saved, text, options, words):
    result = run("partition", saved(text), *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_every_source_gives_the_same_result(tmp_path, monkeypatch):
    frame = pl.read_csv(PLAIN.encode())
    frame.write_parquet(tmp_path / "a.parquet")
    frame.write_excel(tmp_path / "a.xlsx", worksheet="Rates")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(PLAIN.encode())))
    indexed = pd.read_csv(io.StringIO(PLAIN), index_col=0)
    packed = io.BytesIO(gzip.compress(PLAIN.encode()))
    for source in (frame, frame.lazy(), indexed, indexed.T, tmp_path / "a.parquet", packed, "-"):
        assert partition(source) == partition(PAIR)
    assert best(frame, "1,1").winners == ("B",)
    assert sweep(tmp_path / "a.xlsx").reading.sheet == "Rates"


@pytest.mark.parametrize("size", [3, 3000])
def test_results_pickle_and_hash_at_any_size(size):
    lines = (f"p{i},{','.join(row)}" for i, row in enumerate(rates(size, 0)))
    study = read(" / ".join(["name,se,sp,cov", *lines]))
    result = partition(study, baselines=True)
    assert len(result.predictors._built) < 1000
    assert result == partition(list(study.predictors), baselines=True)
    for value in (study, result, study.predictors):
        assert {pickle.loads(pickle.dumps(value))} == {value}


@pytest.mark.parametrize("command", ["partition", "best", "best --costs 1,1", "sweep"])
def test_every_format_says_what_was_read(run, saved, tmp_path, command):
    words = [*command.split(), saved("Tool,Se,Sp,AUC\nA,.9,.6,1\n=B,.7,.9,1\nC,1,1,1"), "--exclude", "C"]
    for said in (run(*words).stdout, run(*words, "-o", tmp_path / "a.xlsx").stderr):
        assert "name from 'Tool', sensitivity from 'Se', specificity from 'Sp'" in said
        assert "not used: 'AUC'.\nLeft out line 4: excluded (C)." in said
    assert json.loads(run(*words, "--format", "json").stdout)["reading"]["unused_numeric_columns"] == ["AUC"]
    rows = (
        CalamineWorkbook.from_path(tmp_path / "a.xlsx")
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert any("=B" in row and float in map(type, row) for row in rows)


def test_a_config_does_not_load_the_table_library():
    script = "import sys, costspace; costspace.partition(costspace.example('demo')); sys.exit('polars' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
    assert len(example("demo", exclude="SIFT").predictors) == 5


def test_a_long_table_is_read_by_its_groups():
    text = "gene,tool,se,sp\nATM,A,0.91,0.6\nTP53,A,1,1\nATM,B,0.7,0.852\n"
    assert read_groups(io.StringIO(text + "Total,,1,1"), "gene") == {
        "ATM": PAIR,
        "TP53": Study([Predictor("A", 1, 1)]),
    }
    with pytest.raises(InputError, match=r"repeated from line 2; .* the groups with `by"):
        read(text)
