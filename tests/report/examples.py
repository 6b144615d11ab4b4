"""Results built by hand, with every part that a report shows."""

import json

from harness.records.calibration import Agreement, Calibration, Disagreement, Drift, JudgeIdentity, Measurement, Split
from harness.records.call import ModelSpec, Reply, Usage
from harness.records.case import Case
from harness.records.diagnosis import Finding, Fix, Hypothesis, Observation, Rate, RuledOut, Symptom
from harness.records.ledger import Claim, Evidence, Ledger
from harness.records.passage import Passage
from harness.records.prompt import Prompt
from harness.records.result import CaseResult, Run, RunInfo, Sample, VariantResult

JUDGE = JudgeIdentity(kind="local", model="test/entailment")
PARENTAL = "Primary carers who qualify get 16 weeks of parental leave on full pay. Notice is due 10 weeks ahead."
ANNUAL = "Annual leave is booked in the staff portal. All employees qualify from their first day. Days expire in March."
RIGHT = "Primary carers who qualify get 16 weeks of parental leave on full pay."
WRONG = "All employees qualify from their first day."
CONTEXT = (
    Passage(id="hr-7", text=PARENTAL, title="Parental leave", revision="2026", status="current"),
    Passage(id="hr-12", text=ANNUAL, title="Annual leave"),
    *(
        Passage(id=f"hr-{n}", text=f"Office {n} opens at eight. Visitors sign in at the desk. " * 6)
        for n in range(20, 25)
    ),
)


def span(text, part):
    return text.index(part), text.index(part) + len(part)


def ledger(*claims, relevant=True):
    """An answer made of (text, verdict, evidence) triples."""
    text = " ".join(claim for claim, _, _ in claims)
    return Ledger(
        text=text,
        outcome="answered",
        faithfulness=sum(verdict == "supported" for _, verdict, _ in claims) / len(claims),
        relevance=0.9 if relevant else 0.1,
        relevant=relevant,
        claims=tuple(
            Claim(text=claim, span=span(text, claim), verdict=verdict, evidence=evidence, reason=REASONS[verdict])
            for claim, verdict, evidence in claims
        ),
    )


REASONS = {
    "supported": "A passage states it.",
    "not_found": "No passage says this of the subject.",
    "contradicted": "A passage gives another value.",
    "ambiguous": "The passage can be read both ways.",
}
SUPPORTED = (RIGHT, "supported", (Evidence(passage="hr-7", span=span(PARENTAL, RIGHT)),))
GOOD, BAD = ledger(SUPPORTED), ledger(SUPPORTED, (WRONG, "not_found", ()))


def variant(name, kind, description, passages, bad, of, healthy=False, **fields):
    usage = Usage(calls=1, prompt_tokens=300, completion_tokens=30, cost=0.0002, seconds=0.4)
    samples = tuple(
        Sample(
            repeat=repeat,
            reply=Reply(text=answer.text, usage=usage),
            ledger=answer,
            healthy=answer is GOOD if healthy else None,
            fixed=healthy,
        )
        for repeat, answer in enumerate([BAD] * bad + [GOOD] * (of - bad))
    )
    rates = {"s1": Rate(count=bad, of=of, low=0.5 * bad / of, high=0.5 + 0.5 * bad / of)}
    return VariantResult(
        id=name, kind=kind, description=description, passages=passages, samples=samples, rates=rates, **fields
    )


def without(*names):
    return tuple(passage for passage in CONTEXT if passage.id not in names)


def diagnosed(name="leave-031", cause="noisy_context_fusion", provisional=False, **fields):
    cut = CONTEXT[0].model_copy(update={"text": "Notice is due 10 weeks ahead."})
    extra = Passage(id="hr-40", text="Sabbaticals are unpaid and last up to 26 weeks.")
    variants = (
        variant("replay", "replay", "The same context and prompt", CONTEXT, 5, 5, healthy=True),
        variant("gold", "gold", "Only hr-7", CONTEXT[:1], 0, 3, healthy=True),
        variant("removal", "removal", "The length of leave cut from hr-7", (cut, *CONTEXT[1:]), 1, 1, healthy=True),
        variant("distractor", "distractor", "With hr-40", (extra, *CONTEXT), 1, 1, healthy=True),
        *(variant(f"step-{p.id}", "ablation", f"Without {p.id}", without(p.id), 1, 1) for p in CONTEXT[2:]),
        *(variant(f"pair-{p.id}", "ablation", f"Only hr-7 and {p.id}", (CONTEXT[0], p), 0, 2) for p in CONTEXT[2:]),
        variant("ablation", "ablation", "Without hr-12", without("hr-12"), 0, 5),
        variant("placebo", "placebo", "Without hr-20, of the same size", without("hr-20"), 5, 5),
        variant("fix", "fix", "Evidence-bound prompt", CONTEXT, 0, 4, prompt=Prompt(system="Use only the sources.")),
        VariantResult(id="swap", kind="citation_swap", description="", status="skipped", reason="Nothing is cited."),
    )
    hypothesis = Hypothesis(
        cause=cause,
        summary="“All employees qualify” came from hr-12, which is about annual leave, and goes when hr-12 does.",
        next_action="Keep sources on different subjects apart, or filter them by subject before packing.",
        confidence="low" if provisional else "high",
        provisional=provisional,
        symptoms=("s1",),
        passages=("hr-12",),
        sentences=(Evidence(passage="hr-12", span=span(ANNUAL, WRONG)),),
        supporting=(
            Observation(text="Replay gives the claim 5 times of 5.", variant="replay"),
            Observation(text="Without hr-12, 0 of 5.", variant="ablation"),
            Observation(text="Without another passage of that size, 5 of 5.", variant="placebo"),
        ),
    )
    query = "How much parental leave applies from September?"
    parts = {
        "case": Case(id=name, query=query, context=CONTEXT, answer=BAD.text, tags={"topic": "eligibility"}),
        "model": ModelSpec(name="openai/test", temperature=0.7),
        "answer": BAD,
        "symptoms": (
            Symptom(id="s1", kind="bad_claim", text=WRONG, span=BAD.claims[1].span, confirmed_by="the reference"),
        ),
        "variants": variants,
        "hypotheses": (hypothesis,),
        "ruled_out": (RuledOut(cause="model_prior", reason="The claim goes under the verified passages."),),
        "findings": (
            Finding(kind="keeps_fact", summary="It gives 16 weeks with no evidence.", next_action="Add a rule."),
        ),
        "fix": Fix(
            description="Evidence-bound prompt",
            variant="fix",
            symptom_gone=True,
            facts_kept=True,
            rate=Rate(count=0, of=4),
            summary="With an evidence-bound prompt the claim came 0 times of 4.",
        ),
        "generated": 39,
        "usage": Usage(calls=39, prompt_tokens=11_700, completion_tokens=1170, cost=0.0078),
    }
    return CaseResult(id=name, **parts | fields)


