import asyncio
import json

import pytest
from pydantic import ValidationError

from harness.config.settings import Settings
from harness.faithfulness.assessor import Assessor
from harness.faithfulness.protocol import Reading
from harness.models.hub import Models
from harness.records.case import Case
from harness.records.errors import InputError, JudgeError, RunStopped
from tests.doubles import WordJudge, judge_checks, judge_reply, judge_verdicts
from tests.server import Server, error

FACT = "Parental leave lasts 16 weeks."
CONTEXT = [{"id": "leave", "text": FACT}, {"id": "desk", "text": "The desk opens early."}]


@pytest.fixture
def assessor(tmp_path):
    def make(judge=None, **sections):
        judge = judge or {"kind": "tests.doubles:WordJudge"}
        settings = Settings(judge=judge, cache={"dir": tmp_path}, **sections)
        return Assessor(settings, Models(settings.budget))

    return make


def case(**fields):
    return Case(**{"id": "c", "query": "How long is parental leave?", "context": CONTEXT} | fields)


async def test_the_checks_stand_beside_the_score(assessor):
    asked = case(reference="Parental leave lasts 18 weeks.", required=["The desk opens early."])
    ledger = await assessor().assess(asked, "Parental leave lasts 16 weeks [2].")
    assert (ledger.faithfulness, ledger.relevant, ledger.correct, ledger.citation_precision) == (1, True, False, 0)
    assert [(fact.source, fact.match) for fact in ledger.facts] == [("required", "absent"), ("reference", "other")]
    assert ledger.claims[0].reference == "contradicted"


@pytest.mark.parametrize(
    ("answer", "outcome", "faithfulness"),
    [("The sources do not say.", "abstained", None), (" \n", "empty", None), ("The desk opens early.", "answered", 1)],
)
async def test_a_refusal_has_no_score_and_an_evasion_does_not_look_good(assessor, answer, outcome, faithfulness):
    ledger = await assessor().assess(case(reference=FACT), answer)
    assert (ledger.outcome, ledger.faithfulness) == (outcome, faithfulness)
    assert (ledger.relevant, ledger.correct, ledger.facts[0].match) == (False, False, "absent")


async def test_a_passage_id_in_brackets_is_a_citation_and_no_part_of_the_claim(assessor):
    ledger = await assessor().assess(case(), "Parental leave lasts 16 weeks [leave]. The desk opens early [leave].")
    assert [citation.aligned for citation in ledger.citations] == [True, False]
    assert not any("[" in claim.text for claim in ledger.claims)


async def test_config_can_name_a_style_of_citation(assessor):
    styled = assessor({"kind": "tests.doubles:WordJudge", "citation_pattern": r"\{\{(.+?)\}\}"})
    ledger = await styled.assess(case(), "Parental leave lasts 16 weeks {{1}}. The desk opens early {{1}}.")
    assert ([citation.aligned for citation in ledger.citations], ledger.faithfulness) == ([True, False], 1)


async def test_no_judge_is_shown_a_models_thinking(assessor):
    answer = f"Perhaps it lasts 20 weeks [2]. The desk opens early.\n</think>\n{FACT}"
    ledger = await assessor().assess(case(required=["The desk opens early."]), answer)
    assert ([claim.text for claim in ledger.claims], ledger.citations, ledger.facts[0].match) == ([FACT], (), "absent")
    assert [(aside.kind, aside.span[0]) for aside in ledger.asides] == [("reasoning", 0)]


async def test_a_judge_of_ones_own_may_see_the_conversation_or_not(assessor, monkeypatch):
    asked, seen = case(history=[{"role": "user", "content": "I am a carer."}]), []
    assert (await assessor().assess(asked, FACT)).faithfulness == 1
    monkeypatch.setattr(WordJudge, "in_conversation", lambda self, turns: seen.append(turns) or self, raising=False)
    await assessor().assess(asked, FACT)
    assert seen == [asked.history]


async def test_declining_is_correct_when_the_reference_declines(assessor):
    asked = case(reference="The sources do not say.")
    declined, answered = await assessor().assess(asked, "Sorry, no idea."), await assessor().assess(asked, FACT)
    assert (declined.correct, declined.facts, answered.correct) == (True, (), False)


async def test_the_review_and_the_map_apply_to_the_recorded_answer_alone(assessor):
    asked = case(review={"claims": [{"text": FACT, "verdict": "not_found"}]}, citations={"7": "leave"})
    recorded = await assessor().assess(asked, f"{FACT} [7]", recorded=True)
    sample = await assessor().assess(asked, f"{FACT} [7]")
    assert (recorded.faithfulness, recorded.claims[0].judge_verdict, sample.faithfulness) == (0, "supported", 1)
    assert (recorded.citations[0].passage, sample.citations[0].passage) == ("leave", None)


