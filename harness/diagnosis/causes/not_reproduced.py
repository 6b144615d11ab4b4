"""The fault does not come back, so no change can be blamed for it."""

from harness.diagnosis.cause import Cause, Excluded, Explanation, Result
from harness.diagnosis.experiment import Experiment


def rule(experiment: Experiment) -> Result:
    """Many replays of the user's own system are free of it."""
    if experiment.causes:
        return None
    seen, count = experiment.saw(experiment.replay), experiment.count(experiment.replay)
    if experiment.recurs():
        return Excluded(seen.text)
    if count.hits or experiment.setup.stand_in:
        return None
    complaint = experiment.complaint
    fault = complaint.quote if complaint.kind == "bad_claim" else f"The omission of {complaint.quote}"
    rate = f"so it happens less than {count.rate().high:.0%} of the time"
    return Explanation(f"{fault} did not come back when the question was asked {count.of} more times, {rate}.", [seen])


NOT_REPRODUCED = Cause(
    name="not_reproduced",
    rank=1000,
    title="A one-off: asking again does not bring the fault back",
    next_action="Check that the case holds exactly what the model saw, then the model's version and sampling settings.",
    rule=rule,
)
