"""Turns a run into a regression suite."""

from harness.records.case import Case
from harness.records.errors import InputError
from harness.records.result import Run
from harness.records.variant import Variant

_RECORDED = ("answer", "raw_answer", "review", "second_review", "citations")


def unanswered(case: Case) -> Case:
    """The case without its recorded answer and what belongs to that."""
    return case.model_copy(update={**dict.fromkeys(_RECORDED), "scores": {}})


def frozen(run: Run) -> list[Case]:
    """Each case with the variants that it was screened on, and without its answer: later runs draw their own."""
    cases: dict[str, Case] = {}
    for result in run.cases:
        variants = tuple(
            Variant(**{name: getattr(variant, name) for name in Variant.model_fields})
            for variant in result.variants
            if variant.kind != "replay" and any(sample.fixed for sample in variant.samples)
        )
        if variants or result.id not in cases:
            cases[result.id] = unanswered(result.case).model_copy(update={"variants": variants})
    if not any(case.variants for case in cases.values()):
        raise InputError(f"{run.folder} holds no variants to freeze. Freeze a run of diagnose or sweep.")
    return list(cases.values())
