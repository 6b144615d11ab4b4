"""Has Hydra parse an override, with the text in it hidden so that it arrives as typed."""

import json
import re
from itertools import islice
from pathlib import Path
from typing import Any, get_origin

from harness.config.hiding import hidden, revealed
from harness.config.settings import Settings
from harness.config.text import scalar
from harness.config.validation import field_type
from harness.records.errors import InputError

_MAX_CHOICES = 1000
_FUNCTION = re.compile(r"(range|glob|sort|shuffle|interval)\(.*\)")
_QUOTED = r"""(?P<quote>['"])(?P<quoted>(?:\\.|(?!(?P=quote))[^\\])*\\?)(?P=quote)"""
_BRACKETED = r"\{[^{}]*\}|\[[^\[\]]*\]|\([^()]*\)"
_VALUE = re.compile(rf"{_QUOTED}(?=\s*(,|$))|(?![\s,])(\\,|{_BRACKETED}|[^,])+", re.DOTALL)
"""One of the values that commas divide. Its brackets are text."""
_ITEM = re.compile(rf"(?<![^\s\[{{,:]){_QUOTED}(?=\s*[\]}},:])|(?![\s,])(\\,|[^\[\]{{}},:])+", re.DOTALL)
"""The text between the brackets, commas and colons of a list or mapping."""
_JSON_ESCAPE = re.compile(r'\\["\\nrt]|(\\u[0-9a-fA-F]{4})+')
r"""Not \b and \f, which in a pattern are no backspace and form feed."""
_LAST_COMMA = re.compile(r",\s*(?=[\]}]|$)")


def parse_override(override: str) -> tuple[tuple[str, ...], tuple[Any, ...]]:
    """The path of the setting in `key=value`, and its value or the several that a sweep gives it."""
    key, equals, text = override.partition("=")
    if key.startswith("~"):
        key, equals, text = key[1:], "=", "null"
    key = key.lstrip("+").strip()
    if not equals or not key or key.startswith("-"):
        raise InputError(f"{key!r} is not an override. Write key=value, as in judge=llm.")
    path = tuple(key.split("."))
    return path, _values(key, field_type(Settings, path), text.strip())


def _values(key: str, kind: Any, text: str) -> tuple[Any, ...]:
    if _FUNCTION.fullmatch(text):
        return _parsed(text, f"{key}: cannot expand {text}. List the values, as in a,b or range(0,1,0.5).")
    if text.startswith("choice(") and text.endswith(")"):
        return _values(key, kind, text[len("choice(") : -1])
    if text.startswith(("[", "{")) and kind not in (str, Path):
        return _parsed(
            _ITEM.sub(_hidden_item, text),
            f"{key}: cannot read this list or mapping. Close each bracket, and quote any item that holds a bracket,"
            " a brace or a comma: ['[A-Z]{2}', 'b'].",
        )
    words = _VALUE.sub(_hidden_value, text)
    if get_origin(kind) in (tuple, list) and words != "null":
        words = f"[{words}]"
    return _parsed(words, rf"{key}: a comma has no value before it. Write one that is part of a value as \,")


def _parsed(words: str, problem: str) -> tuple[Any, ...]:
    from hydra.core.override_parser.overrides_parser import OverridesParser
    from hydra.errors import HydraException

    try:
        override = OverridesParser.create().parse_override(f"key={_LAST_COMMA.sub('', words)}")
        values = islice(override.sweep_iterator(), _MAX_CHOICES) if override.is_sweep_override() else [override.value()]
        if found := tuple(map(revealed, values)):
            return found
    except (HydraException, RecursionError):
        pass
    raise InputError(problem)


def _hidden_value(found: re.Match[str]) -> str:
    if quote := found["quote"]:
        return str(hidden(found["quoted"].replace(f"\\{quote}", quote)))
    text = found[0].rstrip()
    value = scalar(text.replace("\\,", ","))
    word = hidden(value) if isinstance(value, str) else json.dumps(value)
    return f"{word}{found[0][len(text) :]}"


def _hidden_item(found: re.Match[str]) -> str:
    if found["quote"] == '"':
        return str(hidden(_JSON_ESCAPE.sub(lambda escape: json.loads(f'"{escape[0]}"'), found["quoted"])))
    return _hidden_value(found)
