"""Applies the rules to each complaint, ranks what holds, and has the fix for the leading cause tried."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple

from harness.diagnosis.cause import Cause, Excluded, Explanation
from harness.diagnosis.causes import causes
from harness.diagnosis.complaint import Complaint
from harness.diagnosis.confidence import grade
from harness.diagnosis.experiment import Experiment, Quiet, Unsettled
from harness.diagnosis.fix import FIX_ANSWERS, tried
from harness.diagnosis.samples import Need, Samples, Setup
from harness.records.diagnosis import Fix, Hypothesis, RuledOut
from harness.records.variant import Variant

_NO_CHANGE = ("not_reproduced",)
_RETRIEVAL = ("packing_loss", "retrieval_omission")


class Strength(IntEnum):
    """How well a complaint is explained."""

    NONE = 0
    UNSHOWN = 1
    """No rerun bore the cause out."""
    DOUBTFUL = 2
    """One did, but the cause takes a fact to be packed that no answer has shown to be."""
    SHOWN = 3


@dataclass
class Followed:
    """One complaint, and what the rules made of it."""

    experiment: Experiment
    found: list[tuple[Cause, Explanation]] = field(default_factory=list)
    excluded: list[RuledOut] = field(default_factory=list)
    stuck: Variant | None = None

    @property
    def strength(self) -> Strength:
        """How well the complaint is explained."""
        if not self.found:
            return Strength.NONE
        if not any(found.shown and cause.name not in _NO_CHANGE for cause, found in self.found):
            return Strength.UNSHOWN
        doubtful = self.experiment.complaint.location.doubtful and not self.experiment.is_ever_right
        return Strength.DOUBTFUL if doubtful else Strength.SHOWN


class Conclusion(NamedTuple):
    """The complaints that were followed, by their symptom ids and the main one first, and their causes."""

    experiments: dict[str, Experiment]
    hypotheses: tuple[Hypothesis, ...] = ()
    ruled_out: tuple[RuledOut, ...] = ()
    fix: Fix | None = None

    @property
    def complaints(self) -> dict[str, Complaint]:
        """Each complaint as the reruns have shown it to be."""
        return {symptom: experiment.complaint for symptom, experiment in self.experiments.items()}


def conclude(setup: Setup, samples: Samples) -> Conclusion:
    """The diagnosis. Raises `Need` for the runs that it takes to get further."""
    followed = _follow(setup, replace(samples, room=samples.room - FIX_ANSWERS))
    followed.sort(key=lambda each: (-each.strength, not each.experiment.complaint.confirmed_by))
    if not followed:
        return Conclusion({})
    hypotheses: dict[str, Hypothesis] = {}
    fix = None
    for number, each in enumerate(followed, 1):
        experiment = each.experiment
        experiment.samples = samples
        for cause, found in each.found:
            variant = cause.fix(experiment, found) if cause.fix else None
            leads = not hypotheses
            if leads and variant:
                fix = tried(experiment, variant)
            confidence, needs = grade(experiment, found, fix if leads else None, has_fix=variant is not None)
            new = _hypothesis(cause, found, experiment, f"s{number}").model_copy(
                update={"confidence": confidence, "needs": needs}
            )
            hypotheses[cause.name] = _joined(hypotheses[cause.name], new) if cause.name in hypotheses else new
        if not each.found and "inconclusive" not in hypotheses:
            hypotheses["inconclusive"] = _inconclusive(each, f"s{number}")
    ruled_out = tuple(each for each in followed[0].excluded if each.cause not in hypotheses)
    experiments = {f"s{number}": each.experiment for number, each in enumerate(followed, 1)}
    return Conclusion(experiments, tuple(hypotheses.values()), ruled_out, fix)


def _follow(setup: Setup, samples: Samples) -> list[Followed]:
    """Complaints are followed side by side. Of one complaint's readings, the best explained is kept."""
    followed: list[Followed] = []
    needs: list[Need] = []
    waiting = False
    for number, complaint in enumerate(setup.complaints):
        if complaint.fallback and (waiting or followed[-1].strength == Strength.SHOWN):
            continue
        try:
            result, waiting = _apply_rules(Experiment(setup, number, samples)), False
        except Need as need:
            needs.append(need)
            waiting = True
            continue
        if not complaint.fallback:
            followed.append(result)
        elif result.strength > followed[-1].strength:
            followed[-1] = result
    if needs:
        raise Need(*(run for need in needs for run in need.runs))
    return [each for each in followed if not each.experiment.complaint.minor or each.strength == Strength.SHOWN]


