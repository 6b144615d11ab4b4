"""Cases and runs that were stored in each released format must keep opening, whole. Never edit those files."""

import json
from pathlib import Path

import pytest

import harness

FORMATS = sorted((Path(__file__).parent / "formats").iterdir())


def holds(opened, stored):
    """Whether every stored value is still there. Later formats may add fields."""
    if isinstance(stored, dict):
        return all(key in opened and holds(opened[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(opened) == len(stored) and all(map(holds, opened, stored))
    return opened == stored


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_stored_case_opens_whole(folder):
    (case,) = harness.load(folder / "case.json")
    assert holds(case.model_dump(mode="json"), json.loads((folder / "case.json").read_text("utf-8")))


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_stored_run_opens_whole_and_gives_its_report(folder, tmp_path):
    run, stored = harness.open_run(folder / "run"), json.loads((folder / "run" / "results.json").read_text("utf-8"))
    assert holds(run.info.model_dump(mode="json"), stored["run"])
    assert holds([result.model_dump(mode="json") for result in run.cases], stored["cases"])
    assert run.cases[0].hypotheses[0].passages[0] in run.write_report(tmp_path / "report").read_text("utf-8")
    assert not harness.gate(run).passed
