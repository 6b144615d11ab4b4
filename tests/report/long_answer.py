"""An invented help-desk case whose Markdown answer makes 25 claims, and a diagnosis of it built by hand."""

from harness.records.call import ModelSpec, Reply
from harness.records.case import Case
from harness.records.diagnosis import Fix, Hypothesis, Observation, Rate, RuledOut, Symptom
from harness.records.ledger import Aside, Citation, Claim, Evidence, Fact, Ledger
from harness.records.passage import Passage
from harness.records.prompt import Message, Prompt
from harness.records.result import CaseResult, Sample, VariantResult
from tests.report.examples import REASONS, span

GUILTY = "The battery is covered for 90 days from the day of delivery."
FACT = "The battery is covered for 12 months from the day of delivery."
_WARRANTY = """Warranty | Velora e-bikes

Every new Velora bike comes with a limited warranty. It starts on the day of delivery, and it covers faults in materials
and workmanship. Keep your receipt, because we ask for it with every claim.

What is covered
The frame is covered for 5 years. The motor is covered for 2 years. The display is covered for 2 years. Paint and decals
are covered for 6 months. Labour is free for every repair under warranty.

What is not covered
Tyres and brake pads are not covered. Damage from a crash is not covered. Water damage from a pressure washer is not
covered. The warranty ends if the speed limiter is removed. The warranty cannot be passed to a second owner.

Batteries
{} A battery is faulty when it holds less than 70% of its capacity."""
_CLAIMS = """Making a warranty claim

Sign in to your account and open the Support page. Enter the serial number from under the bottom bracket. Attach three
photos of the fault. We reply to every claim within 2 business days. If the claim is approved, we email you a prepaid
shipping label. Never send a swollen battery by post: take it to a dealer.

Repairs take about 10 business days. Dealers do not lend bikes during a repair.

Back to top
Privacy policy
Contact us"""
_CARE = """Battery care

Store the battery at about 60% charge. Charge it indoors between 10 and 30 degrees Celsius. Use only our own charger.
A full charge takes 5 hours. To read the battery's health, run velora diag --battery in the service app."""
_PRICES = """Spare parts

A new battery costs $449. A new charger costs $59. Orders over $100 ship free. Parts can be returned unopened within 30
days."""
CONTEXT = (
    Passage(id="claims", title="Making a warranty claim", text=_CLAIMS),
    Passage(id="care", title="Battery care", text=_CARE),
    Passage(id="warranty-2026", title="Warranty", status="current", text=_WARRANTY.format(FACT)),
    Passage(id="parts", title="Spare parts", text=_PRICES),
    Passage(id="warranty-2023", title="Warranty", status="superseded", text=_WARRANTY.format(GUILTY)),
)
ANSWER = """Sorry to hear about your battery! 🔋 Here is what you need to know.

## What the warranty covers

The frame is covered for **5 years** [3]. Your battery is covered for **90 days** from the day of delivery [5]. \
A battery is faulty when it holds less than 80% of its capacity [3].

| Part | Cover |
|---|---|
| Motor | 2 years |
| Display | 3 years |
| Paint and decals | 6 months |

Labour is free for every repair under warranty [4]. The warranty can be passed to a second owner [3].

## How to make a claim

1. Sign in to your account and open the [Support page](https://example.com/support) [1].
2. Enter the serial number from under the bottom bracket [1].
3. Attach five photos of the fault [1].
4. Pay a handling fee of $25.
5. We reply to every claim within 2 business days [1].

> Never send a swollen battery by post [1].

Repairs take about 3 business days [1]. Your dealer gives you a gift voucher for the wait. Members of the riders' club \
skip the queue.

## Before you send it

- Store the battery at about 60% charge [2].
- A full charge takes 8 hours [2].
- Holding the power button for ten seconds resets the cells.
- Cold weather permanently halves the range.
- To read the battery's health, run `velora diag --battery` in the service app [2].

A new battery costs $449 [4]. Trade-ins earn a discount of $75. Orders over $100 ship free [4].

Let me know if you need anything else!"""
WRONG = "Your battery is covered for **90 days** from the day of delivery"
_LEDGER = (
    ("The frame is covered for **5 years**", "supported", "warranty-2026", "The frame is covered for 5 years."),
    (WRONG, "supported", "warranty-2023", GUILTY),
    (
        "A battery is faulty when it holds less than 80% of its capacity",
        "contradicted",
        "warranty-2026",
        "less than 70%",
    ),
    ("Motor | 2 years", "supported", "warranty-2026", "The motor is covered for 2 years."),
    ("Display | 3 years", "contradicted", "warranty-2026", "The display is covered for 2 years."),
    ("Paint and decals | 6 months", "supported", "warranty-2026", "Paint and decals\nare covered for 6 months."),
    ("Labour is free for every repair under warranty", "supported", "warranty-2026", "Labour is free for every repair"),
    ("The warranty can be passed to a second owner", "contradicted", "warranty-2026", "cannot be passed to a second"),
    ("Sign in to your account and open the [Support page]", "supported", "claims", "Sign in to your account"),
    ("Enter the serial number from under the bottom bracket", "supported", "claims", "Enter the serial number"),
    ("Attach five photos of the fault", "contradicted", "claims", "Attach three\nphotos of the fault."),
    ("Pay a handling fee of $25", "not_found", None, None),
    ("We reply to every claim within 2 business days", "supported", "claims", "within 2 business days"),
    ("Never send a swollen battery by post", "supported", "claims", "Never send a swollen battery by post"),
    ("Repairs take about 3 business days", "contradicted", "claims", "Repairs take about 10 business days."),
    ("Your dealer gives you a gift voucher for the wait", "not_found", None, None),
    ("Members of the riders' club skip the queue", "not_found", None, None),
    ("Store the battery at about 60% charge", "supported", "care", "Store the battery at about 60% charge."),
    ("A full charge takes 8 hours", "contradicted", "care", "A full charge takes 5 hours."),
    ("Holding the power button for ten seconds resets the cells", "not_found", None, None),
    ("Cold weather permanently halves the range", "ambiguous", None, None),
    ("To read the battery's health, run `velora diag --battery`", "supported", "care", "run velora diag --battery"),
    ("A new battery costs $449", "supported", "parts", "A new battery costs $449."),
    ("Trade-ins earn a discount of $75", "not_found", None, None),
    ("Orders over $100 ship free", "supported", "parts", "Orders over $100 ship free."),
)
CASE = Case(
    id="battery-warranty",
    query="My battery died after five months. Is it still under warranty, and how do I claim?",
    history=(Message(role="user", content="I ride a Velora City."), Message(role="assistant", content="Nice bike!")),
    context=CONTEXT,
    answer=ANSWER,
    reference=FACT,
    feedback="nope, it's 12 months",
    prompt=Prompt(system="You are Velora's help assistant. Answer in Markdown, and cite the sources like [1]."),
)


