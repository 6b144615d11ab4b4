"""The report of a sweep's arms, or of runs side by side."""

from collections.abc import Iterator, Mapping, Sequence
from string import ascii_uppercase
from typing import TYPE_CHECKING

from harness.diagnosis import causes
from harness.records.release import Change, Comparison, Difference, Score, Trend
from harness.release.measures import AMOUNTS, LOWER_IS_BETTER, MAIN, VARIANT_METRICS
from harness.report import pairs, plots, words
from harness.report.pages.page import Page, Section
from harness.report.tables import records

if TYPE_CHECKING:
    from harness.release.metrics import Tables

_SUCCESS = "success"
_SUCCESS_NOTE = "Success is the share of answers with no bad claim, no missing fact and no needless refusal."
_SPENDING = {"cost": "Dollars an answer", "tokens": "Tokens an answer", "latency": "Seconds an answer"}
_PLOTTED = 15
_LONGEST_NAME = 20


def comparison_page(comparison: Comparison, tables: "Tables | None" = None) -> Page:
    """The decision, then the figures behind it. A sweep's own tables add every variant, slice and cause."""
    rows = pairs.rows(comparison)
    sections = [
        *_scores(comparison),
        *_changed(comparison, rows),
        *_heatmap(comparison, tables),
        *(section for part in (_cost, _differences, _trends, _measures) for section in part(comparison)),
        *(_breakdowns(tables, _letters(comparison)) if tables else ()),
        *_claims(comparison),
    ]
    judges = dict.fromkeys(words.judge(judge, comparison.accuracies.get(judge.key)) for judge in comparison.judges)
    return Page(
        "Comparison",
        f"Best: {comparison.winner}" if comparison.winner else "No clear winner",
        "; ".join(judges),
        intro=[("Why", comparison.decision), *(("Note", note) for note in comparison.notes)],
        sections=sections,
        names=comparison.names,
        finalists=comparison.finalists,
        pairs=rows,
    )


def _figure(metric: str, value: float | None) -> str:
    if value is None or metric not in AMOUNTS:
        return words.score(value)
    return {"tokens": f"{value:,.0f}", "cost": words.money(value), "latency": f"{value:.2f} s"}[metric]


def _metric(metric: str) -> str:
    return words.name(metric) + (" ↓" if metric in LOWER_IS_BETTER else "")


def _letters(comparison: Comparison) -> dict[str, str]:
    """Where names are long, a letter stands for each after the first table."""
    if max(map(len, comparison.names), default=0) <= _LONGEST_NAME:
        return {name: name for name in comparison.names}
    return {name: f"{ascii_uppercase[i % 26]}{i // 26 or ''}" for i, name in enumerate(comparison.names)}


def _keyed(letter: str, name: str) -> str:
    return name if letter == name else f"{letter}: {name}"


def _by_metric(scores: Sequence[Score]) -> dict[str, dict[str, Score]]:
    table: dict[str, dict[str, Score]] = {}
    for score in scores:
        table.setdefault(score.metric, {})[score.name] = score
    return table


def _scores(comparison: Comparison) -> Iterator[Section]:
    table = _by_metric(comparison.scores)
    shown = [metric for metric in (_SUCCESS, "faithfulness", "answered", "cost") if metric in table]
    if len({score.value for score in table.get("context_recall", {}).values()}) > 1:
        shown.insert(1, "context_recall")

    most = max((score.cases for score in comparison.scores), default=0)

    def figure(metric: str, name: str) -> str:
        score = table[metric].get(name)
        if score and metric == _SUCCESS:
            return words.estimate(score) + (f" on {score.cases:,} of {most:,} cases" if score.cases < most else "")
        return _figure(metric, score.value if score else None)

    if table:
        yield Section(
            "scores",
            "Scores",
            note=f"{_SUCCESS_NOTE} Ranges are 95% intervals.",
            header=("Name", *map(words.name, shown)),
            rows=[
                (_keyed(letter, name), *(figure(m, name) for m in shown))
                for name, letter in _letters(comparison).items()
            ],
            key=True,
            data=[score.model_dump() for score in comparison.scores],
        )


