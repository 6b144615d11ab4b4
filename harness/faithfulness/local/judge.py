"""The default judge: small models that run in this process."""

import asyncio
import copy
import hashlib
from collections.abc import Sequence

from harness.config.judging import JudgeSettings
from harness.faithfulness.claims.framing import unhedged
from harness.faithfulness.claims.split import VERSION, Draft, in_order, split
from harness.faithfulness.local import matching, questions, support
from harness.faithfulness.local.acts import EXAMPLES_FILE, Acts
from harness.faithfulness.local.drafts import Examiner
from harness.faithfulness.local.evidence import Context, Statement, readable
from harness.faithfulness.local.questions import Question
from harness.faithfulness.local.verdicts import AMBIGUOUS, SUPPORTED, verdict
from harness.faithfulness.protocol import Reading, outcome, worst
from harness.models.cache import VerdictCache
from harness.models.inference import EMBEDDING, EXTRACTION, Inference
from harness.models.weights import require_local
from harness.records.calibration import JudgeIdentity
from harness.records.errors import JudgeError
from harness.records.ledger import Aside, Claim, Match
from harness.records.passage import Passage
from harness.records.prompt import Message
from harness.text.language import foreign
from harness.text.words import negated

RULES = "11"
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
        self._multilingual, self._acts = settings.multilingual, Acts(inference)
        self._history: Sequence[Message] = ()
        fitted = f"{support.WEIGHTS}{matching.WEIGHTS}{EXAMPLES_FILE.read_text('utf-8')}"
        decisive = {
            "rules": f"{VERSION}.{RULES}",
            "weights": hashlib.sha256(fitted.encode()).hexdigest()[:12],
            "thresholds": f"{AMBIGUOUS}, {SUPPORTED}",
            "reader": EXTRACTION[0],
            "embedder": EMBEDDING[0],
            "multilingual": str(settings.multilingual).lower(),
        }
        self.identity = JudgeIdentity(
            kind="local", model=inference.model, revision=inference.revision, settings=decisive
        )

    def in_conversation(self, history: Sequence[Message]) -> "LocalJudge":
        """The same judge, which also looks in the earlier turns for a claim's subject and for what is given."""
        judge = copy.copy(self)
        judge._history = history
        return judge

    async def read(self, query: str, answer: str, passages: Sequence[Passage]) -> Reading:
        """Split an answer into claims, and give each a verdict from the passages alone."""
        drafts, classed = split(answer, query)
        examiner = await self._examiner(query, drafts, passages)
        found = await examiner.read(answer, drafts, self._acts)
        asides = in_order([*classed, *(one for one in found.values() if isinstance(one, Aside))])
        judged = {draft: claims for draft, claims in found.items() if isinstance(claims, list)}
        if not judged:
            referred = outcome(asides, claims=False) == "empty" and any(one.kind == "advice" for one in asides)
            return Reading(outcome="escalated" if referred else outcome(asides, claims=False), asides=asides)
        stated = "\n\n".join(unhedged(draft.text) for draft in judged)
        asked = map(Question.of, dict.fromkeys([query, " ".join(examiner.turns[-2:])]))
        relevance = max([await questions.relevance(self._inference, question, stated) for question in asked])
        claims = tuple(self._guarded(claim, passages) for claims in judged.values() for claim in claims)
        return Reading(outcome=outcome(asides, claims=True), claims=claims, asides=asides, relevance=relevance)

    async def verify(self, query: str, statement: str, passages: Sequence[Passage]) -> Claim:
        """One verdict for a statement as a whole: the worst of its sentences'."""
        drafts = _drafts(statement, query)
        examiner = await self._examiner(query, drafts, passages)
        claims = await asyncio.gather(*(examiner.verdict(draft, alone=len(drafts) == 1) for draft in drafts))
        found = worst(claims)
        evidence = dict.fromkeys(one for claim in claims if claim.verdict == found.verdict for one in claim.evidence)
        return self._guarded(found.model_copy(update={"text": statement, "evidence": tuple(evidence)}), passages)

    async def match(self, query: str, claim: str, answer: str) -> Match:
        """Whether the answer makes the claim, with its values and qualifiers."""
        if self._unreadable(claim) or self._unreadable(answer):
            return "undecided"
        question = Question.of(query)
        stated = await self._stated(question, answer)
        replied = Passage(id="answer", text=stated, title=question.understood(stated))
        context = await Context.of(self._inference, [replied])
        texts = (question.restate(readable(draft.text)) for draft in _drafts(claim, query) if context.units)
        found = await asyncio.gather(*(_match(question, Statement(text), context) for text in texts))
        return min(found, key=["other", "absent", "undecided", "same"].index, default="absent")

    async def answers(self, query: str, text: str) -> bool:
        """Whether the text gives an answer, right or wrong, to this very question."""
        if self._unreadable(text):  # One stray passage among the candidates must not fail a case.
            return False
        question = Question.of(query)
        return await questions.answers(self._inference, question, await self._stated(question, text))

    async def _stated(self, question: Question, answer: str) -> str:
        """The answer's claims alone, one a line."""
        texts = [draft.text for draft in split(answer, question.text).drafts if draft.form != "code"]
        acts = await self._acts.of_all(question, texts)
        kept = (text for text, act in zip(texts, acts, strict=True) if act not in ("refusal", "citation", "question"))
        return "\n\n".join(statement for text in kept for statement in question.statements(unhedged(text)))

    async def _examiner(self, query: str, drafts: Sequence[Draft], passages: Sequence[Passage]) -> Examiner:
        if self._unreadable(" ".join(draft.text for draft in drafts if draft.form != "code")):
            raise JudgeError(_NOT_ENGLISH.format("answer"))
        if passages and all(self._unreadable(passage.text) for passage in passages):
            raise JudgeError(_NOT_ENGLISH.format("context"))
        question = Question.of(query, tuple(turn.content for turn in reversed(self._history) if turn.role != "system"))
        turns = [*(turn.content for turn in self._history if turn.role == "user"), query]
        return Examiner(question, passages, await Context.of(self._inference, passages), turns)

    def _unreadable(self, text: str) -> bool:
        return not self._multilingual and foreign(text)

    def _guarded(self, claim: Claim, passages: Sequence[Passage]) -> Claim:
        """No verdict rests on text that the judge cannot read, or on its silence."""
        unread = [passage.id for passage in passages if self._unreadable(passage.text)]
        if self._unreadable(claim.text) and "`" not in claim.text:
            reason = _NOT_ENGLISH.format("claim")
        elif unread and all(evidence.passage in unread for evidence in claim.evidence):
            reason = _NOT_ENGLISH.format(f"passage {unread[0]}")
        else:
            return claim
        return Claim(text=claim.text, span=claim.span, sentence=claim.sentence, verdict="ambiguous", reason=reason)


async def _match(question: Question, claim: Statement, answer: Context) -> Match:
    """`same` if any part of the answer makes the claim, whatever else it says."""
    if not (value := question.bare(claim)):
        settled = (await verdict(question, claim.text, answer)).verdict
        if settled in ("supported", "contradicted"):
            return "same" if settled == "supported" else "other"
    found = await matching.matches(question, answer.reworded(claim), answer)
    # A required fact such as "full pay" need not be the answer to a broad question. It only has to be said.
    said = (unit for unit in found if value and unit.own.holds(value) and not negated(unit.own.text))
    if not question.pointed and any(found[unit] != "other" for unit in said):
        return "same"
    return min(found.values(), key=["same", "other", "undecided", "absent"].index)


def _drafts(statement: str, query: str) -> Sequence[Draft]:
    whole = 0, len(statement)
    return split(statement, query).drafts or [Draft(statement, whole, whole, statement)]
