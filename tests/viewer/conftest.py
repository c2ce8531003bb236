import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.viewer.support import PATIENCE_S, viewer

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
expect.set_options(timeout=PATIENCE_S * 1000)


# For one module only: while Playwright is open, no other test can start an event loop on this thread.
@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("the pages need Chromium or Chrome on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-background-networking", "--disable-gpu"]
        )


@pytest.fixture
def page(browser):
    page = browser.new_page()
    page.faults, page.asked = faults, asked = [], []
    page.set_default_timeout(PATIENCE_S * 1000)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    yield page
    page.close()
    assert faults == [] and "alert" not in asked


@pytest.fixture
def open_viewer(page, tmp_path):
    """The page leaves before the server stops, so that no last request of its fails."""
    stack = ExitStack()

    def start(**offered):
        url = stack.enter_context(viewer(tmp_path / "runs", **offered))
        stack.callback(page.goto, "about:blank")
        page.goto(url)
        return url

    with stack:
        yield start
