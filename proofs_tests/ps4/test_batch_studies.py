"""Several studies of a variant in a batch, and the rows that are not studies."""

import pytest

from ps4 import InputError
from ps4.batch import Settings

HEADER = "variant,study,cases,controls\n"
TWO_STUDIES = HEADER + "v,north,5/10000,1/9000\nv,south,6/11000,1/10000\n"
TWO_LABS = HEADER + "v,north,5/1000,12/807162\nv,south,3/2000,12/807162\n"
SIDE_BY_SIDE = ["--cases", "a1", "--controls", "a0", "--cases", "b1", "--controls", "b0"]


def verdict(row):
    return [row[name] for name in ("lr", "applied_points", "strength", "odds_ratio")]


def test_combine_weighs_the_rows_of_a_variant_together(batch):
    rows = "a,one,10/10000,2/10000\nb,one,2/10000,2/10000\na,two,9/10000,2/10000\nb,two,,\n"
    rows += "c,one,10/10000,2/10000\nc,two,x,2/10000\n,one,1/10,1/10\n"
    result = batch(HEADER + rows, "--combine", "variant", "--independent", "--digits", 7)
    a, b, c, nameless = result.rows
    assert (a["study"], a["studies"], a["studies_withheld"]) == ("one; two", "2", "0")
    assert (a["points"], a["joint_points"], a["applied_points"]) == ("8.637506", "8.440640", "8.376674")
    assert a["study_counts"] == "10/10000 against 2/10000; 9/10000 against 2/10000"
    assert a["study_points"] == "4.785764; 3.851743"
    assert float(a["odds_ratio"]) == pytest.approx((10 + 9) * 9998 / (2 * 9990 + 2 * 9991))
    assert float(a["ci_lower"]) < 4.75 < float(a["ci_upper"]) and 0.9 < float(a["p_heterogeneity"]) < 1
    assert (b["lr"], b["studies"], b["odds_ratio"], b["p_heterogeneity"]) == ("0.07098765", "1", "1", "")
    assert (c["points"], c["error"][:6]) == ("", "line 7")
    assert "belongs to no variant" in nameless["error"]
    assert result.exit_code == 2


def test_studies_side_by_side(batch):
    table = "v,a1,a0,b1,b0\nx,10/10000,2/10000,9/10000,2/10000\ny,,,9/10000,2/10000\nz,,,,"
    result = batch(table, *SIDE_BY_SIDE, "--independent", "--digits", 7)
    x, y, z = result.rows
    assert [x[name] for name in ("points_1", "points_2", "applied_points")] == [
        "4.785764",
        "3.851743",
        "8.376674",
    ]
    assert (y["lr"], y["points_1"], y["studies"]) == ("16.79183", "", "1")
    assert (z["error"], result.exit_code) == ("no data in column 'a1'", 0)


@pytest.mark.parametrize("options", [[], ["--independent"]])
@pytest.mark.parametrize(
    ("row", "left_out"),
    [
        ("v,Total,11/21000,2/19000", "line 4 is the sum of the others"),
        ("v,both,11/21000,2/19000", "line 4 is the sum of the others"),
        ("v,north,5/10000,1/9000", "line 4 repeats line 2"),
        ("v,west,0/0,0/0", ""),
        ("v,west,0/0,3/5000", ""),
    ],
)
def test_a_total_a_repeat_or_an_empty_cohort_is_not_a_study(batch, row, left_out, options):
    [clean] = batch(TWO_STUDIES, "--combine", "variant").rows
    result = batch(TWO_STUDIES + row, "--combine", "variant", *options)
    assert (result.exit_code, result.rows[0]["studies"], result.rows[0]["left_out"]) == (0, "2", left_out)
    assert verdict(result.rows[0]) == verdict(clean)
    assert ("Left out" in result.stderr) == bool(left_out)


def test_the_total_of_a_single_study_is_known_by_its_label(batch):
    [row] = batch(
        HEADER + "v,All cohorts,5/10000,1/9000\nv,north,5/10000,1/9000", "--combine", "variant"
    ).rows
    assert (row["studies"], row["left_out"]) == ("1", "line 2 is the sum of the others")
    options = ["--cases", "a1", "--controls", "a0", "--cases", "all_cases", "--controls", "all_controls"]
    [row] = batch("a1,a0,all_cases,all_controls\n5/10000,1/9000,5/10000,1/9000", *options).rows
    assert row["studies"] == "1"


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (TWO_LABS, "line 3: its controls, 12/807162, are those of line 2; give --shared-controls"),
        (
            HEADER + "v,x,5/1000,12/807162\nv,y,5/1000,3/125748",
            "line 3: its cases, 5/1000, are those of line 2",
        ),
        (TWO_STUDIES + "v,Total,12/25000,2/19000", "line 4: it is called 'Total' but is not the sum"),
    ],
)
def test_people_who_may_be_counted_twice_are_refused(batch, table, cause):
    result = batch(table, "--combine", "variant")
    assert (result.exit_code, result.rows[0]["strength"]) == (2, "")
    assert cause in result.stderr


def test_shared_controls_pool_the_cases(batch):
    [pooled] = batch("cases,controls\n8/3000,12/807162").rows
    [by_rows] = batch(TWO_LABS + "v,Total,8/3000,12/807162", "--combine", "variant", "--shared-controls").rows
    options = ["--cases", "a", "--cases", "b", "--controls", "gnomad", "--shared-controls"]
    [by_columns] = batch("a,b,gnomad\n5/1000,3/2000,12/807162", *options).rows
    assert verdict(by_rows) == verdict(by_columns) == verdict(pooled)
    assert batch(TWO_LABS, "--combine", "variant", "--independent").rows[0]["studies"] == "2"


