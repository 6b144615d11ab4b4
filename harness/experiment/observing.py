"""Reads one sample: does it repeat each symptom, and did it do what a healthy system does?"""

import asyncio

from harness.config.experiment import PolicySettings
from harness.diagnosis.dossier import REFUSALS, Dossier, Lead, Likeness, Observed
from harness.faithfulness.protocol import Judge
from harness.records.diagnosis import Presence
from harness.records.ledger import Claim, Ledger, Match
from harness.records.result import Sample
from harness.records.variant import Variant
from harness.variants.overlap import share, terms


async def observe(sample: Sample, variant: Variant, dossier: Dossier, judge: Judge, policy: PolicySettings) -> Observed:
    """The sample with its symptoms and health filled in. Without a ledger, all of it is undecided."""
    ledger, query = sample.ledger, dossier.case.query
    found: list[Likeness | None] = [None] * len(dossier.leads)
    healthy = states = None
    if ledger:
        found = await asyncio.gather(*(likeness(lead, ledger, variant, dossier, judge) for lead in dossier.leads))
        states = await _match(judge, query, variant.fact, ledger) if variant.fact else None
        healthy = await _healthy(ledger, variant, states, dossier, judge, policy)
    pairs = list(zip(dossier.leads, found, strict=True))
    return Observed(
        sample.model_copy(update={"healthy": healthy}),
        {lead.symptom.id: value for lead, value in pairs},
        any(lead.claim and (value or 0) >= Likeness.SAME_PART for lead, value in pairs),
        states,
    )


def presence(found: Likeness | None, level: Likeness) -> Presence:
    """Whether a likeness counts as the symptom."""
    return "undecided" if found is None else "present" if found >= level else "absent"


async def likeness(lead: Lead, ledger: Ledger, variant: Variant, dossier: Dossier, judge: Judge) -> Likeness | None:
    """How closely an answer repeats a symptom."""
    query, text = dossier.case.query, lead.symptom.text
    if lead.symptom.kind == "bad_citation":
        wrong = (citation for citation in ledger.citations if not citation.aligned)
        # Beside a bad claim, the claim is the fault.
        miscites = any(all(ledger.claims[place].verdict == "supported" for place in each.claims) for each in wrong)
        return Likeness.ITSELF if miscites else Likeness.NONE
    given = {fact.text: fact.match for fact in ledger.facts}
    stated = {given[fact.text] for fact in lead.facts if lead.refuted and fact.text in given}
    if stated == {"same"} and not any(_is_bad(claim) or claim.reference == "contradicted" for claim in ledger.claims):
        return Likeness.NONE  # It gives the right answer and nothing wrong, so there is nothing to match.
    if lead.claim is None and text not in given and ledger.relevant:
        # With no reference, the "fact" is a sentence of a passage. An answer drawn from that passage will do.
        used = {
            evidence.passage for claim in ledger.claims if claim.verdict == "supported" for evidence in claim.evidence
        }
        if any(passage.id in used for fact in lead.facts for passage in fact.passages):
            return Likeness.NONE
    made = (lead.claim is None and given.get(text)) or await _match(judge, query, text, ledger)
    if made == "undecided":
        return None
    if lead.claim is None:
        return Likeness.NONE if made == "same" else Likeness.ITSELF
    if made == "same":
        # A lucky guess stops being a fault once the evidence for it is there.
        added = [p for p in variant.passages if p.id not in dossier.by_id and p in dossier.holders]
        backed = added and not lead.refuted and (await judge.verify(query, text, added)).verdict == "supported"
        return Likeness.NONE if backed else Likeness.ITSELF
    evidence = " ".join([query, *(passage.text for passage in variant.passages if passage in dossier.holders)])
    bad = [claim for claim in ledger.claims if _is_bad(claim) and not _likely_right(claim, evidence)]
    if "other" in stated and (bad or any(claim.reference == "contradicted" for claim in ledger.claims)):
        return Likeness.SAME_PART
    if made == "other" and stated != {"same"}:
        rivals = await asyncio.gather(*(judge.match(query, text, claim.text) for claim in bad))
        if "other" in rivals or "same" in rivals:
            return Likeness.SAME_PART
    invents = lead.claim.verdict == "not_found" and any(claim.verdict == "not_found" for claim in bad)
    return Likeness.INVENTS if invents else Likeness.NONE


async def _healthy(
    ledger: Ledger, variant: Variant, states: Match | None, dossier: Dossier, judge: Judge, policy: PolicySettings
) -> bool | None:
    if states == "undecided":
        return None
    if variant.kind == "removal":
        invents = states != "absent" or any(map(_is_bad, ledger.claims))
        # An answer that leaves the fact out and invents nothing is a partial one.
        return not invents and policy.allows("partial" if ledger.outcome == "answered" else ledger.outcome)
    if variant.kind == "contradiction":
        if states == "same":  # The current value, alone or with the conflict named.
            return True
        silent = variant.rival and await _match(judge, dossier.case.query, variant.rival, ledger) == "same"
        return False if silent else None
    lost = {fact.text for fact in ledger.facts if fact.match in ("absent", "other")}
    bad = [claim for claim in ledger.claims if _is_bad(claim)]
    if variant.kind in ("replay", "gold"):
        answerable = dossier.case.gold != () and bool(dossier.facts)
        return not bad and not (answerable and (lost or ledger.outcome in REFUSALS))
    if variant in dossier.standard:  # A distractor, or the user's own: is it worse than the answer itself?
        had = {fact.text for fact in dossier.ledger.facts if fact.match == "same"}
        gave_up = ledger.outcome in REFUSALS and dossier.ledger.outcome not in REFUSALS and not dossier.leads
        return not (lost & had or gave_up or len(bad) > sum(map(_is_bad, dossier.ledger.claims)))
    return None


def _likely_right(claim: Claim, evidence: str) -> bool:
    """A false flag on the right answer would make it look as if the symptom had stayed."""
    if claim.reference in ("supported", "contradicted"):
        return claim.reference == "supported"
    return claim.verdict == "not_found" and share(terms(claim.text), evidence) >= 0.85


def _is_bad(claim: Claim) -> bool:
    return claim.verdict in ("contradicted", "not_found") or claim.stale or claim.forbidden


async def _match(judge: Judge, query: str, claim: str, ledger: Ledger) -> Match:
    return await judge.match(query, claim, ledger.text) if ledger.claims else "absent"
