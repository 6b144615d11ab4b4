"""Times the index of a large corpus: python experiments/benchmarks/retrieval_corpus.py [CHUNKS]

The chunks are about 1,000 characters each, of words from Python's language reference and a long tail of made-up ones.
"""

import json
import random
import resource
import sys
import tempfile
import time
from pathlib import Path
from pydoc_data.topics import topics

from harness.cases.corpus import Corpus


def timed(label, work):
    began, cpu = time.perf_counter(), time.process_time()
    result = work()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{label}: {time.perf_counter() - began:.2f} s, {time.process_time() - cpu:.2f} s of CPU, peak {peak:.0f} MB")
    return result


def main(count=200_000):
    rng, words = random.Random(0), " ".join(topics.values()).split()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "chunks.jsonl")
        with path.open("w", encoding="utf-8") as file:
            for n in range(int(count)):
                rare = [f"term{rng.randrange(500_000)}" for _ in range(10)]
                text = " ".join([*rng.choices(words, k=140), *rare, "🙂"])
                place = {"document": f"page{n // 20}", "span": [n % 20 * 1000, n % 20 * 1000 + 1000]}
                print(json.dumps({"id": f"c{n}", "text": text, **place}, ensure_ascii=False), file=file)
        print(f"{int(count):,} chunks, {path.stat().st_size >> 20} MB")
        timed("First run", lambda: Corpus(path, Path(folder)))
        corpus = timed("Later run", lambda: Corpus(path, Path(folder)))
        timed("One search", lambda: corpus.search("What is the default value of the class attribute term17?", 50))
        print(f"Index: {sum(file.stat().st_size for file in Path(folder, 'corpora').iterdir()) >> 20} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
