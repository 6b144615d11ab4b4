import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness import api
from harness.records.ledger import Aside, Ledger
from harness.records.passage import Passage
from tests.doubles import judge_reply
from tests.report import examples, long_answer
from tests.report.examples import diagnosed, multilingual, run, scored
from tests.report.long_answer import FACT, GUILTY
from tests.report.reviewer import choose, download
from tests.server import Server


@pytest.fixture
def page(view):
    return view(run([long_answer.diagnosed(stand_in_prompt=True)]))


def claim(page, words):
    return page.locator(".answer a.claim", has_text=words).first


def test_the_first_screen_has_the_complaint_the_cause_and_the_fix(page):
    cause = long_answer.diagnosed().hypotheses[0]
    expect(page.locator("h1")).to_have_text("Said 90 days. Should say 12 months.")
    wanted = ("Stand-in prompt", FACT, "outdated source", GUILTY, "High confidence", cause.next_action, "It worked.")
    for text in (*wanted, cause.summary, long_answer.CASE.feedback):
        expect(page.get_by_text(text).first).to_be_in_viewport(ratio=1)
    said, should = (page.locator(f".contrast > .{side}").bounding_box() for side in ("wrong", "right"))
    assert said["y"] == should["y"]


def test_a_missed_passage_is_quoted_with_its_stage_and_what_would_raise_confidence(view):
    missed = Passage(id="hr-99", text="Cookies help us. " * 40 + "Adoptive parents get 16 weeks.")
    symptom = diagnosed().symptoms[0].model_copy(update={"fact": "Adopters get 16 weeks.", "should_say": "16 weeks"})
    changed = {"cause": "retrieval_omission", "stage": "below_cutoff", "missed": (missed,), "needs": "Add a retriever."}
    result = diagnosed()
    fix = result.fix.model_copy(update={"extra_tokens": 420})
    page = view(
        run([diagnosed(hypotheses=[result.hypotheses[0].model_copy(update=changed)], fix=fix, symptoms=[symptom])])
    )
    for text in ("Adoptive parents get 16 weeks.", "just past the cut-off", "Add a retriever.", "about 420 tokens"):
        expect(page.get_by_text(text).first).to_be_in_viewport()
    page.get_by_role("link", name="Missed passage").click()
    expect(page.locator(".passage", has_text="Never reached the model")).to_be_in_viewport()
    expect(page.locator(".passages .current")).to_have_text("Adoptive parents get 16 weeks.")


def test_the_answer_is_rendered_and_no_bad_claim_is_folded_away(page):
    answer = page.locator(".answer")
    assert not re.search(r"\*\*|##|\||`", answer.inner_text())
    expect(answer.locator("tr")).to_have_count(4)
    expect(answer.locator("ol > li")).to_have_count(5)
    expect(answer.locator(".sign:visible")).to_have_count(25)
    expect(answer.locator(".sign:not(.supported)")).to_have_count(14)
    expect(page.locator(".entry:visible")).to_have_count(14)
    expect(claim(page, "Labour")).to_have_attribute("title", "Wrong citation")
    expect(answer.get_by_text("Sorry to hear")).to_have_attribute("title", "Not a claim: courtesy")


def test_one_click_leads_from_a_claim_to_its_evidence_and_one_leads_back(page):
    claim(page, "A full charge").click()
    evidence = page.locator(".passages .current")
    expect(evidence).to_have_text("A full charge takes 5 hours.")
    for shown in (evidence, claim(page, "A full charge"), page.locator(".chosen").get_by_text("Contradicted").first):
        expect(shown).to_be_in_viewport(ratio=1)
    page.locator(".passages").get_by_text("The frame is covered for 5 years.", exact=True).click()
    expect(page.locator(".answer .current").first).to_contain_text("The frame")
    expect(claim(page, "The frame")).to_be_in_viewport()


def test_the_culprit_leads_to_the_guilty_sentence_and_back_stays_in_the_report(page):
    page.get_by_role("link", name="Culprit: warranty-2023").click()
    expect(page.locator(".guilty.current")).to_have_text(GUILTY)
    expect(page.locator(".guilty")).to_be_in_viewport(ratio=1)
    page.reload()
    expect(page.locator(".guilty.current")).to_be_in_viewport(ratio=1)
    page.go_back()
    expect(page.locator("h1")).to_be_in_viewport()
    expect(page.locator(".current")).to_have_count(0)


def test_the_passages_stay_beside_the_last_claim_in_the_list(page):
    page.locator(".entry:visible").last.scroll_into_view_if_needed()
    expect(page.locator(".passages")).to_be_in_viewport(ratio=0.9)


