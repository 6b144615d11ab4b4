"""A sweep that 0.2.0 stored, and the suite that it froze from it, still serve for a release."""

import json
import shutil
from pathlib import Path

import pytest

import harness
from harness.experiment import folder
from tests.server import Server
from tests.test_docs import model
from tests.test_formats import holds

STORED = Path(__file__).parent / "formats" / "1"
SETTINGS = (
    "generator.model=openai/gpt-4o-mini",
    "generator.temperature=0",
    "judge.kind=tests.doubles:WordJudge",
    "variants=quick",
)


@pytest.fixture
def server(monkeypatch):
    with Server(model) as server:
        monkeypatch.setenv("OPENAI_API_KEY", "unused")
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        yield server


def test_the_sweep_and_the_suite_open_whole(tmp_path):
    run, stored = harness.open_run(STORED / "sweep"), json.loads((STORED / "sweep" / "results.json").read_bytes())
    assert holds(run.info.model_dump(mode="json"), stored["run"])
    assert holds([result.model_dump(mode="json") for result in run.cases], stored["cases"])
    frozen = [json.loads(line) for line in (STORED / "suite.jsonl").read_bytes().splitlines()]
    assert holds([case.model_dump(mode="json") for case in harness.load(STORED / "suite.jsonl")], frozen)
    assert "free on Sundays" in run.write_report(tmp_path / "report").read_text("utf-8")


def test_the_arms_of_the_sweep_are_gated_and_compared():
    assert harness.gate(STORED / "sweep", arm="strict").passed
    assert not harness.gate(STORED / "sweep", arm="basic").passed
    assert "delivery" in {change.case for change in harness.compare(STORED / "sweep").changes}


def test_the_suite_runs_its_frozen_variants_and_is_gated_against_the_sweep(server, tmp_path):
    new = harness.sweep(STORED / "suite.jsonl", *SETTINGS, "prompt=strict", out=tmp_path / "new")
    for case, result in zip(harness.load(STORED / "suite.jsonl"), new.cases, strict=True):
        ran = {variant.id: variant.passages for variant in result.variants if variant.samples}
        assert case.variants and all(ran[variant.id] == variant.passages for variant in case.variants)
    assert harness.gate(new, baseline=STORED / "sweep", baseline_arm="strict").passed
    assert not harness.gate(STORED / "sweep", arm="basic", baseline=new).passed
    assert "delivery" in {change.case for change in harness.compare(STORED / "sweep", new).changes}


def test_a_later_release_resumes_the_sweep_from_its_stored_replies(server, tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "version", lambda: "later")
    out = shutil.copytree(STORED / "sweep", tmp_path / "sweep")
    run = harness.sweep(STORED / "sweep-cases.yaml", *SETTINGS, "prompt=basic,strict", out=out, resume=True)
    assert run.complete
    # This server never says so. The one that 0.2.0 asked did.
    assert run.cases[0].answer.text == "Express delivery is free on Sundays."
