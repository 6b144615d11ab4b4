"""What a suite shows of retrieval: the fix to make first, the metrics, and recall against k."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean

from harness.diagnosis.first_fix import first_fix
from harness.diagnosis.stages import describe
from harness.release.retrieval import recall_at_k
from harness.report import plots, words
from harness.report.brief import RETRIEVAL, Brief
from harness.report.pages.page import Labelled, Section

_NAMED = 3


def lede(briefs: Sequence[Brief]) -> Labelled:
    """The change to retrieval that mends most cases, and what it did to those that were right."""
    first = first_fix(item.retrieval.remedy for item in briefs if item.retrieval)
    if first is None:
        return []
    lost = words.count(sum(item.stage is not None for item in briefs), "answer")
    advice = f"{describe(first.remedy)}. It mends {first.cases:,} of the {lost} for which retrieval lost a fact."
    return [("First fix to retrieval", f"{advice} {_trials(briefs)}")]


def scores(briefs: Sequence[Brief]) -> Labelled:
    """The mean of each metric that some case has."""
    measured = [item.retrieval for item in briefs if item.retrieval]
    values = {
        title: [v for it in measured if (v := getattr(it, name)) is not None] for name, title in RETRIEVAL.items()
    }
    return [
        (f"Mean {title.lower()}", f"{words.score(fmean(listed))} ({words.count(len(listed), 'case')})")
        for title, listed in values.items()
        if listed
    ]


def notices(briefs: Sequence[Brief]) -> Labelled:
    """Whether the retriever failed, or BM25 stood in for it."""
    measured, found = [item.retrieval for item in briefs if item.retrieval], []
    if errors := [each.error for each in measured if each.error]:
        scope = f" for {words.count(len(errors), 'case')}" * (len(briefs) > 1)
        found.append((f"The retriever failed{scope}", f"{errors[0]} The rest of the diagnosis stands."))
    if any(each.stand_in for each in measured):
        found.append(("Stand-in retriever", "This is not your retriever: BM25 over the corpus gave the contexts."))
    return found


def sections(briefs: Sequence[Brief]) -> Iterator[Section]:
    """The plot of recall against k, if retrieval missed a fact."""
    ranked = [item.retrieval for item in briefs if item.retrieval and item.retrieval.depth]
    if len(ranked) > 1 and any(item.stage for item in briefs):
        points, ((k, _),) = recall_at_k(ranked), Counter(each.k for each in ranked).most_common(1)
        yield Section(
            "recall-at-k",
            "Recall against k",
            note=f"Over the {words.count(len(ranked), 'case')} with a known fact to find. Most take k={k} today.",
            plot=plots.curve(points, "k", "Share found in the first k"),
            data=[{"k": depth, "recall": recall} for depth, recall in points],
        )


def _trials(briefs: Sequence[Brief]) -> str:
    trials = {item.id: item.retrieval.trial.broke for item in briefs if item.retrieval and item.retrieval.trial}
    broken = [name for name, broke in trials.items() if broke]
    tried = sum(broke is not None for broke in trials.values())
    if not tried:
        return "It was not tried on any answer that was right."
    right = f"the {words.count(tried, 'right answer')} that it was tried on"
    if not broken:
        return f"It breaks none of {right}."
    return (
        f"It breaks {len(broken):,} of {right}: {', '.join(broken[:_NAMED])}{' and others' * (len(broken) > _NAMED)}."
    )
