"""Fits the local judge's weights on the half of each set that the benchmark does not report on."""

import asyncio
import json
from collections import Counter

from judge_data import PUBLIC, draw, each, own, parser, passages, public
from sklearn.linear_model import LogisticRegression

from harness.faithfulness.claims.framing import reported
from harness.faithfulness.claims.split import split_claims
from harness.faithfulness.local.acts import Acts
from harness.faithfulness.local.evidence import Statement, readable
from harness.faithfulness.local.questions import Question
from harness.faithfulness.local.signals import WEIGHTS_FILE
from harness.faithfulness.local.verdicts import Verifier
from harness.models.cache import VerdictCache
from harness.models.inference import Inference

IMPORTANCE = {"ragtruth_qa": 2, "ragtruth_summary": 1, "contractnli": 1, "expertqa_citations": 0.5, "edits": 1}
# Supported sentences outnumber the others ten to one in RAGTruth, so a part of them is enough.
SUPPORTED_KEPT = {"ragtruth_qa": 0.4, "ragtruth_summary": 0.25}


def statements(folder, names=PUBLIC, held=False):
    """(set, query, passages, statement, supported) for each labelled clause."""
    for name in names:
        for case in public(folder, name, held=held):
            for draft in (one for one in split_claims(case.answer, case.query) if one.form == "sentence"):
                text, (start, end) = readable(draft.line), draft.span
                labels = {one.verdict for one in case.review.claims if one.span[0] < end and start < one.span[1]}
                supported = labels == {"supported"}
                if labels and not (supported and draw(text) > SUPPORTED_KEPT.get(name, 1)):
                    yield name, case.query, case.context, text, supported
    for group in own("edits", held=held):
        for supported, texts in ((True, group["paraphrases"]), (False, group["edits"].values())):
            yield from (("edits", group["query"], passages(group["context"]), text, supported) for text in texts)


async def examples(rows, cache):
    """(set, examination, statement, supported) for each statement that is a claim."""
    inference = Inference(None, VerdictCache(cache))
    verifier, acts = Verifier(inference), Acts(inference)

    async def examine(row):
        name, query, context, text, supported = row
        question, statement, context = Question.of(query), Statement(reported(text)), await verifier.context(context)
        statement = context.reworded(statement)
        if context.units and await acts.of(question, statement) == "claim":
            return name, await verifier.examine(question, statement, context), statement, supported
        return None

    return list(filter(None, await each(examine, rows)))


def fit(found):
    """A logistic regression in which each set's supported and unsupported statements weigh the same."""
    sizes = Counter((name, supported) for name, *_, supported in found)
    found = [(name, seen.signals, supported) for name, seen, _, supported in found if not seen.fault]
    model = LogisticRegression(fit_intercept=False, max_iter=1000).fit(
        [list(signals.values()) for _, signals, _ in found],
        [supported for *_, supported in found],
        sample_weight=[200 * IMPORTANCE[name] / sizes[name, supported] for name, _, supported in found],
    )
    return {name: round(weight, 3) for name, weight in zip(found[0][1], model.coef_[0].tolist(), strict=True)}


if __name__ == "__main__":
    options = parser(__doc__).parse_args()
    weights = json.dumps(fit(asyncio.run(examples(statements(options.data), options.cache))), indent=2)
    WEIGHTS_FILE.write_text(weights + "\n")
    print(weights)
