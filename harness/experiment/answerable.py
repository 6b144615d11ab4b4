"""Whether a context could have answered a question that was declined, when the case does not say what it needs."""

from harness.faithfulness.checks import forbidden, superseded
from harness.faithfulness.protocol import Judge
from harness.records.case import Case
from harness.records.errors import JudgeError
from harness.records.ledger import Ledger
from harness.text.words import content_words

_LOOKED_AT = 5


async def answerable(case: Case, ledger: Ledger, judge: Judge) -> bool | None:
    """None where it is not checked. A case that names its facts has its context's recall to go by."""
    if ledger.outcome in ("answered", "partial", "empty") or case.required or case.reference or case.gold is not None:
        return None
    barred, asked = superseded(case.context) | forbidden(case.context, case.access), content_words(case.query)
    texts = [passage.text for passage in case.context if passage.id not in barred]
    try:
        for text in sorted(texts, key=lambda text: -len(asked & content_words(text)))[:_LOOKED_AT]:
            if await judge.answers(case.query, text):
                return True
    except JudgeError:
        return None
    return False