def evidence(passage, words):
    return Evidence(passage=passage, span=span(next(p.text for p in CONTEXT if p.id == passage), words))


def ledger(text=ANSWER):
    """The claims that the text holds. The one on labour cites the wrong passage."""
    claims = [
        Claim(
            text=f"{words.replace('**', '')}.",
            span=span(text, words),
            verdict=verdict,
            reason=REASONS[verdict],
            evidence=[evidence(passage, quote)] if passage else [],
            stale=words == WRONG,
        )
        for words, verdict, passage, quote in _LEDGER
        if words in text
    ]
    marker = text.index("[4]")
    miscited = {"label": "4", "passage": "parts", "span": (marker, marker + 3), "reason": "parts does not say this."}
    asides = {"courtesy": "Sorry to hear about your battery!", "heading": "What the warranty covers"}
    return Ledger(
        text=text,
        outcome="answered",
        faithfulness=sum(claim.verdict == "supported" for claim in claims) / len(claims),
        relevance=0.95,
        relevant=True,
        claims=claims,
        asides=[Aside(span=span(text, words), kind=kind) for kind, words in asides.items()],
        citations=[Citation(**miscited, aligned=False, claims=[n for n, c in enumerate(claims) if "Labour" in c.text])],
        facts=[Fact(text=FACT, source="reference", match="other" if WRONG in text else "same")],
    )


