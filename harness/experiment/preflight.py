"""Finds what would fail a run before any model is loaded or called."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from harness.config.settings import Arm
from harness.experiment.cluster import require_ray
from harness.models.hub import Models
from harness.models.weights import require_local
from harness.records.case import Case
from harness.records.errors import InputError

Job = Literal["score", "diagnose", "sweep", "calibrate"]


def generates(job: Job) -> bool:
    """Whether a job calls the generator."""
    return job in ("diagnose", "sweep")


def preflight(job: Job, cases: Sequence[Case], arms: Sequence[Arm]) -> None:
    """Raise `InputError` for a case with no usable generator, or a judge that cannot be loaded."""
    settings = arms[0].settings
    models = Models(settings.budget)
    if repeated := [name for name, count in Counter(case.id for case in cases).items() if count > 1]:
        raise InputError(f"Two cases have the id {repeated[0]!r}. Give each its own.")
    first_with = {case.model: case for case in reversed(cases)} if generates(job) else {}
    for arm in arms:
        for spec, case in first_with.items():
            try:
                models.generator(arm.settings.generator, spec)
            except InputError as error:
                if arm.settings.generator.function:
                    raise
                raise InputError(f"Case {case.id!r}: {error}") from None
    if settings.judge.kind == "local":
        require_local("The default judge", "Or judge with a hosted model: judge=llm judge.model=openai/gpt-4o-mini")
    if settings.executor.kind == "ray":
        require_ray()
