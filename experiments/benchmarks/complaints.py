"""Fits and measures the networks that pick an answer's wrong value, and the right one in a note or a reference.

    complaints.py fit DATA        rewrites harness/diagnosis/rivals/weights.json
    complaints.py measure DATA    on cases that nothing was fitted to

No judge and no model is run. DATA has mtrag_rated, ragtruth_qa, modern_qa and clapnq_answerable, as .jsonl files.
"""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import complaint_data
import numpy as np

from harness.diagnosis.rivals.weighing import SHORTLIST, WEIGHTS_FILE, Network, described, paired, pairings, shortlisted
from harness.variants.phrases import phrase_of

HIDDEN = {"wrong": 12, "right": 12, "pair": 40}
AVERAGED = 3
"""The pairing network is the mean of this many, which steadies it on wording that none has seen."""
EPOCHS, BATCH, RATE, DECAY, DROPPED = 40, 16, 0.01, 0.0005, 0.15
PART, TOO_MUCH = 0.15, 0.03
"""The credit for a part of the labelled value, which still tells the reruns apart, and for a longer phrase."""


class Choice(NamedTuple):
    """The options of one case, and the credit for each."""

    inputs: np.ndarray
    credits: np.ndarray
    weight: float


def credit(mention, label, other):
    """How well a phrase stands for the labelled value. `other` is the value that it must be told from."""
    if mention is None or label is None:
        return float(mention is label)
    phrase, label = mention.phrase, label.strip("`*")
    if phrase.text.lower() == label.lower():
        return 1.0
    if not (other and phrase.within(other)):
        if phrase.figure and (phrase.within(label) or phrase_of(label).within(phrase.text)):
            return 1.0
        if phrase.within(label) and label.lower() in mention.sentence.lower().replace("*", ""):
            return PART
    return TOO_MUCH * (label.lower() in phrase.text.lower())


def credits(item, said, right):
    return credit(said, item.said, item.right), credit(right, item.right, item.said)


def blank(names, width, rng):
    hidden, output = rng.normal(0, 0.1, (len(names), width)), rng.normal(0, 0.1, width)
    return Network(names, *(np.float32(a) for a in (hidden, np.zeros(width), output, np.zeros(len(names)))))


def gradients(network, choice, rng):
    """Of the log loss of the credited options. Some signals are dropped, so that none is leant on alone."""
    inputs = choice.inputs * np.float32((rng.random(len(network.names)) > DROPPED) / (1 - DROPPED))
    active = np.maximum(0, inputs @ network.hidden + network.bias)
    scores = active @ network.output + inputs @ network.direct
    odds = np.exp(scores - scores.max())
    credited = odds * choice.credits
    error = choice.weight * (odds / odds.sum() - credited / (credited.sum() + 1e-30))
    back = np.outer(error, network.output) * (active > 0)
    return inputs.T @ back, back.sum(0), error @ active, error @ inputs


def train(network, choices, rng):
    """Adam, with a rate that falls to 0. The network is changed in place."""
    choices = [choice for choice in choices if choice.credits.any()]
    order = np.concatenate([rng.permutation(len(choices)) for _ in range(EPOCHS)])
    batches = np.array_split(order, len(order) // BATCH)
    moments = [(np.zeros_like(layer), np.zeros_like(layer)) for layer in network[1:]]
    for step, batch in enumerate(batches, 1):
        found = zip(*(gradients(network, choices[at], rng) for at in batch), strict=True)
        for layer, each, (mean, square) in zip(network[1:], found, moments, strict=True):
            gradient = np.mean(each, axis=0) + DECAY * layer
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            direction = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
            layer -= RATE * (1 - step / len(batches)) * direction


def fit(items):
    rng, networks = np.random.default_rng(0), {}
    found = [described(item.texts) for item in items]
    for at, side in enumerate(SHORTLIST):
        names = sorted({name for each in found for row in each[side].values() for name in row})
        network = networks[side] = blank(names, HIDDEN[side], rng)
        choices = [
            Choice(network.inputs(rows.values()), np.float32([credits(item, m, m)[at] for m in rows]), item.weight)
            for item, each in zip(items, found, strict=True)
            if (rows := each[side])
        ]
        train(network, choices, rng)

    def readings(item, each):
        return dict(paired(item.texts, *(shortlisted(each[side], networks[side], n) for side, n in SHORTLIST.items())))

    sample = list(zip(items, found, strict=True))[::10]
    names = sorted({name for pair in sample for row in readings(*pair).values() for name in row})
    network, choices = blank(names, HIDDEN["pair"], rng), []
    for item, each in zip(items, found, strict=True):
        rows = readings(item, each)
        earned = np.float32([np.prod(credits(item, *pair)) for pair in rows])
        choices.append(Choice(network.inputs(rows.values()), earned, item.weight))
    members = [blank(names, HIDDEN["pair"], rng) for _ in range(AVERAGED)]
    for member in members:
        train(member, choices, rng)
    _, hidden, bias, output, direct = zip(*members, strict=True)
    network = Network(names, np.hstack(hidden), np.hstack(bias), np.hstack(output) / AVERAGED, np.mean(direct, axis=0))
    stored = {
        part: [net.names, *(np.float64(layer).round(3).tolist() for layer in net[1:])]
        for part, net in (networks | {"pair": network}).items()
    }
    WEIGHTS_FILE.write_text(json.dumps(stored, separators=(",", ":")) + "\n")


def measure(items):
    """A reading is right if it has both labelled values, or rightly none. An omission needs only no wrong value."""
    results = defaultdict(list)
    for item in items:
        found, kinds = pairings(item.texts), Counter()
        for pairing in found:
            kinds[pairing.said is None, pairing.right is None] += pairing.probability
        best = next(p for p in found if (p.said is None, p.right is None) == max(kinds, key=kinds.get))
        right = min(credits(item, best.said, best.right)) >= PART
        if not item.texts.is_note and not item.said:
            right = best.said is None
        kind = "wrong value" if item.said else "omission" if item.right else "no value"
        results[item.source, "note" if item.texts.is_note else "reference", kind].append(right)
    for name, flags in sorted(results.items()):
        print(*name, f"{sum(flags)} of {len(flags)}", sep="\t")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=["fit", "measure"])
    parser.add_argument("data", type=Path)
    args = parser.parse_args()
    {"fit": fit, "measure": measure}[args.action](complaint_data.items(args.data, held=args.action == "measure"))


if __name__ == "__main__":
    main()
