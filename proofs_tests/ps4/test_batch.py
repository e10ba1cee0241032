import gzip
import io
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ps4 import InputError
from ps4.likelihood.inputs import level, parse_carriers

# Scenarios 1, 6 and 8 of the paper, to ten digits.
LR_1, LR_6, LR_8 = "33.27943249", "16.79183195", "0.07098765432"
CLEAN = "variant,cases,total_cases,controls,total_controls\na,10,10000,2,10000\nb,2,10000,2,10000\n"


def workbook(*rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (CLEAN, ()),
        (CLEAN.encode("utf-16"), ()),
        (gzip.compress(CLEAN.replace(",", "\t").encode()), ()),
        ("Counts, 2024\n\n" + CLEAN.replace("10000", '"10,000"').replace(",2,", ",2.0,"), ()),
        (
            "Total Controls;Controls with variant;Total Cases;Cases with variant\n10 000;2;1e4;10\n10000;2;10000;2",
            (),
        ),
        ("case_carriers,cases,control_carriers,controls\n10,10000,2,10000\n2,10000,2,10000", ()),
        ("Cases,Controls\n10/10000 (1.0e-03),2 / 10000 women\n2/10000[0.02%],2/10000 (0)", ()),
        ("cases,controls\n10 (0.1%),2\n2,2", ("--total-cases", "10,000", "--total-controls", "10000")),
        (
            "k,K,m,M\n10,10000,2,10000\n2,10000,2,10000",
            ["--cases", "k", "--total-cases", "K", "--controls", "m", "--total-controls", "M"],
        ),
        (workbook(["cases", "n cases", "controls"], [10, 10000, "2/10000"], [2.0, 1e4, "2/10000"]), ()),
    ],
    ids=lambda value: "",
)
def test_every_layout_gives_the_same_result(batch, content, options):
    result = batch(content, *options)
    assert (result.exit_code, [row["lr"] for row in result.rows]) == (0, [LR_1, LR_8])


def test_a_row_has_the_fields_of_calc(batch, ps4):
    row = batch(CLEAN).rows[0]
    single = json.loads(ps4("calc", "10/10000", "2/10000", "--format", "json", "--digits", 10).stdout)
    assert list(row)[:5] == CLEAN.split("\n")[0].split(",")
    words = [
        row.pop(name)
        for name in (
            "error",
            "withheld",
            "acmg_2015",
            "limited",
            "capped",
            "try_association",
            "notes",
            "index_case",
        )
    ]
    assert words == ["", "", "true", "true", "false", "", "", "true"]
    assert (
        row.pop("settings")
        == f"ps4 {single['version']}; association=5; non_association=1; model=noncarriers; index_case=True"
    )
    assert all(row[name] == single[name] for name in list(row)[5:])


def test_targets_come_from_a_column_unless_an_option_gives_them(batch):
    table = "cases;controls;Target OR\n12/10000;6/10000;2,0\n12/10000;6/10000;4\n12/10000;6/10000;"
    result = batch(table)
    assert [row["lr"] for row in result.rows] == ["5.488979795", "0.8130000237", ""]
    assert "target odds ratio is missing" in result.rows[2]["error"]
    assert {row["lr"] for row in batch(table, "--association", "2").rows} == {"5.488979795"}


def test_blank_counts_are_no_data_and_never_zero(batch):
    result = batch(
        "id,cases,total_cases,controls\na,,100,2/100\nb,NA,100,2/100\nc,1,,2/100\nd,1,100,-\ne,0,100,2/100"
    )
    assert [row["error"][:7] for row in result.rows] == ["no data"] * 4 + [""]
    assert [bool(row["lr"]) for row in result.rows] == [False] * 4 + [True]
    assert result.exit_code == 0
    assert "1 computed, 4 with no data, 0 with an error" in result.stderr


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("x", "not a number"),
        ("-1", "not a count"),
        ("1.5", "not a count"),
        ("1.000", "ambiguous"),
        ("10/20000/2", "not a count"),
        ("3/10 million", "not a number"),
        ("3/100 5", "not a number"),
        ("3/", "not a count"),
        ("3/9999", "also given as 10,000"),
        ("10001", "more carriers"),
        ("10000", "every case is a carrier"),
    ],
)
def test_a_bad_row_stays_with_its_cause_and_the_rest_are_computed(batch, cell, cause):
    result = batch(CLEAN.replace("b,", f"bad,{cell},10000,2,10000\nb,"))
    assert [row["lr"] for row in result.rows] == [LR_1, "", LR_8]
    assert cause in result.rows[1]["error"]
    assert result.exit_code == 2
    assert "counts.csv, line 3" in result.stderr


def test_a_malformed_cell_is_an_error_even_beside_a_blank(batch):
    assert batch("cases,controls\n,x/100").exit_code == 2


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("a,b\nx,y", "", "say which it is with --column cases=HEADER"),
        ("cases,controls\n1,2", "", "has no total"),
        ("cases,controls,a,b\n9,9,1,2", "--cases a --controls b", "has no total"),
        (CLEAN, "--cases nope", "no column is named 'nope'"),
        (CLEAN, "--total-cases 0", "--total-cases: the total of cases is 0"),
        (CLEAN, "--association 0.5", "below that of non-association"),
        (CLEAN, "--association-ci 95", "--association-ci: a confidence level"),
        (CLEAN, "--digits 1001", "limit of 1,000"),
        (CLEAN, "--independent", "are about several studies"),
        (CLEAN, "--combine variant --independent --shared-controls", "opposite things"),
        (CLEAN, "--sheet counts", "sheet"),
        (CLEAN, "--jobs 0", "jobs must be"),
        (CLEAN, "--cases cases --cases variant", "once for each study"),
        (CLEAN, "--cases cases --controls cases", "counted twice"),
        (CLEAN + "c,1,10,000,2,100\n", "", "line 4: this row has more cells than the header's 5"),
    ],
)
def test_a_fault_in_the_whole_file_is_named(batch, content, options, message):
    result = batch(content, *options.split())
    assert result.exit_code == 2
    assert message in result.stderr


def test_users_text_stays_text_and_no_column_is_lost(batch):
    row = batch("name,lr,cases,controls\n=1+1,old,2/10000,2/10000").rows[0]
    assert (row["name"], row["input_lr"], row["lr"], row["points"][:5]) == ("'=1+1", "old", LR_8, "-3.61")


def test_two_jobs_give_the_same_rows_in_order(batch):
    table = "cases,controls\n" + "".join(f"{i % 17}/{900 + i},{i % 5}/3000\n" for i in range(1700))
    assert batch(table, "--jobs", 2).stdout == batch(table).stdout


def test_json_and_text(batch):
    found = json.loads(batch(CLEAN, "--format", "json").stdout)
    assert (found["format"], found["studies"][0]["association"]) == ("ps4.batch/1", "5")
    assert [(row["variant"], row["lr"], row["withheld"]) for row in found["rows"]] == [
        ("a", LR_1, None),
        ("b", LR_8, None),
    ]
    assert json.loads(batch("cases,controls\n", "--format", "json").stdout)["rows"] == []
    assert batch(CLEAN, "--format", "text").stdout.splitlines()[1].split()[:2] == [
        "pathogenic_strong",
        "4.671702328",
    ]


@given(st.text() | st.text("0123456789/,. (%e-"))
def test_any_text_gives_a_value_or_our_own_error(text):
    for parse, valid in ((parse_carriers, lambda found: found[0] >= 0), (level, lambda found: 0 < found < 1)):
        try:
            found = parse(text)
        except InputError:
            continue
        assert valid(found)
