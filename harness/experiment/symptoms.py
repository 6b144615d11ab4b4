"""Reads the symptoms off an answer's ledger, and says which of them are confirmed."""

import asyncio
from dataclasses import replace
from typing import get_args

from rapidfuzz import fuzz, utils

from harness.diagnosis.dossier import Lead, Located, unanswering
from harness.experiment.sources import Sources, supporters
from harness.faithfulness.protocol import Judge
from harness.records.case import Case
from harness.records.diagnosis import Symptom
from harness.records.ledger import Claim, Ledger, Risk
from harness.variants.distractor import on_topic
from harness.variants.overlap import share, terms

MOST_SYMPTOMS = 24
_ALIKE = 65
_BY = {"required": "the required facts", "reference": "the reference"}


async def find_leads(case: Case, ledger: Ledger, sources: Sources, judge: Judge, only: str | None) -> list[Lead]:
    """The symptoms, confirmed ones first and then by risk. `only` narrows them to the one most like it."""
    named = (
        max(ledger.claims, key=lambda claim: resemblance(only, _said(claim, ledger)), default=None) if only else None
    )
    found = await asyncio.gather(*(_bad_claim(case, ledger, sources, judge, c, c is named) for c in ledger.claims))
    bad = [lead for lead in found if lead]
    leads = [*bad, *await _missing_facts(case, ledger, sources, judge, bad), *_bad_citations(ledger, sources, bad)]
    if only:

        def fit(lead: Lead) -> tuple[float, bool]:
            displaced = [fact.text for fact in lead.facts if lead.refuted]
            texts = [_said(lead.claim, ledger) if lead.claim else lead.symptom.text, *displaced]
            return max(resemblance(only, text) for text in texts), bool(lead.symptom.confirmed_by)

        leads = [lead for lead in sorted(leads, key=fit)[-1:] if fit(lead)[0] >= _ALIKE]
    leads.sort(key=lambda lead: (not lead.symptom.confirmed_by, get_args(Risk).index(lead.symptom.risk)))
    return [replace(lead, symptom=lead.symptom.model_copy(update={"id": f"s{n}"})) for n, lead in enumerate(leads, 1)]


def mentions(case: Case, quoted: str) -> bool:
    """Whether a case may hold the claim that the user quoted. One with no answer yet may."""
    texts = [case.answer or quoted, case.reference or "", *case.required]
    return any(resemblance(quoted, text) >= _ALIKE for text in texts)


def resemblance(quoted: str, text: str) -> float:
    """How well a text contains what the user quoted, from 0 to 100. Whole words beat parts of words."""
    quoted, text = utils.default_process(quoted), utils.default_process(text)
    return (
        100
        if f" {' '.join(quoted.split())} " in f" {' '.join(text.split())} "
        else 0.9 * fuzz.partial_ratio(quoted, text)
    )


def _said(claim: Claim, ledger: Ledger) -> str:
    words = ledger.text[slice(*claim.span)] if claim.span else ""
    return claim.text if len(words) > len(claim.text) / 2 else f"{words} {claim.text}"


async def _bad_claim(
    case: Case, ledger: Ledger, sources: Sources, judge: Judge, claim: Claim, named: bool
) -> Lead | None:
    stated = {fact.text: fact.match for fact in ledger.facts}
    supported = claim.verdict == "supported"
    # A supported claim can only displace a fact that the answer gets wrong.
    facts = [fact for fact in sources.facts if not supported or claim.stale or stated.get(fact.text) == "other"]
    matches = await asyncio.gather(*(judge.match(case.query, fact.text, claim.text) for fact in facts))
    related = tuple(fact for fact, match in zip(facts, matches, strict=True) if match in ("same", "other"))
    refuted = any(match == "other" and fact.text in stated for fact, match in zip(facts, matches, strict=True))
    refuted = claim.reference != "supported" and (refuted or (claim.reference == "contradicted" and not supported))
    if case.gold and not case.reference and not refuted:
        by_gold = await judge.verify(case.query, claim.text, sources.gold)
        refuted = by_gold.verdict == "contradicted" and (by_gold.exact or not supported)
    flagged = claim.verdict in ("contradicted", "not_found")
    # If no source answers, a claim that does answer is wrong, whichever passage the judge took to support it.
    sourceless = case.gold == () and (flagged or (not claim.reviewed and await judge.answers(case.query, claim.text)))
    confirmations = {
        "the review": claim.reviewed and flagged,
        "a conflict with the reference" if stated else "a conflict with the gold passages": refuted,
        "a superseded source": claim.stale,
        "a source that the reader may not see": claim.forbidden,
        "the case, which says that no source answers this": sourceless,
        "a value that the evidence gives differently": flagged and claim.exact,
    }
    confirmed_by = next((reason for reason, holds in confirmations.items() if holds), None)
    # The reference says this too, and its facts are packed: the flag is the judge's mistake.
    vouched = claim.reference == "supported" and related and all(fact.place == "context" for fact in related)
    if not named and not (confirmed_by or (flagged and not vouched)):
        return None
    stating = (
        await supporters(judge, case.query, claim, sources.context)
        if "supported" in (claim.verdict, claim.judge_verdict)
        else []
    )
    # An unconfirmed flag may be false, and the passage that then seems to lend the claim may simply be its source.
    near = stating or ([] if confirmed_by else on_topic(claim.text, sources.context, 2))
    answers = await asyncio.gather(*(judge.answers(case.query, passage.text) for passage in near))
    answering = tuple(passage.id for passage, yes in zip(near, answers, strict=True) if yes)
    lacking = tuple(fact for fact in sources.facts if stated.get(fact.text) != "same")
    symptom = Symptom(
        id="", kind="bad_claim", text=claim.text, span=claim.span, risk=claim.risk, confirmed_by=confirmed_by
    )
    return Lead(symptom, claim, related or lacking, tuple(p.id for p in stating), answering, refuted)


