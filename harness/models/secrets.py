"""Keeps keys out of messages and files."""

import hashlib
import os
import re
from base64 import b64encode
from urllib.parse import parse_qsl, unquote, urlsplit

from harness.config.models import EndpointSettings
from harness.records.errors import RunStopped

_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
_SECRET_PARAMETER = re.compile(f"{_SECRET_NAME.pattern}|AUTH|COOKIE|^SIG|^CODE$", re.IGNORECASE)
_USERINFO = re.compile(r"(?<=://)[^\s/]*@")
_QUERY = re.compile(r"(https?://[^\s?]*)\?[^\s'\"]*")
# Providers echo a wrong key half masked, which no list of known keys would match.
_KEY_SHAPE = re.compile(r"\bsk-[\w*.-]{6,}|(?<=Bearer )[\w.~+/=-]{6,}|(?<=Basic )[\w+/=]{12,}")
_SHORTEST = 6


def public_url(text: str) -> str:
    """The text with the user, password and query of each URL left out."""
    return _QUERY.sub(r"\1", _USERINFO.sub("", text))


def split_login(url: str | None) -> tuple[str | None, dict[str, str]]:
    """The URL without its user and password, and the header that carries them. litellm fails on both together."""
    if url is None or (parts := urlsplit(url)).username is None:
        return url, {}
    login = b64encode(unquote(f"{parts.username}:{parts.password or ''}").encode()).decode()
    return _USERINFO.sub("", url, count=1), {"Authorization": f"Basic {login}"}


def address_digest(settings: EndpointSettings) -> str:
    """Tells endpoints apart, down to a version in a query or header, yet stays the same when a key is replaced."""
    url = _address(settings)
    named = [*parse_qsl(urlsplit(url).query), *settings.headers.items()]
    plain = sorted(pair for pair in named if not _SECRET_PARAMETER.search(pair[0]))
    return hashlib.sha256(repr((public_url(url), plain)).encode()).hexdigest()[:16]


def _address(settings: EndpointSettings) -> str:
    return getattr(settings, "url", None) or settings.api_base or ""


def api_key(settings: EndpointSettings, role: str) -> str | None:
    """The key in the variable that the settings name, if they name one."""
    if settings.api_key_env is None:
        return None
    if key := os.environ.get(settings.api_key_env, "").strip():
        return key
    # What does not look like a variable's name may be the key itself.
    name = settings.api_key_env if settings.api_key_env.isupper() else "that it names"
    raise RunStopped(f"The {role}'s api_key_env is set, but the environment variable {name} is not.")


def scrub(text: str, *endpoints: EndpointSettings) -> str:
    """The text without any key from the environment or from these settings."""
    secrets = {value for name, value in os.environ.items() if _SECRET_NAME.search(name)}
    for endpoint in endpoints:
        url = urlsplit(_address(endpoint))
        secrets |= {os.environ.get(endpoint.api_key_env or "", ""), unquote(url.password or url.username or "")}
        secrets |= {value for _, value in parse_qsl(url.query)}
        secrets |= {value.rpartition(" ")[2] for value in endpoint.headers.values()}
    text = public_url(text)
    for secret in sorted(map(str.strip, secrets), key=len, reverse=True):
        if len(secret) >= _SHORTEST:
            text = text.replace(secret, "***")
    return _KEY_SHAPE.sub("***", text)
