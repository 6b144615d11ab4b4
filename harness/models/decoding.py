"""Decodes many prompts at once with a transformers model.

`generate` cannot give each row its own seed, reads a shared prefix once for each row, and pays for padding and for
rows that have finished. This loop does none of that. experiments/benchmarks/decoding.py compares the two.
"""

import inspect
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

import torch
from jinja2 import TemplateError
from rapidfuzz.distance import Prefix
from transformers import DynamicCache, DynamicLayer, TopKLogitsWarper, TopPLogitsWarper

from harness.records.call import ModelSpec, Reply, ReplyStatus, Request, Usage

BATCH_TOKENS = 16_384
"""Bounds the memory of one batch: its rows times its longest prompt."""
_CHUNK = 1024


@dataclass
class _Row:
    """One sample on its way."""

    prompt: list[int]
    spec: ModelSpec
    limit: int
    random: torch.Generator
    tokens: list[int] = field(default_factory=list)
    reply: Reply | None = None

    def end(self, status: ReplyStatus, text: str = "", error: str | None = None) -> None:
        usage = Usage(calls=1, prompt_tokens=len(self.prompt), completion_tokens=len(self.tokens))
        self.reply = Reply(status=status, text=text, error=error, usage=usage)


class Decoder:
    """A chat model with its tokenizer."""

    def __init__(self, tokenizer: Any, model: Any) -> None:
        self._tokenizer, self._model = tokenizer, model
        self._window = getattr(model.config.get_text_config(), "max_position_embeddings", None) or 10**9
        ends = model.generation_config.eos_token_id
        self._ends = {tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        # Sliding windows and recurrent layers cannot be cut to a prefix or padded, so their rows go one by one.
        self._plain = all(type(layer) is DynamicLayer for layer in self._empty().layers)
        # Recent releases of transformers renamed this argument.
        self._cache = "cache" if "cache" in inspect.signature(model.forward).parameters else "past_key_values"
        self._last: tuple[list[int], Any, Any] = [], None, None

    @torch.inference_mode()
    def answer(self, jobs: Sequence[tuple[Request, ModelSpec]], check: Callable[[], None]) -> list[Reply]:
        """One reply for each job. `check` is called between steps, and may raise."""
        rows = [self._row(*job) for job in jobs]
        for batch in self._batches([row for row in rows if row.reply is None]):
            self._decode(batch, check)
        return [row.reply for row in rows if row.reply]

    def _row(self, request: Request, spec: ModelSpec) -> _Row:
        row = _Row([], spec, spec.max_tokens or 1, torch.Generator().manual_seed(spec.seed or 0))
        messages = [{"role": m.role.replace("developer", "system"), "content": m.content} for m in request.messages]
        try:
            row.prompt = self._tokenizer.apply_chat_template(
                messages, add_generation_prompt=True, return_dict=False, enable_thinking=bool(spec.reasoning_effort)
            )
        except (TemplateError, ValueError) as error:
            row.end("failed", error=f"The model's chat template does not take these messages: {error}")
        if len(row.prompt) >= self._window:
            row.end("too_long", error=f"The prompt has {len(row.prompt)} tokens, and the model takes {self._window}.")
        row.limit = min(row.limit, self._window - len(row.prompt))
        return row

    def _batches(self, rows: list[_Row]) -> Iterator[list[_Row]]:
        """Rows of like length, ordered so that each prompt follows the one it shares most with."""
        rows = sorted(rows, key=lambda row: len(row.prompt), reverse=True)
        while rows:
            size = max(1, BATCH_TOKENS // len(rows[0].prompt)) if self._plain else 1
            yield sorted(rows[:size], key=lambda row: row.prompt)
            rows = rows[size:]

    def _decode(self, rows: list[_Row], check: Callable[[], None]) -> None:
        caches, first = zip(*(self._prefill(row.prompt, check) for row in rows), strict=True)
        longest, device = max(len(row.prompt) for row in rows), self._model.device
        cache = self._stack(caches, longest) if self._plain else deepcopy(caches[0])
        del caches
        logits = torch.cat(first)
        padding = torch.tensor([[longest - len(row.prompt)] for row in rows], device=device)
        mask = torch.arange(longest, device=device) >= padding
        while True:
            check()
            for row, scores in zip(rows, logits.float().cpu(), strict=True):
                self._advance(row, _pick(row, scores))
            going = [index for index, row in enumerate(rows) if row.reply is None]
            if not going:
                return
            if len(going) < len(rows):
                rows, mask = [rows[index] for index in going], mask[going]
                cache.batch_select_indices(torch.tensor(going, device=device))
            positions = mask.sum(1, keepdim=True)
            mask = torch.nn.functional.pad(mask, (0, 1), value=True)
            logits = self._step([row.tokens[-1:] for row in rows], cache, attention_mask=mask, position_ids=positions)

    def _prefill(self, prompt: list[int], check: Callable[[], None]) -> tuple[Any, Any]:
        """The cache and next logits of a prompt, reading only what it does not share with the last one."""
        last, earlier, logits = self._last
        if prompt == last:
            return earlier, logits
        shared = Prefix.similarity(last, prompt[:-1]) if self._plain else 0
        cache = self._empty()
        for index, layer in enumerate(earlier.layers if shared else ()):
            cache.update(layer.keys[:, :, :shared], layer.values[:, :, :shared], index)
        for start in range(shared, len(prompt), _CHUNK):
            check()
            logits = self._step([prompt[start : start + _CHUNK]], cache)
        self._last = prompt, cache, logits
        return cache, logits

    def _stack(self, caches: Sequence[Any], length: int) -> Any:
        def padded(parts: list[Any]) -> Any:
            return torch.cat([torch.nn.functional.pad(part, (0, 0, length - part.shape[2], 0)) for part in parts])

        stacked = self._empty()
        for index, layers in enumerate(zip(*(cache.layers for cache in caches), strict=True)):
            stacked.update(padded([each.keys for each in layers]), padded([each.values for each in layers]), index)
        return stacked

    def _empty(self) -> Any:
        return DynamicCache(config=self._model.config)

    def _step(self, tokens: list[list[int]], cache: Any, **inputs: Any) -> Any:
        ids = torch.tensor(tokens, device=self._model.device)
        return self._model(ids, use_cache=True, logits_to_keep=1, **{self._cache: cache}, **inputs).logits[:, -1]

    def _advance(self, row: _Row, token: int) -> None:
        row.tokens.append(token)
        if token in self._ends or row.spec.stop or len(row.tokens) >= row.limit:
            text = self._tokenizer.decode(row.tokens, skip_special_tokens=True)
            stops = [text.index(stop) for stop in row.spec.stop if stop and stop in text]
            if token in self._ends or stops:
                row.end("ok", text[: min(stops, default=None)].strip())
            elif len(row.tokens) >= row.limit:
                row.end("cut_off", text, f"The reply reached its limit of {row.limit} tokens.")


def _pick(row: _Row, scores: Any) -> int:
    spec = row.spec
    if row.tokens and (spec.frequency_penalty or spec.presence_penalty):
        seen = torch.bincount(torch.tensor(row.tokens), minlength=len(scores))
        scores = scores - seen * (spec.frequency_penalty or 0) - (seen > 0) * (spec.presence_penalty or 0)
    if not spec.temperature:
        return int(scores.argmax())
    scores = scores[None] / spec.temperature
    if spec.top_k and spec.top_k > 0:
        scores = TopKLogitsWarper(spec.top_k)(scores, scores)
    if spec.top_p is not None and 0 <= spec.top_p < 1:
        scores = TopPLogitsWarper(spec.top_p)(scores, scores)
    return int(torch.multinomial(scores.softmax(-1), 1, generator=row.random))
