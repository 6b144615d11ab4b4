"""What a reviewer does in a page."""

from harness.cases.load import load_cases


def choose(page, words, **choices):
    """Click some words of the answer, and set the verdict or the risk of their claim."""
    page.locator(".case:visible .answer a.claim", has_text=words).first.click()
    for name, value in choices.items():
        page.locator(f".chosen:visible [name={name}]").select_option(value)


def download(page, folder, frame=None):
    with page.expect_download() as started:
        (frame or page).get_by_role("button", name="Download the case file").click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return load_cases(path)
