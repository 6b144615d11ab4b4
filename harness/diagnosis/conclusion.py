"""Applies the rules to every symptom, and groups and ranks what holds."""

from dataclasses import dataclass
from typing import get_args

from harness.diagnosis.dossier import REFUSALS, Dossier, Likeness, Outcomes, unanswering
from harness.diagnosis.rules import ENDING, RULES, UNPACKED
from harness.diagnosis.trail import Trail, Unsettled
from harness.records.diagnosis import Cause, Hypothesis, Observation, RuledOut
from harness.records.ledger import Risk

_FOLLOWED_UP = 3
"""Beyond this many, a symptom that would need runs of its own makes do with the samples that there are."""
_UNDECIDED: tuple[Cause, ...] = ("not_reproduced", "inconclusive")


@dataclass(frozen=True)
class Conclusion:
    """The ranked hypotheses, what the first symptom's outcomes rule out, and each symptom's trail."""

    hypotheses: tuple[Hypothesis, ...]
    ruled_out: tuple[RuledOut, ...]
    trails: tuple[Trail, ...]


def conclude(dossier: Dossier, outcomes: Outcomes) -> Conclusion:
    """The diagnosis. Raises `Need` for the run that it takes to get further."""
    trails: list[Trail] = []
    excluded: list[RuledOut] = []
    followed = 0
    for lead in dossier.leads:
        trail = Trail(dossier, lead, outcomes)
        # No search is needed if it does not recur, recurs as "some invention", or has a known source.
        costly = trail.level > Likeness.INVENTS and trail.count(trail.replay).hits > 0 and not lead.supporters
        trail.may_draw = not costly or followed < _FOLLOWED_UP
        followed += costly
        ruled_out = _apply_rules(trail)
        excluded += ruled_out if not trails else []
        trails.append(trail)

    def rank(pair: tuple[Trail, Hypothesis]) -> tuple[bool, bool, int, int]:
        trail, hypothesis = pair
        undecided = hypothesis.cause in _UNDECIDED
        order = 0 if undecided else get_args(Cause).index(hypothesis.cause)
        return undecided, hypothesis.provisional, get_args(Risk).index(trail.lead.symptom.risk), order

    ranked = sorted(((trail, hypothesis) for trail in trails for hypothesis in trail.found), key=rank)
    grouped = _grouped([hypothesis for _, hypothesis in ranked])
    decided = [hypothesis for hypothesis in grouped if hypothesis.cause not in _UNDECIDED]
    hypotheses = (*decided, *_judge_errors(dossier), *grouped[len(decided) :]) or (_no_symptom(dossier),)
    held = {hypothesis.cause for hypothesis in hypotheses}
    return Conclusion(hypotheses, tuple(each for each in excluded if each.cause not in held), tuple(trails))


def _apply_rules(trail: Trail) -> list[RuledOut]:
    excluded = []
    for rule in RULES:
        try:
            result = rule(trail)
        except Unsettled as stuck:
            # A later cause must not lead just because an earlier one could not be decided.
            if trail.may_draw and not trail.found:
                trail.found.append(_unsettled(trail, stuck))
                break
            continue
        if isinstance(result, RuledOut):
            excluded.append(result)
        elif result:
            trail.found += result if isinstance(result, list) else [result]
            if rule in ENDING:
                break
    if not trail.found:
        trail.found.append(_unexplained(trail))
    return excluded


def _unsettled(trail: Trail, stuck: Unsettled) -> Hypothesis:
    count = trail.count(stuck.variant)
    if count.undecided > count.of:
        needs = "Read the answers below: too many failed, were cut off or could not be matched."
    else:
        needs = "Raise sampling.max_answers, and run again."
    seen = [trail.saw(variant) for variant in {v.id: v for v in (trail.replay, stuck.variant)}.values()]
    return trail.hypothesis(
        "inconclusive", f"The samples do not decide what causes {trail.quote}.", needs, seen, needs=needs
    )


