"""How long 10,000 cases take to load, by file format. Each has five passages of 100 words.

python experiments/benchmarks/import_speed.py
"""

import json
import random
import tempfile
import time
from pathlib import Path

import pandas as pd

from harness.cases.load import load_cases
from harness.cases.write import write_cases

ROWS = 10_000


def main() -> None:
    rng = random.Random(0)
    words = [f"w{number:04}" for number in range(5000)] + ["it's", "café"]

    def text(length: int) -> str:
        return " ".join(rng.choices(words, k=length)) + "."

    rows = [
        {"user_input": text(10), "retrieved_contexts": [text(100) for _ in range(5)], "response": text(50)}
        for _ in range(ROWS)
    ]
    frame = pd.DataFrame(rows)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        frame.to_csv(folder / "ragas.csv")
        frame.to_excel(folder / "ragas.xlsx")
        frame.to_parquet(folder / "ragas.parquet")
        frame.to_json(folder / "ragas.jsonl", orient="records", lines=True)
        (folder / "langfuse.jsonl").write_text("\n".join(json.dumps(trace(n, row)) for n, row in enumerate(rows)))
        cases = load_cases(rows)
        for suffix in ("jsonl", "yaml"):
            write_cases(cases, folder / f"cases.{suffix}")
        for path in sorted(folder.iterdir()):
            wall, cpu = time.perf_counter(), time.process_time()
            count = len(load_cases(path))
            wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
            print(
                f"{path.name:15} {path.stat().st_size / 1e6:4.0f} MB {count} cases {wall:5.1f} s ({cpu:.1f} s of CPU)"
            )


def trace(number: int, row: dict) -> dict:
    """Four of the five documents are packed."""
    packed = "\n".join(f"[{n}] {text}" for n, text in enumerate(row["retrieved_contexts"][:4], 1))
    sent = [{"role": "user", "content": f"{packed}\n\n{row['user_input']}"}]
    search = {"type": "RETRIEVER", "input": row["user_input"], "output": row["retrieved_contexts"]}
    return {"id": number, "observations": [search, {"type": "GENERATION", "input": sent, "output": row["response"]}]}


if __name__ == "__main__":
    main()
