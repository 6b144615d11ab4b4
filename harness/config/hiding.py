"""Carries users' text through Hydra unchanged, as a word of hex digits.

Hydra refuses accents and most signs in an override, reads `1.10` as 1.1, and takes `${` and `???` for its own.
"""

import re
from collections.abc import Callable
from typing import Any

_HIDDEN = re.compile(r"_x([0-9a-f]*)x_")


def hidden(value: Any) -> Any:
    """`value` with each text in it as such a word."""
    return _each_text(value, lambda text: f"_x{text.encode(errors='surrogatepass').hex()}x_")


def revealed(value: Any) -> Any:
    """`value` with each such word as its text again."""
    return _each_text(value, lambda text: _HIDDEN.sub(_text, text), keys=True)


def _each_text(value: Any, change: Callable[[str], str], keys: bool = False) -> Any:
    """`value` with `change` made to every text in its lists and mappings."""
    if isinstance(value, dict):
        return {change(str(key)) if keys else key: _each_text(item, change, keys) for key, item in value.items()}
    if isinstance(value, list):
        return [_each_text(item, change, keys) for item in value]
    return change(value) if isinstance(value, str) else value


def _text(word: re.Match[str]) -> str:
    return bytes.fromhex(word[1]).decode(errors="surrogatepass")
