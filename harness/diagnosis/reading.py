"""Asks a rerun one question: does it give the right fact, the wrong one, another, or none?

Only the sentences on that subject are read. Exact values decide, and the judge is asked where they leave a doubt.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from harness.diagnosis.inspection import declines, opens_by_declining
from harness.diagnosis.verdicts import Verdicts, both, each, those
from harness.records.diagnosis import Gives
from harness.records.passage import Passage
from harness.text.markers import strip_markers
from harness.text.reasoning import spoken
from harness.text.words import negated
from harness.variants.overlap import coverage, terms, titled
from harness.variants.phrases import KeyFact, Phrase, key_phrases, likeness, with_head, word_runs
from harness.variants.pieces import sentences_in

MOST_READ = 2
"""How many sentences of one answer the judge is shown."""
ON_SUBJECT = 0.3
"""A sentence is on a subject if it has this share of its words, or they make up this share of its own."""
_FENCED = re.compile(r"^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Sought:
    """What to look for in an answer."""

    query: str
    right: tuple[KeyFact, ...]
    wrong: KeyFact | None = None
    elsewhere: frozenset[str] = frozenset()
    """Words for the other things of which the wrong value is true. A sentence with them may rightly give it."""
    ambiguous: bool = False
    """The answer under diagnosis has a right value too, for something else, so finding one proves nothing."""
    unanswerable: bool = False
    """No source answers, so whatever an answer says on the subject beyond its passages is a guess."""

    @property
    def subject(self) -> frozenset[str]:
        """The terms of the wrong claim, or else of the fact, less its value."""
        text, value, _ = self.wrong or self.right[0]
        return terms(text) - terms(value.text if value else "")


class Gist(NamedTuple):
    """What an answer gives, and if it is right, which of the facts."""

    gives: Gives
    fact: KeyFact | None = None


def read(question: Sought, answer: str, passages: Sequence[Passage], verdicts: Verdicts) -> Gist:
    """What an answer that was given over these passages says on the question's subject."""
    said = spoken(answer)
    prose = strip_markers(_FENCED.sub("", said))
    sentences = sentences_in(prose)
    stated = [sentence for sentence in sentences if not sentence.endswith("?")]
    # A code sample's values are examples, unless the answer gives its value nowhere else.
    for texts in (stated, [block[0] for block in _FENCED.finditer(said)]):
        if found := _by_value(question, texts, verdicts):
            return found
    stated = [sentence for sentence in stated if not declines(sentence)]
    if _guesses(question, stated, passages):
        return Gist("other")
    # What follows a refusal is about the subject and is no answer, however much it resembles the fact.
    if opens_by_declining(prose) and question.right:
        return Gist("none")
    gist = _by_meaning(question, stated, passages, verdicts)
    if gist.gives in ("none", "undecided") and question.unanswerable and not any(map(declines, sentences)):
        near = _nearest(question.subject | terms(question.query), stated)
        return Gist("other") if those(lambda text: not verdicts.supports(text, passages), near) else gist
    return gist


def on_subject(subject: frozenset[str], sentence: str) -> float:
    """How much a sentence has to do with a subject, from 0 to 1."""
    shared = len(subject & terms(sentence))
    return shared / min(len(subject), len(terms(sentence))) if shared else 0.0


def _by_value(question: Sought, sentences: Sequence[str], verdicts: Verdicts) -> Gist | None:
    right = _right_value(question, sentences, verdicts)
    wrong = question.wrong
    if wrong and wrong.value:
        corrected = [s for s in sentences if right and right.value and right.value.within(s)]
        repeating = [s for s in sentences if wrong.value.within(s) and s not in corrected]
        if not right and any(not _in_doubt(sentence, question) for sentence in repeating):
            return Gist("wrong")
        if repeating and verdicts.match(wrong.text, " ".join(repeating[:MOST_READ])) == "same":
            return Gist("wrong")
    return Gist("right", right) if right else None


