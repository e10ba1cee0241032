import gzip
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from costspace import InputError, Predictor, Study, partition, read_study
from costspace.inputs.config import parse_config
from costspace.model.studies import LazyPredictors
from proofs_tests.inputs import rates

PAIR = (Predictor("Müller", "0.926", "0.638", "0.9"), Predictor("B", 1, "0.25", "0.5"))
RATES = "name,sensitivity,specificity,coverage\nMüller,0.926,0.638,0.9\nB,1,0.25,0.5\n"
CONFIG = "\n[rho]\nrho=0.1\n\n[predictors]\nMüller=0.926,0.638,0.9\nB=1.0,0.25,0.5"


@pytest.mark.parametrize(
    "content",
    [
        RATES,
        RATES.encode("utf-16"),
        gzip.compress(RATES.encode("cp1252"), mtime=0),
        "Tool\tCov.\tSpec\tRecall\tAUC\nMüller\t.9\t6.38e-1\t463/500\t\nB\t0.5\t0.25\t1\t0.7\n",
        "Predictor;Se;Sp;Coverage\nMüller;0,926;0,638;0,9\nB;1;0,25;0,5\n",
        "name,sensitivity,specificity,coverage\nMüller,92.6%,63.8 %,90%\nB,100%,25%,50%\n",
        "Method,Sensitivity (%),% specificity,coverage_pct\nMüller,92.6,63.8,90\nB,100,25,50%\n",
        '"","sensitivity","specificity","reject rate"\n"Müller",0.926,0.638,0.1\n"B",1,0.25,0.5\n',
    ],
)
def test_tables_of_rates(saved, content):
    assert read_study(saved(content)) == Study(PAIR)


@pytest.mark.parametrize(
    "content",
    [
        CONFIG,
        CONFIG.replace("\n", "\r\n").encode("utf-8-sig"),
        CONFIG.replace("=", " : ").replace(",", " , "),
        "# Ours\n[Predictors] ; two\nMüller = 92.6%,\n  0.638, 0.9 # x=1\n;C=1,1,1\nB=1,0.25,0.5 ; y\n[RHO]\nRho=1e-01",
    ],
)
def test_configs(saved, content):
    assert read_study(saved(content)) == Study(PAIR, Fraction(1, 10))


def test_a_config_is_never_rounded_and_keeps_its_names(saved):
    study = read_study(saved("[rho]\nrho=1e-05\n[predictors]\nGERP++ #2=0.9004,0.5\nv:1=1,1\n[old]\nC=1,1"))
    assert study == Study((Predictor("GERP++ #2", "0.9004", 0.5), Predictor("v:1", 1, 1)), Fraction(1, 10**5))
    assert study.notes[0].endswith("line 7: the section 'old' is not used")


@pytest.mark.parametrize(
    ("content", "coverage"),
    [
        (
            "tool,sensitivity,specificity,coverage,tp,fp,tn,fn,mp,mn\nA,0.67,0.8,0.67,2,1,4,1,3,1\n",
            Fraction(2, 3),
        ),
        ("name,True Positives,False Negatives,True Negatives,False Positives\nA,2.0,1,4,1\n", None),
        ("name,TP,FN,TN,FP,coverage\nA,2,1,4,1,0.67\n", Fraction(67, 100)),
        ('name,TP,FN,TN,FP,rejected\nA,"2,000",1000,4000,1000,4000\n', Fraction(2, 3)),
    ],
)
def test_counts_win_over_rounded_rates(saved, content, coverage):
    [one] = read_study(saved(content)).predictors
    assert (one.sensitivity, one.specificity, one.coverage) == (Fraction(2, 3), Fraction(4, 5), coverage)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (
            RATES.replace("0.926", "92.6"),
            "line 2, column 'sensitivity': sensitivity is 92.6 but must be from 0 to 1",
        ),
        (RATES.replace("0.25", "125%"), "line 3, column 'specificity': specificity is 125%"),
        (RATES.replace("B", "Müller"), "line 3, column 'name': the name 'Müller' is repeated from line 2"),
        (RATES.replace("B", " "), "line 3, column 'name': the name is missing"),
        (RATES.replace("specificity", "precision"), "line 1: no column is named 'specificity'"),
        (RATES.replace("sensitivity", "sensitivity %"), "the header says percent but no value is above 1"),
        (
            RATES.replace("coverage", "Mean coverage"),
            "line 1, column 'Mean coverage': if this gives coverage",
        ),
        (RATES.splitlines()[0], "no predictors"),
        (
            "name,tp,fn,tn,fp\nA,0,0,3,4\n",
            "line 2: 'A': tp + fn is 0, which leaves the sensitivity undefined",
        ),
        ("name,tp,fn,tn,fp\nA,1,1,0,0\n", "specificity undefined"),
        ("name,tp,fn,tn,fp\nA,1.5,1,1,1\n", "line 2, column 'tp': '1.5' is not a count"),
        ("name,tp,fn,tn\nA,1,1,1\n", "no column is named 'fp'"),
        ("name,tp,fn,tn,fp,mp\nA,1,1,1,1,1\n", "no column is named 'rejected_benign'"),
        (CONFIG.replace("0.926", "0.9 5"), "line 6: 'Müller': sensitivity: '0.9 5' is not a number"),
        (CONFIG.replace("0.25,0.5", "0.25"), "line 7: 'B': it has 2 rates and 'Müller' has 3"),
        (CONFIG.replace("1.0,0.25,0.5", "0,9,0,8"), "line 7: 'B': expected sensitivity,specificity"),
        (CONFIG.replace("B=", "Müller="), "line 7: the name 'Müller' is repeated from line 6"),
        (CONFIG.replace("B=", "B "), "line 7: expected name=values"),
        (CONFIG.replace("0.1", "2"), "line 3: rho is 2"),
        (CONFIG.replace("[rho]", "[roh]"), "is it misspelt?"),
        (CONFIG.replace("[rho]", ""), "line 3: 'rho=0.1' stands before"),
        ("[rho]\nrho=0.5\n", "no predictors"),
    ],
)
def test_bad_input_names_its_place_and_cause(run, saved, content, words):
    result = run("partition", saved(content))
    assert (result.exit_code, result.stdout) == (2, "")
    [message] = result.stderr.splitlines()
    assert "input.csv" in message
    assert words in message