def test_cohorts_that_share_controls_are_pooled_at_the_least_target(batch):
    [wanted] = batch("cases,controls\n8/3000,12/807162", "--association", 6).rows
    table = "variant,cases,controls,association,e\nv,5/1000,12/807162,5,3\nv,3/2000,12/807162,6,1"
    [pooled] = batch(table, "--combine", "variant", "--shared-controls", "--enrichment", "e").rows
    assert verdict(pooled) == verdict(wanted)
    table = table.replace(",association,", ",non_association,").replace(",6,", ",2,")
    assert "non-association differ" in batch(table, "--combine", "variant", "--shared-controls").stderr


@pytest.mark.parametrize(
    ("controls", "pooled"),
    [
        (["32/118698 alleles", "32/118698 alleles (2 hom)"], "30/59349"),
        (["1/20000", "1/20001", "1/20002"], "1/20000"),
    ],
)
def test_the_same_controls_are_known_as_they_were_typed(batch, controls, pooled):
    table = HEADER + "".join(f"v,lab {i},3/{1000 * i},{cell}\n" for i, cell in enumerate(controls, 1))
    assert "are those of line 2; give --shared-controls" in batch(table, "--combine", "variant").stderr
    [row] = batch(table, "--combine", "variant", "--shared-controls").rows
    assert (row["studies"], row["study_counts"].endswith(pooled)) == ("1", True)


def test_shared_controls_are_never_ignored(batch):
    result = batch(TWO_STUDIES, "--combine", "variant", "--shared-controls")
    assert (result.exit_code, "1/10000, are not those of line 2" in result.stderr) == (2, True)
    three = TWO_LABS + "v,west,1/500,12/{}"
    assert "are not those" in batch(three.format(800000), "--combine", "variant", "--shared-controls").stderr
    assert batch(three.format(5000), "--combine", "variant", "--shared-controls").rows[0]["studies"] == "2"


def test_a_laboratory_with_no_row_for_a_whole_gene_still_counts(batch):
    table = "gene,variant,lab,cases,controls\nA,v,north,2/100,5/9000\nB,w,South,3/9900,7/9000"
    first, _ = batch(table, "--combine", "variant", "--shared-controls", "--unlisted", "zero").rows
    assert (first["study_counts"], "'South'" in first["notes"]) == ("2/10000 against 5/9000", True)
    assert "add that row" in batch(table, "--combine", "variant", "--unlisted", "zero").stderr


@pytest.mark.parametrize("title", ["lab", "place"])
def test_a_laboratory_with_no_row_is_not_dropped_in_silence(batch, title):
    table = f"variant,{title},cases,total_cases,controls\nc.100A>G,A,8,100,5/9000\nc.101C>T,B,200,9900,7/9000"
    options = "--combine", "variant", "--shared-controls"
    refused = batch(table, *options)
    assert (refused.exit_code, refused.stdout, "--unlisted zero" in refused.stderr) == (2, "", True)
    untested = batch(table, *options, "--unlisted", "untested").rows[0]
    assert (untested["study_counts"], "not counted" in untested["notes"]) == ("8/100 against 5/9000", True)
    zero = batch(table, *options, "--unlisted", "zero", "--column", f"study={title}").rows
    assert [row["study_counts"] for row in zero] == ["8/10000 against 5/9000", "200/10000 against 7/9000"]


def test_a_blank_count_beside_shared_controls_must_be_explained(batch):
    table, options = (
        "a,b,gnomad\n5/1000,,12/807162",
        "--cases a --cases b --controls gnomad --shared-controls",
    )
    assert "column 'b' is blank" in batch(table, *options.split()).stderr
    assert batch(table, *options.split(), "--unlisted", "untested").rows[0]["studies"] == "1"


def test_a_study_with_its_own_controls_and_no_row_is_named(batch):
    rows = batch(TWO_STUDIES + "w,north,3/10000,0/9000", "--combine", "variant").rows
    assert [row["notes"] for row in rows] == ["", "There is no row for 'south', which is not counted."]
    by_ancestry = (TWO_STUDIES + "w,north,3/10000,0/9000").replace("study", "ancestry")
    assert "--unlisted" in batch(by_ancestry, "--combine", "variant").stderr


def test_two_spellings_of_a_variant_are_combined(batch):
    table = TWO_STUDIES.replace("v,north", "c.68_69delAG,north").replace("v,south", "c.68_69del,south")
    assert [row["studies"] for row in batch(table, "--combine", "variant").rows] == ["2"]


def test_a_last_row_called_total_is_no_variant(batch):
    result = batch("variant,cases,controls\na,5/1000,1/9000\nb,2/1000,1/9000\nTotal,7/1000,2/9000")
    assert ([row["variant"] for row in result.rows], "line 4: the table's total" in result.stderr) == (
        ["a", "b"],
        True,
    )


def test_equal_rows_with_no_labels_count_if_they_are_called_independent(batch):
    table = "variant,cases,controls\nv,1/5000,0/5000\nv,1/5000,0/5000"
    assert batch(table, "--combine", "variant").rows[0]["studies"] == "1"
    assert batch(table, "--combine", "variant", "--independent").rows[0]["studies"] == "2"


def test_text_shows_the_papers_total_and_each_study(batch):
    lines = batch(TWO_STUDIES, "--combine", "variant", "--format", "text").stdout.splitlines()
    assert lines[2].strip().startswith("The paper's formula gives an LR of")
    assert "5/10000 against 1/9000" in lines[-3]
    assert lines[-2].strip().startswith("Mantel-Haenszel odds ratio")


def test_settings_are_checked_and_take_a_single_name():
    assert Settings(cases="carriers", total_cases=1000) == Settings(cases=["carriers"], total_cases=["1000"])
    with pytest.raises(InputError, match="there is no model"):
        Settings(model="non-carriers")
