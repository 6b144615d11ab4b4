"""Variants that change the instructions, and keep the context, passage format and question."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from harness.records.base import Span
from harness.records.passage import Passage
from harness.records.prompt import Prompt
from harness.records.variant import Variant
from harness.text.sentences import sentences
from harness.variants.pieces import variant_id, without_spans

EVIDENCE_BOUND = (
    "Answer the question from the sources alone. Keep every qualifier that they give: who, when and how much. "
    "Use a source only for the subject that it is about, and prefer a current source to a superseded one. "
    "If the sources do not answer the question, say so."
)
FORTHCOMING = "Answer the question from the sources. Give every fact in them that answers it, even if only in part."
_PLACEHOLDER = re.compile(r"\{(?:context|query)\}")


class Instruction(NamedTuple):
    """One sentence of a prompt."""

    field: str
    span: Span
    text: str


def instructions(prompt: Prompt) -> list[Instruction]:
    """The sentences that can go. Those with a placeholder stay, and so do headings such as "Sources:"."""
    found = []
    for field, template in (("system", prompt.system), ("user", prompt.user)):
        for start, end in sentences(template):
            text = template[start:end]
            heading = text.endswith((":", "：", ">")) and len(text.split()) < 3
            if not heading and not _PLACEHOLDER.search(text):
                found.append(Instruction(field, (start, end), text))
    return found


def without(context: Sequence[Passage], prompt: Prompt, removed: Collection[Instruction], name: str) -> Variant:
    """The prompt less some instructions. `name` starts the variant's id."""
    what = f"the instruction “{next(iter(removed)).text}”" if len(removed) == 1 else f"{len(removed)} instructions"
    return Variant(
        id=variant_id(name, removed),
        kind="instructions",
        description=f"Without {what}",
        passages=tuple(context),
        prompt=_stripped(prompt, removed),
    )


def replaced(prompt: Prompt, rules: str) -> Prompt:
    """The prompt with all its instructions replaced. Adding to them would leave a guilty one in place."""
    bare = _stripped(prompt, instructions(prompt))
    return bare.model_copy(update={"system": f"{rules}\n\n{bare.system}".strip()})


def _stripped(prompt: Prompt, removed: Collection[Instruction]) -> Prompt:
    spans = {field: [i.span for i in removed if i.field == field] for field in ("system", "user")}
    return prompt.model_copy(update={f: without_spans(getattr(prompt, f), s) for f, s in spans.items() if s})
