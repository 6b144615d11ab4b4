import json

import jsonschema
import pytest
import yaml

from harness.cases.gaps import gaps
from harness.cases.load import load_cases
from harness.cases.starter import init
from harness.config.compose import compose
from harness.records.errors import InputError


def test_the_starter_folder_is_ready_to_diagnose(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    defaults = compose()
    init(".")
    (case,) = load_cases(".")
    assert case.model.name.startswith("local/") and case.gold == case.context[:1]
    assert [gap.partition(":")[0] for gap in gaps(case)] == ["no `answer`"]
    assert compose() == defaults


def test_the_commented_settings_are_valid(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    _, config, _ = init(".")
    config.write_text("\n".join(line.removeprefix("# ") for line in config.read_text().splitlines()[2:]))
    assert compose().judge.kind == "llm"


def test_the_schema_takes_shorthands_and_refuses_misspellings(tmp_path):
    case, _, schema = init(tmp_path)
    validator = jsonschema.Draft202012Validator(json.loads(schema.read_text()))
    validator.validate(yaml.safe_load(case.read_text()))
    validator.validate([{"query": "q", "context": ["a"], "model": "m", "tags": {"n": 1}}])
    assert not validator.is_valid({"query": "q", "context": [], "anser": "a"})


def test_init_keeps_the_users_files(tmp_path):
    (tmp_path / "case.yaml").write_text("mine")
    assert len(init(tmp_path)) == 2
    with pytest.raises(InputError, match="Nothing was changed"):
        init(tmp_path)
    assert (tmp_path / "case.yaml").read_text() == "mine"


def test_gaps_name_each_absent_field():
    (case,) = load_cases({"query": "q", "context": [], "answer": "a", "gold": []})
    assert [gap.partition(":")[0] for gap in gaps(case)] == ["no `model`", "no `prompt`", "no `retrieved`"]
