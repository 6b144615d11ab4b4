"""The small models behind the local judge. Each takes a batch and gives JSON-able outputs."""

import base64
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from harness.models.weights import load, locate, require_local
from harness.records.errors import InputError

_WINDOW = 512
_BATCH_TOKENS = 768
_LONGEST_ANSWER = 60


class Encoder(ABC):
    """One model, loaded on its first batch. An input is one text or a pair."""

    auto_class: str
    variant = ""
    """Tells apart two outputs of one model."""

    def __init__(self, name: str, revision: str | None = None) -> None:
        self.name, self.revision = name, revision

    def run(self, inputs: Sequence[tuple[str, ...]]) -> list[Any]:
        """One output for each input. Inputs of like length share a forward pass, so that little is padding."""
        tokenizer, model = self.loaded
        import torch

        def encode(rows: Sequence[int], **options: Any) -> Any:
            # A tokenizer refuses the lone surrogates that JSON allows.
            texts = ([text.encode(errors="replace").decode() for text in inputs[row]] for row in rows)
            columns = map(list, zip(*texts, strict=True))
            window = min(_WINDOW, tokenizer.model_max_length)
            return tokenizer(*columns, truncation=True, max_length=window, split_special_tokens=True, **options)

        outputs: dict[int, Any] = {}
        for rows in _batches([len(ids) for ids in encode(range(len(inputs)))["input_ids"]]):
            batch = encode(rows, padding=True, return_tensors="pt").to(model.device)
            with torch.inference_mode():
                outputs.update(zip(rows, self._read(batch, model(**batch)), strict=True))
        return [outputs[row] for row in range(len(inputs))]

    @cached_property
    def loaded(self) -> tuple[Any, Any]:
        """The tokenizer and the model."""
        require_local("The local judge", "Or use judge=llm.")
        return load(locate(self.name, self.revision), self.auto_class)

    @abstractmethod
    def _read(self, batch: Any, output: Any) -> list[Any]: ...


class Entailment(Encoder):
    """(premise, hypothesis) gives the probabilities of entailment and of contradiction."""

    auto_class = "AutoModelForSequenceClassification"

    def _read(self, batch: Any, output: Any) -> list[Any]:
        labels = {name.casefold()[:6]: index for index, name in self.loaded[1].config.id2label.items()}
        if "entail" not in labels:
            raise InputError(f"judge.model: {self.name} is not an entailment model: it has no `entailment` label.")
        rows = output.logits.float().softmax(-1).tolist()
        return [[row[labels["entail"]], row[labels["contra"]] if "contra" in labels else 0.0] for row in rows]


class Extraction(Encoder):
    """(question, text) gives the log odds that the text answers, and the start and end of its likeliest answer."""

    auto_class = "AutoModelForQuestionAnswering"

    def _read(self, batch: Any, output: Any) -> list[Any]:
        import torch

        found = []
        for row, (starts, ends) in enumerate(zip(output.start_logits.float(), output.end_logits.float(), strict=True)):
            text = [position for position, side in enumerate(batch.sequence_ids(row)) if side == 1] or [0]
            scores = starts[text, None] + ends[None, text]
            allowed = torch.ones_like(scores, dtype=torch.bool).triu().tril(_LONGEST_ANSWER)
            first, last = divmod(int(scores.masked_fill(~allowed, -1e4).argmax()), len(text))
            offsets = batch.encodings[row].offsets
            # The model says "no answer" by pointing at the first token.
            odds = float(scores[first, last] - starts[0] - ends[0])
            found.append([odds, offsets[text[first]][0], offsets[text[last]][1]])
        return found


class Embedding(Encoder):
    """A text gives a unit vector, as base64 of 16-bit floats."""

    auto_class = "AutoModel"

    def _read(self, batch: Any, output: Any) -> list[Any]:
        sums = (output.last_hidden_state.float() * batch["attention_mask"][..., None]).sum(1)
        vectors = (sums / sums.norm(dim=1, keepdim=True)).half().cpu().numpy()
        return [base64.b64encode(vector.tobytes()).decode() for vector in vectors]


class Manner(Embedding):
    """The same from a middle layer of a BERT model, which holds more of how a thing is said and less of its topic."""

    variant = "layer 4"

    @cached_property
    def loaded(self) -> tuple[Any, Any]:
        """The tokenizer, and the model without its upper layers."""
        tokenizer, model = super().loaded
        del model.encoder.layer[4:]
        return tokenizer, model


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    rows: list[int] = []
    for row in sorted(range(len(lengths)), key=lengths.__getitem__):
        if rows and (len(rows) + 1) * lengths[row] > _BATCH_TOKENS:
            yield rows
            rows = []
        rows.append(row)
    yield rows
