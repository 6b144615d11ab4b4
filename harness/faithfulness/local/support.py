"""Reads the sentences that bear on a statement, and weighs what is found into the probability that it is supported."""

import asyncio
import json
import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from harness.faithfulness.local.edits import edit
from harness.faithfulness.local.evidence import Context, Statement, Unit, premise, share
from harness.faithfulness.local.matching import match
from harness.faithfulness.local.questions import Question
from harness.models.inference import Entailed, Inference, log_odds
from harness.text.values import stems_of, swapped
from harness.text.words import DISCOURSE, negated

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: dict[str, float] = json.loads(WEIGHTS_FILE.read_bytes())
"""Written by experiments/benchmarks/judge_fit.py."""

SURE = 0.9
_UNIVERSAL = re.compile(r"(?i)\b(?:all|every\w*|any\w*|always|only)\b")
_NEAR_WORDS, _NEAR_MEANING, _NEAR_PER_PASSAGE = 0.6, 0.8, 2
_UNRELATED, _FEW_WORDS = 0.35, 0.4
"""Below this likeness and this share of known words, no model need read a statement."""
_MOST_NEAR, _MOST_DOUBTERS, _MOST_SWAPS, _MOST_COMPARED = 8, 3, 3, 24
"""They bound the time that a claim takes."""


class Dispute(NamedTuple):
    """A sentence that contradicts a statement. It is `exact` if it gives another value for the same thing."""

    unit: Unit
    reason: str = "The evidence says otherwise."
    exact: bool = False

    @classmethod
    def between(cls, statement: Statement, unit: Unit) -> "Dispute":
        """With the first value that differs, if one does."""
        for value in unit.lacks(statement.values):
            if rivals := statement.rivals(value, unit.own):
                return cls(unit, f"The evidence gives {rivals[0].text}, not {value.text}.", exact=True)
        return cls(unit)


class Examination(NamedTuple):
    """`used` are the sentences that each entail the statement `alone`, or else its best premise."""

    used: Sequence[Unit]
    view: Entailed
    closest: Sequence[Unit] = ()
    disputes: Sequence[Dispute] = ()
    alone: bool = False
    edit: str | None = None


async def examine(question: Question, statement: Statement, context: Context) -> Examination:
    """Read each sentence that is close to the statement; if none settles it, several together."""
    ranked = await context.ranked(statement)
    units, closest = list(ranked), list(ranked)[:_MOST_COMPARED]
    if ranked[units[0]] < _UNRELATED and share(statement.stems, context.stems) < _FEW_WORDS:
        return Examination(units[:1], Entailed(0.0, 0.0))
    near = _near(statement, ranked) or units[: 1 if statement.short else 0]
    views = await asyncio.gather(*(_read(statement, unit, context) for unit in near))
    read = dict(zip(near, views, strict=True))
    doubters = [unit for unit in near if read[unit].no >= 0.5][:_MOST_DOUBTERS]
    disputed = await asyncio.gather(*(_dispute(context.inference, question, statement, unit) for unit in doubters))
    disputes = [dispute for dispute in disputed if dispute]
    # A sentence of which the statement is an edit cannot support it, whatever the model makes of the two.
    edits = {unit: change for unit in near if (change := edit(statement, unit, read[unit].yes >= SURE))}
    if copies := [unit for unit in near if read[unit].yes >= SURE and unit not in edits]:
        return Examination(copies, max(read[unit] for unit in copies), closest, disputes, alone=True)
    covers = context.covers(statement, units)
    cover = next(covers)
    together = await context.inference.entails(premise(cover), statement.text)
    # More sentences would only give a short statement more values to borrow.
    if together.yes < 0.5 and not (statement.short and statement.values):
        together = max(together, await context.inference.entails(premise(next(covers)), statement.text))
    for passage in dict.fromkeys(unit.passage for unit in cover if statement.short and together.yes >= 0.5):
        # A passage that only shares a word with the statement is no evidence.
        rest = [unit for unit in cover if unit.passage != passage]
        if rest and (await context.inference.entails(premise(rest), statement.text)).yes >= 0.5:
            cover = rest
    view, used = max([*((read[unit], [unit]) for unit in near), (together, cover)], key=lambda pair: pair[0].yes)
    return Examination(used, view, closest, disputes, edit=next(iter(edits.values()), None))


