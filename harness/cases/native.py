"""Our own case format: its shorthands, and the checks that types cannot make."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from harness.cases.passages import assign_ids, from_documents, is_foreign, listed_passages, split_passage
from harness.cases.rows import Row, listed
from harness.config.prompts import completed, prompt_fault
from harness.config.validation import problems, suggest
from harness.records.base import Span
from harness.records.case import Case, Review
from harness.records.errors import InputError
from harness.records.prompt import Prompt

PASSAGE_LISTS = ("context", "retrieved", "gold", "distractors")
TEXT_LISTS = ("required", "rewrites", "access")


def to_case(row: Row, name: str, separator: str | None) -> Case:
    """The row as a case called `name`."""
    try:
        case = Case.model_validate(_expanded(_to_retrieve(row) | row.data, separator) | {"id": name})
    except ValidationError as error:
        faults = [message + _hint(location, message, row) for location, message in problems(error, Case)]
    except ValueError as error:
        faults = [str(error)]
    else:
        if not (faults := list(_faults(case))):
            return case
        if "prompt" in row.columns and faults[0].startswith("prompt"):
            faults[0] += " If that column holds no template, leave it out with --column prompt=."
    raise InputError("\n".join(f"{row.place}: {fault}" for fault in faults[:5]))


def _to_retrieve(row: Row) -> dict[str, Any]:
    """A question with no answer and no place for a context is one for the user's retriever."""
    bare = "context" not in row.data and "context" not in row.columns and row.data.get("answer") is None
    return {"context": [], "retrieve": True} if bare else {}


def _hint(location: Any, message: str, row: Row) -> str:
    field = location[0]
    column = f" (Column {row.columns[field]!r}.)" if row.columns.get(field, field) != field else ""
    if location == ("context",) and "missing" in message:
        retrieve = "" if column else " Or leave out `answer`, to have your retriever supply them."
        return f" List the passages that the model saw, or write [] if it saw none.{retrieve}{column}"
    if location == ("query",) and "missing" in message and not row.columns:
        return " If it goes by another name, add --column query=NAME."
    if field == "model" and "unknown key" in message:
        return " A case cannot name an endpoint or a key: use generator.* settings."
    return column


def _expanded(given: dict[str, Any], separator: str | None) -> dict[str, Any]:
    """The case with every shorthand written out."""
    data = {key: _text(value) for key, value in given.items() if value is not None}
    for field in TEXT_LISTS:
        if field in data:
            data[field] = [_text(item) for item in listed(data[field])]
    for field in ("tags", "filters"):
        if field in data:
            data[field] = labels(data[field])
    data["prompt"] = completed(data.get("prompt"))
    if isinstance(data.get("model"), str):
        data["model"] = {"name": data["model"]}
    if isinstance(data.get("model"), dict) and isinstance(data["model"].get("stop"), str):
        data["model"] = data["model"] | {"stop": [data["model"]["stop"]]}
    for field in ("review", "second_review"):
        if field in data:
            data[field] = _review(data[field])
    lists = {field: _passages(data[field], field) for field in (*PASSAGE_LISTS, "conflict") if field in data}
    if separator:
        _split(lists, data, separator)
    assign_ids(lists, bare_ids=bool(data.get("retrieve")))
    if len(conflict := lists.pop("conflict", [])) == 1:
        data["conflict"] = conflict[0]
    return data | lists


def _text(value: Any) -> Any:
    return str(value).lower() if isinstance(value, bool) else value


def labels(value: Any) -> Any:
    """Tags or filters as text. They may also be given as a list, or as `topic=leave, urgent`."""
    if isinstance(value, str | list):
        pairs = (str(tag).partition("=") for tag in (value.split(",") if isinstance(value, str) else value))
        return {key.strip(): text.strip() or "true" for key, _, text in pairs if key.strip()}
    if not isinstance(value, dict):
        return value
    return {key: ", ".join(str(_text(v)) for v in listed(item)) for key, item in value.items() if item is not None}


def _review(review: Any) -> Any:
    if isinstance(review, list):
        review = {"claims": review}
    if not isinstance(review, dict) or not isinstance(review.get("claims"), list):
        return review
    return review | {"claims": [_claim(claim) if isinstance(claim, dict) else claim for claim in review["claims"]]}


