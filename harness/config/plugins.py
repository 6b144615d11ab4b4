"""Finds the user's own code, which only config can name."""

import os
import pkgutil
import sys
from typing import Any

from harness.records.errors import InputError


def load_plugin(name: str, setting: str) -> Any:
    """The object `module:attribute`, looked for in installed packages and then the working folder."""
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        return pkgutil.resolve_name(name)
    except (Exception, SystemExit) as error:
        advice = "" if ":" in name else " Write it as module:name."
        raise InputError(f"{setting}: cannot load {name!r} ({type(error).__name__}: {error}).{advice}") from error
