"""The page's own arithmetic, held to `costspace best`."""

import random
from fractions import Fraction

import pytest

import costspace
from costspace.decisions.scenarios import verdict_on_baselines
from costspace.model.wording import tied
from exactgeom.io.numbers import decimal_text
from proofs_tests.browser import browser, page  # noqa: F401
from proofs_tests.costspace.pages import (  # noqa: F401
    HOSTILE,
    PAIR,
    PEJAVER,
    held_costs,
    opened,
    rows_of,
    type_costs,
    verdict,
)

# ruff: noqa: F811

TYPE_EACH = """sets => sets.map(costs => {
  const fields = document.querySelectorAll("#costs input");
  costs.forEach((cost, index) => fields[index].value = cost);
  fields[0].dispatchEvent(new Event("input", {bubbles: true}));
  const texts = parts => [...parts].map(part => part.textContent);
  const rows = [...document.querySelectorAll("#ranking tbody tr")].map(row => texts(row.cells));
  return [texts(document.querySelectorAll("#verdict p:not(.caution)")), rows];
})"""
# Round rates give many ties. The names differ in order by code point, by UTF-16 unit and by a dictionary.
TIES = (
    "name,se,sp,coverage\nb,0.5,1,0.5\nB,0.5,1,0.5\n\U0001d400,1,0.5,0.5\n\uff21,1,0.5,0.5\n"
    "Z,0.75,0.75,1\n\u00e9,0.5,0.5,0.25\n"
)


def seeded_costs(size):
    generator = random.Random(size)
    kinds = [
        lambda: str(generator.randrange(9)),
        lambda: f"{generator.randrange(1, 99)}/{generator.randrange(1, 99)}",
        lambda: f"{generator.randrange(10**7)}e{generator.randrange(-12, 4)}",
        lambda: f"{generator.randrange(50)},{generator.randrange(100)}",
        lambda: generator.choice(
            ["9.999995", "999999.5", "1.000005", "1.000015", "1e-400", "3e400", ".0001", "0"]
        ),
    ]
    sets = [[kind() for _ in range(size)] for kind in kinds for _ in range(60)]
    return [costs for costs in sets if set(costs) != {"0"}]


def as_best_says(result):
    cheapest = f"Cheapest predictor: {tied(result.winners)}"
    without = verdict_on_baselines(result.scenario, result.ranking[0].cost)
    rows = [[one.name, decimal_text(one.cost), decimal_text(result.margin(one))] for one in result.ranking]
    return [[without, cheapest] if result.baseline_wins else [cheapest, without], rows]


@pytest.mark.parametrize(
    ("table", "settings"),
    [
        (None, {}),
        (None, {"coverage": "per-class", "rho": "0.0441"}),
        (TIES, {}),
        (TIES, {"model": "misc"}),
        (TIES, {"baselines": True, "rho": "1/3"}),
    ],
)
def test_the_page_agrees_with_best_on_seeded_costs(page, saved, table, settings):
    study = costspace.read_study(saved(table)) if table else costspace.example("pejaver")
    page.set_content(costspace.report(study, **settings).to_html())
    sets = seeded_costs(2 if settings.get("model") == "misc" else 3)
    for costs, on_page in zip(sets, page.evaluate(TYPE_EACH, sets), strict=True):
        assert on_page == as_best_says(costspace.best(study, costs, **settings)), costs


def test_a_tie_is_broken_by_the_last_digit_typed(opened, saved):
    shown = opened(saved(PAIR))
    type_costs(shown, "0.2", "0.1", "0.2")
    assert f"Cheapest predictor: {HOSTILE} = B (tied)" in verdict(shown)
    type_costs(shown, "0.2000000000000000000000001")
    assert "Cheapest predictor: B" in verdict(shown)


def test_a_ratio_and_a_decimal_comma_are_read(opened, saved):
    shown = opened(saved(PAIR))
    type_costs(shown, "1/3", "2,5", "0")
    assert rows_of(shown, "#ranking") == [[HOSTILE, "0.05", "0"], ["B", "0.25", "0.2"]]
    assert "a false alarm 2.5" in shown.inner_text("#costs-read")


def test_bad_costs_get_a_hint_and_leave_no_old_ranking(opened, saved):
    shown = opened(saved(PAIR))
    hints = {
        "-1": "0 or more",
        "": "such as 2.5",
        "$5": "no unit",
        "1,000": "1000 or 1.000",
        "1/0": "by zero",
    }
    for text, hint in {**hints, "1e99999": "at most 1000"}.items():
        type_costs(shown, text)
        assert hint in shown.inner_text("#verdict")
        assert (rows_of(shown, "#ranking"), shown.get_attribute("#c0", "aria-invalid")) == ([], "true")
    type_costs(shown, "0", "0", "0")
    assert verdict(shown) == ["At least one cost must be above 0."]


@pytest.mark.parametrize(
    "limits",
    [
        {"where": ["c0 >= 50*c1", "c1 >= 2*c2"]},
        {"where": ["c0 >= 1000*c1", "c0 <= 1000.001*c1"]},
        {"costs": "2000..90000,500..1000,100"},
        {"where": ["c1 >= 30*c0"], "model": "misc"},
    ],
)
def test_a_report_with_limits_opens_inside_them_and_zoomed_to_them(page, limits):
    study = costspace.example("pejaver")
    result = costspace.report(study, **limits)
    page.set_content(result.to_html())
    # `best` refuses costs that are outside the limits.
    settings = {"where": result.partition.pricing.where, "model": result.partition.model}
    assert rows_of(page, "#ranking") == as_best_says(costspace.best(study, held_costs(page), **settings))[1]
    assert page.is_visible("#marker")
    assert (
        page.locator("#outline").bounding_box()["width"] > 0.7 * page.locator("#map").bounding_box()["width"]
    )
    type_costs(page, "1", "1")
    assert "outside this report's limit" in page.inner_text("#verdict")
    assert rows_of(page, "#ranking") == []


def test_the_key_holds_costs_at_which_its_predictor_is_cheapest(opened):
    shown = opened(*PEJAVER)
    for entry in shown.locator(".key button").all():
        entry.click()
        name, costs = entry.locator(".name").inner_text(), list(map(Fraction, held_costs(shown)))
        assert costspace.best(costspace.example("pejaver"), costs).winners == (name,)
