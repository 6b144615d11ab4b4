"""Measures a judge against people's labels."""

import asyncio
import hashlib
from collections.abc import Callable, Hashable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from harness.calibration.agreement import Pair, agreement
from harness.calibration.store import load_calibration, save_calibration
from harness.faithfulness.assessor import Assessor
from harness.faithfulness.protocol import worst
from harness.faithfulness.review import locate, touched
from harness.models.cache import VerdictCache
from harness.records.calibration import Agreement, Calibration, Disagreement, Drift, Split
from harness.records.case import Case, Review, ReviewedClaim
from harness.records.errors import InputError, JudgeError
from harness.records.ledger import Claim
from harness.text.markers import strip_markers

_AT_ONCE, _FEWEST_LABELS = 256, 10


class _Judged(NamedTuple):
    """One label beside the judge's worst claim on the same words."""

    case: Case
    label: ReviewedClaim
    claim: Claim


async def calibrate(
    cases: Sequence[Case],
    assessor: Assessor,
    *,
    data: str = "",
    anchors: bool = False,
    progress: Callable[[], object] = lambda: None,
) -> Calibration:
    """Compare the judge, which never sees a review, with the cases' reviews, and save a whole measurement.

    With `anchors`, every verdict is asked afresh and compared with the saved calibration, which stays as it is.
    `data` names the cases for readers of later scores. `progress` is called for each case.
    """
    if not any(map(_labels, cases)):
        raise InputError("No case has both an `answer` and `review.claims`, so there is nothing to calibrate against.")
    folder, before = assessor.settings.cache.dir, None
    if anchors:
        assessor = Assessor(assessor.settings, assessor.models, VerdictCache.off())
        before = load_calibration(assessor.judge.identity, folder)
        known = before.verdicts if before else {}
        if not any(_key(case, label) in known for case in cases for label in _labels(case)):
            raise InputError("This judge was not calibrated on these cases, so no drift can show. Calibrate it first.")

    room = asyncio.Semaphore(_AT_ONCE)
    errors: dict[str, str] = {}

    async def judge(case: Case) -> tuple[Sequence[Claim], list[_Judged]]:
        async with room:
            try:
                return await _judge(case, assessor) if _labels(case) else ((), [])
            except JudgeError as error:
                errors[case.id] = str(error)
                return (), []
            finally:
                progress()

    results = await asyncio.gather(*map(judge, cases))
    judged = [one for _, labels in results for one in labels]
    if not judged:
        raise JudgeError(f"The judge failed on every case, so nothing was saved. {next(iter(errors.values()))}")
    verdicts = {_key(case, label): claim.verdict for case, label, claim in judged}
    reviewers = [pair for case in cases for pair in _between_reviewers(case)]
    measured = agreement([(_context(case), label.verdict, claim.verdict) for case, label, claim in judged])
    calibration = Calibration(
        judge=assessor.judge.identity,
        data=data or f"{sum(bool(labels) for _, labels in results)} reviewed cases",
        date=date.today().isoformat(),
        agreement=measured,
        reviewers=agreement(reviewers) if reviewers else None,
        disagreements=tuple(
            Disagreement(
                case=case.id,
                text=label.text,
                span=locate(label, case.answer or ""),
                person=label.verdict,
                judge=claim.verdict,
                reason=claim.reason,
                evidence=claim.evidence,
            )
            for case, label, claim in judged
            if label.verdict != claim.verdict
        ),
        splits=tuple(
            Split(
                case=case.id,
                answer=case.answer or "",
                claims=tuple(claim.text for claim in claims),
                query=case.query,
                context=case.context if any(one.label.verdict != one.claim.verdict for one in labels) else (),
            )
            for case, (claims, labels) in zip(cases, results, strict=True)
            if labels
        ),
        drift=tuple(_drift(judged, before)) if before else None,
        errors=errors,
        verdicts=verdicts,
        unsaved=None if anchors else _unfit(measured, len(errors)),
    )
    if not (anchors or calibration.unsaved):
        save_calibration(calibration, folder)
    return calibration


def _unfit(measured: Agreement, failed: int) -> str | None:
    if failed:
        return f"The judge failed on {failed:,} of the cases."
    supported = sum(measured.confusion.get("supported", {}).values())
    if min(supported, other := measured.claims - supported) < _FEWEST_LABELS:
        return f"Too few labels: {supported} supported and {other} other. It takes at least {_FEWEST_LABELS} of each."
    return None


def _labels(case: Case) -> Sequence[ReviewedClaim]:
    return case.review.claims if case.review and case.answer else ()


def _key(case: Case, label: ReviewedClaim) -> str:
    content = case.query, case.answer, [passage.text for passage in case.context], label.text, label.span
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:16]


def _context(case: Case) -> Hashable:
    return case.tags.get("group") or frozenset(passage.text for passage in case.context)


async def _judge(case: Case, assessor: Assessor) -> tuple[Sequence[Claim], list[_Judged]]:
    answer = case.answer or ""
    claims = (await assessor.read(case.query, answer, case.context, case.history)).claims

    async def beside(label: ReviewedClaim) -> _Judged:
        claim = _worst(label, answer, claims)
        if claim is None and locate(label, answer) is None:
            claim = await assessor.judge_for(case).verify(case.query, strip_markers(label.text), case.context)
        unflagged = Claim(text=label.text, verdict="supported", reason="The judge saw no claim here.")
        return _Judged(case, label, claim or unflagged)

    return claims, await asyncio.gather(*map(beside, _labels(case)))


def _worst(label: ReviewedClaim, answer: str, claims: Sequence[Claim]) -> Claim | None:
    near = [claims[index] for index in touched(label, locate(label, answer), claims)]
    return worst(near) if near else None


def _between_reviewers(case: Case) -> Iterator[Pair]:
    """The verdicts of both reviews, where both cover the same words."""
    answer, second = case.answer or "", case.second_review or Review()
    others = [Claim(text=label.text, span=locate(label, answer), verdict=label.verdict) for label in second.claims]
    for label in _labels(case) if others else ():
        if other := _worst(label, answer, others):
            yield _context(case), label.verdict, other.verdict


def _drift(judged: Sequence[_Judged], before: Calibration) -> Iterator[Drift]:
    for case, label, claim in judged:
        if (old := before.verdicts.get(_key(case, label), claim.verdict)) != claim.verdict:
            yield Drift(case=case.id, text=label.text, before=old, after=claim.verdict)
