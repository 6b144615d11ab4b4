"""What changed between two results of one case, claim by claim."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple

from rapidfuzz import fuzz, utils

from harness.records.ledger import Claim, Ledger
from harness.records.passage import Passage
from harness.records.release import Change, Side
from harness.records.result import CaseResult
from harness.release.answerable import context_answers, is_bad, question_key
from harness.release.measures import DECLINED, MAIN, answers
from harness.release.stability import any_known

_SIMILAR = 70
"""Two claims this similar, out of 100, are shown as one claim that changed."""
_FACT_STATES = {"same": "present", "undecided": "undecided", "other": "missing", "absent": "missing"}


class _VariantAnswers(NamedTuple):
    context: tuple[Passage, ...]
    answerable: bool | None
    ledgers: list[Ledger]


class _Changed(NamedTuple):
    kind: Literal["claim", "fact", "outcome"]
    before: Side | None
    after: Side | None
    harm: int


def changes(before: CaseResult, after: CaseResult, jobs: tuple[str, str], names: tuple[str, str]) -> Iterator[Change]:
    """The differences under each variant that both results have."""
    alike = [each for each in (before, after) if question_key(each.case) == question_key(after.case)]
    old, new = _by_variant(before, jobs[0]), _by_variant(after, jobs[1], any_known(map(context_answers, alike)))
    for variant in (variant for variant in new if variant in old):
        was, now = old[variant].ledgers, new[variant].ledgers
        should_answer = old[variant].answerable or new[variant].answerable is not False
        for changed in (*_claims(was, now), *_facts(was, now), *_outcomes(was, now, should_answer)):
            yield Change(
                a=names[0],
                b=names[1],
                case=after.id,
                query=after.case.query,
                variant=variant,
                kind=changed.kind,
                effect="worse" if changed.harm > 0 else "better" if changed.harm < 0 else "neutral",
                before=changed.before,
                after=changed.after,
                context=new[variant].context,
                context_changed=[p.text for p in old[variant].context] != [p.text for p in new[variant].context],
            )


def _by_variant(result: CaseResult, job: str, answerable: bool | None = None) -> dict[str, _VariantAnswers]:
    seen: dict[str, _VariantAnswers] = {}
    for answer in answers(result, job, answerable):
        if answer.counted and answer.ledger:
            variant = None if answer.kind == MAIN else answer.variant
            name, context = (variant.id, variant.passages) if variant else (MAIN, result.case.context)
            seen.setdefault(name, _VariantAnswers(context, answer.answerable, [])).ledgers.append(answer.ledger)
    return seen


def _claims(was: Sequence[Ledger], now: Sequence[Ledger]) -> Iterator[_Changed]:
    old, new = ({(c.text, _verdict(c)): c for each in side for c in each.claims} for side in (was, now))
    gone = {key: claim for key, claim in old.items() if key not in new}
    come = {key: claim for key, claim in new.items() if key not in old}
    likeness = {
        (a, b): fuzz.token_sort_ratio(a[0], b[0], processor=utils.default_process) for a, b in product(gone, come)
    }
    pairs: list[tuple[Claim | None, Claim | None]] = []
    for a, b in sorted(likeness, key=likeness.__getitem__, reverse=True):
        if likeness[a, b] >= _SIMILAR and a in gone and b in come:
            pairs.append((gone.pop(a), come.pop(b)))
    pairs += [(claim, None) for claim in gone.values()] + [(None, claim) for claim in come.values()]
    for before, after in pairs:
        yield _Changed("claim", _side(before), _side(after), _harm(after) - _harm(before))


def _facts(was: Sequence[Ledger], now: Sequence[Ledger]) -> Iterator[_Changed]:
    old, new = _fact_states(was), _fact_states(now)
    for text, state in new.items():
        if old.get(text, state) != state:
            harm = (old[text] == "present") - (state == "present")
            yield _Changed("fact", Side(text=text, verdict=old[text]), Side(text=text, verdict=state), harm)


def _fact_states(repeats: Sequence[Ledger]) -> dict[str, str]:
    """A fact is present only if every repeat holds it."""
    facts = sorted((fact for ledger in repeats for fact in ledger.facts), key=lambda fact: fact.match != "same")
    return {fact.text: _FACT_STATES[fact.match] for fact in facts}


def _outcomes(was: Sequence[Ledger], now: Sequence[Ledger], should_answer: bool) -> Iterator[_Changed]:
    after = next((each for each in now if each.outcome not in {ledger.outcome for ledger in was}), None)
    if after:
        before = was[0]
        wrong = (*DECLINED, "empty") if should_answer else ("answered", "empty")
        harm = (after.outcome in wrong) - (before.outcome in wrong)
        old, new = (Side(text=each.text, verdict=each.outcome) for each in (before, after))
        yield _Changed("outcome", old, new, harm)


def _verdict(claim: Claim) -> str:
    flags = {"stale": claim.stale, "forbidden": claim.forbidden, "refuted": claim.reference == "contradicted"}
    return ", ".join([claim.verdict, *(name for name, holds in flags.items() if holds)])


def _side(claim: Claim | None) -> Side | None:
    if claim is None:
        return None
    return Side(text=claim.text, verdict=_verdict(claim), reason=claim.reason, evidence=claim.evidence)


def _harm(claim: Claim | None) -> int:
    return 0 if claim is None else 2 if is_bad(claim) else int(claim.verdict == "ambiguous")
