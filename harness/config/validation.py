"""Turns validation failures into messages that name the field and the likely fix."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import AfterValidator, BaseModel, ValidationError

FieldPath = Sequence[str | int]

_PROBLEMS = {
    "missing": "is missing",
    "string_type": "must be text. In YAML, quote text that holds ': ' or starts with a bracket",
    "tuple_type": "must be a list",
    "dict_type": "must be a mapping of keys to values",
    "model_type": "must be a mapping of keys to values",
}


def _compiles(pattern: str) -> str:
    if "\b" in pattern:
        raise ValueError(r"holds a backspace, which is what \b means in double quotes. Put it in single quotes")
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"is not a regular expression ({error})") from None
    return pattern


Pattern = Annotated[str, AfterValidator(_compiles)]
"""A setting that holds a regular expression."""


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the closest known name, or lists them."""
    names = list(known)
    if close := get_close_matches(word.lower(), names, n=1, cutoff=0.65):
        return f"Did you mean {close[0]!r}?"
    return f"Choose from: {', '.join(names[:30])}{', ...' if len(names) > 30 else ''}." if names else ""


def field_type(model: type[BaseModel], location: FieldPath) -> Any:
    """The annotation found at `location`, without its `| None`. None if there is no such field."""
    kind: Any = model
    for step in location:
        if get_origin(kind) in (tuple, list, dict):
            kind = get_args(kind)[get_origin(kind) is dict]
        elif step in _fields(kind):
            kind = _fields(kind)[str(step)].annotation
        else:
            return None
        while get_origin(kind) in (Union, UnionType, Annotated):
            kind = next(option for option in get_args(kind) if option is not NoneType)
    return kind


def problems(error: ValidationError, model: type[BaseModel]) -> Iterator[tuple[FieldPath, str]]:
    """Each fault's location and message. Values are not echoed: one may be a key."""
    for fault in error.errors(include_url=False):
        location = fault["loc"]
        if fault["type"] == "extra_forbidden":
            problem = f"unknown key. {_likely_key(model, location)}"
        else:
            problem = _PROBLEMS.get(fault["type"], fault["msg"].removeprefix("Value error, "))
            problem += "" if problem.endswith((".", "?")) else "."
        name = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in location).lstrip(".")
        yield location, f"{name}: {problem}" if name else problem


def _fields(kind: Any) -> dict[str, Any]:
    return kind.model_fields if isinstance(kind, type) and issubclass(kind, BaseModel) else {}


def _likely_key(model: type[BaseModel], location: FieldPath) -> str:
    key, siblings = str(location[-1]), _fields(field_type(model, location[:-1]))
    sections = [name for name in _fields(model) if key in _fields(field_type(model, [name]))]
    if sections and len(location) == 1:
        return f"Did you mean {' or '.join(f'{name}.{key}' for name in sections)}?"
    return suggest(key, siblings)
