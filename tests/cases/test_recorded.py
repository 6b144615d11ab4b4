"""files/recorded holds exports that experiments/benchmarks/replay made with the real SDKs, and the apps' requests."""

import json
from pathlib import Path

import pytest

from harness.cases.load import load_cases
from harness.records.prompt import render
from tests import wire
from tests.replaying import differences, replay

FOLDER = Path(__file__).parent / "files" / "recorded"
SENT = json.loads((FOLDER / "requests.json").read_text(encoding="utf-8"))
UNRECORDED = {"langchain_chain_ollama": ["num_ctx"]}


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.jsonl")), ids=lambda path: path.stem)
async def test_a_replay_sends_what_the_app_sent(path):
    for case in load_cases(path):
        app = case.tags["app"]
        assert (case.query, case.answer, case.tags["rating"]) == (
            "When does the ferry leave?",
            wire.ANSWER,
            "thumbs_down",
        )
        known = [(p.id, p.document, p.span[0], p.rank) for p in case.context]
        assert known == [("times-0", "times.md", 120, 1), ("fares-3", "fares.md", 0, 2)]
        assert case.rewrites == (("ferry times",) if "agent" in app else ())
        assert render(case.prompt, case.query, case.context, case.history) == case.messages
        found = differences(SENT[app], await replay(case))
        assert list(found) == UNRECORDED.get(app, []), found
        assert all(name in " ".join(case.replay_gaps) for name in found)


def test_the_comparison_sees_a_changed_setting_or_message():
    app = SENT["chat"]
    changed = app["body"] | {"temperature": 1, "messages": app["body"]["messages"][1:]}
    assert set(differences(app, app | {"body": changed})) == {"temperature", "messages"}


def test_feedback_that_mlflow_stored_is_a_users():
    for case in load_cases(FOLDER / "mlflow-direct.jsonl"):
        assert (case.feedback, case.feedback_from) == ("It is 08:15.", "user")
