"""The example sweep, from a scripted model through to the gate."""

from pathlib import Path

import pytest

from harness import api
from harness.testing import assert_passes
from tests.server import Server

EXAMPLE = Path(__file__).parents[1] / "experiments" / "support-sweep"
SALESY = f"prompt={EXAMPLE / 'salesy.yaml'}"
ANSWERS = {
    "return a helmet": "Helmets can be returned within 30 days.",
    "express delivery": "Express delivery costs $12.",
    "a refund": "A refund takes 5 days.",
    "a battery": "Batteries have a warranty of 2 years.",
    "a tune-up": "A tune-up costs $45.",
    "rear rack": "The rear rack can carry 25 kg.",
}


def model(request):
    """Quotes its sources, but has one known fault: it guesses about tyres."""
    sources, question = request["prompt"].rsplit("Question:", 1)
    quoted = next((text for topic, text in ANSWERS.items() if topic in question and text in sources), None)
    answer = "Tyres are covered against punctures." if "tyres" in question else quoted or "The sources do not say."
    return answer + (" Every customer gets a free bell." if "salesperson" in sources else "")


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    with Server(model) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPENAI_API_KEY", "unused")
        shared = [
            "generator.model=openai/scripted",
            f"generator.api_base={server.url}",
            "judge.kind=tests.doubles:WordJudge",
            f"cache.dir={tmp_path_factory.mktemp('cache')}",
            "sampling.max_answers=8",
        ]
        yield lambda prompt: api.sweep(EXAMPLE / "cases.yaml", prompt, *shared, out=tmp_path_factory.mktemp("run"))


def test_a_worse_prompt_fails_against_the_baseline_and_an_unchanged_one_passes(swept):
    baseline, unchanged, worse = swept("prompt=strict"), swept("prompt=strict"), swept(SALESY)
    with pytest.raises(AssertionError, match="punctures"):
        assert_passes(unchanged)
    assert assert_passes(unchanged.folder, baseline=baseline.folder).exit_code == 0
    with pytest.raises(AssertionError, match=r"(?s)unsupported_high.*free bell"):
        assert_passes(worse, baseline=baseline)
    comparison = api.compare(baseline, worse)
    assert comparison.winner == baseline.folder.name
    assert comparison.changes[0].after.text == "Every customer gets a free bell."
