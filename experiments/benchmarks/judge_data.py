"""The labelled sets behind the local judge's benchmark and fit, each cut into a fitted and a held-out half."""

import argparse
import asyncio
import hashlib
import json
from collections.abc import Awaitable, Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import yaml

from harness.cases.load import load_cases
from harness.records.case import Case
from harness.records.passage import Passage
from harness.text.sentences import sentences

PUBLIC = ("ragtruth_qa", "ragtruth_summary", "contractnli", "expertqa_citations")
BY_ANSWER = ("modern_qa", "mtrag_rated")
"""Sets in which only whole answers are labelled, by `tags.faithful`."""
OWN = Path(__file__).with_name("judge_sets")


def parser(description: str | None, *, public: bool = True) -> argparse.ArgumentParser:
    """The options that the scripts share."""
    options = argparse.ArgumentParser(description=description)
    if public:
        options.add_argument("data", type=Path, help="the folder of public sets: " + ", ".join(PUBLIC + BY_ANSWER))
    options.add_argument("--cache", type=Path, default=Path("reports/judge-cache"), help="keeps model outputs")
    return options


def draw(text: str) -> float:
    """A number from 0 to 1 that depends only on the text."""
    return hashlib.sha256(text.encode()).digest()[0] / 256


def public(folder: Path, name: str, *, held: bool) -> list[Case]:
    """Half of a set. Answers that share a context stay on one side."""
    cases = [case for case in load_cases(folder / f"{name}.jsonl") if case.review or "faithful" in case.tags]
    return [case for case in cases if hashlib.sha256(case.tags["group"].encode()).digest()[0] % 2 == held]


def shuffled(cases: list[Case]) -> list[Case]:
    """In an order that depends only on their ids."""
    return sorted(cases, key=lambda case: hashlib.sha256(case.id.encode()).digest())


def own(name: str, *, held: bool) -> list[dict[str, Any]]:
    """Half of one of the model-labelled sets."""
    groups = yaml.load((OWN / f"{name}.yaml").read_bytes(), yaml.BaseLoader)
    return [group for group in groups if ("held" in group) == held]


def rows(path: Path) -> list[dict[str, Any]]:
    """A JSON Lines file that does not hold cases."""
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def clapnq_claims(folder: Path, *, held: bool) -> Iterator[tuple[str, str, str, list[str]]]:
    """Half of CLAPnq: a question, its answer's first sentence, the sentences chosen for it, and two not chosen."""
    for row in rows(folder / "clapnq_answerable.jsonl"):
        answer, chosen = row["output"][0]["answer"], row["output"][0]["selected_sentences"]
        if answer and (draw(row["input"]) >= 0.5) == held:
            others = [text for text in row["passages"][0]["sentences"] if text not in chosen]
            yield row["input"], answer[slice(*sentences(answer)[0])], " ".join(chosen), others[:2]


def passages(texts: Iterable[str]) -> list[Passage]:
    """A context from plain texts."""
    return [Passage(id=f"p{number}", text=text) for number, text in enumerate(texts, 1)]


async def each(work: Callable[[Any], Awaitable[Any]], items: Iterable[Any], at_once: int = 48) -> list[Any]:
    """Enough items at once to fill the models' batches."""
    room = asyncio.Semaphore(at_once)

    async def one(item: Any) -> Any:
        async with room:
            return await work(item)

    return await asyncio.gather(*map(one, items))
