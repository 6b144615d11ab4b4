"""Lays a person's verdicts over the judge's."""

from collections.abc import Sequence

from rapidfuzz import fuzz, utils

from harness.records.base import Span
from harness.records.case import Review, ReviewedClaim
from harness.records.ledger import Claim
from harness.text.markers import markers, strip_markers

_SAME_TEXT = 85
_SAME_CLAIM = 75


def locate(label: ReviewedClaim, answer: str) -> Span | None:
    """Where the answer says a reviewed claim, whatever citation markers either has."""
    if label.span:
        return label.span
    if label.text and (start := answer.find(label.text)) >= 0:
        return start, start + len(label.text)
    skipped = {place for marker in markers(answer) if not marker.prose for place in range(*marker.span)}
    places = [place for place, letter in enumerate(answer) if letter.isalnum() and place not in skipped]
    letters = "".join(answer[place].lower()[0] for place in places)
    wanted = "".join(letter.lower()[0] for letter in strip_markers(label.text) if letter.isalnum())
    found = fuzz.partial_ratio_alignment(wanted, letters, score_cutoff=_SAME_TEXT) if wanted and letters else None
    return (places[found.dest_start], places[found.dest_end - 1] + 1) if found else None


def touched(label: ReviewedClaim, span: Span | None, claims: Sequence[Claim]) -> list[int]:
    """Positions of the claims that overlap a label; for a label in its own words, the claim most like it."""
    if same := [index for index, claim in enumerate(claims) if (claim.text, claim.span) == (label.text, span)]:
        return same
    if span and any(claim.span for claim in claims):
        return [index for index, claim in enumerate(claims) if _share(claim.span, span)]
    text = strip_markers(label.text)
    scores = [fuzz.token_sort_ratio(text, claim.text, processor=utils.default_process) for claim in claims]
    return [scores.index(max(scores))] if max(scores, default=0) >= _SAME_CLAIM else []


def apply_review(claims: Sequence[Claim], review: Review, answer: str) -> tuple[Claim, ...]:
    """The claims under a person's verdicts. Rejecting a sentence condemns only its unsupported parts."""
    result = list(claims)
    # Rejections go last, so that they win where labels overlap.
    for label in sorted(review.claims, key=lambda label: label.verdict != "supported"):
        span = locate(label, answer)
        near = touched(label, span, claims)
        covered = [i for i in near if not span or not claims[i].span or _share(claims[i].span, span) > 0.5]
        if label.verdict != "supported":
            covered = covered or near
            covered = [i for i in covered if claims[i].verdict != "supported"] or covered
            if not covered:
                missed = Claim(text=strip_markers(label.text), span=span, verdict=label.verdict)
                result.append(_overridden(missed, label, judged=False))
        for index in covered:
            result[index] = _overridden(claims[index], label, judged=True)
    return tuple(result)


def _share(part: Span | None, span: Span) -> float:
    """How much of `part` lies inside `span`."""
    return max(0, min(part[1], span[1]) - max(part[0], span[0])) / max(1, part[1] - part[0]) if part else 0.0


def _overridden(claim: Claim, label: ReviewedClaim, *, judged: bool) -> Claim:
    agreed = judged and claim.verdict == label.verdict
    return claim.model_copy(
        update={
            "verdict": label.verdict,
            "reason": label.reason or (claim.reason if agreed else "The review says so."),
            "evidence": label.evidence or claim.evidence,
            "exact": claim.exact and label.verdict != "supported",
            "risk": label.risk or claim.risk,
            "reviewed": True,
            "judge_verdict": claim.verdict if judged else None,
        }
    )
