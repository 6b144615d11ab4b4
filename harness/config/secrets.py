"""Keeps credentials out of every file and message, by their name, their shape and their value.

A message loses whatever may be secret. A user's text loses only what surely is, and keeps its length, so that spans
still line up. Values come from the environment and from the settings, which `remember` notes for the whole process.
"""

import hashlib
import json
import os
import re
import shlex
from base64 import b64encode
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import parse_qsl, quote, unquote

if TYPE_CHECKING:  # `harness --help` imports this module, and must not wait for pydantic.
    from harness.records.base import Record
    from harness.records.case import Case

_R = TypeVar("_R", bound="Record")

_SECRET_NAME = re.compile(
    r"(^|_)((api|access|secret|private)_?key(_id)?|token|secrets?|pass(word|wd|phrase)|pwd|credentials?|cookies?"
    r"|auth(orization)?|bearer|jwt|dsn|connection_string|headers)(_?\d+|_(value|header|prod|dev|test))?$"
)
_KEY_NAME = re.compile(r"(?P<what>[a-z\d]+)_key(_?\d+)?$")
_NO_CREDENTIAL = "answer cache case doc document foreign group issue object partition primary project row sort ticket"
MAY_BE_SECRET = re.compile(
    r"KEY(?!WORD)|TOKEN|SECRET|PASSW|CREDENTIAL|AUTH(?!OR(?!IZ))|COOKIE|^SIG|SIGNATURE|^CODE$", re.IGNORECASE
)
"""The names of variables, headers and query parameters whose values are treated as keys."""
_NUMBER = re.compile(r"[\d.,]{1,7}|true|false", re.I)
_VARIABLE = re.compile(r"([A-Z]{0,16}\d{0,4}[A-Z]?(_|$))+")

# A password that was not percent-encoded may hold / ? or #, so after a colon that starts no port, go to the last @.
_LOGIN = re.compile(
    r"(?<=://)(?:(?![^\s/?#@:]*(?:\.[\w-]+|localhost):\d+[/?#]|\[)[^\s/?#@:]*:\S{0,512}(?<!/)|[^\s/?#]*)@"
)
_QUERY = re.compile(r"(https?://[^\s?]{0,2048})\?[^\s'\"]*")
_URL = re.compile(r"[\w+.-]+://\S+")
_URL_FIELD = re.compile(r'(?<=[:,\[{]")[\w+.-]+://[^\s"\\]+(?=")')
_PARAMETER = re.compile(r"(?<=[?&;])([\w.-]+)=([^&;#\s]+)")

_PREFIXES = "sk- sk_live_ gsk_ hf_ xai- pplx- nvapi- lsv2_ ghp_ github_pat_ glpat- xoxb- xoxp- AIza AKIA eyJ".split()  # noqa: SIM905
_KEY = re.compile(
    rf"(?:(?<![A-Za-z\d-])|(?<=\\[nt]))(?:{'|'.join(_PREFIXES)})(?=[\w-]*\d)(?=[\w-]*[A-Za-z\d]{{16}})"
    r"(?:(?<!eyJ)[\w-]+|[\w-]+\.eyJ[\w-]+\.[\w-]*)",  # All JSON in base64 starts so; a JWT has two such parts.
    re.ASCII,
)
# Providers echo a wrong key half masked, which no known value would match.
_LIKELY_KEY = re.compile(
    r"\bsk-[\w*.-]{6,}|(?<=Bearer )(?![a-z]+\b(?![-.]\w))[\w.~+/=-]{6,}|(?<=Basic )(?![a-z]+\b)[\w+/=]{12,}"
    r"|(?i:(?<=password=)|(?<=accountkey=))[^\s;&'\"]+|-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*"
)
_TYPED_HEADERS = re.compile(r"(\bheaders\b[^=:]*[=:]).*", re.DOTALL)
_ERROR_FIELD = re.compile(r'"(?:error|raw_reply)":("(?:[^"\\]++|\\.)*+")')
_SHORTEST, _SHORTEST_IN_TEXT, _SHORTEST_SIGNATURE = 6, 12, 16

_in_messages: set[str] = set()
_in_text: set[str] = set()


def remember(settings: Any = None) -> None:
    """Note the secrets in the environment, and in some settings, given as JSON values."""
    named = {name: value for name, value in os.environ.items() if MAY_BE_SECRET.search(name)}
    variables = ((value, _names_a_secret(name)) for name, value in named.items() if not os.path.exists(value))
    for value, sure in (*variables, *_values(settings)):
        for form in {value.strip(), unquote(value).strip(), quote(value.strip(), safe="")}:
            if len(form) >= _SHORTEST:
                _in_messages.add(form)
            if sure and len(form) >= _SHORTEST_IN_TEXT and not re.fullmatch(r"[A-Za-z][a-z]*|.*(\s|://).*", form, re.S):
                _in_text.add(json.dumps(form, ensure_ascii=False)[1:-1])


def scrub(message: str) -> str:
    """A message without any key, nor the login and query of any URL."""
    remember()
    message = public_url(message)
    for secret in sorted(_in_messages, key=len, reverse=True):
        message = message.replace(secret, "***")
    return _LIKELY_KEY.sub("***", _KEY.sub("***", message))


def scrubbed_json(record: "Record") -> str:
    """A record as it may be stored."""
    return _scrub_json(record.model_dump_json())


def scrubbed(record: _R) -> _R:
    """The record itself, if it holds no secret."""
    text = record.model_dump_json()
    return record if (clean := _scrub_json(text)) == text else record.model_validate_json(clean)


