"""Decides one gate, from its tolerance and the baseline.

A baseline excuses only the faults that it has itself. Where answers are stable, that is settled case by case.
Where the same request gives other answers each time, faults move between cases by chance, so rates are compared.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from harness.records.release import Fault, Gate
from harness.release.faults import GATES, Tally
from harness.release.intervals import ALPHA, interval

Cases = Mapping[str, Tally]
SHOWN = 20
"""The most faults that a gate lists."""
_NEGLIGIBLE = 0.01
"""With enough cases any rise is clear. One this small does not fail a gate that meets its tolerance."""


@dataclass(frozen=True)
class Baseline:
    """The cases of the baseline's arm, and how to read a difference from them."""

    cases: Cases
    excuses: bool
    varies: bool
    gates: int
    """How many gates have faults, and so share the 5% chance of a false alarm."""


def varies(cases: Cases, before: Cases) -> bool:
    """Whether chance is seen at work: the baseline's repeats differ, or unchanged requests lose faults and wording."""
    if any(len(old.wordings) > 1 for old in before.values()):
        return True
    same = [(new, old) for case, new in cases.items() if (old := before.get(case)) and new.setup == old.setup]
    reworded = sum(new.wordings != old.wordings and not _worse(new, old) for new, old in same)
    return reworded >= 2 and any(_worse(old, new) for new, old in same)


def decide(name: str, tolerance: float | None, cases: Cases, baseline: Baseline | None) -> Gate:
    """One gate over some cases."""
    words, before = GATES[name], baseline.cases if baseline else {}
    if tolerance == 1:
        return Gate(name=name, status="skipped", summary="Turned off: its tolerance is 1.")
    if not any(each.items[name] for each in cases.values()):
        return Gate(name=name, status="skipped", summary=words.lack)
    if tolerance is None:
        cases = {case: each for case, each in cases.items() if case in before and before[case].items[name]}
    count, of = _totals(name, cases)
    if not of:
        return Gate(name=name, status="skipped", summary="It has no tolerance, and no baseline measured it.")
    allowed = "no more than in the baseline" if tolerance is None else f"{tolerance * 100:g}%" if tolerance else "none"
    summary = f"{count:,} of {of:,} {words.items} {words.fault} ({count / of:.1%}; allowed: {allowed})."
    passed, rate = count / of <= (tolerance or 0), None
    if baseline:
        old_count, old_of = _totals(name, {case: before[case] for case in cases if case in before})
        rate = old_count / old_of if old_of else None
        passed, why = _against(name, tolerance, cases, baseline, rate or 0)
        summary += f" Baseline: {old_count:,} of {old_of:,}.{why}"
    status: Literal["passed", "failed"] = "passed" if passed else "failed"
    faults = sorted(_faults(name, cases, before), key=lambda fault: fault.known)[:SHOWN]
    fields = {"count": count, "of": of, "tolerance": tolerance, "baseline": rate, "faults": faults}
    return Gate.model_validate({"name": name, "status": status, "summary": summary, **fields})


def _against(name: str, tolerance: float | None, cases: Cases, baseline: Baseline, rate: float) -> tuple[bool, str]:
    count, of = _totals(name, cases)
    limit, before = tolerance or 0, baseline.cases
    rise = _clear_rise(name, cases, baseline)
    if count / of <= limit:
        return (False, " Clearly worse, though within its tolerance.") if rise > _NEGLIGIBLE else (True, "")
    if tolerance is not None and (rate <= limit or not baseline.excuses):
        return False, ""
    if rise:
        return False, " Clearly worse."
    # Chance can explain a fault only on a case that the baseline also ran.
    held = [case for case in cases if not (baseline.varies and case in before)]
    added = sum(_added(name, cases[case], before.get(case)) for case in held)
    if added / of > limit:
        return False, f" New faults: {added:.0f}."
    return True, " Not clearly worse." if baseline.varies else " Known faults; no worse."


def _clear_rise(name: str, cases: Cases, baseline: Baseline) -> float:
    """How much the share that is faulty rose over paired cases, if it clearly did. The test is one-sided."""
    pairs = [(new, old) for case, new in cases.items() if (old := baseline.cases.get(case))]
    rises = [_share(name, new) - _share(name, old) for new, old in pairs if new.items[name] or old.items[name]]
    if not rises:
        return 0
    found = interval(np.array(rises), (-1, 1), alpha=2 * ALPHA / baseline.gates)
    return found.value if found.sign > 0 else 0


def _worse(new: Tally, old: Tally) -> bool:
    return any(_added(name, new, old) for name in new.faults)


def _added(name: str, new: Tally, old: Tally | None) -> float:
    """How many more faults the case has than in the baseline, over as many answers."""
    known = old.count(name) * new.answers / old.answers if old and old.answers else 0
    return max(0, new.count(name) - known)


def _faults(name: str, cases: Cases, before: Cases) -> list[Fault]:
    found = []
    for case, new in cases.items():
        old = before.get(case)
        texts = {fault.text for fault in old.faults.get(name, ())} if old else set()
        for fault in dict.fromkeys(new.faults.get(name, ())):
            known = fault.text in texts or not _added(name, new, old)
            found.append(fault.model_copy(update={"known": known}))
    return found


def _share(name: str, each: Tally) -> float:
    return each.count(name) / each.items[name] if each.items[name] else 0


def _totals(name: str, cases: Cases) -> tuple[int, int]:
    return sum(each.count(name) for each in cases.values()), sum(each.items[name] for each in cases.values())