def _changed(comparison: Comparison, rows: Sequence[pairs.CaseRow]) -> Iterator[Section]:
    if len(comparison.finalists) == 2 and (moved := pairs.moved(rows, *comparison.finalists)):
        a, b = comparison.finalists
        yield Section(
            "changed-answers",
            f"What changed from {a} to {b}",
            header=("Case", "Change", a, b),
            rows=[
                (row.case, effect, *(f"{row.sides[name].state}. {row.sides[name].gist}" for name in (a, b)))
                for effect, row in moved
            ],
            key=True,
            replaced=True,
        )


def _claims(comparison: Comparison) -> Iterator[Section]:
    def row(change: Change) -> tuple[str, ...]:
        reason = next((side.reason for side in (change.after, change.before) if side), "")
        under = "" if change.variant == MAIN else f" ({words.variant(change.variant).lower()})"
        where = change.case + under + (", with other passages" if change.context_changed else "")
        return where, f"{change.a} → {change.b}: {change.effect}", *words.sides(change), reason

    def data(change: Change) -> dict[str, object]:
        sides = {
            f"{side}_{name}": getattr(getattr(change, side), name, None)
            for side in ("before", "after")
            for name in ("text", "verdict", "reason")
        }
        return change.model_dump(include={"a", "b", "case", "variant", "kind", "effect", "context_changed"}) | sides

    if changes := comparison.changes:
        header = ("Case", "Change", "Before", "After", "Reason")
        rows, unrounded = list(map(row, changes)), list(map(data, changes))
        yield Section("changes", "Claim differences", header=header, rows=rows, folded=True, data=unrounded)


def _measures(comparison: Comparison) -> Iterator[Section]:
    rows = [
        (_metric(metric), *(_figure(metric, scores[n].value if n in scores else None) for n in comparison.names))
        for metric, scores in _by_metric(comparison.scores).items()
    ]
    if rows:
        note = "Means for one answer. ↓ marks those where lower is better."
        yield Section("measures", "Every measure", note, ("Measure", *_letters(comparison).values()), rows, folded=True)


def _differences(comparison: Comparison) -> Iterator[Section]:
    letters = _letters(comparison)

    def pair(difference: Difference) -> str:
        return f"{letters[difference.b]} − {letters[difference.a]}"

    def row(difference: Difference) -> tuple[str, ...]:
        digits = {"tokens": 0, "cost": 5}.get(difference.metric, 2)
        change = f"{difference.value:+.{digits}f}"
        if difference.low is not None and difference.high is not None:
            change += f" ({difference.low:+.{digits}f} to {difference.high:+.{digits}f})"
        needed = f"; about {difference.cases_needed:,} cases would tell" if difference.cases_needed else ""
        reading = f"{letters[difference.better]} is better" if difference.better else f"No clear difference{needed}"
        return _metric(difference.metric), pair(difference), change, reading

    deciding = [difference for difference in comparison.differences if difference.metric == _SUCCESS]
    deciding.sort(key=lambda difference: {difference.a, difference.b} != set(comparison.finalists))
    others = [d for d in comparison.differences if d.better and d.metric != _SUCCESS]
    two = len(comparison.names) == 2
    moved = [d for d in comparison.differences if d.value and d.metric not in (*AMOUNTS, _SUCCESS)]
    plotted = deciding + moved if two else deciding
    points = [plots.Point(_metric(d.metric) if two else pair(d), d.value, d.low, d.high) for d in plotted]
    if points:
        caption = f"Difference, {pair(plotted[0])}" if two else "Difference in success"
        left_out = f" The plot has the first {_PLOTTED} of {len(points):,}." if len(points) > _PLOTTED else ""
        yield Section(
            "differences",
            "What would hold for new questions",
            note="Each case is set against itself, and the intervals allow for the number of comparisons. "
            f"The table has success, and every other measure with a clear difference.{left_out}",
            header=("Measure", "Pair", "Difference", "Reading"),
            rows=[row(difference) for difference in (*deciding, *others)],
            plot=plots.intervals(points[:_PLOTTED], caption),
            key=True,
            data=[difference.model_dump() for difference in comparison.differences],
        )