def _unexplained(trail: Trail) -> Hypothesis:
    if not trail.may_draw:
        needs = "Pass the claim to --claim, so that it gets runs of its own."
    elif not trail.lead.symptom.confirmed_by:
        needs = "Review the claim: a true claim that is wrongly flagged behaves just like this."
    elif not trail.dossier.gold:
        needs = "Add `reference` or `gold`."
    elif trail.dossier.stand_in:
        needs = f"Add {trail.dossier.stand_in}."
    else:
        needs = "Sweep other models: no one change of context or prompt removes it."
    summary = f"No change that was tried explains {trail.quote}."
    return trail.hypothesis("inconclusive", summary, needs, [trail.saw(trail.replay)], needs=needs)


def _grouped(ranked: list[Hypothesis]) -> list[Hypothesis]:
    """One hypothesis for each cause, headed by its highest-ranked symptom."""
    groups: dict[Cause, list[Hypothesis]] = {}
    for hypothesis in ranked:
        groups.setdefault(hypothesis.cause, []).append(hypothesis)
    merged = []
    for first, *rest in groups.values():
        # A culprit of a doubtful symptom is not added to those of a confirmed one.
        peers = [first, *(other for other in rest if other.provisional == first.provisional)]
        update: dict[str, object] = {
            "symptoms": tuple(symptom for each in (first, *rest) for symptom in each.symptoms),
            "passages": tuple(dict.fromkeys(passage for each in peers for passage in each.passages)),
            "sentences": tuple(dict.fromkeys(sentence for each in peers for sentence in each.sentences)),
        }
        if rest and first.cause not in (*UNPACKED, "output_processing"):
            update["summary"] = f"{first.summary} The same holds for {len(rest)} more."
        merged.append(first.model_copy(update=update))
    return merged


def _judge_errors(dossier: Dossier) -> list[Hypothesis]:
    wrong = [
        claim
        for claim in dossier.ledger.claims
        if claim.judge_verdict not in (None, "ambiguous")
        and claim.verdict != "ambiguous"
        and (claim.judge_verdict == "supported") != (claim.verdict == "supported")
    ]
    if not wrong:
        return []
    return [
        Hypothesis(
            cause="judge_error",
            summary=f"The judge and the review disagree on “{wrong[0].text.rstrip('.')}”.",
            next_action="Keep this case as an anchor, and run harness calibrate.",
            confidence="high",
            supporting=tuple(
                Observation(text=f"“{claim.text}”: the review says {claim.verdict}, the judge {claim.judge_verdict}.")
                for claim in wrong
            ),
        )
    ]


def _no_symptom(dossier: Dossier) -> Hypothesis:
    ledger, case = dossier.ledger, dossier.case
    known = bool(case.reference or case.required or case.gold is not None)
    needs = None if known else "A reference: an answer can follow its sources and still be wrong or incomplete."
    if doubtful := [claim for claim in ledger.claims if claim.verdict == "ambiguous"]:
        summary = f"Nothing is clearly wrong, but “{doubtful[0].text.rstrip('.')}” needs a person to look at it."
        action, needs = "Settle it in the report, and diagnose the case file that you download.", "A review."
    elif undecided := [fact for fact in ledger.facts if fact.match == "undecided"]:
        summary = f"The judge cannot tell whether the answer gives “{undecided[0].text.rstrip('.')}”."
        action, needs = "Check it by eye, or state the fact more simply under `required`.", "A review."
    elif not known and not dossier.facts and unanswering(ledger):
        summary = "The answer does not answer the question, and no packed or retrieved passage seems to either."
        action = "Add `reference` to test whether retrieval missed the answer, or `gold: []` if no source has it."
    elif case.gold == () and ledger.outcome == "answered" and ledger.relevant is False:
        summary = "No source answers this, and the answer talks of something else instead of saying so."
        action = "Tell the model what to do when the sources do not answer."
    else:
        declined = "The model declined, and rightly: no source answers this."
        return Hypothesis(
            cause="no_fault",
            summary=declined if ledger.outcome in REFUSALS else "No bad claim, missing fact or bad citation was found.",
            next_action="Nothing to fix in this answer." if known else "If it is wrong, add `reference` and run again.",
            confidence="high" if known else "medium",
            needs=needs,
        )
    return Hypothesis(cause="inconclusive", summary=summary, next_action=action, confidence="low", needs=needs)
