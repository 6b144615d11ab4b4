"""Decides the gates of one arm, from their tolerances and the baseline."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from harness.records.release import Gate, GateChange, GateFault, NewFailure
from harness.release.chance import CountsByCase, FaultCounts, clearly_worse, repeats_needed, swapped
from harness.release.faults import GATES, ON_EVERY_ANSWER, Tally

Cases = Mapping[str, Tally]
SHOWN = 20
"""The most faults that a gate lists."""


class _Totals(NamedTuple):
    faults: int
    items: int


class Check(NamedTuple):
    """One gate over some cases."""

    name: str
    tolerance: float | None
    cases: Cases
    slice: str | None = None

    @property
    def totals(self) -> _Totals:
        faults = sum(len(each.faults.get(self.name, ())) for each in self.cases.values())
        return _Totals(faults, sum(each.items[self.name] for each in self.cases.values()))

    def only(self, ids: Iterable[str]) -> "Check":
        return self._replace(cases={case: self.cases[case] for case in ids})


@dataclass(frozen=True)
class Baseline:
    """The cases of the baseline's arm, and how to read a difference from them."""

    cases: Cases
    excuses: bool
    """Whether faults that the baseline has too are allowed."""
    varies: bool | None
    """Whether either run showed that its system samples. None: one of them repeated no request."""
    alpha: float
    judge_samples: bool


_CHANGES: dict[GateChange, str] = {
    "worse": "Worse.",
    "undecided": "The samples cannot tell a rise from chance.",
    "same": "No worse.",
    "better": "Better.",
}


def decide_gates(checks: Sequence[Check], baseline: Baseline | None) -> Iterator[Gate]:
    """A gate for each check. They are decided together, as they share one chance of a false alarm."""
    active = {at: check for at, check in enumerate(checks) if check.tolerance != 1 and check.totals.items}
    pairs = {at: _pairs(check, baseline) for at, check in active.items() if baseline}
    worse: set[int] = set()
    better: set[int] = set()
    if baseline:
        tested = {at: each for at, each in pairs.items() if not baseline.varies or _reads_answers(checks[at])}
        joint = [at for at in tested if checks[at].name in ON_EVERY_ANSWER]
        worse, better = (
            clearly_worse(side, joint, stable=not baseline.varies, alpha=baseline.alpha)
            for side in (tested, swapped(tested))
        )
    for at, check in enumerate(checks):
        if reason := _skipped(check, pairs.get(at, {})):
            yield Gate(name=check.name, slice=check.slice, status="skipped", summary=reason)
        elif baseline:
            yield _against(check, baseline, pairs[at], worse=at in worse, better=at in better)
        else:
            yield _gate(check, {}, failed=_over(check))


def _skipped(check: Check, pairs: CountsByCase) -> str | None:
    if check.tolerance == 1:
        return "Turned off: its tolerance is 1."
    if not check.cases:
        return "No case has these tags."
    if not check.totals.items:
        return GATES[check.name].lack
    if check.tolerance is None and not pairs:
        return f"{_counted(check)}. It has no tolerance, and no baseline measured it."
    return None


