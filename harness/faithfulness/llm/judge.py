"""A judge over any chat model. Rules split the answer, so the model only decides, and its ids can be checked."""

import asyncio
import copy
import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean
from typing import cast

from harness.config.judging import JudgeSettings
from harness.config.secrets import public_url
from harness.faithfulness.claims.split import VERSION, Draft, in_order, qualifiers, split
from harness.faithfulness.llm import prompt
from harness.faithfulness.llm.dispatch import Dispatcher
from harness.faithfulness.llm.rulings import Rulings
from harness.faithfulness.llm.tasks import NON_CLAIMS, USER, Quote, Ruling, Source, Task, source
from harness.faithfulness.protocol import NoClaims, Reading, outcome
from harness.models.cache import VerdictCache
from harness.models.protocol import Generator
from harness.records.calibration import JudgeIdentity
from harness.records.ledger import Claim, Evidence, Match, Verdict, Vote
from harness.records.passage import Passage
from harness.records.prompt import Message
from harness.text.markers import strip_markers
from harness.text.sentences import sentences
from harness.text.values import differs, unstated, values
from harness.text.words import STOP_WORDS, content_words, negated, words

RULES = "3"
"""Raise it with any change to how replies are read that can change a verdict, so that calibrations lapse."""

_CONTACT = re.compile(
    r"(?i)\b(?:call|phone|dial|ext|contact|ticket|reference|case (?:number|id|\W?\d+)|colleague|agent|reply|respond)\b"
)
_REFERS_BACK = re.compile(r"(?i)\b(?:it|its|they|them|their|this|these|those|he|she|his|her|such)\b|^that\b")
_RELEVANCE = {"yes": 1.0, "partly": 0.5, "no": 0.0}
_DECISIVE = {"temperature", "reasoning_effort", "thinking_budget", "repeats"}
_FEW_WORDS = 3
_TURNS, _TURN_LENGTH = 12, {"user": 1000, "assistant": 400}
_sentences = lru_cache(maxsize=4096)(sentences)


class LLMJudge:
    """Implements `Judge`. Calls that are under way together share requests to the model."""

    def __init__(self, settings: JudgeSettings, model: Generator, cache: VerdictCache) -> None:
        decisive = settings.model_dump(include=_DECISIVE, exclude_none=True)
        if settings.api_base:  # One name can stand for different models on two servers.
            decisive["endpoint"] = hashlib.sha256(public_url(settings.api_base).encode()).hexdigest()[:8]
        decisive |= {"prompt": prompt.VERSION, "rules": f"{VERSION}.{RULES}"}
        self.identity = JudgeIdentity(kind="llm", model=model.spec.name, settings=decisive)
        self._repeats = settings.repeats
        self._history: tuple[tuple[str, str], ...] = ()
        self._rulings = Rulings(Dispatcher(settings, model, cache, self.identity.key), cache, self.identity.key)

    def in_conversation(self, history: Sequence[Message]) -> "LLMJudge":
        """The same judge, which also sends the start of each of the latest turns."""
        judge = copy.copy(self)
        turns = [turn for turn in history if turn.role in _TURN_LENGTH][-_TURNS:]
        judge._history = tuple((turn.role, turn.content[: _TURN_LENGTH[turn.role]]) for turn in turns)
        return judge

    async def read(self, query: str, answer: str, passages: Sequence[Passage]) -> Reading:
        """Split an answer into claims, and give each a verdict from the passages alone."""
        context, (drafts, classed) = _Context(passages), split(answer, query)
        if not drafts:
            return Reading(outcome="empty", asides=classed)
        before = [query, *(draft.text for draft in drafts)]
        tasks = (_task(query, draft, previous, context) for draft, previous in zip(drafts, before, strict=False))
        relevance, *decided = await self._votes(Task("answer", query, strip_markers(answer).strip()), *tasks)

        claims: list[Claim] = []
        labels = {}
        for draft, votes in zip(drafts, decided, strict=True):
            if all(vote.label in NON_CLAIMS for vote in votes):
                labels[draft] = Counter(vote.label for vote in votes).most_common(1)[0][0]
            else:
                claims += _pinpointed(answer, draft, votes, context)
        if claims:
            doubted = [draft for draft, label in labels.items() if label == "filler" and _gives_amount(draft, query)]
            claims += [draft.placed(_claim(draft.text, [Ruling(labels.pop(draft))], context)) for draft in doubted]
        asides = in_order([*classed, *(draft.aside(NON_CLAIMS[label]) for draft, label in labels.items())])
        result = outcome(asides, claims=bool(claims))
        if claims:
            claims.sort(key=lambda claim: claim.span or ())
            return Reading(outcome=result, claims=tuple(claims), asides=asides, relevance=_relevance(relevance))
        informs = any(_informs(draft.text, label, query, passages) for draft, label in labels.items())
        if informs and (result == "empty" or _relevance(relevance) > 0.5):
            raise NoClaims("The judge found no claims in an answer that states something.")
        return Reading(outcome=result, asides=asides)

    async def verify(self, query: str, statement: str, passages: Sequence[Passage]) -> Claim:
        """One verdict for a statement as a whole, read with the query."""
        context, text = _Context(passages), strip_markers(statement)
        if not context.sources:
            return Claim(text=text, verdict="not_found", reason="There are no passages.")
        [votes] = await self._votes(Task("claim", query, text, sources=context.sources))
        return _claim(text, votes, context)

    async def match(self, query: str, claim: str, answer: str) -> Match:
        """Whether the answer makes the claim, with its values and qualifiers."""
        claim, answer = strip_markers(claim).strip(), strip_markers(answer).strip()
        if not answer or answer == claim:
            return "same" if answer else "absent"
        [votes] = await self._votes(Task("match", query, answer, claim))
        return cast(Match, votes[0].label) if len({vote.label for vote in votes}) == 1 else "undecided"

    async def answers(self, query: str, text: str) -> bool:
        """Whether the text gives an answer, right or wrong, to this very question."""
        [votes] = await self._votes(Task("answer", query, strip_markers(text).strip()))
        return _relevance(votes) >= 0.5

    async def _votes(self, *tasks: Task) -> list[list[Ruling]]:
        owner, repeats = object(), self._repeats
        seeing = (task._replace(history=self._history) for task in tasks)
        found = await asyncio.gather(*(self._rulings.get(t, vote, owner) for t in seeing for vote in range(repeats)))
        return [found[start : start + repeats] for start in range(0, len(found), repeats)]


