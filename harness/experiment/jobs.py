"""What each command does with one case."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from harness.diagnosis.conclusion import conclude
from harness.diagnosis.dossier import Dossier, Lead, Likeness, Observed
from harness.diagnosis.findings import findings
from harness.diagnosis.fix import FIX_ANSWERS, tried_fix
from harness.diagnosis.trail import CLEAN_REPLAYS
from harness.experiment.answerable import answerable
from harness.experiment.building import Builder, unrun
from harness.experiment.lab import Lab
from harness.experiment.observing import likeness
from harness.experiment.services import Services
from harness.experiment.sources import Sources, find_sources
from harness.experiment.subject import Subject
from harness.experiment.symptoms import MOST_SYMPTOMS, find_leads
from harness.records.call import Reply
from harness.records.case import Case
from harness.records.ledger import Ledger
from harness.records.passage import citation_map, labelled
from harness.records.result import CaseResult, Sample, VariantResult
from harness.records.variant import Variant
from harness.variants.citation_swap import citation_swap
from harness.variants.controls import recorded, replay

_RECORDED = ("answer", "raw_answer", "review", "second_review", "citations")


def unanswered(case: Case) -> Case:
    """The case without its recorded answer and what belongs to that."""
    return case.model_copy(update={**dict.fromkeys(_RECORDED), "scores": {}})


async def score_case(case: Case, services: Services) -> list[CaseResult]:
    """The ledger of the recorded answer."""
    if case.answer is None:
        return [CaseResult(id=case.id, case=case, notes=("There is nothing to score. Add `answer`.",))]
    ledger = await services.assessor.assess(case, case.answer, recorded=True)
    held = await answerable(case, ledger, services.assessor.judge_for(case))
    return [CaseResult(id=case.id, case=case, answer=ledger, answerable=held)]


async def diagnose_case(case: Case, services: Services, claim: str | None = None) -> list[CaseResult]:
    """Why the recorded answer, or a new one if there is none, went wrong."""
    subject = Subject(case, services.settings, services)
    services.step("Judging the answer")
    answer = await _answer(subject)
    if answer.ledger is None:
        return [_result(subject, error=answer.error)]
    sources = await find_sources(case, answer.ledger, services)
    variants, left = await Builder(case, answer.ledger, sources, services, [subject.prompt]).build()
    most = services.settings.sampling.max_answers
    left += [unrun(variant.kind, "It does not fit under sampling.max_answers.") for variant in variants[most:]]
    return [await _investigate(subject, answer, sources, variants[:most], left, services, claim)]


async def sweep_case(case: Case, services: Services) -> list[CaseResult]:
    """Each arm's own answer and its diagnosis, on variants that are built once for all arms."""
    given = None if case.answer is None else await services.assessor.assess(case, case.answer, recorded=True)
    subjects = [Subject(unanswered(case), arm.settings, services) for arm in services.arms]
    sources = await find_sources(case, given, services)
    variants, left = await Builder(case, given, sources, services, [s.prompt for s in subjects]).build()

    async def run(subject: Subject, arm: str) -> CaseResult:
        answer = await _answer(subject)
        if answer.ledger is None:
            return _result(subject, arm=arm, error=answer.error)
        result = await _investigate(subject, answer, sources, variants, left, services, None)
        return result.model_copy(update={"arm": arm})

    return await asyncio.gather(*(run(subject, arm.name) for subject, arm in zip(subjects, services.arms, strict=True)))


async def _answer(subject: Subject) -> Sample:
    case = subject.case
    if case.answer is None:
        return (await subject.sample(replay(labelled(case.context)), [0]))[0]
    ledger = await subject.assessor.assess(case, case.answer, recorded=True)
    return Sample(repeat=0, reply=Reply(text=case.answer, raw=case.raw_answer), ledger=ledger)