def scored(name, answer, context=CONTEXT, query="How much parental leave applies?", **fields):
    case = Case(id=name, query=query, context=context, answer=answer.text, **fields)
    return CaseResult(id=name, case=case, answer=answer)


def multilingual():
    """Chinese, Arabic and Hebrew, behind an emoji that takes two UTF-16 units."""
    chinese, arabic = "主要照顾者可享受十六周带薪育儿假。", "يحصل مقدم الرعاية على 16 أسبوعًا من الإجازة."
    context = (Passage(id="政策-7", text=f"🎉 {chinese}须提前十周通知。"), Passage(id="سياسة", text=arabic))
    answer = ledger(
        (f"🎉 {chinese}", "supported", (Evidence(passage="政策-7", span=span(context[0].text, chinese)),)),
        ("所有员工从入职第一天起即符合条件。", "not_found", ()),
        ("تستمر الإجازة 20 أسبوعًا.", "contradicted", (Evidence(passage="سياسة", span=(0, len(arabic))),)),
        ("החופשה היא בתשלום מלא.", "ambiguous", ()),
    )
    return scored("假期-1", answer, context, "كم مدة إجازة الوالدين؟")


def run(cases, job="diagnose", **fields):
    info = {"command": f"harness {job} cases.yaml", "started": "2027-01-02T10:00:00", "seconds": 12.3, "version": "0.1"}
    info |= {"judge": JUDGE, "expected": len(cases), "settings": {"judge": {"kind": "local"}}}
    return Run(RunInfo(job=job, **info | fields), cases)


def suite(size):
    causes = ("noisy_context_fusion", "stale_source", "noisy_context_fusion", "retrieval_omission")
    cases = [diagnosed(f"leave-{n}", causes[n % 4], provisional=n % 3 == 1) for n in range(size - 2)]
    return run([scored("clean", GOOD), *cases, multilingual()])


def sweep(rates):
    """Arms that answer badly on the given number of 30 cases."""
    cases = [
        diagnosed(
            f"leave-{n}",
            arm=arm,
            answer=BAD if n < bad else GOOD,
            variants=(
                variant("replay", "replay", "Unchanged", CONTEXT, int(n < bad), 1, healthy=True),
                variant("distractor", "distractor", "With more", CONTEXT, int(n < bad + 4), 1, healthy=True),
            ),
            **({} if n < bad else {"symptoms": (), "hypotheses": (), "fix": None}),
        )
        for n in range(30)
        for arm, bad in rates.items()
    ]
    return run(cases, "sweep", arms=tuple(rates))


def calibration():
    figure = Measurement(value=0.81, low=0.76, high=0.85)
    agreement = Agreement(
        claims=240,
        contexts=60,
        balanced_accuracy=figure,
        kappa=Measurement(value=0.55, low=0.44, high=0.64),
        confusion={
            "supported": {"supported": 150, "not_found": 22, "ambiguous": 8},
            "not_found": {"supported": 9, "not_found": 36, "contradicted": 3},
            "contradicted": {"supported": 2, "contradicted": 10},
        },
        precision={"supported": figure, "not_found": figure},
        recall={"supported": figure, "not_found": Measurement(value=None)},
    )
    missed = Disagreement(
        case="leave-1",
        text=WRONG,
        span=BAD.claims[1].span,
        person="not_found",
        judge="supported",
        reason=REASONS["supported"],
        evidence=[Evidence(passage="hr-12", span=span(ANNUAL, WRONG))],
    )
    return Calibration(
        judge=JUDGE,
        data="labels.jsonl",
        date="2027-01-02",
        agreement=agreement,
        disagreements=(missed,) * 14,
        splits=(
            Split(case="leave-1", answer=BAD.text, claims=(RIGHT, WRONG), query="Who qualifies?", context=CONTEXT),
        ),
        drift=(Drift(case="leave-2", text=RIGHT, before="supported", after="ambiguous"),),
    )


MARKUP = '=1+1 </script><b id="made">[bold]x[/] \x1b[31m ![a](b) | $\\frac$ {{ 7 * 7 }} `@team`'


def marked_up():
    """A diagnosis with markup of every kind wherever a user's text can stand."""
    text = diagnosed(MARKUP).model_dump_json()
    for part in (WRONG, "hr-12", "How much parental leave applies from September?", "eligibility", "Without hr-20"):
        text = text.replace(part, json.dumps(MARKUP)[1:-1])
    return CaseResult.model_validate_json(text)
