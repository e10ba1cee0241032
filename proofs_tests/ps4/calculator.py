"""A running `ps4 serve`, and what its browser tests do with it."""

import re
import signal
import subprocess
from contextlib import contextmanager

import pytest

from proofs_tests.browser import browser, page
from proofs_tests.ps4.test_commands import PS4

__all__ = ["address", "browser", "download", "expect", "field", "fill", "page", "serving", "upload"]

STRONG = "#cases=10&total_cases=10000&controls=2&total_controls=10000"
"""The end of an address whose counts give an LR of 33.2794 and 4.67170 applied points."""


@contextmanager
def serving(port=0):
    """Yield a server's address. It must stop on Ctrl-C without a word."""
    pytest.importorskip("shiny")
    server = subprocess.Popen([*PS4, "serve", "--port", str(port)], stderr=subprocess.PIPE, text=True)
    try:
        yield re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
    finally:
        server.send_signal(signal.SIGINT)
        errors = server.communicate()[1]
    assert (errors, server.returncode) == ("", 130)


@pytest.fixture(scope="module")
def address(browser):
    """It asks for the browser so that no server is started for tests that will skip."""
    with serving() as found:
        yield found


def expect(locator):
    """Playwright's `expect`, with patience. It is imported late so that the tests skip where it is missing."""
    from playwright import sync_api

    sync_api.expect.set_options(timeout=30_000)
    return sync_api.expect(locator)


def field(page, name, study=0):
    return page.locator(f'.tab-pane.active [name="{name}"]').nth(study)


def fill(page, study=0, **texts):
    for name, text in texts.items():
        field(page, name, study).fill(text)


def upload(page, text, name="counts.csv", picker="file"):
    content = text.encode() if isinstance(text, str) else text
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.set_input_files(f"#upload_{picker} [type=file]", file)


def download(page):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download").click()
    return started.value.path().read_text(encoding="utf-8-sig")
