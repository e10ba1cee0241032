"""What the report says: its answer, its conditions and its evidence."""

from pathlib import Path

import pytest

import costspace
from proofs_tests.browser import browser, page  # noqa: F401
from proofs_tests.costspace.pages import HOSTILE, PAIR, PEJAVER, opened, rows_of, verdict  # noqa: F401

# ruff: noqa: F811

GROUPS = (
    "gene,name,tp,fn,tn,fp\n"
    "ATM,A,90,10,90,10\nATM,B,60,40,60,40\n"
    "<i>NF1,A,60,40,60,40\n<i>NF1,B,90,10,90,10\n"
    "TINY,A,2,1,50,5\nTINY,B,1,2,50,5\n"
)


def test_the_page_opens_with_its_answer_and_its_conditions(opened):
    shown = opened(*PEJAVER, "--costs", "100,10,1", "--note", "Frozen in March")
    assert shown.inner_text("#answer .headline").startswith("Use no predictor: 'No call' costs 1,")
    assert shown.inner_text("#answer .headline") == verdict(shown)[0]
    conditions = shown.inner_text("#conditions")
    for words in ("50% of the variants that you test", "absurd", "no call", "Frozen in March"):
        assert words in conditions
    assert "The third, of no call, is what is left" in shown.inner_text("#map-meaning")
    assert "Pejaver et al. 2022" in shown.inner_text("#sources")
    assert "doi:10.3390/ijms241411872" in shown.inner_text("#references")
    assert "Using no predictor is cheaper still" in shown.inner_text(".key")


def test_without_costs_the_answer_is_that_of_partition_and_best():
    two = [costspace.Predictor("A", 0.5, 1, 0.6), costspace.Predictor("B", 1, 0.6, 0.5)]
    headline, shares, one, _ = costspace.report(two).answer
    assert headline == "Which predictor is cheapest depends on your costs."
    assert shares.endswith("A in 64%; B in 36%.")
    assert "A loses least against the best choice on average, and B loses least at worst" in one
    # A wrong call here costs 100 times as much as no call, and each predictor makes one on a tenth of its class.
    hopeless = costspace.report(two, where=["c0 >= 100*c2", "c1 >= 100*c2"])
    assert hopeless.answer[0].startswith("Use no predictor")


def test_both_commands_and_the_library_write_one_page(run, saved):
    table, words = saved(PAIR), ("--rho", "0.1", "--costs", "20..100,5..10,1")
    run("report", table, *words, "-o", "a.html")
    run("partition", table, *words, "--report", "b.html")
    costspace.report(table, rho=0.1, costs="20..100,5..10,1").save("c.html")
    assert len({Path(name).read_bytes() for name in ("a.html", "b.html", "c.html")}) == 1
    run("report", saved(GROUPS), "--by", "gene", "-o", "a.html")
    run("partition", saved(GROUPS), "--by", "gene", "--report", "b.html")
    assert Path("a.html").read_bytes() == Path("b.html").read_bytes()


def test_variants_give_labels_rules_rates_and_bands(opened, saved):
    rows = ["Pathogenic,0.7"] * 81 + ["Pathogenic,0.1"] * 182 + ["Benign,0.1"] * 50 + ["VUS,0.5"] * 3
    shown = opened(saved("class,REVEL\n" + "\n".join(rows)), "--label", "class", "--rules", "clingen")
    assert "Left out for their labels: 'VUS' 3" in shown.inner_text("#sources")
    assert rows_of(shown, "#rules") == [["REVEL", "REVEL", "<=0.29", ">=0.644"]]
    # Newcombe 1998 (Stat Med 17:857) gives 0.2553 to 0.3662 as Wilson's interval for 81 of 263.
    assert rows_of(shown, "#rates")[0][1] == "0.308 (0.255 to 0.366)"
    assert ["+1", ">=0.644", "81", "0", "infinite"] in [row[:5] for row in rows_of(shown, "#bands")]
    assert "Koopman" in shown.inner_text("#references")


