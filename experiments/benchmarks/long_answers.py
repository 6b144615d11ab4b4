"""Diagnoses long RAGTruth answers, half clean and half bad, with their reviews taken away.

    python experiments/benchmarks/long_answers.py DATA [--count 10] [overrides]

The models that gave these answers are not at hand, so a small local one stands in. What is checked is that each
diagnosis stays short, and that no clean answer gets a confident cause.
"""

import argparse
import random
import tempfile
from pathlib import Path

import harness

BLAMELESS = ("no_fault", "inconclusive", "not_reproduced")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--count", type=int, default=10)
    args, overrides = parser.parse_known_args()
    long = [case for case in harness.load(args.data / "ragtruth_qa.jsonl") if len(case.answer.split()) >= 120]
    random.Random(0).shuffle(long)
    clean = {case.id: all(claim.verdict == "supported" for claim in case.review.claims) for case in long}
    chosen = [case for kind in (True, False) for case in [c for c in long if clean[c.id] == kind][: args.count // 2]]
    results = harness.diagnose(
        [case.model_copy(update={"review": None}) for case in chosen],
        "generator=local",
        "generator.max_tokens=250",
        *overrides,
        out=Path(tempfile.mkdtemp()) / "run",
    )
    print("| Case | Labels | Claims | Symptoms | Answers | Hypotheses |\n|---|---|---|---|---|---|")
    for result in results.cases:
        causes = ", ".join(f"{h.cause} ({h.confidence}{', provisional' * h.provisional})" for h in result.hypotheses)
        counts = f"{len(result.answer.claims)} | {len(result.symptoms)} | {result.generated}"
        print(f"| {result.id} | {'clean' if clean[result.id] else 'bad'} | {counts} | {causes} |")
    leads = [result.hypotheses[0] for result in results.cases if clean[result.id]]
    sure = sum(lead.cause not in BLAMELESS and lead.confidence != "low" for lead in leads)
    print(f"Clean answers with a confident cause: {sure} of {len(leads)}. Reports: {results.folder}")


if __name__ == "__main__":
    main()
