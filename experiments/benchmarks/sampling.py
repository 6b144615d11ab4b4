"""Measures the sampling rule by simulation: false causes, rare faults, and the cost of a search.

    python -m experiments.benchmarks.sampling [RUNS]

Models are functions and the judge compares words, so this measures the rule and nothing else.
"""

import sys
import zlib
from collections import Counter
from statistics import mean

from tests.simulated import NEIGHBOUR, REFUSAL, RIGHT, WRONG, case, diagnose, reader

SUSPECT = {"id": "suspect", "text": NEIGHBOUR}
TRIGGER = {"id": "suspect", "text": "Staff wear green aprons."}
# These hold whatever the context and prompt are, so they are true of a model that errs at random.
CONTEXT_FREE = {"not_reproduced", "inconclusive", "model_prior", "over_abstention"}


def false_causes(title, data, model, runs):
    results = [diagnose(data, model(seed), seed) for seed in range(runs)]
    blamed = sum(any(h.cause not in CONTEXT_FREE for h in result.hypotheses) for result in results)
    culprits = sum(any(h.passages for h in result.hypotheses) for result in results)
    print(f"{title}: false cause {blamed / runs:.1%}, false culprit {culprits / runs:.1%}")


def planted(title, data, fault, rate, runs):
    def model(seen):
        return data["answer"] if fault["text"] in seen and seen.rng.random() < rate else reader(seen)

    results = [diagnose(data, model, seed) for seed in range(runs)]
    leads = Counter("found" if r.hypotheses[0].passages == ("suspect",) else r.hypotheses[0].cause for r in results)
    shares = ", ".join(f"{name} {count / runs:.1%}" for name, count in leads.most_common())
    print(f"{title}: {shares}; {mean(result.generated for result in results):.1f} answers")


def main(runs):
    for rate in (0.3, 0.5, 0.8):
        false_causes(
            f"Wrong at random, {rate:.0%} of the time",
            case(SUSPECT),
            lambda seed, rate=rate: lambda seen: WRONG if seen.rng.random() < rate else RIGHT,
            runs,
        )
    false_causes(
        "Deterministic, flips on any edit",
        case(SUSPECT, model={"name": "openai/m", "temperature": 0}),
        lambda seed: lambda seen: WRONG if zlib.crc32(f"{seed}{seen.prompt}".encode()) % 1009 < 505 else RIGHT,
        runs,
    )
    for rate in (1, 0.8, 1 / 3):
        planted(f"A borrowed value, {rate:.0%} of the time", case(SUSPECT), SUSPECT, rate, runs)
    for passages in (8, 50):
        data = case(TRIGGER, noise=passages - 2, answer=REFUSAL)
        planted(f"A trigger with no shared words among {passages} passages", data, TRIGGER, 0.9, runs)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 500)