def _cost(comparison: Comparison) -> Iterator[Section]:
    """Local and unpriced models have no cost, so tokens or time stand in for it."""
    table = _by_metric(comparison.scores)
    quality, letters = table.get(_SUCCESS, {}), _letters(comparison)
    for metric, label in _SPENDING.items():
        spent = table.get(metric, {})
        if quality and quality.keys() <= spent.keys() and any(spent[name].value for name in quality):
            points = [
                (spent[name].value, plots.Point(_keyed(letters[name], name), s.value, s.low, s.high))
                for name, s in quality.items()
            ]
            plot = plots.scatter(points, label, "Success")
            yield Section("quality-by-cost", "Quality against cost", "Up and to the left is better.", plot=plot)
            return


def _trends(comparison: Comparison) -> Iterator[Section]:
    def row(trend: Trend) -> tuple[str, ...]:
        measure = _metric(trend.metric) + (f", {trend.arm}" if trend.arm else "")
        return measure, " → ".join(_figure(trend.metric, value) for value in trend.values), trend.direction

    if rows := list(map(row, comparison.trends)):
        note = f"In the order {', '.join(comparison.names)}, on the cases that all of them have."
        yield Section("trends", "Trend", note, ("Measure", "Values", "Direction"), rows, key=True)


def _heatmap(comparison: Comparison, tables: "Tables | None") -> Iterator[Section]:
    letters = _letters(comparison)
    if tables:
        success = {(row["arm"], row["variant"]): row[_SUCCESS] for row in records(tables.variants())}
    else:
        measured = {_SUCCESS: MAIN} | {metric: kind for kind, metric in VARIANT_METRICS.items()}
        success = {(s.name, measured[s.metric]): s.value for s in comparison.scores if s.metric in measured}
    kinds = list(dict.fromkeys(kind for (_, kind), value in success.items() if value is not None))
    if len(kinds) > 1:
        values = [[success.get((arm, kind)) for kind in kinds] for arm in letters]
        cells = [[plots.Cell(value or 0, words.score(value)) for value in row] for row in values]
        columns = [words.variant(kind) for kind in kinds]
        plot = plots.grid([_keyed(letter, arm) for arm, letter in letters.items()], columns, cells, "")
        note = "The share of answers in which each arm did what a sound system does. Higher is better."
        yield Section("arm-by-variant", "Arms under each variant", note, plot=plot)


def _scored(row: Mapping[str, int]) -> str:
    return f"{row['cases']:,}" if row["scored"] == row["cases"] else f"{row['scored']:,} of {row['cases']:,}"


def _breakdowns(tables: "Tables", letters: Mapping[str, str]) -> Iterator[Section]:
    slices = [
        (f"{row['tag']} = {row['value']}", row["arm"], f"{words.score(row[_SUCCESS])} ({_scored(row)})")
        for row in records(tables.slices())
    ]
    leading = [
        (causes.title(row["cause"]), row["arm"], f"{row['cases']:,}")
        for row in records(tables.causes())
        if row["cause"] != "no_fault"
    ]
    for name, title, note, figures in (
        ("Slice", "Success by slice", "The share, and how many cases of the slice were scored.", slices),
        ("Cause", "Causes by arm", "How many cases have each as their leading cause.", leading),
    ):
        by_arm: dict[str, dict[str, str]] = {}
        for label, arm, figure in figures:
            by_arm.setdefault(label, {})[arm] = figure
        if rows := [(label, *(found.get(arm, "–") for arm in letters)) for label, found in by_arm.items()]:
            yield Section(f"arm-by-{name.lower()}", title, note, (name, *letters.values()), rows)
