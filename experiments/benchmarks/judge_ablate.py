"""Switches off each hand-written rule of the local judge in turn, and counts the items that it wins and loses.

Only the items on which a rule acts are judged again. Choose rules on the fitted half; `--held` reports the other.
"""

import asyncio
import inspect
import json
from collections import Counter, defaultdict
from contextvars import ContextVar
from pathlib import Path
from pkgutil import resolve_name
from unittest.mock import patch

from judge import flags
from judge_data import BY_ANSWER, OWN, draw, each, own, parser, passages, public
from judge_fit_matches import neighbours
from judge_own import labelled

from harness.cases.load import load_cases
from harness.config.settings import Settings
from harness.faithfulness.assessor import Assessor
from harness.faithfulness.claims.split import split
from harness.models.hub import Models


def nothing(*_, **__):
    return None


# Where each rule is called, under harness.faithfulness, and what stands in for it.
RULES = {
    "local.support:edit": nothing,
    "local.support:_dispute": nothing,
    "local.verdicts:_limited": nothing,
    "local.verdicts:_borrowed": nothing,
    "local.verdicts:misplaced": nothing,
    "local.verdicts:own_records": lambda question, statement, context: context,
    "local.verdicts:_accounted": lambda value, question, statement, context, found: context.gives(value),
    "local.arithmetic:_compared": nothing,
    "local.arithmetic:_results": lambda *_: [],
    "local.siblings:parts": lambda unit: (unit,),
    "local.evidence:Context.reworded": lambda self, statement: statement,
    "local.evidence:_closes": lambda *_: True,
    "local.drafts:Examiner._with_given": lambda self, claim, *_: claim,
    "local.drafts:Examiner._sourced": lambda *_: False,
    "local.drafts:Examiner._only_announces": lambda *_: False,
    "local.drafts:inline_fault": nothing,
    "local.acts:_doubt": lambda *_: 0.3,
    "local.acts:unhedged": lambda text: text,
    "local.judge:unhedged": lambda text: text,
    "local.matching:qualified": lambda text: [text],
    "local.questions:Question.understood": nothing,
    "local.questions:Question.names_another": lambda *_: False,
    "local.questions:Question.offers": lambda *_: False,
    "local.questions:Question.fits": lambda *_: True,
    "claims.split:resolved": lambda text, antecedent: text,
    "claims.split:clause_spans": lambda sentence: [(0, len(sentence))],
}
ITEM = ContextVar("item")


def items(options):
    """(set, a function of the assessor that gives (people flag it, the judge is right) for each label)."""

    def case_item(case):
        async def run(assessor):
            sentences, answers = await flags(assessor, [case])
            return [(bad, bad == flag) for _, bad, flag in sentences or answers]

        return run

    def own_item(group, text, expected):
        async def run(assessor):
            if "claim" in group:
                return [(None, await assessor.judge.match(group["query"], group["claim"], text) == expected)]
            reading = await assessor.read(group["query"], text, passages(group["context"]))
            passed = bool(reading.claims) and all(claim.verdict == "supported" for claim in reading.claims)
            return [(None, expected == (passed if isinstance(expected, bool) else reading.outcome))]

        return run

    for name in ("ragtruth_qa", *BY_ANSWER):
        cases = public(options.data, name, held=options.held)
        yield from ((name, case_item(case)) for case in cases if draw(case.answer) < options.sample)
    for case in (case for path in [OWN / "forms.jsonl", *options.cases] for case in load_cases(path) if case.review):
        yield "cases", case_item(case.model_copy(update={"tags": {"group": case.id}}))
    for group in own("edits", held=options.held):
        yield from (("edits", own_item(group, text, False)) for text in group["edits"].values())
        yield from (("edits", own_item(group, text, True)) for text in group["paraphrases"])
    for path in sorted(Path(__file__).parent.glob("*_world.json")):
        for query, claim, text, match in neighbours(json.loads(path.read_bytes())):
            yield "neighbours", own_item({"query": query, "context": [text]}, claim, match == "same")
    outcomes = ("answered", "partial", "abstained", "clarified", "escalated", "empty")
    for name, labels in (("matches", ("same", "other", "absent")), ("outcomes", outcomes)):
        yield from ((name, own_item(*item)) for item in labelled(own(name, held=options.held), labels))


def replaced(rule, acted=None):
    """The rule switched off. With `acted`, it stays on, and notes the items on which that makes a difference."""
    target = "harness.faithfulness." + rule
    real, stand_in = resolve_name(target), RULES[rule]

    def noted(result, arguments):
        result = list(result) if inspect.isgenerator(result) else result
        if result != stand_in(*arguments):
            acted[rule].add(ITEM.get())
        return result

    def plain(*arguments):
        return stand_in(*arguments) if acted is None else noted(real(*arguments), arguments)

    async def awaited(*arguments):
        return stand_in(*arguments) if acted is None else noted(await real(*arguments), arguments)

    return patch(target.replace(":", "."), awaited if inspect.iscoroutinefunction(real) else plain)


async def main(options):
    settings, found = Settings(cache={"dir": options.cache}), list(items(options))

    async def judged(numbers):
        assessor = Assessor(settings, Models(settings.budget))
        split.cache_clear()

        async def one(number):
            ITEM.set(number)
            return await found[number][1](assessor)

        return dict(zip(numbers, await each(one, numbers), strict=True))

    acted, rules = defaultdict(set), [rule for rule in RULES if any(part in rule for part in options.only)]
    for rule in rules:
        replaced(rule, acted).start()
    before = await judged(range(len(found)))
    patch.stopall()
    for rule in rules:
        with replaced(rule):
            after = await judged(sorted(acted[rule]))
        changes = Counter(
            (found[number][0], {True: " faults", False: " clean", None: ""}[bad], was)
            for number in after
            for (bad, was), (_, now) in zip(before[number], after[number], strict=True)
            if was != now
        )
        shown = (f"{name}{side} {count if won else -count:+}" for (name, side, won), count in sorted(changes.items()))
        print(f"{rule}: {', '.join(shown) or 'nothing'}", flush=True)


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--held", action="store_true")
    arguments.add_argument("--sample", type=float, default=1.0, help="the share of public cases to judge")
    arguments.add_argument("--cases", type=Path, nargs="*", default=[], help="more case files with reviews")
    arguments.add_argument("--only", nargs="+", default=[""], help="parts of the rules' names")
    asyncio.run(main(arguments.parse_args()))
