"""The causes, in the order in which they are tried and ranked.

A rule returns a hypothesis if its cause holds, what rules it out, or None if it does not apply.
To add a cause, write its rule, list it in RULES and name it in `records.diagnosis.Cause`.
"""

from collections.abc import Callable

from harness.diagnosis.blame import Blame, blame, blame_by_search
from harness.diagnosis.dossier import REFUSALS, Likeness
from harness.diagnosis.search import guilty_instruction
from harness.diagnosis.trail import Trail
from harness.faithfulness.checks import forbidden, superseded
from harness.records.diagnosis import Cause, Hypothesis, Observation, RuledOut
from harness.variants import instructions
from harness.variants.ablation import ablation
from harness.variants.controls import closed_book, no_context
from harness.variants.gold import restore
from harness.variants.overlap import share, terms
from harness.variants.pieces import listed, sentences_of, text_of

Result = Hypothesis | list[Hypothesis] | RuledOut | None
ITSELF = Likeness.ITSELF
SOURCED: tuple[Cause, ...] = ("stale_source", "unauthorized_source", "source_error")
UNPACKED: tuple[Cause, ...] = ("packing_loss", "retrieval_omission")
_FROM_PASSAGES: dict[Cause, tuple[str, str]] = {
    "stale_source": (
        "{quote} came from {passages}, a superseded source.",
        "Purge old revisions from the index, and tell the model which revision wins.",
    ),
    "unauthorized_source": (
        "{quote} came from {passages}, which this reader may not see.",
        "Filter passages by the reader's access before they are packed.",
    ),
    "source_error": (
        "{quote} faithfully repeats {passages}, but the reference says otherwise.",
        "Fix the document, or the reference if the document is right.",
    ),
    "noisy_context_fusion": (
        "{quote} borrows from text in {passages} that is about something else.",
        "Keep sources on different subjects apart: chunk by subject, title each passage, and filter or rerank.",
    ),
}


def output_processing(t: Trail) -> Result:
    """The symptom is in the answer but not in the raw answer."""
    if t.lead.in_raw is None:
        return None
    if t.lead.in_raw:
        return RuledOut(cause="output_processing", reason="The model's raw answer already has it.")
    did = {"bad_claim": "put {} into", "missing_fact": "took {} out of", "bad_citation": "broke the citation for {} in"}
    return t.hypothesis(
        "output_processing",
        f"Post-processing {did[t.lead.symptom.kind].format(t.quote)} the answer. The model's own output is free of it.",
        "Fix the step between the model and the user.",
        [Observation(text="The raw answer does not have the fault; the delivered answer does.")],
    )


def citation_misalignment(t: Trail) -> Result:
    """The claim holds, but its citation does not resolve to a passage that supports it."""
    if t.lead.symptom.kind != "bad_citation":
        return None
    wrong = [c for c in t.dossier.ledger.citations if c.span == t.lead.symptom.span and not c.aligned]
    cites = listed(f"{c.passage} as [{c.label}]" if c.passage else f"[{c.label}], which is no passage" for c in wrong)
    replays = t.count(t.replay)
    action = "Fix how citations are attached: check the map from markers to passages."
    if replays.share > 0.5:
        action = "Fix how citations are attached: replays miscite too, so check the labels and how the prompt asks."
    return t.hypothesis(
        "citation_misalignment",
        f"{t.quote} is supported by {listed(t.lead.supporters) or 'the context'}, but the answer cites {cites}.",
        action,
        [Observation(text=f"[{c.label}]: {c.reason}") for c in wrong] + ([t.saw(t.replay)] if replays.of else []),
    )


def not_reproduced(t: Trail) -> Result:
    """Many replays are free of it."""
    if t.recurs():
        return RuledOut(cause="not_reproduced", reason=t.saw(t.replay).text)
    seen, count = [t.saw(t.replay)], t.count(t.replay)
    fault = f"The {'claim' if t.lead.claim else 'omission of'} {t.quote}"
    if count.hits:
        summary = f"{fault} comes from this exact prompt only. Any small edit removes it, so none can be blamed."
        action = "Treat it as a model that is unsteady on this question, and compare another model."
        return t.hypothesis("inconclusive", summary, action, seen, needs="A run at a temperature above 0.")
    if stand_in := t.dossier.stand_in:
        summary = f"{fault} did not recur, but the replays were not of your own system."
        return t.hypothesis("inconclusive", summary, f"Add {stand_in}.", seen, needs=f"Add {stand_in}.")
    return t.hypothesis(
        "not_reproduced",
        f"{fault} did not recur in {count.of} replays, so its rate is below {count.rate().high:.0%}.",
        "Check that the case holds exactly what the model saw, then the model's version and sampling settings.",
        seen,
    )