def _apply_rules(experiment: Experiment) -> Followed:
    followed = Followed(experiment)
    for cause in causes().values():
        if experiment.complaint.minor and cause.name not in _RETRIEVAL:
            continue
        try:
            result = cause.rule(experiment)
        except Quiet:
            continue
        except Unsettled as unsettled:
            if followed.found:
                continue
            # A later cause must not lead just because an earlier one could not be decided.
            followed.stuck = unsettled.variant
            break
        if isinstance(result, Excluded):
            followed.excluded.append(RuledOut(cause=cause.name, reason=result.reason))
        elif result:
            followed.found.append((cause, result))
            experiment.causes.append(cause.name)
            experiment.may_draw = False
            if cause.alone:
                break
    return followed


def _hypothesis(cause: Cause, found: Explanation, experiment: Experiment, symptom: str) -> Hypothesis:
    return Hypothesis(
        cause=cause.name,
        summary=found.summary,
        next_action=found.next_action or cause.next_action,
        confidence="low",
        provisional=not experiment.complaint.confirmed_by,
        symptoms=(symptom,),
        passages=tuple(found.passages),
        sentences=tuple(found.sentences),
        instruction=found.instruction,
        stage=found.stage,
        missed=tuple(found.missed),
        supporting=tuple(found.supporting),
        opposing=tuple(found.opposing),
    )


def _joined(first: Hypothesis, other: Hypothesis) -> Hypothesis:
    """One cause of two complaints. A culprit of a doubtful one is not added to those of a confirmed one."""
    update: dict[str, object] = {"symptoms": first.symptoms + other.symptoms}
    if first.provisional == other.provisional:
        update["passages"] = tuple(dict.fromkeys(first.passages + other.passages))
        update["sentences"] = tuple(dict.fromkeys(first.sentences + other.sentences))
    return first.model_copy(update=update)


def _inconclusive(followed: Followed, symptom: str) -> Hypothesis:
    experiment, stuck = followed.experiment, followed.stuck
    summary, needs = _unsettled(experiment, stuck) if stuck else _unexplained(experiment)
    variants = {variant.id: variant for variant in (experiment.replay, stuck) if variant}
    return Hypothesis(
        cause="inconclusive",
        summary=summary,
        next_action=needs,
        confidence="low",
        provisional=not experiment.complaint.confirmed_by,
        symptoms=(symptom,),
        supporting=tuple(experiment.saw(variant) for variant in variants.values()),
        needs=needs,
    )


def _unsettled(experiment: Experiment, stuck: Variant) -> tuple[str, str]:
    count = experiment.count(stuck)
    summary = f"The samples do not decide what causes {experiment.complaint.quote}."
    if count.undecided > count.of:
        return summary, "Read the answers below: too many failed, were cut off or could not be read."
    return summary, "Raise sampling.max_answers, and run again."


def _unexplained(experiment: Experiment) -> tuple[str, str]:
    complaint, stand_in = experiment.complaint, experiment.setup.stand_in
    if not experiment.baseline().hits:
        if experiment.count(experiment.replay).hits:
            summary = f"{complaint.quote} comes from this exact prompt only. Any small edit removes it."
            return (
                summary,
                "The model is unsteady on this question. Run at a temperature above 0, or try another model.",
            )
        return f"{complaint.quote} did not come back, but the reruns were not of your own system.", f"Add {stand_in}."
    if not complaint.confirmed_by:
        needs = "Review the claim: a true claim that is wrongly flagged behaves just like this."
    elif not complaint.facts:
        needs = "Give the right answer, with --feedback, `reference` or `gold`."
    else:
        needs = f"Add {stand_in}." if stand_in else "Sweep other models: no one change of context or prompt removes it."
    return f"No change that was tried explains {complaint.quote}.", needs