class _Context:
    """Passages as the model sees them, each under its title, and the way back from a quote."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._named: dict[str, tuple[Source, Passage]] = {}
        for passage in passages:
            seen = source(f"{passage.title}\n{passage.text}" if passage.title else passage.text)
            self._named.setdefault(seen.name, (seen, passage))
        self.sources = tuple(seen for seen, _ in self._named.values())

    def evidence(self, quotes: Sequence[Quote]) -> dict[Evidence, str]:
        """The whole sentences around each quote, with their text."""
        result = {}
        for quote in (quote for quote in quotes if quote.source != USER):
            seen, passage = self._named[quote.source]
            title = len(seen.text) - len(passage.text)
            around = [s for s in _sentences(passage.text) if s[0] < quote.end - title and quote.start - title < s[1]]
            span = (around[0][0], around[-1][1]) if around else None
            result[Evidence(passage=passage.id, span=span)] = passage.text[slice(*span)] if span else ""
        return result


def _task(query: str, draft: Draft, previous: str, context: _Context) -> Task:
    """A claim with as much of its surroundings as it needs. The less that is, the more answers share the task."""
    short = len(words(draft.text)) <= _FEW_WORDS and (previous == query or not draft.headings)
    # The pronouns of other languages are not known, so there any sentence may lean on the one before.
    foreign = STOP_WORDS.isdisjoint(words(draft.text)) or any(
        ord(letter) > 127 for letter in draft.text if letter.isalpha()
    )
    leans = short or (previous != query and (foreign or _REFERS_BACK.search(draft.text)))
    under = " > ".join(heading for heading in draft.headings if heading not in draft.text)
    return Task("claim", query, draft.text, previous if leans else "", context.sources, under)


def _pinpointed(answer: str, draft: Draft, votes: Sequence[Ruling], context: _Context) -> list[Claim]:
    """A sentence that is wrong only in a qualifier is given in parts, so that the ledger points at that one."""
    ruling, parts = votes[0], qualifiers(answer, draft) if votes[0].wrong and len(votes) == 1 else []
    blamed = {part for part in parts for phrase in ruling.wrong if phrase in answer[slice(*part.span)]}
    if (
        ruling.label == "supported"
        or not ruling.backing
        or not parts
        or parts[0] in blamed
        or len(blamed) < len(ruling.wrong)
    ):
        return [draft.placed(_claim(draft.text, votes, context))]
    rest = Ruling("supported", backing=ruling.backing)
    return [part.placed(_claim(part.text, [ruling if part in blamed else rest], context)) for part in parts]


def _gives_amount(draft: Draft, query: str) -> bool:
    """Such a sentence is no greeting, whatever the model says."""
    new = unstated(values(draft.text), values(query))
    return draft.form != "code" and any(value.kind in ("money", "percent", "quantity") for value in new)


def _informs(text: str, label: str, query: str, passages: Sequence[Passage]) -> bool:
    """Whether a supposed non-claim adds a figure or a passage's words to the question, contact details aside."""
    if text.endswith("?") or _CONTACT.search(text):
        return False
    new = {value.kind for value in unstated(values(text), values(query))} - {"name"}
    if label == "handoff":  # A ticket or phone number can look like a year.
        return bool(new - {"number", "date"})
    said = content_words(text) - content_words(query)
    return bool(new) or (bool(said) and not negated(text) and any(said <= content_words(p.text) for p in passages))


def _relevance(votes: Sequence[Ruling]) -> float:
    return fmean(_RELEVANCE[vote.label] for vote in votes)


def _claim(text: str, found: Sequence[Ruling], context: _Context) -> Claim:
    votes = [
        Vote(verdict="not_found", reason="The judge sees no claim here.")
        if ruling.label in NON_CLAIMS
        else Vote(verdict=cast(Verdict, ruling.label), reason=ruling.reason)
        for ruling in found
    ]
    tally = Counter("no claim" if ruling.label in NON_CLAIMS else ruling.label for ruling in found)
    verdict, reason = votes[0].verdict, votes[0].reason
    if len(tally) > 1:
        verdict = "ambiguous"
        reason = f"The judge's repeats disagree: {', '.join(f'{n} {label}' for label, n in tally.most_common())}."
    backing, against = context.evidence(found[0].backing), context.evidence(found[0].against)
    evidence = {"supported": backing, "contradicted": against}.get(verdict, backing | against)
    return Claim(
        text=text,
        verdict=verdict,
        reason=reason,
        evidence=tuple(evidence),
        conflicts=tuple(against) if verdict == "supported" else (),
        exact=verdict == "contradicted" and _value_differs(text, " ".join(against.values())),
        votes=tuple(votes) if len(votes) > 1 else (),
    )


def _value_differs(claim: str, evidence: str) -> bool:
    given = values(evidence)
    return any(differs(other, value) for value in unstated(values(claim), given) for other in given)
