"""Every kind of page on a phone, in the dark and on paper."""

import re

import pytest
from playwright.sync_api import expect

from tests.report import examples, long_answer
from tests.report.examples import run, suite

PAGES = {
    "case": lambda: run([long_answer.diagnosed().model_copy(update={"id": "x" * 200})]),
    "suite": lambda: suite(4),
    "sweep": lambda: examples.sweep({"a": 2, "generator.model=openai/a-long-name prompt=another": 4}),
    "calibration": lambda: run([], "calibrate", calibration=examples.calibration()),
}
OVERFLOWING = """() => [...document.querySelectorAll("html, main *")]
  .filter((node) => node.checkVisibility() && node.getBoundingClientRect().right > innerWidth + 1)
  .filter((node) => !node.closest(".preview")).map((node) => node.outerHTML.slice(0, 80))"""
COLOURS = "() => [getComputedStyle(document.body).color, getComputedStyle(document.body).backgroundColor]"


def is_dark(page):
    ink, paper = (sum(map(int, re.findall(r"\d+", colour))) for colour in page.evaluate(COLOURS))
    return ink > paper


def printed(page):
    """The text that the page shows while it is being printed."""
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    text = page.locator("body").inner_text()
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    page.emulate_media(media="screen")
    return text


@pytest.mark.parametrize("kind", PAGES)
def test_every_page_fits_a_phone_shows_its_plots_and_has_a_dark_theme(view, kind):
    page = view(PAGES[kind]())
    page.set_viewport_size({"width": 340, "height": 700})
    page.locator("details").evaluate_all("all => all.forEach(fold => fold.open = true)")
    assert page.evaluate(OVERFLOWING) == []
    assert set(page.locator("img").evaluate_all("all => all.map(image => image.naturalWidth > 0)")) == {True}
    assert not is_dark(page)
    page.emulate_media(color_scheme="dark")
    assert is_dark(page)
    page.emulate_media(media="print")
    assert not is_dark(page)


def test_on_a_phone_a_claim_opens_over_the_answer_and_leads_to_its_passage(view):
    page = view(PAGES["case"]())
    page.set_viewport_size({"width": 380, "height": 700})
    claim = page.locator(".answer a.claim", has_text="A full charge")
    claim.click()
    page.locator(".chosen").get_by_text("A full charge takes 5 hours.").click()
    expect(page.locator(".passages .current")).to_be_in_viewport()
    page.locator(".chosen .said").click()
    expect(claim).to_be_in_viewport()


def test_print_unfolds_a_case_and_then_folds_it_again(view):
    page = view(PAGES["case"]())
    text = printed(page)
    for part in ("Nice bike!", "Gives the right fact", "Asked again, 4 of 4", "You are Velora's", "kind: local"):
        assert part in text
    expect(page.locator(".rerun[open]")).to_have_count(0)


def test_print_gives_every_case_of_a_suite_or_those_of_its_filter(view):
    page = view(suite(55))
    expect(page.locator("[data-packed]")).to_have_count(0)
    assert printed(page).count("Faithfulness\n") == 55
    page.locator("select[name=problem]").select_option("Clean")
    assert printed(page).count("Faithfulness\n") == 1
    expect(page.locator(".case:visible")).to_have_count(0)


def test_a_very_large_suite_prints_whole_from_its_button(view):
    page = view(run([examples.scored(str(n), examples.GOOD) for n in range(201)], "score"))
    assert "Use the Print button" in printed(page)
    page.evaluate("() => { window.print = () => document.title = 'printing' }")
    page.get_by_role("button", name="Print").click()
    expect(page).to_have_title("printing")
    assert printed(page).count("Faithfulness\n") == 201
