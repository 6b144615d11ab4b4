"""One row a case under other names than ours: Ragas, spreadsheets, and the rows that other importers unwrap."""

import logging
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from harness.cases.cells import parse_cell
from harness.cases.headings import check_enough, choose_columns, looks_like
from harness.cases.names import FIELDS, KNOWN, LONGEST_TAG, field_of, plain_name
from harness.cases.native import PASSAGE_LISTS, TEXT_LISTS, labels
from harness.cases.passages import from_documents, listed_passages
from harness.cases.ratings import RATED, is_rating
from harness.cases.rows import LoadOptions, Row, dig, listed, typed_number

_LISTS = (*PASSAGE_LISTS, *TEXT_LISTS, "context_ids", "gold_ids", "history", "messages", "variants")
_MAPPINGS = ("tags", "filters", "scores", "citations", "review", "second_review", "model", "prompt", "conflict")
_INDEX = ("", "index", "unnamed_0", "index_level_0")
_ROLES = {"human": "user", "user": "user", "ai": "assistant", "assistant": "assistant"}
_NOT_NUMBERS = ("nan", "na", "n/a", "#n/a", "none", "null", "-")
_NATIVE = frozenset(FIELDS)


def is_native(row: Row, options: LoadOptions) -> bool:
    """Whether every unknown key of the row is a mistake, because nothing shows it to be another tool's."""
    unknown = row.data.keys() - _NATIVE
    if row.cells or row.columns or options.columns or any(map(field_of, unknown)):
        return False
    return not unknown or all(
        key in row.data or get_close_matches(key, unknown, 1, 0.8) for key in ("query", "context")
    )


def read(rows: Sequence[Row], options: LoadOptions) -> Iterator[Row]:
    """The rows in our names. Other columns become scores if they hold shares, else tags if they are short."""
    extras: dict[str, list[Any]] = {}
    for row in rows:
        for name, value in row.data.items():
            if KNOWN.get(plain_name(name)) in (None, "feedback"):
                extras.setdefault(name, []).append(value)
    scores = frozenset(name for name, values in extras.items() if _is_score(name, values))
    texts = frozenset(name for name in extras.keys() - scores if any(v and not is_rating(v) for v in extras[name]))
    mapped = tuple(options.columns.items())
    unread: dict[str, None] = {}
    for row in rows:
        if is_native(row, options):
            yield row
            continue
        try:
            columns = choose_columns(tuple(row.data), mapped, texts)
            check_enough(row.data, columns)
        except ValueError as error:
            raise row.error(str(error)) from None
        columns = {field: name for field, name in columns.items() if name}
        data, others = _fields(row, columns)
        unread |= dict.fromkeys(name for name, value in others.items() if _is_unread(name, value, columns, texts))
        yield Row(row.place, _with_extras(data, others, scores), columns=columns)
    _check_reached(rows, options)
    if unread:
        _warn_unread(list(unread), rows[0].place)


def _warn_unread(names: list[str], place: str) -> None:
    logging.getLogger("harness").warning(
        "%s: not read as part of a case: %s. To use one, add such an option as --column %s=NAME.",
        re.sub(r", (row|line|item|result|test case) \d.*", "", place),
        ", ".join(repr(name[:60]) for name in names[:20]),
        next(filter(None, map(looks_like, names)), "reference"),
    )


def _is_unread(name: str, value: Any, columns: dict[str, str], texts: frozenset[str]) -> bool:
    """A value that fits no tag, or one that may be the answer or reference which the case lacks."""
    if isinstance(value, list | dict) or len(str(value)) > LONGEST_TAG:
        return bool(value)
    return name in texts and " " in str(value) and looks_like(name) in {"answer", "reference"} - columns.keys()


def _check_reached(rows: Sequence[Row], options: LoadOptions) -> None:
    for ours, theirs in options.columns.items():
        if "." in theirs and rows and all(_reach(row.data, theirs) is None for row in rows):
            raise rows[0].error(f"--column {ours}={theirs}: no row has a value there.")


def _reach(value: Any, path: str) -> Any:
    """The value at `request.messages.0.text`. A key may hold dots, a cell may spell JSON, and a name maps a list."""
    if not (path := re.sub(r"\[(-?\d+)\]", r".\1", path).strip(".")):
        return value
    value = parse_cell(value)
    head, _, rest = path.partition(".")
    if isinstance(value, list):
        if not re.fullmatch(r"-?\d+", head):
            return [found for item in value if (found := _reach(item, path)) is not None] or None
        return _reach(value[int(head)], rest) if -len(value) <= int(head) < len(value) else None
    keys = [key for key in value if _is_within(path, key)] if isinstance(value, dict) else []
    key = max(keys, key=len, default="")
    return _reach(value[key], path[len(key) :]) if key else None


def _is_within(path: str, outer: str) -> bool:
    return f"{path}.".startswith(f"{outer}.")


