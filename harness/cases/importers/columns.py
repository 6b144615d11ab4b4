"""One row a case under other names than ours: Ragas, spreadsheets, and the rows that other importers unwrap."""

import unicodedata
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from harness.cases.cells import parse_cell
from harness.cases.names import FIELDS, OURS, plain_name
from harness.cases.native import PASSAGE_LISTS, TEXT_LISTS, labels
from harness.cases.passages import from_documents
from harness.cases.rows import LoadOptions, Row, dig
from harness.config.secrets import SECRET_KEY
from harness.config.validation import suggest
from harness.records.errors import InputError

_LISTS = (*PASSAGE_LISTS, *TEXT_LISTS, "context_ids", "gold_ids", "history", "messages", "variants")
_MAPPINGS = ("tags", "filters", "scores", "citations", "review", "second_review", "model", "prompt", "conflict")
_CHECKED_SPELLING = ("query", "context", "answer", "raw_answer", "reference", "required", "gold", "prompt", "review")
_INDEX = ("", "index", "unnamed_0", "index_level_0")
_ROLES = {"human": "user", "user": "user", "ai": "assistant", "assistant": "assistant"}
_LONGEST_TAG = 200
_NOT_NUMBERS = ("nan", "na", "n/a", "#n/a", "none", "null", "-")


def is_native(row: Row, options: LoadOptions) -> bool:
    """Whether every unknown key of the row is a mistake, because nothing shows it to be another tool's."""
    foreign = any(key not in FIELDS and plain_name(key) in OURS for key in row.data)
    return not (foreign or row.cells or row.columns or options.columns)


def read(rows: Sequence[Row], options: LoadOptions) -> Iterator[Row]:
    """The rows in our names. Other columns become scores if they hold shares, else tags if they are short."""
    extras: dict[str, list[Any]] = {}
    for row in rows:
        for name, value in row.data.items():
            if plain_name(name) not in OURS:
                extras.setdefault(name, []).append(value)
    scores = frozenset(name for name, values in extras.items() if _is_score(name, values))
    mapped = tuple(options.columns.items())
    for row in rows:
        if is_native(row, options):
            yield row
            continue
        try:
            columns = _columns(tuple(row.data), mapped, scores)
        except ValueError as error:
            raise row.error(str(error)) from None
        yield Row(row.place, _fields(row, columns, scores), columns=columns)


@lru_cache(maxsize=64)
def _columns(names: tuple[str, ...], mapped: tuple[tuple[str, str], ...], scores: frozenset[str]) -> dict[str, str]:
    """Each of our fields to the column that holds it."""
    by_plain = {plain_name(name): name for name in names}
    columns = {}
    for ours, theirs in mapped:
        if plain_name(ours) not in OURS:
            raise InputError(f"--column {ours}={theirs}: a case has no field {ours!r}. {suggest(ours, FIELDS)}")
        if (root := theirs.partition(".")[0]) in names:
            by_plain.setdefault(plain_name(theirs), theirs)
        if theirs and plain_name(theirs) not in by_plain:
            raise ValueError(f"there is no column {theirs!r}. {suggest(root, names)}")
        columns[OURS[plain_name(ours)]] = theirs and by_plain[plain_name(theirs)]
    found: dict[str, list[str]] = {}
    for name in names:
        if (field := OURS.get(plain_name(name))) and field not in columns and name not in columns.values():
            found.setdefault(field, []).append(name)
    for field, candidates in found.items():
        if len(candidates) > 1 and field != "id":
            raise ValueError(f"{' and '.join(candidates)} could each be the {field}. Choose: --column {field}=NAME.")
        columns[field] = min(candidates, key=lambda name: plain_name(name) != "id")
    for name in sorted(set(names) - scores - set(columns.values())):
        close = get_close_matches(plain_name(name), OURS, n=1, cutoff=0.88)
        if close and OURS[close[0]] in _CHECKED_SPELLING and OURS[close[0]] not in columns:
            field = OURS[close[0]]
            raise ValueError(f"{name}: did you mean {close[0]!r}? Rename it, or add --column {field}={name}.")
    for field in ("query", "context"):
        if not columns.get(field):
            listed = ", ".join(repr(name[:40]) for name in names[:20])
            raise ValueError(f"no column for the {field} among {listed}. Name it with --column {field}=NAME.")
    return {field: name for field, name in columns.items() if name}


def _fields(row: Row, columns: dict[str, str], scores: frozenset[str]) -> dict[str, Any]:
    data = {}
    for field, name in columns.items():
        value = row.data[name] if name in row.data else dig(row.data, name)
        try:
            if field in _LISTS or plain_name(name) == "ground_truths" or (field in _MAPPINGS and row.cells):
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
    if isinstance(data.get("id"), str):
        data["id"] = data["id"].strip()
    for field in ("context", "gold"):
        _name_passages(data, field, row)
    # Other tools write [] for "not recorded", where we mean "no source answers this".
    if data.get("gold") == [] and plain_name(columns["gold"]) != "gold":
        del data["gold"]
    others = {name: value for name, value in row.data.items() if name not in columns.values() and value is not None}
    return _with_extras(data, others, scores)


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
    passages = from_documents(data[field] if isinstance(data[field], list) else [data[field]])
    if ids and passages:
        ids = ids if isinstance(ids, list) else [ids]
        if len(ids) != len(passages):
            raise row.error(f"{field}: {len(passages)} passages but {len(ids)} ids. Give one id for each.")
        passages = from_documents(
            p | {"id": i} if isinstance(p, dict) else p for p, i in zip(passages, ids, strict=True)
        )
    data[field] = passages


def _with_extras(data: dict[str, Any], others: dict[str, Any], scores: frozenset[str]) -> dict[str, Any]:
    given = data["scores"] if isinstance(data.get("scores"), dict) else {}
    numbers = {plain_name(n): _number(value) for n, value in others.items() if n in scores}
    data["scores"] = {n: v for n, v in (numbers | {n: _number(v) for n, v in given.items()}).items() if v is not None}
    tags = {
        plain_name(name): value.strip() if isinstance(value, str) else value
        for name, value in others.items()
        if name not in scores and plain_name(name) not in _INDEX and not SECRET_KEY.search(plain_name(name))
        if isinstance(value, str | int | float) and len(str(value)) <= _LONGEST_TAG
    }
    own = labels(data.get("tags", {}))
    data["tags"] = tags | own if isinstance(own, dict) else own
    return data


def _number(value: Any) -> float | None:
    text = unicodedata.normalize("NFKC", str(value)).strip().replace(",", ".")
    try:
        number = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        return None
    return number if abs(number) < float("inf") else None


def _is_score(name: str, values: list[Any]) -> bool:
    """A column of shares, of which a few may have failed to compute."""
    given = [_number(value) for value in values if str(value).strip().lower() not in _NOT_NUMBERS]
    numbers = [number for number in given if number is not None]
    in_range = "score" in plain_name(name) or all(0 <= number <= 1 for number in numbers)
    return in_range and 2 * len(numbers) >= len(given) and plain_name(name) not in _INDEX
