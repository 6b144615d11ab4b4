"""Addresses within a page. assets/address.js reads them."""

from collections.abc import Callable
from functools import lru_cache
from urllib.parse import urlencode

Link = Callable[..., str]
"""`address`, with the case filled in."""


@lru_cache(maxsize=256)
def address(**parts: object) -> str:
    """As in `#case=leave-31&claim=4`. A part that is None is left out."""
    return "#" + urlencode({name: value for name, value in parts.items() if value is not None})