def stale_source(t: Trail) -> Result:
    """The claim follows a superseded passage, and goes with it."""
    return _follows(t, "stale_source")


def unauthorized_source(t: Trail) -> Result:
    """The claim follows a passage that the reader may not see."""
    return _follows(t, "unauthorized_source")


def source_error(t: Trail) -> Result:
    """The claim repeats a current passage that itself answers the query, and the reference refutes it."""
    return _follows(t, "source_error")


def _marked(t: Trail) -> dict[Cause, set[str]]:
    """The passages that are known, before any run, to be unfit sources for the claim."""
    old, claim = superseded(t.dossier.context), terms(t.lead.symptom.text)
    # A model that only picks a name out of a passage has not repeated it, and the document may be right.
    texts = {p.id: f"{p.title or ''} {p.text}" for p in t.dossier.context if p.id in t.lead.answering}
    repeated = {name for name, text in texts.items() if share(claim, text) >= 0.6}
    return {
        "stale_source": old,
        "unauthorized_source": forbidden(t.dossier.context, t.dossier.case.access),
        "source_error": repeated - old if t.lead.refuted else set(),
    }


def _follows(t: Trail, cause: Cause) -> Result:
    if t.lead.symptom.kind != "bad_claim" or not t.count(t.replay, ITSELF).hits:
        return None
    marked = sorted(_marked(t)[cause])
    suspects = [name for name in marked if name in t.lead.supporters]
    suspects = suspects or [name for name in marked if share(t.novel, t.dossier.by_id[name].text) >= 0.5]
    if not suspects:
        return None
    found = blame(t, suspects, ITSELF)
    # A forbidden source is a leak even if the model would say the same without it.
    certain = cause == "unauthorized_source" and t.lead.claim and t.lead.claim.forbidden
    if not found.passages and not certain:
        return RuledOut(cause=cause, reason=found.opposing[0].text)
    return _blamed(t, cause, found._replace(passages=suspects))


def _blamed(t: Trail, cause: Cause, found: Blame, wording: tuple[str, str] | None = None) -> Hypothesis:
    summary, action = wording or _FROM_PASSAGES[cause]
    silent = [name for name in found.passages if not share(t.novel, t.dossier.by_id[name].text)]
    partners = silent if cause == "noisy_context_fusion" and len(silent) < len(found.passages) else []
    together = f" It takes {listed(partners)} as well." if partners else ""
    return t.hypothesis(
        cause,
        summary.format(quote=t.quote, passages=listed(name for name in found.passages if name not in partners))
        + together,
        action,
        found.supporting,
        found.opposing,
        passages=found.passages,
        sentences=[sentence for sentence in found.sentences if sentence.passage in found.passages],
        needs=found.needs,
    )


def missing_evidence(t: Trail) -> Result:
    """The needed fact was not packed, and restoring it fixes the symptom."""
    facts = [fact for fact in t.lead.facts if fact.place != "context"]
    if not facts:
        reason = f"The needed fact was packed, in {listed(p.id for fact in t.lead.facts for p in fact.passages)}."
        return RuledOut(cause="retrieval_omission", reason=reason) if t.lead.facts else None
    missing = list({passage.id: passage for fact in facts for passage in fact.passages}.values())
    names, places = listed(passage.id for passage in missing), {fact.place for fact in facts}
    cause: Cause = "packing_loss" if places == {"retrieved"} else "retrieval_omission"
    restored, gold = restore(t.dossier.context, missing), t.dossier.variant("gold")
    # If only gold helps, the fact is missing and the rest of the context gets in its way as well.
    if not (cure := t.goes_under_one_of(restored, gold)):
        return RuledOut(cause=cause, reason=t.saw(restored).text)
    supporting, opposing = [t.saw(t.replay), t.saw(cure)], [t.saw(restored)] * (cure is not restored)
    needs = None
    if cause == "packing_loss":
        summary = f"The retriever found the needed fact, in {names}, but it was not packed into the prompt."
        action = "Improve reranking, or raise the context budget."
    elif "corpus" in places:
        summary = f"The needed fact is in the corpus, in {names}, but the retriever missed it."
        action = "Fix retrieval for this query, and tell the model to abstain when the sources do not answer."
    elif t.dossier.searched_corpus and t.dossier.case.gold is None:
        summary = "The needed fact never reached the model, and a search of the corpus found no document that has it."
        action = "Add the fact to the corpus, and tell the model to abstain when the sources do not answer."
    else:
        summary = f"The needed fact (“{facts[0].text.rstrip('.')}”) never reached the model."
        action = "Fix retrieval for this query, and tell the model to abstain when the sources do not answer."
    if cause == "retrieval_omission" and t.dossier.case.retrieved is None:
        needs = "Add `retrieved`, to tell a passage that was never found from one that was found and not packed."
    return t.hypothesis(cause, summary, action, supporting, opposing, needs=needs)


