"""Alleles and genotypes become people, in `calc` and in a batch, and the output says how."""

import json

import pytest

USED = ("used_cases", "used_total_cases", "used_controls", "used_total_controls")
COUNTS = ("cases", "total_cases", "controls", "total_controls")


def used(row):
    return [int(row[name]) for name in USED]


def calc(ps4, *words):
    return json.loads(ps4("calc", *words, "--format", "json").stdout)


@pytest.mark.parametrize(
    ("words", "counts"),
    [
        (["6/6179", "32/118699", "--control-alleles"], [6, 6179, 32, 59349]),
        (["6/6179 people", "32/118698 alleles"], [6, 6179, 32, 59349]),
        (["6/6179", "AC=32/AN=118,698 (hom: 2)"], [6, 6179, 30, 59349]),
        (["6/6179 (6/12358 alleles)", "32/118698 (alleles)"], [6, 6179, 32, 59349]),
        (["7/12358", "1/100", "--case-alleles", "--case-homozygotes", 1], [6, 6179, 1, 100]),
        (["6/100", "319/75034 alleles (1 hom, 0 hemi)", "--sex", "male"], [6, 100, 318, 37517]),
        (["6/100", "9/1500", "--chromosome", "X", "--control-people", 1000], [6, 100, 9, 1000]),
    ],
)
def test_calc_turns_alleles_into_people(ps4, words, counts):
    found = calc(ps4, *words)
    assert [found[name] for name in COUNTS] == counts
    assert "AC" in found["notes"][0] and "AC" in found["record"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--control-alleles --chromosome X", "give it with --control-people"),
        ("--control-alleles --variant chrY:2787412:C:T", "on chromosome Y"),
        ("--control-alleles --variant NC_000023.11:g.31121761C>G", "on chromosome X"),
        ("--control-alleles --control-homozygotes 5", "5 homozygotes need more than the 9 alleles"),
        ("--control-alleles --variant m.3243A>G", "on chromosome M"),
        ("--control-alleles --variant NC_012920.1:m.3243A>G", "on chromosome M"),
        ("--control-people 1000 --chromosome X --sex male", "without the hemizygotes"),
        ("--control-homozygotes 1", "needs --control-alleles"),
        ("--control-people 700", "700 people cannot have an AN of 1,500"),
        ("--control-people 1600 --chromosome X", "fewer than the 1,600 people"),
    ],
)
def test_calc_refuses_alleles_whose_people_are_unknown(ps4, words, cause):
    result = ps4("calc", "6/100", "9/1500", *words.split())
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_a_cell_that_says_alleles_is_not_people(batch):
    [row] = batch("cases,controls\n6/6179 people,32/118698 alleles").rows
    assert row["points"] == batch("cases,controls\n6/6179,32/59349").rows[0]["points"]
    assert round(float(row["points"]), 1) == -3.0
    assert "AN 118,698 is 59,349 people" in row["notes"]


@pytest.mark.parametrize(
    ("table", "options", "counts"),
    [
        ("case_AC,case_AN,control_AC,control_AN,control_hom\n6,200,32,1001,2", "", [6, 100, 30, 500]),
        ("cases,gnomAD_AC,gnomAD_AN,gnomAD_nhomalt\n6/100,32,1000,2", "", [6, 100, 30, 500]),
        ("cases,ukbAC,ukbAN\n6/100,32,1000", "--controls ukbAC", [6, 100, 32, 500]),
        ("cases,control_AC,n_controls\n6/100,32,1000", "", [6, 100, 32, 1000]),
        ("cases,control_carriers,control_AN\n6/100,32,1000", "", [6, 100, 32, 500]),
        ("cases,controls,h\n6/100,32/1000,2", "--control-alleles --control-homozygotes h", [6, 100, 30, 500]),
        ("chr,cases,control_AC,control_AN\nX,6/100,32,1500", "--control-people 1000", [6, 100, 32, 1000]),
        (
            "id,N_case,N_ctrl,N_case_het,N_case_hom,N_ctrl_het,N_ctrl_hom\na,98,902,2,0,18,0",
            "",
            [2, 98, 18, 902],
        ),
        (
            "Chr Num_Cases Cases_Ref Cases_Het Cases_Alt Num_Controls Controls_Ref Controls_Het Controls_Alt\n"
            "X 100 93 5 2 900 890 9 1",
            "",
            [7, 100, 10, 900],
        ),
        ("A1_CASE_CT,CASE_ALLELE_CT,A1_CTRL_CT,CTRL_ALLELE_CT\n6,200,32,1000", "", [6, 100, 32, 500]),
        (
            "a,CASE_ALLELE_CT,controls\n6,200,1/100",
            "--cases a --total-cases CASE_ALLELE_CT",
            [6, 100, 1, 100],
        ),
        ("TEST AFF UNAFF\nREC 10/20 40/180", "", [10, 30, 40, 220]),
        (" SNP  TEST      AFF      UNAFF\n rs1  GENO  5/15/10  14/83/123", "", [20, 30, 97, 220]),
    ],
)
def test_titles_say_what_a_column_counts(batch, table, options, counts):
    result = batch(table, *options.split())
    assert (result.exit_code, used(result.rows[0])) == (0, counts)
    assert result.rows[0]["notes"]


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        ("cases,control_AC,total_controls\n6/100,32,1000", "", "could be alleles or people"),
        ("chr,cases,control_AC,control_AN\n23,6/100,32,1500", "", "on chromosome X"),
        ("id,cases,controls\nX-31121761-C-G,6/100,32/1500 alleles", "", "on chromosome X"),
        ("cases,control_AC,control_AN,control_hemi\n6/100,32,1500,4", "", "where there are hemizygotes"),
        ("variant,cases,controls\nm.3243A>G,6/100,32/1500 alleles", "", "on chromosome M"),
        ("cases,controls,h\n6/100,32/118698 alleles (2 hom),5", "--control-homozygotes h", "also given as 5"),
        ("cases,controls\n6/100,32/1000 people", "--control-alleles", "alleles or people"),
        ("SNP TEST AFF UNAFF\nrs1 DOM 2/8 1/9", "--combine SNP", "add --combine TEST"),
        (
            "cases,total_cases,controls\n6,100,1/100",
            "--total-cases 5000",
            "100, but --total-cases gives 5,000",
        ),
    ],
)
def test_counts_whose_meaning_is_unclear_are_refused(batch, table, options, cause):
    result = batch(table, *options.split())
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_plinks_rows_of_alleles_are_not_weighed(batch):
    alleles, people = batch("TEST AFF UNAFF\nALLELIC 25/35 111/329\nDOM 20/10 97/123").rows
    assert (alleles["lr"], "counts alleles" in alleles["error"], used(people)) == (
        "",
        True,
        [20, 30, 97, 220],
    )


def test_missing_totals_are_one_refusal(batch):
    result = batch("cases,controls\n1,2\n3,4")
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)


def test_a_typed_total_is_checked_against_every_row(batch):
    table = "cases,total_cases,controls\n" + "6,100,1/100\n" * 60 + "6,200,1/100"
    rows = batch(table, "--total-cases", 100).rows
    assert [bool(row["error"]) for row in rows] == [False] * 60 + [True]
