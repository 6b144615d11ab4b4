from playwright.sync_api import expect

from harness import api
from harness.cases.load import load_cases
from harness.faithfulness.review import apply_review
from harness.records.case import Review, ReviewedClaim
from harness.records.ledger import Claim, Ledger
from tests.report import examples, long_answer
from tests.report.examples import BAD, RIGHT, WRONG, diagnosed, multilingual, run, scored, suite
from tests.report.reviewer import choose, download

REFUSAL = Ledger(text="Sorry, I cannot help with that.", outcome="abstained", faithfulness=None)


def test_verdicts_come_back_as_a_case_file(view, tmp_path):
    result = multilingual()
    page, claims = view(run([result], "score")), result.answer.claims
    choose(page, claims[3].text, verdict="supported")
    choose(page, claims[1].text, verdict="contradicted", risk="medium")
    choose(page, claims[2].text, risk="low")
    [case] = download(page, tmp_path)
    assert case.model_copy(update={"review": None}) == load_cases(result.case)[0]
    assert [case.answer[slice(*label.span)] for label in case.review.claims] == [claim.text for claim in claims[1:]]
    assert [(c.verdict, c.risk, c.reviewed) for c in apply_review(claims, case.review, case.answer)] == [
        ("supported", "high", False),
        ("contradicted", "medium", True),
        ("contradicted", "low", True),
        ("supported", "high", True),
    ]


def test_a_refusal_takes_the_right_answer_missing_facts_and_a_note(view, tmp_path):
    given = {"required": ["Pay is full."], "feedback": "useless", "feedback_from": "user"}
    page = view(run([scored("refused", REFUSAL, **given)], "score"))
    page.get_by_role("link", name="Review this answer").click()
    page.keyboard.type("You get 16 weeks.")
    page.get_by_label("Missing facts").fill("Notice is 10 weeks.\n\n  Carers qualify.")
    page.get_by_label("A note").fill("it's right there in hr-7")
    [case] = download(page, tmp_path)
    assert (case.reference, case.review) == ("You get 16 weeks.", None)
    assert case.required == ("Pay is full.", "Notice is 10 weeks.", "Carers qualify.")
    assert (case.feedback, case.feedback_from) == ("it's right there in hr-7", "reviewer")


def test_work_survives_a_reload_and_a_second_download_holds_all_of_it(view, tmp_path):
    page = view(suite(30), "#case=leave-3")
    choose(page, WRONG, verdict="contradicted")
    page.get_by_role("textbox", name="A note").fill("from annual leave")
    download(page, tmp_path)
    page.reload()
    expect(page.locator(".chosen:visible [name=verdict]")).to_have_value("contradicted")
    expect(page.get_by_role("textbox", name="A note")).to_have_value("from annual leave")
    page.get_by_role("link", name="All cases").click()
    page.reload()
    expect(page.locator(".row.reviewed")).to_contain_text("leave-3 ")
    page.locator(".row", has_text="leave-5 ").click()
    page.get_by_role("textbox", name="The right answer").fill("16 weeks.")
    first, second = download(page, tmp_path)
    assert (first.feedback, [label.verdict for label in first.review.claims]) == ("from annual leave", ["contradicted"])
    assert (second.id, second.reference) == ("leave-5", "16 weeks.")


def test_two_tabs_share_their_work_and_a_review_can_be_cleared(view, context, tmp_path):
    page, other = view(suite(4), "#case=leave-0"), context.new_page()
    other.goto(page.url.replace("leave-0", "leave-1"))
    other.get_by_role("textbox", name="A note").fill("second")
    page.get_by_role("textbox", name="A note").fill("first")
    expect(page.locator("#reviewed")).to_contain_text("2 answers reviewed. Saved in this browser.")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear my review").click()
    assert [case.feedback for case in download(page, tmp_path)] == ["second"]


def test_another_run_does_not_inherit_a_review(view):
    view(run([long_answer.diagnosed()])).get_by_label("A note").fill("mine")
    page = view(run([long_answer.diagnosed()], started="2027-02-02T10:00:00"))
    expect(page.get_by_label("A note")).to_have_value(long_answer.CASE.feedback)


def test_score_and_calibrate_accept_a_review_made_in_the_page(view, tmp_path):
    settings = ("judge.kind=tests.doubles:WordJudge", f"cache.dir={tmp_path / 'cache'}")
    case = {
        "query": "What does it cost?",
        "context": ["It costs $5."],
        "answer": "🎉 It costs $5 [1].\r\nGifts are free [1].",
    }
    page = view(api.score(case, *settings, out=tmp_path / "first"))
    choose(page, "Gifts are free", verdict="supported", risk="low")
    reviewed = download(page, tmp_path)
    claim = api.score(reviewed, *settings, out=tmp_path / "second").cases[0].answer.claims[-1]
    assert (claim.verdict, claim.judge_verdict, claim.risk) == ("supported", "not_found", "low")
    measured = api.calibrate(reviewed, *settings, out=tmp_path / "third").info.calibration
    assert [(item.person, item.judge) for item in measured.disagreements] == [("supported", "not_found")]


def test_a_review_keeps_earlier_labels_and_saves_a_generated_answer(view, tmp_path):
    whole = Review(claims=[ReviewedClaim(text=BAD.text, verdict="supported", risk="low")], reviewer="first")
    answer = BAD.model_copy(update={"claims": apply_review(BAD.claims, whole, BAD.text)})
    generated = diagnosed("generated", case=diagnosed("generated").case.model_copy(update={"answer": None}))
    page = view(run([generated, scored("labelled", answer, review=whole)]))
    for name in ("generated", "labelled"):
        page.locator(".row", has_text=name).click()
        choose(page, WRONG, verdict="contradicted")
        page.get_by_role("link", name="All cases").click()
    first, second = download(page, tmp_path)
    assert (first.answer, [label.text for label in first.review.claims]) == (BAD.text, [WRONG])
    assert [(label.text, label.verdict, label.risk) for label in second.review.claims] == [
        (RIGHT, "supported", "low"),
        (WRONG, "contradicted", "low"),
    ]


def test_reviewing_one_of_two_claims_on_a_span_leaves_the_other(view, tmp_path):
    nested = Claim(text="The pay is full.", span=examples.span(RIGHT, "full pay"), verdict="supported")
    answer = examples.GOOD.model_copy(update={"claims": (*examples.GOOD.claims, nested)})
    page = view(run([scored("nested", answer)], "score"))
    choose(page, "Primary carers", verdict="not_found")
    [case] = download(page, tmp_path)
    assert [c.verdict for c in apply_review(answer.claims, case.review, case.answer)] == ["not_found", "supported"]


def test_a_reviewed_claim_shows_its_verdict_and_risk_apart_from_its_flags(view):
    claim = examples.GOOD.claims[0].model_copy(update={"reviewed": True, "stale": True, "risk": "low"})
    page = view(run([scored("a", examples.GOOD.model_copy(update={"claims": (claim,)}))], "score"))
    expect(page.locator(".entry > p").first).to_have_text("! From an outdated source · Supported by review Low risk")
