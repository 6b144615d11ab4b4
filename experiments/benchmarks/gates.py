"""How often the default gate fails, on simulated sweeps whose true fault rates are known.

python experiments/benchmarks/gates.py [TRIALS]

The tables are for an unchanged system, for three cases that break whole, and for a rise on every case.
A faulty answer has one of seven faults, so that many gates are at stake. Every case also runs under three variants.
A right answer is always worded alike, which makes it hardest to see that the system samples.
"""

import gc
import sys
from functools import cache
from itertools import product
from unittest.mock import patch

import numpy as np

from harness.config.settings import Settings
from harness.records.calibration import JudgeIdentity
from harness.records.call import Reply
from harness.records.case import Case
from harness.records.ledger import Citation, Claim, Fact, Ledger
from harness.records.passage import Passage
from harness.records.result import CaseResult, Run, RunInfo, Sample, VariantResult
from harness.release import reading
from harness.release.gate import gate

SIZES = (8, 30, 100, 300)
RATES = (0.002, 0.01, 0.02, 0.05, 0.2)
DIFFICULTIES = {
    "equal": lambda rng, rate, size: np.full(size, rate),
    "spread": lambda rng, rate, size: rng.beta(0.5, 0.5 * (1 - rate) / rate, size),
    "a few coin tosses": lambda rng, rate, size: 0.5 * (rng.random(size) < 2 * rate),
}
VARIANTS = ("removal", "contradiction", "distractor")
FACT = "Returns are free for 30 days."
CONTEXT = (Passage(id="terms", text=FACT, status="current"),)
SETTINGS = Settings()


def answer(text, *claims, match="same", aligned=True, relevant=True):
    return Ledger(
        text=text,
        outcome="answered" if claims else "abstained",
        faithfulness=None,
        claims=[Claim(text=text, **claim) for claim in claims],
        citations=[Citation(label="1", passage="terms", aligned=aligned, claims=[0])] if claims else [],
        facts=[Fact(text=FACT, source=source, match=match) for source in ("required", "reference")],
        correct=match == "same",
        relevant=relevant,
    )


SUPPORTED = {"verdict": "supported"}
ANSWERS = (
    answer("right", SUPPORTED),
    answer("invented", SUPPORTED, {"verdict": "not_found"}),
    answer("invented twice", SUPPORTED, {"verdict": "not_found"}, {"verdict": "not_found", "risk": "low"}),
    answer("wrong", {"verdict": "contradicted"}, match="other", aligned=False),
    answer("refused", match="absent"),
    answer("miscited", SUPPORTED, aligned=False),
    answer("outdated", {**SUPPORTED, "stale": True}, match="other"),
    answer("beside the point", SUPPORTED, match="absent", relevant=False),
)


def variant(kind, samples):
    return VariantResult(id=kind, kind=kind, description=kind, samples=samples)


@cache
def shared_result(replays, repeats, unhealthy):
    """Replays past `repeats` are there only to show whether the system samples, so they have no ledger."""
    samples = [
        Sample(
            repeat=n, reply=Reply(text=ANSWERS[a].text), ledger=ANSWERS[a] if n < repeats else None, fixed=n < repeats
        )
        for n, a in enumerate(replays)
    ]
    variants = [variant("replay", samples)]
    for kind, count in zip(VARIANTS, unhealthy, strict=True):
        drawn = [
            Sample(repeat=n, reply=Reply(), ledger=ANSWERS[n < count], healthy=n >= count, fixed=True)
            for n in range(repeats)
        ]
        variants.append(variant(kind, drawn))
    case = Case(id="", query="How long are returns free?", context=CONTEXT, required=[FACT], reference=FACT)
    return CaseResult(id="", case=case, answer=samples[0].ledger, answerable=True, variants=variants)


def sweep(rng, chances, repeats, broken=()):
    """`broken` holds the fault that each of the first few cases has in every answer."""
    shape = len(chances), max(repeats, 2)
    faults = (rng.random(shape) < chances[:, None]) * rng.integers(1, len(ANSWERS), shape)
    faults[: len(broken)] = np.array(broken)[:, None]
    unhealthy = rng.binomial(repeats, chances[:, None], (len(chances), len(VARIANTS)))
    cases = [
        shared_result(tuple(replays), repeats, tuple(counts)).model_copy(update={"id": str(number)})
        for number, (replays, counts) in enumerate(zip(faults.tolist(), unhealthy.tolist(), strict=True))
    ]
    judge = JudgeIdentity(kind="simulated", model="none")
    return Run(
        RunInfo(job="sweep", command="", started="", seconds=0, version="", judge=judge, expected=shape[0]), cases
    )


def once_for_each_pattern(read):
    """Results with the same answers are read once. Reading them afresh gives the same, ten times slower."""
    known = {}

    def remembered(result, *arguments, **options):
        if id(result.variants) not in known:
            known[id(result.variants)] = read(result, *arguments, **options)
        return known[id(result.variants)]

    return remembered


def failure_rate(size, repeats, rate, difficulty, *, trials, flips=0, rise=0.0):
    """The share of trials that fail. `flips` cases go from always right to always wrong; all get `rise` worse."""
    rng = np.random.default_rng([size, repeats, round(rate * 1000), list(DIFFICULTIES).index(difficulty), flips])
    failed = 0
    with patch.multiple(
        reading, **{n: once_for_each_pattern(getattr(reading, n)) for n in ("tally", "context_answers")}
    ):
        for _ in range(trials):
            chances = DIFFICULTIES[difficulty](rng, rate, size)
            before = sweep(rng, chances, repeats, [0] * flips)
            after = sweep(
                rng, chances + rise / (1 - rate) * (1 - chances), repeats, rng.integers(1, len(ANSWERS), flips)
            )
            failed += not gate(after, SETTINGS, before).passed
    return failed / trials


def row(*cells):
    print("|", " | ".join(f"{cell:.1%}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def header(*names):
    print()
    row(*names, *(f"{size} cases" for size in SIZES))
    row(*["---"] * (len(names) + len(SIZES)))


def main(trials):
    def over_difficulties(pick, repeats, rate, **options):
        return [pick(failure_rate(size, repeats, rate, each, **options) for each in DIFFICULTIES) for size in SIZES]

    header("Faulty answers", "Repeats")
    for rate, repeats in product(RATES, (1, 3)):
        row(rate, repeats, *over_difficulties(max, repeats, rate, trials=trials))
    header("Faulty answers")
    for rate in RATES:
        row(rate, *over_difficulties(min, 3, rate, trials=trials // 2, flips=3))
    header("Rise from 20%, points", "Repeats")
    for rise, repeats in product((10, 30), (1, 3)):
        rates = [failure_rate(size, repeats, 0.2, "spread", trials=trials // 2, rise=rise / 100) for size in SIZES]
        row(rise, repeats, *rates)


if __name__ == "__main__":
    gc.set_threshold(100_000)
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 300)
