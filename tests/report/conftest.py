import shutil

import pytest

from harness.report.build import write_report

FLAGS = [
    "--no-first-run",
    *(f"--disable-{part}" for part in ("gpu", "quic", "background-networking", "component-update", "sync")),
]


@pytest.fixture(scope="module")
def browser():
    """Module-wide at most: while Playwright is up, its event loop keeps async tests from running."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def tab(browser):
    """A tab that fails its test on a script error, a blocked resource, or a request for anything but the report."""
    page, faults = browser.new_page(viewport={"width": 1280, "height": 720}), []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: faults.append(message.text))
    page.on(
        "request", lambda r: r.url.startswith(("data:", "blob:")) or r.url.endswith("/report.html") or faults.append(r)
    )
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def view(tab, tmp_path):
    """Writes a run's report and opens it."""

    def view(run):
        write_report(run, tmp_path)
        tab.goto((tmp_path / "report.html").as_uri())
        return tab

    return view
