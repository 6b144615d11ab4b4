"""What to say when there is no complaint to follow, or when the fault is the judge's."""

from harness.diagnosis.conflicts import possible
from harness.diagnosis.corrections import correction_in
from harness.diagnosis.flags import doubtful
from harness.diagnosis.inspection import Inspection, flagged
from harness.diagnosis.rivals.weighing import weigh
from harness.diagnosis.trusted import as_written, trusted_sentences
from harness.records.diagnosis import Hypothesis, Observation
from harness.records.ledger import Ledger
from harness.variants.pieces import quoted

_SAY_WHAT = "If it is wrong, say what it should be, with --feedback or a `reference`, and run again."


def judge_errors(ledger: Ledger) -> list[Hypothesis]:
    """A hypothesis if the judge and the review disagree on any claim."""
    wrong = [
        claim
        for claim in ledger.claims
        if claim.judge_verdict not in (None, "ambiguous")
        and claim.verdict != "ambiguous"
        and (claim.judge_verdict == "supported") != (claim.verdict == "supported")
    ]
    if not wrong:
        return []
    return [
        Hypothesis(
            cause="judge_error",
            summary=f"The judge and the review disagree on {quoted(wrong[0].text)}.",
            next_action="Keep this case as an anchor, and run harness calibrate.",
            confidence="high",
            supporting=tuple(
                Observation(text=f"“{claim.text}”: the review says {claim.verdict}, the judge {claim.judge_verdict}.")
                for claim in wrong
            ),
        )
    ]


def no_complaint(seen: Inspection, gives_fact: bool) -> Hypothesis:
    """`no_fault`, or why that cannot be said. `gives_fact`: the answer has the fact that the question asks for."""
    ledger, case = seen.ledger, seen.case
    known = bool(case.reference or case.required or case.gold is not None)
    if case.feedback and seen.disliked:
        given = [value for value in correction_in(case.feedback, seen).right if value.within(seen.answer)]
        found = f"the answer does say {given[0].text}" if given else "the sources show no wrong claim or missing fact"
        summary = f"The note says {quoted(case.feedback)}, but {found}."
        return _open(summary, "Say what the answer should be, with --feedback or a `reference`.")
    unclear = [claim for claim in seen.claims if claim.verdict == "ambiguous" and doubtful(claim, seen)]
    if unclear and not gives_fact:
        summary = f"Nothing is clearly wrong, but {quoted(unclear[0].text)} needs a person to look at it."
        return _open(summary, "Review it in the report, and diagnose the case file that you download.")
    if not known and (seen.refuses or ledger.relevant is False):
        summary = "The answer does not answer the question, and no packed or retrieved passage seems to either."
        return _open(summary, "Add `reference` to test whether retrieval missed it, or `gold: []` if no source has it.")
    if seen.unanswerable and ledger.outcome == "answered" and ledger.relevant is False:
        summary = "No source answers this, and the answer talks of something else instead of saying so."
        return _open(summary, "Tell the model what to do when the sources do not answer.")
    flags = [claim for claim in seen.claims if flagged(claim) and claim.reference != "supported"]
    doubted = [claim for claim in flags if seen.leads_with(claim) or doubtful(claim, seen)]
    doubted += [claim for claim in seen.claims if claim.reference == "contradicted"]
    doubted += [
        found.claim
        for source in trusted_sentences(seen)
        for found in possible(weigh(seen, as_written(source, seen)), seen)
    ]
    miscited = [ledger.claims[place].text for c in ledger.citations if not c.aligned for place in c.claims]
    if not known:
        needs: str | None = "A reference: an answer can follow its sources and still be wrong or incomplete."
    elif standing := [*(claim.text for claim in (*doubted, *flags)), *miscited]:
        needs = f"A look at {quoted(standing[0])}, which is in doubt. To follow it, pass it to --claim."
    elif not (gives_fact or seen.refuses):
        needs = "The fact that matters, under `required`: the judge cannot tell whether the answer has all of it."
    else:
        needs = None
    if seen.refuses:
        summary = "The model declined, and rightly: no source answers this."
    elif gives_fact and not doubted:
        summary = "The answer gives what was asked, and nothing in it conflicts with the reference."
    else:
        summary = "No wrong value, missing fact or bad citation was found."
    return Hypothesis(
        cause="no_fault",
        summary=summary,
        next_action="Nothing to fix in this answer." if known else _SAY_WHAT,
        confidence="medium" if needs else "high",
        needs=needs,
    )


def _open(summary: str, action: str) -> Hypothesis:
    return Hypothesis(cause="inconclusive", summary=summary, next_action=action, confidence="low", needs=action)