def test_the_keyboard_goes_from_a_claim_to_its_evidence_and_back(page):
    claim(page, "A battery is faulty").focus()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".chosen")).to_be_focused()
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".passages :focus")).to_have_text("The display is covered for 2 years.")
    page.keyboard.press("Escape")
    expect(claim(page, "Display")).to_be_focused()
    expect(page.locator(".chosen")).to_be_hidden()


def test_a_rerun_shows_the_words_that_changed_and_our_filler(page):
    row = page.locator(".rerun", has_text="With a conflicting copy")
    row.locator("summary").press("Enter")
    assert [row.locator(tag).all_inner_texts() for tag in ("del", "ins")] == [["12 "], ["18 "]]
    page.get_by_role("link", name="Without warranty-2023: 0 of 4.").click()
    row = page.locator(".rerun:has(:focus)")
    expect(row.locator("summary")).to_contain_text(re.compile(r"Filler that we added.*\(Continued\.\)", re.DOTALL))
    expect(row.locator("del")).to_have_text("90 days")
    expect(row.locator(".drawn", has_text="Gives the right fact").locator("mark.right")).to_have_count(4)
    expect(row).not_to_contain_text("Not scored")


def test_reasoning_is_folded(view):
    text = "<think>It is probably 5.</think>\n\nIt costs $6."
    answer = Ledger(text=text, outcome="answered", faithfulness=None, asides=[Aside(span=(0, 32), kind="reasoning")])
    page = view(run([scored("a", answer)], "score"))
    expect(page.locator(".answer").get_by_text("probably")).to_be_hidden()
    expect(page.locator(".answer").get_by_text("It costs $6.")).to_be_visible()


def test_verdicts_differ_without_colour_and_text_runs_in_its_own_direction(view):
    page = view(run([multilingual()], "score"))
    styles = page.locator("a.claim").evaluate_all("all => all.map(a => getComputedStyle(a).textDecorationStyle)")
    signs = page.locator(".answer .sign").evaluate_all("all => all.map(a => a.dataset.sign)")
    assert (len(set(styles)), len(set(signs))) == (4, 4)
    directions = page.locator(".passage .text").evaluate_all("all => all.map(p => getComputedStyle(p).direction)")
    assert directions == ["ltr", "rtl"]


def test_markup_in_an_answer_stays_text(view):
    text = (
        '<img src="x.png" id="made"> ![logo](logo.png) [click](javascript:alert(1)) <javascript:alert(2)>\n\n'
        '<script>alert(3)</script>\n\n```"><b id="made">\ncode\n```\n\n[1]: javascript:alert(4)'
    )
    page = view(run([scored("a", examples.ledger((text, "not_found", ())))], "score"))
    expect(page.locator('#made, .answer :is(img, script), a[href]:not([href^="#"])')).to_have_count(0)
    for part in ('<img src="x.png"', "logo.png", *(f"alert({number})" for number in (1, 2, 3, 4))):
        expect(page.locator(".answer")).to_contain_text(part)


def test_a_run_stored_by_the_last_release_gives_the_right_answer_and_plain_words(view):
    page = view(api.open_run(Path(__file__).parents[1] / "formats" / "1" / "run"))
    for text in ("Should say “You get 16 weeks", "A replay asks the question again", "A placebo removes unrelated"):
        expect(page.get_by_text(text)).to_be_in_viewport()
    claim(page, "8 weeks").click()
    expect(page.locator(".guilty.current")).to_contain_text("sabbatical")


@pytest.mark.parametrize("judge", ["local", "llm"])
def test_a_long_answer_from_each_judge_can_be_read_and_reviewed(judge, view, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    case = long_answer.CASE.model_copy(update={"context": long_answer.CONTEXT[:4], "reference": None})
    with Server(judge_reply) as server:
        endpoint = ("judge.model=openai/m", f"judge.api_base={server.url}") if judge == "llm" else ()
        scores = api.score(case, f"judge={judge}", *endpoint, out=tmp_path / "run")
    page, claims = view(scores), scores.cases[0].answer.claims
    assert len(claims) >= 23
    expect(page.locator(".answer .sign")).to_have_count(len(claims))
    assert page.locator(".entry:visible").count() >= sum(each.verdict != "supported" for each in claims) > 5
    choose(page, "A full charge", risk="low")
    expect(page.locator(".passages .current").first).to_contain_text("5 hours")
    expect(page.locator(".passages .current").first).to_be_in_viewport()
    [label] = download(page, tmp_path)[0].review.claims
    assert ("8 hours" in label.text, label.verdict, label.risk) == (True, "contradicted", "low")
