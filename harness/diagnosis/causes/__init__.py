"""The causes. Every `Cause` in a module of this package is found, so a new one takes one file."""

import pkgutil
from functools import cache
from importlib import import_module

from harness.diagnosis.cause import Cause

_NO_CAUSE = {
    "judge_error": "The judge and the review disagree",
    "no_fault": "No fault found",
    "inconclusive": "The evidence does not decide the cause",
}


@cache
def causes() -> dict[str, Cause]:
    """Every cause by its name, in the order of their ranks."""
    modules = (import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__))
    found = [value for module in modules for value in vars(module).values() if isinstance(value, Cause)]
    return {cause.name: cause for cause in sorted(found, key=lambda cause: cause.rank)}


def title(name: str) -> str:
    """A cause in plain words. One that this release does not know keeps its name."""
    cause = causes().get(name)
    return cause.title if cause else _NO_CAUSE.get(name, name.replace("_", " ").capitalize())
