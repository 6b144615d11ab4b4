"""The results of Azure AI's `evaluate()`, with columns `inputs.NAME`, `outputs.NAME` and `outputs.EVALUATOR.NAME`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from harness.cases.names import field_of
from harness.cases.rows import LoadOptions, Row

TITLE = "an Azure AI evaluation"


def recognises(data: dict[str, Any]) -> bool:
    return any(key.startswith("inputs.") and field_of(key.removeprefix("inputs.")) for key in data)


def read(rows: Iterable[Row], options: LoadOptions) -> Iterator[Row]:
    for row in rows:
        # A target's outputs are what was evaluated, so they win over inputs of the same meaning.
        outputs = {field_of(key.removeprefix("outputs.")) for key in row.data if key.startswith("outputs.")} - {None}
        data: dict[str, Any] = {}
        scores = {}
        for key, value in row.data.items():
            side, _, name = key.partition(".")
            evaluator, _, measure = name.partition(".")
            if key in options.columns.values() or side not in ("inputs", "outputs"):
                data[key] = value
            elif side == "outputs" and measure:
                if not measure.endswith(("_threshold", "_tokens")) and not measure.startswith("gpt_"):
                    scores[measure if evaluator.lower() in measure or field_of(measure) is None else name] = value
            elif side == "outputs" or field_of(name) not in outputs:
                data[name] = value
        results = {name: value for name, value in scores.items() if name.endswith("_result")}
        data.pop("line_number", None)
        yield replace(row, data=data | results | {"scores": scores}, cells=True)