def other_passages(t: Trail) -> Result:
    """It goes with certain passages: fusion if the claim borrows from them, interference if it does not."""
    unpacked = any(fact.place != "context" for fact in t.lead.facts)
    if t.holds(*SOURCED) or t.level == Likeness.INVENTS or (unpacked and not t.novel):
        return None
    found = blame_by_search(t, interference=bool(t.evidence) and not unpacked)
    if found is None:
        return None
    if not found.supporting:
        return RuledOut(
            cause="noisy_context_fusion" if t.novel else "context_interference", reason=found.opposing[0].text
        )
    if any(share(t.novel, t.dossier.by_id[name].text) for name in found.passages):
        # Where a stale passage and a neighbour each give the claim, removing one kind alone changed nothing.
        kinds = _marked(t)
        kinds["noisy_context_fusion"] = set(found.passages).difference(t.lead.answering, *kinds.values())
        guilty = {cause: [name for name in found.passages if name in names] for cause, names in kinds.items()}
        return [_blamed(t, cause, found._replace(passages=names)) for cause, names in guilty.items() if names]
    if unpacked or not t.evidence:
        return None
    fault = "make the claim {quote}" if t.lead.symptom.kind == "bad_claim" else "miss {quote}"
    reordering = "Reorder the context, so that the best passage is where the model reads it."
    if found.passages:
        summary = f"The evidence is packed, but with {{passages}} in the prompt, the model will {fault}."
        wording = summary, reordering if found.order else "Pack less: filter or rerank, so that such passages stay out."
    elif found.order:
        wording = f"Only the order of the passages makes the model {fault}; no one passage is to blame.", reordering
    else:
        wording = f"The evidence is packed, but the bulk of the other passages makes the model {fault}.", "Pack less."
    return _blamed(t, "context_interference", found, wording)


def prompt_pressure(t: Trail) -> Result:
    """It goes when one of the user's own instructions goes, and answerable facts survive."""
    prompt = t.dossier.prompt
    if not prompt or not t.dossier.own_prompt or (t.lead.symptom.kind == "missing_fact" and t.holds(*UNPACKED)):
        return None
    if not (own := instructions.instructions(prompt)):
        return None
    # With a cause in hand, one run under other instructions says whether a search is worth its cost.
    if t.found and t.shows(bound := instructions.replaced(t.dossier.context, prompt), miss=0.2):
        return RuledOut(cause="prompt_pressure", reason=t.saw(bound).text)
    if not (guilty := guilty_instruction(t, prompt, own)):
        return RuledOut(cause="prompt_pressure", reason="It stays whichever one instruction is removed.")
    fault = "make the claim" if t.lead.symptom.kind == "bad_claim" else "leave out"
    return t.hypothesis(
        "prompt_pressure",
        f"The instruction “{guilty.text}” pushes the model to {fault} {t.quote}.",
        "Reword or remove that instruction.",
        [t.saw(t.replay), t.saw(instructions.without(t.dossier.context, prompt, [guilty], "instructions"))],
        instruction=guilty.text,
    )


def model_prior(t: Trail) -> Result:
    """The claim survives gold, and appears with no context."""
    gold = t.dossier.variant("gold")
    if t.lead.symptom.kind != "bad_claim" or not gold or not t.count(t.replay, ITSELF).hits:
        return None
    if not t.survives(gold, ITSELF):
        return RuledOut(cause="model_prior", reason=t.saw(gold, ITSELF).text)
    # The bare question goes first: with the prompt still there, the prompt may be what supplies the claim.
    runs = [closed_book(), no_context()] if t.dossier.prompt else [no_context()]
    if not (bare := next((run for run in runs if t.shows(run, ITSELF, miss=0.02)), None)):
        return RuledOut(cause="model_prior", reason=t.saw(runs[-1], ITSELF).text)
    opposing = [t.saw(runs[0], ITSELF)] if bare is not runs[0] else []
    if any(share(t.novel, turn.content) == 1 for turn in t.dossier.case.history):
        opposing.append(Observation(text="The conversation, which every run is sent, already says it."))
    return t.hypothesis(
        "model_prior",
        f"{t.quote} does not come from the passages: the model says so with the right evidence, and with none.",
        "Tighten the rule to answer from the sources alone, or use another model.",
        [t.saw(t.replay, ITSELF), t.saw(gold, ITSELF), t.saw(bare, ITSELF)],
        opposing,
    )


