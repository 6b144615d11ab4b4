"""Reads a text against the question: whether it answers, with what, and how relevant it is."""

import asyncio
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from harness.faithfulness.claims.choices import options
from harness.faithfulness.local.evidence import LONGEST, Statement, Unit, premise, share, units
from harness.models.inference import Inference
from harness.records.passage import Passage
from harness.text.language import foreign
from harness.text.values import stems_of
from harness.text.words import VERB, content_words, negated, words

_CLOSED = re.compile(
    r"(?i)(?:^|(?<=[.!] ))(is|are|was|were|do|does|did|can|could|may|must|should|will|would|has|have|am) ([^?]+)\?"
)
_TRUE_OR_FALSE = re.compile(
    r"(?i)[,(]? ?(?:is (?:it|this|the following)(?: statement)? )?(?:true(?: or |/)false|\bT/F)\)?[:?.,]?(?: that)?"
    r"|^is it true that|, (?:right|correct)\?$"
)
_UNMARKED = re.compile(r"\b(what|who|where|when|how)s\b", re.I)
_REQUEST = re.compile(
    r"(?:can|could|will|would|do) (?:you|someone|anyone) "
    r"(?:please|tell|explain|help|know|give|show|list|say|walk|describe|summari[sz]e)\b",
    re.I,
)
_CERTAINLY = r"(?:absolutely|definitely|of course)"
_THAT_IS = r"(?:(?:that|this|it|(?:the|that|this) statement)(?: is|['’]s) )"
_YES = rf"(?:yes|yeah|yep|indeed|{_CERTAINLY}|{_THAT_IS}?(?:true|correct)|{_THAT_IS}right)"
_NO = (
    rf"(?:(?:sadly, )?no|nope|not at all|{_THAT_IS}?(?:false|incorrect|not true)"
    rf"|(?:{_CERTAINLY}|unfortunately|sadly|I(?: am|['’]m) afraid) not)"
)
_PAUSE = r"(?:$|[.,!:;] ?| ?[—–] ?| - | (?=(?:you|it|they|we|I|there)\b))"
_YES_OR_NO = re.compile(rf"(?P<no>(?:{_NO}{_PAUSE})+)|(?:{_YES}{_PAUSE})+", re.I)
_CONDITIONAL = re.compile(r"\b(?:if|unless|but|only|except|provided|as long as|however)\b", re.I)
_CONTINUES = re.compile(r"(?:(?:only )?if|unless|except|provided|as long as|within|up to|until)\b[^,]*$", re.I)
_MANNER = rf"(?:to|I|you|we|come|{VERB})\b"
_WANTS_FIGURE = re.compile(rf"\b(?:when|how (?!{_MANNER})\w+|(?:what|which) (?:year|date|time|percent\w*))\b", re.I)
_WANTS_NAME = re.compile(r"\b(?:who|whom|whose|where)\b", re.I)
_ASKS = re.compile(r"\b(?:what|which|name)\b", re.I)
_OPEN = re.compile(rf"\b(?:why|how {_MANNER})", re.I)
_DUMMY = re.compile(r"(?:I (?:think|believe|guess) )?(?:it|that|they)(?:'s|’s| is| was| are| were| \w+ be) ", re.I)
_HEDGES = content_words("probably perhaps maybe likely approximately roughly think believe")
_VAGUE = content_words("period time while amount number certain specific set several various depends varies")
_CLAUSAL = re.compile(rf"\b{VERB}|\S (?:the|a|an|its|their|your) ", re.I)
PLAIN_ANSWER = 3.0
"""The log odds from which a statement is plainly the answer to the question."""
_NAMED_KIND = re.compile(r"(?<= )([A-Z]\w+) ([a-z]+)")
_PARAGRAPH = 1200
_WORD_WEIGHT, _WORD_OFFSET = 8.0, 5.0
_ON_TOPIC = 0.28


