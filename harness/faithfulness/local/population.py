"""Catches a rule for one group that is stated for a wider one.

An entailment model reads "Staff get 16 weeks" as "some staff do", so it follows from a rule for carers. People read it
as a rule for all.
"""

import re

from harness.faithfulness.claims.words import content_words
from harness.faithfulness.local.evidence import Statement, Unit, share
from harness.faithfulness.local.questions import Question
from harness.models.inference import Inference
from harness.records.ledger import Claim

_RULE = re.compile(
    r"(?P<who>(?!(?:the|a|an|all|some|many|most|these|those|both|its|their|our|your)\b)(?:[\w-]+ ){0,2}"
    r"(?:[a-z-]+s|staff|people|children|personnel))"
    r"(?P<rule> (?:get|receive|earn|pay|qualify|may|can|must|are (?:entitled|eligible|allowed|required)) .+)",
    re.I,
)
_LIST = re.compile(r"\b(?:and|or)\b")


async def overreach(inference: Inference, question: Question, statement: Statement, unit: Unit) -> Claim | None:
    """The verdict on a statement that gives the sentence's rule to a group that the sentence does not name."""
    mine, theirs = _RULE.fullmatch(statement.text), _RULE.fullmatch(unit.own.text.rpartition(", ")[2])
    if not (mine and theirs) or share(content_words(mine["rule"]), unit.stems) < 0.75:
        return None
    group, named = content_words(mine["who"]), content_words(theirs["who"])
    # "Nurses and doctors must" holds for nurses, and "Staff must file receipts" says what receipts must be.
    if _LIST.search(theirs["who"]) or group <= content_words(theirs["rule"]):
        return None
    if named <= group | question.stems or group & content_words(" ".join(unit.setting)):
        return None
    if (await inference.entails(statement.text, theirs["who"] + mine["rule"])).yes >= 0.5:
        return None
    return Claim(
        text=statement.text,
        # "Full-time employees" are fewer than employees, but "hotel guests" may be all the guests.
        verdict="ambiguous" if group < named else "not_found",
        reason=f'{unit.passage} says this of "{theirs["who"]}", not of "{mine["who"]}".',
    )
