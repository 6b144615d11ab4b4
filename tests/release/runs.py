"""Small runs, built by hand."""

from harness.records.calibration import JudgeIdentity
from harness.records.call import Reply, Usage
from harness.records.case import Case
from harness.records.ledger import Claim, Fact, Ledger
from harness.records.passage import Passage
from harness.records.result import CaseResult, Run, RunInfo, Sample, VariantResult

JUDGE = JudgeIdentity(kind="test", model="rules")
CONTEXT = (Passage(id="p1", text="Returns are free for 30 days."),)


def claim(verdict="supported", text=None, **fields):
    texts = {"supported": "Returns are free for 30 days."}
    text = text or texts.get(verdict, "A courier collects the parcel.")
    return Claim(text=text, verdict=verdict, reason=f"judged {verdict}", **fields)


def ledger(*claims, outcome=None, fact=None, **fields):
    supported = sum(each.verdict == "supported" for each in claims)
    return Ledger(
        text=" ".join(each.text for each in claims) or "I cannot say.",
        outcome=outcome or ("answered" if claims else "abstained"),
        faithfulness=supported / len(claims) if claims else None,
        claims=claims,
        facts=(Fact(text="30 days", source="required", match=fact),) if fact else (),
        **fields,
    )


GOOD = ledger(claim())
BAD = ledger(claim(), claim("not_found"))
REFUSAL = ledger()


def reworded(answer, number):
    """The same ledger from a model that samples."""
    return answer.model_copy(update={"text": f"{answer.text} ({number})"})


def variant(kind, *ledgers, healthy=None, fixed=True, usage=None):
    reply = Reply(usage=usage or Usage())
    samples = [Sample(repeat=n, reply=reply, ledger=x, healthy=healthy, fixed=fixed) for n, x in enumerate(ledgers)]
    return VariantResult(id=kind, kind=kind, description=kind, passages=CONTEXT, samples=samples)


def result(id, answer, case=None, **fields):
    known = Case(**{"id": str(id), "query": "How long are returns free?", "context": CONTEXT, **(case or {})})
    return CaseResult(id=str(id), case=known, answer=answer, **fields)


def run(*results, job="score", folder=None, **info):
    """Each argument is a result, or a ledger to make one from."""
    cases = [each if isinstance(each, CaseResult) else result(n, each) for n, each in enumerate(results)]
    known = {"command": "", "started": "", "seconds": 0, "version": "0", "judge": JUDGE, "expected": len(cases)}
    return Run(RunInfo(job=job, **{**known, **info}), cases, folder)


def sweep(case=None, answerable=None, **arms):
    """For each arm, a case's ledger or its list of repeats."""
    results = []
    for arm, cases in arms.items():
        for n, each in enumerate(cases):
            repeats = each if isinstance(each, list) else [each]
            fields = case[n] if isinstance(case, list) else case
            replays = [variant("replay", *repeats)]
            results.append(result(n, repeats[0], fields, arm=arm, variants=replays, answerable=answerable))
    return run(*sorted(results, key=lambda each: int(each.id)), job="sweep", arms=tuple(arms))


def sampled(*answers, repeats=3):
    """For each case, repeats of its ledger that differ in their wording alone."""
    return [[reworded(answer, number) for number in range(repeats)] for answer in answers]


def stable(*answers):
    """For each case, two equal repeats."""
    return [[answer] * 2 for answer in answers]
