"""The report in a real Jupyter notebook, on a server of the test's own."""

import json
import os
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

from harness.experiment.store import write_results
from tests.report import long_answer
from tests.report.examples import diagnosed, run
from tests.report.reviewer import choose, download

SLOW = 120_000


@pytest.fixture
def notebook(tmp_path):
    """The address of a notebook whose one cell opens a stored run."""
    (tmp_path / "run").mkdir()
    write_results(run([long_answer.diagnosed(), diagnosed()]), tmp_path / "run")
    cell = nbformat.v4.new_code_cell("import harness\nharness.open_run('run')")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), tmp_path / "report.ipynb")
    home = {f"JUPYTER_{part}_DIR": str(tmp_path / "home") for part in ("CONFIG", "DATA", "RUNTIME")}
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"]
    options += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    with subprocess.Popen([sys.executable, "-m", "notebook", *options], cwd=tmp_path, env=os.environ | home) as server:
        try:
            started = tmp_path / "home" / f"jpserver-{server.pid}.json"
            while not started.with_name(f"jpserver-{server.pid}-open.html").exists():
                assert server.poll() is None
                time.sleep(0.1)
            found = json.loads(started.read_text())
            yield f"{found['url']}notebooks/report.ipynb?token={found['token']}"
        finally:
            server.terminate()


def test_a_review_in_a_notebook_survives_a_reload(notebook, context, tmp_path):
    page = context.new_page()
    page.set_default_timeout(SLOW)
    page.goto(notebook)
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'")
    page.locator(".cm-content").press("Control+Enter")
    frame = page.frame_locator("iframe[title=Report]")
    frame.locator(".row", has_text="battery-warranty").click()
    choose(frame, "A full charge", verdict="not_found")
    expect(frame.locator(".passages .current")).to_have_text("A full charge takes 5 hours.")
    frame.get_by_role("textbox", name="A note").fill("before the reload")
    expect(frame.locator("#reviewed")).to_contain_text("Saved in this browser")
    page.evaluate("history.back()")
    expect(frame.locator(".chosen:visible")).to_have_count(0)

    page.wait_for_function("jupyterapp.shell.currentWidget.sessionContext.kernelDisplayStatus === 'idle'")
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    page.reload()
    frame.locator(".row", has_text="leave-031").click()
    frame.get_by_role("textbox", name="The right answer").fill("16 weeks.")
    first, second = download(page, tmp_path, frame)
    assert (first.feedback, first.review.claims[0].verdict) == ("before the reload", "not_found")
    assert second.reference == "16 weeks."
