"""Measures the local judge on the model-labelled sets: small edits, claim matching and outcomes."""

import asyncio
from typing import get_args

from judge_data import each, own, parser, passages

from harness.config.judging import JudgeSettings
from harness.faithfulness.local.judge import LocalJudge
from harness.models.cache import VerdictCache
from harness.records.ledger import Match, Outcome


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

    async def outcome(group, text):
        return (await judge.read(group["query"], text, passages(group["context"]))).outcome

    edits, matches, outcomes = (own(name, held=held) for name in ("edits", "matches", "outcomes"))
    await report("Small edits flagged", passed, [(g, text, False) for g in edits for text in g["edits"].values()])
    await report("Paraphrases passed", passed, [(g, text, True) for g in edits for text in g["paraphrases"]])
    await report("Claims matched", matched, labelled(matches, get_args(Match)))
    await report("  of which restatements", matched, labelled(matches, ("same", "other")))
    await report("Outcomes named", outcome, labelled(outcomes, get_args(Outcome)))


def labelled(groups, labels):
    """(group, text, label) for the texts that each group lists under a label."""
    return [(group, text, label) for group in groups for label in labels for text in group.get(label, ())]


if __name__ == "__main__":
    arguments = parser(__doc__, public=False)
    arguments.add_argument("--tuned", action="store_true", help="use the groups that the judge was tuned on")
    options = arguments.parse_args()
    asyncio.run(main(LocalJudge(JudgeSettings(), VerdictCache(options.cache)), not options.tuned))
