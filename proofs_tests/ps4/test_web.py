"""The calculator's tab for one variant, end to end in a browser."""

# pytest finds the imported fixtures by their names.
# ruff: noqa: F401, F811

import json

import pytest

from proofs_tests.ps4.calculator import STRONG, address, browser, download, expect, field, fill, page


@pytest.fixture
def calculator(page, address):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address + STRONG)
    expect(page.locator("#verdict")).to_contain_text("strong, towards pathogenic (4.67170 points)")
    yield page
    assert all(url.startswith((address, "data:", "blob:")) for url in requests)


def test_the_index_case_can_be_counted(calculator):
    field(calculator, "no_index_case").check()
    expect(calculator.locator("#verdict")).to_contain_text("(4.78576 points)")
    expect(calculator.locator("#record")).to_contain_text("no index case")


def test_an_edit_marks_the_result_at_once_and_a_download_waits_for_the_new_one(calculator):
    fill(calculator, cases="100", controls="20")
    calculator.get_by_text("Method", exact=True).first.click()
    fill(calculator, association_ci="95%")
    is_marked = field(calculator, "non_association_ci").evaluate(
        """field => {
            field.value = "0.95";
            field.dispatchEvent(new Event("input", {bubbles: true}));
            return document.querySelector("#variant_tab .stale").checkVisibility();
        }"""
    )
    assert is_marked
    assert round(float(json.loads(download(calculator))["lr"]), 1) == 230175849.3
    expect(calculator.get_by_role("button", name="Download")).to_be_focused()
    expect(calculator.locator("#variant_tab .stale")).to_be_hidden()
    assert calculator.locator(".result img").evaluate(
        "image => image.decode().then(() => image.naturalWidth)"
    )


def test_the_address_keeps_the_inputs_and_an_example_is_marked(calculator, address):
    name = "<img src=x> c.1A>G & #1"
    fill(calculator, variant=name, cases="2")
    calculator.reload()
    expect(calculator.locator("#record")).to_contain_text(f"{name} was seen in 2/10,000 cases")
    calculator.get_by_role("button", name="Show an example").click()
    expect(calculator.locator("#example")).to_be_visible()
    expect(calculator.locator("#record")).to_contain_text("An example with made-up counts")
    calculator.go_back()
    expect(calculator.locator("#record")).to_contain_text(name)
    expect(calculator.locator("#example")).to_have_count(0)
    calculator.goto(address)
    expect(calculator.locator("#variant_tab .status")).to_contain_text("Type the carriers")
    expect(calculator.locator("#verdict")).to_have_count(0)


def test_withheld_evidence_at_phone_width_and_in_print(calculator):
    calculator.set_viewport_size({"width": 375, "height": 700})
    fill(calculator, cases="0", total_cases="100", controls="1", total_controls="100000")
    expect(calculator.locator("#verdict")).to_contain_text("8.47405 points: very strong")
    expect(calculator.locator("#verdict")).to_contain_text("None of it is applied")
    expect(calculator.locator("#variant_tab .result")).to_contain_text("a half was added to each cell")
    assert calculator.evaluate("document.documentElement.scrollWidth") <= 375
    calculator.emulate_media(media="print")
    expect(calculator.locator("#record")).to_be_visible()
    expect(field(calculator, "cases")).to_be_hidden()


def test_bad_input_is_marked_on_its_field_and_clears_the_result(calculator):
    for name, bad, good, message in [
        ("cases", "<b>x", "10", "'<b>x' is not a number"),
        ("cases", "1,0", "10", "a comma may only group thousands"),
        ("controls", "10001", "2", "more carriers"),
        ("total_cases", "0", "10000", "total of cases is 0"),
        ("total_controls", "", "10000", "missing"),
        ("association", "0.5", "5", "below that of non-association"),
    ]:
        fill(calculator, **{name: bad})
        expect(calculator.locator("#variant_tab .problem", has_text=message)).to_be_visible()
        expect(field(calculator, name)).to_have_attribute("aria-invalid", "true")
        expect(field(calculator, name)).to_have_css("border-top-color", "rgb(179, 38, 30)")
        expect(field(calculator, name)).to_be_focused()
        expect(calculator.locator("#verdict, .result img")).to_have_count(0)
        fill(calculator, **{name: good})
    expect(calculator.locator("#verdict")).to_contain_text("4.67170")
    expect(calculator.locator("#variant_tab [aria-invalid]")).to_have_count(0)


def test_studies_alleles_and_enrichment_give_what_the_command_gives(calculator, ps4):
    calculator.get_by_role("button", name="Add a study").click()
    expect(field(calculator, "cases", 1)).to_be_focused()
    fill(calculator, 1, cases="9", total_cases="12000", controls="5", total_controls="24000")
    calculator.locator("#variant_tab .study summary").last.click()
    field(calculator, "control_alleles").check()
    fill(calculator, 1, control_homozygotes="1", enrichment="2")
    calculator.reload()
    expect(calculator.locator("#record")).to_contain_text("9/12,000 cases and 4/12,000 controls (enrichment")
    options = (
        "--control-alleles --enrichment 1 --enrichment 2 --control-homozygotes 0 --control-homozygotes 1"
    )
    command = ps4("calc", *f"10/10000 2/10000 9/12000 5/24000 {options}".split())
    expect(calculator.locator("#verdict h2")).to_have_text(command.stdout.splitlines()[0])
    expect(calculator.get_by_alt_text("A forest plot")).to_be_visible()


def test_the_command_says_when_halves_were_added(ps4):
    assert "a half was added" in ps4("calc", "5/1000", "0/1000").stdout
    assert "a half was added" not in ps4("calc", "5/1000", "1/1000").stdout


def test_a_port_in_use_is_one_message(ps4, address):
    result = ps4("serve", "--port", address.split(":")[-1].strip("/"))
    assert result.exit_code == 2
    assert "choose another --port" in result.stderr
