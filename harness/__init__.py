"""Find out why a RAG answer was wrong."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from harness.api import Results, calibrate, compare, diagnose, estimate, gate, load, open_run, score, sweep
    from harness.records.case import Case
    from harness.records.errors import HarnessError, InputError

__all__ = [
    "Case",
    "HarnessError",
    "InputError",
    "Results",
    "calibrate",
    "compare",
    "diagnose",
    "estimate",
    "gate",
    "load",
    "open_run",
    "score",
    "sweep",
]


def __getattr__(name: str) -> Any:
    # On first use, so that `harness --help` and a single part imported alone stay quick.
    if name not in __all__:
        raise AttributeError(f"module 'harness' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module("harness.records.errors" if name.endswith("Error") else "harness.api"), name)


def __dir__() -> list[str]:
    return __all__
