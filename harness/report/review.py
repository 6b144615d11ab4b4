"""What the page needs to turn a reviewer's work into a case file."""

from harness.experiment.freezing import unanswered
from harness.faithfulness.review import locate, touched
from harness.records.case import Case
from harness.records.result import CaseResult

_LABEL = {"text", "span", "verdict", "evidence", "reviewed"}


def review_data(result: CaseResult) -> dict[str, object] | None:
    """The case, its ledger's claims as labels, and the claims that each earlier label covers. None with no answer.

    Spans are copied through the page untouched, because JavaScript counts UTF-16 units and we count code points.
    """
    case = _answered(result)
    if case.answer is None:
        return None
    claims = result.answer.claims if result.answer else ()
    earlier = case.review.claims if case.review else ()
    return {
        "case": case.model_dump(mode="json", exclude_none=True),
        "claims": [claim.model_dump(mode="json", include=_LABEL, exclude_none=True) for claim in claims],
        "covers": [touched(label, locate(label, case.answer), claims) for label in earlier],
    }


def _answered(result: CaseResult) -> Case:
    """The case with the answer that the page shows. What described a recorded answer does not fit a generated one."""
    case, answer = result.case, result.answer
    if answer is None or (answer.text == case.answer and not result.arm):
        return case
    replayed = next((variant.prompt for variant in result.variants if variant.kind == "replay"), None)
    generated = {
        "id": f"{case.id} ({result.arm})" if result.arm else case.id,
        "answer": answer.text,
        "model": result.model,
        "feedback": None,
        **({"prompt": replayed, "messages": ()} if replayed and replayed != case.prompt else {}),
    }
    return unanswered(case).model_copy(update=generated)
