"""CPU seconds for the reruns of one diagnosis: `models/decoding.py` against transformers' `generate`.

python experiments/benchmarks/decoding.py
"""

import json
import time
from itertools import groupby
from pathlib import Path

from harness.models import weights
from harness.models.decoding import Decoder
from harness.records.call import ModelSpec, Request
from harness.records.prompt import Message

MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
CHUNKS = Path(__file__).parents[1] / "ferries" / "chunks.jsonl"
PASSAGES = 6
MAX_TOKENS = 24


def conversations():
    """A context, then that context without each of its passages."""
    chunks = map(json.loads, CHUNKS.read_text().splitlines())
    documents = groupby(chunks, key=lambda chunk: chunk["document"])
    passages = [" ".join(chunk["text"] for chunk in document) for _, document in documents][:PASSAGES]
    for removed in (None, *passages):
        context = "\n".join(f"- {passage}" for passage in passages if passage != removed)
        yield [
            {"role": "system", "content": "Answer in one short sentence, using the sources."},
            {"role": "user", "content": f"Sources:\n{context}\n\nQuestion: What does a bicycle cost?"},
        ]


def ours(tokenizer, model, chats):
    spec = ModelSpec(name=MODEL, max_tokens=MAX_TOKENS)
    jobs = [(Request(messages=[Message(**message) for message in chat]), spec) for chat in chats]
    return [reply.text.strip() for reply in Decoder(tokenizer, model).answer(jobs, lambda: None)]


def generate(tokenizer, model, chats):
    tokenizer.padding_side = "left"
    inputs = tokenizer.apply_chat_template(chats, add_generation_prompt=True, padding=True, return_tensors="pt")
    tokens = model.generate(**inputs.to(model.device), do_sample=False, max_new_tokens=MAX_TOKENS)
    written = tokens[:, inputs["input_ids"].shape[1] :]
    return [text.strip() for text in tokenizer.batch_decode(written, skip_special_tokens=True)]


def main():
    tokenizer, model = weights.load(weights.locate(MODEL), "AutoModelForCausalLM")
    chats = list(conversations())
    longest = len(tokenizer.apply_chat_template(chats[0], return_dict=False))
    print(f"{len(chats)} prompts of up to {longest} tokens")
    model.generate(**tokenizer("Warm up", return_tensors="pt").to(model.device), max_new_tokens=2)
    answers = []
    for decode in (generate, ours):
        began = time.process_time()
        answers.append(decode(tokenizer, model, chats))
        print(f"{decode.__name__}: {time.process_time() - began:.1f} s")
    print(f"The same answer: {sum(a == b for a, b in zip(*answers, strict=True))} of {len(chats)}")


if __name__ == "__main__":
    main()
