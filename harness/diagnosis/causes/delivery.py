"""Causes that strike after the model has answered, so that sound replays do not excuse them."""

from harness.diagnosis.cause import Cause, Excluded, Explanation, Result
from harness.diagnosis.experiment import FIRST_REPLAYS, Experiment
from harness.records.diagnosis import Observation
from harness.variants.pieces import listed, quoted

_DAMAGE = {"bad_claim": "put {} into", "missing_fact": "took {} out of", "bad_citation": "broke the citation for {} in"}


def output_processing(experiment: Experiment) -> Result:
    """The fault is in the answer but not in the raw answer."""
    setup, complaint = experiment.setup, experiment.complaint
    raw = setup.raw
    if raw is None and setup.prompt is None and complaint.kind != "bad_citation":
        # The user's pipeline can still show both forms of a replay that has the fault.
        replays = experiment.samples.of(experiment.replay)
        if len(replays) < FIRST_REPLAYS and not any(observed.raw is None for observed in replays):
            experiment.recurs()
        raw = next((o.raw for o in replays if o.raw and experiment.gives(o) in experiment.sign), None)
    if raw is None or (gives := raw[experiment.number].gives) == "undecided":
        return None
    if gives in experiment.sign:
        return Excluded("The model's raw answer already has it.")
    damage = _DAMAGE[complaint.kind].format(complaint.quote)
    return Explanation(
        f"Post-processing {damage} the answer. The model's own output is free of it.",
        [Observation(text="The raw answer does not have the fault; the delivered answer does.")],
    )


def citation_misalignment(experiment: Experiment) -> Result:
    """The claim holds, but its citation does not lead to a passage that supports it."""
    complaint = experiment.complaint
    if complaint.kind != "bad_citation":
        return None
    wrong = complaint.citations
    cites = listed(f"{c.passage} as [{c.label}]" if c.passage else f"[{c.label}], which is no passage" for c in wrong)
    source = listed(f"{passage.id}, shown as [{passage.label}]" for passage in complaint.location.passages)
    again = experiment.count(experiment.replay).share > 0.5
    # A wrong value is missing from the cited passage too, so the citation is the fault only if the claim is right.
    claim = complaint.claim
    unbacked = claim is not None and claim.reference not in (None, "supported") and not experiment.setup.case.feedback
    return Explanation(
        f"{quoted(complaint.text)} comes from {source or 'the context'}, but the answer cites {cites}.",
        [Observation(text=f"[{citation.label}]: {citation.reason}") for citation in wrong],
        next_action="The model miscites when asked again too: check the labels, and how the prompt asks for citations."
        if again
        else None,
        doubts=["A look at the claim itself, which the reference does not bear out."] * unbacked,
    )


OUTPUT_PROCESSING = Cause(
    name="output_processing",
    rank=10,
    title="Post-processing damaged the answer",
    next_action="Fix the step between the model and the user.",
    rule=output_processing,
    alone=True,
)
CITATION_MISALIGNMENT = Cause(
    name="citation_misalignment",
    rank=20,
    title="A citation points to the wrong place",
    next_action="Fix how citations are attached: check the map from markers to passages.",
    rule=citation_misalignment,
    alone=True,
)
