"""Measures the local judge on the model-labelled sets: small edits, claim matching and outcomes."""

import asyncio

import yaml
from judge_data import OWN, each, own, parser, passages

from harness.config.judging import JudgeSettings
from harness.faithfulness.cache import VerdictCache
from harness.faithfulness.local.judge import LocalJudge


async def report(title, work, items):
    """Prints how many items (the last field of each is the right result) came out right, and the others."""
    results = await each(lambda item: work(*item[:-1]), items)
    wrong = [(item, result) for item, result in zip(items, results, strict=True) if result != item[-1]]
    print(f"{title}: {len(items) - len(wrong)} of {len(items)} ({1 - len(wrong) / len(items):.1%})")
    for item, result in wrong:
        print(f"    {result}, not {item[-1]}: {item[-2]}")


async def main(judge, held):
    async def passed(group, text):
        reading = await judge.read(group["query"], text, passages(group["context"]))
        return bool(reading.claims) and all(claim.verdict == "supported" for claim in reading.claims)

    async def matched(group, text):
        return await judge.match(group["query"], group["claim"], text)

    async def outcome(text):
        return (await judge.read(answers["query"], text, passages(answers["context"]))).outcome

    edits, matches = own("edits", held=held), own("matches", held=held)
    answers = yaml.load((OWN / "outcomes.yaml").read_bytes(), yaml.BaseLoader)
    await report("Small edits flagged", passed, [(g, text, False) for g in edits for text in g["edits"].values()])
    await report("Paraphrases passed", passed, [(g, text, True) for g in edits for text in g["paraphrases"]])
    kinds = ("same", "other", "absent")
    await report("Claims matched", matched, [(g, text, kind) for g in matches for kind in kinds for text in g[kind]])
    by_outcome = answers["held" if held else "tuned"]
    await report("Outcomes named", outcome, [(text, kind) for kind, texts in by_outcome.items() for text in texts])


if __name__ == "__main__":
    arguments = parser(__doc__, public=False)
    arguments.add_argument("--tuned", action="store_true", help="use the groups that the judge was tuned on")
    options = arguments.parse_args()
    asyncio.run(main(LocalJudge(JudgeSettings(), VerdictCache(options.cache)), not options.tuned))
