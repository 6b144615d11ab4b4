"""Fits the local claim matcher's weights on the groups that the benchmarks do not report on."""

import asyncio
import json
import random
from contextvars import ContextVar
from pathlib import Path
from unittest.mock import AsyncMock, patch

from judge_data import clapnq_claims, each, own, parser
from sklearn.linear_model import LogisticRegression

from harness.config.judging import JudgeSettings
from harness.faithfulness.local.evidence import Statement
from harness.faithfulness.local.judge import LocalJudge
from harness.faithfulness.local.matching import WEIGHTS_FILE, signals
from harness.faithfulness.local.questions import Question
from harness.models.cache import VerdictCache
from harness.records.ledger import Claim
from harness.text.values import swapped, values

LOCAL, SEEN = "harness.faithfulness.local", ContextVar("seen")
TELLING = {"same": "entails_claim", "other": "contradicts_claim"}


def labelled(folder):
    """(query, claim, answer, match). Most sentences of a real answer are about something else, so more are added."""
    groups, chance = own("matches", held=False), random.Random(0)
    for group in groups:
        query, claim = group["query"], group["claim"]
        yield from ((query, claim, text, match) for match in (*TELLING, "absent") for text in group[match])
        # The judge also has a sentence or a bare value on the other side.
        for value in [text for text in group["same"] if Question.of(query).bare(Statement(text))][:1]:
            yield from ((query, value, text, "absent") for text in group["absent"])
        for match in ("other", "absent"):
            yield from ((query, text, claim, match) for text in group[match] if len(text.split()) < 14)
        others = [other for other in groups if other is not group and len(other["claim"].split()) > 4]
        yield query, claim, max(chance.choice(others)["other"], key=len), "absent"
        for value in answering(group)[-1:]:
            alike = [(other["claim"], one) for other in others for one in answering(other) if one.kind == value.kind]
            if alike:
                text, replaced = chance.choice(alike)
                yield query, claim, swapped(text, [replaced], [value]), "absent"
    for path in sorted(Path(__file__).parent.glob("*_world.json")):
        yield from neighbours(json.loads(path.read_bytes()))
    for query, claim, _, others in clapnq_claims(folder, held=False):
        yield from ((query, claim, text, "absent") for text in others)


def neighbours(world):
    """Sentences of one organisation that give a value for the thing asked, and for another thing."""
    org = f"{world['heads'][0]}{world['tails'][0]} {world['kinds'][0]}"
    for domain in world["domains"]:
        right, wrong = domain["values"][:2]
        query, claim = domain["query"].format(org=org), domain["answers"][0].format(org=org, v=right)
        for value, match in ((right, "same"), (wrong, "other")):
            yield from ((query, one, domain["evidence"].format(org=org, v=value), match) for one in (claim, right))
            for template in (domain["neighbour"], world["decoy"]):
                yield from ((query, one, template.format(org=org, v=value), "absent") for one in (claim, right))


def answering(group):
    """The values that a group's claim adds to its question."""
    return [value for value in values(group["claim"]) if not Question.of(group["query"]).gives(value)]


async def examples(folder, cache):
    """(form, signals, match) for the sentences of each answer that the matcher reads."""
    judge = LocalJudge(JudgeSettings(), cache)

    async def noted(*arguments):
        SEEN.get().append(found := await signals(*arguments))
        return found

    async def read(item):
        *texts, match = item
        SEEN.set(found := [])
        await judge.match(*texts)
        # An answer's label holds for all its sentences only if it is `absent`.
        if match in TELLING:
            found = sorted(found, key=lambda one: one[1][TELLING[match]])[-1:]
        return [(*one, match) for one in found]

    unsettled = AsyncMock(return_value=Claim(text="", verdict="not_found"))
    with patch(f"{LOCAL}.matching.signals", noted), patch(f"{LOCAL}.judge.verdict", unsettled):
        return [example for found in await each(read, labelled(folder)) for example in found]


def fit(found):
    """A logistic regression over the three matches."""
    model = LogisticRegression(C=2, fit_intercept=False, max_iter=5000).fit(
        [list(signals.values()) for signals, _ in found], [match for _, match in found]
    )
    rows = dict(zip(model.classes_, model.coef_, strict=True))
    return {
        match: dict(zip(found[0][0], (rows[match] - rows["absent"]).round(3).tolist(), strict=True))
        for match in TELLING
    }


if __name__ == "__main__":
    options = parser(__doc__).parse_args()
    found = asyncio.run(examples(options.data, VerdictCache(options.cache)))
    fitted = {name: fit([one[1:] for one in found if one[0] == name]) for name in ("sentence", "value")}
    weights = json.dumps(fitted, indent=2)
    WEIGHTS_FILE.write_text(weights + "\n")
    print(weights)
