"""Carries users' text through Hydra unchanged, as a word of hex digits.

Hydra refuses accents and most signs in an override, reads `1.10` as 1.1, and takes `${` and `???` for its own.
"""

import re
from typing import Any

HIDDEN = re.compile(r"_x([0-9a-f]*)x_")


def hidden(text: object) -> str:
    return f"_x{str(text).encode(errors='surrogatepass').hex()}x_"


def revealed(value: Any) -> Any:
    """`value` with each such word as its text again."""
    if isinstance(value, dict):
        return {revealed(str(key)): revealed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [revealed(item) for item in value]
    if isinstance(value, str):
        return HIDDEN.sub(lambda word: bytes.fromhex(word[1]).decode(errors="surrogatepass"), value)
    return value
