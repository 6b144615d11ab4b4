"""How sure a diagnosis is, and what would make it surer."""

from typing import NamedTuple

from harness.diagnosis.cause import Explanation
from harness.diagnosis.experiment import Experiment
from harness.records.diagnosis import Confidence, Fix

MOST_DOUBTS = 2
"""With more doubts than this, a diagnosis is a guess."""
_UNCONFIRMED = "Say what is wrong, with --feedback or a `reference`: so far only the judge says that anything is."


class Grade(NamedTuple):
    """A confidence, and what would raise it."""

    confidence: Confidence
    needs: str | None = None


def grade(experiment: Experiment, found: Explanation, fix: Fix | None, has_fix: bool) -> Grade:
    """`high` takes a confirmed complaint, a contrast that nothing opposes, and a fix that worked if there is one."""
    if not experiment.complaint.confirmed_by:
        return Grade("low", _UNCONFIRMED)
    doubts = list(found.doubts)
    if stand_in := experiment.setup.stand_in:
        doubts.append(f"Add {stand_in}.")
    complaint = experiment.complaint
    if complaint.unsure:
        doubts.append(
            "Check that the two values do conflict, and are the ones that you mean. Confirm both with --feedback."
        )
    # With the right fact packed, replays that merely lack it have another fault than the one that was reported.
    if complaint.kind == "bad_claim" and complaint.packed and has_fix and not experiment.count(experiment.replay).hits:
        doubts.append(f"A replay that says {complaint.quote}: none did. Check that the case holds what the model saw.")
    if found.opposing and found.shown:
        doubts.append("Read the reruns that speak against it.")
    if has_fix and fix is None:
        doubts.append("A fix that is seen to work. None was tried for this cause.")
    elif fix and not fix.worked:
        doubts.append("A fix that works: the one that was tried did not. Sweep other prompts or models.")
    if not doubts:
        return Grade("high")
    return Grade("medium" if found.shown and len(doubts) <= MOST_DOUBTS else "low", " ".join(doubts[:MOST_DOUBTS]))
