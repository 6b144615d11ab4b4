import random

import pytest
from sklearn.metrics import balanced_accuracy_score, cohen_kappa_score, precision_score, recall_score

from harness.calibration import store
from harness.calibration.agreement import agreement
from harness.calibration.measure import calibrate
from harness.config.settings import Settings
from harness.faithfulness.assessor import Assessor
from harness.models.hub import Models
from harness.records.calibration import JudgeIdentity
from harness.records.case import Case
from harness.records.errors import InputError, JudgeError
from tests.doubles import WordJudge, judge_reply, judge_verdicts
from tests.server import Server

LABELS = {"Leave lasts 16 weeks.": "supported", "Dogs are welcome.": "not_found", "Time off is long.": "supported"}
CASES = [
    Case(
        id=f"c{number}",
        query="How long is leave?",
        context=[{"id": "p", "text": f"Leave lasts 16 weeks. See page {number // 2}."}],
        answer=" ".join(LABELS),
        review={"claims": [{"text": text, "verdict": verdict, "reason": "SECRET"} for text, verdict in LABELS.items()]},
        second_review={"claims": [{"text": text, "verdict": "supported"} for text in list(LABELS)[:2]]},
    )
    for number in range(12)
]


@pytest.fixture
def assessor(tmp_path):
    def make(**judge):
        settings = Settings(judge=judge or {"kind": "tests.doubles:WordJudge"}, cache={"dir": tmp_path})
        return Assessor(settings, Models(settings.budget))

    return make


async def test_the_judge_is_measured_without_the_review(assessor):
    result = await calibrate([*CASES, Case(id="bare", query="q", context=())], assessor())
    measured = result.agreement
    assert (measured.claims, measured.contexts, measured.balanced_accuracy.value) == (36, 6, 0.75)
    assert measured.confusion["supported"] == {"supported": 12, "contradicted": 0, "not_found": 12, "ambiguous": 0}
    assert {(one.text, one.judge, one.span) for one in result.disagreements} == {
        ("Time off is long.", "not_found", (40, 57))
    }
    assert [split.claims for split in result.splits] == [tuple(LABELS)] * 12
    assert result.splits[0].context == CASES[0].context
    assert (result.reviewers.claims, result.reviewers.kappa.value) == (24, 0)


async def test_it_is_shown_later_without_case_text_and_lapses_with_the_identity(assessor, monkeypatch):
    assert store.standing(assessor()) is None
    result = await calibrate(CASES, assessor())
    assert store.standing(assessor()).agreement == result.agreement
    assert "Dogs" not in store.standing(assessor()).model_dump_json()
    monkeypatch.setattr(WordJudge, "identity", JudgeIdentity(kind="words", model="none", revision="2"))
    assert store.standing(assessor()) is None


async def test_a_shipped_calibration_stands_for_its_own_judge_alone(assessor, tmp_path, monkeypatch):
    result = await calibrate(CASES, assessor())
    monkeypatch.setattr(store, "SHIPPED", next(tmp_path.rglob("*.json")))
    assert store.load_calibration(result.judge, tmp_path / "new").agreement == result.agreement
    assert store.load_calibration(JudgeIdentity(kind="llm", model="x"), tmp_path / "new") is None


async def test_anchors_bypass_the_cache_and_show_drift(assessor):
    async def run(cases=CASES[:1], **options):
        judging = assessor(kind="llm", model="openai/judge", api_base=server.url)
        result = await calibrate(cases, judging, **options)
        await judging.models.close()
        return result

    with Server(judge_reply) as server:
        first = await run(CASES)
        server.script = lambda request: judge_reply(request).replace('"supported"', '"ambiguous"')
        assert (await run(CASES)).agreement == first.agreement
        [drift] = (await run(anchors=True)).drift
        assert (await run(anchors=True)).drift == (drift,)
    assert (drift.text, drift.before, drift.after) == ("Leave lasts 16 weeks.", "supported", "ambiguous")
    assert all("SECRET" not in request["prompt"] and judge_verdicts(request) for request in server.requests)


async def test_a_failed_case_is_listed_and_nothing_is_saved(assessor, monkeypatch):
    read = WordJudge.read

    async def failing(self, query, answer, passages):
        if "page 0" in passages[0].text:
            raise JudgeError("no reply")
        return await read(self, query, answer, passages)

    monkeypatch.setattr(WordJudge, "read", failing)
    result = await calibrate(CASES, assessor())
    assert (set(result.errors), result.agreement.claims, store.standing(assessor())) == ({"c0", "c1"}, 30, None)
    assert result.unsaved == "The judge failed on 2 of the cases."


async def test_too_few_labels_of_a_kind_leave_the_saved_calibration(assessor):
    good = await calibrate(CASES, assessor())
    alike = await calibrate([case.model_copy(update={"review": case.second_review}) for case in CASES], assessor())
    few = await calibrate(CASES[:1], assessor())
    assert (good.unsaved, "24 supported and 0 other" in alike.unsaved) == (None, True)
    assert few.unsaved == "Too few labels: 2 supported and 1 other. It takes at least 10 of each."
    assert store.standing(assessor()).agreement == good.agreement


async def test_nothing_to_compare_with_is_an_error(assessor):
    with pytest.raises(InputError, match="review"):
        await calibrate([Case(id="bare", query="q", context=(), answer="Yes.")], assessor())
    with pytest.raises(InputError, match="Calibrate it first"):
        await calibrate(CASES, assessor(), anchors=True)


def test_the_figures_are_those_of_scikit_learn():
    rng, verdicts = random.Random(0), ["supported"] * 3 + ["not_found", "contradicted", "ambiguous"]
    person = rng.choices(verdicts, k=300)
    judge = [verdict if rng.random() < 0.6 else rng.choice(verdicts) for verdict in person]
    result = agreement([(n // 5, *pair) for n, pair in enumerate(zip(person, judge, strict=True))])
    flags = [[verdict != "supported" for verdict in side] for side in (person, judge)]
    assert result.balanced_accuracy.value == pytest.approx(balanced_accuracy_score(*flags))
    assert result.kappa.value == pytest.approx(cohen_kappa_score(*flags))
    assert result.precision["flagged"].value == pytest.approx(precision_score(*flags))
    expected = recall_score(person, judge, labels=["contradicted"], average="macro")
    assert result.recall["contradicted"].value == pytest.approx(expected)


def test_intervals_allow_for_shared_contexts_and_for_few_claims():
    labels = [("supported", "supported" if n < 100 else "not_found") for n in range(200)]
    apart = agreement([(n, *pair) for n, pair in enumerate(labels)])
    shared = agreement([(n // 20, *pair) for n, pair in enumerate(labels)]).recall["supported"]
    assert shared.high - shared.low > 3 * (apart.recall["supported"].high - apart.recall["supported"].low)
    assert apart.balanced_accuracy.value is None
    perfect = agreement([(n, verdict, verdict) for n, verdict in enumerate(["supported", "not_found"] * 3)])
    assert perfect.balanced_accuracy.low < 0.8 < perfect.balanced_accuracy.high == 1
