"""What the page needs to turn a reviewer's choices into a case file."""

from harness.faithfulness.review import locate, touched
from harness.records.ledger import Ledger
from harness.records.result import CaseResult


def review_data(result: CaseResult, answer: Ledger) -> dict[str, object]:
    """The case, its ledger's claims as labels, and the claims that each earlier label covers.

    Spans are copied through the page untouched, because JavaScript counts UTF-16 units and we count code points.
    """
    case = result.case
    if answer.text != case.answer or result.arm:
        # A generated answer: whatever described the recorded one does not describe it.
        recorded = dict.fromkeys(("raw_answer", "citations", "review", "second_review"))
        replayed = next((variant.prompt for variant in result.variants if variant.kind == "replay"), None)
        generated = {
            "id": f"{case.id} ({result.arm})" if result.arm else case.id,
            "answer": answer.text,
            "model": result.model,
            "scores": {},
            **({"prompt": replayed, "messages": ()} if replayed and replayed != case.prompt else {}),
        }
        case = case.model_copy(update=recorded | generated)
    earlier = case.review.claims if case.review else ()
    return {
        "case": case.model_dump(mode="json", exclude_none=True),
        "claims": [
            claim.model_dump(
                mode="json", include={"text", "span", "verdict", "evidence", "reviewed"}, exclude_none=True
            )
            for claim in answer.claims
        ],
        "covers": [touched(label, locate(label, answer.text), answer.claims) for label in earlier],
    }