@given(
    st.lists(st.sampled_from([*CONFIG.splitlines(), *"=:,#; \n", "0.5"]) | st.text(max_size=3)).map("\n".join)
)
def test_any_config_gives_a_study_or_our_error(text):
    with suppress(InputError):
        assert parse_config(text, "config").predictors


def long_table(rows, header="sensitivity,specificity,coverage"):
    return f"name,{header}\n" + "".join(f"p{i},{','.join(map(str, row))}\n" for i, row in enumerate(rows))


NEAR_TIES = [(f"0.99{'0' * 27}{i % 50:02}", f"0.99{'0' * 27}{-i % 50:02}", "0.9") for i in range(200)]
COUNTS = [(i % 97 + 1, i % 13, i % 89 + 1, i % 11, i % 7, i % 5) for i in range(2500)]


@pytest.mark.parametrize(
    "options", [{}, {"model": "misc", "rho": "1/3"}, {"rho": 0}, {"where": "c1 > c0"}], ids=str
)
@pytest.mark.parametrize(
    "content",
    [
        long_table(rates(2500, 1) + NEAR_TIES),
        long_table([*rates(2500, 2, 17, full_coverage=True), ("1", "1", "0." + "9" * 30)]),
        long_table([row[:2] for row in rates(2500, 3, 2)], "sensitivity,specificity"),
        long_table(COUNTS, "tp,fn,tn,fp,mp,mn"),
        long_table([row[:5] for row in COUNTS], "tp,fn,tn,fp,rejected"),
        long_table(
            [(f"{100 * float(se):.1f}", f"{sp[2:4]}%", a) for se, sp, a in rates(2500, 4)],
            "se %,sp,reject rate",
        ),
        long_table(rates(2500, 5)).replace(",", ";").replace(".", ","),
    ],
    ids=[
        "near ties",
        "full coverage",
        "no coverage",
        "counts",
        "all rejections",
        "percent",
        "decimal commas",
    ],
)
def test_a_long_table_gives_what_its_exact_rows_give(saved, content, options):
    study = read_study(saved(content))
    assert isinstance(study.predictors, LazyPredictors)
    assert partition(study, **options) == partition(list(study.predictors), **options)


@pytest.mark.parametrize(
    "cell", ["1.00000000000000000001", "-1e-400", "inf", "0.1_0", "1e-999999999", "92.6"]
)
def test_a_long_table_hides_no_bad_cell(saved, cell):
    with pytest.raises(InputError, match="line 2502, column 'specificity'"):
        read_study(saved(long_table([*rates(2500, 0), ("0.1", cell, "0.1")])))


def test_too_many_predictors_are_refused(saved, monkeypatch):
    monkeypatch.setattr("costspace.model.checks.MAX_PREDICTORS", 1)
    with pytest.raises(InputError, match=r"input\.csv: past the limit of 1 predictors"):
        read_study(saved(RATES))


def test_a_long_table_names_the_line_of_a_repeated_name(saved):
    with pytest.raises(InputError, match="line 2502, column 'name': the name 'p7' is repeated from line 9"):
        read_study(saved(long_table(rates(2500, 0)) + "p7,1,1,1\n"))
