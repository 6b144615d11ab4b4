"""Which arm or run is best on these cases, by the test that gates use."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import pandas as pd

from harness.records.release import Difference
from harness.release.chance import STABLE_CASES, FaultCounts, clearly_worse, repeats_needed, swapped
from harness.release.intervals import ALPHA
from harness.release.measures import MAIN
from harness.release.metrics import Tables
from harness.release.ranking import DECISIVE
from harness.release.stability import any_known, either_samples

_MOST_LOST = 0.1
"""The share of an arm's answers that may fail or be cut off."""


class Contender(NamedTuple):
    """The answers of one arm or run to the cases as they stand."""

    failures: Mapping[str, tuple[int, ...]]
    """By case, 1 for each answer that did not succeed and 0 for each that did."""
    lost: Mapping[str, int]
    """By case, how many answers failed, were cut off or were never judged."""
    answers: int
    varies: bool | None
    refuses: bool

    @property
    def success(self) -> float:
        return 1 - sum(sum(each) / len(each) for each in self.failures.values()) / max(len(self.failures), 1)

    @property
    def barred(self) -> str | None:
        """Why it cannot win, whatever its score."""
        if (lost := sum(self.lost.values())) > _MOST_LOST * self.answers:
            return f"{lost:,} of its {self.answers:,} answers failed or were cut off"
        return "it refuses most of the questions" if self.refuses else None


class Decision(NamedTuple):
    """`finalists` are the runner-up and the leader. The first note says what would hold for new questions."""

    summary: str
    winner: str | None = None
    finalists: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def contender(tables: Tables, arm: str) -> Contender:
    """One arm of a run."""
    samples, cases = tables.samples, tables.cases[tables.cases["arm"] == arm]
    own = samples[(samples["arm"] == arm) & (samples["variant"] == MAIN)]
    failures: dict[str, tuple[int, ...]] = defaultdict(tuple)
    decided = own.dropna(subset=DECISIVE)
    for case, success in zip(decided["case"], decided[DECISIVE], strict=True):
        failures[case] += (int(not success),)
    lost = {str(case): count for case, count in own.loc[own["outcome"].isna(), "case"].value_counts().items()}
    return Contender(dict(failures), lost, len(own), any_known(map(bool, cases["varies"].dropna())), _refuses(cases))


def pick_winner(contenders: Mapping[str, Contender], differences: Sequence[Difference] = ()) -> Decision:
    """The one that is clearly better than every other. Equal contenders give a winner 5% of the time at most."""
    if len(contenders) < 2:
        return Decision("There is one arm, so there is nothing to compare.")
    bars = tuple(f"{name} cannot win: {each.barred}." for name, each in contenders.items() if each.barred)
    ranked = sorted((name for name in contenders if contenders[name].failures), key=lambda n: -contenders[n].success)
    eligible = [name for name in ranked if not contenders[name].barred]
    if not eligible or len(ranked) < 2:
        return Decision(f"No winner. {' '.join(bars) or 'No case has a decided answer on both sides.'}")
    leader, rivals = eligible[0], [name for name in ranked if name != eligible[0]]
    # A false winner has to beat one given rival, and any of the contenders may be the one that does.
    alpha = ALPHA / len(contenders)
    unbeaten = [name for name in rivals if not _beats(contenders[leader], contenders[name], alpha)]
    second = (unbeaten or rivals)[0]
    notes = (*_outlook(leader, second, () if contenders[second].barred else differences), *bars)
    best = contenders[leader]
    rate = f"{best.success:.0%} success" + (f" on the {len(best.failures):,} that have an answer" if best.lost else "")
    if not unbeaten:
        summary = f"{leader} wins on these cases: {rate}, clearly more than any other."
        return Decision(summary + _drawbacks(leader, differences), leader, (second, leader), notes)
    behind = [name for name in rivals if _beats(best, contenders[name], alpha / (len(contenders) - 1))]
    closing = f" Clearly behind {leader}: {'; '.join(behind)}." if behind else ""
    return Decision(f"No winner. {_why_not(leader, second, contenders)}{closing}", None, (second, leader), notes)


def _pairs(leader: Contender, rival: Contender) -> dict[str, FaultCounts]:
    """A leader's lost answers count as failures, or it could win by losing the hard cases."""
    own = {case: leader.failures.get(case, ()) + (1,) * leader.lost.get(case, 0) for case in rival.failures}
    return {case: FaultCounts(own[case], failures) for case, failures in rival.failures.items() if own[case]}


def _is_stable(leader: Contender, rival: Contender) -> bool:
    return either_samples([leader.varies], [rival.varies]) is False


def _beats(leader: Contender, rival: Contender, alpha: float) -> bool:
    pairs = _pairs(leader, rival)
    test = partial(clearly_worse, stable=_is_stable(leader, rival), alpha=alpha)
    check = {DECISIVE: pairs}
    if sum(pair.rise / len(pair.now) for pair in pairs.values()) <= 0 or not test(check, [DECISIVE]):
        return False
    # Each may clearly break cases that the other gets right. Then only a clear gain in all names a winner.
    return not test(swapped(check), [DECISIVE]) or bool(test(check, []))


def _why_not(leader: str, second: str, contenders: Mapping[str, Contender]) -> str:
    best, rival = contenders[leader], contenders[second]
    if rival.barred:
        return f"{second} cannot win: {rival.barred}. {leader} is not clearly better where both have an answer."
    if not (pairs := _pairs(best, rival)):
        return f"{leader} and {second} share no case with a decided answer."
    better, worse = (sum(sign * pair.rise > 0 for pair in pairs.values()) for sign in (1, -1))
    if not better and not worse:
        return f"{leader} and {second} do equally well on each of {len(pairs):,} cases."
    counts = f"{leader} does better than {second} on {better:,} of {len(pairs):,} cases, and worse on {worse:,}"
    if _is_stable(best, rival):
        return f"{counts}. A win takes a lead of {STABLE_CASES} cases."
    needed = repeats_needed(pairs) if better > worse else None
    advice = f" If the lead is real, a sweep with sampling.repeats={needed} should show it." if needed else ""
    return f"{counts}, which may be chance.{advice}"


def _outlook(leader: str, second: str, differences: Sequence[Difference]) -> Iterator[str]:
    for each in differences:
        if each.metric == DECISIVE and {each.a, each.b} == {leader, second}:
            yield f"For new questions like these, {each.summary}"


def _drawbacks(winner: str, differences: Sequence[Difference]) -> str:
    lost = [each.metric for each in differences if winner in (each.a, each.b) and each.better not in (None, winner)]
    return f" Another does better on {', '.join(dict.fromkeys(lost)).replace('_', ' ')}." if lost else ""


def _refuses(cases: pd.DataFrame) -> bool:
    """It answers under half of the questions that may have an answer; or, if there are none, nothing at all."""
    open_questions = cases.loc[cases["right_abstention"].isna(), "answered"].dropna()
    if len(open_questions):
        return bool(open_questions.mean() < 0.5)
    return bool(cases["answered"].notna().any() and cases["answered"].sum() == 0)
