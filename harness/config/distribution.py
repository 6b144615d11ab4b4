"""The name under which harness is installed, its version, and its optional extras."""

import importlib.util

from harness.records.errors import InputError

NAME = "harness-rag"
"""On PyPI, `harness` is somebody else's package. Ours is not published, so no message installs either by name."""

EXTRAS = {"local": ("torch", "transformers"), "ray": ("ray",)}


def version() -> str:
    from importlib import metadata  # Slow to import, and most commands do not need it.

    return metadata.version(NAME)


def require_extra(extra: str, user: str, otherwise: str = "") -> None:
    """Say how to install the extra that `user` needs, if it is missing. Imports nothing."""
    packages = EXTRAS[extra]
    if not all(map(importlib.util.find_spec, packages)):
        raise InputError(
            f'{user} needs {" and ".join(packages)}. In a checkout of harness, run: pip install ".[{extra}]". '
            f"Anywhere else: pip install {' '.join(packages)}. {otherwise}".strip()
        )