def scrubbed_case(case: "Case") -> "Case":
    """A case without its secret tags. A secret filter stays, as stars: without it a search would find too much."""
    tags = {name: value for name, value in case.tags.items() if not is_secret(name, value)}
    filters = {name: "***" if is_secret(name, value, keys=False) else value for name, value in case.filters.items()}
    if (tags, filters) != (case.tags, case.filters):
        case = case.model_copy(update={"tags": tags, "filters": filters})
    return scrubbed(case)


def is_secret(name: str, value: object, *, keys: bool = True) -> bool:
    """Whether a column or piece of metadata holds a credential. With `keys`, most names that end in "key" count."""
    text = str(value).strip()
    if _names_a_secret(name, keys):
        return "pass" in name.lower() or not _NUMBER.fullmatch(text)
    shaped = _KEY.search(text) or _LIKELY_KEY.search(text) or any(_in_url(url) for url in _URL.findall(text))
    return bool(shaped) or any(secret in text for secret in _in_text)


def is_variable_name(word: str) -> bool:
    """What `api_key_env` holds may be the key itself, if it does not look like the name of a variable."""
    return word in os.environ or (bool(_VARIABLE.fullmatch(word)) and word not in os.environ.values())


def masked(value: Any, secret: bool = False) -> Any:
    """Settings as JSON values, with keys, headers, and the login and query of each URL replaced by stars."""
    if isinstance(value, dict):
        return {key: masked(item, secret or _is_secret_setting(key, item)) for key, item in value.items()}
    if isinstance(value, list):
        return [masked(item, secret) for item in value]
    if secret and value is not None:
        return "***"
    if isinstance(value, str) and _URL.match(value):
        return re.sub(r"[?#].*", "?***", _LOGIN.sub("***@", value), flags=re.DOTALL)
    return _without_keys(value) if isinstance(value, str) else value


def public_url(text: str) -> str:
    """The text with the login and query of each URL left out."""
    return _QUERY.sub(r"\1", _LOGIN.sub("", text))


def login(url: str) -> str | None:
    """The `user:password` of a URL, as typed."""
    found = _LOGIN.search(url)
    return found[0][:-1] if found else None


def basic_auth(login: str) -> str:
    """A login as the Authorization header carries it."""
    user, _, password = login.partition(":")
    return b64encode(unquote(f"{user}:{password}").encode()).decode()


def command_line(words: Iterable[str]) -> str:
    """A harness command without the values of headers. `scrub` does the rest, once the settings are known."""
    command = shlex.join(["harness", *(_TYPED_HEADERS.sub(r"\1***", word) for word in words)])
    return command.encode(errors="replace").decode()  # A file's name need not be Unicode.


def _names_a_secret(name: str, keys: bool = True) -> bool:
    words = re.sub(r"[\W_]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)).strip("_").lower()
    key = _KEY_NAME.search(words) if keys else None
    return bool(_SECRET_NAME.search(words) or (key and key["what"] not in _NO_CREDENTIAL.split()))


def _is_secret_setting(name: str, value: Any) -> bool:
    if name == "api_key_env":
        return not is_variable_name(str(value))
    return name == "headers"


def _values(settings: Any) -> Iterator[tuple[str, bool]]:
    """Each value that may be secret, and whether it surely is."""
    for name, value in settings.items() if isinstance(settings, dict) else ():
        if name == "headers" and isinstance(value, dict):
            for header, text in value.items():
                parts = (part.strip().rpartition(" ")[2] for part in re.split("[;,]", str(text)))
                pieces = (piece for part in parts for piece in (part, part.partition("=")[2].strip('"')))
                yield from ((piece, bool(MAY_BE_SECRET.search(header))) for piece in pieces)
        elif name == "api_key_env" and isinstance(value, str):
            yield os.environ.get(value, "") if is_variable_name(value) else value, True
        elif isinstance(value, str) and _URL.match(value):
            yield from ((secret, True) for secret in _in_url(value))
            yield from ((text, False) for _, text in parse_qsl(value.partition("?")[2]))
            if typed := login(value):
                yield from ((basic_auth(typed), True), (typed, True))
        else:
            yield from _values(value)


def _in_url(url: str) -> list[str]:
    """Its password, and the parameters that sign or authorise it."""
    secrets = [
        value for name, value in _PARAMETER.findall(url) if MAY_BE_SECRET.search(name) and len(value) >= _SHORTEST
    ]
    return [secret for secret in ((login(url) or "").partition(":")[2], *secrets) if secret]


def _scrub_json(text: str) -> str:
    # Other fields may repeat an error. The longest goes first, since one error may hold another.
    for quoted in sorted(set(_ERROR_FIELD.findall(text)), key=len, reverse=True):
        if (clean := scrub(message := json.loads(quoted))) != message:
            text = text.replace(quoted[1:-1], json.dumps(clean)[1:-1])
    # A URL in running text is more often a manual's example, so only a field that is all URL is taken for a real one.
    if "://" in text:
        text = _URL_FIELD.sub(lambda url: _unsigned(url[0]), text)
    return _without_keys(text)


def _unsigned(url: str) -> str:
    """The URL may be an id, so a signature leaves a digest that keeps it apart from others."""

    def parameter(found: re.Match[str]) -> str:
        name, value = found.groups()
        if len(value) < _SHORTEST_SIGNATURE or value.startswith("*") or not MAY_BE_SECRET.search(name):
            return found[0]
        return f"{name}={hashlib.sha256(value.encode()).hexdigest()[:6]:*>{len(value)}}"

    if typed := login(url):
        user, colon, password = typed.partition(":")
        url = url.replace(typed, user + colon + "*" * len(password), 1)
    return _PARAMETER.sub(parameter, url)


def _without_keys(text: str) -> str:
    shaped = _KEY.findall(text) if any(prefix in text for prefix in _PREFIXES) else []
    for secret in sorted([*_in_text, *shaped], key=len, reverse=True):
        text = text.replace(secret, "*" * len(secret))
    return text
