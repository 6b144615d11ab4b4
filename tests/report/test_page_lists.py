import pytest
from playwright.sync_api import expect

from harness.release.compare import compare
from tests.report import examples, long_answer
from tests.report.examples import BAD, CONTEXT, GOOD, RIGHT, WRONG, diagnosed, run, scored, suite, sweep

MISSED = "The needed fact was never retrieved"


def test_a_suite_leads_with_one_fix_and_its_cases(view):
    page = view(run([long_answer.diagnosed(), diagnosed("a"), diagnosed("b")]))
    first = page.locator(".fixes .action")
    expect(first).to_be_in_viewport(ratio=1)
    for text in ("mixed in a passage", "Keep sources on different subjects apart", "worked on 2"):
        expect(first).to_contain_text(text)
    expect(first.get_by_role("link")).to_have_text(["a", "b"])
    page.locator(".causes").get_by_role("link", name="outdated source").click()
    expect(page.locator(".row:visible")).to_contain_text(["Said 90 days. Should say 12 months."])


def test_a_suite_is_ranked_paged_and_filtered_and_its_filters_have_an_address(view):
    page = view(suite(60))
    rows = page.locator(".row:visible")
    expect(rows).to_have_count(50)
    page.get_by_role("button", name="Show more").click()
    expect(rows.first).to_contain_text("High confidence")
    expect(rows.last).to_contain_text("Clean")
    page.locator("select[name=cause]").select_option(MISSED)
    page.locator("select[name=problem]").select_option("Provisional")
    page.reload()
    expect(rows).to_have_count(5)
    rows.nth(1).press("Enter")
    expect(page.locator(".case:visible").get_by_text("Provisional cause")).to_be_visible()
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".case:visible .question")).to_contain_text("leave-31")
    page.go_back()
    page.go_back()
    expect(rows).to_have_count(5)
    expect(rows.nth(1)).to_be_focused()
    expect(rows.nth(1)).to_be_in_viewport()
    page.go_back()
    expect(rows).to_have_count(14)


@pytest.mark.parametrize("size", [3, 30])
def test_a_claim_of_any_case_has_an_address_that_opens_elsewhere(view, context, size):
    page = view(run([long_answer.diagnosed().model_copy(update={"id": "a&b #1 假"}), *suite(size).cases]))
    page.locator(".row", has_text="a&b #1").click()
    page.locator(".answer a.claim", has_text="Attach five").click()
    other = context.new_page()
    other.goto(page.url)
    expect(other.locator(".chosen:visible")).to_contain_text("Attach five photos")
    expect(other.locator(".passages .current")).to_be_in_viewport()


@pytest.mark.parametrize("size", [3, 30])
def test_search_finds_all_that_a_case_shows(view, size):
    page = view(run([long_answer.diagnosed(), *suite(size).cases]))
    search, rows = page.get_by_label("Search"), page.locator(".row:visible")
    wanted = ("WARRANTY-2023", "battery outdated", long_answer.FACT, "for 5 years [3]", "riders' club", "(Continued.)")
    for phrase in (*wanted, "pressure washer is not covered"):
        search.fill("nowhere at all")
        expect(rows).to_have_count(0)
        search.fill(phrase)
        expect(rows).to_contain_text(["battery-warranty"])
        expect(rows).to_have_count(1)
    expect(rows.locator(".found mark")).to_have_text("pressure washer is not covered")
    page.go_back()
    expect(search).to_have_value("")


@pytest.mark.parametrize("others", [0, 30])
def test_markup_stays_text(view, others):
    page = view(run([examples.marked_up(), *(scored(str(n), GOOD) for n in range(others))]))
    if others:
        page.get_by_label("Search").fill('<b id="made">')
        page.locator(".row").first.click()
    expect(page.locator(".wrong .quote")).to_contain_text('</script><b id="made">[bold]x[/]')
    expect(page.locator("#made")).to_have_count(0)


def test_a_sweep_shows_the_finalists_first_and_then_any_two_arms(view):
    page = view(sweep({"loose": 28, "tight": 2, "close": 5}))
    rows = page.locator(".pair:visible")
    expect(page.get_by_role("combobox", name="From")).to_have_value("close")
    expect(page.get_by_role("combobox", name="To", exact=True)).to_have_value("tight")
    expect(rows.locator(".change")).to_have_text(["Better"] * 3)
    page.get_by_role("combobox", name="To", exact=True).select_option("loose")
    expect(rows.locator(".change")).to_have_text(["Worse"] * 23)
    expect(rows.first.locator("summary .label:visible")).to_have_text(["close · Sound", "loose · Faulty"])
    rows.first.locator("> summary").press("Enter")
    page.reload()
    answers = rows.first.locator(".prose:visible")
    expect(answers).to_have_text([RIGHT, BAD.text])
    before, after = (answer.bounding_box() for answer in answers.all())
    assert before["y"] == after["y"]
    assert before["x"] < after["x"]
    rows.first.get_by_role("link", name="Open its diagnosis").last.click()
    expect(page.locator(".case:visible .question")).to_contain_text("leave-5 (loose)")
    page.go_back()
    expect(answers).to_have_count(2)


def test_a_comparison_shows_how_a_context_changed(view):
    edited = (CONTEXT[0].model_copy(update={"text": examples.PARENTAL.replace("10", "12")}), *CONTEXT[1:])
    before = run([scored("moved", GOOD), scored("same", GOOD), scored("broke", GOOD)], "score")
    after = run([scored("moved", GOOD, edited), scored("same", GOOD), scored("broke", BAD, edited)], "score")
    page = view(compare([before, after]))
    expect(page.locator(".pair:visible .change")).to_have_text(["Worse", "Other passages"])
    page.locator(".pair > summary").last.click()
    expect(page.locator(".pair :is(del, ins):visible")).to_have_text(["10", "12"])
    assert "nothing changed" not in page.content().lower()


def test_a_disagreement_opens_to_its_question_and_passages(view):
    page = view(run([], "calibrate", calibration=examples.calibration()))
    page.locator(".disagreement > summary").nth(2).click()
    page.reload()
    opened = page.locator(".disagreement[open]")
    expect(opened.get_by_text("Who qualifies?")).to_be_in_viewport()
    expect(opened.locator("mark:visible")).to_have_text([WRONG, WRONG])
    expect(opened.get_by_text("Annual leave is booked").last).to_be_visible()
