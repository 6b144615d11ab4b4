"""The files that `harness init` gives a new user."""

import json
from importlib.resources import files
from pathlib import Path
from typing import Any

from harness.cases.native import PASSAGE_LISTS, TEXT_LISTS
from harness.cases.write import write_new
from harness.records.case import Case
from harness.records.errors import InputError


def init(folder: str | Path) -> list[Path]:
    """Write the starter files that `folder` lacks, and return them."""
    templates = files("harness.cases") / "starter_files"
    texts = {name: (templates / name).read_text(encoding="utf-8") for name in ("case.yaml", "conf/config.yaml")}
    texts["case.schema.json"] = f"{json.dumps(case_schema(), indent=2)}\n"
    wanted = {Path(folder, name): text for name, text in texts.items()}
    if not (missing := [path for path in wanted if not path.exists()]):
        raise InputError(f"{folder} already has {', '.join(texts)}. Nothing was changed.")
    for path in missing:
        write_new([wanted[path]], path)
    return missing


def case_schema() -> dict[str, Any]:
    """The JSON Schema of a case file: the records' own, widened by the shorthands that loading accepts."""
    case = Case.model_json_schema()
    types = case.pop("$defs") | {"Case": case}
    fields = case["properties"]
    case["required"] = ["query"]
    types["Passage"]["required"].remove("id")
    for name in ("Passage", "ModelSpec", "Prompt", "Evidence"):
        types[name]["type"] = ["object", "string"]
    passage = types["Passage"]["properties"]
    for field in [*(fields[name] for name in (*PASSAGE_LISTS, *TEXT_LISTS)), passage["access"]]:
        field.get("anyOf", [field])[0]["type"] = ["array", "string"]
    for field in (fields["id"], passage["id"], passage["label"], passage["revision"]):
        field.get("anyOf", [field])[0]["type"] = ["string", "number"]
    fields["tags"]["additionalProperties"] = {"type": ["string", "number", "boolean"]}
    types["ReviewedClaim"]["properties"]["verdict"]["enum"].append("unsupported")
    one = {"$ref": "#/$defs/Case"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$defs": types,
        "if": {"type": "array"},
        "then": {"items": one},
        "else": one,
    }
