"""Decides the gates of one arm, from their tolerances and the baseline."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from harness.records.release import Gate, GateChange, GateFault, NewFailure
from harness.release.chance import CountsByCase, FaultCounts, clearly_worse, repeats_needed, swapped
from harness.release.faults import GATES, ON_EVERY_ANSWER, Tally

Cases = Mapping[str, Tally]
SHOWN = 20
"""The most faults that a gate lists."""


class Check(NamedTuple):
    """One gate over some cases."""

    name: str
    tolerance: float | None
    cases: Cases
    slice: str | None = None


@dataclass(frozen=True)
class Baseline:
    """The cases of the baseline's arm, and how to read a difference from them."""

    cases: Cases
    excuses: bool
    varies: bool | None
    """Whether either run showed that its system samples. None: one of them repeated no request."""
    alpha: float
    judge_samples: bool


class _Standing(NamedTuple):
    """What the rules ask of a gate."""

    over: bool
    compared: bool = False
    worse: bool = False
    may_excuse: bool = False
    crossed: bool = False
    """A stable system was within the tolerance, and is not now."""
    too_many_new: bool = False
    """The faults that neither the baseline nor chance explains are over the tolerance by themselves."""


class _Rule(NamedTuple):
    holds: Callable[[_Standing], bool]
    status: Literal["passed", "failed"]
    why: str


_RULES = (
    _Rule(lambda gate: gate.worse, "failed", ""),
    _Rule(lambda gate: not gate.over, "passed", ""),
    _Rule(lambda gate: not gate.compared, "failed", ""),
    _Rule(lambda gate: not gate.may_excuse, "failed", " gates.known_faults=fail excuses no fault."),
    _Rule(lambda gate: gate.crossed, "failed", " The baseline was within the tolerance."),
    _Rule(lambda gate: gate.too_many_new, "failed", " The new faults alone are over the tolerance."),
    _Rule(lambda gate: True, "passed", ""),
)
"""The first that holds decides."""
_CHANGES: dict[GateChange, str] = {
    "worse": "Worse.",
    "undecided": "The samples cannot tell a rise from chance.",
    "same": "No worse.",
    "better": "Better.",
}


def decide(checks: Sequence[Check], baseline: Baseline | None) -> Iterator[Gate]:
    """A gate for each check. They are decided together, as they share one chance of a false alarm."""
    live = {
        at: check for at, check in enumerate(checks) if check.tolerance != 1 and _totals(check.name, check.cases)[1]
    }
    pairs = {at: _pairs(check, baseline) for at, check in live.items() if baseline}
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
            yield _gate(check, {}, _Standing(_over(check)))


def _skipped(check: Check, pairs: CountsByCase) -> str | None:
    if check.tolerance == 1:
        return "Turned off: its tolerance is 1."
    if not check.cases:
        return "No case has these tags."
    if not _totals(check.name, check.cases)[1]:
        return GATES[check.name].lack
    if check.tolerance is None and not pairs:
        return f"{_counted(check)}. It has no tolerance, and no baseline measured it."
    return None


def _against(check: Check, baseline: Baseline, pairs: CountsByCase, *, worse: bool, better: bool) -> Gate:
    name, limit = check.name, check.tolerance or 0
    if check.tolerance is None:
        check = check._replace(cases={case: check.cases[case] for case in pairs})
    old_count, old_of = _totals(name, {case: baseline.cases[case] for case in pairs})
    unpaired = _totals(name, {case: each for case, each in check.cases.items() if case not in pairs})[0]
    doubtful = {case: pair for case, pair in pairs.items() if _may_be_chance(check, case, baseline)}
    rises = [pair.rise for case, pair in pairs.items() if case not in doubtful]
    added, net = sum(rise for rise in rises if rise > 0), sum(rises)
    standing = _Standing(
        over=_over(check),
        compared=True,
        worse=worse,
        may_excuse=baseline.excuses or check.tolerance is None,
        crossed=added > 0 and old_count / max(old_of, 1) <= limit,
        too_many_new=(added + unpaired) / max(_totals(name, check.cases)[1], 1) > limit,
    )
    needed = None if worse or better else repeats_needed(doubtful)
    gate = _gate(check, pairs, standing, f" Baseline: {old_count:,} of {old_of:,}.")
    change: GateChange = "undecided" if needed else "same"
    if worse or net > 0 or (added and gate.status == "failed"):
        change = "worse"
    elif better or (net < 0 and not needed):
        change = "better"
    return gate.model_copy(
        update={
            "summary": f"{gate.summary} {_CHANGES[change]}" if pairs else gate.summary,
            "baseline": old_count / old_of if old_of else None,
            "change": change if pairs else None,
            "repeats_needed": needed if change == "undecided" else None,
            "newly_failing": _newly_failing(check, pairs),
        }
    )


def _gate(check: Check, pairs: CountsByCase, standing: _Standing, before: str = "") -> Gate:
    rule = next(rule for rule in _RULES if rule.holds(standing))
    tolerance, (count, of) = check.tolerance, _totals(check.name, check.cases)
    allowed = "no more than in the baseline" if tolerance is None else f"{tolerance * 100:g}%" if tolerance else "none"
    faults = (
        (case in pairs and pairs[case].rise <= 0, case, item)
        for case, each in check.cases.items()
        for item in dict.fromkeys(each.faults.get(check.name, ()))
    )
    return Gate(
        name=check.name,
        slice=check.slice,
        status=rule.status,
        summary=f"{_counted(check)} ({count / of:.1%}; allowed: {allowed}).{before}{rule.why}",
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
        return old.question == new.question
    return baseline.judge_samples and check.name in ON_EVERY_ANSWER and old.said == new.said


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
    count, of = _totals(check.name, check.cases)
    return count / of > (check.tolerance or 0)


def _counted(check: Check) -> str:
    count, of = _totals(check.name, check.cases)
    return f"{count:,} of {of:,} {GATES[check.name].items} {GATES[check.name].fault}"


def _totals(name: str, cases: Cases) -> tuple[int, int]:
    return sum(len(each.faults.get(name, ())) for each in cases.values()), sum(x.items[name] for x in cases.values())