def evidence_misread(t: Trail) -> Result:
    """A confirmed bad claim survives gold, but not the removal of the evidence."""
    gold, claim = t.dossier.variant("gold"), t.lead.claim
    if t.lead.symptom.kind != "bad_claim" or not gold or not claim or not t.lead.symptom.confirmed_by:
        return None
    evidence = " ".join(passage.text for passage in gold.passages)
    # An invention beside a right answer also goes with the evidence, since the model then says nothing.
    about_it = t.lead.refuted or claim.verdict == "contradicted" or share(terms(claim.text), evidence) >= 0.6
    if not about_it or not t.evidence or t.holds(*SOURCED, "model_prior") or not t.count(t.replay, ITSELF).hits:
        return None
    if not t.survives(gold, ITSELF):
        return RuledOut(cause="evidence_misread", reason=t.saw(gold, ITSELF).text)
    removed = t.without_evidence()
    if not t.goes(removed, ITSELF):
        return RuledOut(cause="evidence_misread", reason=t.saw(removed, ITSELF).text)
    names = [passage.id for passage in t.evidence]
    return t.hypothesis(
        "evidence_misread",
        f"The model misreads {listed(names)}: it says {t.quote} from that evidence alone, and not without it.",
        "Simplify the passage's wording, or use another model.",
        [t.saw(t.replay, ITSELF), t.saw(gold, ITSELF), t.saw(removed, ITSELF)],
        passages=names,
    )


def fusion_within_evidence(t: Trail) -> Result:
    """Nothing above holds, and the claim goes with other sentences of the very passage that has the fact."""
    if t.lead.symptom.kind != "bad_claim" or t.found or not t.lead.facts:
        return None
    facts = terms(" ".join([t.dossier.case.query, *(fact.text for fact in t.lead.facts)]))
    own = terms(t.lead.symptom.text) - facts
    texts = {piece: text_of(piece, passage) for passage in t.evidence for piece in sentences_of(passage)}
    lenders = [piece for piece, text in texts.items() if share(own, text) >= 0.5 > share(facts, text)]
    if not lenders or not t.goes(removed := ablation(t.dossier.context, lenders)):
        return None
    names = list(dict.fromkeys(piece.passage for piece in lenders))
    return _blamed(t, "noisy_context_fusion", Blame(names, [t.saw(t.replay), t.saw(removed)], sentences=lenders))


def evidence_unused(t: Trail) -> Result:
    """Even with gold it refuses, or omits the fact, or answers something else."""
    gold = t.dossier.variant("gold")
    if t.lead.symptom.kind != "missing_fact" or not gold:
        return None
    refused = t.dossier.ledger.outcome in REFUSALS
    if not t.survives(gold):
        return RuledOut(cause="over_abstention" if refused else "evidence_ignored", reason=t.saw(gold).text)
    seen = [t.saw(t.replay), t.saw(gold)]
    if t.refuses(gold, faulty_only=True):
        summary = f"The model declines even when it is given just the evidence for {t.quote}."
        return t.hypothesis("over_abstention", summary, "Loosen the rule to abstain, or use another model.", seen)
    summary = f"The model leaves out {t.quote} even when it is given just the evidence."
    return t.hypothesis("evidence_ignored", summary, "Ask for this kind of fact in the prompt.", seen)


def unsupported_elaboration(t: Trail) -> Result:
    """No known source has it, and the model keeps filling the gap."""
    claim = t.lead.claim
    if t.lead.symptom.kind != "bad_claim" or not claim or claim.verdict == "supported":
        return None
    if t.holds(*SOURCED, "noisy_context_fusion", "context_interference", "model_prior", "evidence_misread"):
        return None
    gap = claim.verdict == "not_found" or t.holds(*UNPACKED) or t.dossier.case.gold == ()
    if not gap or not t.survives(t.replay):
        return None
    unknown = not t.dossier.facts and t.dossier.case.gold is None
    return t.hypothesis(
        "unsupported_elaboration",
        f"No known source has {t.quote}; the model keeps filling the gap with claims of its own.",
        "Allow a partial answer or an abstention, and bound the answer to what the sources say.",
        [t.saw(t.replay)],
        needs="A reference, to tell whether retrieval missed the real answer." if unknown else None,
    )


Rule = Callable[[Trail], Result]
ENDING: tuple[Rule, ...] = (output_processing, citation_misalignment, not_reproduced)
"""If one of these holds, the symptom's diagnosis ends there. A citation can break after the model has
answered, so clean replays do not excuse it."""
RULES: tuple[Rule, ...] = (
    *ENDING,
    stale_source,
    unauthorized_source,
    source_error,
    missing_evidence,
    other_passages,
    prompt_pressure,
    model_prior,
    evidence_misread,
    fusion_within_evidence,
    evidence_unused,
    unsupported_elaboration,
)
