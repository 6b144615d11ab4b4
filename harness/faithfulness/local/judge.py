"""The default judge: small models that run in this process."""

import asyncio
import hashlib
from collections.abc import Sequence
from dataclasses import replace

from harness.config.judging import JudgeSettings
from harness.faithfulness.cache import VerdictCache
from harness.faithfulness.claims.draft import Draft
from harness.faithfulness.claims.framing import unframed, unhedged
from harness.faithfulness.claims.split import VERSION, Clause, clauses
from harness.faithfulness.claims.subjects import under
from harness.faithfulness.claims.words import content_words
from harness.faithfulness.local.acts import EXAMPLES_FILE, Act, Acts, outcome
from harness.faithfulness.local.evidence import LONGEST, Context, Statement, units
from harness.faithfulness.local.inference import EMBEDDING, EXTRACTION, Inference
from harness.faithfulness.local.language import foreign
from harness.faithfulness.local.matching import WEIGHTS as MATCH_WEIGHTS
from harness.faithfulness.local.matching import Matcher
from harness.faithfulness.local.questions import Question, Reader
from harness.faithfulness.local.signals import WEIGHTS
from harness.faithfulness.local.verdicts import AMBIGUOUS, SUPPORTED, Verifier
from harness.faithfulness.protocol import Reading
from harness.models.weights import require_local
from harness.records.calibration import JudgeIdentity
from harness.records.errors import JudgeError
from harness.records.ledger import Claim, Match
from harness.records.passage import Passage

RULES = "4"
"""Raise it with any change to the code that can change a verdict, so that calibrations lapse."""

_NOT_ENGLISH = (
    "The {} is not in English, which is all that this judge reads. Use judge=llm, or judge.multilingual=true with a "
    "model such as judge.model=MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7."
)
_WORST_FIRST = ("contradicted", "not_found", "ambiguous", "supported")