def _claim(given: dict[str, Any]) -> dict[str, Any]:
    claim = {key: value for key, value in given.items() if value is not None}
    for field in {"verdict", "risk"} & claim.keys():
        word = "_".join(str(claim[field]).lower().replace("-", " ").split())
        claim[field] = "not_found" if word == "unsupported" else word
    if "evidence" in claim:
        claim["evidence"] = [e if isinstance(e, dict) else {"passage": e} for e in listed(claim["evidence"])]
    return claim


def _passages(value: Any, field: str) -> list[dict[str, Any]]:
    items = listed_passages(value)
    passages = []
    for index, item in enumerate(from_documents(items) if any(map(is_foreign, items)) else items):
        if item is None or isinstance(item, list):
            raise ValueError(f"{field}[{index}]: a passage is text, or a mapping with `text`.")
        fields = item if isinstance(item, dict) else {"text": item}
        passage = {key: _text(value) for key, value in fields.items() if value is not None}
        if "access" in passage:
            passage["access"] = listed(passage["access"])
        if isinstance(passage.get("status"), str):
            passage["status"] = passage["status"].lower()
        if len(passage) == 1 and " " in (key := next(iter(passage))):
            raise ValueError(f"{field}[{index}]: quote the passage that starts {key[:40]!r}, because it holds ': '.")
        passages.append(passage)
    return passages


def _split(lists: dict[str, list[dict[str, Any]]], data: dict[str, Any], separator: str) -> None:
    """Cut each list that is one string, and keep what the prompt renders."""
    for field in PASSAGE_LISTS:
        passages = lists.get(field, [])
        if len(passages) == 1 and isinstance(passages[0].get("text"), str) and separator in passages[0]["text"]:
            template = None
            if field == "context" and isinstance(prompt := data.get("prompt"), dict):
                template = str(passages[0].get("template") or prompt.get("passage", Prompt().passage))
                data["prompt"] = prompt | {"separator": separator}
            lists[field] = split_passage(passages[0], separator, template)


def _faults(case: Case) -> Iterator[str]:
    if not case.query.strip():
        yield "query: is empty."
    try:
        case.model_dump_json()
    except ValueError:
        field = next((name for name, value in case.model_dump().items() if "\\ud" in repr(value)), "text")
        yield f"{field}: holds half of a Unicode character, as when an emoji is cut. Remove the lone \\ud... escape."
    if case.prompt:
        asked = bool(case.messages) or case.query in case.prompt.user
        if fault := prompt_fault(case.prompt, needs_query=not asked):
            yield fault
    markers = [passage.label for passage in case.context if passage.label is not None]
    if len(set(markers)) < len(markers):
        yield "context: two passages have the same label. Give each its own."
    for index, passage in enumerate(case.context):
        yield from _span_faults(f"context[{index}].span", passage.span, None)
    for field, review in (("review", case.review), ("second_review", case.second_review)):
        if review:
            yield from _review_faults(field, review, case)


def _review_faults(field: str, review: Review, case: Case) -> Iterator[str]:
    if review.claims and case.answer is None:
        yield f"{field}: there is no answer to review. Add `answer`."
    texts = {p.id: p.text for p in (*(case.gold or ()), *(case.retrieved or ()), *case.context)}
    for index, claim in enumerate(review.claims):
        yield from _span_faults(f"{field}.claims[{index}].span", claim.span, case.answer)
        for number, evidence in enumerate(claim.evidence):
            place = f"{field}.claims[{index}].evidence[{number}]"
            if evidence.passage not in texts:
                yield f"{place}.passage: no passage has the id {evidence.passage!r}. {suggest(evidence.passage, texts)}"
            yield from _span_faults(f"{place}.span", evidence.span, texts.get(evidence.passage))


def _span_faults(place: str, span: Span | None, text: str | None) -> Iterator[str]:
    if span and not 0 <= span[0] < span[1] <= (span[1] if text is None else len(text)):
        within = "" if text is None else f" <= {len(text)}, the length of the text"
        yield f"{place}: {list(span)} is not a span. Write [start, end] in characters, with 0 <= start < end{within}."
