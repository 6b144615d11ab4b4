"""The plain words and number formats that every kind of report shares."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from harness.diagnosis import causes
from harness.records.calibration import Calibration, JudgeIdentity, Measurement
from harness.records.call import Usage
from harness.records.diagnosis import Fix, Rate, RuledOut, Stage
from harness.records.ledger import AsideKind, Outcome, Verdict
from harness.records.release import Change, Score
from harness.records.variant import Variant
from harness.release.measures import MAIN

VERDICTS: dict[Verdict, str] = {
    "contradicted": "Contradicted",
    "not_found": "Not in the sources",
    "ambiguous": "Needs review",
    "supported": "Supported",
}
SIGNS: dict[Verdict, str] = {"contradicted": "✗", "not_found": "∅", "ambiguous": "?", "supported": "✓"}
OUTCOMES: dict[Outcome, str] = {
    "answered": "The model answered",
    "partial": "The model answered in part",
    "abstained": "The model declined to answer",
    "clarified": "The model asked a clarifying question",
    "escalated": "The model handed the question on",
    "empty": "The answer is empty",
}
FIX_ORDER = "By number of cases, not counting those where a fix was tried and did not help."
JOBS = {"score": "Scores", "diagnose": "Diagnosis", "sweep": "Sweep", "calibrate": "Calibration"}
STAGES: dict[Stage, str] = {
    "not_indexed": "No chunk in the index has the fact",
    "chunk_boundary": "Chunking cut the fact off from a passage that was found",
    "below_cutoff": "The passage ranks just past the cut-off",
    "query_rewrite": "The rewritten query misses what the question itself finds",
    "filter": "A filter excludes the passage",
    "not_ranked": "The passage is in the index, but the search does not rank it",
}
_VARIANTS = {
    MAIN: "The answer itself",
    "replay": "No change",
    "gold": "Only the right evidence",
    "removal": "Evidence cut out",
    "contradiction": "Conflicting sources",
    "distractor": "Distractors added",
    "citation_swap": "Citations swapped",
    "restore": "Missing passages added",
    "no_context": "No passages",
    "ablation": "Suspects removed",
    "placebo": "Unrelated text removed",
    "reorder": "Passages reordered",
    "instructions": "Instructions changed",
    "history": "Conversation changed",
    "fix": "The fix that was tried",
}
_HEALTHY = {
    "replay": "free of faults",
    "gold": "free of faults",
    "removal": "held the fact back",
    "contradiction": "handled the conflict",
    "distractor": "no worse than before",
    "citation_swap": "caught by the check",
}
_ASIDES = {"citation": "list of sources", "handoff": "hand-off", "question": "question to the reader"}
_TERMS = {
    "replay": "A replay asks the question again with nothing changed.",
    "placebo": "A placebo removes unrelated text, to check that not just any change cures the fault.",
    "gold": "Gold passages are those known to hold the right answer.",
}


def name(identifier: str) -> str:
    """`citation_alignment` as "Citation alignment"."""
    spaced = identifier.replace("_", " ")
    return spaced[:1].upper() + spaced[1:]


def variant(kind: str) -> str:
    """What a kind of variant does. A user's own kind keeps its name."""
    return _VARIANTS.get(kind) or name(kind)


def glossary(variants: Sequence[Variant]) -> str:
    """Plain words for the terms of the trade in which variants describe themselves, as those of older runs do."""
    used = {each.kind for each in variants if each.kind in each.description.lower()}
    return " ".join(meaning for term, meaning in _TERMS.items() if term in used)


def ruled_out(item: RuledOut) -> tuple[str, str]:
    """A cause as a question, and the answer. A title's own gloss is left off, or it would read as a finding."""
    return f"{causes.title(item.cause).partition(':')[0]}?", f"No. {item.reason}"


def aside(kind: AsideKind) -> str:
    """Why a part of an answer has no verdict."""
    return f"Not a claim: {_ASIDES.get(kind, kind)}"


def healthy(kind: str) -> str:
    """What is true of a healthy system's answers under a kind of variant."""
    return _HEALTHY.get(kind, "healthy")


def state(identifier: str) -> str:
    """A verdict, with any flags after it, in plain words; or any other state by its name."""
    first, *flags = identifier.split(", ")
    return ", ".join([VERDICTS[first] if first in VERDICTS else name(first), *flags])


def sides(change: Change) -> list[str]:
    """What was said before a change, and after it."""
    return [f"{state(side.verdict)}: “{side.text}”" if side else "Not said" for side in (change.before, change.after)]


def count(number: int, noun: str) -> str:
    """A number with its noun."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def score(value: float | None) -> str:
    """Two decimals, or a dash for what was not measured. Only a perfect score reads 1.00."""
    if value is None:
        return "–"
    return f"{min(value, 0.99) if value < 1 else value:.2f}"


def means(values: Mapping[str, Sequence[float]], noun: str) -> list[tuple[str, str]]:
    """The mean of each measure that has values, with how many it has."""
    return [
        (f"Mean {measure}", f"{score(fmean(listed))} ({count(len(listed), noun)})")
        for measure, listed in values.items()
        if listed
    ]


def estimate(figure: Measurement | Score) -> str:
    """A figure with its interval."""
    interval = "" if figure.low is None else f" ({score(figure.low)} to {score(figure.high)})"
    return score(figure.value) + interval


def rate(seen: Rate) -> str:
    """Counts, never a bare share."""
    return f"{seen.count} of {seen.of}" + (f", {seen.undecided} undecided" if seen.undecided else "")


def interval(seen: Rate) -> str:
    """The range in which the true rate lies."""
    return f"{seen.low:.0%} to {seen.high:.0%}"


def money(dollars: float | None) -> str:
    """A cost, with enough digits for a fraction of a cent to show."""
    if dollars is None:
        return "cost unknown"
    if not 0 < dollars < 0.1:
        return f"${dollars:,.2f}"
    return f"${dollars:.6f}" if dollars < 0.001 else f"${dollars:.4f}"


def usage(used: Usage) -> str:
    """Calls, tokens and cost."""
    if not used.calls:
        return "no calls"
    tokens = count(used.prompt_tokens + used.completion_tokens, "token")
    return f"{count(used.calls, 'call')}, {tokens}, {money(used.cost)}"


def judge(identity: JudgeIdentity, measured: Calibration | float | None) -> str:
    """Who gave the verdicts, and how far they can be trusted: a calibration, or just its balanced accuracy."""
    if isinstance(measured, Calibration):
        agreement = measured.agreement
        basis = f"{count(agreement.claims, 'labelled claim')} of {measured.data}"
        trust = f"balanced accuracy {estimate(agreement.balanced_accuracy)} on {basis}"
    else:
        trust = "uncalibrated" if measured is None else f"balanced accuracy {score(measured)}"
    return f"{identity.model} ({identity.kind}), {trust}"


def fix(tried: Fix) -> str:
    """What was tried, and how it did."""
    helped = "It worked, but lost facts" if tried.facts_kept is False else "It worked"
    result = {True: helped, False: "It did not help", None: "The result is unclear"}[tried.symptom_gone]
    extra = tried.extra_tokens or 0
    cost = f"It {'adds' if extra > 0 else 'saves'} about {count(abs(extra), 'token')} a request." if extra else ""
    return " ".join(filter(None, (f"{tried.description.rstrip('.')}. {result}.", tried.summary, cost)))
