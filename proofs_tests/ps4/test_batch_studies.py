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
    assert (a["points"], a["joint_points"], a["applied_points"]) == ("8.637506", "8.440640", "8.440640")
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
        "8.440640",
    ]
    assert (y["lr"], y["points_1"], y["studies"]) == ("16.79183", "", "1")
    assert (z["error"], result.exit_code) == ("no data in column 'a1'", 0)


@pytest.mark.parametrize("options", [[], ["--independent"], ["--shared-controls"]])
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


def test_cohorts_with_different_targets_cannot_be_pooled(batch):
    table = "variant,cases,controls,association\nv,5/1000,12/807162,5\nv,3/2000,12/807162,10"
    assert "their targets differ" in batch(table, "--combine", "variant", "--shared-controls").stderr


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
