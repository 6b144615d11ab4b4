"""A claim ledger: a person's verdicts on an answer, with the context in the same record or in another file."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from harness.cases.cells import parse_cell
from harness.cases.names import KNOWN, plain_name
from harness.cases.passages import from_documents
from harness.cases.rows import LoadOptions, Row, dig

TITLE = "a claim ledger"
_LINES = re.compile(r"(?P<passage>.*?)(?::l(?P<first>\d{1,9})(?:-l?(?P<last>\d{1,9}))?)?", re.IGNORECASE | re.DOTALL)


def recognises(data: dict[str, Any]) -> bool:
    claims = data.get("claims")
    return isinstance(claims, list) and bool({"case_id", "user_input", "response"} & data.keys())


def read(rows: Iterable[Row], options: LoadOptions) -> Iterator[Row]:
    for row in rows:
        data = {key: value for key, value in row.data.items() if key != "claims"}
        context = parse_cell(_field(data, "context"))
        passages = from_documents(context if isinstance(context, list) else [])
        for passage, name in zip(passages, _field(data, "context_ids") or (), strict=False):
            passage["id"] = str(name)
        texts = {passage["id"]: passage["text"] for passage in passages if "id" in passage}
        claims = [_claim(claim, _field(data, "answer") or "", texts) for claim in row.data.get("claims") or ()]
        yield replace(row, data=data | {"review": {"claims": claims}})


def lacks_context(row: Row) -> bool:
    return isinstance(row.data, dict) and recognises(row.data) and _field(row.data, "context") is None


def with_context(ledger: Row, case: dict[str, Any]) -> Row:
    """The ledger, completed from the case of the same id."""
    given = {KNOWN.get(plain_name(key)) for key, value in ledger.data.items() if value is not None}
    answers = {" ".join(str(text).split()) for text in (_field(ledger.data, "answer"), case.get("answer")) if text}
    if len(answers) > 1:
        raise ledger.error("response: differs from the answer in the case of the same id.")
    return replace(ledger, data={key: value for key, value in case.items() if key not in given} | ledger.data)


def case_id(row: Row) -> str:
    return str(_field(row.data, "id"))


def _field(data: dict[str, Any], ours: str) -> Any:
    return next((value for key, value in data.items() if KNOWN.get(plain_name(key)) == ours), None)


def _claim(claim: dict[str, Any], answer: str, texts: dict[str, str]) -> dict[str, Any]:
    text = dig(claim, "claim", "text")
    start = answer.find(text) if text else -1
    sources = {source: _evidence(source, texts) for source in map(str, claim.get("supporting_spans") or ())}
    unresolved = [source for source, evidence in sources.items() if evidence is None]
    notes = [dig(claim, "reason", "notes", "note"), f"Rests on {', '.join(unresolved)}." if unresolved else ""]
    return {
        "text": text,
        "verdict": claim.get("verdict"),
        "span": claim.get("span") or ((start, start + len(text)) if start >= 0 else None),
        "risk": claim.get("risk"),
        "evidence": [evidence for evidence in sources.values() if evidence],
        "reason": " ".join(filter(None, notes)) or None,
    }


def _evidence(source: str, texts: dict[str, str]) -> dict[str, Any] | None:
    """`policy#p12:l4-l6` is lines 4 to 6 of the passage `policy#p12`, `p12` or `policy`."""
    found = _LINES.fullmatch(source)
    assert found, "every text matches"
    document, _, part = found["passage"].partition("#")
    name = next((name for name in (source, found["passage"], part, document) if name in texts), None)
    if name is None:
        return None
    lines = texts[name].splitlines(keepends=True)
    first, last = int(found["first"] or 0), int(found["last"] or found["first"] or 0)
    # Line numbers count within the part, so they say nothing about the whole document.
    if name == source or (part and name == document) or not 1 <= first <= last <= len(lines):
        return {"passage": name}
    return {"passage": name, "span": (len("".join(lines[: first - 1])), len("".join(lines[:last])))}