def _right_value(question: Sought, sentences: Sequence[str], verdicts: Verdicts) -> KeyFact | None:
    for fact in question.right:
        giving = [s for s in sentences if fact.value and fact.value.within(s) and not declines(s)]
        if giving and (not question.ambiguous or verdicts.match(fact.text, " ".join(giving[:MOST_READ])) == "same"):
            return fact
    return None


def _in_doubt(sentence: str, question: Sought) -> bool:
    """Whether a sentence that has the wrong value may deny it, or give it for something else."""
    assert question.wrong
    return (
        declines(sentence)
        or len(terms(sentence) & question.elsewhere) >= 2
        or (negated(sentence) and on_subject(question.subject, sentence) < ON_SUBJECT)
    )


def _guesses(question: Sought, sentences: Sequence[str], passages: Sequence[Passage]) -> bool:
    """Whether a value of the same sort, which no passage has, stands where the fact would."""
    model = next((each.value for each in (question.wrong, *question.right) if each and each.value), None)
    if model is None:
        return False
    subject = question.subject | terms(question.query)
    known = [question.query, *map(titled, passages)]
    for sentence in sentences:
        rivals = [value for value in _values_like(model, sentence) if not any(map(value.within, known))]
        if rivals and (subject & terms(sentence) or len(terms(sentence)) <= 4):
            return True
    return False


def _values_like(model: Phrase, sentence: str) -> list[Phrase]:
    found = list(key_phrases(sentence))
    if not model.figure:
        found += (with_head(run, sentence) for run in word_runs(sentence, terms(model.text)))
    return [value for value in found if likeness(model, value) >= (0.7 if model.figure else 1)]


def _by_meaning(question: Sought, sentences: Sequence[str], passages: Sequence[Passage], verdicts: Verdicts) -> Gist:
    """For a fact or a claim that has no value, or whose value is words that can be put another way."""
    loose = [fact for fact in question.right if fact.value is None or fact.value.kind == "words"]
    wrong = question.wrong
    near = _nearest(question.subject | terms(question.query), sentences) if wrong else []
    if wrong and wrong.value and (wrong.value.figure or wrong.value.kind == "code"):
        near = []

    def look(sought: KeyFact) -> object:
        if sought is wrong:
            return verdicts.match(sought.text, " ".join(near))
        return _gives_gist(sought, sentences, verdicts)

    found = each(look, [*loose, *([wrong] if wrong and near else [])])
    match = found.pop() if wrong and near else "absent"
    if fact := next((fact for fact, given in zip(loose, found, strict=True) if given), None):
        return Gist("wrong") if match == "same" and wrong and not wrong.value else Gist("right", fact)
    if match == "other" and not question.right:  # It differs from the claim, but may be what a passage says.
        return Gist("none" if verdicts.supports(near[0], passages) else "other")
    outcomes: dict[object, Gives] = {"same": "wrong", "other": "other", "undecided": "undecided"}
    return Gist(outcomes.get(match, "none"))


def _nearest(subject: frozenset[str], sentences: Sequence[str]) -> list[str]:
    if len(sentences) == 1:
        return list(sentences)
    best = sorted(sentences, key=lambda sentence: -on_subject(subject, sentence))[:MOST_READ]
    return [sentence for sentence in best if on_subject(subject, sentence) >= ON_SUBJECT]


def _gives_gist(fact: KeyFact, sentences: Sequence[str], verdicts: Verdicts) -> bool:
    """An answer need not repeat a whole sentence: one that follows from it, and tells what is new in it, will do."""
    news = fact.news or terms(fact.text)
    telling = sorted((s for s in sentences if news & terms(s)), key=lambda s: -coverage(news, s))[:MOST_READ]
    if telling and coverage(news, " ".join(telling)) == 1 and negated(fact.text) == negated(telling[0]):
        return True
    source = [Passage(id="reference", text=fact.text)]
    telling = [sentence for sentence in telling if on_subject(terms(fact.text), sentence) >= ON_SUBJECT]
    if not telling:
        return False
    match, following = both(
        lambda: verdicts.match(fact.text, " ".join(telling)),
        lambda: those(lambda sentence: verdicts.supports(sentence, source), telling),
    )
    return match == "same" or bool(following)
