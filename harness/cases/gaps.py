"""What a case lacks for a full diagnosis."""

from harness.records.case import Case


def gaps(case: Case) -> list[str]:
    """One line for each absent field and each gap in the replay. Equal lines can be counted across cases."""
    checks = [
        (case.answer is None, "no `answer`: there is nothing to score; a diagnosis generates one"),
        (case.model is None, "no `model`: a diagnosis needs generator.model=NAME"),
        (case.prompt is None, "no `prompt`: a stand-in is used, so no instruction can be blamed"),
        (
            case.reference is None and not case.required and case.gold is None,
            "no `reference`, `required` or `gold`: missing facts go unnoticed, and most causes stay provisional",
        ),
        (case.retrieve, "no `context`: it is left to your retriever"),
        (
            case.retrieved is None and not case.retrieve,
            "no `retrieved`: a fact lost in packing looks like one never retrieved",
        ),
    ]
    return [line for absent, line in checks if absent] + list(case.replay_gaps)