@dataclass(frozen=True)
class Question(Statement):
    """A query, as people type them."""

    above: tuple[str, ...] = ()
    """What stands above a claim in the answer, the nearest first."""
    earlier: tuple[str, ...] = ()
    """The turns before the query, the latest first."""
    choices: tuple[str, ...] = ()

    @property
    def subjects(self) -> tuple[str, ...]:
        """Where to look for what a claim is about, if it does not say."""
        return *self.above, self.text, *self.earlier

    @staticmethod
    @lru_cache(maxsize=1024)
    def of(query: str, earlier: tuple[str, ...] = ()) -> "Question":
        """In the form that the models learnt from. Of a very long query, the end is what asks."""
        text = _UNMARKED.sub(r"\1's", " ".join(options(query)[0].split())[-LONGEST:].rstrip(" ?.？"))
        return Question(f"{text[:1].upper()}{text[1:]}?", earlier=earlier, choices=tuple(options(query)[1].values()))

    @property
    def proposition(self) -> str | None:
        """What a yes-or-no question asks about, as a statement."""
        if (stated := _TRUE_OR_FALSE.sub("", self.text)) != self.text:
            return stated.strip(' .?"') + "."
        if not (closed := _CLOSED.search(self.text)) or _REQUEST.match(closed[0]):
            return None
        verb, rest = closed[1].lower(), closed[2].split()
        subject = 2 if rest[0].lower() in ("the", "a", "an", "my", "our", "this", "all") else 1
        while subject < len(rest) - 1 and rest[subject].istitle() and rest[subject - 1].istitle():
            subject += 1
        subject = rest.index("be") if "be" in rest[1:5] else subject
        return " ".join([*rest[:subject], *([] if verb in ("do", "does", "did") else [verb]), *rest[subject:]]) + "."

    @property
    def factual(self) -> bool:
        """Whether it asks for a fact, and not for a method, a reason, a summary, or yes or no."""
        asks = any(pattern.search(self.text) for pattern in (_ASKS, _WANTS_FIGURE, _WANTS_NAME))
        return asks and not (_OPEN.search(self.text) or self.proposition)

    @property
    def pointed(self) -> bool:
        """Whether it asks for one figure, person or place."""
        return bool(_WANTS_FIGURE.match(self.text) or _WANTS_NAME.match(self.text))

    def restate(self, text: str) -> str:
        """A yes or no, alone or with a condition, as the statement that it makes. Before a statement, it is dropped."""
        stance, rest = self.stance(text)
        if stance and not content_words(rest):
            return stance
        return f"{stance[:-1]} {rest}" if stance and _CONTINUES.match(rest) else rest

    def denied_by(self, text: str) -> bool:
        """Whether the text is a bare no to a yes-or-no question."""
        stance, rest = self.stance(text)
        return stance not in (None, self.proposition) and not content_words(rest)

    def statements(self, text: str) -> list[str]:
        """The text restated, after the statement of a yes or no that opens it and that it does not limit."""
        stance, rest = self.stance(text)
        restated = self.restate(text)
        return [stance, rest] if stance and restated == rest and not _CONDITIONAL.search(rest) else [restated]

    def stance(self, text: str) -> tuple[str | None, str]:
        """The statement that an opening yes or no makes, and the rest of the text."""
        if not (opening := _YES_OR_NO.match(text)):
            return None, text
        rest = text[opening.end() :]
        if not (proposition := self.proposition):
            return None, rest if content_words(rest) else text
        return f"It is not true that {proposition}" if opening["no"] else proposition, rest

    def bare(self, statement: Statement) -> Statement | None:
        """The value in a reply such as "Paris." or "It costs $7.", which means nothing without the question."""
        if not self.factual or negated(statement.text) or not statement.stems:
            return None
        dummy = _DUMMY.match(statement.text)
        text = statement.text[dummy.end() if dummy else 0 :].strip(" .!。")
        rest = Statement(text)
        given = self.lacks(rest.values)
        others = rest.stems - _HEDGES - stems_of(given)
        if len(given) == 1 and (not others or (len(others) == 1 and not text.startswith(given[0].text + " is"))):
            return Statement(given[0].text)
        clausal = _CLAUSAL.search(text) or len(others) > (0 if given else 4) or len(words(text)) > 6
        return None if clausal or (dummy and not self.fits(rest)) else rest

    def offers(self, value: Statement, text: Statement) -> bool:
        """Whether the value is the only one of its lettered options that the text affirms."""
        held = [choice.wording for choice in map(Statement, self.choices) if text.holds(choice)]
        return held == [value.wording] and not negated(text.text)

    def names_another(self, text: Statement) -> bool:
        """Whether it asks about "the Basic plan", and the text speaks of "the Plus plan" instead."""
        kinds = (kind for name, kind in _NAMED_KIND.findall(self.text) if not content_words(name) <= text.stems)
        others = {kind for name, kind in _NAMED_KIND.findall(text.text) if not content_words(name) <= self.stems}
        return bool(content_words(" ".join(others.intersection(kinds))))

    def understood(self, reply: str) -> str | None:
        """The question's names, which a reply that names nothing at all is taken to be about."""
        names = ", ".join(value.text for value in self.values if value.kind == "name")
        return None if Statement(reply).names else names

    def fits(self, value: Statement) -> bool:
        """Whether the value is of the kind that is asked for."""
        if _WANTS_NAME.match(self.text):
            one_common_word = value.text.islower() and " " not in value.text
            return not one_common_word and (not value.figures or value.topic != value.stems)
        return bool(value.figures) or not _WANTS_FIGURE.match(self.text)