def signals(question: Question, statement: Statement, context: Context, found: Examination) -> dict[str, float]:
    """What is known of a statement. Entailment counts for more where the model is seldom wrong."""
    # "Nineteen km" is not new to a context that says "19 kilometres".
    given = stems_of(filter(context.gives, statement.figures))
    unseen = statement.stems - context.stems - question.stems - DISCOURSE - given
    copied = max((share(statement.pairs, unit.own.pairs) for unit in found.closest), default=0.0)
    entailment, disputes = log_odds(found.view.yes), () if found.alone else found.disputes
    return {
        "bias": 1.0,
        "entailment": entailment,
        "entailment_if_short": entailment * statement.short,
        "entailment_if_figure": entailment * bool(statement.short and statement.figures),
        "entailment_if_copied": entailment * copied,
        # Without entailment, shared words say little for a denial, a rule for all, or the answer to a question of fact.
        "unproven_rule": entailment < 0 and bool(negated(statement.text) or _UNIVERSAL.search(statement.text)),
        "unproven_fact": entailment < 0 and question.factual,
        "contradiction": log_odds(found.view.no),
        "disputed": bool(disputes),
        "other_value": any(dispute.exact for dispute in disputes),
        "unseen_words": math.log1p(len(unseen)),
        "unseen_share": len(unseen) / max(1, len(statement.stems)),
    }


def probability(found: dict[str, float]) -> float:
    """That a person would call the statement supported, were as many unsupported as supported."""
    return 1 / (1 + math.exp(-sum(weight * found[name] for name, weight in WEIGHTS.items())))


async def _read(statement: Statement, unit: Unit, context: Context) -> Entailed:
    if unit.own.wording == statement.wording:
        return Entailed(1.0, 0.0)
    view = await context.inference.entails(unit.text, statement.text)
    # To the model, a 12-month warranty is also a 90-day one. Not so where another sentence gives the 90 days.
    elsewhere = filter(context.gives, unit.lacks(statement.figures))
    return Entailed(0.0, max(view)) if any(statement.rivals(value, unit.own) for value in elsewhere) else view


async def _dispute(inference: Inference, question: Question, statement: Statement, unit: Unit) -> Dispute | None:
    """Entailment models also see a contradiction in a sentence about something else. This is a real one."""
    lacking = unit.lacks(statement.values)
    if any(value.kind == "name" and question.gives(value) for value in lacking):
        return None
    # If the statement follows once it has the sentence's values, then only the values differ.
    swaps = product(*(statement.rivals(value, unit.own) for value in lacking))
    for swap in islice(swaps, _MOST_SWAPS if 0 < len(lacking) <= 2 else 0):
        if (await inference.entails(unit.text, swapped(statement.text, lacking, swap))).yes >= SURE:
            return Dispute(unit, f"The evidence gives {swap[0].text}, not {lacking[0].text}.", exact=True)
    if max(share(statement.topic, unit.stems), share(question.stems, unit.stems)) < 0.5:
        return None
    return Dispute(unit) if await match(inference, question, statement, unit) == "other" else None


def _near(statement: Statement, ranked: dict[Unit, float]) -> list[Unit]:
    """The sentences of each passage that could be a copy of the statement or a rival to it."""
    near: list[Unit] = []
    taken: Counter[str] = Counter()
    texts: set[str] = set()
    for unit, likeness in ranked.items():
        shared = max(share(statement.topic, unit.stems), share(statement.stems, unit.stems))
        close = likeness >= _NEAR_MEANING or (likeness >= 0.5 and shared >= _NEAR_WORDS)
        room = taken[unit.passage] < _NEAR_PER_PASSAGE and (len(texts) < _MOST_NEAR or unit.text in texts)
        if (close and room) or unit.own.wording == statement.wording:
            texts.add(unit.text)
            near.append(unit)
            taken[unit.passage] += 1
    return near
