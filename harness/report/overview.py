"""What a reader must learn first of a whole run."""

from collections import Counter
from collections.abc import Sequence

from harness.records.result import Run, RunInfo
from harness.report import words
from harness.report.summary import CaseSummary

_GAPS = 2


class Overview:
    """A run at a glance, from the summaries of its cases."""

    def __init__(self, run: Run, summaries: Sequence[CaseSummary]) -> None:
        self.info: RunInfo = run.info
        self.complete = run.complete
        self.ranked = sorted(summaries, key=lambda item: item.rank)
        self.flagged = [item for item in self.ranked if item.problems]
        self.judge = judge(run.info)

    @property
    def headline(self) -> str:
        """How many answers have something wrong."""
        judged = sum(bool(item.problems) or (item.judged and not item.failed) for item in self.ranked)
        if not judged:
            return "No case finished"
        if not self.flagged:
            return f"No problem found in {words.count(judged, 'answer')}"
        verb = "has" if len(self.flagged) == 1 else "have"
        return f"{len(self.flagged):,} of {words.count(judged, 'answer')} {verb} a problem"

    @property
    def kinds(self) -> list[tuple[str, int]]:
        """How many answers have each kind of problem."""
        labels = (label for item in self.flagged for label in dict.fromkeys(p.label for p in item.problems))
        return Counter(labels).most_common()

    @property
    def scores(self) -> list[tuple[str, str]]:
        """Mean scores, ours and imported, each with the number of answers behind it."""
        values = {"faithfulness": [item.faithfulness for item in self.ranked if item.faithfulness is not None]}
        for item in self.ranked:
            for name, value in item.imported.items():
                values.setdefault(f"imported {name}", []).append(value)
        finished = [item for item in self.ranked if item.judged and not item.failed]
        counts = {
            "No claims to score": sum(item.faithfulness is None for item in finished),
            "High risk": sum(item.risk == "high" for item in self.flagged),
            "Need review": sum(item.needs_review for item in self.ranked),
        }
        return words.means(values, "answer") + [(name, f"{number:,}") for name, number in counts.items() if number]

    @property
    def notices(self) -> list[tuple[str, str]]:
        """What limits everything else in the report, as a title and a sentence."""
        found = []
        if not self.complete:
            done = sum(not item.failed for item in self.ranked)
            progress = f"{done:,} of {words.count(self.info.expected, 'case')} finished. " if self.ranked else ""
            failed = f"{words.count(self.info.errors, 'case')} failed." if self.info.errors else ""
            found.append(("Incomplete run", progress + (self.info.stopped or failed)))
        if unanswered := sum(not (item.judged or item.failed) for item in self.ranked):
            found.append(("Not scored", f"{words.count(unanswered, 'case')} had no answer."))
        if self.info.redacted:
            found.append(("Redacted copy", "Private text is masked with █."))
        return found + caveats(self.ranked, self.info)


def judge(info: RunInfo) -> str:
    """Who gave the verdicts, how far they can be trusted, and why that judge was picked."""
    return ". ".join(filter(None, (words.judge(info.judge, info.calibration), info.judge_reason)))


def is_single(run: Run) -> bool:
    """Whether the report is about one case alone."""
    return len(run.cases) == run.info.expected == 1


def caveats(summaries: Sequence[CaseSummary], info: RunInfo) -> list[tuple[str, str]]:
    """Stand-ins, gaps in a trace, provisional causes and unclear dates among some cases."""

    def scope(number: int) -> str:
        return "" if number == len(summaries) else f" ({number:,} of {words.count(len(summaries), 'answer')})"

    found = []
    # A sweep's models and prompts are the candidates themselves, not stand-ins.
    rerun = () if info.job == "sweep" else summaries
    if models := [item.model or "another model" for item in rerun if item.stand_in_model]:
        names = ", ".join(dict.fromkeys(models))
        text = f"This is not your system: the reruns used {names}, not the model that gave the answer."
        found.append((f"Stand-in model{scope(len(models))}", text))
    if prompts := sum(item.stand_in_prompt for item in rerun):
        text = "The reruns did not use the prompt that gave the answer, so that prompt was not tested."
        found.append((f"Stand-in prompt{scope(prompts)}", text))
    if gaps := Counter(gap for item in summaries for gap in item.replay_gaps):
        text = " ".join(gap for gap, _ in gaps.most_common(_GAPS if len(summaries) > 1 else None))
        traced = sum(bool(item.replay_gaps) for item in summaries)
        found.append((f"Reruns may differ from the real request{scope(traced)}", text))
    if provisional := sum(item.provisional for item in summaries):
        text = "Only the judge says that the answer is wrong. A review or a reference answer would confirm it."
        found.append((f"Provisional cause{scope(provisional)}", text))
    if unclear := [item for item in summaries if item.unclear_dates]:
        dates = " and ".join(unclear[0].unclear_dates[:3])
        text = f"An outdated source may go unnoticed: in {unclear[0].id}, the order of {dates} is not clear."
        found.append((f"Unclear dates{scope(len(unclear))}", f"{text} Write dates as YYYY-MM-DD, or set `status`."))
    return found


def facets(summaries: Sequence[CaseSummary]) -> dict[str, list[tuple[str, int]]]:
    """The filters that tell some cases from others, each with its commonest values and their counts."""
    counts: dict[str, Counter[str]] = {}
    for item in summaries:
        for name, values in item.facets.items():
            counts.setdefault(name, Counter()).update(values)
    return {name: seen.most_common(100) for name, seen in counts.items() if set(seen.values()) - {len(summaries)}}
