"""CSV tables, written a case at a time."""

import csv
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from harness.records.result import CaseResult
from harness.report.escape import cell
from harness.report.pages.page import Page
from harness.report.summary import RETRIEVAL, CaseSummary

TableRow = Mapping[str, object]


class CsvTables(ExitStack):
    """The tables in a folder. Each file is made when its first row comes, and closed on exit."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self._writers: dict[str, Callable[[Iterable[object]], object]] = {}

    def add(self, name: str, rows: Iterable[TableRow]) -> None:
        """Append rows, which all have the same keys, to `name`.csv."""
        for row in rows:
            if name not in self._writers:
                self._folder.mkdir(parents=True, exist_ok=True)
                # Excel reads UTF-8 only after a byte-order mark.
                file = self.enter_context((self._folder / f"{name}.csv").open("w", encoding="utf-8-sig", newline=""))
                self._writers[name] = csv.writer(file).writerow
                self._writers[name](map(cell, row))
            self._writers[name](map(cell, row.values()))

    def add_case(self, result: CaseResult, summary: CaseSummary) -> None:
        """Append one case to every table that it has rows for."""
        key = {"case": result.id, **({"arm": result.arm} if result.arm else {})}
        tables = {
            "cases": [_case(result, summary)],
            "claims": _claims(result),
            "hypotheses": _hypotheses(result),
            "variants": _variants(result),
        }
        for name, rows in tables.items():
            self.add(name, ({**key, **row} for row in rows))

    def add_page(self, page: Page) -> None:
        """Write the page's own tables, which HTML and Markdown cut short, in full."""
        for section in page.sections:
            shown = (dict(zip(section.header, row, strict=True)) for row in section.rows)
            self.add(section.name, section.data or shown)


def records(table: Any) -> list[dict[str, Any]]:
    """The rows of a pandas table, with None for what is unknown."""
    rows: list[dict[str, Any]] = table.astype(object).where(table.notna(), None).to_dict("records")
    return rows


def _case(result: CaseResult, summary: CaseSummary) -> TableRow:
    leading = summary.problems[0] if summary.problems else None
    return {
        "status": result.status,
        "query": result.case.query,
        "answer": result.answer.text if result.answer else None,
        **_fields(
            result.answer, "outcome", "faithfulness", "relevance", "citation_precision", "citation_recall", "correct"
        ),
        **{name.lower().replace(" ", "_"): getattr(result.retrieval, f, None) for f, name in RETRIEVAL.items()},
        "said": leading and (leading.said or leading.text),
        "should_say": leading and (leading.should_say or leading.right),
        "problems": len(summary.problems),
        "risk": summary.risk,
        **_fields(summary.lead, "cause", "stage", "confidence", "provisional", "next_action"),
        "tags": _pairs(result.case.tags),
        "imported_scores": _pairs(result.case.scores),
        "error": result.error,
    }


def _claims(result: CaseResult) -> Iterator[TableRow]:
    for claim in result.answer.claims if result.answer else ():
        start, end = claim.span or (None, None)
        yield {
            "claim": claim.text,
            "start": start,
            "end": end,
            **_fields(claim, "verdict", "risk", "reviewed", "stale", "forbidden", "reason"),
            "evidence": "; ".join(dict.fromkeys(evidence.passage for evidence in claim.evidence)),
        }


def _hypotheses(result: CaseResult) -> Iterator[TableRow]:
    for rank, cause in enumerate(result.hypotheses, 1):
        yield {
            "rank": rank,
            **_fields(cause, "cause", "confidence", "provisional", "summary", "next_action"),
            "passages": "; ".join(cause.passages),
            "symptoms": "; ".join(cause.symptoms),
        }


def _variants(result: CaseResult) -> Iterator[TableRow]:
    """One row for each symptom that a variant followed, or a single row if it followed none."""
    texts = {symptom.id: symptom.text for symptom in result.symptoms}
    for variant in result.variants:
        shared = {
            "variant": variant.id,
            **_fields(variant, "kind", "description", "status", "reason"),
            "answers": len(variant.samples),
        }
        for symptom in variant.rates or [""]:
            counts = _fields(variant.rates.get(symptom), "count", "of", "undecided", "low", "high")
            yield {**shared, "symptom": symptom, "symptom_text": texts.get(symptom), **counts}


def _fields(record: object, *names: str) -> TableRow:
    """Empty cells if there is no record."""
    return {name: None if record is None else getattr(record, name) for name in names}


def _pairs(values: Mapping[str, object]) -> str:
    return "; ".join(f"{name}={value}" for name, value in values.items())
