"""Decides whether a run may ship."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from pydantic import ValidationError

from harness.config.compose import merged
from harness.config.gates import GateSettings
from harness.config.settings import DEFAULT_ARM, Settings
from harness.records.errors import InputError
from harness.records.release import Fault, Gate, GateResult
from harness.records.result import Run
from harness.release.faults import REVIEW, Tally, tally
from harness.release.pairing import counterpart, judge_accuracy, judge_difference
from harness.release.thresholds import SHOWN, Baseline, Cases, decide, varies

COMPLETE = "complete"


def gate(
    run: Run,
    settings: Settings,
    baseline: Run | None = None,
    *,
    arm: str | None = None,
    baseline_arm: str | None = None,
) -> GateResult:
    """Check every arm of a run, or one. Gate, policy and risk settings that are not given are the run's own."""
    if baseline and (differs := judge_difference(baseline, run)):
        raise InputError(f"{differs} Run the baseline again with this run's judge.")
    if baseline_arm and not baseline:
        raise InputError("A baseline arm was named, but no baseline.")
    settings = _inherited(run, settings)
    arms = _read(run, settings, arm)
    earlier = _read(baseline, settings, baseline_arm) if baseline else None
    gates = [_completeness(run, arms)]
    notes: list[str] = []
    for name, cases in arms.items():
        before = None if earlier is None else _baseline(name, cases, earlier, settings.gates)
        label = name if len(arms) > 1 else None
        own = [each.model_copy(update={"arm": label}) for each in _gates(cases, before, settings.gates)]
        gates += own
        notes += _notes(cases, before, own) if before else ()
    if any(each.name == REVIEW and each.status == "failed" for each in gates):
        notes.append("Give each ambiguous claim a verdict in `gates.resolved`, or in its case's `review`.")
    status, summary = _conclusion(gates)
    return GateResult(
        status=status,
        summary=summary,
        judge=run.info.judge,
        judge_accuracy=judge_accuracy(run),
        gates=tuple(gates),
        notes=tuple(dict.fromkeys(notes)),
    )


def _inherited(run: Run, settings: Settings) -> Settings:
    def gating(values: dict[str, Any]) -> dict[str, Any]:
        return {section: values[section] for section in ("gates", "policy", "risk") if section in values}

    try:
        return Settings.model_validate(
            merged(gating(run.info.settings), gating(settings.model_dump(exclude_unset=True)))
        )
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"]))
        raise InputError(f"{run.folder or 'The run'}: its stored setting {where} is not valid. Override it.") from None


def _read(run: Run, settings: Settings, only: str | None) -> dict[str, dict[str, Tally]]:
    names = run.info.arms or (DEFAULT_ARM,)
    if only is not None and only not in names:
        raise InputError(f"{run.folder or 'The run'} has no arm {only!r}. Its arms: {'; '.join(names)}.")
    rerisk = run.info.settings.get("risk", {"rules": []}) != settings.risk.model_dump(mode="json")
    arms: dict[str, dict[str, Tally]] = defaultdict(dict)
    for result in run.cases:
        name = result.arm or DEFAULT_ARM
        if only in (None, name):
            arms[name][result.id] = tally(result, run.info.job, settings, rerisk=rerisk)
    return dict(arms)


def _baseline(arm: str, cases: Cases, earlier: dict[str, dict[str, Tally]], settings: GateSettings) -> Baseline:
    name = counterpart(arm, earlier)
    if name is None and earlier:
        raise InputError(f"The baseline has no arm {arm!r}. Choose one with --baseline-arm: {'; '.join(earlier)}.")
    before = {case: each for case, each in earlier.get(name or "", {}).items() if not each.error}
    if before.keys().isdisjoint(cases):
        raise InputError("The baseline finished none of this run's cases. Cases are paired by `id`.")
    faulty = {name for each in (*cases.values(), *before.values()) for name in each.faults if name != REVIEW}
    return Baseline(before, settings.known_faults == "allow", varies(cases, before), max(len(faulty), 1))


def _gates(cases: Cases, baseline: Baseline | None, settings: GateSettings) -> Iterator[Gate]:
    yield decide(REVIEW, 0, cases, None)
    members = [{c: x for c, x in cases.items() if part.tag.items() <= x.tags.items()} for part in settings.slices]
    for name, tolerance in settings.tolerance:
        own = [(part, x) for part, x in zip(settings.slices, members, strict=True) if name in part.tolerance]
        rest = {case: each for case, each in cases.items() if not any(case in inside for _, inside in own)}
        if rest:
            yield decide(name, tolerance, rest, baseline)
        for part, inside in own:
            found = decide(name, part.tolerance[name], inside, baseline)
            label = ", ".join(f"{key}={value}" for key, value in part.tag.items())
            yield found.model_copy(
                update={"slice": label, **({} if inside else {"summary": "No case has these tags."})}
            )


def _completeness(run: Run, arms: dict[str, dict[str, Tally]]) -> Gate:
    failed = [(case, each.error) for cases in arms.values() for case, each in cases.items() if each.error]
    count = max(len(failed), run.info.errors) + max(run.info.expected - len(run.cases), 0)
    stopped = f" The run stopped: {run.info.stopped}" if run.info.stopped else ""
    return Gate(
        name=COMPLETE,
        status="passed" if run.complete and not failed else "failed",
        summary=f"{count:,} of {run.info.expected:,} results failed or are missing.{stopped}",
        count=count,
        of=run.info.expected,
        faults=tuple(Fault(case=case, text="No result.", reason=error) for case, error in failed[:SHOWN]),
    )


def _notes(cases: Cases, baseline: Baseline, gates: Sequence[Gate]) -> Iterator[str]:
    if dropped := len(baseline.cases.keys() - cases.keys()):
        yield f"Cases of the baseline that this run lacks: {dropped:,}."
    if added := len(cases.keys() - baseline.cases.keys()):
        yield f"Cases that the baseline lacks or did not finish, whose faults all count as new: {added:,}."
    if baseline.varies:
        yield "The same request gives different answers, so known faults are compared as rates."
    elif any(each.status == "failed" and each.baseline is not None for each in gates):
        yield (
            "Known faults are compared case by case. If your model samples, make the baseline with"
            " sampling.repeats=3, so that chance can be told from change."
        )


def _conclusion(gates: Sequence[Gate]) -> tuple[Literal["passed", "failed", "incomplete"], str]:
    complete, *rest = gates
    failed = [each.title for each in rest if each.status == "failed"]
    ran = [each for each in rest if each.status != "skipped"]
    if complete.status == "failed":
        return "incomplete", f"Incomplete: {complete.summary}"
    if failed:
        return "failed", f"Failed {len(failed)} of {len(ran)} gates: {', '.join(failed)}."
    checked = {each.arm for each in ran if each.name != REVIEW and each.tolerance is not None}
    if not rest or checked != {each.arm for each in rest}:
        return "incomplete", "Nothing was checked: every gate with a tolerance was skipped."
    known = sum(each.tolerance is not None and each.count / each.of > each.tolerance for each in ran)
    excused = f" {known} passed only because the baseline breaks them too." if known else ""
    return "passed", f"Passed {len(ran)} gates; {len(rest) - len(ran)} skipped.{excused}"
