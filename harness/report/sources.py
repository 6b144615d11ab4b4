"""The passages of a case, with the evidence and the guilty sentences marked."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup
from rapidfuzz import fuzz, utils

from harness.diagnosis.placing import MADE_UP
from harness.records.base import Span
from harness.records.diagnosis import Hypothesis
from harness.records.ledger import Evidence
from harness.records.passage import Passage, labelled
from harness.records.result import CaseResult
from harness.report.address import Link
from harness.report.marks import Mark, marked, occurrences
from harness.report.problems import Problem, fault
from harness.text.sentences import sentences

_TITLES = {
    "evidence": "Evidence for a claim",
    "conflict": "Conflicts with a claim",
    "right": "The right fact",
    "guilty": "The guilty sentence",
}


class ShownPassage(NamedTuple):
    """`place` says where the passage was, if the model did not see it. `used`: something rests on it."""

    name: str
    passage: Passage
    html: Markup
    culprit: bool
    used: bool
    place: str

    def at(self, evidence: Evidence | None) -> str:
        """What an address calls some evidence in it."""
        return _at(self.name, evidence)


class Excerpt(NamedTuple):
    """A passage cut to the sentences that matter, or an instruction."""

    name: str
    text: str
    evidence: Evidence | None = None


def sources(result: CaseResult, problems: Sequence[Problem], link: Link) -> dict[str, ShownPassage]:
    """By id: the passages that the model saw, and any other that is guilty or was missed. Those come first."""
    passages = _passages(result)
    names = {name: f"passage-{number}" for number, name in enumerate(passages, 1)}
    marks: dict[str, list[Mark]] = {}
    for style, evidence, index in _uses(result, problems):
        if evidence.passage in passages:
            serves, target = ("", "") if index is None else (f" for-{index + 1}", link(claim=index + 1))
            at = _at(names[evidence.passage], evidence) + serves
            found = [Mark(evidence.span, style, _TITLES[style], at, target)] if evidence.span else []
            marks.setdefault(evidence.passage, []).extend(found)
    blamed = {name for cause in result.hypotheses for name in cause.passages}
    listed = []
    for name, (passage, place) in passages.items():
        html = marked(passage.text, marks.get(name, ()))
        listed.append(ShownPassage(names[name], passage, html, name in blamed, name in marks, place))
    return {source.passage.id: source for source in sorted(listed, key=lambda s: (not s.culprit, not s.place))}


def culprits(result: CaseResult, problems: Sequence[Problem]) -> list[Excerpt]:
    """The instruction and passages behind the leading cause, each cut to its guilty sentences."""
    if not result.hypotheses:
        return []
    lead, passages = result.hypotheses[0], _passages(result)
    found = [Excerpt("Instruction", lead.instruction)] if lead.instruction else []
    guilty = _guilty(result, lead, problems)
    absent = {each.name for each in missed(result, problems)}
    for name in (name for name in lead.passages if name not in absent):
        found.append(_quote(name, passages[name][0].text if name in passages else "", guilty))
    return found


def missed(result: CaseResult, problems: Sequence[Problem]) -> list[Excerpt]:
    """The passages that never reached the model under the leading cause, each cut to its sentence on the fact."""
    passages = result.hypotheses[0].missed if result.hypotheses else ()
    return [_quote(passage.id, passage.text, _stating(passage, problems)) for passage in passages]


def _quote(name: str, text: str, evidence: Sequence[Evidence]) -> Excerpt:
    spans = [item.span for item in evidence if item.passage == name and item.span]
    first = Evidence(passage=name, span=spans[0] if spans else None)
    return Excerpt(name, " … ".join(text[start:end] for start, end in spans) or text, first)


def _stating(passage: Passage, problems: Sequence[Problem]) -> list[Evidence]:
    """The sentence that has the right value and is most like the right fact. It is for the eye, and proves nothing."""
    if not problems or not (fact := problems[0].right):
        return []

    def likeness(span: Span) -> tuple[bool, float]:
        sentence = passage.text[slice(*span)]
        has_value = any(occurrences(sentence, problems[0].should_say, "right"))
        return has_value, fuzz.token_sort_ratio(sentence, fact, processor=utils.default_process)

    return [Evidence(passage=passage.id, span=max(sentences(passage.text), key=likeness, default=None))]


def _at(name: str, evidence: Evidence | None) -> str:
    return f"{name}-{evidence.span[0]}" if evidence and evidence.span else name


def _passages(result: CaseResult) -> dict[str, tuple[Passage, str]]:
    case, causes = result.case, result.hypotheses
    lost = [passage for cause in causes for passage in cause.missed]
    wanted = {name for cause in causes for name in cause.passages} | {passage.id for passage in lost}
    found = {passage.id: (passage, "") for passage in labelled(case.context)}
    elsewhere = {
        "Retrieved, but left out": case.retrieved or (),
        "Never reached the model": (*lost, *(case.gold or ()), *(p for v in result.variants for p in v.passages)),
    }
    for place, passages in elsewhere.items():
        for passage in passages:
            if passage.id in wanted:
                found.setdefault(passage.id, (passage, "Made up by us" if passage.id == MADE_UP else place))
    return found


def _explained(cause: Hypothesis, problems: Sequence[Problem]) -> list[int]:
    """The positions of the claims that a cause explains."""
    return [problem.claim for problem in problems if problem.symptom in cause.symptoms and problem.claim is not None]


def _guilty(result: CaseResult, cause: Hypothesis, problems: Sequence[Problem]) -> list[Evidence]:
    """In a culprit whose sentences the diagnosis did not name, those that the wrong claim rests on."""
    unnamed = set(cause.passages) - {item.passage for item in cause.sentences}
    claims = [result.answer.claims[index] for index in _explained(cause, problems)] if result.answer else []
    rested = [item for claim in claims if claim.verdict == "supported" for item in claim.evidence]
    return list(dict.fromkeys([*cause.sentences, *(item for item in rested if item.passage in unnamed)]))


def _uses(result: CaseResult, problems: Sequence[Problem]) -> Iterator[tuple[str, Evidence, int | None]]:
    """Each piece of evidence with its style and its claim. The more telling come later, and show over the rest."""
    claims = result.answer.claims if result.answer else ()
    for index, claim in sorted(enumerate(claims), key=lambda item: fault(item[1]) is not None):
        style = "conflict" if claim.verdict == "contradicted" else "evidence"
        yield from ((style, item, index) for item in claim.evidence)
        yield from (("conflict", item, index) for item in claim.conflicts)
    for problem in problems:
        yield from (("right", item, problem.claim) for item in problem.evidence if problem.symptom)
    yield from (("right", each.evidence, None) for each in missed(result, problems) if each.evidence)
    for cause in result.hypotheses:
        explained: Sequence[int | None] = _explained(cause, problems) or [None]
        yield from (("guilty", item, claim) for item in _guilty(result, cause, problems) for claim in explained)
