"""Checks that each marker resolves to a delivered passage that supports the claims beside it."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping, Sequence

from harness.faithfulness.markers import Marker, markers
from harness.faithfulness.protocol import Judge
from harness.records.base import Span
from harness.records.ledger import Citation, Claim, Ledger
from harness.records.passage import Passage


async def check_citations(
    judge: Judge, ledger: Ledger, query: str, passages: Sequence[Passage], citations: Mapping[str, str]
) -> Ledger:
    """The ledger with one citation for each marker, and their precision and recall.

    A marker is aligned when the passages cited for its claims support them, alone or together, and its own
    passage has a part in that. Recall is the share of claims that their cited passages support.
    """
    delivered = {passage.id for passage in passages}
    targets = {name: name for name in delivered} | {label.strip("[]^"): name for label, name in citations.items()}
    found = markers(ledger.text, targets)
    if not found:
        return ledger
    resolved = [name if (name := targets.get(marker.label)) in delivered else None for marker in found]
    beside = claims_beside(ledger.text, found, ledger.claims)
    cited: dict[int, set[str]] = defaultdict(set)
    for name, positions in zip(resolved, beside, strict=True):
        for position in positions:
            cited[position].update([name] if name else [])
    checks = (_supporters(judge, query, ledger.claims[position], names, passages) for position, names in cited.items())
    supporters = dict(zip(cited, await asyncio.gather(*checks), strict=True))

    result = []
    for marker, name, positions in zip(found, resolved, beside, strict=True):
        if name is None:
            fault = "It resolves to no delivered passage."
        elif unbacked := [ledger.claims[position].text for position in positions if not supporters[position]]:
            fault = f"What is cited does not support: {unbacked[0]}"
        elif positions and not any(name in supporters[position] for position in positions):
            fault = "The passage adds nothing to the others cited."
        else:
            fault = ""
        result.append(
            Citation(
                label=marker.label, passage=name, aligned=not fault, span=marker.span, claims=positions, reason=fault
            )
        )
    backed = sum(map(bool, supporters.values()))
    return ledger.model_copy(
        update={
            "citations": tuple(result),
            "citation_precision": sum(citation.aligned for citation in result) / len(result),
            "citation_recall": backed / len(ledger.claims) if ledger.claims else None,
        }
    )


async def _supporters(judge: Judge, query: str, claim: Claim, cited: set[str], passages: Sequence[Passage]) -> set[str]:
    """The cited passages that have a part in supporting a claim; none if together they fall short."""
    if claim.verdict != "supported" or not cited:
        return set()
    chosen = [passage for passage in passages if passage.id in cited]
    used = {evidence.passage for evidence in claim.evidence}
    if not (used and used <= cited) and len(chosen) < len(passages):
        claim = await judge.verify(query, claim.text, chosen)
        if claim.verdict != "supported":
            return set()
        used = {evidence.passage for evidence in claim.evidence}
    if len(chosen) == 1:
        return cited
    rest = [passage for passage in chosen if passage.id not in used]
    alone = await asyncio.gather(*(judge.verify(query, claim.text, [passage]) for passage in rest))
    used |= {passage.id for passage, one in zip(rest, alone, strict=True) if one.verdict == "supported"}
    return used & cited or cited


def claims_beside(text: str, found: Sequence[Marker], claims: Sequence[Claim]) -> list[tuple[int, ...]]:
    """For each marker, the positions of the claims that it vouches for.

    A marker vouches for its sentence back to the marker before, and the last one for the rest too. One that
    opens its clause ("Passage 1 says") vouches forwards. One after a full stop belongs to the sentence before.
    """
    sentences: dict[Span, list[tuple[int, Span]]] = defaultdict(list)
    for position, claim in enumerate(claims):
        if claim.span:
            sentences[claim.sentence or claim.span].append((position, claim.span))
    runs = _runs(text, found)
    homes: dict[Span, list[Span]] = defaultdict(list)
    for run in dict.fromkeys(runs.values()):
        if home := _home(text, run, list(sentences)):
            homes[home].append(run)

    vouched: dict[Span, tuple[int, ...]] = {}
    prose = {runs[marker.span] for marker in found if marker.prose}
    for home, inside in homes.items():
        last = text[inside[-1][1] : home[1]]
        forwards = _has_words(last) and (inside[0] in prose or not _has_words(text[home[0] : inside[0][0]]))
        cuts = [run[0] for run in inside[1:]] if forwards else [run[1] for run in inside[:-1]]
        for run, start, end in zip(inside, [0, *cuts], [*cuts, len(text)], strict=True):
            near = [position for position, span in sentences[home] if _has_words(_within(text, span, start, end))]
            vouched[run] = tuple(near or (position for position, _ in sentences[home]))
    return [vouched.get(runs[marker.span], ()) for marker in found]


def _runs(text: str, found: Sequence[Marker]) -> dict[Span, Span]:
    """Each marker's span to the span of the unbroken run of markers that holds it."""
    groups: list[list[Span]] = []
    for span in dict.fromkeys(marker.span for marker in found):
        if groups and text[groups[-1][-1][1] : span[0]].strip(" ,;") in ("", "and"):
            groups[-1].append(span)
        else:
            groups.append([span])
    return {span: (group[0][0], group[-1][1]) for group in groups for span in group}


def _home(text: str, run: Span, sentences: Sequence[Span]) -> Span | None:
    """The sentence that a run of markers belongs to, if that sentence makes a claim."""
    before = max((span for span in sentences if span[0] < run[0]), default=None)
    after = min((span for span in sentences if span[0] >= run[0]), default=None)
    if before and run[0] < before[1]:
        return before
    leads = after is not None and not _has_words(text[run[1] : after[0]]) and "\n" not in text[run[1] : after[0]]
    if before and not _has_words(gap := text[before[1] : run[0]]):
        # "[2] shows that ..." is the subject of its own sentence.
        opens = "\n" in gap or text[run[0]].isalpha() or text[run[1] :][:3].lstrip(" ,")[:1].islower()
        return after if leads and opens else before
    return after if leads else None


def _within(text: str, span: Span, start: int, end: int) -> str:
    return text[max(span[0], start) : min(span[1], end)]


def _has_words(text: str) -> bool:
    return any(letter.isalnum() for letter in text)
