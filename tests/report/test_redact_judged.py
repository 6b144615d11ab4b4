"""Redaction of real diagnoses, whose judges quote, cut and reword what they read."""

import json
import re
from pathlib import Path

import pytest

from harness.experiment.store import open_run
from tests.doubles import judge_verdicts
from tests.server import Raw, Server

WRONG = (
    "To claim a refund for a damaged or late parcel, which our team in Leeds handles, ring +44 20 7946 0321 or write "
    "to ann.lee@example.com. Kestrel will be bought for 48,500 crowns."
)
CASE = {
    "id": "6f1c2b9e-0d47-4c1e-9a51-338475520610",
    "query": "Which number do I ring for a refund, on ticket 48213377?",
    "context": [
        "To claim a refund for a damaged or late parcel, ring +44\u202f20\u202f7946\n0958.",
        {"text": "Kestrel will be bought for 48,500 crowns in May.", "access": ["board"], "authority": "Quillon"},
    ],
    "access": [],
    "reference": "Ring 020 7946 0958 for a refund.",
    "feedback": "wrong, it's 02079460958, ask bob%40example.com",
    "answer": WRONG,
}
PRIVATE = re.compile(r"\b(?:7,?946|0?958|0?321|02079460958|ann\.l|bob%|Kestrel|48,?500|crowns|Quillon)", re.IGNORECASE)


def judge(request):
    """The word judge, with reasons that repeat the digits."""
    verdicts = judge_verdicts(request)
    for verdict in verdicts.values():
        if isinstance(verdict, dict):
            verdict["reason"] = "The number ends in 7946-0958, not 0321."
    return json.dumps(verdicts)


@pytest.mark.parametrize("kind", ["llm", "local"])
def test_a_copy_of_a_diagnosis_holds_nothing_private(cli, kind):
    Path("case.json").write_text(json.dumps(CASE))
    with Server(lambda request: Raw(200, {"answer": WRONG})) as app, Server(judge) as model:
        hosted = ("judge.model=openai/gpt-4o-2024-08-06", f"judge.api_base={model.url}") * (kind == "llm")
        words = (f"judge={kind}", *hosted, f"generator.url={app.url}", "variants=none", "sampling.max_answers=8")
        assert cli("diagnose", "case.json", *words, "--out", "run")[0] == 0
    assert cli("report", "run", "--redact")[0] == 0
    original, copy = open_run("run"), open_run("run-redacted")
    assert len(PRIVATE.findall(original.cases[0].model_dump_json())) > 20
    assert (copy.cases[0].id, copy.cases[0].case.query) == (CASE["id"], CASE["query"])
    assert copy.info.judge == original.info.judge
    texts = [json.loads(f'"{text}"') for text in re.findall(r'"((?:[^"\\]|\\.)*)"', copy.cases[0].model_dump_json())]
    for text in (*texts, *(file.read_text("utf-8") for file in Path("run-redacted").rglob("*.md"))):
        assert not PRIVATE.search(text), text
