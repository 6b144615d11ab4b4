import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from harness.records.release import Comparison
from harness.report.build import write_comparison, write_report

FLAGS = [
    "--no-first-run",
    *(f"--disable-{part}" for part in ("gpu", "quic", "background-networking", "component-update", "sync")),
]


@pytest.fixture(scope="module")
def browser():
    """Module-wide at most: while Playwright is up, its event loop keeps async tests from running."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def context(browser):
    """A laptop's browser, with storage of its own."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as made:
        yield made


@pytest.fixture
def tab(context):
    """A tab that fails its test on a script error, a blocked resource, or a request for anything but the report."""
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda r: r.url.startswith(("data:", "blob:")) or "/report.html" in r.url or faults.append(r))
    yield page
    assert faults == []


@pytest.fixture
def view(tab, tmp_path):
    """Writes the report of a run or a comparison, and opens it as a file."""

    def view(shown, address=""):
        (write_comparison if isinstance(shown, Comparison) else write_report)(shown, tmp_path)
        tab.goto((tmp_path / "report.html").as_uri() + address)
        return tab

    return view