class LocalJudge:
    """Implements `Judge`."""

    def __init__(self, settings: JudgeSettings, cache: VerdictCache) -> None:
        require_local("The local judge", "Or use judge=llm.")
        inference = Inference(settings.model, cache)
        self._multilingual = settings.multilingual
        self._verifier, self._matcher = Verifier(inference), Matcher(inference)
        self._reader, self._acts = Reader(inference), Acts(inference)
        fitted = hashlib.sha256(f"{WEIGHTS}{MATCH_WEIGHTS}{EXAMPLES_FILE.read_text('utf-8')}".encode()).hexdigest()[:12]
        self.identity = JudgeIdentity(
            kind="local",
            model=inference.model,
            revision=inference.revision,
            settings={
                "rules": f"{VERSION}.{RULES}",
                "weights": fitted,
                "thresholds": f"{AMBIGUOUS}, {SUPPORTED}",
                "reader": EXTRACTION[0],
                "embedder": EMBEDDING[0],
                "multilingual": str(settings.multilingual).lower(),
            },
        )

    async def read(self, query: str, answer: str, passages: Sequence[Passage]) -> Reading:
        """Split an answer into claims, and give each a verdict from the passages alone."""
        self._check_language("answer", answer)
        question, context = Question.of(query), await self._context(passages)
        found = list(clauses(answer, query))
        acts = await self._acts_in(question, [clause.line or clause.whole.text for clause in found], context)
        stated = [clause for clause, act in zip(found, acts, strict=True) if act == "claim"]
        if not stated:
            return Reading(outcome=outcome(acts))
        relevance, judged = await asyncio.gather(
            self._reader.relevance(question, "\n\n".join(unhedged(clause.whole.text) for clause in stated)),
            asyncio.gather(*(self._clause(question, clause, context, clause is stated[0]) for clause in stated)),
        )
        claims = tuple(self._guarded(claim, passages) for claims in judged for claim in claims)
        return Reading(outcome=outcome(acts), claims=claims, relevance=relevance)

    async def verify(self, query: str, statement: str, passages: Sequence[Passage]) -> Claim:
        """One verdict for a statement as a whole: the worst of its sentences'."""
        self._check_language("statement", statement)
        claim = await self._worst(Question.of(query), _sentences(statement), await self._context(passages), True)
        return self._guarded(claim.model_copy(update={"text": statement}), passages)

    async def match(self, query: str, claim: str, answer: str) -> Match:
        """Whether the answer makes the claim, with its values and qualifiers."""
        if not self._multilingual and (foreign(claim) or foreign(answer)):
            return "undecided"
        question = Question.of(query)
        context = await self.replied(question, answer)
        found = set(await asyncio.gather(*(self._matcher.match(question, t, context) for t in _sentences(claim))))
        ranked: tuple[Match, ...] = ("other", "absent", "undecided", "same")
        return min(found, key=ranked.index)

    async def answers(self, query: str, text: str) -> bool:
        """Whether the text gives an answer, right or wrong, to this very question."""
        if not self._multilingual and foreign(text):  # One stray passage among the candidates must not fail a case.
            return False
        question = Question.of(query)
        return await self._reader.answers(question, await self._stated(question, text))

    async def replied(self, question: Question, answer: str) -> Context:
        """What an answer states, as the context in which a claim is sought."""
        stated = await self._stated(question, answer)
        return await self._verifier.context([Passage(id="answer", text=stated, title=question.understood(stated))])

    async def _clause(self, question: Question, clause: Clause, context: Context, reply: bool) -> list[Claim]:
        """Qualifiers are judged one by one only when the clause fails and its core holds."""
        if clause.headings:
            return [await self._headed(question, clause, context, reply)]
        text = clause.whole.text
        whole = await self._worst(question, _sentences(text) if len(text) > LONGEST else [text], context, reply)
        parts = sorted(clause.parts, key=lambda draft: draft.span)
        if whole.verdict == "supported":
            denied = await self._false_stance(question, text, context)
            return [_placed(denied, clause.whole)] if denied else [_placed(whole, draft) for draft in parts]
        if len(parts) > 1:
            claims = await asyncio.gather(*(self._verifier.verdict(question, d.text, context, False) for d in parts))
            passed = {draft for draft, claim in zip(parts, claims, strict=True) if claim.verdict == "supported"}
            if clause.parts[0] in passed and len(passed) < len(parts):
                return list(map(_placed, claims, parts))
        return [_placed(whole, clause.whole)]

    async def _headed(self, question: Question, clause: Clause, context: Context, reply: bool) -> Claim:
        """A heading such as "Basic plan" is the line's subject. One such as "Side effects" only sorts the answer."""
        alone = await self._verifier.verdict(question, clause.line, context, reply)
        known = [one for one in clause.headings if (stems := content_words(one)) and stems <= context.stems]
        named = [one for one in known if content_words(one) & context.names]
        heading = (named or known or clause.headings)[-1]
        draft = clause.whole if known else replace(clause.whole, text=clause.line)
        places = {(one.passage, one.span) for one in alone.evidence}
        said = set().union(*(unit.stems for unit in context.units if (unit.passage, unit.span) in places))
        answers = reply and not known and question.bare(Statement(clause.line))
        if answers or (alone.verdict == "supported" and (not known or content_words(heading) <= said)):
            return _placed(alone, draft)
        claim = await self._verifier.verdict(question, under(heading, clause.line), context, False)
        decides = named or claim.exact or claim.verdict == "supported"
        return _placed(claim, clause.whole) if decides else _placed(alone, draft)

    async def _false_stance(self, question: Question, text: str, context: Context) -> Claim | None:
        """A true statement does not redeem the yes or no before it, if the context says the opposite."""
        *stance, _ = question.statements(text)
        claim = await self._verifier.verdict(question, stance[0], context, False) if stance else None
        return claim if claim and claim.verdict == "contradicted" else None

    async def _worst(self, question: Question, texts: list[str], context: Context, reply: bool) -> Claim:
        reply = reply and len(texts) == 1
        claims = await asyncio.gather(*(self._verifier.verdict(question, text, context, reply) for text in texts))
        worst = min(claims, key=lambda claim: _WORST_FIRST.index(claim.verdict))
        evidence = dict.fromkeys(one for claim in claims if claim.verdict == worst.verdict for one in claim.evidence)
        return worst.model_copy(update={"evidence": tuple(evidence)})

    async def _acts_in(self, question: Question, texts: list[str], context: Context) -> list[Act]:
        async def checked(text: str, act: Act) -> Act:
            """Whatever it sounds like, what a passage says is a claim: "Ask HR to apply"."""
            if act == "claim" or text.endswith("?"):
                return act
            statement = Statement(text)
            if len(statement.stems) > 2 and any(statement.wording == unit.own.wording for unit in context.units):
                return "claim"
            said = act == "referral" and await self._verifier.verdict(question, text, context, False)
            return "claim" if said and said.verdict == "supported" else act

        return await asyncio.gather(*map(checked, texts, await self._acts.of_all(question, texts, context.stems)))

    async def _stated(self, question: Question, answer: str) -> str:
        """The answer's claims alone, one a line."""
        texts = [clause.whole.text for clause in clauses(answer, question.text)]
        acts = await self._acts.of_all(question, texts)
        kept = (text for text, act in zip(texts, acts, strict=True) if act not in ("refusal", "clarification"))
        return "\n\n".join(statement for text in kept for statement in question.statements(unhedged(text)))

    async def _context(self, passages: Sequence[Passage]) -> Context:
        if passages and not self._multilingual and all(foreign(passage.text) for passage in passages):
            raise JudgeError(_NOT_ENGLISH.format("context"))
        return await self._verifier.context(passages)

    def _check_language(self, what: str, text: str) -> None:
        if not self._multilingual and foreign(text):
            raise JudgeError(_NOT_ENGLISH.format(what))

    def _guarded(self, claim: Claim, passages: Sequence[Passage]) -> Claim:
        """No verdict rests on text that the judge cannot read, or on its silence."""
        if self._multilingual:
            return claim
        unread = [passage.id for passage in passages if foreign(passage.text)]
        if foreign(claim.text):
            what = "claim"
        elif unread and all(evidence.passage in unread for evidence in claim.evidence):
            what = f"passage {unread[0]}"
        else:
            return claim
        reason = _NOT_ENGLISH.format(what)
        return Claim(text=claim.text, span=claim.span, sentence=claim.sentence, verdict="ambiguous", reason=reason)


def _sentences(text: str) -> list[str]:
    return [unframed(unit.own.text) for unit in units(Passage(id="", text=text))] or [text]


def _placed(claim: Claim, draft: Draft) -> Claim:
    return claim.model_copy(update={"text": draft.text, "span": draft.span, "sentence": draft.sentence})
