"""Finds what would fail a run before any model is loaded or called."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from harness.config.distribution import require_extra
from harness.config.plugins import load_plugin
from harness.config.settings import Arm
from harness.experiment.default_judge import candidate
from harness.experiment.retrieval.supply import check_retrieval
from harness.models.hub import CASE_PROVIDERS, Models
from harness.models.weights import require_local
from harness.records.case import Case
from harness.records.errors import InputError

Job = Literal["score", "diagnose", "sweep", "calibrate"]


def generates(job: Job) -> bool:
    """Whether a job calls the generator."""
    return job in ("diagnose", "sweep")


def preflight(job: Job, cases: Sequence[Case], arms: Sequence[Arm]) -> None:
    """Raise `InputError` for cases that the job cannot use, or a model, plugin or corpus that is not there."""
    settings = arms[0].settings
    models = Models(settings.budget)
    if repeated := [name for name, count in Counter(case.id for case in cases).items() if count > 1]:
        raise InputError(f"Two cases have the id {repeated[0]!r}. Give each its own.")
    if job == "score" and all(case.answer is None for case in cases):
        raise InputError("No case has an `answer` to score. Add one, or have `harness diagnose` generate it.")
    if len({arm.settings.prompt for arm in arms}) > 1 and (settings.generator.function or settings.generator.url):
        raise InputError(
            "prompt cannot be swept: your pipeline builds its own. Sweep generator.function or generator.url."
        )
    if generates(job):
        check_retrieval(job, cases, arms, models)
        for kind in settings.variants.kinds:
            if ":" in kind:
                load_plugin(kind, "variants.kinds")
    first_with = {case.model: case for case in reversed(cases)} if generates(job) else {}
    for arm in arms:
        for spec, case in first_with.items():
            try:
                models.generator(arm.settings.generator, spec)
            except InputError as error:
                if arm.settings.generator.function:
                    raise
                raise InputError(f"Case {case.id!r}: {error}") from None
    if ":" in settings.judge.kind:
        load_plugin(settings.judge.kind, "judge.kind")
    if settings.judge.kind == "local":
        if settings.judge.api_base or (settings.judge.model or "").partition("/")[0] in {"local", *CASE_PROVIDERS}:
            raise InputError("judge: this names a chat model, which the local judge cannot use. Add judge=llm.")
        if not candidate(job, cases, settings):
            require_local("The local judge", "Or judge with a hosted model: judge=llm judge.model=openai/gpt-4o-mini")
    if settings.executor.kind == "ray":
        require_extra("ray", "executor=ray")
