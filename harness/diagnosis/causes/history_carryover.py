"""The wrong value comes from an earlier turn of the assistant."""

from harness.diagnosis.cause import Cause, Excluded, Explanation, Result, candidate_fix
from harness.diagnosis.experiment import SAME_CLAIM, Experiment
from harness.diagnosis.locating import restates
from harness.records.variant import Variant
from harness.variants.controls import without_sentences
from harness.variants.pieces import quoted, sentences_in


def rule(experiment: Experiment) -> Result:
    """An earlier answer has the claim, and the model stops making it once that is cut."""
    if not (earlier := _earlier(experiment)):
        return None
    without = without_sentences(experiment.context, experiment.setup.case.history, earlier)
    if not experiment.removed_by(without, SAME_CLAIM):
        return Excluded(experiment.saw(without, SAME_CLAIM).text)
    return Explanation(
        f"{experiment.complaint.quote} is carried over from the assistant's earlier answer: {quoted(earlier[0], 200)}.",
        [experiment.saw(experiment.replay, SAME_CLAIM), experiment.saw(without, SAME_CLAIM)],
    )


def fix(experiment: Experiment, found: Explanation) -> Variant:
    """Send the conversation without the mistake."""
    history = without_sentences(experiment.context, experiment.setup.case.history, _earlier(experiment)).history
    return candidate_fix("leave the earlier mistake out of the conversation", experiment.context, history=history)


def _earlier(experiment: Experiment) -> list[str]:
    """The assistant's earlier sentences that give the wrong value or, if there is none, the claim."""
    complaint = experiment.complaint
    if complaint.kind != "bad_claim":
        return []
    turns = [turn.content for turn in experiment.setup.case.history if turn.role == "assistant"]
    sentences = [sentence for turn in turns for sentence in sentences_in(turn)]
    said = complaint.said
    return [text for text in sentences if (said.within(text) if said else restates(text, complaint.text))]


HISTORY_CARRYOVER = Cause(
    name="history_carryover",
    rank=60,
    title="The model repeated its own earlier mistake",
    next_action="Diagnose that turn too. Send fewer old answers, and tell the model that the sources outrank them.",
    rule=rule,
    fix=fix,
)
