"""The report under a mouse, a finger, a keyboard and a printer."""

import pytest

from proofs_tests.browser import browser, page  # noqa: F401
from proofs_tests.costspace.pages import (  # noqa: F401
    HOSTILE,
    PAIR,
    PEJAVER,
    held_costs,
    many_predictors,
    opened,
    place_on_map,
    type_costs,
    verdict,
)

# ruff: noqa: F811

LONG = "A_very_long_name_" * 6
CUT_OFF = """() => [...document.querySelectorAll("main *:not(svg *)")]
  .filter(part => part.checkVisibility())
  .filter(part => part.getBoundingClientRect().right > innerWidth + 1 || part.scrollWidth > part.clientWidth + 1
    || (getComputedStyle(part).overflowY !== "visible" && part.scrollHeight > part.clientHeight + 1))
  .map(part => part.outerHTML.slice(0, 80))"""


@pytest.fixture
def phone(browser):
    with browser.new_context(
        viewport={"width": 360, "height": 700}, is_mobile=True, has_touch=True
    ) as context:
        yield context.new_page()


def test_hovering_previews_and_a_click_holds(opened, saved):
    shown = opened(saved(PAIR))
    type_costs(shown, "10", "5", "1")
    place = place_on_map(shown, 0.3, 0.4)
    shown.mouse.move(*place)
    assert shown.inner_text("#readout").startswith("Preview")
    assert HOSTILE in shown.inner_text("#readout")
    assert held_costs(shown) == ["10", "5", "1"]
    assert "Cheapest predictor: B" in verdict(shown)
    shown.mouse.click(*place)
    shown.mouse.move(0, 0)
    assert list(map(float, held_costs(shown))) == pytest.approx([0.3, 0.4, 0.3], abs=0.01)
    assert f"Cheapest predictor: {HOSTILE}" in verdict(shown)
    assert shown.inner_text("#readout").startswith("Held")


def test_a_click_reads_axes_of_ratios_and_the_bar_of_two_costs(opened):
    shown = opened(*PEJAVER, "--costs", "10..1000,5..10,1")
    shown.mouse.click(*place_on_map(shown, 0.5, 0.2))
    assert list(map(float, held_costs(shown))) == pytest.approx([100, 6, 1], rel=0.03)
    shown = opened(*PEJAVER, "--model", "misc")
    shown.mouse.click(*place_on_map(shown, 0.2, 0.5))
    assert list(map(float, held_costs(shown))) == pytest.approx([0.8, 0.2], abs=0.01)


def test_on_a_phone_scrolling_from_the_map_changes_nothing_and_a_tap_holds(opened, phone):
    shown = opened(*PEJAVER, "--costs", "100,10,1", on=phone)
    x, y = place_on_map(shown, 0.3, 0.3)
    before = shown.evaluate("scrollY")
    finger = shown.context.new_cdp_session(shown)
    for kind, rise in (("touchStart", 0), ("touchMove", 30), ("touchMove", 60), ("touchMove", 90)):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - rise}]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    shown.wait_for_function(f"() => scrollY > {before}")
    assert held_costs(shown) == ["100", "10", "1"]
    shown = opened(*PEJAVER, on=phone)
    shown.touchscreen.tap(*place_on_map(shown, 0.3, 0.3))
    shown.wait_for_selector("#example-note", state="detached")
    assert list(map(float, held_costs(shown))) == pytest.approx([0.3, 0.3, 0.4], abs=0.02)


def test_a_phone_can_zoom_and_needs_no_sideways_scrolling(opened, saved, phone):
    shown = opened(saved(many_predictors(5, LONG)), on=phone)
    assert shown.evaluate("document.documentElement.scrollWidth") <= 360
    assert shown.evaluate("getComputedStyle(document.getElementById('map')).touchAction") == "manipulation"
    width = shown.locator("#outline").bounding_box()["width"]
    shown.tap("#zoom-in")
    shown.tap("#zoom-in")
    assert shown.locator("#outline").bounding_box()["width"] == pytest.approx(4 * width, rel=0.05)
    # A tap on the marker of the held 10, 5, 1 must still find that scenario.
    shown.locator("#marker").tap()
    shown.wait_for_selector("#example-note", state="detached")
    assert list(map(float, held_costs(shown))) == pytest.approx([10 / 16, 5 / 16, 1 / 16], abs=0.01)
    assert all(0.5 <= float(tick) <= 0.75 for tick in shown.locator(".x-tick").all_text_contents())
    shown.tap("#zoom-reset")
    assert shown.locator("#outline").bounding_box()["width"] == pytest.approx(width)


def test_the_keyboard_reaches_the_map_and_moves_on_it(opened):
    shown = opened(*PEJAVER, "--costs", "3,3,4")
    shown.focus("#zoom-reset")
    for key in ("Tab", "ArrowRight", "+", "ArrowUp"):
        shown.keyboard.press(key)
    assert shown.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    assert list(map(float, held_costs(shown))) == pytest.approx([0.32, 0.31, 0.37], abs=0.003)
    shown.keyboard.press("Tab")
    shown.keyboard.press("Enter")
    assert "Cheapest predictor: BayesDel" in verdict(shown)


def test_the_key_is_beside_the_map_and_every_region_is_named(opened):
    shown = opened(*PEJAVER)
    map_box, key_box = (shown.locator(part).bounding_box() for part in ("#map", ".key"))
    assert key_box["x"] > map_box["x"] + map_box["width"] and key_box["y"] < map_box["y"] + 50
    names = shown.locator(".key li .name").all_inner_texts()
    assert len(names) == 7
    assert sorted(shown.locator("#labels text").all_text_contents()) == sorted(names)


def test_the_whole_ranking_opens_and_stays_open(opened, saved):
    shown = opened(saved(many_predictors(50)))
    rows = shown.locator("#ranking tbody tr:visible")
    assert rows.count() == 15
    shown.click("text=Show all 50")
    type_costs(shown, "7")
    assert rows.count() == 50


def test_print_cuts_nothing_off(opened, saved):
    variants = "class,REVEL\n" + "Pathogenic,0.7\nPathogenic,0.1\nBenign,0.1\nBenign,0.95\n" * 30
    for words, predictors in (
        ([saved(many_predictors(50, LONG))], 50),
        ([saved(variants, "variants.csv"), "--label", "class", "--rules", "clingen"], 1),
    ):
        shown = opened(*words)
        shown.emulate_media(media="print")
        shown.set_viewport_size({"width": 680, "height": 900})  # A4 within its margins
        assert shown.evaluate(CUT_OFF) == []
        assert shown.locator("#ranking tbody tr:visible").count() == predictors
        assert shown.is_visible("#costs-read")
