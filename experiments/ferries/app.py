"""The retriever of a ferry line's help centre. It ranks chunks by the words that they share with the query."""

import json
import re
from pathlib import Path

CHUNKS = [json.loads(line) for line in Path(__file__).with_name("chunks.jsonl").read_text("utf-8").splitlines()]


def words(text):
    return set(re.findall(r"\w{3,}", text.lower()))


def search(query, k, filters):
    allowed = [chunk for chunk in CHUNKS if filters.items() <= chunk["metadata"].items()]
    return sorted(allowed, key=lambda chunk: -len(words(query) & words(chunk["text"])))[:k]
