"""A page in headless Chromium. Import both fixtures into a test module or its conftest.py."""

import shutil

import pytest

__all__ = ["browser", "page"]

_NO_ADDRESS_BAR = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI"
"""Chromium would load two pages for the address bar of each window, which takes longer than most tests."""


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("there is no chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[_NO_ADDRESS_BAR])


@pytest.fixture
def page(browser):
    """A new page at desktop width. An uncaught script error on it fails the test."""
    errors = []
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert not errors
