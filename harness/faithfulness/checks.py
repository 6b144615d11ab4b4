"""What a case itself says about freshness, access and the facts that an answer should hold."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from functools import lru_cache
from typing import Literal

from harness.cases.versions import order
from harness.faithfulness.claims.split import split_claims
from harness.records.case import Case
from harness.records.ledger import Claim, Fact
from harness.records.passage import Passage
from harness.text.markers import strip_markers
from harness.text.words import content_words

_ALIKE = 0.4
"""The share of the shorter text's words that two revisions have in common."""
_words = lru_cache(maxsize=4096)(content_words)


def superseded(passages: Sequence[Passage]) -> set[str]:
    """Ids of passages marked superseded, and of unmarked ones whose document is here in a newer version."""
    return {p.id for p in passages if p.status == "superseded"} | {
        p.id for p, orders in _ranked(passages) if -1 in orders
    }


def unordered(passages: Sequence[Passage]) -> list[Passage]:
    """The unmarked passages that may be outdated or not, because the dates of their document have no clear order."""
    return [passage for passage, orders in _ranked(passages) if None in orders and -1 not in orders]


def _ranked(passages: Sequence[Passage]) -> Iterator[tuple[Passage, set[int | None]]]:
    """Each unmarked passage, with how it compares to the versions of its document that are in force."""
    today = date.today().isoformat()
    versions: dict[str, list[Passage]] = defaultdict(list)
    for passage in passages:
        name = passage.document or passage.title
        if name and (passage.effective or passage.revision) and order(passage.effective, today, dates=True) != 1:
            versions[name].append(passage)
    for passage in passages:
        if passage.status is None and (passage.effective or passage.revision):
            others = [p for p in versions.get(passage.document or passage.title or "", ()) if _one_document(passage, p)]
            yield passage, {_compare(passage, *dated) for dated in {(p.effective, p.revision) for p in others}}


def _one_document(passage: Passage, other: Passage) -> bool:
    """Many unrelated pages are called "FAQ", so a title makes two texts revisions of one only if they are alike."""
    if passage.document and other.document:
        return True
    ours, theirs = _words(passage.text), _words(other.text)
    return len(ours & theirs) >= _ALIKE * min(len(ours), len(theirs))


def _compare(passage: Passage, effective: str | None, revision: str | None) -> int | None:
    orders = order(passage.effective, effective, dates=True), order(passage.revision, revision, dates=False)
    return orders[0] or orders[1] or (None if None in orders else 0)


def forbidden(passages: Sequence[Passage], access: Collection[str] | None) -> set[str]:
    """Ids of passages that a reader with these labels may not see. With None, access is not checked."""
    if access is None:
        return set()
    return {passage.id for passage in passages if passage.access and set(passage.access).isdisjoint(access)}


def expected_facts(case: Case) -> list[tuple[str, Literal["required", "reference"]]]:
    """Each required fact, then each sentence of the reference."""
    facts: list[tuple[str, Literal["required", "reference"]]] = [(fact, "required") for fact in case.required]
    return facts + [(fact, "reference") for fact in _statements(case.reference or "", case.query)]


@lru_cache(maxsize=1024)
def _statements(reference: str, query: str) -> tuple[str, ...]:
    drafts = defaultdict(list)
    for draft in split_claims(reference, query):
        drafts[draft.sentence].append(draft.text)
    whole = (texts[0] if len(texts) == 1 else strip_markers(reference[slice(*span)]) for span, texts in drafts.items())
    return tuple(dict.fromkeys(whole))


def is_correct(claims: Sequence[Claim], facts: Sequence[Fact]) -> bool | None:
    """Whether nothing conflicts with the reference and most of its facts are made. None if that is undecided."""
    matches = [fact.match for fact in facts if fact.source == "reference"]
    if not matches:  # The reference declines to answer.
        return not claims
    if "other" in matches or any(claim.reference == "contradicted" for claim in claims):
        return False
    made = matches.count("same")
    if 2 * made > len(matches):
        return True
    return None if 2 * (made + matches.count("undecided")) > len(matches) else False
