"""A judge over any chat model. Rules split the answer, so the model only decides, and its ids can be checked."""

import asyncio
import hashlib
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from statistics import fmean
from typing import cast

from harness.config.judging import JudgeSettings
from harness.faithfulness.cache import VerdictCache
from harness.faithfulness.claims.draft import Draft
from harness.faithfulness.claims.split import VERSION, clauses
from harness.faithfulness.claims.words import content_words, negated
from harness.faithfulness.llm import prompt
from harness.faithfulness.llm.caller import Caller
from harness.faithfulness.llm.findings import Findings
from harness.faithfulness.llm.tasks import NON_CLAIMS, Finding, Quote, Source, Task, sentences_of, source
from harness.faithfulness.markers import strip_markers
from harness.faithfulness.protocol import NoClaims, Reading
from harness.faithfulness.values import differs, states, values
from harness.models.protocol import Generator
from harness.models.secrets import public_url
from harness.records.base import Span
from harness.records.calibration import JudgeIdentity
from harness.records.ledger import Claim, Evidence, Match, Outcome, Verdict, Vote
from harness.records.passage import Passage

RULES = "2"
"""Raise it with any change to how replies are read that can change a verdict, so that calibrations lapse."""

_CONTACT = re.compile(
    r"(?i)\b(?:call|phone|dial|ext|contact|ticket|reference|case (?:number|id|\W?\d+)|colleague|agent|reply|respond)\b"
)
_REFERS_BACK = re.compile(r"(?i)\b(?:it|its|they|them|their|this|these|those|he|she|his|her|such)\b|^that\b")
_RELEVANCE = {"yes": 1.0, "partly": 0.5, "no": 0.0}
_OUTCOMES: dict[str, Outcome] = {"handoff": "escalated", "question": "clarified", "refusal": "abstained"}
_FOLLOWED = 4


class LLMJudge:
    """Implements `Judge`. Calls that are under way together share requests to the model."""

    def __init__(self, settings: JudgeSettings, model: Generator, cache: VerdictCache) -> None:
        decisive = settings.model_dump(include={"temperature", "reasoning_effort", "repeats"}, exclude_none=True)
        if settings.api_base:  # One name can stand for different models on two servers.
            decisive["endpoint"] = hashlib.sha256(public_url(settings.api_base).encode()).hexdigest()[:8]
        decisive |= {"prompt": prompt.VERSION, "rules": f"{VERSION}.{RULES}"}
        self.identity = JudgeIdentity(kind="llm", model=model.spec.name, settings=decisive)
        self._repeats = settings.repeats
        self._matched: Callable[[str], Counter[str]] = lru_cache(maxsize=4096)(lambda query: Counter())
        self._findings = Findings(Caller(settings, model), cache, self.identity.key)

    async def read(self, query: str, answer: str, passages: Sequence[Passage]) -> Reading:
        """Split an answer into claims, and give each a verdict from the passages alone."""
        context = _Context(passages)
        drafts: list[tuple[Draft, Task]] = []
        before = ""
        for clause in clauses(answer, query):
            follows = before if _REFERS_BACK.search(clause.whole.text) else ""
            drafts += ((part, Task("claim", query, part.text, follows, context.sources)) for part in clause.parts)
            before = clause.whole.text
        if not drafts:
            return Reading(outcome="empty")
        drafts.sort(key=lambda pair: pair[0].span)
        # A claim that is being followed through answers will be sought in this one, and costs little in the same call.
        text = strip_markers(answer).strip()
        followed = [Task("match", query, text, c) for c, n in self._matched(query).most_common(_FOLLOWED) if n > 1]
        relevance, *decided = await self._votes(Task("answer", query, text), *(task for _, task in drafts), *followed)

        claims, asides = [], {}
        for (draft, _), votes in zip(drafts, decided, strict=False):
            if all(vote.label in NON_CLAIMS for vote in votes):
                asides[draft] = Counter(vote.label for vote in votes).most_common(1)[0][0]
            else:
                claims.append(_claim(draft.text, votes, context, draft.span, draft.sentence))
        declined = next((outcome for label, outcome in _OUTCOMES.items() if label in asides.values()), None)
        if claims:
            outcome: Outcome = "partial" if {"refusal", "handoff"} & set(asides.values()) else "answered"
            return Reading(outcome=outcome, claims=tuple(claims), relevance=_relevance(relevance))
        if declined:
            factual = _relevance(relevance) > 0.5 and any(
                _informs(draft.text, label, query, passages) for draft, label in asides.items()
            )
        else:
            factual = bool(_relevance(relevance)) or any(v.kind != "name" for d in asides for v in values(d.text))
        if factual:
            raise NoClaims("The judge found no claims in an answer that states something.")
        return Reading(outcome=declined or "empty")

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
        self._matched(query)[claim] += 1
        [votes] = await self._votes(Task("match", query, answer, claim))
        return cast(Match, votes[0].label) if len({vote.label for vote in votes}) == 1 else "undecided"

    async def answers(self, query: str, text: str) -> bool:
        """Whether the text gives an answer, right or wrong, to this very question."""
        [votes] = await self._votes(Task("answer", query, strip_markers(text).strip()))
        return _relevance(votes) >= 0.5

    async def _votes(self, *tasks: Task) -> list[list[Finding]]:
        owner, repeats = object(), self._repeats
        found = await asyncio.gather(*(self._findings.get(t, vote, owner) for t in tasks for vote in range(repeats)))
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
        for quote in quotes:
            seen, passage = self._named[quote.source]
            title = len(seen.text) - len(passage.text)
            around = [s for s in sentences_of(passage.text) if s[0] < quote.end - title and quote.start - title < s[1]]
            span = (around[0][0], around[-1][1]) if around else None
            result[Evidence(passage=passage.id, span=span)] = passage.text[slice(*span)] if span else ""
        return result


