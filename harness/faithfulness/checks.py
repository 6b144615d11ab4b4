"""What a case itself says about freshness, access and the facts that an answer should hold."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Literal

from harness.faithfulness.claims.split import split_claims
from harness.faithfulness.markers import strip_markers
from harness.records.case import Case
from harness.records.ledger import Claim, Fact
from harness.records.passage import Passage

_RANK = re.compile(r"\d{1,20}|\b[a-z]\b")
_DAY_FIRST = re.compile(r"\b\d\d?[./-]\d\d?[./-]\d{4}\b")


def superseded(passages: Sequence[Passage]) -> set[str]:
    """Ids of passages marked superseded, and of unmarked ones whose document is here in a newer version."""
    versions: dict[str, set[tuple[str | None, str | None]]] = defaultdict(set)
    for passage in passages:
        if document := passage.document or passage.title:
            versions[document].add((passage.effective, passage.revision))

    def outdated(passage: Passage) -> bool:
        return any(
            (_compare(passage.effective, effective) or _compare(passage.revision, revision)) < 0
            for effective, revision in versions.get(passage.document or passage.title or "", ())
        )

    return {p.id for p in passages if p.status == "superseded" or (p.status is None and outdated(p))}


def _compare(one: str | None, other: str | None) -> int:
    """-1, 0 or 1. Versions in different schemes, such as "draft" and "v2", or in no clear order give 0."""
    if not one or not other or _DAY_FIRST.search(f"{one} {other}"):
        return 0
    (scheme, rank), (other_scheme, other_rank) = _version(one), _version(other)
    return (rank > other_rank) - (rank < other_rank) if scheme == other_scheme else 0


def _version(text: str) -> tuple[list[str], list[int]]:
    text = text.casefold().removeprefix("v")
    rank = [int(part) if part.isdecimal() else ord(part) for part in _RANK.findall(text)]
    return re.findall(r"[^\W\d_]+", _RANK.sub(" ", text)), rank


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
