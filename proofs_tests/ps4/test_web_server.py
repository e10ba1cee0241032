"""The calculator while its server is busy, and while it is away."""

# pytest finds the imported fixtures by their names.
# ruff: noqa: F401, F811

import pytest

from proofs_tests.ps4.calculator import STRONG, address, browser, expect, fill, page, serving, upload


@pytest.fixture
def other(browser):
    """Another visitor."""
    with browser.new_context() as context:
        yield context.new_page()


def cancel(visitor):
    visitor.get_by_role("button", name="Cancel").click()
    expect(visitor.locator(".tab-pane.active .status")).to_contain_text("Cancelled")
    expect(visitor.get_by_role("button", name="Weigh again")).to_be_focused()


def test_a_long_table_shows_progress_holds_nobody_up_and_can_be_cancelled(page, other, address):
    page.goto(f"{address}#tab=table")
    rows = (f"v{i},{i % 997}/{50_000 + i},{i % 499}/{60_000 + i}\n" for i in range(100_000))
    upload(page, "variant,cases,controls\n" + "".join(rows))
    expect(page.locator("#table_tab .status")).to_contain_text("Weighing line")
    other.goto(address + STRONG)
    expect(other.locator("#verdict")).to_contain_text("4.67170")
    expect(page.locator("#table_tab .status")).to_contain_text("Weighing line")
    cancel(page)


def test_a_slow_variant_holds_nobody_up_and_can_be_cancelled(page, other, address):
    """Many large studies at twenty targets are slow to weigh."""
    studies = (f"cases={4_000_000 + i}&total_cases={10**11 + i}&controls={2_000_000 + i}" for i in range(16))
    targets = "+".join(str(target) for target in range(6, 25))
    query = "&".join(f"{one}&total_controls={10**11}" for one in studies)
    page.goto(f"{address}#{query}&compare_association={targets}")
    other.goto(address + STRONG)
    expect(other.locator("#verdict")).to_contain_text("4.67170")
    expect(page.locator("#variant_tab")).to_have_attribute("data-state", "working")
    cancel(page)


def test_a_lost_connection_hides_the_results_and_they_come_back(page):
    with serving() as first:
        page.goto(f"{first}{STRONG}&tab=table")
        upload(page, "variant,cases,controls\nc.1A>G,10/10000,2/10000\n")
        expect(page.locator(".rows")).to_contain_text("c.1A>G")
        page.get_by_role("tab", name="One variant").click()
        expect(page.locator("#verdict")).to_be_visible()
    expect(page.locator("#lost")).to_be_visible()
    expect(page.locator("#verdict")).to_be_hidden()
    fill(page, cases="2")
    with serving(first.split(":")[-1].strip("/")):
        expect(page.locator("#verdict")).to_contain_text("moderate, towards benign")
        expect(page.locator("#lost")).to_be_hidden()
        page.get_by_role("tab", name="A table").click()
        expect(page.locator("#table_tab")).to_have_attribute("data-state", "current")
        expect(page.locator(".rows")).to_contain_text("c.1A>G")