async def _investigate(
    subject: Subject,
    answer: Sample,
    sources: Sources,
    variants: Sequence[Variant],
    left: Sequence[VariantResult],
    services: Services,
    claim: str | None,
) -> CaseResult:
    assert answer.ledger
    case, settings, ledger = subject.case, services.settings, answer.ledger
    leads = await find_leads(case, ledger, sources, services.assessor.judge, claim)
    if claim and not leads:
        return _result(subject, answer=ledger, error=f"The answer has no claim, and lacks no fact, like “{claim}”.")
    swap = citation_swap(sources.context, ledger) if "citation_swap" in settings.variants.kinds else None
    dossier = Dossier(
        case=case,
        context=sources.context,
        ledger=ledger,
        leads=tuple(leads[:MOST_SYMPTOMS]),
        facts=sources.facts,
        gold=sources.gold,
        standard=(*variants, *(swap[:1] if swap else ())),
        prompt=subject.prompt if subject.generator.reads_prompt else None,
        own_prompt=subject.own_prompt,
        stand_in=subject.stand_in,
        searched_corpus=settings.corpus.path is not None,
    )
    traced = await asyncio.gather(*(_traced(lead, dossier, answer, subject, services) for lead in dossier.leads))
    dossier = replace(dossier, leads=tuple(traced))
    lab = Lab(subject, dossier, services)
    services.step("Running the variants")
    await lab.screen(variants, settings.sampling.repeats, picked=case.answer is None)
    if subject.unmatched and settings.prompt is None and len(variants) < settings.sampling.max_answers:
        await lab.add(exact := recorded(sources.context), await subject.sample(exact, [0]))
    if swap:
        lab.record(swap[0], [await _swapped(case, ledger, *swap, services)])
    elif "citation_swap" in settings.variants.kinds:
        left = [*left, unrun("citation_swap", "It takes a claim, and a passage that does not support the claim.")]

    # Repeats that the user asked for are on top of the cap, or they would leave the diagnosis no room.
    extra = 0 if lab.outcomes.deterministic else (settings.sampling.repeats - 1) * len(variants)
    cap = settings.sampling.max_answers + extra
    conclusion = await lab.until_decided(lambda: conclude(dossier, lab.outcomes), cap - FIX_ANSWERS)
    fix = await lab.until_decided(lambda: tried_fix(conclusion), cap)
    weaknesses = await lab.until_decided(lambda: findings(dossier, lab.outcomes), cap)

    results = [*lab.results({trail.lead.symptom.id: trail.level for trail in conclusion.trails}), *left]
    if subject.generator.reads_prompt and subject.prompt != case.prompt:  # The case alone does not say what was sent.
        results[0] = results[0].model_copy(update={"prompt": subject.prompt})
    # An answer that was cut off or filtered is an outcome; a call or a verdict that never came is an error.
    errors = [s.error for v in results for s in v.samples if s.error and s.reply.status in ("ok", "failed")]
    errors += [variant.reason for variant in left if variant.status == "failed" and variant.reason]
    notes = [sources.note] if sources.note else []
    if lab.outcomes.deterministic and leads:
        notes.append(
            "The model gives one answer to one prompt, so each repeat adds a few empty words in another place."
        )
    if len(leads) > MOST_SYMPTOMS:
        notes.append(f"The first {MOST_SYMPTOMS} of {len(leads)} symptoms were followed. Pass another to --claim.")
    return _result(
        subject,
        error=f"{len(errors)} of the experiment's steps failed. The first: {errors[0]}" if errors else None,
        answer=ledger,
        symptoms=[lead.symptom for lead in dossier.leads],
        variants=results,
        hypotheses=conclusion.hypotheses,
        ruled_out=conclusion.ruled_out,
        findings=weaknesses,
        fix=fix,
        notes=notes,
    )


async def _traced(lead: Lead, dossier: Dossier, answer: Sample, subject: Subject, services: Services) -> Lead:
    """The lead, with whether the answer had it before post-processing.

    Where no raw answer was recorded, the user's pipeline can still show both for a replay that has the symptom.
    """
    judge, unchanged = services.assessor.judge, replay(dossier.context)
    if answer.reply.raw is None and not subject.generator.reads_prompt:
        for repeat in range(min(CLEAN_REPLAYS, services.settings.sampling.max_answers // 8)):
            (answer,) = await subject.sample(unchanged, [repeat])
            if answer.reply.raw is None or answer.ledger is None:
                return lead
            if await likeness(lead, answer.ledger, unchanged, dossier, judge) == Likeness.ITSELF:
                break
        else:
            return lead
    if answer.reply.raw in (None, answer.reply.text):
        return replace(lead, in_raw=None if answer.reply.raw is None else True)
    raw = await services.assessor.assess(dossier.case, answer.reply.raw or "", citations=citation_map(dossier.context))
    found = await likeness(lead, raw, unchanged, dossier, judge)
    return replace(lead, in_raw=None if found is None else found >= Likeness.SAME_PART)


async def _swapped(case: Case, ledger: Ledger, variant: Variant, text: str, services: Services) -> Observed:
    checked = await services.assessor.cite(
        ledger.model_copy(update={"text": text}), case.query, variant.passages, variant.citations or {}
    )
    caught = not any(citation.aligned for citation in checked.citations if citation.claims)
    return Observed(Sample(repeat=0, reply=Reply(text=text), ledger=checked, healthy=caught), {})


def _result(subject: Subject, **fields: object) -> CaseResult:
    return CaseResult.model_validate(
        {
            "id": subject.case.id,
            "case": subject.case,
            "status": "error" if fields["error"] else "ok",
            "model": subject.generator.spec,
            "stand_in_model": subject.stand_in_model,
            "stand_in_prompt": subject.stand_in_prompt,
            "generated": subject.generated,
            "usage": subject.usage,
            **fields,
        }
    )
