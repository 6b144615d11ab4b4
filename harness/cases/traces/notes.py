"""What a trace knows beside the call: its metadata, ratings and comments."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from harness.cases.cells import parse_cell
from harness.cases.names import LONGEST_TAG, plain_name
from harness.cases.ratings import RATED, is_rating, thumb
from harness.cases.rows import decoded, dig
from harness.cases.traces.steps import Step

_INTERNAL = re.compile(
    r"(ls|lc|langgraph|langsmith|langchain|mlflow|checkpoint|usage|resource|scope)(_.*)?|is_langchain_root|tags|attributes"
)
_COMMENT = re.compile(r"(user_)?(feedback|comment)(_(comment|text|reason|note))?")
_MACHINES = ("eval", "llm", "llm_judge", "ai_judge", "code", "model")
_VALUE = ("stringValue", "string_value", "result.label", "feedback.value", "value", "score", "result.score")
_EXPECTED = {"expected_response": "reference", "expected_answer": "reference", "expected_facts": "required"}


def notes(steps: Sequence[Step], trace: Sequence[Step]) -> dict[str, Any]:
    """The case's tags, scores and feedback. `steps` are those whose metadata is about the case, the outermost first."""
    tags: dict[str, Any] = {}
    for step in reversed(steps):
        tags |= _tags(step)
    comments = [tags.pop(name) for name in list(tags) if _COMMENT.fullmatch(name) and not is_rating(tags[name])]
    fields: dict[str, Any] = {"scores": {}}
    for rating in (rating for step in trace for rating in _ratings(step)):
        name = plain_name(str(dig(rating, "name", "assessment_name", "annotation_name", "key") or "rating"))
        if (expected := dig(rating, "expectation.value", "expectation.serialized_value.value")) is not None:
            fields |= {_EXPECTED[name]: decoded(expected)} if name in _EXPECTED else {}
            continue
        source = str(dig(rating, "source.source_type", "source", "annotator_kind", "feedback_source.type")).lower()
        personal = source in ("human", "annotation") or (source not in _MACHINES and bool(RATED.search(name)))
        value = _value(rating)
        if personal and isinstance(value, str) and _COMMENT.fullmatch(name) and not is_rating(value):
            comments.append(value)
        elif not personal and isinstance(value, int | float):
            fields["scores"][name] = float(value)
        elif value is not None:
            tags[name] = value
        if personal:
            comments += [dig(rating, "comment", "rationale", "result.explanation"), *(rating.get("comments") or ())]
    thumbs = (thumb(value) for name, value in tags.items() if RATED.search(name))
    if first := next(filter(None, thumbs), None):
        tags.setdefault("rating", first)
    fields["tags"] = {name: value for name, value in tags.items() if len(str(value)) <= LONGEST_TAG}
    if feedback := "\n".join(dict.fromkeys(str(comment).strip() for comment in comments if comment)):
        fields |= {"feedback": feedback, "feedback_from": "user"}
    return fields


def _tags(step: Step) -> dict[str, Any]:
    # LangSmith repeats a model's settings in its metadata.
    settings = {key for each in step.each("settings") for key in each} if step.kind == "model" else ()
    tags: dict[str, Any] = {}
    for key, value in step.metadata.items():
        if key not in settings and not _INTERNAL.fullmatch(name := plain_name(key)):
            inner = value.items() if isinstance(value := decoded(value), dict) else [("", value)]
            tags |= {plain_name(f"{name} {part}"): item for part, item in inner if isinstance(item, str | int | float)}
    for labels in step.each("labels"):
        parsed = parse_cell(labels)
        for label in parsed if isinstance(parsed, list) else ():
            if not str(label).startswith(("seq:", "map:", "graph:", "langsmith:")):
                name, _, value = str(label).replace("=", ":", 1).partition(":")
                tags[plain_name(name)] = value.strip() or "true"
    return {name: value for name, value in tags.items() if name and value != ""}


def _ratings(step: Step) -> Iterator[dict[str, Any]]:
    """From a list of ratings, or a mapping of each one's name to its value or statistics."""
    for given in step.each("ratings"):
        if isinstance(given, dict):
            given = [{"name": name} | (v if isinstance(v, dict) else {"value": v}) for name, v in given.items()]
        yield from (rating for rating in given if isinstance(rating, dict) and rating.get("valid") is not False)


def _value(rating: dict[str, Any]) -> Any:
    value = dig(rating, *_VALUE)
    if value is None:
        value = next(iter(rating.get("values") or ()), rating.get("avg"))
    if value in ("True", "False"):
        return value == "True"
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, str | int | float) else None
