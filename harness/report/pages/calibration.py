"""The report of a judge measured against review labels."""

from collections.abc import Iterator, Mapping
from typing import Any

from harness.records.calibration import Agreement, Calibration, Disagreement, Measurement
from harness.report import plots, words
from harness.report.pages.page import Page, Section


def calibration_page(calibration: Calibration) -> Page:
    """Agreement first, then where the judge goes wrong."""
    agreement = calibration.agreement
    scores = [
        ("Balanced accuracy", words.estimate(agreement.balanced_accuracy)),
        ("Kappa", words.estimate(agreement.kappa)),
    ]
    if calibration.reviewers:
        scores.append(("Kappa between reviewers", words.estimate(calibration.reviewers.kappa)))
    basis = f"{words.count(agreement.claims, 'labelled claim')} from {words.count(agreement.contexts, 'context')}"
    intro = [
        ("Measured on", f"{basis} in {calibration.data}, on {calibration.date}."),
        (
            "How to read it",
            "Balanced accuracy is 0.50 for guessing and 1.00 for full agreement. Ranges are 95% intervals.",
        ),
    ]
    if calibration.drift is not None:
        intro.append(("Since last time", f"{words.count(len(calibration.drift), 'verdict')} changed."))
    headline = _headline(calibration)
    judge = f"{calibration.judge.model} ({calibration.judge.kind})"
    sections = [*_confusion(agreement), *(section for section in _listings(calibration) if section.rows)]
    splits = {split.case: split for split in calibration.splits}
    disputed = [(item, splits.get(item.case)) for item in _disagreements(calibration)]
    notices = list(_notices(calibration))
    return Page(words.JOBS["calibrate"], headline, judge, notices, intro, scores, sections, disagreements=disputed)


def _headline(calibration: Calibration) -> str:
    accuracy = calibration.agreement.balanced_accuracy.value
    if accuracy is None:
        return "These labels are too few or too alike to measure the judge"
    if calibration.unsaved:
        return "This calibration was not saved"
    return f"The judge matches the labels with balanced accuracy {words.score(accuracy)}"


def _disagreements(calibration: Calibration) -> list[Disagreement]:
    return sorted(calibration.disagreements, key=lambda item: item.judge != "supported")


def _notices(calibration: Calibration) -> Iterator[tuple[str, str]]:
    if calibration.unsaved:
        yield "Not saved", f"{calibration.unsaved} Any earlier calibration of this judge still stands."
    if calibration.drift:
        yield "Drift", "Later scores keep showing the saved figure until you calibrate again without --anchors."


def _confusion(agreement: Agreement) -> Iterator[Section]:
    confusion = agreement.confusion
    seen = {name for person, row in confusion.items() for judge in row if row[judge] for name in (person, judge)}
    verdicts = [verdict for verdict in reversed(words.VERDICTS) if verdict in seen]
    if not verdicts:
        return
    names = [words.VERDICTS[verdict] for verdict in verdicts]
    counts = [[confusion.get(person, {}).get(judge, 0) for judge in verdicts] for person in verdicts]
    cells = [[plots.Cell(number / (sum(row) or 1), f"{number:,}") for number in row] for row in counts]
    yield Section(
        "confusion",
        "Confusion matrix",
        note="Rows are the labels and columns are the judge's verdicts. The diagonal is agreement.",
        header=("Label", *(f"Judge: {name.lower()}" for name in names)),
        rows=[(name, *(cell.text for cell in row)) for name, row in zip(names, cells, strict=True)],
        plot=plots.grid(
            [f"Label: {n.lower()}" for n in names], [f"Judge: {n.lower()}" for n in names], cells, "Claims"
        ),
        key=True,
        folded=True,
    )


def _listings(calibration: Calibration) -> Iterator[Section]:
    agreement, verdicts = calibration.agreement, words.VERDICTS

    def figure(measured: Mapping[Any, Measurement], verdict: str) -> str:
        return words.estimate(measured.get(verdict, Measurement(value=None)))

    yield Section(
        "verdicts",
        "Each verdict",
        note="Precision is how often this verdict is right. Recall is how many of these claims the judge finds. "
        "Flagged is any verdict but supported.",
        header=("Verdict", "Precision", "Recall"),
        rows=[
            (words.state(name), figure(agreement.precision, name), figure(agreement.recall, name))
            for name in agreement.precision | agreement.recall
        ],
        key=True,
    )
    yield Section("errors", "Failed", header=("Case", "Error"), rows=list(calibration.errors.items()), key=True)
    yield Section(
        "drift",
        "Verdicts that changed since the last calibration",
        header=("Case", "Claim", "Before", "Now"),
        rows=[(item.case, item.text, verdicts[item.before], verdicts[item.after]) for item in calibration.drift or ()],
        key=True,
    )
    yield Section(
        "disagreements",
        "Disagreements",
        note="Faults that the judge passed come first.",
        header=("Case", "Claim", "Label", "Judge", "The judge's reason"),
        rows=[
            (item.case, item.text, verdicts[item.person], verdicts[item.judge], item.reason)
            for item in _disagreements(calibration)
        ],
        replaced=True,
    )
    yield Section(
        "splits",
        "How answers were cut into claims",
        note="Check that no qualifier was dropped.",
        header=("Case", "Answer", "Claims"),
        rows=[(split.case, split.answer, "\n".join(f"• {c}" for c in split.claims)) for split in calibration.splits],
        folded=True,
    )