@pytest.mark.parametrize(("copy", "flagged"), [([], True), ([{"id": "new", "text": FACT}], False)])
async def test_stale_and_forbidden_need_every_supporting_passage_to_be(assessor, copy, flagged):
    context = [{"id": "old", "text": FACT, "status": "superseded", "access": ["hr"]}, CONTEXT[1], *copy]
    ledger = await assessor().assess(case(context=context, access=["staff"]), f"{FACT} The desk opens early.")
    assert [(claim.stale, claim.forbidden) for claim in ledger.claims] == [(flagged, flagged), (False, False)]
    assert ledger.faithfulness == 1


async def test_the_first_risk_rule_that_holds_wins(assessor):
    rules = [
        {"risk": "low", "tag": {"topic": "other"}},
        {"risk": "medium", "value": "quantity", "tag": {"topic": "hr"}},
        {"risk": "low", "pattern": "DESK|leave"},
    ]
    ledger = await assessor(risk={"rules": rules}).assess(case(tags={"topic": "hr"}), f"{FACT} The desk is big. Go.")
    assert [claim.risk for claim in ledger.claims] == ["medium", "low", "high"]


@pytest.mark.parametrize("section", [{"risk": {"rules": [{"risk": "low", "pattern": "("}]}}, {"judge": {"kind": "x"}}])
def test_bad_settings_are_refused(section):
    with pytest.raises(ValidationError):
        Settings(**section)


async def test_nothing_is_judged_twice(assessor, monkeypatch):
    judge = WordJudge()
    monkeypatch.setattr("tests.doubles.WordJudge", lambda settings: judge)
    once, asked = assessor(), case(reference=FACT)
    ledgers = await asyncio.gather(*(once.assess(asked, FACT) for _ in range(10)))
    assert [await once.assess(asked, FACT)] * 10 == ledgers
    assert judge.calls == {"read": 1, "verify": 1, "match": 1}


async def test_an_answer_with_no_claims_is_a_judge_failure(assessor, monkeypatch):
    monkeypatch.setattr(WordJudge, "read", lambda *_: asyncio.sleep(0, Reading(outcome="answered")))
    with pytest.raises(JudgeError, match="no claims"):
        await assessor().assess(case(), FACT)


@pytest.mark.parametrize(
    ("judge", "message"),
    [({"kind": "nowhere:Judge"}, "cannot load"), ({"kind": "builtins:str"}, "lacks"), ({"kind": "llm"}, "judge.model")],
)
async def test_a_judge_is_loaded_on_first_use_and_a_wrong_one_is_named(assessor, judge, message):
    unloaded = assessor(judge)
    with pytest.raises(InputError, match=message):
        await unloaded.assess(case(), FACT)


async def test_the_llm_judge_through_a_server_with_three_real_samples(assessor):
    with Server(judge_reply, choices=1) as server:
        judging = assessor({"kind": "llm", "model": "openai/judge", "api_base": server.url, "repeats": 3})
        ledger = await judging.assess(case(reference=FACT), "Parental leave lasts 16 weeks [1]. Dogs are welcome.")
        await judging.models.close()
    assert (ledger.faithfulness, ledger.relevant, ledger.citation_precision) == (0.5, True, 1)
    assert (
        len(server.requests)
        == len({request["seed"] for request in server.requests})
        == len(ledger.claims[0].votes)
        == 3
    )


async def test_a_wrong_key_stops_the_judge_at_once(assessor):
    with Server(lambda request: error(401, "Incorrect API key")) as server:
        judging = assessor({"kind": "llm", "model": "openai/judge", "api_base": server.url})
        with pytest.raises(RunStopped, match="OPENAI_API_KEY"):
            await judging.assess(case(), FACT)
        await judging.models.close()
    assert len(server.requests) == 1


async def test_a_reference_that_the_judge_cannot_read_fails_no_case(assessor):
    german = "Die Elternzeit dauert sechzehn Wochen und wird voll bezahlt."
    local = assessor({"kind": "local"})
    ledger = await local.assess(case(reference=german), FACT)
    assert (ledger.faithfulness, ledger.correct, ledger.facts[0].match) == (1, None, "undecided")
    with pytest.raises(JudgeError, match="The context is not in English"):
        await local.assess(case(reference=FACT, context=[{"id": "de", "text": german}]), FACT)


@pytest.mark.parametrize("aside", ["For more information, call 800-555-0100.", "Learn more about COVID-19 online."])
async def test_a_referral_in_a_reference_is_no_fact(assessor, aside):
    def reply(request):
        referrals = {name: "filler" for name, _, text, _ in judge_checks(request) if name[0] == "c" and text == aside}
        return json.dumps(judge_verdicts(request) | referrals)

    with Server(reply) as server:
        judging = assessor({"kind": "llm", "model": "openai/judge", "api_base": server.url})
        ledger = await judging.assess(case(reference=f"{FACT} {aside}"), FACT)
        await judging.models.close()
    assert ([fact.text for fact in ledger.facts], ledger.correct) == ([FACT], True)
