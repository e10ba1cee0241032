"""`ps4 serve`, end to end in a browser."""

import csv
import json
import re
import signal
import subprocess

import pytest

from proofs_tests.browser import browser, page  # noqa: F401
from proofs_tests.ps4.test_commands import PS4

pytest.importorskip("shiny")
expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def address():
    server = subprocess.Popen([*PS4, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True)
    yield re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
    server.send_signal(signal.SIGINT)
    assert (server.communicate()[1], server.returncode) == ("", 130)


@pytest.fixture
def calculator(page, address):  # noqa: F811
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    expect(page.locator("#verdict")).to_contain_text("strong, towards pathogenic (4.78576 points)")
    yield page
    assert all(url.startswith((address, "data:")) for url in requests)


def fill(page, **fields):  # noqa: F811
    for name, text in fields.items():
        page.fill(f"#{name}", text)
    page.keyboard.press("Tab")


def download(page, button):  # noqa: F811
    expect(page.locator(button)).to_have_attribute("href", re.compile("session"))
    with page.expect_download() as started:
        page.click(button)
    return started.value.path().read_text(encoding="utf-8")


def test_a_result_its_curve_and_its_record(calculator):
    fill(calculator, cases="100", controls="20", association_ci="95%", non_association_ci="0.95")
    expect(calculator.locator("#result")).to_contain_text("2.30176e8")
    assert calculator.locator("#result img").evaluate(
        "image => image.decode().then(() => image.naturalWidth)"
    )
    assert round(float(json.loads(download(calculator, "#record"))["lr"]), 1) == 230175849.3


def test_withheld_evidence_at_phone_width(calculator):
    calculator.set_viewport_size({"width": 375, "height": 700})
    fill(calculator, cases="0", total_cases="100", controls="1", total_controls="100000")
    expect(calculator.locator("#verdict")).to_contain_text("8.47405 points: very strong")
    assert calculator.evaluate("document.documentElement.scrollWidth") <= 375


def test_bad_input_is_named_beside_its_field_and_clears_the_result(calculator):
    for field, bad, good, message in [
        ("cases", "<b>x", "10", "'<b>x' is not a number"),
        ("controls", "10001", "2", "more carriers"),
        ("total_cases", "0", "10000", "total of cases is 0"),
        ("total_controls", "", "10000", "missing"),
        ("association", "0.5", "5", "below that of non-association"),
        ("association_ci", "95", "", "write 0.95 or 95%"),
    ]:
        fill(calculator, **{field: bad})
        expect(calculator.locator(f"#{field}_problem")).to_contain_text(message)
        expect(calculator.locator("#verdict, #result img, #record")).to_have_count(0)
        fill(calculator, **{field: good})
        expect(calculator.locator("#verdict")).to_contain_text("4.78576")
        expect(calculator.locator(".problem")).to_have_count(0)


def test_an_uploaded_table(calculator, tmp_path):
    path = tmp_path / "counts.csv"
    path.write_text("variant,patients,controls\n<img src=x>,10/10000,2/10000\n" + "=1+1,x,2/10000\n" * 30)
    calculator.get_by_role("tab", name="A table").click()
    calculator.set_input_files("#upload", path)
    result = calculator.locator("#table_result")
    expect(result).to_contain_text("counts.csv, line 1: no column is named 'cases'")
    fill(calculator, table_cases="patients")
    expect(result).to_contain_text("1 computed, 0 with no data, 30 with an error")
    expect(result.locator("td").first).to_have_text("<img src=x>")
    rows = list(csv.DictReader(download(calculator, "#table_download").splitlines()))
    assert (len(rows), rows[0]["lr"], rows[-1]["variant"]) == (31, "33.27943249", "'=1+1")
    fill(calculator, table_association="0")
    expect(result).to_have_text('"Association": a target odds ratio must be above 0')


def test_a_port_in_use_is_one_message(ps4, address):
    result = ps4("serve", "--port", address.split(":")[-1].strip("/"))
    assert result.exit_code == 2
    assert "choose another --port" in result.stderr