async def _missing_facts(case: Case, ledger: Ledger, sources: Sources, judge: Judge, bad: list[Lead]) -> list[Lead]:
    located = {fact.text: fact for fact in sources.facts}
    if case.gold == ():  # No source has the facts, so leaving them out is right.
        return []
    if not ledger.facts:
        unanswered = unanswering(ledger)
        wanted = [f for f in sources.facts if sources.gold and (unanswered or (f.place != "context" and not bad))]
        confirmed_by = "the gold passages" if case.gold and unanswered else None
        return [
            _missing(fact, "high", confirmed_by)
            for fact in wanted
            if not ledger.claims or await judge.match(case.query, fact.text, ledger.text) in ("absent", "other")
        ]
    # Where a bad claim stands in a packed fact's place, that claim is the one symptom.
    displaced = {f.text for lead in bad if lead.refuted for f in lead.facts if f.place == "context"}
    # A reference is one good answer. An answer that has some of it may rightly leave out the rest.
    partly = any(fact.match == "same" for fact in ledger.facts)
    lacking = {f.text: f for f in reversed(ledger.facts) if f.match in ("absent", "other") and f.text not in displaced}
    return [
        _missing(located[fact.text], "low" if partly and fact.source == "reference" else "high", _BY[fact.source])
        for fact in reversed(lacking.values())
    ]


def _missing(fact: Located, risk: Risk, confirmed_by: str | None) -> Lead:
    return Lead(
        Symptom(id="", kind="missing_fact", text=fact.text, risk=risk, confirmed_by=confirmed_by), facts=(fact,)
    )


def _bad_citations(ledger: Ledger, sources: Sources, bad: list[Lead]) -> list[Lead]:
    texts = {passage.id: passage.text for passage in sources.context}
    condemned = [lead.claim for lead in bad if lead.symptom.confirmed_by]
    suspected = [lead.claim for lead in bad]
    packed = [passage.id for fact in sources.facts if fact.place == "context" for passage in fact.passages]
    leads: dict[object, Lead] = {}
    for citation in ledger.citations:
        claims = [ledger.claims[place] for place in citation.claims]
        # A flagged claim still holds if it is no symptom because the reference and the packed facts vouch for it.
        vouched = [c for c in claims if c.verdict != "supported" and c.reference == "supported" and c not in suspected]
        holds = all(claim in vouched or (claim.verdict == "supported" and claim not in condemned) for claim in claims)
        if citation.aligned or not holds:
            continue
        text = max((claim.text for claim in claims), key=len, default=ledger.text[slice(*(citation.span or (0, 0)))])
        found = [evidence.passage for claim in claims if claim not in vouched for evidence in claim.evidence]
        backers = tuple(dict.fromkeys(found + (packed if vouched else [])))
        if citation.passage is None:
            confirmed_by: str | None = "a marker that points to no passage"
        else:
            # The judge's word alone is not enough; the cited passage must plainly lack what the supporters have.
            backed = terms(text) & terms(" ".join(texts.get(name, "") for name in backers))
            cited = terms(texts[citation.passage])
            plain = share(backed, texts[citation.passage]) <= 0.5 or any(t[0] == "=" for t in backed - cited)
            confirmed_by = "a cited passage that lacks the claim's words" if backed and plain else None
        if vouched and not confirmed_by:
            continue
        risk = claims[0].risk if claims else "high"
        symptom = Symptom(
            id="", kind="bad_citation", text=text, span=citation.span, risk=risk, confirmed_by=confirmed_by
        )
        leads.setdefault(citation.span, Lead(symptom, supporters=backers))
    return list(leads.values())
