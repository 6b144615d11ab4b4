"""Turns an answer into a ledger: the judge's verdicts, a person's review, and the checks beside the score."""

import asyncio
from collections.abc import Awaitable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Literal, TypeVar

from harness.config.plugins import load_plugin
from harness.config.settings import Settings
from harness.faithfulness.checks import expected_facts, forbidden, is_correct, superseded
from harness.faithfulness.citations import check_citations, citable
from harness.faithfulness.claims.split import in_order, split_claims
from harness.faithfulness.memo import MemoisedJudge
from harness.faithfulness.protocol import Judge, NoClaims, Reading
from harness.faithfulness.review import apply_review
from harness.faithfulness.risk import risk_of
from harness.models.cache import VerdictCache
from harness.models.hub import Models
from harness.records.case import Case
from harness.records.errors import InputError, JudgeError
from harness.records.ledger import Aside, Claim, Fact, Ledger, Match
from harness.records.passage import Passage, citation_map
from harness.records.prompt import Message
from harness.text.markers import markers
from harness.text.reasoning import reasoning, spoken
from harness.text.words import blanked, content_words

_T = TypeVar("_T")


class Assessor:
    """Assesses answers with the configured judge, which is loaded on first use."""

    def __init__(self, settings: Settings, models: Models, cache: VerdictCache | None = None) -> None:
        self.settings = settings
        self.models = models
        self._cache = cache or VerdictCache(settings.cache.dir)
        self._seeing = lru_cache(maxsize=1024)(lambda history: self.judge.in_conversation(history))

    @cached_property
    def judge(self) -> MemoisedJudge:
        """The judge. Identical calls, at once or repeated, are made once."""
        return MemoisedJudge(self._load_judge())

    def judge_for(self, case: Case) -> Judge:
        """The judge to ask about one case. It sees the case's conversation."""
        return self._seeing(case.history)

    async def assess(
        self,
        case: Case,
        answer: str,
        passages: Sequence[Passage] | None = None,
        citations: Mapping[str, str] | None = None,
        recorded: bool = False,
    ) -> Ledger:
        """The ledger of an answer given over `passages`. The case's review and citations apply if it is `recorded`."""
        passages = case.context if passages is None else passages
        if citations is None:
            citations = (recorded and case.citations) or citation_map(passages)
        reading, _ = await asyncio.gather(
            self.read(case.query, answer, passages, case.history), self._ask_ahead(case, answer, passages)
        )
        claims = reading.claims
        if rules := self.settings.risk.rules:
            claims = tuple(c.model_copy(update={"risk": risk_of(c.text, case.tags, rules)}) for c in claims)
        if recorded and case.review:
            claims = apply_review(claims, case.review, answer)
        ledger = Ledger(
            text=answer,
            outcome="partial" if claims and reading.outcome != "answered" else reading.outcome,
            faithfulness=sum(claim.verdict == "supported" for claim in claims) / len(claims) if claims else None,
            claims=claims,
            asides=reading.asides,
            citation_recall=0.0 if claims and case.citations else None,
            relevance=reading.relevance if claims else None,
            relevant=await self._relevant(case, answer, reading),
        )
        ledger, claims, facts = await asyncio.gather(
            self.cite(ledger, case.query, passages, citations, case.history),
            self._checked(case, claims, passages),
            self._facts(case, ledger),
        )
        correct = is_correct(claims, facts) if case.reference else None
        return ledger.model_copy(update={"claims": claims, "facts": facts, "correct": correct})

    async def read(
        self, query: str, answer: str, passages: Sequence[Passage], history: tuple[Message, ...] = ()
    ) -> Reading:
        """The judge's own view of an answer, with no review and no other check."""
        text, asides = self._masked(answer, passages)
        reading = await self._seeing(history).read(query, text, passages) if text.strip() else Reading(outcome="empty")
        if reading.outcome == "answered" and not reading.claims:
            raise NoClaims("The judge found no claims in an answer that it did not call a refusal.")
        return reading.model_copy(update={"asides": in_order([*asides, *reading.asides])})

    async def cite(
        self,
        ledger: Ledger,
        query: str,
        passages: Sequence[Passage],
        citations: Mapping[str, str],
        history: tuple[Message, ...] = (),
    ) -> Ledger:
        """The same claims, with the citations checked under this map from marker to passage id."""
        style = self.settings.judge.citation_pattern
        return await check_citations(self._seeing(history), ledger, query, passages, citations, style)

    def _masked(self, answer: str, passages: Sequence[Passage]) -> tuple[str, list[Aside]]:
        """The answer without its thinking, and without the markers, such as `[faq]`, that no judge could know."""
        text = spoken(answer)
        found = markers(text, citable(passages), self.settings.judge.citation_pattern)
        cited = {marker.span for marker in found} - {marker.span for marker in markers(text)}
        asides = [Aside(span=span, kind="reasoning") for span in reasoning(answer)]
        return blanked(text, cited), asides + [Aside(span=span, kind="citation") for span in cited]

    def _load_judge(self) -> Judge:
        settings = self.settings.judge
        if settings.kind == "local":
            from harness.faithfulness.local.judge import LocalJudge

            return LocalJudge(settings, self._cache)
        if settings.kind == "llm":
            from harness.faithfulness.llm.judge import LLMJudge

            return LLMJudge(settings, self.models.chat(settings, "judge"), self._cache)
        judge: Judge = load_plugin(settings.kind, "judge.kind")(settings)
        if lacking := [name for name in ("identity", "read", "verify", "match", "answers") if not hasattr(judge, name)]:
            raise InputError(f"judge.kind: {settings.kind} gave no judge: it lacks {', '.join(lacking)}.")
        return judge

    async def _ask_ahead(self, case: Case, answer: str, passages: Sequence[Passage]) -> None:
        """Start the checks against the reference now, so that the LLM judge takes them in the answer's one call."""
        if self.settings.judge.kind != "llm" or not (facts := expected_facts(case)):
            return
        judge, query, reference = self.judge_for(case), case.query, _reference(case)
        drafts = split_claims(self._masked(answer, passages)[0], query)
        calls = (
            *(judge.verify(query, draft.text, reference) for draft in drafts),
            *(judge.match(query, text, answer) for text, _ in facts),
            *(judge.read(query, text, ()) for text, source in facts if source == "reference"),
        )
        await asyncio.gather(*map(_tolerated, calls))

    async def _relevant(self, case: Case, answer: str, reading: Reading) -> bool:
        if not reading.claims:
            return False
        if reading.relevance is None:
            return await self.judge_for(case).answers(case.query, answer)
        return reading.relevance >= 0.5

    async def _facts(self, case: Case, ledger: Ledger) -> tuple[Fact, ...]:
        async def check(text: str, source: Literal["required", "reference"]) -> Fact | None:
            match: Match | None = "absent"
            if ledger.claims:
                call = self.judge_for(case).match(case.query, text, ledger.text)
                match = await (call if source == "required" else _tolerated(call))
            if match != "same" and source == "reference":
                if not await self._states_fact(case, text):
                    return None
                if match != "other" and await _tolerated(self._gist(case, text, ledger)):
                    match = "same"
            return Fact(text=text, source=source, match=match or "undecided")

        return tuple(filter(None, await asyncio.gather(*(check(*fact) for fact in expected_facts(case)))))

    async def _states_fact(self, case: Case, sentence: str) -> bool:
        """A reference can greet, lead in, refer on or decline too, and no answer is at fault for leaving that out."""
        try:
            return bool((await self.judge_for(case).read(case.query, sentence, ())).claims)
        except JudgeError as error:
            return not isinstance(error, NoClaims)

    async def _gist(self, case: Case, fact: str, ledger: Ledger) -> bool:
        """Whether the answer has the part of a reference sentence that answers the query. The rest is optional."""
        stated, asked = content_words(fact), content_words(case.query)
        for claim in ledger.claims:
            words = content_words(claim.text)
            if 2 * len(words & stated) >= len(stated) and words & (stated - asked):
                verdict = await self.judge_for(case).verify(
                    case.query, claim.text, [Passage(id="reference", text=fact)]
                )
                if verdict.verdict == "supported" and await self.judge_for(case).answers(case.query, claim.text):
                    return True
        return False

    async def _checked(self, case: Case, claims: tuple[Claim, ...], passages: Sequence[Passage]) -> tuple[Claim, ...]:
        """The claims with their freshness, access and verdict against the reference."""
        old, closed = superseded(passages), forbidden(passages, case.access)
        if not (old or closed or case.reference):
            return claims
        reference = _reference(case)

        async def check(claim: Claim) -> Claim:
            against = (
                await _tolerated(self.judge_for(case).verify(case.query, claim.text, reference)) if reference else None
            )
            update = {
                "reference": against and against.verdict,
                "stale": await self._rests_on(old, case, claim, passages),
                "forbidden": await self._rests_on(closed, case, claim, passages),
            }
            return claim.model_copy(update=update)

        return tuple(await asyncio.gather(*map(check, claims)))

    async def _rests_on(self, ids: set[str], case: Case, claim: Claim, passages: Sequence[Passage]) -> bool:
        """Whether a supported claim loses its support without these passages."""
        used = {evidence.passage for evidence in claim.evidence}
        if claim.verdict != "supported" or not ids or (used and used.isdisjoint(ids)):
            return False
        rest = [passage for passage in passages if passage.id not in ids]
        if claim.reviewed and claim.judge_verdict != "supported":  # The judge sees no support to lose.
            return bool(used) and used <= ids
        return not rest or (await self.judge_for(case).verify(case.query, claim.text, rest)).verdict != "supported"


def _reference(case: Case) -> list[Passage]:
    return [Passage(id="reference", text=case.reference)] if case.reference else []


async def _tolerated(call: Awaitable[_T]) -> _T | None:
    """What the judge cannot make of a reference stays unknown. It never fails the case."""
    try:
        return await call
    except JudgeError:
        return None
