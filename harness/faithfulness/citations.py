"""Checks that each marker resolves to a delivered passage that supports the claims beside it."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PureWindowsPath

from harness.faithfulness.protocol import Judge
from harness.faithfulness.scope import claims_beside
from harness.records.ledger import Citation, Claim, Ledger
from harness.records.passage import Passage
from harness.text.markers import markers
from harness.text.words import blanked


async def check_citations(
    judge: Judge,
    ledger: Ledger,
    query: str,
    passages: Sequence[Passage],
    citations: Mapping[str, str],
    style: str | None = None,
) -> Ledger:
    """The ledger with one citation for each marker, and their precision and recall.

    A marker is aligned when the passages cited for its claims support them, alone or together, and its own
    passage has a part in that. Precision leaves out sound markers that vouch for no claim. Recall is the share of
    claims that their cited passages support.
    """
    targets = {p.id: p.id for p in passages} | {label.strip("[]^"): name for label, name in citations.items()}
    text = blanked(ledger.text, [aside.span for aside in ledger.asides if aside.kind in ("reasoning", "code")], "\n")
    found = markers(text, citable(passages) | set(targets), style)
    if not found:
        return ledger
    resolved = [_resolve(marker.label, targets, passages) for marker in found]
    beside = claims_beside(text, found, ledger.claims)
    cited: dict[int, set[str]] = defaultdict(set)
    for names, positions in zip(resolved, beside, strict=True):
        for position in positions:
            cited[position].update(names)
    checks = (_supporters(judge, query, ledger.claims[position], names, passages) for position, names in cited.items())
    supporters = dict(zip(cited, await asyncio.gather(*checks), strict=True))

    result = []
    for marker, names, positions in zip(found, resolved, beside, strict=True):
        helping = [name for name in names if any(name in supporters[position] for position in positions)]
        name = next(iter(helping or names), None)
        if name is None:
            fault = "It resolves to no delivered passage."
        elif unbacked := [ledger.claims[position].text for position in positions if not supporters[position]]:
            fault = f"What is cited does not support: {unbacked[0]}"
        elif positions and not helping:
            fault = "The passage adds nothing to the others cited."
        else:
            fault = ""
        result.append(
            Citation(
                label=marker.label, passage=name, aligned=not fault, span=marker.span, claims=positions, reason=fault
            )
        )
    counted = [citation.aligned for citation in result if citation.counts]
    backed = sum(map(bool, supporters.values()))
    return ledger.model_copy(
        update={
            "citations": tuple(result),
            "citation_precision": sum(counted) / len(counted) if counted else None,
            "citation_recall": backed / len(ledger.claims) if ledger.claims else None,
        }
    )


def citable(passages: Iterable[Passage]) -> set[str]:
    """All that an answer may call these passages."""
    return {name for passage in passages for name in (passage.id, passage.label, *_documents(passage)) if name}


def _documents(passage: Passage) -> tuple[str | None, ...]:
    return (
        passage.title,
        passage.document,
        *(PureWindowsPath(name).name for name in (passage.id, passage.document or "")),
    )


def _resolve(label: str, targets: Mapping[str, str], passages: Sequence[Passage]) -> list[str]:
    """The delivered passages that a label stands for: one, or all those of the document that it names."""
    if label in targets:
        return [passage.id for passage in passages if passage.id == targets[label]]
    return [p.id for p in passages if label in _documents(p) or p.id.startswith(f"{label}#")]


async def supporting_alone(judge: Judge, query: str, statement: str, passages: Sequence[Passage]) -> list[Passage]:
    """The passages that each support a statement without the others."""
    verdicts = await asyncio.gather(*(judge.verify(query, statement, [passage]) for passage in passages))
    return [passage for passage, claim in zip(passages, verdicts, strict=True) if claim.verdict == "supported"]


async def _supporters(judge: Judge, query: str, claim: Claim, cited: set[str], passages: Sequence[Passage]) -> set[str]:
    """The cited passages that have a part in supporting a claim; none if together they fall short."""
    if claim.verdict != "supported" or not cited:
        return set()
    chosen = [passage for passage in passages if passage.id in cited]
    used = {evidence.passage for evidence in claim.evidence}
    backed = bool(used and used <= cited) or len(chosen) == len(passages)

    async def together() -> Claim:
        return claim if backed else await judge.verify(query, claim.text, chosen)

    rest = [passage for passage in chosen if len(chosen) > 1 and not (backed and passage.id in used)]
    joint, alone = await asyncio.gather(together(), supporting_alone(judge, query, claim.text, rest))
    if joint.verdict != "supported":
        return set()
    return ({evidence.passage for evidence in joint.evidence} | {passage.id for passage in alone}) & cited or cited
