"""Keeps keys out of messages and files."""

import os
import re
from urllib.parse import parse_qsl, unquote, urlsplit

from harness.config.models import EndpointSettings
from harness.records.errors import RunStopped

_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
_USERINFO = re.compile(r"(?<=://)[^\s/]*@")
_QUERY = re.compile(r"(https?://[^\s?]*)\?[^\s'\"]*")
# Providers echo a wrong key half masked, which no list of known keys would match.
_KEY_SHAPE = re.compile(r"\bsk-[\w*.-]{6,}|(?<=Bearer )[\w.~+/=-]{6,}|(?<=Basic )[\w+/=]{12,}")
_SHORTEST = 6


def public_url(text: str) -> str:
    """The text with the user, password and query of each URL left out."""
    return _QUERY.sub(r"\1", _USERINFO.sub("", text))


def api_key(settings: EndpointSettings, role: str) -> str | None:
    """The key in the variable that the settings name, if they name one."""
    if settings.api_key_env is None:
        return None
    if key := os.environ.get(settings.api_key_env, "").strip():
        return key
    raise RunStopped(
        f"{role}.api_key_env names the environment variable {scrub(settings.api_key_env)}, which is not set."
    )


def scrub(text: str, *endpoints: EndpointSettings) -> str:
    """The text without any key from the environment or from these settings."""
    secrets = {value for name, value in os.environ.items() if _SECRET_NAME.search(name)}
    for endpoint in endpoints:
        url = urlsplit(endpoint.api_base or getattr(endpoint, "url", None) or "")
        secrets |= {os.environ.get(endpoint.api_key_env or "", ""), unquote(url.password or url.username or "")}
        secrets |= {value for _, value in parse_qsl(url.query)}
        secrets |= {value.rpartition(" ")[2] for value in endpoint.headers.values()}
    text = public_url(text)
    for secret in sorted(map(str.strip, secrets), key=len, reverse=True):
        if len(secret) >= _SHORTEST:
            text = text.replace(secret, "***")
    return _KEY_SHAPE.sub("***", text)
