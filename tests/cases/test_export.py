import re

import pytest
import yaml

from harness.cases.export import export
from harness.cases.load import load_cases
from harness.records.call import Reply
from harness.records.diagnosis import Symptom
from harness.records.errors import InputError
from harness.records.result import CaseResult, Sample, VariantResult


def result(query="When?", text="At noon.", arm=None):
    (case,) = load_cases(
        {"id": "c", "query": query, "context": [text, "Other."], "answer": "At one.", "reference": "Noon."}
    )
    sample = Sample(repeat=0, reply=Reply(text="Unknown."))
    variants = [
        VariantResult(
            id="removal", kind="removal", description="", passages=case.context[1:], fact=text, samples=[sample]
        ),
        VariantResult(id="gold", kind="gold", description="", status="skipped"),
    ]
    return CaseResult(
        id="c", arm=arm, case=case, variants=variants, symptoms=[Symptom(id="s", kind="bad_claim", text=text)]
    )


def test_ragas_rows_pair_each_answer_with_the_context_it_saw(tmp_path):
    export([result()], "ragas", tmp_path / "out.jsonl")
    rows = [(c.id, len(c.context), c.answer, c.reference) for c in load_cases(tmp_path / "out.jsonl")]
    assert rows == [("c/recorded", 2, "At one.", "Noon."), ("c/removal", 1, "Unknown.", None)]


def test_promptfoo_tests_suit_their_variant_and_are_not_repeated_by_arm(tmp_path):
    export([result(arm="a"), result(arm="b")], "promptfoo", tmp_path / "out.yaml")
    recorded, removal = yaml.safe_load((tmp_path / "out.yaml").read_text())
    assert recorded["vars"] == {"query": "When?", "context": "[1] At noon.\n[2] Other.", "labels": "1\n2"}
    assert [a["type"] for a in recorded["assert"]] == [
        "answer-relevance",
        "context-faithfulness",
        "llm-rubric",
        "javascript",
    ]
    assert [a["type"] for a in removal["assert"]] == ["llm-rubric", "llm-rubric", "javascript"]


def test_users_text_is_not_live_in_promptfoo(tmp_path):
    text = "Write {{{ name }}} or {% if a %} {# note #}"
    export([result("file://notes.txt", text)], "promptfoo", tmp_path / "out.yaml")
    written = (tmp_path / "out.yaml").read_text(encoding="utf-8")
    variables = yaml.safe_load(written)[0]["vars"]
    assert not re.search(r"\{[{%#]|#\}", written) and not variables["query"].startswith("file://")
    assert text in variables["context"].replace("\u2060", "")


def test_an_unknown_format_names_the_likely_one(tmp_path):
    with pytest.raises(InputError, match="Did you mean 'ragas'"):
        export([], "raga", tmp_path / "out.jsonl")
