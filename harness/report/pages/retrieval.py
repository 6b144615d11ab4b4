"""What a suite shows of retrieval: the best change to it, the metrics, and recall against k."""

from collections.abc import Iterator, Sequence
from statistics import mode

from harness.diagnosis.first_fix import first_fix
from harness.diagnosis.stages import describe
from harness.release.retrieval import recall_at_k
from harness.report import plots, words
from harness.report.pages.page import NamedLines, Section
from harness.report.summary import RETRIEVAL, CaseSummary

_NAMED = 3


def intro(summaries: Sequence[CaseSummary]) -> NamedLines:
    """The change to retrieval that mends most cases, and what it did to those that were right."""
    first = first_fix(item.retrieval.remedy for item in summaries if item.retrieval)
    if first is None:
        return []
    lost = words.count(sum(item.stage is not None for item in summaries), "answer")
    advice = f"{describe(first.remedy)}. It mends {first.cases:,} of the {lost} for which retrieval lost a fact."
    return [("Best change to retrieval", f"{advice} {_trials(summaries)}")]


def scores(summaries: Sequence[CaseSummary]) -> NamedLines:
    """The mean of each metric that some case has."""
    measured = [item.retrieval for item in summaries if item.retrieval]
    values = {title.lower(): [getattr(each, name) for each in measured] for name, title in RETRIEVAL.items()}
    return words.means({title: [v for v in listed if v is not None] for title, listed in values.items()}, "case")


def notices(summaries: Sequence[CaseSummary]) -> NamedLines:
    """Whether the retriever failed, or BM25 stood in for it."""
    measured, found = [item.retrieval for item in summaries if item.retrieval], []
    if errors := [each.error for each in measured if each.error]:
        scope = f" for {words.count(len(errors), 'case')}" if len(summaries) > 1 else ""
        found.append((f"The retriever failed{scope}", f"{errors[0]} The rest of the diagnosis stands."))
    if any(each.stand_in for each in measured):
        found.append(("Stand-in retriever", "This is not your retriever: BM25 over the corpus gave the contexts."))
    return found


def sections(summaries: Sequence[CaseSummary]) -> Iterator[Section]:
    """The plot of recall against k, if retrieval missed a fact."""
    ranked = [item.retrieval for item in summaries if item.retrieval and item.retrieval.depth]
    if len(ranked) > 1 and any(item.stage for item in summaries):
        points, k = recall_at_k(ranked), mode(each.k for each in ranked)
        yield Section(
            "recall-at-k",
            "Recall against k",
            note=f"Over the {words.count(len(ranked), 'case')} with a known fact to find. Most take k={k} today.",
            plot=plots.curve(points, "k", "Share found in the first k"),
            data=[{"k": depth, "recall": recall} for depth, recall in points],
        )


def _trials(summaries: Sequence[CaseSummary]) -> str:
    trials = {item.id: item.retrieval.trial.broke for item in summaries if item.retrieval and item.retrieval.trial}
    broken = [name for name, broke in trials.items() if broke]
    tried = sum(broke is not None for broke in trials.values())
    if not tried:
        return "It was not tried on any answer that was right."
    right = f"the {words.count(tried, 'right answer')} that it was tried on"
    if not broken:
        return f"It breaks none of {right}."
    others = " and others" if len(broken) > _NAMED else ""
    return f"It breaks {len(broken):,} of {right}: {', '.join(broken[:_NAMED])}{others}."
