"""Runs the examples in the docs, with a scripted server behind `openai/*` and the real local models."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from harness.text.words import content_words
from tests.doubles import judge_reply
from tests.server import Server

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
RUNNABLE = [page for page in PAGES if any(b[0] in ("bash", "python") for b in BLOCK.findall(page.read_text("utf-8")))]


def model(request):
    if request["prompt"].startswith("Check answers to questions"):
        return judge_reply(request)
    context, _, query = request["prompt"].rpartition("Question:")
    passages = re.findall(r"^\[\d+\] (.+?\.)(?: |$)", context, re.MULTILINE)
    best = max(passages, key=lambda text: len(content_words(text) & content_words(query)), default="")
    return best if len(content_words(best) & content_words(query)) >= 2 else "The sources do not say."


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_the_examples_run(page, cli, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "experiments", tmp_path / "experiments", ignore=shutil.ignore_patterns("benchmarks"))
    names = {}
    with Server(model) as server:
        monkeypatch.setenv("OPENAI_API_KEY", "unused")
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        for language, title, text in BLOCK.findall(page.read_text("utf-8")):
            if title:
                Path(title).parent.mkdir(parents=True, exist_ok=True)
                Path(title).write_text(text, encoding="utf-8")
            elif language == "python":
                exec(text, names)
                for name in [name for name in names if name.startswith("test_")]:
                    names.pop(name)()
            elif language == "bash":
                for line in text.replace("\\\n", " ").splitlines():
                    program, *words = shlex.split(line, comments=True)
                    status, output = cli(*words)
                    assert (program, status) == ("harness", 0), f"{line}\n{output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text("utf-8"))):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings], f"{path}#{anchor}"
