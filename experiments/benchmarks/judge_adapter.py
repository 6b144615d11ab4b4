"""Tries a low-rank adapter on the entailment model: `train` on the fitted half, then `measure` on the held-out half.

It learns from RAGTruth QA's claims with the judge's own evidence, and from swaps of a subject, a record or a value.
"""

import asyncio
import random
from functools import partial

import torch
from judge_data import draw, each, parser, public
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

from harness.faithfulness.claims.split import split_claims
from harness.faithfulness.local.evidence import Context, Statement, premise, readable
from harness.faithfulness.local.questions import Question
from harness.faithfulness.local.support import examine, probability, signals
from harness.faithfulness.local.verdicts import SUPPORTED
from harness.models.cache import VerdictCache
from harness.models.encoders import Entailment
from harness.models.inference import ENTAILMENT, Entailed, Inference
from harness.text.values import differs, swapped

RANK, LAYERS, BATCH, RATE, STEPS, RECORDS = 8, 4, 8, 5e-4, 100, 40
SUPPORTED_KEPT = 0.4


class Adapted(torch.nn.Module):
    """A frozen linear layer plus a product of two thin ones."""

    def __init__(self, layer):
        super().__init__()
        self.layer = layer
        self.down = torch.nn.Parameter(torch.randn(layer.in_features, RANK) / layer.in_features**0.5)
        self.up = torch.nn.Parameter(torch.zeros(RANK, layer.out_features))

    def forward(self, states):
        return self.layer(states) + (states.float() @ self.down @ self.up).to(states.dtype)


def adapted():
    """The encoder, with adapters on the attention of its top layers."""
    encoder = Entailment(*ENTAILMENT)
    model = encoder.loaded[1].requires_grad_(False)
    for layer in model.deberta.encoder.layer[-LAYERS:]:
        attention = layer.attention.self
        attention.query_proj, attention.value_proj = Adapted(attention.query_proj), Adapted(attention.value_proj)
    return encoder, {name: weight for name, weight in model.named_parameters() if weight.requires_grad}


async def examples(folder, cache, *, held):
    """(a function that gives signals, examination, statement, supported) for each labelled clause of RAGTruth QA."""
    inference = Inference(None, VerdictCache(cache))

    async def read(case):
        question, context, found = Question.of(case.query), await Context.of(inference, case.context), []
        for draft in (one for one in split_claims(case.answer, case.query) if one.form == "sentence"):
            statement, (start, end) = Statement(readable(draft.line)), draft.span
            labels = {one.verdict for one in case.review.claims if one.span[0] < end and start < one.span[1]}
            # Supported sentences outnumber the others ten to one, so a part of them is enough.
            if labels and (labels != {"supported"} or draw(statement.text) < SUPPORTED_KEPT):
                seen = await examine(question, statement, context)
                found.append((partial(signals, question, statement, context), seen, statement, labels == {"supported"}))
        return found

    return [row for found in await each(read, public(folder, "ragtruth_qa", held=held)) for row in found]


def pairs(found, chance):
    """(premise, hypothesis, entailed), with about as many of either label."""
    values = [value for _, _, statement, _ in found for value in statement.values]
    for _, seen, statement, supported in found:
        yield premise(seen.used), statement.text, supported
        if supported and statement.values:  # A name is the subject, and a figure the value.
            old = chance.choice(statement.values)
            if others := [one for one in values if differs(one, old) and one.unit == old.unit]:
                yield premise(seen.used), swapped(statement.text, [old], [chance.choice(others)]), False
    names = [value.text for value in values if value.kind == "name"]
    for _ in range(RECORDS):
        (one, other), (mine, theirs) = chance.sample(names, 2), chance.sample(range(2, 90), 2)
        table = f"For {one}, the price is ${mine}. For {other}, the price is ${theirs}."
        yield from ((table, f"{one} costs ${price}.", price == mine) for price in (mine, theirs))


def train(found, path):
    chance = random.Random(0)
    torch.manual_seed(0)
    encoder, weights = adapted()
    tokenizer, model = encoder.loaded
    rows = sorted(pairs(found, chance), key=lambda row: len(row[0]) + len(row[1]))
    batches = [rows[start : start + BATCH] for start in range(0, len(rows), BATCH)]
    optimiser = torch.optim.AdamW(weights.values(), lr=RATE)
    for batch in chance.sample(batches, min(len(batches), STEPS)):
        premises, hypotheses, labels = map(list, zip(*batch, strict=True))
        inputs = tokenizer(premises, hypotheses, padding=True, truncation=True, max_length=256, return_tensors="pt")
        entailed = model(**inputs).logits.float().softmax(-1)[:, model.config.label2id["entailment"]]
        optimiser.zero_grad()
        torch.nn.functional.binary_cross_entropy(entailed, torch.tensor(labels).float()).backward()
        optimiser.step()
    torch.save(weights, path)
    print(f"Trained on {min(len(rows), STEPS * BATCH)} of {len(rows)} pairs.")


def measure(found, path):
    """The judge's own weights, over the model's view of the same evidence without the adapter and with it."""
    encoder, _ = adapted()
    encoder.loaded[1].load_state_dict(torch.load(path), strict=False)
    views = encoder.run([(premise(seen.used), statement.text) for _, seen, statement, _ in found])
    labels = [supported for *_, supported in found]
    for title, chosen in (("Without", [seen.view for _, seen, *_ in found]), ("With", views)):
        rows = zip(found, chosen, strict=True)
        scores = [probability(given(seen._replace(view=Entailed(*view)))) for (given, seen, *_), view in rows]
        accuracy = balanced_accuracy_score(labels, [score >= SUPPORTED for score in scores])
        print(f"{title}, {len(found)} claims: {accuracy:.3f}, AUC {roc_auc_score(labels, scores):.3f}")


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("step", choices=["train", "measure"])
    options = arguments.parse_args()
    found = asyncio.run(examples(options.data, options.cache, held=options.step == "measure"))
    {"train": train, "measure": measure}[options.step](found, options.cache / "adapter.pt")