def _informs(text: str, label: str, query: str, passages: Sequence[Passage]) -> bool:
    """Whether a supposed non-claim adds a figure or a passage's words to the question, contact details aside."""
    if text.endswith("?") or _CONTACT.search(text):
        return False
    asked = values(query)
    new = {value.kind for value in values(text) if not any(states(given, value) for given in asked)} - {"name"}
    if label == "handoff":  # A ticket or phone number can look like a year.
        return bool(new - {"number", "date"})
    said = content_words(text) - content_words(query)
    return bool(new) or (bool(said) and not negated(text) and any(said <= content_words(p.text) for p in passages))


def _relevance(votes: Sequence[Finding]) -> float:
    return fmean(_RELEVANCE[vote.label] for vote in votes)


def _claim(
    text: str, found: Sequence[Finding], context: _Context, span: Span | None = None, sentence: Span | None = None
) -> Claim:
    votes = [
        Vote(verdict="not_found", reason="The judge sees no claim here.")
        if finding.label in NON_CLAIMS
        else Vote(verdict=cast(Verdict, finding.label), reason=finding.reason)
        for finding in found
    ]
    tally = Counter("no claim" if finding.label in NON_CLAIMS else finding.label for finding in found)
    verdict, reason = votes[0].verdict, votes[0].reason
    if len(tally) > 1:
        verdict = "ambiguous"
        reason = f"The judge's repeats disagree: {', '.join(f'{n} {label}' for label, n in tally.most_common())}."
    backing, against = context.evidence(found[0].backing), context.evidence(found[0].against)
    evidence = {"supported": backing, "contradicted": against}.get(verdict, backing | against)
    return Claim(
        text=text,
        span=span,
        sentence=sentence,
        verdict=verdict,
        reason=reason,
        evidence=tuple(evidence),
        conflicts=tuple(against) if verdict == "supported" else (),
        exact=verdict == "contradicted" and _value_differs(text, " ".join(against.values())),
        votes=tuple(votes) if len(votes) > 1 else (),
    )


def _value_differs(claim: str, evidence: str) -> bool:
    given = values(evidence)
    unstated = (value for value in values(claim) if not any(states(other, value) for other in given))
    return any(differs(other, value) for value in unstated for other in given)
