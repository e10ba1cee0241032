from pathlib import Path

import pytest

from costspace import verify
from proofs_tests.browser import browser, page  # noqa: F401

HOSTILE = "</script><script>document.title='run'</script> $x <img src=x>"
PAIR = f"name,se,sp,coverage\n{HOSTILE},0.5,1,0.6\nB,1,0.6,0.5\n"


@pytest.fixture
def report(run, saved, page):  # noqa: F811
    def report(*words, table=PAIR):
        assert run("partition", saved(table), "--report", "report.html", *words).exit_code == 0
        page.context.set_offline(True)
        page.goto(Path("report.html").resolve().as_uri())
        return page

    return report


def ranking(shown):
    return [row.locator("td").all_inner_texts() for row in shown.locator("#ranking tbody tr").all()]


def type_costs(shown, *costs):
    for index, cost in enumerate(costs):
        shown.fill(f"#c{index}", cost)


def point_at(shown, x, y):
    box = shown.locator("#outline").bounding_box()
    shown.mouse.move(box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"])


# The first costs 0.15 c0 + 0.4 c2, and B costs 0.1 c1 + 0.5 c2.
def test_typed_costs_give_an_exact_ranking(report):
    shown = report()
    type_costs(shown, "10", "5", "1")
    assert ranking(shown) == [["B", "1.0000"], [HOSTILE, "1.9000"]]
    type_costs(shown, "0.2", "0.1", "0.2")
    assert shown.inner_text("#verdict") == f"Cheapest: {HOSTILE} = B"
    type_costs(shown, "0.2000000000000000000000001")
    assert shown.inner_text("#verdict") == "Cheapest: B"
    type_costs(shown, "1e-400", "3e400", "0")
    assert ranking(shown) == [[HOSTILE, "1.5000e-401"], ["B", "3.0000e399"]]


@pytest.mark.parametrize("costs", [("-1",), ("",), ("1,5",), ("0", "0", "0")])
def test_bad_costs_leave_no_old_ranking(report, costs):
    shown = report()
    type_costs(shown, *costs)
    assert ranking(shown) == []
    assert "must be" in shown.inner_text("#verdict")


def test_pointing_shows_the_winner_and_knows_the_constraints(report):
    shown = report("--where", "c1 <= 3*c0")
    for point, verdict in [
        ((0.3, 0.2), HOSTILE),
        ((0.5, 0.2), "B"),
        ((0.1, 0.7), f"{HOSTILE} (these costs"),
    ]:
        point_at(shown, *point)
        assert shown.inner_text("#verdict").startswith(f"Cheapest: {verdict}")
        assert [float(shown.input_value(f"#c{i}")) for i in (0, 1)] == pytest.approx(point, abs=0.01)


def test_misc_has_two_costs_and_runs_along_rc1(report):
    shown = report("--model", "misc")
    assert shown.locator("#costs input").count() == 2
    point_at(shown, 0.2, 0.5)
    assert shown.inner_text("#verdict") == "Cheapest: B"


def test_names_stay_text_and_the_certificate_verifies(report):
    shown = report()
    assert shown.title() != "run"
    assert shown.locator("img").count() == 0
    assert shown.locator("#shares tbody td").all_inner_texts() == [HOSTILE, "64%", "B", "36%"]
    assert HOSTILE in shown.inner_text("#inputs")
    with shown.expect_download() as download:
        shown.click("#certificate")
    assert verify(download.value.path()) is None


def test_a_phone_needs_no_sideways_scrolling(report):
    shown = report(table=PAIR.replace("B", "B" * 200))
    shown.set_viewport_size({"width": 360, "height": 700})
    assert shown.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_winner_that_calls_one_class_is_named_with_a_caution(report):
    shown = report(table="name,tp,fn,tn,fp,mp,mn\nRaw,0,0,10,0,10,0\nB,8,2,8,2,0,0\n")
    assert "per-class coverage" in shown.inner_text("#settings")
    assert shown.inner_text(".caution") == "Caution: Raw never calls a variant pathogenic."
    assert "undefined" in shown.inner_text("#inputs")
    type_costs(shown, "10", "5", "1")
    assert shown.inner_text("#verdict") == "Cheapest: Raw. Caution: Raw never calls a variant pathogenic"
    assert ranking(shown) == [["Raw", "0.50000"], ["B", "1.5000"]]
