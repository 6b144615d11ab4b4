"""One of the user's own instructions brings the fault about."""

from harness.diagnosis.cause import Cause, Excluded, Explanation, Result, candidate_fix
from harness.diagnosis.experiment import NOT_RIGHT, Experiment
from harness.diagnosis.search import guilty_instruction
from harness.records.variant import Variant
from harness.variants.instructions import instructions, without


def rule(experiment: Experiment) -> Result:
    """Removing one instruction removes the fault, and a fact that is packed is then given."""
    setup, complaint = experiment.setup, experiment.complaint
    if not setup.prompt or not setup.own_prompt or experiment.causes or not (own := instructions(setup.prompt)):
        return None
    sign = NOT_RIGHT if complaint.packed else experiment.sign
    if not (guilty := guilty_instruction(experiment, setup.prompt, own, sign)):
        return Excluded("It stays whichever one instruction is removed.")
    changed = without(experiment.context, setup.prompt, [guilty], "instructions")
    return Explanation(
        f"The instruction “{guilty.text}” pushes the model to {experiment.fault}.",
        [experiment.saw(experiment.replay, sign), experiment.saw(changed, sign)],
        instruction=guilty.text,
    )


def fix(experiment: Experiment, found: Explanation) -> Variant:
    """The prompt without that instruction."""
    prompt = experiment.setup.prompt
    assert prompt
    guilty = [each for each in instructions(prompt) if each.text == found.instruction]
    return candidate_fix("remove the instruction", experiment.context, prompt=without((), prompt, guilty, "").prompt)


PROMPT_PRESSURE = Cause(
    name="prompt_pressure",
    rank=110,
    title="An instruction in the prompt caused it",
    next_action="Reword it. It may guard against other faults, so test other cases before you drop it.",
    rule=rule,
    fix=fix,
)