def test_a_row_that_is_left_out_is_named_in_the_terminal_and_on_the_page(run, saved):
    result = run("report", saved("name,se,sp\nA,0.9,0.8\nB,NA,NA\n"), "-o", "a.html")
    written = Path("a.html").read_text("utf-8")
    assert "Left out line 3" in result.stderr
    assert "Left out line 3" in written and "Some rows of the table were left out" in written


def test_four_counts_give_no_interval_for_a_stated_coverage(opened, saved):
    shown = opened(saved("name,tp,fn,tn,fp,coverage\nA,81,182,9,1,0.75\n"))
    assert rows_of(shown, "#rates")[0][1::2] == ["0.308 (0.255 to 0.366)", "0.75"]


def test_each_group_has_its_own_map_ranking_and_certificate(opened, saved):
    shown = opened(saved(GROUPS), "--by", "gene", "--costs", "1,1")
    assert {row[0]: row[3] for row in rows_of(shown, "#groups")} == {"ATM": "A", "<i>NF1": "B"}
    assert "These groups are TINY" in shown.inner_text("#groups")
    for group, winner in (("ATM", "A"), ("<i>NF1", "B")):
        shown.select_option("#group", label=group)
        assert rows_of(shown, "#ranking")[0] == [winner, "0.1", "0"]
        assert shown.locator(".key:visible li .name").all_inner_texts() == [winner]
        assert shown.locator("#labels text").all_text_contents() == [winner]
        with shown.expect_download() as download:
            shown.click("#certificate")
        assert costspace.verify(download.value.path()) is None


def test_groups_of_variants_come_after_all_of_them(opened):
    shown = opened("--example", "synthetic", "--by", "gene")
    assert "made-up" in shown.inner_text("#conditions")
    first, *genes = shown.locator("#group option").all_inner_texts()
    assert first == "all variants"
    assert genes and genes == [row[0] for row in rows_of(shown, "#groups")]


def test_names_and_notes_stay_text(opened, saved):
    shown = opened(saved(PAIR), "--note", HOSTILE)
    assert shown.title() != "run"
    assert shown.locator("img").count() == 0
    assert shown.locator(".key li :is(.name, .share)").all_inner_texts() == [HOSTILE, "64%", "B", "36%"]
    for part in ("#answer", "#sources", "#rates", "#ranking"):
        assert HOSTILE in shown.inner_text(part)


def test_a_winner_that_calls_one_class_is_named_with_a_caution(opened, saved):
    shown = opened(saved("name,tp,fn,tn,fp,mp,mn\nRaw,0,0,40,0,40,0\nB,32,8,32,8,0,0\n"))
    caution = "Caution: Raw never calls a variant pathogenic."
    assert shown.locator("main > .caution").all_inner_texts() == [caution]
    assert verdict(shown)[::2] == ["Cheapest predictor: Raw", caution]
    assert rows_of(shown, "#rates")[0][1] == "undefined"


def test_a_viewer_without_scripts_shows_the_answer_and_the_map(opened, browser):
    with browser.new_context(java_script_enabled=False) as context:
        shown = opened(*PEJAVER, "--costs", "100,10,1", on=context.new_page())
        assert shown.locator("#answer .headline, .key, #outline").locator("visible=true").count() == 3
        assert not shown.is_visible("#costs")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((*PEJAVER, "-o", "a.pdf"), "end the name in .html"),
        (("--example", "synthetic", "--score", "alpha_score=high", "-o", "a.html"), "no thresholds"),
        ((*PEJAVER, "--label", "class", "-o", "a.html"), "has no variants"),
        ((*PEJAVER, "--costs", "1,2,3", "--where", "c0 >= c1", "-o", "a.html"), "outside the constraint"),
    ],
)
def test_bad_requests_write_no_page(run, tmp_path, words, message):
    result = run("report", *words)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert message in result.output
