"""Scores rows with Ragas's faithfulness metric. `ragas_side_by_side.py` runs it in Ragas's own environment."""

import asyncio
import json
import sys
from pathlib import Path

from openai import AsyncOpenAI
from ragas.llms import llm_factory
from ragas.metrics.collections import Faithfulness


async def main(rows_path, url, concurrency):
    metric = Faithfulness(llm=llm_factory("gpt-4o-mini", client=AsyncOpenAI(base_url=url)))
    room = asyncio.Semaphore(int(concurrency))

    async def score(row):
        async with room:
            return (await metric.ascore(**row)).value

    scores = await asyncio.gather(*map(score, json.loads(Path(rows_path).read_text())))
    print(json.dumps(scores))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
