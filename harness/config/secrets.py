"""Keeps credentials out of whatever is stored."""

import re
import shlex
from collections.abc import Iterable
from typing import Any

SECRET_KEY = re.compile(r"(^|[_-])(api_?key|token|secret|password|authorization|headers)$", re.IGNORECASE)
_URL = re.compile(r"(?P<scheme>^[\w+.-]+://)(?P<login>.*@)?(?P<rest>[^?#]*)(?P<query>[?#].*)?", re.DOTALL)
_TYPED_SECRET = re.compile(r"(\bheaders\b[^=:]*[=:]|\bapi_key_env\W+(?=\w*[a-z])).*", re.DOTALL)


def masked(value: Any, secret: bool = False) -> Any:
    """JSON values with keys, headers, and the login and query of each URL replaced by stars."""
    if isinstance(value, dict):
        return {key: masked(item, secret or _is_secret(key, item)) for key, item in value.items()}
    if isinstance(value, list):
        return [masked(item, secret) for item in value]
    if secret and value is not None:
        return "***"
    if isinstance(value, str) and (url := _URL.fullmatch(value)):
        return f"{url['scheme']}{'***@' if url['login'] else ''}{url['rest']}{'?***' if url['query'] else ''}"
    return value


def command_line(words: Iterable[str]) -> str:
    """A harness command as it may be stored: without the values of headers, or a key typed as a variable's name."""
    command = shlex.join(["harness", *(_TYPED_SECRET.sub(r"\1***", word) for word in words)])
    return command.encode(errors="replace").decode()  # A file's name need not be Unicode.


def _is_secret(key: str, value: Any) -> bool:
    # What does not look like a variable's name may be the key itself.
    return bool(SECRET_KEY.search(key)) or (key == "api_key_env" and not str(value).isupper())
