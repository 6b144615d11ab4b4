"""Gives each qualifier of a clause (who, when, where, on what condition, what else) a claim of its own."""

import re

from harness.records.base import Span
from harness.text.sentences import trim
from harness.text.values import values
from harness.text.words import VERB, content_words

_WHO = re.compile(
    rf"(?:(all|every|each|any)(?: (?!who|that|which)[\w'’-]+){{1,5}}?|(?:every|any)(?:one|body))(?= {VERB})", re.I
)
_CONDITION = r"(?:only if|only when|if|unless|except|provided that|as long as)"
_ADDITION = r"(?:even if|even when|regardless of|including)"
_OPENING_CONDITION = re.compile(rf"{_CONDITION} .+?(?=, )", re.I)
_CLOSING = re.compile(rf",? (?:(?P<addition>{_ADDITION})|{_CONDITION}) (?!.*, )")
_EXTRA = re.compile(rf",? (?P<extra>(?:and|plus|as well as) (?:an? |[$€£\d]|{VERB})(?!.*(?:, |\b{VERB})).+)")
_CAN_TAKE_MORE = re.compile(rf"(?!.*\b(?:between|both|not|no)\b).*\b{VERB}")
_WHEN = re.compile(r"\b(?:(?:starting|effective|beginning)(?: from| on| in)?|as of|from|since|until|on|in) $", re.I)
_PERIOD = re.compile(
    r"\b(?:on|at|from|after|before|within|during|until) (?:(?!and |or )[\w'’-]+ ){1,6}"
    r"(?:\w*day|week|month|year|quarter|term)s?(?: of [\w ]{1,30})?$"
)
_WHERE = re.compile(r"\b(?:in|across|throughout) (?:the )?$", re.I)
_SMALLEST_CORE, _LONGEST = 3, 600


def qualified(clause: str) -> list[tuple[str, Span]]:
    """The core claim, then one claim for each qualifier: the core with that qualifier put back.

    The core is weakened ("Some get ...", "In some cases, ...") so that it holds whenever the clause does.
    """
    if len(clause) > _LONGEST:
        return [(clause, (0, len(clause)))]
    start, end = trim(clause, (0, len(clause)), " .")
    before, after, prefix = None, None, ""
    if opening := _OPENING_CONDITION.match(clause, start):
        before, start, prefix = opening.span(), opening.end() + 2, "In some cases, "
    elif closing := _CLOSING.search(clause, start, end):
        after, end = trim(clause, (closing.start(), end), ", "), closing.start()
        prefix = "" if closing["addition"] else "In some cases, "
    elif (extra := _EXTRA.search(clause, start, end)) and _CAN_TAKE_MORE.match(clause, start, extra.start()):
        after, end = extra.span("extra"), extra.start()
    elif setting := _setting(clause, start, end):
        if setting[0] == start:
            before, start = setting, setting[1] + 2
        else:
            after, end = setting, trim(clause, (start, setting[0]), ", ")[1]
    body = core = clause[start:end]
    if len(content_words(body)) < _SMALLEST_CORE or body.endswith((" or", " and", " but")):
        return [(clause, (0, len(clause)))]
    parts = []
    if who := _WHO.match(clause, start, end):
        some = {"all": "Some", "": "Someone"}.get((who[1] or "").lower(), "At least one")
        core, start = some + clause[who.end() : end], who.end() + 1
        parts.append((f"{prefix}{body}.", who.span()))
    if before:
        parts.append((f"{clause[slice(*before)]}, {core}.", before))
    if after:
        parts.append((f"{core} {clause[slice(*after)]}.", after))
    return [(f"{prefix}{core}.", (start, end)), *parts] if parts else [(clause, (0, len(clause)))]


def _setting(clause: str, start: int, end: int) -> Span | None:
    """A time or place at either end. With no amount beside it, it is the point of the clause and no qualifier."""
    found = values(clause)
    if all(value.kind in ("date", "name") for value in found):
        return None
    period = _PERIOD.search(clause, start, end)
    if period and any(value.kind not in ("date", "name") and value.span[1] <= period.start() for value in found):
        return period.span()
    for value in (found[-1], found[0]):
        lead = {"date": _WHEN, "name": _WHERE}.get(value.kind)
        if lead and (match := lead.search(clause, 0, value.span[0])):
            closes, opens = value.span[1] == end, match.start() == start and clause.startswith(", ", value.span[1])
            if closes or opens:
                return match.start(), value.span[1]
    return None
