"""Gives each piece of an answer its verdict by its form, or finds that it is no claim."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace

from harness.faithfulness.claims.framing import SOURCE
from harness.faithfulness.claims.split import Draft, asserts, qualifiers, unfinished
from harness.faithfulness.claims.subjects import attribute, tick, under
from harness.faithfulness.claims.words import DISCOURSE, content_words, negated, words
from harness.faithfulness.local.acts import Act, Acts
from harness.faithfulness.local.code import block_verdict, inline_fault
from harness.faithfulness.local.conversation import ADDRESSED, GIVEN, given
from harness.faithfulness.local.evidence import Context, Statement, premise, readable, units
from harness.faithfulness.local.questions import Question
from harness.faithfulness.local.verdicts import Verifier
from harness.faithfulness.protocol import WORST_FIRST
from harness.models.inference import Inference
from harness.records.ledger import Aside, AsideKind, Claim
from harness.records.passage import Passage
from harness.records.prompt import Message

_ANNOUNCING = re.compile(r"(?i)\b(?:here|follow(?:s|ing)?|below|these|this|steps?|several|some|few|various)\b")
_LACKING = re.compile(r"(?i)\b(?:I|only|unable|lack|limited|little|insufficient|silent|missing|outside|beyond)")
_PRONOUN = re.compile(r"(?i)\b(?:it|its|they|their|he|she|this|that|there)\b")
_LABEL_WORDS = 6


def worst(claims: Sequence[Claim]) -> Claim:
    """The worst verdict, with the evidence of all that share it."""
    found = min(claims, key=lambda claim: WORST_FIRST.index(claim.verdict))
    evidence = dict.fromkeys(one for claim in claims if claim.verdict == found.verdict for one in claim.evidence)
    return found.model_copy(update={"evidence": tuple(evidence)})


def _leads_in(draft: Draft) -> bool:
    return draft.form == "lead-in" or bool(re.match(r"(?i)(?:here|below)(?:['’]s| is| are) [^:,–—]+$", draft.text))


def _kind(draft: Draft, act: AsideKind) -> AsideKind:
    """A remark on the sources sounds like a refusal, but is one only if it denies something."""
    lacking = _LACKING.search(draft.text) or negated(draft.text)
    if act == "refusal" and re.search(SOURCE, draft.text, re.I) and not lacking:
        act = "citation"
    return "heading" if draft.form == "lead-in" and act in ("advice", "citation") else act


class Examiner:
    """Holds one question, its conversation and its passages."""

    def __init__(
        self,
        inference: Inference,
        acts: Acts,
        query: str,
        history: Sequence[Message],
        passages: Sequence[Passage],
        context: Context,
    ) -> None:
        self._inference, self._verifier, self._acts = inference, Verifier(inference), acts
        self._passages, self._context = passages, context
        self._question = Question.of(query, tuple(turn.content for turn in reversed(history) if turn.role != "system"))
        self._turns = [*(turn.content for turn in history if turn.role == "user"), query]

    async def read(self, answer: str, drafts: Sequence[Draft]) -> tuple[dict[Draft, list[Claim]], list[Aside]]:
        """The claims that each draft makes, and the drafts that make none."""
        acts = await self._acts.of_all(self._question, [readable(draft.text) for draft in drafts], self._context.stems)
        stated = [draft for draft, act in zip(drafts, acts, strict=True) if act == "claim" and not _leads_in(draft)]
        # The first claim is the direct reply, unless it only starts a list of short ones.
        listed = any(self._question.bare(Statement(draft.line)) for draft in stated[1:2])
        reply = [] if listed else stated[:1]
        before = ["", *(draft.text for draft in drafts)]

        async def one(draft: Draft, act: Act, previous: str) -> list[Claim] | Aside:
            if draft.form == "code":
                claim = await self._code(draft)
                return [draft.placed(claim)] if claim else draft.aside("code")
            if act != "claim" and not await self._sourced(draft, act):
                return draft.aside(_kind(draft, act))
            claim = await self.verdict(draft, previous, alone=draft in reply)
            if _leads_in(draft) and claim.verdict != "contradicted" and self._only_announces(draft):
                return draft.aside("heading")
            return await self._pinpointed(answer, draft, claim)

        found = dict(zip(drafts, await asyncio.gather(*map(one, drafts, acts, before)), strict=True))
        judged = {draft: claims for draft, claims in found.items() if isinstance(claims, list)}
        return judged, [aside for aside in found.values() if isinstance(aside, Aside)]

    async def verdict(self, draft: Draft, previous: str = "", *, alone: bool) -> Claim:
        """A draft that stands `alone`, or first, is the direct reply to the question."""
        if draft.form == "code":
            return await self._code(draft) or Claim(text=draft.text, verdict="not_found", reason="No passage has it.")
        if fault := inline_fault(draft.text, self._passages, " ".join(self._turns)):
            return fault
        referred_to = [previous] if _PRONOUN.search(draft.line) else []
        question = replace(self._question, above=(*referred_to, *reversed(draft.headings)))
        if draft.form == "fragment":
            return await self._fragment(question, draft, alone)
        claim = await self._verifier.verdict(question, draft.line, self._context, alone)
        if claim.verdict == "supported":
            return await self._false_stance(question, draft.line) or claim
        if not alone and question.bare(Statement(draft.line)):
            return await self._either(claim, question, draft.line, self._context, reply=True)
        if ADDRESSED.search(draft.line) and (said := given(self._turns)):
            return await self._with_given(claim, question, draft.line, said)
        return claim

    async def _either(self, claim: Claim, question: Question, text: str, context: Context, *, reply: bool) -> Claim:
        other = await self._verifier.verdict(question, text, context, reply)
        return other if other.verdict == "supported" else claim

    async def _with_given(self, claim: Claim, question: Question, text: str, said: list[Passage]) -> Claim:
        """The user's word counts for what they say of themselves, and not against a passage on anything else."""
        if claim.verdict == "contradicted" and not Statement(text).stems <= content_words(said[0].text):
            return claim
        context = await Context.of(self._inference, [*self._passages, *said])
        other = await self._either(claim, question, text, context, reply=False)
        return other.model_copy(update={"evidence": tuple(one for one in other.evidence if one.passage != GIVEN)})

    async def _fragment(self, question: Question, draft: Draft, alone: bool) -> Claim:
        """A heading such as "Basic plan" is the line's subject. One such as "Side effects" only sorts the answer."""
        context, line, (*outer, label) = self._context, draft.line, draft.headings
        known = [one for one in draft.headings if (stems := content_words(one)) and stems <= context.stems]
        named = [one for one in known if Statement(f"of {one}").names & context.names and len(one.split()) < 5]
        owner = next((one for one in reversed(named) if one in outer), None)
        if unfinished(label):
            text = f"{label} {line}"
        elif owner or tick(line) is not None:
            text = attribute(owner or "".join(outer[-1:]), label, line)
        else:
            text = under(label, line)
        bare = alone and not known and question.bare(Statement(line))
        claim = await self._verifier.verdict(question, line if bare else text, context, bool(bare))
        denied = claim.verdict == "contradicted" and (claim.exact or named or negated(label))
        if bare or denied or claim.verdict == "supported" or tick(line) is not None:
            return claim
        other = await self._verifier.verdict(question, line, context, False)
        used = [unit for unit in context.units if unit.evidence in other.evidence]
        said, statement = Statement(premise(used)), Statement(draft.text)
        # A figure is nothing without its label, nor is an item without the name or the denial in its lead-in.
        needed = named[-1:] + ([] if Statement(line).unfigured else [label])
        renamed = (Statement(label).names & context.names) - said.stems and said.names - statement.stems
        if renamed or (negated(label) and not negated(said.text)):
            return claim
        return other if all(content_words(one) & said.stems for one in needed) else claim

    async def _code(self, draft: Draft) -> Claim | None:
        content = draft.text.removesuffix("```").partition("\n")[2]
        if re.match(r"```(?:te?xt|markdown|md|)\n[A-Z][a-z]* [a-z]", draft.text):  # Prose in a fence is still prose.
            found = units(Passage(id="", text=content))
            return worst(
                [await self._verifier.verdict(self._question, u.own.text, self._context, False) for u in found]
            )
        return block_verdict(draft.text, self._passages, " ".join(self._turns))

    async def _pinpointed(self, answer: str, draft: Draft, claim: Claim) -> list[Claim]:
        """A sentence that fails, and whose core holds, is given in parts, so that the ledger points at the fault."""
        parts = qualifiers(answer, draft) if claim.verdict != "supported" else []
        claims = await asyncio.gather(*(self.verdict(part, alone=False) for part in parts))
        passed = [one.verdict == "supported" for one in claims]
        if not parts or not passed[0] or all(passed):
            return [draft.placed(claim)]
        return sorted(map(Draft.placed, parts, claims), key=lambda one: one.span or ())

    async def _false_stance(self, question: Question, text: str) -> Claim | None:
        """A true statement does not redeem the yes or no before it, if the context says the opposite."""
        *stance, _ = question.statements(text)
        claim = await self._verifier.verdict(question, stance[0], self._context, False) if stance else None
        return claim if claim and claim.verdict == "contradicted" else None

    async def _sourced(self, draft: Draft, act: Act) -> bool:
        """Whatever it sounds like, what a passage says is a claim: "Ask HR to apply". So is what holds code."""
        if draft.text.endswith("?") or act == "refusal":
            statement = Statement(draft.line)
            return len(statement.stems) > 2 and any(statement.wording == u.own.wording for u in self._context.units)
        if "`" in draft.text:
            return True
        return act == "advice" and (await self.verdict(draft, alone=False)).verdict == "supported"

    def _only_announces(self, draft: Draft) -> bool:
        """Whether a lead-in leaves it to its list to say something. One with a figure or new words says it itself."""
        statement = Statement(draft.line)
        figures = [value for value in statement.figures if not self._question.gives(value)]
        if "`" in draft.text or any(value.kind != "number" for value in figures):
            return False
        # A plain number then counts what follows: "Here are 3 ways".
        if _ANNOUNCING.search(draft.line) and not asserts(draft.line):
            return True
        new = statement.stems - self._context.stems - self._question.stems - DISCOURSE
        label = not asserts(draft.line) and len(words(draft.line)) <= _LABEL_WORDS
        return len(new) < 2 and not figures and bool(label or unfinished(draft.line) or _ANNOUNCING.search(draft.line))