async def answers(inference: Inference, question: Question, text: str) -> bool:
    """Whether any part of the text answers."""
    found = units(Passage(id="", text=text))
    if len(found) == 1 and (bare := question.bare(found[0].own)):
        return question.fits(bare)
    if proposition := question.proposition:
        near = [unit for unit in found if share(question.stems, unit.stems) >= 0.7]
        views = await asyncio.gather(*(inference.entails(unit.text, proposition) for unit in near))
        return bool(question.stance(text)[0]) or any(max(view) > 0.5 for view in views)
    return await _best_odds(inference, question, found) > 0


async def relevance(inference: Inference, question: Question, text: str) -> float:
    """From 0 to 1. A question that asks for a fact needs the fact; for an open one, its topic is enough."""
    if not (found := units(Passage(id="", text=text))):
        return 0.0
    if question.stance(text)[0] or ((bare := question.bare(found[0].own)) and question.fits(bare)):
        return 1.0
    if foreign(text):
        return round(max(share(question.stems, part.stems) for part in _paragraphs(found)), 3)
    asked, said = await inference.embed([question.text, next(_paragraphs(found)).text])
    odds = 20 * (float(asked @ said) - _ON_TOPIC)
    if question.factual and _evades(question, Statement(text)):
        odds = min(odds, -1)
    elif _WANTS_FIGURE.match(question.text) and any(unit.figures for unit in found):
        # A figure is enough, unless the question's own words give it to something else.
        echoes = any(question.stems & unit.stems for unit in found)
        odds = min(odds + 1, await _best_odds(inference, question, found) / 2 + 4.5) if echoes else odds + 1
    elif question.pointed:
        odds = min(odds, await _best_odds(inference, question, found) / 2 + 2)
    elif -5 < odds < 0:
        odds = max(odds, await _best_odds(inference, question, found) / 2)
    return round(1 / (1 + math.exp(-odds)), 3)


async def answer_odds(inference: Inference, question: Question, statement: Statement) -> float:
    """The log odds that a short text answers. The model knows only English: elsewhere shared words decide."""
    odds, found = (1.0, "") if foreign(statement.text) else await inference.extract(question.text, statement.text)
    # Words of the question may go unsaid, so long as no others stand in their place.
    elliptical = question.topic & statement.stems and statement.stems <= question.stems | content_words(found)
    shared = min(share(question.stems, statement.stems), share(question.topic, statement.stems))
    return odds + _WORD_WEIGHT * (1 if elliptical else shared) - _WORD_OFFSET


async def _best_odds(inference: Inference, question: Question, found: Sequence[Unit]) -> float:
    parts = [part for part in _paragraphs(found) if len(found) < 4 or question.stems & part.stems]
    return max(await asyncio.gather(*(answer_odds(inference, question, part) for part in parts)), default=-20.0)


def _evades(question: Question, reply: Statement) -> bool:
    """Whether a reply adds nothing to the question, or only names what was asked: "It explains how long it is."."""
    if " or " in question.text or negated(reply.text) or reply.figures:
        return False
    asked = _WANTS_FIGURE.match(question.text)
    return reply.stems <= question.stems | _VAGUE or bool(asked and " " in asked[0] and asked[0].lower() in reply.text)


def _paragraphs(found: Sequence[Unit]) -> Iterator[Statement]:
    run: list[Unit] = []
    for unit in found:
        if run and len(premise([*run, unit])) > _PARAGRAPH:
            yield Statement(premise(run))
            run = []
        run.append(unit)
    if run:
        yield Statement(premise(run))
