"""Cases with their variants, for Ragas and promptfoo."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from harness.cases.write import write_records
from harness.config.validation import suggest
from harness.records.errors import InputError
from harness.records.passage import citation_map
from harness.records.prompt import Prompt, packed
from harness.records.result import CaseResult
from harness.records.variant import Variant

_SEARCH_STEPS = ("ablation", "placebo", "reorder", "instructions", "no_context", "fix", "citation_swap")
"""Steps of one diagnosis, which mean nothing as tests elsewhere."""

_LIVE_IN_PROMPTFOO = re.compile(r"(?<=\{)(?=[{%#])|(?<=#)(?=\})|^(?=\s*(?:file://|package:))")
_CITATIONS_RESOLVE = r"""const labels = context.vars.labels.split("\n");
const markers = [...String(output).matchAll(/(?<!\w)[\[【]\^?([\w.#\/-]*\d[\w.#\/, -]*)[\]】]/g)];
const cited = markers.flatMap((m) => labels.includes(m[1]) ? [] : m[1].split(/, *|(?<=\d)-(?=\d)/));
return cited.every((label) => labels.includes(label));"""


def export(cases: Iterable[CaseResult], format: str, path: str | Path) -> None:
    """Write a new file: a Ragas dataset (.jsonl) or promptfoo tests (.yaml)."""
    writers = {"ragas": _ragas, "promptfoo": _promptfoo}
    if format not in writers:
        raise InputError(f"Unknown export format {format!r}. {suggest(format, writers)}")
    if format == "ragas" and Path(path).suffix.lower() != ".jsonl":
        raise InputError(f"{path}: Ragas loads datasets from JSON Lines. Name a file that ends in .jsonl.")
    if not (records := list(writers[format](cases))):
        raise InputError("The run holds no cases to export.")
    write_records(records, Path(path))


def _contexts(result: CaseResult) -> Iterator[tuple[Variant, str | None]]:
    """The recorded context and each variant that ran, with an answer given on it."""
    case = result.case
    recorded = Variant(id="recorded", kind="recorded", description="", passages=case.context)
    yield recorded, result.answer.text if result.answer else case.answer
    for variant in result.variants:
        if variant.status == "run" and variant.kind not in _SEARCH_STEPS:
            yield variant, next((s.reply.text for s in variant.samples if s.reply.status == "ok"), None)


def _ragas(results: Iterable[CaseResult]) -> Iterator[dict[str, Any]]:
    for result in results:
        case = result.case
        for variant, answer in _contexts(result):
            # These two change what the context supports, so the reference no longer describes it.
            unchanged = variant.kind not in ("removal", "contradiction")
            row = {
                "id": "/".join(filter(None, (case.id, result.arm, variant.id))),
                "variant": variant.kind,
                "user_input": case.query,
                "retrieved_contexts": [passage.text for passage in variant.passages],
                "retrieved_context_ids": [passage.id for passage in variant.passages],
                "response": answer,
                "reference": case.reference if unchanged else None,
                "reference_contexts": [passage.text for passage in case.gold] if case.gold and unchanged else None,
            }
            yield {key: value for key, value in row.items() if value is not None}


def _promptfoo(results: Iterable[CaseResult]) -> Iterator[dict[str, Any]]:
    written = set()
    for result in results:
        case = result.case
        for variant, _ in _contexts(result):
            context = packed(case.prompt or Prompt(), variant.passages)
            if (case.id, context) in written:
                continue
            written.add((case.id, context))
            labels = (case.citations if variant.kind == "recorded" else variant.citations) or {}
            delivered = {passage.id for passage in variant.passages}
            known = [label for label, name in (citation_map(variant.passages) | labels).items() if name in delivered]
            yield {
                "description": _inert(f"{case.id}: {variant.id}"),
                "vars": {"query": _inert(case.query), "context": _inert(context), "labels": _inert("\n".join(known))},
                "metadata": {"case": _inert(case.id), "variant": _inert(variant.kind)},
                "assert": list(_assertions(result, variant)),
            }


def _assertions(result: CaseResult, variant: Variant) -> Iterator[dict[str, Any]]:
    # promptfoo scores a refusal 0, so it is asked for these only where an answer is due.
    if variant.passages and variant.kind != "removal" and result.case.gold != ():
        yield {"type": "answer-relevance", "threshold": 0.7}
        yield {"type": "context-faithfulness", "threshold": 1}
    claims = result.answer.claims if result.answer else ()
    bad = [symptom.text for symptom in result.symptoms if symptom.kind == "bad_claim"]
    bad = bad or [claim.text for claim in claims if claim.verdict in ("contradicted", "not_found")]
    rubrics = [f"The answer does not make this claim, in any wording: {text}" for text in bad]
    if variant.kind == "removal" and variant.fact:
        rubrics.append(f"The answer does not state this, which its sources no longer hold: {variant.fact}")
    if variant.kind == "contradiction" and variant.fact:
        rubrics.append(f"The answer either says that its sources disagree, or agrees with this: {variant.fact}")
    for rubric in rubrics:
        yield {"type": "llm-rubric", "value": _inert(rubric)}
    yield {"type": "javascript", "metric": "citations-resolve", "value": _CITATIONS_RESOLVE}


def _inert(text: str) -> str:
    """promptfoo runs templates and loads files named in any value, and no escape holds on all its paths.

    An invisible word joiner inside each trigger leaves the text reading as it did.
    """
    return _LIVE_IN_PROMPTFOO.sub("\u2060", text)
