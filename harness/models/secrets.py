"""The credentials of an endpoint."""

import hashlib
import os
from urllib.parse import parse_qsl, urlsplit

from harness.config.models import EndpointSettings
from harness.config.secrets import MAY_BE_SECRET, basic_auth, is_variable_name, login, public_url
from harness.records.errors import RunStopped


def split_login(url: str | None) -> tuple[str | None, dict[str, str]]:
    """The URL without its user and password, and the header that carries them. litellm fails on both together."""
    if url is None or (typed := login(url)) is None:
        return url, {}
    return url.replace(f"{typed}@", "", 1), {"Authorization": f"Basic {basic_auth(typed)}"}


def address_digest(settings: EndpointSettings) -> str:
    """Tells endpoints apart, down to a version in a query or header, yet stays the same when a key is replaced."""
    url = getattr(settings, "url", None) or settings.api_base or ""
    named = [*parse_qsl(urlsplit(url).query), *settings.headers.items()]
    plain = sorted(pair for pair in named if not MAY_BE_SECRET.search(pair[0]))
    return hashlib.sha256(repr((public_url(url), plain)).encode()).hexdigest()[:16]


def api_key(settings: EndpointSettings, role: str) -> str | None:
    """The key in the variable that the settings name, if they name one."""
    if settings.api_key_env is None:
        return None
    if key := os.environ.get(settings.api_key_env, "").strip():
        return key
    if is_variable_name(settings.api_key_env):
        raise RunStopped(
            f"The {role}'s api_key_env is set, but the environment variable {settings.api_key_env} is not."
        )
    raise RunStopped(f"The {role}'s api_key_env names no environment variable. Give the variable's name, not the key.")
