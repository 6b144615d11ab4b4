"""The default judge: small models that run in this process."""

import asyncio
import copy
import hashlib
from collections.abc import Sequence

from harness.config.judging import JudgeSettings
from harness.faithfulness.claims.framing import unhedged
from harness.faithfulness.claims.language import foreign
from harness.faithfulness.claims.split import VERSION, Draft, in_order, split
from harness.faithfulness.claims.words import negated
from harness.faithfulness.local.acts import EXAMPLES_FILE, Acts
from harness.faithfulness.local.drafts import Examiner, worst
from harness.faithfulness.local.evidence import Context, Statement, readable
from harness.faithfulness.local.matching import WEIGHTS as MATCH_WEIGHTS
from harness.faithfulness.local.matching import Matcher
from harness.faithfulness.local.questions import AnswerFinder, Question
from harness.faithfulness.local.support import WEIGHTS
from harness.faithfulness.local.verdicts import AMBIGUOUS, SUPPORTED, Verifier
from harness.faithfulness.protocol import Reading, outcome
from harness.models.cache import VerdictCache
from harness.models.inference import EMBEDDING, EXTRACTION, Inference
from harness.models.weights import require_local
from harness.records.calibration import JudgeIdentity
from harness.records.errors import JudgeError
from harness.records.ledger import Claim, Match
from harness.records.passage import Passage
from harness.records.prompt import Message

RULES = "6"
"""Raise it with any change to the code that can change a verdict, so that calibrations lapse."""

_NOT_ENGLISH = (
    "The {} is not in English, which is all that this judge reads. Use judge=llm, or judge.multilingual=true with a "
    "model such as judge.model=MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7."
)


class LocalJudge:
    """Implements `Judge`."""

    def __init__(self, settings: JudgeSettings, cache: VerdictCache) -> None:
        require_local("The local judge", "Or use judge=llm.")
        self._inference = inference = Inference(settings.model, cache)
        self._multilingual = settings.multilingual
        self._verifier, self._matcher = Verifier(inference), Matcher(inference)
        self._reader, self._acts = AnswerFinder(inference), Acts(inference)
        self._history: Sequence[Message] = ()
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

    def in_conversation(self, history: Sequence[Message]) -> "LocalJudge":
        """The same judge, which also looks in the earlier turns for a claim's subject and for what is given."""
        judge = copy.copy(self)
        judge._history = history
        return judge

    async def read(self, query: str, answer: str, passages: Sequence[Passage]) -> Reading:
        """Split an answer into claims, and give each a verdict from the passages alone."""
        drafts, classed = split(answer, query)
        self._check_language("answer", drafts)
        examiner = await self._examiner(query, passages)
        judged, unclaimed = await examiner.read(answer, drafts)
        asides = in_order([*classed, *unclaimed])
        if not judged:
            referred = outcome(asides, claims=False) == "empty" and any(one.kind == "advice" for one in asides)
            return Reading(outcome="escalated" if referred else outcome(asides, claims=False), asides=asides)
        stated = "\n\n".join(unhedged(draft.text) for draft in judged)
        asked = [query, *[f"{turn.content} {query}" for turn in self._history if turn.role == "user"][-1:]]
        relevance = max(await asyncio.gather(*(self._reader.relevance(Question.of(one), stated) for one in asked)))
        claims = tuple(self._guarded(claim, passages) for claims in judged.values() for claim in claims)
        return Reading(outcome=outcome(asides, claims=True), claims=claims, asides=asides, relevance=relevance)

    async def verify(self, query: str, statement: str, passages: Sequence[Passage]) -> Claim:
        """One verdict for a statement as a whole: the worst of its sentences'."""
        drafts = _drafts(statement, query)
        self._check_language("statement", drafts)
        examiner = await self._examiner(query, passages)
        claim = worst(await asyncio.gather(*(examiner.verdict(draft, alone=len(drafts) == 1) for draft in drafts)))
        return self._guarded(claim.model_copy(update={"text": statement}), passages)

    async def match(self, query: str, claim: str, answer: str) -> Match:
        """Whether the answer makes the claim, with its values and qualifiers."""
        if not self._multilingual and (foreign(claim) or foreign(answer)):
            return "undecided"
        question = Question.of(query)
        context = await self.replied(question, answer)
        texts = (question.restate(readable(draft.text)) for draft in _drafts(claim, query))
        found = await asyncio.gather(*(self._match(question, Statement(text), context) for text in texts))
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
        return await Context.of(self._inference, [Passage(id="answer", text=stated, title=question.understood(stated))])

    async def _match(self, question: Question, claim: Statement, answer: Context) -> Match:
        """`same` if any part of the answer makes the claim, whatever else it says."""
        if not answer.units:
            return "absent"
        if not (value := question.bare(claim)):
            verdict = (await self._verifier.verdict(question, claim.text, answer, reply=False)).verdict
            if verdict in ("supported", "contradicted"):
                return "same" if verdict == "supported" else "other"
        found = await self._matcher.matches(question, answer.reworded(claim), answer)
        # A required fact such as "full pay" need not be the answer to a broad question. It only has to be said.
        said = (unit for unit in found if value and unit.own.holds(value) and not negated(unit.own.text))
        if not question.pointed and any(found[unit] != "other" for unit in said):
            return "same"
        ranked: tuple[Match, ...] = ("same", "other", "undecided", "absent")
        return min(found.values(), key=ranked.index)

    async def _stated(self, question: Question, answer: str) -> str:
        """The answer's claims alone, one a line."""
        texts = [draft.text for draft in split(answer, question.text).drafts if draft.form != "code"]
        acts = await self._acts.of_all(question, texts)
        kept = (text for text, act in zip(texts, acts, strict=True) if act not in ("refusal", "question"))
        return "\n\n".join(statement for text in kept for statement in question.statements(unhedged(text)))

    async def _examiner(self, query: str, passages: Sequence[Passage]) -> Examiner:
        if passages and not self._multilingual and all(foreign(passage.text) for passage in passages):
            raise JudgeError(_NOT_ENGLISH.format("context"))
        context = await Context.of(self._inference, passages)
        return Examiner(self._inference, self._acts, query, self._history, passages, context)

    def _check_language(self, what: str, drafts: Sequence[Draft]) -> None:
        if not self._multilingual and foreign(" ".join(draft.text for draft in drafts if draft.form != "code")):
            raise JudgeError(_NOT_ENGLISH.format(what))

    def _guarded(self, claim: Claim, passages: Sequence[Passage]) -> Claim:
        """No verdict rests on text that the judge cannot read, or on its silence."""
        if self._multilingual:
            return claim
        unread = [passage.id for passage in passages if foreign(passage.text)]
        if foreign(claim.text) and "`" not in claim.text:
            what = "claim"
        elif unread and all(evidence.passage in unread for evidence in claim.evidence):
            what = f"passage {unread[0]}"
        else:
            return claim
        reason = _NOT_ENGLISH.format(what)
        return Claim(text=claim.text, span=claim.span, sentence=claim.sentence, verdict="ambiguous", reason=reason)


def _drafts(statement: str, query: str) -> Sequence[Draft]:
    whole = 0, len(statement)
    return split(statement, query).drafts or [Draft(statement, whole, whole, statement)]