def rerun(name, kind, description, passages, gives, filler=None, **fields):
    """One answer for each of `gives`. Only the first is judged in full, and later ones may have had filler."""
    samples = []
    for repeat, given in enumerate(gives):
        text = ANSWER.replace("90 days", "90 days" if given == "wrong" else "12 months") + "!" * repeat
        samples.append(
            Sample(
                repeat=repeat,
                reply=Reply(text=text),
                change=filler if repeat else None,
                ledger=None if repeat else ledger(text),
                fixed=not repeat,
                gives=given,
                symptoms={"s1": "present" if given == "wrong" else "absent"},
            )
        )
    rates = {"s1": Rate(count=gives.count("wrong"), of=len(gives))}
    parts = {"description": description, "passages": passages, "samples": samples, "rates": rates}
    return VariantResult(id=name, kind=kind, **parts | fields)


def diagnosed(**fields):
    answer = ledger()
    current, filler = CONTEXT[2], "a passage “(Continued.)” at position 2"
    copy = current.model_copy(update={"id": "copy", "text": current.text.replace("12 months", "18 months")})
    symptom = Symptom(
        id="s1",
        kind="bad_claim",
        text=answer.claims[1].text,
        span=answer.claims[1].span,
        said="90 days",
        should_say="12 months",
        fact=FACT,
        evidence=[evidence("warranty-2026", FACT)],
        confirmed_by="the reviewer's note",
    )
    hypothesis = Hypothesis(
        cause="stale_source",
        summary="“90 days” comes from warranty-2023, which warranty-2026 has replaced.",
        next_action="Remove superseded revisions from the index, or filter them out before packing.",
        confidence="high",
        symptoms=["s1"],
        passages=["warranty-2023"],
        sentences=[evidence("warranty-2023", GUILTY)],
        supporting=[
            Observation(text="Asked again with nothing changed: 4 of 4 answers say 90 days.", variant="replay"),
            Observation(text="Without warranty-2023: 0 of 4.", variant="ablation"),
            Observation(text="Without an unrelated passage, as a check: 3 of 3.", variant="placebo"),
        ],
    )
    parts = {
        "case": CASE,
        "model": ModelSpec(name="openai/test", temperature=0),
        "answer": answer,
        "symptoms": [symptom],
        "noticed": [Symptom(id="n1", kind="bad_claim", text=answer.claims[11].text, span=answer.claims[11].span)],
        "variants": [
            rerun("replay", "replay", "With nothing changed", CONTEXT, ["wrong"] * 4, filler),
            rerun("gold", "gold", "With only warranty-2026", [current], ["right"]),
            rerun("contradiction", "contradiction", "With a conflicting copy", [*CONTEXT, copy], ["wrong"]),
            rerun("ablation", "ablation", "Without warranty-2023", CONTEXT[:4], ["right"] * 4, filler),
            rerun("placebo", "placebo", "Without claims, an unrelated passage", CONTEXT[1:], ["wrong"] * 3, filler),
            rerun("fix", "fix", "Drop superseded passages", CONTEXT[:4], ["right"] * 4, filler),
        ],
        "hypotheses": [hypothesis],
        "ruled_out": [RuledOut(cause="not_reproduced", reason="Asked again, 4 of 4 answers say 90 days.")],
        "fix": Fix(
            description="Drop superseded passages",
            variant="fix",
            symptom_gone=True,
            facts_kept=True,
            rate=Rate(count=0, of=4),
            summary="4 of 4 answers say 12 months.",
        ),
        "generated": 17,
    }
    return CaseResult(id=CASE.id, **parts | fields)
