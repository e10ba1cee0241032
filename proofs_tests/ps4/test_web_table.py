"""The calculator's tab for a table, end to end in a browser."""

# pytest finds the imported fixtures by their names.
# ruff: noqa: F401, F811

import csv
import io

import pytest
import xlsxwriter

from proofs_tests.ps4.calculator import address, browser, download, expect, field, fill, page, upload


@pytest.fixture
def tab(page, address):
    page.goto(f"{address}#tab=table")
    expect(page.locator("#table_tab .status")).to_contain_text("Choose a file")
    return page


def test_columns_come_from_lists_and_the_preview_is_in_words(tab):
    tab.set_viewport_size({"width": 375, "height": 700})
    upload(tab, "variant,patients,controls\n<img src=x>,10/10000,2/10000\n" + "=1+1,x,2/10000\n" * 30)
    expect(tab.locator("#file_note")).to_contain_text('say which it is with the list "Case carriers"')
    expect(tab.locator("#file_note")).to_be_in_viewport()
    expect(field(tab, "cases")).to_have_attribute("aria-invalid", "true")
    field(tab, "cases").select_option(label="patients")
    expect(tab.locator("#summary")).to_contain_text("1 computed, 0 with no data, 30 with an error")
    expect(tab.locator(".rows summary").first).to_have_text("<img src=x>")
    expect(tab.locator(".rows")).to_contain_text("Strong, towards pathogenic")
    expect(tab.locator(".rows")).to_contain_text("'x' is not a number")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 375
    tab.get_by_role("button", name="Next").press("Enter")
    expect(tab.locator(".place")).to_have_text("Rows 21 to 31 of 31")
    expect(tab.get_by_role("button", name="Next")).to_be_focused()
    fill(tab, search="STRONG")
    expect(tab.locator(".place")).to_have_text("Rows 1 to 1 of 1")
    field(tab, "kind").select_option("error")
    expect(tab.locator(".place")).to_have_text("No rows match")
    rows = list(csv.DictReader(download(tab).splitlines()))
    assert (len(rows), rows[0]["lr"], rows[-1]["variant"]) == (31, "33.27943249", "'=1+1")


def test_options_do_not_outlive_their_file_or_override_its_columns(tab):
    upload(tab, "variant,cases,controls\na,10,2/10000\n")
    field(tab, "total_cases").select_option("number")
    fill(tab, total_cases_number="20000")
    expect(tab.locator("#summary")).to_contain_text("1 computed")
    fill(tab, total_cases_number="10000")
    assert next(csv.DictReader(download(tab).splitlines()))["lr"] == "33.27943249"
    upload(tab, "variant,cases,total_cases,controls\nb,10,900000,20/10000\n", "next.csv")
    expect(tab.locator(".rows")).to_contain_text("towards benign")
    expect(field(tab, "total_cases")).to_have_value("")
    field(tab, "total_cases").select_option("number")
    fill(tab, total_cases_number="10000")
    expect(tab.locator("#file_note")).to_contain_text(
        'the total here is 900,000, but "Total cases" gives 10,000'
    )
    expect(tab.locator("#summary")).to_have_count(0)


def test_a_corrected_file_is_read_again_under_the_same_name(tab, tmp_path):
    path = tmp_path / "counts.csv"
    for cases, words in ("x", "'x' is not a number"), ("10", "Strong, towards pathogenic"):
        path.write_text(f"variant,cases,controls\na,{cases}/10000,2/10000\n")
        tab.set_input_files("#upload_file [type=file]", path)
        expect(tab.locator(".rows")).to_contain_text(words)


def test_sheets_come_from_a_list(tab):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        for name, cases in ("BRCA1", "10/10000"), ("BRCA2", "2/10000"):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["variant", "cases", "controls"])
            sheet.write_row(1, 0, ["c.1A>G", cases, "2/10000"])
    upload(tab, content.getvalue(), "genes.xlsx")
    expect(tab.locator("#summary")).to_contain_text("2 computed")
    field(tab, "sheet").select_option("BRCA2")
    expect(tab.locator("#summary")).to_contain_text("1 computed")
    expect(tab.locator(".rows")).to_contain_text("Moderate, towards benign")


def test_controls_from_another_table(tab):
    upload(tab, "variant,cases\n1-100-A-G,10/10000\n")
    tab.get_by_text("Controls from another table").click()
    export = "Chromosome,Position,Reference,Alternate,Allele Count,Allele Number,Homozygote Count\n"
    upload(tab, export + "1,100,A,G,3,20000,1\n", "gnomad.csv", picker="controls_from")
    field(tab, "on").select_option(label="variant")
    expect(tab.locator(".rows")).to_contain_text("Strong, towards pathogenic (4.671702328 points)")


def test_files_past_the_limits_are_refused_by_the_picker(tab, tmp_path):
    path = tmp_path / "large.csv"
    with path.open("wb") as file:
        file.truncate(50_000_001)
    tab.set_input_files("#upload_file [type=file]", path)
    expect(tab.locator("#file_note")).to_contain_text(
        "large.csv was not uploaded: it is past this page's limit"
    )
    upload(tab, "cases,controls\n" + "1/9,1/9\n" * 260_000)
    expect(tab.locator("#file_note")).to_contain_text("past this page's limit of 250,000")


def test_the_picker_shows_its_focus(tab):
    tab.get_by_role("tab", name="A table").press("Tab")
    picker = tab.locator("#upload_file [type=file]")
    picker.focus()
    expect(picker).to_have_css("outline-style", "solid")
