import pytest

from harness import api
from harness.cases.load import load_cases
from harness.faithfulness.review import apply_review
from harness.records.case import Review, ReviewedClaim
from harness.records.ledger import Claim
from harness.report.build import notebook_html
from tests.report import examples
from tests.report.examples import BAD, RIGHT, WRONG, diagnosed, multilingual, run, scored, suite

expect = pytest.importorskip("playwright.sync_api").expect


def download(page, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download the case file").click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return load_cases(path)


def choose(page, claim, **choices):
    fields = page.get_by_role("group", name=f"Review: {claim}")
    for name, value in choices.items():
        fields.locator(f"[name={name}]").select_option(value)


def test_the_first_screen_says_what_why_how_sure_and_what_to_do(view):
    result = diagnosed(provisional=True, stand_in_model=True)
    page, cause = view(run([result])), result.hypotheses[0]
    wanted = ("Stand-in model", "Provisional cause", "mixed in a passage", cause.summary, WRONG, "Low confidence")
    for text in (*wanted, "Without hr-12, 0 of 5.", cause.next_action, "Evidence-bound prompt. It worked."):
        expect(page.get_by_text(text).first).to_be_in_viewport(ratio=1)


def test_many_symptoms_still_fit_the_first_screen(view):
    answer = examples.ledger(*((f"Invented statement {n} about the leave. ", "not_found", ()) for n in range(40)))
    symptom = diagnosed().symptoms[0]
    symptoms = [symptom.model_copy(update={"id": f"s{n}", "text": c.text}) for n, c in enumerate(answer.claims)]
    page = view(run([diagnosed(answer=answer, symptoms=symptoms)]))
    expect(page.get_by_text("and 37 more")).to_be_in_viewport()
    expect(page.get_by_text("Keep sources on different")).to_be_in_viewport()
    expect(page.locator(".entry:visible")).to_have_count(5)


def test_a_claim_leads_to_its_highlighted_evidence_by_keyboard(view):
    page = view(run([diagnosed()]))
    expect(page.locator("mark.evidence")).to_be_hidden()
    page.locator("a.claim.supported").press("Enter")
    expect(page.locator(".entry.supported")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("mark.evidence")).to_be_focused()
    expect(page.locator("mark.evidence")).to_have_text(RIGHT)
    expect(page.locator(".culprit mark.guilty")).to_have_text(WRONG)


def test_a_matrix_row_opens_to_its_diff_and_answers(view):
    page = view(run([diagnosed()]))
    expect(page.locator(".matrix tbody:visible")).to_have_count(7)
    row = page.locator(".matrix tbody", has_text="Without hr-12")
    expect(row.locator(".symptom")).to_have_text("0 of 5")
    expect(row.locator("del")).to_be_hidden()
    row.locator("summary").press("Enter")
    expect(row.locator("del:visible")).to_have_text(examples.ANNUAL)
    expect(row.locator(".drawn")).to_have_text(f"5 of 5 answers {RIGHT}")


def test_verdicts_differ_without_colour(view):
    claims = view(run([multilingual()], "score")).locator("a.claim")
    looks = claims.evaluate_all("all => all.map(a => [a.dataset.sign, getComputedStyle(a).textDecorationStyle])")
    assert [len(set(each)) for each in zip(*looks, strict=True)] == [4, 4]


def test_each_text_runs_in_its_own_direction(view):
    texts = view(run([multilingual()], "score")).locator(".passage .text")
    assert texts.evaluate_all("all => all.map(p => getComputedStyle(p).direction)") == ["ltr", "rtl"]


def test_a_suite_is_ranked_searched_filtered_and_paged(view):
    page = view(suite(60))
    rows = page.locator(".row:visible")
    expect(rows).to_have_count(50)
    page.get_by_role("button", name="Show more").click()
    expect(rows.first).to_contain_text("high confidence")
    expect(rows.last).to_contain_text("Clean")
    page.locator("select[name=Cause]").select_option("The needed fact was never retrieved")
    expect(rows).to_have_count(14)
    page.locator("select[name=Problem]").select_option("Provisional")
    expect(rows).to_have_count(5)
    page.get_by_label("Search").fill("LEAVE-19 eligibility")
    expect(rows).to_have_count(1)
    rows.locator("summary").press("Enter")
    expect(rows.get_by_text("Provisional cause")).to_be_visible()


def test_a_review_comes_back_as_a_case_file(view, tmp_path):
    result = multilingual()
    page, claims = view(run([result], "score")), result.answer.claims
    choose(page, claims[3].text, verdict="supported")
    page.get_by_role("button", name="Review the verdicts").click()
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


def test_score_and_calibrate_accept_a_review_made_in_the_page(view, tmp_path):
    settings = ("judge.kind=tests.doubles:WordJudge", f"cache.dir={tmp_path / 'cache'}")
    case = {
        "query": "What does it cost?",
        "context": ["It costs $5."],
        "answer": "🎉 It costs $5 [1].\r\nGifts are free [1].",
    }
    page = view(api.score(case, *settings, out=tmp_path / "first"))
    page.get_by_role("button", name="Review the verdicts").click()
    choose(page, "Gifts are free", verdict="supported", risk="low")
    reviewed = download(page, tmp_path)
    claim = api.score(reviewed, *settings, out=tmp_path / "second").cases[0].answer.claims[-1]
    assert (claim.verdict, claim.judge_verdict, claim.risk) == ("supported", "not_found", "low")
    measured = api.calibrate(reviewed, *settings, out=tmp_path / "third").info.calibration
    assert [(item.person, item.judge) for item in measured.disagreements] == [("supported", "not_found")]


def test_a_review_keeps_earlier_labels_and_spans_the_cases_of_a_suite(view, tmp_path):
    whole = Review(claims=[ReviewedClaim(text=BAD.text, verdict="supported", risk="low")], reviewer="first")
    answer = BAD.model_copy(update={"claims": apply_review(BAD.claims, whole, BAD.text)})
    generated = diagnosed("generated", case=diagnosed("generated").case.model_copy(update={"answer": None}))
    page = view(run([scored("labelled", answer, review=whole), generated, *suite(30).cases]))
    for name in ("generated", "labelled"):
        row = page.locator(".row", has_text=name)
        row.locator("> summary").click()
        row.get_by_role("button", name="Review the verdicts").click()
        choose(row, WRONG, verdict="contradicted")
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
    page.get_by_role("button", name="Review the verdicts").click()
    choose(page, RIGHT, verdict="not_found")
    [case] = download(page, tmp_path)
    assert [c.verdict for c in apply_review(answer.claims, case.review, case.answer)] == ["not_found", "supported"]


@pytest.mark.parametrize("others", [0, 30])
def test_markup_stays_text(view, others):
    page = view(run([examples.marked_up(), *(scored(str(n), examples.GOOD) for n in range(others))]))
    if others:
        page.locator(".row > summary").first.click()
    expect(page.locator(".quote.wrong")).to_contain_text('</script><b id="made">[bold]x[/]')
    expect(page.locator("#made")).to_have_count(0)


@pytest.mark.parametrize(
    "make",
    [
        lambda: run([diagnosed("x" * 200)]),
        lambda: suite(4),
        lambda: examples.sweep({"a": 2, "generator.model=openai/a-long-name prompt=another": 20}),
        lambda: run([], "calibrate", calibration=examples.calibration()),
    ],
    ids=["case", "suite", "sweep", "calibration"],
)
def test_every_report_fits_a_narrow_window_and_shows_its_plots(view, make):
    page = view(make())
    page.set_viewport_size({"width": 340, "height": 700})
    page.locator("details:not(.row ~ .row, .row ~ .row *)").evaluate_all("all => all.forEach(d => d.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert set(page.locator("img").evaluate_all("all => all.map(image => image.naturalWidth > 0)")) == {True}


def test_a_notebook_shows_a_working_report_in_a_frame(tab):
    tab.set_content(notebook_html(run([diagnosed()])))
    frame = tab.frame_locator("iframe")
    frame.locator("a.claim.supported").click()
    expect(frame.locator("mark.evidence")).to_be_visible()
