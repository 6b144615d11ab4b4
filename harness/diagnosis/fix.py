"""Tries the fix for the leading cause, on answers of its own."""

from harness.diagnosis.experiment import ANY_WRONG, NOT_RIGHT, SAME_CLAIM, Experiment
from harness.diagnosis.samples import Need
from harness.diagnosis.statistics import Count
from harness.models.backend import prompt_tokens
from harness.records.call import Request
from harness.records.diagnosis import Fix
from harness.records.prompt import Prompt, render
from harness.records.variant import Variant

FIX_ANSWERS = 4
WORKS = 0.75
"""A fix works if this share of its answers is good, and none of them makes the same claim."""


def tried(experiment: Experiment, variant: Variant) -> Fix | None:
    """What came of a fix. Raises `Need` until it has been run. None if there was no room to run it.

    An answer is good if it gives the right fact or, where no passage has that, gives no wrong one.
    """
    samples = experiment.samples
    if len(drawn := samples.of(variant)) < FIX_ANSWERS and samples.room > 0:
        raise Need((variant, FIX_ANSWERS))
    if not drawn:
        return None
    answerable = _answerable(experiment, variant)
    faulty = experiment.count(variant, NOT_RIGHT if answerable else ANY_WRONG)
    good = Count(faulty.of - faulty.hits, faulty.of)
    works = good.share >= WORKS and not experiment.count(variant, SAME_CLAIM).hits
    kept = [observed.keeps_fact for observed in drawn if observed.keeps_fact is not None]
    facts_kept = good.share > 0.5 if answerable else 2 * sum(kept) > len(kept) if kept else None
    if answerable:
        summary = f"The answer was right {good.hits} time{'s' * (good.hits != 1)} of {good.of}."
    else:
        lacking = ", and no passage has the right fact" * experiment.complaint.unpacked
        summary = f"The fault showed in {faulty}{lacking}{', but a needed fact was lost' * (facts_kept is False)}."
    return Fix(
        description=variant.description,
        variant=variant.id,
        symptom_gone=works if faulty.of >= FIX_ANSWERS - 1 else None,
        facts_kept=facts_kept,
        rate=faulty.rate(),
        summary=summary if faulty.of else "No answer could be judged.",
        extra_tokens=_tokens(experiment, variant) - _tokens(experiment, experiment.replay),
    )


def _answerable(experiment: Experiment, variant: Variant) -> bool:
    """Whether the fix's context has a fact that the answer must give."""
    complaint = experiment.complaint
    if not complaint.facts or not complaint.expected:
        return False
    value = complaint.facts[0].value
    changed = [passage for passage in variant.passages if passage not in experiment.context]
    corrected = any(value.within(passage.text) for passage in changed) if value else False
    return corrected or complaint.location.place != "nowhere"


def _tokens(experiment: Experiment, variant: Variant) -> int:
    setup = experiment.setup
    history = setup.case.history if variant.history is None else variant.history
    messages = render(variant.prompt or setup.prompt or Prompt(), setup.case.query, variant.passages, history)
    return prompt_tokens(Request(messages=messages))
