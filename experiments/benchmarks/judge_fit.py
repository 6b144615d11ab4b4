"""Fits the local judge's weights on the half of each set that the benchmark does not report on.

A label may cover several claims, as that of a whole answer does. It is supported only if they all are.
"""

import asyncio
import json
from collections import Counter
from contextvars import ContextVar
from unittest.mock import patch

import numpy as np
from judge_data import OWN, draw, each, own, parser, passages, public
from scipy.optimize import minimize
from scipy.special import log_expit

from harness.cases.load import load_cases
from harness.config.settings import Settings
from harness.faithfulness.assessor import Assessor
from harness.faithfulness.local.drafts import Examiner
from harness.faithfulness.local.support import WEIGHTS_FILE, probability
from harness.models.hub import Models
from harness.records.case import Case

# How much each set counts, and the share of its fitted half that is read.
SETS = {"ragtruth_qa": (2, 1), "ragtruth_summary": (1, 0.5), "contractnli": (1, 0.7), "modern_qa": (1, 1)}
SETS |= {"mtrag_rated": (0.3, 1)}
PENALTY = 0.002
SEEN, DRAFTS = ContextVar("seen"), ContextVar("drafts")
VERDICT = Examiner.verdict


def cases(folder):
    """(set, case). A case with no review is labelled as a whole."""
    for name, (_, share) in SETS.items():
        yield from ((name, case) for case in public(folder, name, held=False) if draw(case.id) < share)
    yield from (("forms", case) for case in load_cases(OWN / "forms.jsonl") if case.review and case.review.claims)
    for group in own("edits", held=False):
        for faithful, texts in (("true", group["paraphrases"]), ("false", group["edits"].values())):
            given = {"query": group["query"], "context": passages(group["context"]), "tags": {"faithful": faithful}}
            yield from (("edits", Case(id="edit", answer=text, **given)) for text in texts)


def noted(signals):
    SEEN.get().append(signals)
    return probability(signals)


async def noted_verdict(examiner, draft, *arguments, **options):
    """Keeps the signals of a draft's best reading. Its parts, which are judged after it, are left out."""
    SEEN.set(seen := [])
    claim = await VERDICT(examiner, draft, *arguments, **options)
    drafts = DRAFTS.get()
    if not any(start <= draft.span[0] < end for start, end in drafts):
        drafts[draft.span] = max(seen, key=lambda signals: signals["entailment"], default=None), claim
    return claim


async def labels(folder, cache):
    """(set, the signals of each claim that a label covers, supported), where the weights decide."""
    settings = Settings(cache={"dir": cache})
    assessor = Assessor(settings, Models(settings.budget))

    async def read(item):
        name, case = item
        DRAFTS.set(drafts := {})
        reading = await assessor.read(case.query, case.answer, case.context, case.history)
        judged = {span: found for span, found in drafts.items() if span not in [aside.span for aside in reading.asides]}
        whole = [((0, len(case.answer)), case.tags.get("faithful") == "true")]
        reviewed = case.review and [(label.span, label.verdict == "supported") for label in case.review.claims]
        result = []
        for (start, end), supported in reviewed or whole:
            covered = [found for span, found in judged.items() if span[0] < end and start < span[1]]
            if all(signals or claim.verdict == "supported" for signals, claim in covered):
                result.append((name, [signals for signals, _ in covered if signals], supported))
        return [label for label in result if label[1]]

    with (
        patch("harness.faithfulness.local.verdicts.probability", noted),
        patch.object(Examiner, "verdict", noted_verdict),
    ):
        return [label for found in await each(read, cases(folder)) for label in found]


def fit(found):
    """A logistic regression in which each set's supported and unsupported labels weigh the same."""
    sizes = Counter((name, supported) for name, _, supported in found)
    importance = np.array([SETS.get(name, [1])[0] / sizes[name, supported] for name, _, supported in found])
    supported = np.array([supported for *_, supported in found])
    rows = np.array([list(signals.values()) for _, claims, _ in found for signals in claims], float)
    owner = np.repeat(range(len(found)), [len(claims) for _, claims, _ in found])

    def loss(weights):
        all_hold = np.minimum(np.bincount(owner, log_expit(rows @ weights)), -1e-9)
        return PENALTY * weights @ weights - importance @ np.where(supported, all_hold, np.log(-np.expm1(all_hold)))

    return dict(zip(found[0][1][0], minimize(loss, np.zeros(rows.shape[1])).x.round(3).tolist(), strict=True))


if __name__ == "__main__":
    options = parser(__doc__).parse_args()
    weights = json.dumps(fit(asyncio.run(labels(options.data, options.cache))), indent=2)
    WEIGHTS_FILE.write_text(weights + "\n")
    print(weights)