def _against(check: Check, baseline: Baseline, pairs: CountsByCase, *, worse: bool, better: bool) -> Gate:
    if check.tolerance is None:
        check = check.only(pairs)
    limit = check.tolerance or 0
    before = check._replace(cases=baseline.cases).only(pairs).totals
    unpaired = check.only(check.cases.keys() - pairs.keys()).totals.faults
    doubtful = {case: pair for case, pair in pairs.items() if _may_be_chance(check, case, baseline)}
    rises = [pair.rise for case, pair in pairs.items() if case not in doubtful]
    added, net = sum(rise for rise in rises if rise > 0), sum(rises)

    unexcused = ""
    if _over(check) and not worse:
        if not baseline.excuses and check.tolerance is not None:
            unexcused = " gates.known_faults=fail excuses no fault."
        elif added and before.faults / max(before.items, 1) <= limit:
            unexcused = " The baseline was within the tolerance."
        elif (added + unpaired) / check.totals.items > limit:
            unexcused = " The new faults alone are over the tolerance."
    remark = f" Baseline: {before.faults:,} of {before.items:,}.{unexcused}"
    gate = _gate(check, pairs, worse or bool(unexcused), remark)

    needed = None if worse or better else repeats_needed(doubtful)
    change: GateChange = "undecided" if needed else "same"
    if worse or net > 0 or (added and gate.status == "failed"):
        change = "worse"
    elif better or (net < 0 and not needed):
        change = "better"
    return gate.model_copy(
        update={
            "summary": f"{gate.summary} {_CHANGES[change]}" if pairs else gate.summary,
            "baseline": before.faults / before.items if before.items else None,
            "change": change if pairs else None,
            "repeats_needed": needed if change == "undecided" else None,
            "newly_failing": _newly_failing(check, pairs),
        }
    )


def _gate(check: Check, pairs: CountsByCase, failed: bool, remark: str = "") -> Gate:
    tolerance, (count, of) = check.tolerance, check.totals
    allowed = "no more than in the baseline" if tolerance is None else f"{tolerance * 100:g}%" if tolerance else "none"
    faults = (
        (case in pairs and pairs[case].rise <= 0, case, item)
        for case, each in check.cases.items()
        for item in dict.fromkeys(each.faults.get(check.name, ()))
    )
    return Gate(
        name=check.name,
        slice=check.slice,
        status="failed" if failed else "passed",
        summary=f"{_counted(check)} ({count / of:.1%}; allowed: {allowed}).{remark}",
        count=count,
        of=of,
        tolerance=tolerance,
        faults=tuple(
            GateFault(case=case, text=item.text, reason=item.reason, risk=item.risk, known=known)
            for known, case, item in sorted(faults, key=lambda fault: fault[0])[:SHOWN]
        ),
    )


def _pairs(check: Check, baseline: Baseline) -> CountsByCase:
    pairs = {}
    for case, new in check.cases.items():
        old = baseline.cases.get(case)
        if old and _judged_twice(check, old, new, baseline):
            old = new
        if old and (before := old.counts[check.name]) and (now := new.counts[check.name]):
            pairs[case] = FaultCounts(before, now)
    return pairs


def _judged_twice(check: Check, old: Tally, new: Tally, baseline: Baseline) -> bool:
    """Both runs show the gate one and the same thing, so any difference is the judge's doing."""
    if not _reads_answers(check):
        return old.question_hash == new.question_hash
    return baseline.judge_samples and check.name in ON_EVERY_ANSWER and old.answer_hash == new.answer_hash


def _newly_failing(check: Check, pairs: CountsByCase) -> tuple[NewFailure, ...]:
    found = []
    for case, pair in pairs.items():
        if pair.rise > 0:
            item = check.cases[case].faults[check.name][0]
            before, now = ((sum(map(bool, side)), len(side)) for side in pair)
            found.append(NewFailure(case=case, before=before, now=now, text=item.text, reason=item.reason))
    return tuple(sorted(found, key=lambda failure: -failure.rise))


def _may_be_chance(check: Check, case: str, baseline: Baseline) -> bool:
    """A system that seldom strays looks stable, so only a request that was repeated is sure to be."""
    if baseline.varies is False:
        return check.name in check.cases[case].unrepeated
    return bool(baseline.varies) and _reads_answers(check)


def _reads_answers(check: Check) -> bool:
    return GATES[check.name].reads != "the context"


def _over(check: Check) -> bool:
    count, of = check.totals
    return count / of > (check.tolerance or 0)


def _counted(check: Check) -> str:
    count, of = check.totals
    return f"{count:,} of {of:,} {GATES[check.name].items} {GATES[check.name].fault}"
