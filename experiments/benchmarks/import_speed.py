"""How long 10,000 cases take to load, by file format.

    python experiments/benchmarks/import_speed.py [PART_OF_A_FILE_NAME]

A case has five passages of 100 words. langchain.jsonl is another: copies of a real LangChain trace of nine spans, as
OpenInference records it, each with its own id and words.
"""

import json
import random
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

from harness.cases.files import json_rows
from harness.cases.load import load_cases
from harness.cases.write import write_cases

ROWS = 10_000
LANGCHAIN = Path(__file__).parents[2] / "tests/cases/files/openinference-langchain.json"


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
    writers = {
        "cases.jsonl": lambda path: write_cases(load_cases(rows), path),
        "cases.yaml": lambda path: write_cases(load_cases(rows), path),
        "ragas.csv": frame.to_csv,
        "ragas.xlsx": frame.to_excel,
        "ragas.parquet": frame.to_parquet,
        "ragas.jsonl": lambda path: frame.to_json(path, orient="records", lines=True),
        "langfuse.jsonl": lambda path: path.write_text("\n".join(json.dumps(trace(*each)) for each in enumerate(rows))),
        "langchain.jsonl": write_langchain,
    }
    with tempfile.TemporaryDirectory() as folder:
        for name in (name for name in writers if "".join(sys.argv[1:]) in name):
            writers[name](path := Path(folder, name))
            began = time.process_time()
            count = len(load_cases(path))
            used = time.process_time() - began
            print(f"{name:16} {path.stat().st_size / 1e6:4.0f} MB {count} cases {used:5.1f} s of CPU")


def write_langchain(path: Path) -> None:
    spans = [row.data for row in json_rows(LANGCHAIN.read_text(encoding="utf-8"), LANGCHAIN)]
    lines, trace_id = "".join(json.dumps(span) + "\n" for span in spans), spans[0]["context"]["trace_id"]
    with path.open("w") as file:
        file.writelines(lines.replace(trace_id, hex(n)).replace("Holm", f"Holm{n}") for n in range(ROWS))


def trace(number: int, row: dict) -> dict:
    """Four of the five documents are packed."""
    packed = "\n".join(f"[{n}] {text}" for n, text in enumerate(row["retrieved_contexts"][:4], 1))
    sent = [{"role": "user", "content": f"{packed}\n\n{row['user_input']}"}]
    search = {"type": "RETRIEVER", "input": row["user_input"], "output": row["retrieved_contexts"]}
    return {"id": number, "observations": [search, {"type": "GENERATION", "input": sent, "output": row["response"]}]}


if __name__ == "__main__":
    main()
