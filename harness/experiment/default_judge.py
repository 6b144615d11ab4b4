"""Picks the judge of a diagnosis when the user has chosen none: the model under diagnosis, if it passes an exam."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from harness.calibration import exam
from harness.config.judging import JudgeSettings
from harness.config.models import EndpointSettings
from harness.config.settings import Arm, Settings
from harness.experiment.store import CALLS
from harness.models import local
from harness.models.cache import VerdictCache
from harness.models.hub import Models
from harness.models.journal import Journal
from harness.models.weights import require_local
from harness.records.case import Case
from harness.records.result import RunInfo

_FELL_BACK = ".judge"
"""Says why a run took the local judge. An exam that was not completed is not cached, and might go otherwise."""
_OPENAI = re.compile(r"openai/(?:gpt-|o\d)")
"""Tracers record these models with or without their provider."""
_DECODING = {"model", "temperature", "max_tokens", "reasoning_effort"}
OWN_MODEL = (
    "The model judges its own answers, so no new party gets any text; it is also sent the reference and the note. "
    "For another judge, pass judge=local, or judge=llm judge.model=NAME."
)


class Choice(NamedTuple):
    """The arms with the judge that the run uses, and why it does, if the user had not said."""

    arms: Sequence[Arm]
    reason: str | None = None


def candidate(job: str, cases: Sequence[Case], settings: Settings) -> JudgeSettings | None:
    """The model under diagnosis as a judge, if no judge is chosen and every case has that one litellm model."""
    judge, generator = settings.judge, settings.generator
    if job != "diagnose" or judge.chosen or generator.function or generator.url:
        return None
    names = {generator.model or (case.model and case.model.name) for case in cases}
    names -= {name.removeprefix("openai/") for name in names if name and _OPENAI.match(name)}
    if len(names) != 1 or not (name := names.pop()) or name.startswith(local.PREFIX):
        return None
    endpoint = generator.model_dump(include=set(EndpointSettings.model_fields) - _DECODING, exclude_unset=True)
    return JudgeSettings.model_validate(
        endpoint | judge.model_dump(exclude_unset=True) | {"kind": "llm", "model": name}
    )


def with_judge(arms: Sequence[Arm], judge: JudgeSettings) -> list[Arm]:
    """The arms under another judge."""
    return [arm.model_copy(update={"settings": arm.settings.model_copy(update={"judge": judge})}) for arm in arms]


async def choose(job: str, cases: Sequence[Case], arms: Sequence[Arm], folder: Path, earlier: RunInfo | None) -> Choice:
    """The judge of a run. One that is resumed keeps the judge that it began with."""
    settings = arms[0].settings
    if (own := candidate(job, cases, settings)) is None:
        unchosen = job == "diagnose" and not settings.judge.chosen
        return Choice(arms, "No judge was chosen, and the run has no one hosted model to ask." if unchosen else None)
    if earlier and earlier.judge.kind == "llm":
        return Choice(with_judge(arms, own), earlier.judge_reason)
    if earlier or (folder / _FELL_BACK).exists():
        reason = earlier.judge_reason if earlier else (folder / _FELL_BACK).read_text("utf-8")
        require_local("The judge that this run began with")
        return Choice(arms, reason)
    marks = await _examined(own, settings, folder)
    score = f"{marks.right} of {len(exam.ITEMS)} on the built-in exam"
    if marks.passed:
        return Choice(with_judge(arms, own), f"No judge was chosen, and {own.model} got {score}. {OWN_MODEL}")
    why = f"got only {score}" if marks.right is not None else "gave no usable reply to the built-in exam"
    require_local(
        f"{own.model} {why}, so it cannot judge its own answers. {marks.failure or ''} The local judge".replace(
            "  ", " "
        ),
        "Or name a stronger model as the judge: judge=llm judge.model=NAME",
    )
    reason = f"No judge was chosen, and {own.model} {why}, so the local judge was used."
    if marks.right is None:
        (folder / _FELL_BACK).write_text(reason, "utf-8")
    return Choice(arms, reason)


async def _examined(judge: JudgeSettings, settings: Settings, folder: Path) -> exam.Marks:
    """The exam's calls go into the run's journal, so caps cover them."""
    from harness.faithfulness.llm.judge import LLMJudge

    journal = Journal(settings.budget, folder / CALLS, ["judge"])
    models = Models(settings.budget, journal, settings.sampling.seed)
    try:
        examinee = LLMJudge(judge, models.chat(judge, "judge"), VerdictCache.off())
        return await exam.sit(examinee, VerdictCache(settings.cache.dir))
    finally:
        await models.close()
        await journal.close()
