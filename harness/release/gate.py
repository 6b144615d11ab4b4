"""Decides whether a run may ship."""

import shlex
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, Literal

from pydantic import ValidationError

from harness.config.gates import GateSettings
from harness.config.layers import merged
from harness.config.settings import Settings
from harness.records.errors import InputError
from harness.records.release import Gate, GateFault, GateResult
from harness.records.result import Run
from harness.release.faults import RECALL, REVIEW
from harness.release.intervals import ALPHA
from harness.release.pairing import counterpart, judge_accuracy, judge_difference, judge_remedy
from harness.release.reading import Arms, read_arms
from harness.release.stability import either_samples
from harness.release.thresholds import SHOWN, Baseline, Cases, Check, decide_gates

COMPLETE, COVERAGE = "complete", "coverage"
_METHODS = {
    True: "The system samples, so each case's answers are tested against its answers in the baseline.",
    False: "Repeated requests got the same answers, so the runs are compared case by case.",
    None: "It is not known whether the system samples, so the runs are compared case by case, and a new fault may be"
    " chance. To tell, make both runs with `harness sweep` and sampling.repeats=3.",
}
_OPENINGS = {
    "better": "Better than the baseline on",
    "worse": "Worse, though within the tolerance, on",
    "undecided": "The samples cannot decide_gates on",
}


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
        raise InputError(f"{differs} {judge_remedy(baseline, run)}")
    if baseline_arm and not baseline:
        raise InputError("A baseline arm was named, but no baseline.")
    settings = _inherited(run, settings)
    sides = [(run, arm), (baseline, baseline_arm)] if baseline else [(run, arm)]
    arms, *earlier = read_arms(sides, settings)
    gates = [_completeness(run, arms)]
    notes: list[str] = []
    for name, cases in arms.items():
        before = _baseline(run, name, arms, earlier[0], settings.gates) if earlier else None
        own = [_coverage(run, cases, before.cases, settings.gates)] if before else []
        own += decide_gates([Check(REVIEW, 0, cases)], None)
        own += decide_gates(list(_checks(cases, settings.gates)), before)
        gates += (each.model_copy(update={"arm": name}) for each in own) if len(arms) > 1 else own
        notes += _notes(cases, before, own)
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


def _baseline(run: Run, arm: str, arms: Arms, earlier: Arms, settings: GateSettings) -> Baseline:
    name, cases = counterpart(arm, earlier), arms[arm]
    if name is None and earlier:
        raise InputError(f"The baseline has no arm {arm!r}. Choose one with --baseline-arm: {'; '.join(earlier)}.")
    before = earlier.get(name or "", {})
    if not any(before[case].answers for case in before.keys() & cases.keys()):
        raise InputError("The baseline finished none of this run's cases. Cases are paired by `id`.")
    varies = either_samples(*((each.varies for each in side.values()) for side in (before, cases)))
    return Baseline(before, settings.known_faults == "allow", varies, ALPHA / len(arms), run.info.judge.kind == "llm")


def _checks(cases: Cases, settings: GateSettings) -> Iterator[Check]:
    """For each gate, one check for each slice that names it, and one for the other cases."""
    slices = [
        (part, {case: each for case, each in cases.items() if part.tag.items() <= each.tags.items()})
        for part in settings.slices
    ]
    for name, tolerance in settings.tolerance:
        own = [(part, inside) for part, inside in slices if name in part.tolerance]
        if rest := {case: each for case, each in cases.items() if not any(case in inside for _, inside in own)}:
            yield Check(name, tolerance, rest)
        for part, inside in own:
            label = ", ".join(f"{key}={value}" for key, value in part.tag.items())
            yield Check(name, part.tolerance[name], inside, label)


def _coverage(run: Run, cases: Cases, before: Cases, settings: GateSettings) -> Gate:
    """Dropping the hard cases is no way to pass."""
    ids, tags = _option(run, "--id"), dict(tag.partition("=")[::2] for tag in _option(run, "--tag"))
    wanted = [case for case, each in before.items() if (not ids or case in ids) and tags.items() <= each.tags.items()]
    missing = [case for case in wanted if case not in cases]
    fails = bool(missing) and not settings.subset
    asked = " that --id or --tag chose" if len(wanted) < len(before) else ""
    advice = " If that is meant, pass gates.subset=true." if fails else ""
    return Gate(
        name=COVERAGE,
        status="failed" if fails else "passed",
        summary=f"The run lacks {len(missing):,} of the baseline's {len(wanted):,} cases{asked}.{advice}",
        count=len(missing),
        of=len(wanted),
        faults=tuple(GateFault(case=case, text="No result.", reason="It was not run.") for case in missing[:SHOWN]),
    )


def _option(run: Run, name: str) -> list[str]:
    """The values that the run's command gave to an option."""
    try:
        words = shlex.split(run.info.command)
    except ValueError:  # A Python caller may store any text as the command.
        return []
    joined = [word.removeprefix(f"{name}=") for word in words if word.startswith(f"{name}=")]
    return joined + [value for word, value in pairwise(words) if word == name]


def _completeness(run: Run, arms: Arms) -> Gate:
    failed = [(case, each.error) for cases in arms.values() for case, each in cases.items() if each.error]
    count = max(len(failed), run.info.errors) + max(run.info.expected - len(run.cases), 0)
    stopped = f" The run stopped: {run.info.stopped}" if run.info.stopped else ""
    return Gate(
        name=COMPLETE,
        status="passed" if run.complete and not failed else "failed",
        summary=f"{count:,} of {run.info.expected:,} results failed or are missing.{stopped}",
        count=count,
        of=run.info.expected,
        faults=tuple(GateFault(case=case, text="No result.", reason=error) for case, error in failed[:SHOWN]),
    )


def _notes(cases: Cases, baseline: Baseline | None, gates: Sequence[Gate]) -> Iterator[str]:
    if lacking := sum(RECALL in each.faults for each in cases.values()):
        yield (
            f"The context lacks a needed fact in {lacking:,} of {len(cases):,} cases. That counts against retrieval,"
            f" under `{RECALL}`; where it holds none, declining is right."
        )
    if baseline is None:
        return
    if added := sum(case not in baseline.cases or not baseline.cases[case].answers for case in cases):
        yield f"Cases that the baseline lacks or did not finish, whose faults all count as new: {added:,}."
    yield _METHODS[baseline.varies]
    if needed := [each.repeats_needed for each in gates if each.repeats_needed]:
        yield f"If an undecided rise is real, a sweep of both sides with sampling.repeats={min(needed)} should show it."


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
    parts = [f"Passed {len(ran)} gates; {len(rest) - len(ran)} skipped."]
    for change, opening in _OPENINGS.items():
        if titles := [each.title for each in ran if each.change == change]:
            parts.append(f"{opening} {', '.join(titles)}.")
    if known:
        parts.append(f"{known} passed only because the baseline excuses their faults.")
    return "passed", " ".join(parts)
