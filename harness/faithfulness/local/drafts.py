"""Gives each piece of an answer its verdict by its form, or finds that it is no claim."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from harness.faithfulness.claims.split import Draft, asserts, qualifiers, unfinished
from harness.faithfulness.claims.subjects import attribute, tick, under
from harness.faithfulness.local.acts import Act, Acts
from harness.faithfulness.local.code import block_verdict, inline_fault
from harness.faithfulness.local.evidence import Context, Statement, premise, readable
from harness.faithfulness.local.questions import Question
from harness.faithfulness.local.verdicts import verdict
from harness.faithfulness.protocol import worst
from harness.records.ledger import Aside, Claim
from harness.records.passage import Passage
from harness.text.sentences import sentences
from harness.text.values import stems_of
from harness.text.words import DISCOURSE, content_words, negated

_ANNOUNCING = re.compile(r"(?i)\b(?:here|follow(?:s|ing)?|below|these|this|steps?|several|some|few|various)\b")
_OPENER = re.compile(r"(?i)(?:here|below)(?:['’]s| is| are) [^:,–—]+")
_PRONOUN = re.compile(r"(?i)\b(?:it|its|they|their|he|she|this|that|there)\b")
_FENCED_PROSE = re.compile(r"(?s)```(?:te?xt|markdown|md|)\n([A-Z][a-z]* [a-z].*)```")
_USER = "the user"
_TURNED = {"i am": "you are", "i'm": "you are", "i was": "you were", "i've": "you have", "i": "you", "me": "you"}
_TURNED |= {"we're": "you are", "we": "you", "my": "your", "our": "your"}
_SELF = re.compile(rf"(?i)\b(?:{'|'.join(_TURNED)})\b")
_ASKING = re.compile(
    r"(?i)(?:^|, |[-–—] |\b(?:so|and|but) )(?:wh\w+|how|can|could|do|does|did|is|are|am|will|should)\b.*"
)
# What the user believes of the world, or of their rights, is not a fact about them.
_BELIEF = re.compile(
    r"(?i)\b(?:think|thought|believe|heard?|read|told|said|says|assume|guess|know|if|entitled|can|get)\b"
)


@dataclass(frozen=True)
class Examiner:
    """One question with its passages, and all that the user has said."""

    question: Question
    passages: Sequence[Passage]
    context: Context
    turns: Sequence[str]

    async def read(self, answer: str, drafts: Sequence[Draft], acts: Acts) -> dict[Draft, list[Claim] | Aside]:
        """The claims that each draft makes, or what it is instead."""
        done = await acts.of_all(self.question, [readable(draft.text) for draft in drafts], self.context.stems)
        stated = [draft for draft, act in zip(drafts, done, strict=True) if act == "claim" and not _leads_in(draft)]
        # The first claim is the direct reply, unless it only starts a list of short ones.
        reply = [] if any(self.question.bare(Statement(draft.line)) for draft in stated[1:2]) else stated[:1]

        async def one(draft: Draft, act: Act, previous: str) -> list[Claim] | Aside:
            if draft.form == "code":
                claim = await self._code(draft)
                return [draft.placed(claim)] if claim else draft.aside("code")
            if act != "claim" and not await self._sourced(draft, act):
                return draft.aside(act)
            claim = await self.verdict(draft, previous, alone=draft in reply)
            if _leads_in(draft) and claim.verdict != "contradicted" and self._only_announces(draft):
                return draft.aside("heading")
            return await self._pinpointed(answer, draft, claim)

        before = ["", *(draft.text for draft in drafts)]
        return dict(zip(drafts, await asyncio.gather(*map(one, drafts, done, before)), strict=True))

    async def verdict(self, draft: Draft, previous: str = "", *, alone: bool = False) -> Claim:
        """A draft that stands `alone`, or first, is the direct reply to the question."""
        if draft.form == "code":
            return await self._code(draft) or Claim(text=draft.text, verdict="not_found", reason="No passage has it.")
        if fault := inline_fault(draft.text, self.passages, " ".join(self.turns)):
            return fault
        referred_to = [previous] if _PRONOUN.search(draft.line) else []
        question = replace(self.question, above=(*referred_to, *reversed(draft.headings)))
        if draft.form == "fragment":
            return await self._fragment(question, draft, alone)
        claim = other = await verdict(question, draft.line, self.context, alone)
        if claim.verdict == "supported":
            # A true statement does not redeem the yes or no before it, if the context says the opposite.
            stances = [await verdict(question, one, self.context) for one in question.statements(draft.line)[:-1]]
            return next((stance for stance in stances if stance.verdict == "contradicted"), claim)
        if not alone and question.bare(Statement(draft.line)):
            other = await verdict(question, draft.line, self.context, reply=True)
        elif re.search(r"(?i)\byour?\b", draft.line):
            other = await self._with_given(claim, question, draft.line)
        return other if other.verdict == "supported" else claim

    async def _with_given(self, claim: Claim, question: Question, text: str) -> Claim:
        """The user's word counts for what they say of themselves, and not against a passage on anything else."""
        turns = "\n\n".join(self.turns).replace("’", "'")
        said = (_ASKING.sub("", turns[slice(*span)]) for span in sentences(turns))
        facts = "\n\n".join(fact for fact in said if _SELF.search(fact) and not _BELIEF.search(fact))
        given = _SELF.sub(lambda found: _TURNED.get(found[0].lower(), found[0]), facts)
        if not given or (claim.verdict == "contradicted" and not content_words(text) <= content_words(given)):
            return claim
        context = await Context.of(self.context.inference, [*self.passages, Passage(id=_USER, text=given)])
        other = await verdict(question, text, context)
        return other.model_copy(update={"evidence": tuple(one for one in other.evidence if one.passage != _USER)})

    async def _fragment(self, question: Question, draft: Draft, alone: bool) -> Claim:
        """A heading such as "Basic plan" is the line's subject. One such as "Side effects" only sorts the answer."""
        context, line, (*outer, label) = self.context, draft.line, draft.headings
        known = [one for one in draft.headings if (stems := content_words(one)) and stems <= context.stems]
        if alone and not known and question.bare(Statement(line)):
            return await verdict(question, line, context, reply=True)
        named = [one for one in known if Statement(f"of {one}").names & context.names and len(one.split()) < 5]
        owner, ticked = next((one for one in reversed(named) if one in outer), None), tick(line) is not None
        text = attribute(owner or "".join(outer[-1:]), label, line) if owner or ticked else under(label, line)
        claim = await verdict(question, f"{label} {line}" if unfinished(label) else text, context)
        denied = claim.verdict == "contradicted" and (claim.exact or named or negated(label))
        if denied or ticked or claim.verdict == "supported":
            return claim
        other = await verdict(question, line, context)
        said = Statement(premise(unit for unit in context.units if unit.evidence in other.evidence))
        # A figure is nothing without its label, nor is an item without the name or the denial in its lead-in.
        needed = named[-1:] + ([] if content_words(line) - stems_of(Statement(line).figures) else [label])
        renamed = (Statement(label).names & context.names) - said.stems and said.names - content_words(draft.text)
        if renamed or (negated(label) and not negated(said.text)):
            return claim
        return other if all(content_words(one) & said.stems for one in needed) else claim

    async def _code(self, draft: Draft) -> Claim | None:
        if prose := _FENCED_PROSE.fullmatch(draft.text):
            lines = (prose[1][slice(*span)] for span in sentences(prose[1]))
            return worst([await verdict(self.question, line, self.context) for line in lines])
        return block_verdict(draft.text, self.passages, " ".join(self.turns))

    async def _pinpointed(self, answer: str, draft: Draft, claim: Claim) -> list[Claim]:
        """A sentence that fails, and whose core holds, is given in parts, so that the ledger points at the fault."""
        parts = qualifiers(answer, draft) if claim.verdict != "supported" else []
        claims = await asyncio.gather(*map(self.verdict, parts))
        passed = [one.verdict == "supported" for one in claims]
        if not parts or not passed[0] or all(passed):
            return [draft.placed(claim)]
        return sorted(map(Draft.placed, parts, claims), key=lambda one: one.span or ())

    async def _sourced(self, draft: Draft, act: Act) -> bool:
        """Whatever it sounds like, what a passage says is a claim: "Ask HR to apply". So is what holds code."""
        if draft.text.endswith("?") or act in ("refusal", "citation"):
            statement = Statement(draft.line)
            return len(statement.stems) > 2 and any(statement.wording == u.own.wording for u in self.context.units)
        return "`" in draft.text or (act == "advice" and (await self.verdict(draft)).verdict == "supported")

    def _only_announces(self, draft: Draft) -> bool:
        """Whether a lead-in leaves it to what follows to say something. A plain number may count that: "3 ways"."""
        figures = self.question.lacks(Statement(draft.line).figures)
        if "`" in draft.text or any(value.kind != "number" for value in figures):
            return False
        announces, tells = bool(_ANNOUNCING.search(draft.line)), asserts(draft.line)
        new = content_words(draft.line) - self.context.stems - self.question.stems - DISCOURSE
        open_ended = announces or unfinished(draft.line) or (not tells and len(draft.line.split()) <= 6)
        return (announces and not tells) or (open_ended and len(new) < 2 and not figures)


def _leads_in(draft: Draft) -> bool:
    return draft.form == "lead-in" or bool(_OPENER.fullmatch(draft.text))
