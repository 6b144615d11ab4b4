"""Has Hydra parse an override. Its grammar refuses or changes most text, so each piece of text is hidden first."""

import json
import re
from itertools import islice
from pathlib import Path
from typing import Any, get_origin

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.errors import HydraException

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


def parse_override(override: str) -> tuple[str, list[Any]]:
    """The key in `key=value`, and its value or the several that a sweep gives it."""
    if not isinstance(override, str):
        raise InputError('Give each override as a string of its own, as in "judge=llm", "sampling.repeats=3".')
    key, equals, text = override.partition("=")
    if key.startswith("~"):
        return key[1:], [None]
    key, text = key.lstrip("+").strip(), text.strip()
    if not equals or not key or key.startswith("-"):
        raise InputError(f"{key!r} is not an override. Write key=value, as in judge=llm.")
    if text.startswith("choice(") and text.endswith(")"):
        text = text[len("choice(") : -1]

    kind = field_type(Settings, key.split("."))
    if _FUNCTION.fullmatch(text):
        words, problem = text, f"cannot expand {text}. List the values, as in a,b or range(0,1,0.5)."
    elif text.startswith(("[", "{")) and kind not in (str, Path):
        words = _ITEM.sub(_hidden_item, text)
        problem = (
            "cannot read this list or mapping. Close each bracket, and quote any item that holds a bracket, a brace"
            " or a comma: ['[A-Z]{2}', 'b']."
        )
    else:
        words = _VALUE.sub(_hidden_value, text)
        words = f"[{words}]" if get_origin(kind) is tuple and words != "null" else words
        problem = r"a comma has no value before it. Write one that is part of a value as \,"
    if values := _parsed(words):
        return key, values
    raise InputError(f"{key}: {problem}")


def _parsed(words: str) -> list[Any]:
    try:
        override = OverridesParser.create().parse_override(f"key={_LAST_COMMA.sub('', words)}")
        values = islice(override.sweep_iterator(), _MAX_CHOICES) if override.is_sweep_override() else [override.value()]
        return [revealed(value) for value in values]
    except (HydraException, RecursionError):
        return []


def _hidden_value(found: re.Match[str]) -> str:
    if quote := found["quote"]:
        return hidden(found["quoted"].replace(f"\\{quote}", quote))
    text = found[0].rstrip()
    value = scalar(text.replace("\\,", ","))
    word = hidden(value) if isinstance(value, str) else json.dumps(value)
    return word + found[0][len(text) :]


def _hidden_item(found: re.Match[str]) -> str:
    if found["quote"] == '"':
        return hidden(_JSON_ESCAPE.sub(lambda escape: json.loads(f'"{escape[0]}"'), found["quoted"]))
    return _hidden_value(found)