def _fields(row: Row, columns: dict[str, str]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Our fields, and the row's other values."""
    data = {}
    for field, name in columns.items():
        try:
            value = row.data[name] if name in row.data else _reach(row.data, name)
            plural = field in ("answer", "reference") and plain_name(name).endswith("s")
            if field in _LISTS or plural or (field in _MAPPINGS and row.cells):
                value = _parsed(value, field)
            elif field == "query" and str(value).startswith(("[{'content'", '[{"content"')):
                value = parse_cell(value)
        except ValueError as error:
            raise row.error(f"{name}: {error}") from None
        if value is not None:
            data[field] = value
    if isinstance(data.get("query"), list):
        data = _conversation(data["query"]) | {key: value for key, value in data.items() if key != "query"}
    if isinstance(data.get("reference"), list):
        data["reference"] = "\n".join(map(str, data["reference"])) or None
    if isinstance(data.get("answer"), list) and len(data["answer"]) == 1:
        (data["answer"],) = data["answer"]
    if isinstance(data.get("id"), str):
        data["id"] = data["id"].strip()
    for field in ("context", "gold"):
        _name_passages(data, field, row)
    # Other tools write [] for "not recorded", where we mean "no source answers this".
    if data.get("gold") == [] and plain_name(columns["gold"]) != "gold":
        del data["gold"]
    return data, _others(row, columns) | _sort_feedback(data, columns)


def _others(row: Row, columns: dict[str, str]) -> dict[str, Any]:
    """The values that no field took. Those in a mapping, such as `metadata`, count as columns."""
    others = {}
    for name, value in row.data.items():
        for key, item in value.items() if isinstance(value, dict) else [("", value)]:
            path = f"{name}.{key}".removesuffix(".")
            taken = any(_is_within(path, column) or _is_within(column, path) for column in columns.values())
            if item is not None and not taken:
                others[path.removeprefix("metadata.")] = item
    return others


def _sort_feedback(data: dict[str, Any], columns: dict[str, str]) -> dict[str, Any]:
    """Keep a note as `feedback`, a reviewer's before a user's. Return what belongs among the tags, such as a rating."""
    others: dict[str, Any] = {}
    for field, writer in (("feedback", data.get("feedback_from", "reviewer")), ("user_feedback", "user")):
        given = data.pop(field, None)
        if isinstance(given, dict):
            others |= {f"{columns[field]}.{key}": value for key, value in given.items()}
            given = dig(given, "comment", "text")
        if isinstance(given, str) and not is_rating(given) and "feedback" not in data:
            data |= {"feedback": given, "feedback_from": writer}
            if len(given.split()) > 2:
                continue
        if given is not None:
            others[columns[field]] = given
    return others


def _parsed(value: Any, field: str) -> Any:
    parsed = parse_cell(value)
    return value if field in PASSAGE_LISTS and isinstance(value, str) and isinstance(parsed, dict) else parsed


def _conversation(turns: list[Any]) -> dict[str, Any]:
    """Ragas' multi-turn form: the last question, the turns before it, and the reply after it."""
    spoken = [
        {"role": role, "content": turn["content"]}
        for turn in turns
        if (role := _ROLES.get(str(dig(turn, "type", "role")))) and turn.get("content")
    ]
    last = max((index for index, turn in enumerate(spoken) if turn["role"] == "user"), default=None)
    if last is None:
        return {"query": turns}
    reply = spoken[-1]["content"] if spoken[last + 1 :] else None
    return {"query": spoken[last]["content"], "history": spoken[:last], "answer": reply}


def _name_passages(data: dict[str, Any], field: str, row: Row) -> None:
    ids = data.pop(f"{field}_ids", None)
    if field not in data:
        return
    passages = from_documents(listed_passages(data[field]))
    if ids and passages:
        ids = listed(ids)
        if len(ids) != len(passages):
            raise row.error(f"{field}: {len(passages)} passages but {len(ids)} ids. Give one id for each.")
        named = [p | {"id": name} if isinstance(p, dict) else p for p, name in zip(passages, ids, strict=True)]
        passages = from_documents(named)
    data[field] = passages


def _with_extras(data: dict[str, Any], others: dict[str, Any], scores: frozenset[str]) -> dict[str, Any]:
    given = data["scores"] if isinstance(data.get("scores"), dict) else {}
    typed = {plain_name(name): value for name, value in others.items() if name in scores} | given
    data["scores"] = {name: number for name, value in typed.items() if (number := typed_number(value)) is not None}
    tags = {
        plain_name(name): value.strip() if isinstance(value, str) else value
        for name, value in others.items()
        if name not in scores or RATED.search(plain_name(name))
        if plain_name(name) not in _INDEX
        if isinstance(value, str | int | float) and len(str(value)) <= LONGEST_TAG
    }
    own = labels(data.get("tags", {}))
    data["tags"] = tags | own if isinstance(own, dict) else own
    return data


def _is_score(name: str, values: list[Any]) -> bool:
    """A column of shares, of which a few may have failed to compute."""
    given = [typed_number(value) for value in values if str(value).strip().lower() not in _NOT_NUMBERS]
    numbers = [number for number in given if number is not None]
    in_range = "score" in plain_name(name) or all(-1 <= number <= 1 for number in numbers)
    return in_range and 2 * len(numbers) >= len(given) and plain_name(name) not in _INDEX
