from harness.config.settings import Arm, Settings
from harness.experiment.estimate import estimate
from harness.records.case import Case
from tests.server import Server

CASES = [Case(id=str(n), query="q", context=[{"id": "p", "text": "word " * 400}], answer="a b c") for n in range(4)]


def arm(**sections):
    return Arm(name=str(sections), settings=Settings(**{"judge": {"kind": "tests.doubles:WordJudge"}, **sections}))


def test_a_diagnosis_is_priced_without_a_call():
    with Server() as server:
        generator = {"model": "openai/gpt-4o-mini", "api_base": server.url.replace("://", "://me:hunter22@")}
        found = estimate("diagnose", CASES, [arm(generator=generator, sampling={"max_answers": 50})])
    assert not server.requests
    assert (found.typical.calls, found.most.calls) == (100, 200)
    assert 500 * 100 < found.typical.prompt_tokens < 600 * 100
    assert 0 < found.typical.cost < found.most.cost
    assert f"text goes to {server.url}\n" in "\n".join(found.lines())


def test_each_arm_counts_and_an_unknown_price_stays_unknown():
    priced = {"model": "openai/mine", "input_price": 1, "output_price": 1}
    found = estimate("sweep", CASES, [arm(generator=priced), arm(generator={"model": "openai/other"})])
    assert [part.typical.cost is None for part in found.parts[:2]] == [False, True]
    assert found.typical.calls == 200
    assert list(found.lines())[-1].endswith("cost unknown")


def test_scoring_calls_only_the_judge():
    (part,) = estimate("score", CASES, [arm(judge={"kind": "llm", "model": "openai/gpt-4o-mini"})]).parts
    assert (part.role, part.typical.calls, part.most.calls) == ("judge", 1, 4)
